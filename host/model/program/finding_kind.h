/* The kinds of finding. Their names are part of the report's format. */
#pragma once

#include <stdbool.h>

enum finding_kind {
    KIND_BASELINE,
    /* From here on, what a run itself finds, and so a case can expect or waive. */
    FIRST_KIND_OF_RUN,
    KIND_MISMATCH = FIRST_KIND_OF_RUN,
    KIND_DEADLOCK,
    KIND_INSTRUCTION_LIMIT,
    KIND_NOC_ADDRESS,
    KIND_NOC_ALIGNMENT,
    KIND_PACKET_SIZE,
    KIND_NOC_STATE,
    KIND_MULTICAST,
    KIND_OUT_OF_BOUNDS,
    KIND_CB_PROTOCOL,
    KIND_ARG_RANGE,
    KIND_PENDING_AT_EXIT,
    KIND_STACK_OVERFLOW,
    KIND_BAD_ACCESS,
    KIND_ILLEGAL_INSTRUCTION,
    KIND_ASSERT,
    KIND_RACE,
    KIND_UNINITIALIZED,
    KIND_MISALIGNED_ACCESS,
    KIND_CODE_SIZE,
    KIND_DST_PROTOCOL,
    KIND_COMPUTE_INIT,
    KIND_DATA_FORMAT,
    KIND_UNLISTED_TENSOR,
    KIND_COUNT,
};

/* Indexed by kind, and ended by NULL. */
extern const char *const KIND_NAMES[];

static inline bool finding_kind_needs_sanitizer(enum finding_kind kind) {
    return kind == KIND_RACE || kind == KIND_UNINITIALIZED || kind == KIND_MISALIGNED_ACCESS ||
           kind == KIND_UNLISTED_TENSOR;
}
