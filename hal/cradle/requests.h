// The NOC as the rest of the HAL sees it: requests that leave by a command buffer, and waits for
// them. Every NOC call of the API ends in one of these functions.
#pragma once

#include "cradle/engine.h"
#include "cradle/refusal.h"
#include "internal/dataflow/dataflow_api_common.h"

namespace cradle {

#ifdef CRADLE_STAND_IN
CRADLE_INLINE void require_noc() {
    refuse<"NOC calls in a stand-in: only reader and writer kernels have a NOC">();
}
#else
CRADLE_INLINE void require_noc() {}
#endif

// Where a request leaves from.
struct Route {
    uint32_t noc;
    uint32_t buffer;
    uint32_t vc = 0;
};

CRADLE_INLINE constexpr uint32_t flag_if(bool wanted, uint32_t flag) {
    return wanted ? flag : 0;
}

// For the calls whose `max_page_size` promises that one packet is enough.
template <uint32_t max_page_size>
inline constexpr uint32_t packet_flag = flag_if(max_page_size <= CRADLE_PACKET_BYTES,
                                                CRADLE_ONE_PACKET);

// A call for the other `noc_mode` adds to counts that this kernel's barriers do not go by.
template <bool counted, uint8_t mode = noc_mode>
inline constexpr uint32_t count_flag = flag_if(!counted || mode != noc_mode, CRADLE_UNCOUNTED);

// On Blackhole upstream counts inline and tagged writes whatever their `update_counter` says.
#ifdef ARCH_BLACKHOLE
template <bool update_counter>
inline constexpr bool counts_write = true;
#else
template <bool update_counter>
inline constexpr bool counts_write = update_counter;
#endif

template <bool posted>
inline constexpr uint32_t posted_flag = flag_if(posted, CRADLE_POSTED);

CRADLE_INLINE void send(cradle_request_kind kind, Route route, uint32_t flags, uint32_t local,
                        uint64_t remote, uint32_t size) {
    require_noc();
    post(op(kind, route.buffer, route.noc, route.vc, flags), local, remote, size);
}

CRADLE_INLINE void multicast(cradle_request_kind kind, Route route, uint32_t flags, uint32_t local,
                             uint64_t remote, uint32_t size, uint32_t destinations) {
    require_noc();
    post_multicast(op(kind, route.buffer, route.noc, route.vc, flags), local, remote, size,
                   destinations);
}

// The hardware has one counter for each id, which reads, writes and increments share.
inline constexpr uint32_t AWAIT_RESPONSES =
    CRADLE_AWAIT_READS | CRADLE_AWAIT_WRITES_ACKED | CRADLE_AWAIT_ATOMICS;
inline constexpr uint32_t AWAIT_SOURCES = CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_POSTED_SENT;

CRADLE_INLINE void await(uint32_t noc, uint32_t what, uint32_t trid = CRADLE_ANY_TRID) {
    require_noc();
    call<CRADLE_CALL_NOC_WAIT>(noc, what, trid);
}

CRADLE_INLINE bool poll(uint32_t noc, uint32_t what, uint32_t trid = CRADLE_ANY_TRID) {
    require_noc();
    return call<CRADLE_CALL_NOC_POLL>(noc, what, trid);
}

} // namespace cradle
