/* Lists of strings, such as command lines: arrays that own them, and stay ended by NULL. */
#pragma once

#include <glib.h>

GPtrArray *strlist_new(void);
void strlist_add(GPtrArray *list, ...) G_GNUC_NULL_TERMINATED;
void strlist_add_once(GPtrArray *list, const char *string);
void strlist_add_all(GPtrArray *list, const char *const *more);
void strlist_printf(GPtrArray *list, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline const char *const *strlist_vector(const GPtrArray *list) {
    return (const char *const *)list->pdata;
}
