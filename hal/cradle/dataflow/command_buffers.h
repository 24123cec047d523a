// Transfers by a command buffer of the caller's choice: the part of noc_nonblocking_api.h that
// sends. The calls of dataflow_api.h, which choose the buffer themselves, are easier to use.
//
// With `update_counter` or `inc_num_issued` off, the kernel keeps the count: see noc_counters.h.
#pragma once

#include "cradle/requests.h"
#include "hostdev/dev_msgs.h"

// As on hardware, only dynamic mode heeds `read_req_vc`.
template <uint8_t mode = DM_DEDICATED_NOC, bool one_packet = false, bool throttled = false>
CRADLE_INLINE void ncrisc_noc_fast_read_any_len(uint32_t noc, uint32_t cmd_buf, uint64_t src_addr,
                                                uint32_t dest_addr, uint32_t len_bytes,
                                                uint32_t read_req_vc = NOC_UNICAST_WRITE_VC) {
    const uint32_t vc = mode == DM_DYNAMIC_NOC ? read_req_vc : NOC_UNICAST_WRITE_VC;
    cradle::send(CRADLE_READ, {noc, cmd_buf, vc},
                 cradle::flag_if(one_packet, CRADLE_ONE_PACKET) |
                     cradle::flag_if(throttled, CRADLE_THROTTLED) | cradle::count_flag<true, mode>,
                 dest_addr, src_addr, len_bytes);
}

template <uint8_t mode = DM_DEDICATED_NOC>
CRADLE_INLINE void ncrisc_noc_fast_read(uint32_t noc, uint32_t cmd_buf, uint64_t src_addr,
                                        uint32_t dest_addr, uint32_t len_bytes,
                                        uint32_t read_req_vc = NOC_UNICAST_WRITE_VC) {
    ncrisc_noc_fast_read_any_len<mode, true>(noc, cmd_buf, src_addr, dest_addr, len_bytes,
                                             read_req_vc);
}

template <uint8_t mode = DM_DEDICATED_NOC, bool one_packet = false, bool use_vc = false>
CRADLE_INLINE void ncrisc_noc_read_set_state(uint32_t noc, uint32_t cmd_buf, uint64_t src_noc_addr,
                                             uint32_t len_bytes = 0, uint32_t vc = 0) {
    cradle::send(CRADLE_SET_READ_STATE, {noc, cmd_buf, use_vc ? vc : NOC_UNICAST_WRITE_VC},
                 CRADLE_STATE_TILE | cradle::flag_if(one_packet, CRADLE_STATE_SIZE), 0,
                 src_noc_addr, len_bytes);
}

// Here and in ncrisc_noc_write_with_state(), `one_packet` means that the size is the state's.
template <uint8_t mode = DM_DEDICATED_NOC, bool inc_num_issued = true, bool one_packet = false>
CRADLE_INLINE void ncrisc_noc_read_with_state(uint32_t noc, uint32_t cmd_buf,
                                              uint32_t src_local_addr, uint32_t dst_local_addr,
                                              uint32_t len_bytes = 0) {
    cradle::send(CRADLE_READ, {noc, cmd_buf},
                 CRADLE_STATE_TILE | CRADLE_ONE_PACKET | cradle::count_flag<inc_num_issued, mode> |
                     cradle::flag_if(one_packet, CRADLE_STATE_SIZE),
                 dst_local_addr, src_local_addr, len_bytes);
}

template <uint8_t mode = DM_DEDICATED_NOC, bool inc_num_issued = true>
CRADLE_INLINE void ncrisc_noc_read_any_len_with_state(uint32_t noc, uint32_t cmd_buf,
                                                      uint32_t src_local_addr,
                                                      uint32_t dst_local_addr, uint32_t len_bytes) {
    cradle::send(CRADLE_READ, {noc, cmd_buf},
                 CRADLE_STATE_TILE | cradle::count_flag<inc_num_issued, mode>, dst_local_addr,
                 src_local_addr, len_bytes);
}

// The id stays on the buffer, and tags whatever leaves by it later.
CRADLE_INLINE void ncrisc_noc_set_transaction_id(uint32_t noc, uint32_t cmd_buf, uint32_t trid) {
    cradle::send(CRADLE_SET_TRID, {noc, cmd_buf}, 0, trid, 0, 0);
}

template <uint8_t mode = DM_DEDICATED_NOC, bool use_trid = false, bool one_packet = false,
          bool update_counter = true>
CRADLE_INLINE void ncrisc_noc_fast_write_any_len(uint32_t noc, uint32_t cmd_buf, uint32_t src_addr,
                                                 uint64_t dest_addr, uint32_t len_bytes,
                                                 uint32_t vc, bool mcast, bool linked,
                                                 uint32_t num_dests, bool /*path_reserve*/,
                                                 bool posted = false, uint32_t trid = 0) {
    if constexpr (use_trid)
        ncrisc_noc_set_transaction_id(noc, cmd_buf, trid);
    const uint32_t flags =
        cradle::flag_if(one_packet, CRADLE_ONE_PACKET) | cradle::flag_if(linked, CRADLE_LINKED) |
        cradle::flag_if(posted, CRADLE_POSTED) | cradle::count_flag<update_counter, mode>;
    if (mcast)
        cradle::multicast(CRADLE_WRITE, {noc, cmd_buf, vc}, flags, src_addr, dest_addr, len_bytes,
                          num_dests);
    else
        cradle::send(CRADLE_WRITE, {noc, cmd_buf, vc}, flags, src_addr, dest_addr, len_bytes);
}

template <uint8_t mode = DM_DEDICATED_NOC, bool use_trid = false, bool update_counter = true>
CRADLE_INLINE void
ncrisc_noc_fast_write(uint32_t noc, uint32_t cmd_buf, uint32_t src_addr, uint64_t dest_addr,
                      uint32_t len_bytes, uint32_t vc, bool mcast, bool linked, uint32_t num_dests,
                      bool path_reserve, bool posted = false, uint32_t trid = 0) {
    ncrisc_noc_fast_write_any_len<mode, use_trid, true, update_counter>(
        noc, cmd_buf, src_addr, dest_addr, len_bytes, vc, mcast, linked, num_dests, path_reserve,
        posted, trid);
}

template <bool posted = false, bool one_packet = false>
CRADLE_INLINE void ncrisc_noc_write_set_state(uint32_t noc, uint32_t cmd_buf, uint64_t dst_noc_addr,
                                              uint32_t len_bytes = 0, uint32_t vc = 0) {
    cradle::send(CRADLE_SET_WRITE_STATE, {noc, cmd_buf, vc},
                 CRADLE_STATE_TILE | cradle::posted_flag<posted> |
                     cradle::flag_if(one_packet, CRADLE_STATE_SIZE),
                 0, dst_noc_addr, len_bytes);
}

template <uint8_t mode = DM_DEDICATED_NOC, bool posted = false, bool update_counter = true,
          bool one_packet = false>
CRADLE_INLINE void ncrisc_noc_write_with_state(uint32_t noc, uint32_t cmd_buf,
                                               uint32_t src_local_addr, uint32_t dst_local_addr,
                                               uint32_t len_bytes = 0) {
    cradle::send(CRADLE_WRITE, {noc, cmd_buf},
                 CRADLE_STATE_TILE | CRADLE_ONE_PACKET | cradle::posted_flag<posted> |
                     cradle::count_flag<update_counter, mode> |
                     cradle::flag_if(one_packet, CRADLE_STATE_SIZE),
                 src_local_addr, dst_local_addr, len_bytes);
}

template <uint8_t mode = DM_DEDICATED_NOC, bool posted = false, bool update_counter = true>
CRADLE_INLINE void
ncrisc_noc_write_any_len_with_state(uint32_t noc, uint32_t cmd_buf, uint32_t src_local_addr,
                                    uint32_t dst_local_addr, uint32_t len_bytes) {
    cradle::send(CRADLE_WRITE, {noc, cmd_buf},
                 CRADLE_STATE_TILE | cradle::posted_flag<posted> |
                     cradle::count_flag<update_counter, mode>,
                 src_local_addr, dst_local_addr, len_bytes);
}
