/* Flags as data: a table says which field of a structure each one sets, and what it means. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "host/base/error.h"

enum flag_type {
    FLAG_SWITCH,  /* bool */
    FLAG_NUMBER,  /* uint64_t */
    FLAG_ORDINAL, /* uint64_t, from 1; so 0 says that it was not given */
    FLAG_TEXT,    /* char *; the last one given counts */
    FLAG_LIST,    /* GPtrArray of char * */
};

/* A table ends with an entry that has no name. */
struct flag {
    const char *name;
    char letter;
    enum flag_type type;
    size_t offset;
    const char *argument;
    const char *help;
};

/* A table and the structure that it fills. A list of groups ends with an empty one. */
struct flag_group {
    const struct flag *flags;
    void *target;
};

/* `target` starts out zeroed, or with defaults in its switches and numbers. */
void flags_init(const struct flag *flags, void *target);
void flags_clear(const struct flag *flags, void *target);

bool flags_set(const struct flag_group *groups, const char *name, const char *value,
               GError **error);

/* The value of the FLAG_TEXT of that name; NULL if it was not given, or there is none. */
const char *flags_text(const struct flag_group *groups, const char *name);

/* The words of a command line that would set a zeroed structure as `target` is set. */
GPtrArray *flags_to_words(const struct flag *flags, const void *target);
