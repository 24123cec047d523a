// The streams' registers. stream_io_map.h has the two that are modelled.
#pragma once

#include "abi/noc_registers.h"
#include "cradle/refusal.h"

#define NOC_NUM_STREAMS 64
#define STREAM_REMOTE_SRC_REG_INDEX 4
#define STREAM_REMOTE_DEST_BUF_SPACE_AVAILABLE_UPDATE_REG_INDEX 270
#define STREAM_REMOTE_DEST_BUF_SPACE_AVAILABLE_REG_INDEX 297
#define REMOTE_DEST_BUF_WORDS_FREE_INC 6
#define REMOTE_DEST_WORDS_FREE_WIDTH 17

CRADLE_INLINE uint32_t NOC_STREAM_READ_REG(uint32_t, uint32_t) {
    cradle::refuse<"stream registers">();
}

CRADLE_INLINE uint32_t NOC_STREAM_WRITE_REG(uint32_t, uint32_t, uint32_t) {
    cradle::refuse<"stream registers">();
}
