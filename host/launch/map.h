/*
 * The map of one launch: its agents, and the regions of each memory. The launch table is written
 * from it, and the firmware's events are read against it.
 */
#pragma once

#include "host/image/image.h"

/* A RISC has `kernel` and `image`; a built-in stand-in has `stand_in`. */
struct agent {
    unsigned core;
    unsigned position; /* of the core in the kernel's or the stand-in's list */
    const struct kernel *kernel;
    const struct image *image;
    const struct stand_in *stand_in;
    unsigned hart; /* that runs a RISC: see harts.h */
};

static inline uint32_t agent_local_ram_bytes(const struct chip *chip, const struct agent *agent) {
    return agent->kernel ? chip->board->local_ram_bytes[agent->kernel->risc] : 0;
}

enum region_kind {
    REGION_TENSOR,      /* the tensor's extent in this node */
    REGION_PAST_TENSOR, /* allocated to the tensor, but holds none of its pages */
    REGION_SCRATCH,     /* the same, in the L1 of a core that runs a kernel and holds no page */
    REGION_CB,
    REGION_PAST_CB, /* the buffer's guard */
    REGION_SCRATCHPAD,
    REGION_PAST_SCRATCHPAD,
    REGION_SEMAPHORE,
    REGION_ARGS,
    REGION_COMMON_ARGS,
    REGION_ZEROS,
};

struct region {
    enum region_kind kind;
    uint32_t start;
    uint32_t end;
    union {
        const struct tensor *tensor;
        const struct cb *cb;
        const struct scratchpad *scratchpad;
        const struct semaphore *semaphore;
        const struct agent *agent; /* whose arguments */
    };
};

static inline bool region_is_guard(const struct region *region) {
    return region->kind == REGION_PAST_TENSOR || region->kind == REGION_PAST_CB ||
           region->kind == REGION_PAST_SCRATCHPAD;
}

/* With its guard. */
static inline bool region_is_of_scratchpad(const struct region *region) {
    return region->kind == REGION_SCRATCHPAD || region->kind == REGION_PAST_SCRATCHPAD;
}

static inline bool region_is_semaphore(const struct region *region) {
    return region->kind == REGION_SEMAPHORE ||
           (region->kind == REGION_TENSOR && region->tensor->is_semaphore);
}

struct region_list LIST_OF(struct region);

struct launch_map {
    const struct chip *chip;
    const struct program *program;
    struct tensor_list tensors; /* all that the device has */
    struct image_list images;   /* one for each kernel, then any copies */
    unsigned program_index;     /* in a series of launches that share a report */
    unsigned program_count;
    unsigned risc_count; /* the first agents, by core and then by RISC */
    unsigned agent_count;
    unsigned hart_count; /* with the watchdog's */
    struct agent *agents;
    /* By start. They overlap where buffers share memory, or lie in a shard. */
    struct region_list regions[NODE_COUNT];
};

struct launch_map_list LIST_OF(struct launch_map *);

/* Takes the images. It is reference-counted, and holds references to the program and tensors. */
struct launch_map *launch_map_new(const struct program *program, struct tensor_list tensors,
                                  struct image_list images);
const struct launch_map *launch_map_ref(const struct launch_map *map);
void launch_map_unref(const struct launch_map *map);

typedef struct launch_map LaunchMap;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LaunchMap, launch_map_unref)

struct risc_range {
    unsigned first;
    unsigned end;
};

/* The RISCs of that RISC's core, itself among them. */
struct risc_range launch_map_core_riscs(const struct launch_map *map, unsigned risc);

/* The agent on that RISC of the same core, or NO_AGENT. */
unsigned launch_map_sibling(const struct launch_map *map, unsigned agent, enum risc risc);

/*
 * The smallest region that holds the address (a guard only if no other does), or NULL. Any node and
 * address may be asked for.
 */
const struct region *launch_map_region_at(const struct launch_map *map, unsigned node,
                                          uint32_t address);
