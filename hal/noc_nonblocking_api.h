// The layer under dataflow_api.h, for kernels that choose a command buffer or poll for completion.
#pragma once

#include <stdint.h>

#include "cradle/dataflow/command_buffers.h"
#include "cradle/dataflow/register_calls.h"
#include "hostdev/dev_msgs.h"
#include "internal/risc_attribs.h"

// The bank tables hold bare coordinates on every board.
inline constexpr uint32_t NOC_ADDR_COORD_SHIFT = NOC_ADDR_LOCAL_BITS;
inline constexpr uint32_t NOC_COORDINATE_MASK = 0xFFFFFF, NOC_PCIE_MASK = 0x1000000F;

inline constexpr uint32_t BRISC_WR_CMD_BUF = 0, NCRISC_WR_CMD_BUF = 0;
inline constexpr uint32_t BRISC_RD_CMD_BUF = 1, NCRISC_RD_CMD_BUF = 1;
inline constexpr uint32_t BRISC_WR_REG_CMD_BUF = 2, NCRISC_WR_REG_CMD_BUF = 2;
inline constexpr uint32_t BRISC_AT_CMD_BUF = 3, NCRISC_AT_CMD_BUF = 3;

// In dynamic mode both RISCs use both NOCs, so each has only two of a NOC's buffers.
inline constexpr uint32_t DYNAMIC_NOC_BRISC_WR_CMD_BUF = 0, DYNAMIC_NOC_BRISC_WR_REG_CMD_BUF = 0;
inline constexpr uint32_t DYNAMIC_NOC_BRISC_RD_CMD_BUF = 1, DYNAMIC_NOC_BRISC_AT_CMD_BUF = 1;
inline constexpr uint32_t DYNAMIC_NOC_NCRISC_WR_CMD_BUF = 2, DYNAMIC_NOC_NCRISC_WR_REG_CMD_BUF = 2;
inline constexpr uint32_t DYNAMIC_NOC_NCRISC_RD_CMD_BUF = 3, DYNAMIC_NOC_NCRISC_AT_CMD_BUF = 3;

namespace cradle {

// On a card a poll goes by the counts of the mode in its name, and only the kernel's are kept.
template <uint8_t mode>
CRADLE_INLINE bool poll_counts(uint32_t noc, uint32_t what) {
    if constexpr (mode != noc_mode)
        refuse<"a poll of the counts that belong to the other noc_mode">();
    return poll(noc, what);
}

} // namespace cradle

// Each poll is true once the wait of the same name would be over.

CRADLE_INLINE bool ncrisc_noc_reads_flushed(uint32_t noc) {
    return cradle::poll_counts<DM_DEDICATED_NOC>(noc, CRADLE_AWAIT_READS);
}

CRADLE_INLINE bool ncrisc_noc_nonposted_writes_sent(uint32_t noc) {
    return cradle::poll_counts<DM_DEDICATED_NOC>(noc, CRADLE_AWAIT_WRITES_SENT);
}

CRADLE_INLINE bool ncrisc_noc_posted_writes_sent(uint32_t noc) {
    return cradle::poll_counts<DM_DEDICATED_NOC>(noc, CRADLE_AWAIT_POSTED_SENT);
}

CRADLE_INLINE bool ncrisc_noc_nonposted_writes_flushed(uint32_t noc) {
    return cradle::poll_counts<DM_DEDICATED_NOC>(noc, CRADLE_AWAIT_WRITES_ACKED);
}

CRADLE_INLINE bool ncrisc_noc_nonposted_atomics_flushed(uint32_t noc) {
    return cradle::poll_counts<DM_DEDICATED_NOC>(noc, CRADLE_AWAIT_ATOMICS);
}

CRADLE_INLINE bool ncrisc_noc_read_with_transaction_id_flushed(uint32_t noc, uint32_t trid) {
    return cradle::poll(noc, cradle::AWAIT_RESPONSES, trid);
}

CRADLE_INLINE bool ncrisc_noc_nonposted_write_with_transaction_id_sent(uint32_t noc,
                                                                       uint32_t trid) {
    return cradle::poll(noc, cradle::AWAIT_SOURCES, trid);
}

CRADLE_INLINE bool ncrisc_noc_nonposted_write_with_transaction_id_flushed(uint32_t noc,
                                                                          uint32_t trid) {
    return cradle::poll(noc, cradle::AWAIT_RESPONSES, trid);
}

CRADLE_INLINE bool ncrisc_dynamic_noc_reads_flushed(uint32_t noc) {
    return cradle::poll_counts<DM_DYNAMIC_NOC>(noc, CRADLE_AWAIT_READS);
}

CRADLE_INLINE bool ncrisc_dynamic_noc_nonposted_writes_sent(uint32_t noc) {
    return cradle::poll_counts<DM_DYNAMIC_NOC>(noc, CRADLE_AWAIT_WRITES_SENT);
}

CRADLE_INLINE bool ncrisc_dynamic_noc_posted_writes_sent(uint32_t noc) {
    return cradle::poll_counts<DM_DYNAMIC_NOC>(noc, CRADLE_AWAIT_POSTED_SENT);
}

CRADLE_INLINE bool ncrisc_dynamic_noc_nonposted_writes_flushed(uint32_t noc) {
    return cradle::poll_counts<DM_DYNAMIC_NOC>(noc, CRADLE_AWAIT_WRITES_ACKED);
}

CRADLE_INLINE bool ncrisc_dynamic_noc_nonposted_atomics_flushed(uint32_t noc) {
    return cradle::poll_counts<DM_DYNAMIC_NOC>(noc, CRADLE_AWAIT_ATOMICS);
}

// These bring the software's counts into step with the hardware's. When a kernel starts, those of
// its own NOC are, and in dynamic mode those of both.
CRADLE_INLINE void noc_local_state_init(int noc) {
    cradle::call<CRADLE_CALL_NOC_COUNT>(noc, DM_DEDICATED_NOC);
}

template <uint8_t MAX_NOCS_TO_INIT = NUM_NOCS>
CRADLE_INLINE void ncrisc_noc_counters_init() {
    for (int noc = 0; noc < MAX_NOCS_TO_INIT; noc++)
        noc_local_state_init(noc);
}

CRADLE_INLINE void dynamic_noc_local_state_init() {
    for (int noc = 0; noc < NUM_NOCS; noc++)
        cradle::call<CRADLE_CALL_NOC_COUNT>(noc, DM_DYNAMIC_NOC);
}

template <uint8_t MAX_NOCS_TO_INIT = NUM_NOCS>
CRADLE_INLINE void ncrisc_noc_full_sync() {
    for (uint32_t noc = 0; noc < MAX_NOCS_TO_INIT; noc++)
        cradle::await(noc, cradle::AWAIT_RESPONSES | cradle::AWAIT_SOURCES);
}

template <uint8_t MAX_NOCS_TO_INIT = NUM_NOCS>
CRADLE_INLINE void ncrisc_dynamic_noc_full_sync() {
    ncrisc_noc_full_sync<MAX_NOCS_TO_INIT>();
}
