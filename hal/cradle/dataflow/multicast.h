// Writes to every Tensix core in a rectangle. `num_dests` is how many of them will acknowledge: the
// sender is left out, except by the loopback form. After a linked write, the next request on that
// NOC must go to the same rectangle.
#pragma once

#include "internal/dataflow/dataflow_api_common.h"
#include "internal/dataflow/dataflow_cmd_bufs.h"

// As upstream, a write that promises one packet takes the default channel whatever `vc` says.
template <uint32_t max_page_size = NOC_MAX_BURST_SIZE + 1>
CRADLE_INLINE void
noc_async_write_multicast(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast,
                          uint32_t size, uint32_t num_dests, bool linked = false,
                          uint8_t noc = noc_index, uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    constexpr uint32_t one_packet = cradle::packet_flag<max_page_size>;
    const uint8_t channel = one_packet != 0 ? NOC_MULTICAST_WRITE_VC : vc;
    cradle::multicast(CRADLE_WRITE, {noc, write_cmd_buf, channel},
                      one_packet | cradle::flag_if(linked, CRADLE_LINKED), src_local_l1_addr,
                      dst_noc_addr_multicast, size, num_dests);
}

template <bool enable_noc_tracing = true>
CRADLE_INLINE void
noc_async_write_multicast_one_packet(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast,
                                     uint32_t size, uint32_t num_dests, bool linked = false,
                                     uint8_t noc = noc_index) {
    noc_async_write_multicast<NOC_MAX_BURST_SIZE>(src_local_l1_addr, dst_noc_addr_multicast, size,
                                                  num_dests, linked, noc);
}

CRADLE_INLINE void noc_async_write_multicast_loopback_src(uint32_t src_local_l1_addr,
                                                          uint64_t dst_noc_addr_multicast,
                                                          uint32_t size, uint32_t num_dests,
                                                          bool linked = false,
                                                          uint8_t noc = noc_index) {
    cradle::multicast(CRADLE_WRITE, {noc, write_cmd_buf, NOC_MULTICAST_WRITE_VC},
                      CRADLE_LOOPBACK | cradle::flag_if(linked, CRADLE_LINKED), src_local_l1_addr,
                      dst_noc_addr_multicast, size, num_dests);
}
