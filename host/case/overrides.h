/* --set: values that replace those of a case's `constants`. */
#pragma once

#include <stdint.h>

#include "host/base/error.h"
#include "host/base/list.h"

struct override {
    const char *name; /* interned */
    int64_t value;
};

struct override_list LIST_OF(struct override);

/*
 * Each of `flags` is like "M=32,64,N=4*8". Appends an entry for each value, in the order given, so
 * a name may have several. Repeats are dropped.
 */
bool overrides_parse(const GPtrArray *flags, struct override_list *overrides, GError **error);

/* The first with that name, or NULL. */
const struct override *overrides_find(struct override_list overrides, const char *name);

/* Fails for the first name that is not among `constants`. `owner` is like "the case has no". */
bool overrides_check_names(struct override_list overrides, const GPtrArray *constants,
                           const char *owner, GError **error);

/* "M=32,N=64", by name whatever the order given; NULL if there are none. */
char *overrides_text(struct override_list overrides);
