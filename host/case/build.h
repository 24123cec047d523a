/* A case that is ready to run: its images are built, and each program has its launch map. */
#pragma once

#include "host/launch/map.h"

struct build {
    const struct test_case *test_case;
    GPtrArray *images; /* for every kernel, program by program */
    GPtrArray *maps;
    struct image_recipe recipe; /* what all the images have in common */
};

/* The case must outlive it. `debug` builds the images to be stepped. */
struct build *build_new(const struct test_case *test_case, const cradle_options *options,
                        bool debug, GError **error);
void build_free(struct build *build);

typedef struct build Build;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/*
 * Leaves that RISC alone at its code's addresses, so that its breakpoints cost the others nothing.
 * It keeps its image; the others of its kernel get a copy.
 */
bool build_set_apart(struct build *build, unsigned program_index, unsigned risc, GError **error);

/* What the compiler printed, or NULL if nothing. */
char *build_warnings(const struct build *build);
