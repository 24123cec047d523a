#include "host/model/chip/cores.h"

static bool check_corner(uint32_t x, uint32_t y, struct xy grid, struct range_source source,
                         GError **error) {
    return (x < grid.x && y < grid.y) ||
           fail_at(error, source.origin, "%s: (%u,%u) is outside the %ux%u grid of the %s%s",
                   source.key, x, y, grid.x, grid.y, source.board->name, source.help ?: "");
}

bool core_list_add_range(struct core_list *cores, struct cradle_range range, struct xy grid,
                         bool col_major, struct range_source source, GError **error) {
    if (!check_corner(range.x0, range.y0, grid, source, error) ||
        !check_corner(range.x1, range.y1, grid, source, error))
        return false;
    if (range.x0 > range.x1 || range.y0 > range.y1)
        return fail_at(error, source.origin,
                       "%s: the range starts at (%u,%u), past its end (%u,%u)", source.key,
                       range.x0, range.y0, range.x1, range.y1);
    unsigned width = range.x1 - range.x0 + 1, height = range.y1 - range.y0 + 1;
    for (unsigned i = 0; i < width * height; i++) {
        unsigned x = range.x0 + (col_major ? i / height : i % width);
        unsigned y = range.y0 + (col_major ? i % height : i / width);
        if (core_list_find(cores, y * grid.x + x) >= 0)
            return fail_at(error, source.origin, "%s: the ranges overlap at (%u,%u)", source.key, x,
                           y);
        cores->cores[cores->count++] = (uint8_t)(y * grid.x + x);
    }
    return true;
}
