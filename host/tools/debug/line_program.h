/* Writes a table of lines as DWARF 4 has it. */
#pragma once

#include "host/base/list.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct line_row {
    uint32_t address;
    unsigned file;
    int line;
    bool is_statement;
    bool ends_sequence;
};

struct line_row_list LIST_OF(struct line_row);

/*
 * Gives the table at `table`, which lies within `room` bytes, those rows; its header and its files
 * stay. Changes nothing, and returns false, if they take more space than the old ones.
 */
bool line_program_replace(uint8_t *table, size_t room, const struct line_row_list *rows);
