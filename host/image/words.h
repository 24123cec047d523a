/* Command lines: arrays that own their words, and stay ended by NULL. */
#pragma once

#include <glib.h>

GPtrArray *words_new(void);
void words_add(GPtrArray *words, ...) G_GNUC_NULL_TERMINATED;
void words_add_once(GPtrArray *words, const char *word);
void words_add_all(GPtrArray *words, const char *const *more);
void words_printf(GPtrArray *words, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline const char *const *words_vector(const GPtrArray *words) {
    return (const char *const *)words->pdata;
}
