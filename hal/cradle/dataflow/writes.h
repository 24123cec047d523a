// Writes from this core's L1 to one tile. The source must stay as it is until a flush, and the data
// has arrived only after a write barrier. Nothing confirms that a posted write has arrived.
//
// The stateful forms work as those of reads.h do. Any plain or multicast write replaces the state.
#pragma once

#include "internal/dataflow/dataflow_api_common.h"
#include "internal/dataflow/dataflow_cmd_bufs.h"

template <uint32_t max_page_size = NOC_MAX_BURST_SIZE + 1, bool enable_noc_tracing = true,
          bool posted = false>
CRADLE_INLINE void noc_async_write(uint32_t src_local_l1_addr, uint64_t dst_noc_addr, uint32_t size,
                                   uint8_t noc = noc_index, uint32_t vc = NOC_UNICAST_WRITE_VC) {
    cradle::send(CRADLE_WRITE, {noc, write_cmd_buf, vc},
                 cradle::packet_flag<max_page_size> | cradle::posted_flag<posted>,
                 src_local_l1_addr, dst_noc_addr, size);
}

template <bool enable_noc_tracing = true, bool posted = false>
CRADLE_INLINE void noc_async_write_one_packet(uint32_t src_local_l1_addr, uint64_t dst_noc_addr,
                                              uint32_t size, uint8_t noc = noc_index,
                                              uint32_t vc = NOC_UNICAST_WRITE_VC) {
    noc_async_write<NOC_MAX_BURST_SIZE, false, posted>(src_local_l1_addr, dst_noc_addr, size, noc,
                                                       vc);
}

template <bool posted = false>
CRADLE_INLINE void noc_async_write_one_packet_set_state(uint64_t dst_noc_addr, uint32_t size,
                                                        uint8_t noc = noc_index,
                                                        uint8_t vc = NOC_UNICAST_WRITE_VC) {
    ncrisc_noc_write_set_state<posted, true>(noc, write_cmd_buf, dst_noc_addr, size, vc);
}

template <bool posted = false>
CRADLE_INLINE void noc_async_write_one_packet_with_state(uint32_t src_local_l1_addr,
                                                         uint32_t dst_local_l1_addr,
                                                         uint8_t noc = noc_index) {
    ncrisc_noc_write_with_state<noc_mode, posted, true, true>(noc, write_cmd_buf, src_local_l1_addr,
                                                              dst_local_l1_addr);
}

CRADLE_INLINE void noc_async_write_set_trid(uint32_t trid = 0, uint8_t noc = noc_index) {
    ncrisc_noc_set_transaction_id(noc, write_cmd_buf, trid);
}

// The *_with_trid writes leave their id on the buffer, where it tags later plain writes too.
template <bool update_counter = true, bool posted = false>
CRADLE_INLINE void
noc_async_write_one_packet_with_trid(uint32_t src_local_l1_addr, uint64_t dst_noc_addr,
                                     uint32_t size, uint32_t trid, uint8_t cmd_buf = write_cmd_buf,
                                     uint8_t noc = noc_index, uint8_t vc = NOC_UNICAST_WRITE_VC) {
    ncrisc_noc_set_transaction_id(noc, cmd_buf, trid);
    cradle::send(CRADLE_WRITE, {noc, cmd_buf, vc},
                 CRADLE_ONE_PACKET | cradle::posted_flag<posted> |
                     cradle::count_flag<cradle::counts_write<update_counter>>,
                 src_local_l1_addr, dst_noc_addr, size);
}

template <bool posted = false>
CRADLE_INLINE void noc_async_write_one_packet_with_trid_set_state(
    uint64_t dst_noc_addr, uint8_t cmd_buf = write_cmd_buf, uint8_t noc = noc_index,
    uint8_t vc = NOC_UNICAST_WRITE_VC) {
    ncrisc_noc_write_set_state<posted>(noc, cmd_buf, dst_noc_addr, 0, vc);
}

template <bool update_counter = true, bool posted = false>
CRADLE_INLINE void noc_async_write_one_packet_with_trid_with_state(uint32_t src_local_l1_addr,
                                                                   uint32_t dst_local_l1_addr,
                                                                   uint32_t size, uint32_t trid,
                                                                   uint8_t cmd_buf = write_cmd_buf,
                                                                   uint8_t noc = noc_index) {
    ncrisc_noc_set_transaction_id(noc, cmd_buf, trid);
    ncrisc_noc_write_with_state<noc_mode, posted, cradle::counts_write<update_counter>>(
        noc, cmd_buf, src_local_l1_addr, dst_local_l1_addr, size);
}
