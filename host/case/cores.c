#include "host/case/cores.h"

struct range {
    uint32_t x0, y0, x1, y1;
};

struct xy reader_grid(const struct reader *reader) {
    const struct chip *chip = &reader->test_case->chip;
    return (struct xy){(uint8_t)chip->width, (uint8_t)chip->height};
}

static bool read_corner(const struct reader *reader, const struct item *pair, struct xy grid,
                        uint32_t *x, uint32_t *y) {
    if (!read_unsigned(reader, &pair[0], 0, UINT32_MAX, x) ||
        !read_unsigned(reader, &pair[1], 0, UINT32_MAX, y))
        return false;
    if (*x < grid.x && *y < grid.y)
        return true;
    return refuse(reader, pair, "%s: (%u,%u) is outside the %ux%u grid of the %s", pair->key, *x,
                  *y, grid.x, grid.y, reader->test_case->chip.board->name);
}

bool read_core(const struct reader *reader, const struct item *pair, unsigned *core) {
    struct xy grid = reader_grid(reader);
    uint32_t x = 0, y = 0;
    if (!check_length(reader, pair, 2, 2) || !read_corner(reader, pair->children, grid, &x, &y))
        return false;
    *core = y * grid.x + x;
    return true;
}

static bool read_range(const struct reader *reader, const struct item *item, struct xy grid,
                       struct range *range) {
    if (item->type != ITEM_LIST || (item->count != 2 && item->count != 4))
        return refuse(reader, item, "%s: a range is [x0, y0, x1, y1], or [x, y] for one core",
                      item->key);
    if (!read_corner(reader, item->children, grid, &range->x0, &range->y0) ||
        !read_corner(reader, &item->children[item->count - 2], grid, &range->x1, &range->y1))
        return false;
    if (range->x0 <= range->x1 && range->y0 <= range->y1)
        return true;
    return refuse(reader, item, "%s: the range starts at (%u,%u), past its end (%u,%u)", item->key,
                  range->x0, range->y0, range->x1, range->y1);
}

static bool add_range(const struct reader *reader, const struct item *item, struct range range,
                      struct xy grid, bool col_major, struct core_list *cores) {
    unsigned width = range.x1 - range.x0 + 1, height = range.y1 - range.y0 + 1;
    for (unsigned i = 0; i < width * height; i++) {
        unsigned x = range.x0 + (col_major ? i / height : i % width);
        unsigned y = range.y0 + (col_major ? i % height : i / width);
        if (core_list_find(cores, y * grid.x + x) >= 0)
            return refuse(reader, item, "%s: the ranges overlap at (%u,%u)", item->key, x, y);
        cores->cores[cores->count++] = (uint8_t)(y * grid.x + x);
    }
    return take_steps(reader, item, width * height);
}

static bool read_range_into(const struct reader *reader, const struct item *item, struct xy grid,
                            bool col_major, struct core_list *cores) {
    struct range range = {0};
    return read_range(reader, item, grid, &range) &&
           add_range(reader, item, range, grid, col_major, cores);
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
        return add_range(reader, ranges, (struct range){0, 0, grid.x - 1U, grid.y - 1U}, grid,
                         col_major, cores);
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
           read_ranges(reader, ranges, item_get(entry, "order"), reader_grid(reader), cores) &&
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
