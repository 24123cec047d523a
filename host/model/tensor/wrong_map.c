#include "host/model/tensor/wrong_map.h"

#include "host/base/numbers.h"

void wrong_map_init(struct wrong_map *map, const struct tensor *tensor) {
    const struct paging *paging = &tensor->paging;
    uint32_t down = paging->matrices * paging->pages_down;
    *map = (struct wrong_map){.tensor = tensor};
    map->is_grid = tensor->layout == LAYOUT_TILE && paging->pages_across > 1;
    if (map->is_grid) {
        map->scale.height = (unsigned)divide_up(down, MAP_LINES);
        map->scale.width = (unsigned)divide_up(paging->pages_across, MAP_COLUMNS);
        map->columns = (uint32_t)divide_up(paging->pages_across, map->scale.width);
        map->mark_count = (uint32_t)divide_up(down, map->scale.height) * map->columns;
    } else {
        map->scale = (struct tile){(unsigned)divide_up(down, sizeof map->marks), 1};
        map->columns = MAP_COLUMNS;
        map->mark_count = (uint32_t)divide_up(down, map->scale.height);
    }
}

void wrong_map_mark(struct wrong_map *map, uint32_t line, uint32_t column,
                    enum wrong_map_mark mark) {
    struct tile page = map->tensor->paging.page;
    uint32_t index = line / page.height / map->scale.height;
    if (map->is_grid)
        index = index * map->columns + column / page.width / map->scale.width;
    map->marks[index] = (uint8_t)MAX(map->marks[index], mark);
}

static char *legend(const struct wrong_map *map, const char *unit) {
    g_autoptr(GString) scale = g_string_new("");
    if (map->scale.height > 1 || map->scale.width > 1) {
        g_string_printf(scale, ", %u", map->scale.height);
        if (map->is_grid)
            g_string_append_printf(scale, " x %u", map->scale.width);
        g_string_append(scale, " to a mark");
    }
    return g_strdup_printf("map of %ss%s (. right, X wrong, ? never written):", unit, scale->str);
}

void wrong_map_draw(const struct wrong_map *map, GPtrArray *lines) {
    if (map->mark_count == 1)
        return;
    const char *unit = map->tensor->layout == LAYOUT_TILE ? "tile" : "row";
    /* A line is labelled with its first tile or row. */
    uint32_t step =
        map->scale.height * (map->is_grid ? map->tensor->paging.pages_across : MAP_COLUMNS);
    int digits = g_snprintf(NULL, 0, "%u", (map->mark_count - 1) / map->columns * step);
    g_ptr_array_add(lines, legend(map, unit));
    for (uint32_t first = 0; first < map->mark_count; first += map->columns) {
        GString *line = g_string_new("");
        g_string_printf(line, "  %s %*u  ", unit, digits, first / map->columns * step);
        for (uint32_t i = first; i < MIN(first + map->columns, map->mark_count); i++)
            g_string_append_c(line, ".?X"[map->marks[i]]);
        g_ptr_array_add(lines, g_string_free(line, false));
    }
}
