// The registers that count a circular buffer's pages, which every RISC can load. A reader or a
// writer may store to them too. A stream's other registers are refused.
#pragma once

#include <cstdint>

#include "noc_overlay_parameters.h"

inline constexpr uint32_t OPERAND_START_STREAM = 0;

CRADLE_INLINE uint32_t get_operand_stream_id(int operand) {
    return OPERAND_START_STREAM + operand;
}

CRADLE_INLINE volatile uint32_t *get_cb_tiles_received_ptr(int operand) {
    return reinterpret_cast<volatile uint32_t *>(
        STREAM_REG_ADDR(get_operand_stream_id(operand), STREAM_REMOTE_DEST_BUF_SIZE_REG_INDEX));
}

CRADLE_INLINE volatile uint32_t *get_cb_tiles_acked_ptr(int operand) {
    return reinterpret_cast<volatile uint32_t *>(
        STREAM_REG_ADDR(get_operand_stream_id(operand), STREAM_REMOTE_DEST_BUF_START_REG_INDEX));
}

CRADLE_INLINE volatile uint32_t *get_sync_register_ptr() {
    cradle::refuse<"stream registers">();
}

CRADLE_INLINE void wait_for_sync_register_value(uintptr_t, int32_t) {
    cradle::refuse<"stream registers">();
}
