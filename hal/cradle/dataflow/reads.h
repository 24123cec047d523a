// Reads from the NOC into this core's L1. The data is there only after a read barrier.
//
// The stateful forms split a read in two: set_state leaves the source's tile, and perhaps the size,
// in the command buffer, and with_state gives whole 32-bit addresses. A plain read replaces that
// state.
#pragma once

#include "internal/dataflow/dataflow_api_common.h"
#include "internal/dataflow/dataflow_cmd_bufs.h"

namespace cradle {

CRADLE_INLINE Route read_route(uint8_t noc, uint32_t vc = NOC_UNICAST_WRITE_VC) {
    return {noc, read_cmd_buf, vc};
}

} // namespace cradle

// As on hardware, only dynamic mode heeds `read_req_vc`.
template <uint32_t max_page_size = NOC_MAX_BURST_SIZE + 1, bool enable_noc_tracing = true>
CRADLE_INLINE void noc_async_read(uint64_t src_noc_addr, uint32_t dst_local_l1_addr, uint32_t size,
                                  uint8_t noc = noc_index,
                                  uint32_t read_req_vc = NOC_UNICAST_WRITE_VC) {
    const uint32_t vc = noc_mode == DM_DYNAMIC_NOC ? read_req_vc : NOC_UNICAST_WRITE_VC;
    cradle::send(CRADLE_READ, cradle::read_route(noc, vc), cradle::packet_flag<max_page_size>,
                 dst_local_l1_addr, src_noc_addr, size);
}

template <bool enable_noc_tracing = true>
CRADLE_INLINE void noc_async_read_one_packet(uint64_t src_noc_addr, uint32_t dst_local_l1_addr,
                                             uint32_t size, uint8_t noc = noc_index,
                                             uint32_t read_req_vc = NOC_UNICAST_WRITE_VC) {
    noc_async_read<NOC_MAX_BURST_SIZE>(src_noc_addr, dst_local_l1_addr, size, noc, read_req_vc);
}

template <bool use_vc = false>
CRADLE_INLINE void noc_async_read_one_packet_set_state(uint64_t src_noc_addr, uint32_t size,
                                                       uint32_t vc = 0, uint8_t noc = noc_index) {
    cradle::send(CRADLE_SET_STATE, cradle::read_route(noc, use_vc ? vc : NOC_UNICAST_WRITE_VC),
                 CRADLE_STATE_TILE | CRADLE_STATE_SIZE, 0, src_noc_addr, size);
}

template <bool inc_num_issued = true, bool use_vc = false>
CRADLE_INLINE void
noc_async_read_one_packet_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                     uint32_t /*vc*/ = 0, uint8_t noc = noc_index) {
    cradle::send(CRADLE_READ, cradle::read_route(noc),
                 CRADLE_STATE_TILE | CRADLE_STATE_SIZE | CRADLE_ONE_PACKET, dst_local_l1_addr,
                 src_local_l1_addr, 0);
}

CRADLE_INLINE void noc_async_read_set_state(uint64_t src_noc_addr, uint8_t noc = noc_index) {
    cradle::send(CRADLE_SET_STATE, cradle::read_route(noc), CRADLE_STATE_TILE, 0, src_noc_addr, 0);
}

template <bool inc_num_issued = true>
CRADLE_INLINE void noc_async_read_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                             uint32_t size, uint8_t noc = noc_index) {
    cradle::send(CRADLE_READ, cradle::read_route(noc), CRADLE_STATE_TILE, dst_local_l1_addr,
                 src_local_l1_addr, size);
}

// Makes up for reads issued with `inc_num_issued` off. The engine has counted them already.
CRADLE_INLINE void noc_async_read_inc_num_issued(uint32_t /*num_issued_reads_inc*/,
                                                 uint8_t /*noc*/ = noc_index) {}

CRADLE_INLINE void noc_async_read_set_trid(uint32_t trid = 0, uint8_t noc = noc_index) {
    cradle::set_transaction_id(cradle::read_route(noc), trid);
}

// The tag comes from noc_async_read_set_trid(). On hardware `trid` only limits the reads in flight.
template <bool skip_ptr_update = false, bool skip_cmdbuf_chk = false>
CRADLE_INLINE void
noc_async_read_one_packet_with_state_with_trid(uint32_t src_base_addr, uint32_t src_addr,
                                               uint32_t dest_addr, uint32_t /*trid*/ = 0,
                                               uint8_t noc = noc_index) {
    noc_async_read_one_packet_with_state(src_base_addr + src_addr, dest_addr, 0, noc);
}
