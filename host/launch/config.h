/* The part of L1 that a launch fills in: semaphores first, then each RISC's runtime arguments. */
#pragma once

#include "host/base/numbers.h"
#include "host/launch/map.h"

/*
 * Each kernel of a core has a slot, with its own list and then its common one. A gap follows each,
 * so that reading past one does not find the next. It narrows only for the longest lists.
 */
enum { CONFIG_SLOTS = 4, CONFIG_SLOT_BYTES = 17 * 1024, CONFIG_WIDEST_GAP_BYTES = 1408 };
_Static_assert(CONFIG_SLOT_BYTES > MAX_RUNTIME_ARGS * sizeof(uint32_t), "room for all");
_Static_assert(CRADLE_SEMAPHORES *CRADLE_SEMAPHORE_STRIDE + CONFIG_SLOTS * CONFIG_SLOT_BYTES <=
                   CONFIG_BYTES,
               "within the card's kernel-config buffer");

struct config_arg_layout {
    struct word_list own;
    uint32_t own_start, own_end;
    struct word_list common;
    uint32_t common_start, common_end;
    uint32_t end; /* of the second gap */
};

static inline uint32_t config_semaphore(const struct board *board, unsigned id) {
    return board->config_base + id * CRADLE_SEMAPHORE_STRIDE;
}

/* The TRISCs share one. */
static inline unsigned config_slot(enum risc risc) {
    return risc == RISC_STAND_IN ? CONFIG_SLOTS - 1 : MIN(risc, RISC_TRISC0);
}

static inline struct config_arg_layout config_args(const struct board *board,
                                                   const struct agent *risc) {
    const struct kernel *kernel = risc->kernel;
    struct config_arg_layout args = {.own = kernel->runtime_args.items[risc->position],
                                     .common = kernel->common_runtime_args};
    uint32_t own_bytes = args.own.count * (uint32_t)sizeof(uint32_t);
    uint32_t common_bytes = args.common.count * (uint32_t)sizeof(uint32_t);
    uint32_t spare = CONFIG_SLOT_BYTES - L1_ALIGNMENT - own_bytes - common_bytes;
    uint32_t gap = MIN(spare / 2, CONFIG_WIDEST_GAP_BYTES);
    args.own_start =
        config_semaphore(board, CRADLE_SEMAPHORES) + CONFIG_SLOT_BYTES * config_slot(kernel->risc);
    args.own_end = args.own_start + own_bytes;
    args.common_start = (uint32_t)round_up(args.own_end + gap, L1_ALIGNMENT);
    args.common_end = args.common_start + common_bytes;
    args.end = args.common_end + gap;
    return args;
}
