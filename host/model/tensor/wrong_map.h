/* A small picture of where a tensor is wrong: a mark for each tile or row, or for several. */
#pragma once

#include "host/model/tensor/paging.h"

enum { MAP_LINES = 16, MAP_COLUMNS = 64 };

/* A mark shows the worst that it covers. */
enum wrong_map_mark { MARK_RIGHT, MARK_UNWRITTEN, MARK_WRONG };

struct wrong_map {
    const struct tensor *tensor;
    bool is_grid;      /* tiles, laid out as in the tensor; else a sequence that wraps */
    struct tile scale; /* tiles or rows for each mark */
    uint32_t mark_count;
    uint32_t columns;
    uint8_t marks[MAP_LINES * MAP_COLUMNS];
};

void wrong_map_init(struct wrong_map *map, const struct tensor *tensor);
void wrong_map_mark(struct wrong_map *map, uint32_t line, uint32_t column,
                    enum wrong_map_mark mark);

/* Appends a legend and the picture, unless that would be a single mark. */
void wrong_map_draw(const struct wrong_map *map, GPtrArray *lines);
