#include "host/case/cores.h"

/* [x0, y0, x1, y1], or [x, y]. */
static bool read_corners(const struct reader *reader, const struct item *item,
                         struct cradle_range *range) {
    if (item->type != ITEM_LIST || (item->count != 2 && item->count != 4))
        return refuse(reader, item, "%s: a range is [x0, y0, x1, y1], or [x, y] for one core",
                      item->key);
    const struct item *start = item->children, *end = &item->children[item->count - 2];
    return read_unsigned(reader, &start[0], 0, UINT32_MAX, &range->x0) &&
           read_unsigned(reader, &start[1], 0, UINT32_MAX, &range->y0) &&
           read_unsigned(reader, &end[0], 0, UINT32_MAX, &range->x1) &&
           read_unsigned(reader, &end[1], 0, UINT32_MAX, &range->y1);
}

static bool add_range(const struct reader *reader, const struct item *item,
                      struct cradle_range range, struct xy grid, bool col_major,
                      struct core_list *cores) {
    const struct chip *chip = &reader->test_case->chip;
    char help[sizeof "; --grid or the key 'grid' chooses another, up to 255x255"] = "";
    if (grid.x == chip->width && grid.y == chip->height) /* a shard may lie on DRAM's */
        g_snprintf(help, sizeof help, "; --grid or the key 'grid' chooses another, up to %ux%u",
                   chip->board->widest_grid.x, chip->board->widest_grid.y);
    const struct range_source source = {item->origin, item->key, chip->board, help};
    unsigned before = cores->count;
    return core_list_add_range(cores, range, grid, col_major, source, reader->error) &&
           take_steps(reader, item, cores->count - before);
}

static bool read_range_into(const struct reader *reader, const struct item *item, struct xy grid,
                            bool col_major, struct core_list *cores) {
    struct cradle_range range = {0};
    return read_corners(reader, item, &range) &&
           add_range(reader, item, range, grid, col_major, cores);
}

bool read_core(const struct reader *reader, const struct item *pair, unsigned *core) {
    struct core_list one = {0};
    if (!check_length(reader, pair, 2, 2) ||
        !read_range_into(reader, pair, chip_grid(&reader->test_case->chip), false, &one))
        return false;
    *core = one.cores[0];
    return true;
}

bool read_order(const struct reader *reader, const struct item *order, bool *col_major) {
    unsigned position = 0;
    bool read = read_word(reader, order, NAMES("row_major", "col_major"), &position);
    *col_major = position == 1;
    return read;
}

bool read_ranges(const struct reader *reader, const struct item *ranges, const struct item *order,
                 struct xy grid, struct core_list *cores) {
    bool col_major;
    cores->count = 0;
    if (!read_order(reader, order, &col_major))
        return false;
    if (is_word(ranges, "all"))
        return add_range(reader, ranges, (struct cradle_range){0, 0, grid.x - 1U, grid.y - 1U},
                         grid, col_major, cores);
    if (ranges->type != ITEM_LIST)
        return refuse(reader, ranges, "%s: expected 'all', or a list of [x0, y0, x1, y1]",
                      ranges->key);
    if (ranges->count > 0 && ranges->children[0].type == ITEM_SCALAR)
        return read_range_into(reader, ranges, grid, col_major, cores);
    FOR_EACH_ITEM (range, ranges) {
        if (!read_range_into(reader, range, grid, col_major, cores))
            return false;
    }
    return true;
}

bool read_cores(const struct reader *reader, const struct item *entry, struct core_list *cores) {
    const struct item *ranges = item_get(entry, "core_ranges");
    return require_key(reader, entry, "core_ranges") &&
           read_ranges(reader, ranges, item_get(entry, "order"),
                       chip_grid(&reader->test_case->chip), cores) &&
           (cores->count > 0 || refuse(reader, ranges, "core_ranges: the list is empty"));
}

struct reader reader_on_core(const struct reader *reader, const struct core_list *cores,
                             unsigned position) {
    struct xy logical = chip_logical(&reader->test_case->chip, cores->cores[position]);
    struct reader on_core = *reader;
    on_core.scope.on_core = true;
    on_core.scope.x = logical.x;
    on_core.scope.y = logical.y;
    on_core.scope.i = position;
    on_core.scope.n = cores->count;
    return on_core;
}
