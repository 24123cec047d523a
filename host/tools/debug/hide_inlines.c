#include "host/tools/debug/hide_inlines.h"

#include <dwarf.h>
#include <string.h>

#include "host/image/reader.h"
#include "host/tools/debug/line_program.h"

struct elf_copy {
    const struct image *image;
    uint8_t *copy;
    size_t size;
};

/* Where the copy has the bytes that libdw shows at `original`; NULL if those were unpacked. */
static uint8_t *in_copy(const struct elf_copy *elf, const void *original, size_t size) {
    size_t offset = (uintptr_t)original - (uintptr_t)elf->image->reader->bytes;
    return offset < elf->size && size <= elf->size - offset ? elf->copy + offset : NULL;
}

static void set_attribute(const struct elf_copy *elf, Dwarf_Die *die, unsigned name,
                          uint32_t value) {
    Dwarf_Attribute attribute;
    if (!dwarf_attr(die, name, &attribute) ||
        (attribute.form != DW_FORM_data4 && attribute.form != DW_FORM_sec_offset &&
         attribute.form != DW_FORM_addr))
        return;
    uint8_t *bytes = in_copy(elf, attribute.valp, sizeof value);
    if (bytes)
        memcpy(bytes, &value, sizeof value);
}

/*
 * gdb ignores a call at address 0, as one that the linker dropped, and one whose range list starts
 * at its end. A length of 0 is not enough: newer versions take it for 1.
 */
static void empty_address_range(const struct elf_copy *elf, Dwarf_Die *call) {
    Dwarf_Addr base = 0, start = 0, end = 0;
    ptrdiff_t last = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(call, next, &base, &start, &end)) > 0;)
        last = next;
    set_attribute(elf, call, DW_AT_low_pc, 0);
    set_attribute(elf, call, DW_AT_high_pc, 0);
    if (last > 0)
        set_attribute(elf, call, DW_AT_ranges, (uint32_t)last);
}

/* Returns whether the user's code is inlined below `parent`. Calls that hold some must stay. */
static bool hide_calls(const struct elf_copy *elf, Dwarf_Die *parent) {
    bool any = false;
    Dwarf_Die die;
    for (int last = dwarf_child(parent, &die); !last; last = dwarf_siblingof(&die, &die)) {
        bool is_users = hide_calls(elf, &die);
        if (dwarf_tag(&die) == DW_TAG_inlined_subroutine) {
            const char *file = dwarf_decl_file(&die);
            is_users = is_users || !file || !image_reader_is_library_file(elf->image->reader, file);
            if (!is_users)
                empty_address_range(elf, &die);
        }
        any = any || is_users;
    }
    return any;
}

/* As struct frame has it. */
static const char *plain_file(const char *file) {
    while (file && g_str_has_prefix(file, "./"))
        file += 2;
    return g_intern_string(file);
}

static GHashTable *file_numbers(Dwarf_Die *unit) {
    GHashTable *numbers = g_hash_table_new(NULL, NULL);
    Dwarf_Files *files = NULL;
    size_t count = 0;
    dwarf_getsrcfiles(unit, &files, &count);
    while (count-- > 1)
        g_hash_table_insert(numbers, (void *)plain_file(dwarf_filesrc(files, count, NULL, NULL)),
                            GSIZE_TO_POINTER(count));
    return numbers;
}

static struct line_row row_of(Dwarf_Line *line, GHashTable *numbers) {
    struct line_row row = {0};
    Dwarf_Addr address = 0;
    dwarf_lineaddr(line, &address);
    dwarf_lineno(line, &row.line);
    dwarf_linebeginstatement(line, &row.is_statement);
    dwarf_lineendsequence(line, &row.ends_sequence);
    row.address = (uint32_t)address;
    row.file =
        GPOINTER_TO_UINT(g_hash_table_lookup(numbers, plain_file(dwarf_linesrc(line, NULL, NULL))));
    return row;
}

/* A row of the library takes the caller's line. In the library's own functions there is none. */
static struct line_row visible_row(const struct image *image, Dwarf_Line *line,
                                   GHashTable *numbers) {
    struct line_row row = row_of(line, numbers);
    AUTO_LIST struct frame_list frames = {0};
    if (image_reader_is_library_file(image->reader, dwarf_linesrc(line, NULL, NULL) ?: ""))
        image_frames_at(image, row.address, &frames);
    if (frames.count > 0) {
        const struct frame *caller = &frames.items[0];
        row.file = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, caller->file));
        row.line = (int)caller->line;
        row.is_statement = false;
    }
    return row;
}

static void add_row(struct line_row_list *rows, struct line_row row) {
    const struct line_row *last = rows->count ? &rows->items[rows->count - 1] : NULL;
    if (last && !last->ends_sequence && !row.ends_sequence) {
        if (!row.is_statement && row.file == last->file && row.line == last->line)
            return;
        /* Or gdb would keep the instruction in the other file. */
        row.is_statement |=
            row.address == last->address && row.file != last->file && last->is_statement;
    }
    list_add(rows, row);
}

static void *line_key(const struct line_row *row) {
    return GSIZE_TO_POINTER((size_t)row->file << 32 | (uint32_t)row->line);
}

/* gdb breaks only where a statement starts, and in a template GCC marks no such places. */
static void mark_statements(struct line_row *rows, const struct line_row *end) {
    g_autoptr(GHashTable) marked = g_hash_table_new(NULL, NULL);
    for (const struct line_row *row = rows; row < end; row++) {
        if (row->is_statement)
            g_hash_table_add(marked, line_key(row));
    }
    for (struct line_row *row = rows; row < end; row++)
        row->is_statement |= !g_hash_table_contains(marked, line_key(row));
}

static void mark_statements_by_function(struct line_row_list *rows) {
    struct line_row *all = rows->items;
    for (unsigned first = 0, i = 0; i < rows->count; i++) {
        if (all[i].ends_sequence) {
            mark_statements(all + first, all + i);
            first = i + 1;
        }
    }
}

static void add_visible_rows(struct line_row_list *rows, const struct image *image,
                             Dwarf_Die *unit) {
    g_autoptr(GHashTable) numbers = file_numbers(unit);
    Dwarf_Lines *lines = NULL;
    size_t count = 0;
    dwarf_getsrclines(unit, &lines, &count);
    for (size_t i = 0; i < count; i++) {
        struct line_row row = visible_row(image, dwarf_onesrcline(lines, i), numbers);
        if (row.address >= image->code.address) /* the rest were dropped by the linker */
            add_row(rows, row);
    }
    mark_statements_by_function(rows);
}

static Elf_Data *line_section(Elf *elf) {
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (g_strcmp0(elf_strptr(elf, names, elf32_getshdr(section)->sh_name), ".debug_line") == 0)
            return elf_rawdata(section, NULL);
    }
    return NULL;
}

static bool rewrite_lines(const struct elf_copy *elf, Dwarf_Die *unit) {
    Dwarf_Attribute attribute;
    Dwarf_Word offset = 0;
    const Elf_Data *section = line_section(elf->image->reader->elf);
    uint8_t *start = section ? in_copy(elf, section->d_buf, section->d_size) : NULL;
    if (!start || dwarf_formudata(dwarf_attr(unit, DW_AT_stmt_list, &attribute), &offset) != 0 ||
        offset >= section->d_size)
        return false;
    struct line_row_list rows = {0};
    add_visible_rows(&rows, elf->image, unit);
    bool replaced = line_program_replace(start + offset, section->d_size - offset, &rows);
    list_clear(&rows);
    return replaced;
}

GBytes *hide_inlines(const struct image *image) {
    struct elf_copy elf = {.image = image, .size = g_bytes_get_size(image->elf)};
    elf.copy = g_memdup2(g_bytes_get_data(image->elf, NULL), elf.size);
    Dwarf *dwarf = dwarf_begin_elf(image->reader->elf, DWARF_C_READ, NULL);
    Dwarf_Die unit;
    for (Dwarf_CU *next = NULL;
         dwarf && dwarf_get_units(dwarf, next, &next, NULL, NULL, &unit, NULL) == 0;) {
        if (g_str_has_suffix(dwarf_diename(&unit) ?: "", KERNEL_UNIT) && rewrite_lines(&elf, &unit))
            hide_calls(&elf, &unit);
    }
    dwarf_end(dwarf);
    return g_bytes_new_take(elf.copy, elf.size);
}
