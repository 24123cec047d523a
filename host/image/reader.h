/* An image's ELF file as libelf and libdw see it. Only this folder looks inside. */
#pragma once

#include <elfutils/libdw.h>

#include "host/image/image.h"

/*
 * An address range of a function's code, or of a call inlined in it. Outer ones are listed first.
 */
struct dwarf_scope {
    uint32_t start;
    uint32_t end;
    Dwarf_Die die;
};

struct dwarf_scope_list LIST_OF(struct dwarf_scope);

struct image_reader {
    char *bytes; /* libelf's own copy */
    Elf *elf;
    int memory_file;            /* behind the image's path, or -1 */
    GPtrArray *library_folders; /* whose lines are left out; NULL if every line counts */

    GMutex lock; /* libdw is not safe in threads; this guards all that follows */
    Dwarf *dwarf;
    struct dwarf_scope_list scopes;
    bool scopes_read;   /* not until a line is first asked for */
    GHashTable *frames; /* of each address that has been asked for, or NULL */
};

/* `name` is for messages. The caller fills in `path` and `warnings`. */
struct image *image_reader_open(GBytes *elf, const char *name, GError **error);

/* "; the largest is NAME, at N bytes", or "". */
char *image_reader_largest_object(const struct image *image);

/* Whether the file is the HAL's or the standard library's. */
bool image_reader_is_library_file(const struct image_reader *reader, const char *file);

/* NULL if the image has no debugging information. The caller holds the lock. */
Dwarf *image_reader_dwarf(struct image_reader *reader);

/* The value of that attribute, or 0. */
Dwarf_Word die_number(Dwarf_Die *die, unsigned name);

/* Interned, and without a template's arguments, which for an accessor fill several lines. */
const char *die_function_name(Dwarf_Die *scope);

/* Whether the name of any symbol starts with that. */
bool image_reader_has_symbol(const struct image *image, const char *prefix);
