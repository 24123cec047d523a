/* Programs that are ready to launch: their images are built, and each has its map. */
#pragma once

#include "host/launch/map.h"

struct build {
    struct launch_map_list maps; /* one for each program */
    struct image_recipe recipe;  /* what all the images have in common */
};

/* `tensors` are all that the device will have. All programs' kernels are built in parallel. */
struct build *build_new(struct program_list programs, struct tensor_list tensors,
                        struct image_recipe common, GError **error);
void build_free(struct build *build);

typedef struct build Build;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/*
 * Makes that RISC the only one to run its image, so that its breakpoints do not slow the others.
 * It keeps its image; the others of its kernel get a copy.
 */
bool build_isolate_risc(struct build *build, unsigned program_index, unsigned risc, GError **error);
