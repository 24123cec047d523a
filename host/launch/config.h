/* The part of L1 that a launch fills in: semaphores first, then each RISC's runtime arguments. */
#pragma once

#include "host/base/numbers.h"
#include "host/launch/map.h"

/* A gap follows each list, so that reading past one does not find the next. */
enum { CONFIG_ARG_LIST_BYTES = 1408 };
_Static_assert(CONFIG_ARG_LIST_BYTES > MAX_RUNTIME_ARGS * sizeof(uint32_t), "room for all");

struct config_arg_layout {
    struct word_list own;
    uint32_t own_start, own_end;
    struct word_list common;
    uint32_t common_start, common_end;
};

static inline uint32_t config_semaphore(const struct board *board, unsigned id) {
    return board->config_base + id * CRADLE_SEMAPHORE_STRIDE;
}

static inline struct config_arg_layout config_args(const struct board *board,
                                                   const struct agent *risc) {
    const struct kernel *kernel = risc->kernel;
    struct config_arg_layout args = {.own = kernel->runtime_args.items[risc->position],
                                     .common = kernel->common_runtime_args};
    enum risc owner = risc_is_trisc(kernel->risc) ? RISC_TRISC0 : kernel->risc; /* they share */
    args.own_start = config_semaphore(board, CRADLE_SEMAPHORES) + 2 * CONFIG_ARG_LIST_BYTES * owner;
    args.own_end = args.own_start + args.own.count * (uint32_t)sizeof(uint32_t);
    args.common_start = args.own_start + CONFIG_ARG_LIST_BYTES;
    args.common_end = args.common_start + args.common.count * (uint32_t)sizeof(uint32_t);
    return args;
}
