// This RISC's own record of a circular buffer. The engine moves the pointers in it, and carries on
// from wherever a kernel puts them.
#pragma once

#include "cradle/engine.h"
#include "internal/risc_attribs.h"
#include "tt-metalium/circular_buffer_constants.h"

// Upstream's other fields are declared but never defined: a use that survives optimisation does not
// link, and host/image/link.c says why.
struct LocalCBInterface : cradle_cb_view {
    static uint32_t tiles_acked_received_init;
    static uint16_t tiles_acked, tiles_received;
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
