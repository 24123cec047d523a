// This RISC's own record of a circular buffer. The engine moves the pointers in it, and carries on
// from wherever a kernel puts them.
#pragma once

#include "cradle/engine.h"
#include "internal/risc_attribs.h"
#include "tt-metalium/circular_buffer_constants.h"

using LocalCBInterface = cradle_cb_view;

// Data-movement RISCs count in bytes.
inline constexpr uint32_t cb_addr_shift = 0;

CRADLE_INLINE LocalCBInterface &get_local_cb_interface(uint32_t cb_id) {
    LocalCBInterface &view = cradle_own_port.cbs[cb_id % CRADLE_MAX_CBS];
    cradle::require(cb_id < CRADLE_MAX_CBS && view.fifo_size != 0, CRADLE_NO_SUCH_CB, cb_id);
    return view;
}
