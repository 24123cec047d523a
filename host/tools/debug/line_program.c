#include "host/tools/debug/line_program.h"

#include <dwarf.h>
#include <string.h>

enum { VERSION = 4, EXTENDED = 0, LEB_BITS = 7, LEB_MORE = 1 << LEB_BITS };

struct __attribute__((packed)) line_table_header {
    uint32_t length; /* of all that follows */
    uint16_t version;
    uint32_t header_length; /* from here on to the program */
    uint8_t instruction_length;
    uint8_t operations_per_instruction;
    uint8_t starts_as_statement;
};

static void put(GByteArray *program, uint8_t byte) {
    g_byte_array_append(program, &byte, 1);
}

/* In signed LEB128, which for a number that is not negative is also its unsigned form. */
static void put_operation(GByteArray *program, uint8_t opcode, int64_t operand) {
    put(program, opcode);
    for (; operand < -LEB_MORE / 2 || operand >= LEB_MORE / 2; operand >>= LEB_BITS)
        put(program, (uint8_t)(operand | LEB_MORE));
    put(program, (uint8_t)(operand & (LEB_MORE - 1)));
}

static void put_extended(GByteArray *program, uint8_t opcode, const void *operand, uint8_t size) {
    put_operation(program, EXTENDED, 1 + size);
    put(program, opcode);
    g_byte_array_append(program, operand, size);
}

static void put_row(GByteArray *program, struct line_row before, struct line_row row) {
    if (before.address == 0)
        put_extended(program, DW_LNE_set_address, &row.address, sizeof row.address);
    else if (row.address != before.address)
        put_operation(program, DW_LNS_advance_pc, row.address - before.address);
    if (row.file != before.file)
        put_operation(program, DW_LNS_set_file, row.file);
    if (row.line != before.line)
        put_operation(program, DW_LNS_advance_line, row.line - before.line);
    if (row.is_statement != before.is_statement)
        put(program, DW_LNS_negate_stmt);
    if (row.ends_sequence)
        put_extended(program, DW_LNE_end_sequence, "", 0);
    else
        put(program, DW_LNS_copy);
}

static GByteArray *program_for(const struct line_row_list *rows,
                               const struct line_table_header *header) {
    const struct line_row first = {
        .file = 1, .line = 1, .is_statement = header->starts_as_statement};
    GByteArray *program = g_byte_array_new();
    struct line_row before = first;
    FOR_EACH (row, *rows) {
        put_row(program, before, row);
        before = row.ends_sequence ? first : row;
    }
    return program;
}

bool line_program_replace(uint8_t *table, size_t room, const struct line_row_list *rows) {
    struct line_table_header *header = (struct line_table_header *)table;
    if (room < sizeof *header || header->version != VERSION || header->instruction_length != 1)
        return false;
    uint64_t start =
        offsetof(struct line_table_header, instruction_length) + (uint64_t)header->header_length;
    uint64_t end = sizeof header->length + (uint64_t)header->length;
    g_autoptr(GByteArray) program = program_for(rows, header);
    if (end > room || start + program->len > end)
        return false;
    memcpy(table + start, program->data, program->len);
    header->length = (uint32_t)(start + program->len - sizeof header->length);
    return true;
}
