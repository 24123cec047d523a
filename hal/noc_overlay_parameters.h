// The streams' registers. stream_io_map.h has the two that are modelled.
#pragma once

#include "abi/noc_registers.h"
#include "cradle/refusal.h"

#define NOC_NUM_STREAMS 64

CRADLE_INLINE uint32_t NOC_STREAM_READ_REG(uint32_t, uint32_t) {
    cradle::refuse<"stream registers">();
}

CRADLE_INLINE void NOC_STREAM_WRITE_REG(uint32_t, uint32_t, uint32_t) {
    cradle::refuse<"stream registers">();
}
