// Circular buffers that span cores. Kernels that use them only under a define include this
// regardless, so it is each call that refuses.
#pragma once

#include "internal/circular_buffer_interface.h"

namespace experimental {

#define CRADLE_REMOTE(name)                                                                        \
    template <auto... options, typename... Arguments>                                              \
    CRADLE_INLINE void name(const Arguments &...) {                                                \
        cradle::refuse<"remote buffers">();                                                        \
    }

CRADLE_REMOTE(remote_cb_wait_front)
CRADLE_REMOTE(remote_cb_pop_front)
CRADLE_REMOTE(remote_cb_reserve_back)
CRADLE_REMOTE(remote_cb_sender_barrier)
CRADLE_REMOTE(remote_cb_push_back_and_write_pages)
CRADLE_REMOTE(update_remote_cb_config_in_l1)
CRADLE_REMOTE(resize_remote_sender_cb_interface)
CRADLE_REMOTE(resize_remote_receiver_cb_interface)

#undef CRADLE_REMOTE

template <uint32_t num_local_cbs>
CRADLE_INLINE void align_local_cbs_to_remote_cb(uint32_t, const uint32_t (&)[num_local_cbs]) {
    cradle::refuse<"remote buffers">();
}

} // namespace experimental
