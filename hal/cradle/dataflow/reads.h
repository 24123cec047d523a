// Reads from the NOC into this core's L1. The data is there only after a read barrier.
//
// The stateful forms split a read in two: set_state leaves the source's tile, and perhaps the size,
// in the command buffer, and with_state gives whole 32-bit addresses. A plain read leaves its own
// tile and size there.
#pragma once

#include "internal/dataflow/dataflow_api_common.h"
#include "internal/dataflow/dataflow_cmd_bufs.h"

template <uint32_t max_page_size = NOC_MAX_BURST_SIZE + 1, bool enable_noc_tracing = true>
CRADLE_INLINE void noc_async_read(uint64_t src_noc_addr, uint32_t dst_local_l1_addr, uint32_t size,
                                  uint8_t noc = noc_index,
                                  uint32_t read_req_vc = NOC_UNICAST_WRITE_VC) {
    ncrisc_noc_fast_read_any_len<noc_mode, max_page_size <= NOC_MAX_BURST_SIZE>(
        noc, read_cmd_buf, src_noc_addr, dst_local_l1_addr, size, read_req_vc);
}

template <bool enable_noc_tracing = true>
CRADLE_INLINE void noc_async_read_one_packet(uint64_t src_noc_addr, uint32_t dst_local_l1_addr,
                                             uint32_t size, uint8_t noc = noc_index,
                                             uint32_t read_req_vc = NOC_UNICAST_WRITE_VC) {
    ncrisc_noc_fast_read<noc_mode>(noc, read_cmd_buf, src_noc_addr, dst_local_l1_addr, size,
                                   read_req_vc);
}

template <bool use_vc = false>
CRADLE_INLINE void noc_async_read_one_packet_set_state(uint64_t src_noc_addr, uint32_t size,
                                                       uint32_t vc = 0, uint8_t noc = noc_index) {
    ncrisc_noc_read_set_state<noc_mode, true, use_vc>(noc, read_cmd_buf, src_noc_addr, size, vc);
}

template <bool inc_num_issued = true, bool use_vc = false>
CRADLE_INLINE void
noc_async_read_one_packet_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                     uint32_t /*vc*/ = 0, uint8_t noc = noc_index) {
    ncrisc_noc_read_with_state<noc_mode, inc_num_issued, true>(noc, read_cmd_buf, src_local_l1_addr,
                                                               dst_local_l1_addr);
}

CRADLE_INLINE void noc_async_read_set_state(uint64_t src_noc_addr, uint8_t noc = noc_index) {
    ncrisc_noc_read_set_state(noc, read_cmd_buf, src_noc_addr);
}

template <bool inc_num_issued = true>
CRADLE_INLINE void noc_async_read_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                             uint32_t size, uint8_t noc = noc_index) {
    ncrisc_noc_read_any_len_with_state<noc_mode, inc_num_issued>(
        noc, read_cmd_buf, src_local_l1_addr, dst_local_l1_addr, size);
}

// Makes up for reads issued with `inc_num_issued` off.
CRADLE_INLINE void noc_async_read_inc_num_issued(uint32_t num_issued_reads_inc,
                                                 uint8_t noc = noc_index) {
    cradle::noc_counter<NocBarrierType::READS_NUM_ISSUED>(noc_mode, noc) += num_issued_reads_inc;
}

CRADLE_INLINE void noc_async_read_set_trid(uint32_t trid = 0, uint8_t noc = noc_index) {
    ncrisc_noc_set_transaction_id(noc, read_cmd_buf, trid);
}

// The tag comes from noc_async_read_set_trid(). `trid` only says whose counter throttles the read,
// and is taken to be the same.
template <bool skip_ptr_update = false, bool skip_cmdbuf_chk = false>
CRADLE_INLINE void
noc_async_read_one_packet_with_state_with_trid(uint32_t src_base_addr, uint32_t src_addr,
                                               uint32_t dest_addr, uint32_t /*trid*/ = 0,
                                               uint8_t noc = noc_index) {
    cradle::send(CRADLE_READ, {noc, read_cmd_buf},
                 CRADLE_STATE_TILE | CRADLE_STATE_SIZE | CRADLE_ONE_PACKET | CRADLE_THROTTLED |
                     cradle::count_flag<!skip_ptr_update>,
                 dest_addr, src_base_addr + src_addr, 0);
}
