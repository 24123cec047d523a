// Circular buffers that span cores. Kernels that use them only under a define include this
// regardless, so it is each call that refuses.
#pragma once

#include <cstdint>

#include "cradle/refusal.h"

namespace experimental {

#define CRADLE_REMOTE CRADLE_REFUSED("remote buffers")

CRADLE_REMOTE void remote_cb_wait_front(uint32_t cb_id, uint32_t num_pages);
CRADLE_REMOTE void remote_cb_pop_front(uint32_t cb_id, uint32_t num_pages, uint8_t noc = 0);
CRADLE_REMOTE void remote_cb_reserve_back(uint32_t cb_id, uint32_t num_pages);
CRADLE_REMOTE void remote_cb_sender_barrier(uint32_t cb_id);
CRADLE_REMOTE void update_remote_cb_config_in_l1(uint32_t cb_id);

template <bool skip_ptr_update = true>
CRADLE_REMOTE void remote_cb_push_back_and_write_pages(uint32_t cb_id, ...);
template <bool update_remote_over_noc = false>
CRADLE_REMOTE void resize_remote_sender_cb_interface(uint32_t cb_id, ...);
template <bool update_remote_over_noc = false>
CRADLE_REMOTE void resize_remote_receiver_cb_interface(uint32_t cb_id, ...);
template <uint32_t num_local_cbs>
CRADLE_REMOTE void align_local_cbs_to_remote_cb(uint32_t cb_id,
                                                const uint32_t (&local_cb_ids)[num_local_cbs]);

#undef CRADLE_REMOTE

} // namespace experimental
