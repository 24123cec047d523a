// This RISC's own record of a circular buffer. The engine moves the pointers in it, and carries on
// from whatever a kernel puts in any field.
#pragma once

#include "cradle/refusal.h"
#include "internal/risc_attribs.h"
#include "tt-metalium/circular_buffer_constants.h"

// The view has one count, for the TRISC's own end. A store to the other end's must not reach it.
struct LocalCBInterface : cradle_cb_view {
#if defined(TRISC_UNPACK)
    static inline uint16_t tiles_received;
#elif defined(TRISC_PACK)
    static inline uint16_t tiles_acked;
#endif
};

struct RemoteSenderCBInterface {
    uint32_t config_ptr, fifo_start_addr, fifo_limit_page_aligned, fifo_page_size, fifo_wr_ptr;
    uint32_t receiver_noc_xy_ptr, aligned_pages_sent_ptr, num_receivers_and_remote_pages_sent_ptr;
};

struct RemoteReceiverCBInterface {
    uint32_t config_ptr, fifo_start_addr, fifo_limit_page_aligned, fifo_page_size, fifo_rd_ptr;
    uint16_t sender_noc_x, sender_noc_y;
    uint32_t aligned_pages_acked_ptr, remote_pages_acked_ptr;
};

// Data-movement RISCs count in bytes.
#ifdef COMPILE_FOR_TRISC
inline constexpr uint32_t cb_addr_shift = CRADLE_TRISC_CB_SHIFT;
#else
inline constexpr uint32_t cb_addr_shift = 0;
#endif

CRADLE_INLINE LocalCBInterface &get_local_cb_interface(uint32_t cb_id) {
    auto &view = static_cast<LocalCBInterface &>(cradle_own_port.cbs[cb_id % CRADLE_MAX_CBS]);
    cradle::require(cb_id < CRADLE_MAX_CBS && view.fifo_size != 0, CRADLE_NO_SUCH_CB, cb_id);
    return view;
}

CRADLE_INLINE RemoteSenderCBInterface &get_remote_sender_cb_interface(uint32_t) {
    cradle::refuse<"remote buffers">();
}

CRADLE_INLINE RemoteReceiverCBInterface &get_remote_receiver_cb_interface(uint32_t) {
    cradle::refuse<"remote buffers">();
}
