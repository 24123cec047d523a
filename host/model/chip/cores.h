/* Sets of cores, from ranges in logical coordinates. */
#pragma once

#include "host/model/chip/board.h"

/* For printf, with the arguments that CORE_XY() gives. */
#define CORE_FORMAT "core (%u,%u)"
#define CORE_XY(chip, core) chip_logical(chip, core).x, chip_logical(chip, core).y

/* What a message about a range starts with: where it was written, and under which key. */
struct range_source {
    struct origin origin;
    const char *key;
    const struct board *board;
    const char *help; /* follows the message for a core outside the grid; may be NULL */
};

/* Appends the range's cores, row by row or column by column. None may be in the list yet. */
bool core_list_add_range(struct core_list *cores, struct cradle_range range, struct xy grid,
                         bool col_major, struct range_source source, GError **error);
