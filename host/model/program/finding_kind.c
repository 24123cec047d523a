#include "host/model/program/finding_kind.h"

#include <stddef.h>

const char *const KIND_NAMES[] = {
    [KIND_BASELINE] = "baseline",
    [KIND_MISMATCH] = "mismatch",
    [KIND_DEADLOCK] = "deadlock",
    [KIND_INSTRUCTION_LIMIT] = "instruction-limit",
    [KIND_NOC_ADDRESS] = "noc-address",
    [KIND_NOC_ALIGNMENT] = "noc-alignment",
    [KIND_PACKET_SIZE] = "packet-size",
    [KIND_NOC_STATE] = "noc-state",
    [KIND_MULTICAST] = "multicast",
    [KIND_OUT_OF_BOUNDS] = "out-of-bounds",
    [KIND_CB_PROTOCOL] = "cb-protocol",
    [KIND_ARG_RANGE] = "arg-range",
    [KIND_PENDING_AT_EXIT] = "pending-at-exit",
    [KIND_STACK_OVERFLOW] = "stack-overflow",
    [KIND_BAD_ACCESS] = "bad-access",
    [KIND_ILLEGAL_INSTRUCTION] = "illegal-instruction",
    [KIND_ASSERT] = "assert",
    [KIND_RACE] = "race",
    [KIND_UNINITIALIZED] = "uninitialized",
    [KIND_MISALIGNED_ACCESS] = "misaligned-access",
    [KIND_CODE_SIZE] = "code-size",
    [KIND_DST_PROTOCOL] = "dst-protocol",
    [KIND_COMPUTE_INIT] = "compute-init",
    [KIND_DATA_FORMAT] = "data-format",
    [KIND_UNLISTED_TENSOR] = "unlisted-tensor",
    [KIND_COUNT] = NULL,
};
