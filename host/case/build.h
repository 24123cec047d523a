/* A case that is ready to run: its images are built, and each program has its scene. */
#pragma once

#include "host/launch/map.h"

struct production {
    const struct test_case *test_case;
    GPtrArray *images; /* for every kernel, program by program */
    GPtrArray *scenes;
    struct image_recipe recipe; /* what all the images have in common */
};

/* The case must outlive it. `debug` builds the images to be stepped. */
struct production *production_new(const struct test_case *test_case, const cradle_options *options,
                                  bool debug, GError **error);
void production_free(struct production *production);

typedef struct production Production;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Production, production_free)

/*
 * Leaves that RISC alone at its code's addresses, so that its breakpoints cost the others nothing.
 * It keeps its image; the others of its kernel get a copy.
 */
bool production_set_apart(struct production *production, unsigned program_index, unsigned risc,
                          GError **error);

/* What the compiler printed, or NULL if nothing. */
char *production_warnings(const struct production *production);
