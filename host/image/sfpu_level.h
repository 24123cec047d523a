/*
 * How much of the SFPU's support a compute kernel's thread is compiled with. Upstream gives every
 * kernel all of it, so kernels use it without including it. Here a thread starts with none, and
 * gets more only if the compiler's errors show that it needs that.
 */
#pragma once

#include "host/image/image.h"

enum sfpu_level {
    SFPU_BUILT_IN,
    SFPU_CUSTOM,   /* sfpi.h too */
    SFPU_HELPERS,  /* and upstream's commonest functions, for custom code to call */
    SFPU_UPSTREAM, /* upstream's functions in place of all the built-in ones */
    SFPU_LEVELS,
};

/* `macros` is the kernel's generated header. */
enum sfpu_level sfpu_first_level(const struct image_recipe *recipe, const char *macros);
enum sfpu_level sfpu_last_level(const struct image_recipe *recipe);

/* The level that may fix those errors, or SFPU_LEVELS. */
enum sfpu_level sfpu_next_level(const struct image_recipe *recipe, enum sfpu_level level,
                                const char *errors);

/* In share/cradle: what comes ahead of the kernel's text, or NULL. */
const char *sfpu_header(enum sfpu_level level);

/* Appends to the compiler's messages that upstream's functions run, if they do. */
void sfpu_note_level(const struct image_recipe *recipe, enum sfpu_level level, char **messages);

/* Adds the folders of upstream's functions, if the level has a use for them. */
void sfpu_add_folders(GPtrArray *folders, const struct board *board, enum sfpu_level level);
