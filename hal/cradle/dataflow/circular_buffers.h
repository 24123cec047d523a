// Circular buffers. The producer reserves pages, fills them and pushes them; the consumer waits for
// pages, uses them and pops them. Reserving and waiting record nothing, and no call here waits for
// the NOC.
#pragma once

#include "cradle/dataflow/tile_formats.h"
#include "internal/circular_buffer_interface.h"

#ifdef COMPILE_FOR_TRISC
#include "api/compute/cb_api.h"
#else
CRADLE_INLINE void cb_reserve_back(int32_t operand, int32_t num_pages) {
    cradle::call<CRADLE_CALL_CB_RESERVE>(operand, num_pages);
}

CRADLE_INLINE void cb_push_back(int32_t operand, int32_t num_pages) {
    cradle::call<CRADLE_CALL_CB_PUSH>(operand, num_pages);
}

CRADLE_INLINE void cb_wait_front(int32_t operand, int32_t num_pages) {
    cradle::call<CRADLE_CALL_CB_WAIT>(operand, num_pages);
}

CRADLE_INLINE void cb_pop_front(int32_t operand, int32_t num_pages) {
    cradle::call<CRADLE_CALL_CB_POP>(operand, num_pages);
}

CRADLE_INLINE bool cb_pages_reservable_at_back(int32_t operand, int32_t num_pages) {
    return cradle::call<CRADLE_CALL_CB_POLL_SPACE>(operand, num_pages);
}

CRADLE_INLINE bool cb_pages_available_at_front(int32_t operand, int32_t num_pages) {
    return cradle::call<CRADLE_CALL_CB_POLL_PAGES>(operand, num_pages);
}
#endif

namespace cradle {

// A source that serves several roles may ask for a buffer that none of this kernel's cores has.
CRADLE_INLINE bool is_undeclared_cb(uint32_t cb) {
    return __builtin_constant_p(cb) && cb < CRADLE_CB_COUNT &&
           get_dataformat(cb) == DataFormat::Invalid;
}

} // namespace cradle

CRADLE_INLINE uint32_t get_write_ptr(uint32_t operand) {
    if (cradle::is_undeclared_cb(operand))
        return cradle::misuse_if_used(0, CRADLE_NO_SUCH_CB, operand);
    return get_local_cb_interface(operand).fifo_wr_ptr;
}

CRADLE_INLINE uint32_t get_read_ptr(uint32_t operand) {
    if (cradle::is_undeclared_cb(operand))
        return cradle::misuse_if_used(0, CRADLE_NO_SUCH_CB, operand);
    return get_local_cb_interface(operand).fifo_rd_ptr;
}
