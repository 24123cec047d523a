// The counts that the barriers go by, for kernels that keep them by hand. A barrier whose count is
// wrong is a finding.
#pragma once

#include "abi/noc_registers.h"
#include "cradle/requests.h"
#include "hostdev/dev_msgs.h"

inline constexpr uint8_t proc_type = PROCESSOR_INDEX;

// Dedicated mode's. hal/runtime/support.cpp gives them their addresses.
extern uint32_t noc_reads_num_issued[NUM_NOCS];
extern uint32_t noc_nonposted_writes_num_issued[NUM_NOCS];
extern uint32_t noc_nonposted_writes_acked[NUM_NOCS];
extern uint32_t noc_nonposted_atomics_acked[NUM_NOCS];
extern uint32_t noc_posted_writes_num_issued[NUM_NOCS];

// clang-format off
CRADLE_INLINE uint32_t noc_get_reads_issued(uint32_t noc) { return noc_reads_num_issued[noc]; }
CRADLE_INLINE uint32_t noc_get_nonposted_writes_issued(uint32_t noc) { return noc_nonposted_writes_num_issued[noc]; }
CRADLE_INLINE uint32_t noc_get_nonposted_writes_acked(uint32_t noc) { return noc_nonposted_writes_acked[noc]; }
CRADLE_INLINE uint32_t noc_get_nonposted_atomics_acked(uint32_t noc) { return noc_nonposted_atomics_acked[noc]; }
CRADLE_INLINE uint32_t noc_get_posted_writes_issued(uint32_t noc) { return noc_posted_writes_num_issued[noc]; }
// clang-format on

CRADLE_INLINE void noc_increment_nonposted_writes_issued(uint32_t noc, uint32_t delta) {
    noc_nonposted_writes_num_issued[noc] += delta;
}

CRADLE_INLINE void noc_increment_nonposted_writes_acked(uint32_t noc, uint32_t delta) {
    noc_nonposted_writes_acked[noc] += delta;
}

// Dynamic mode's.
enum class NocBarrierType : uint8_t {
    READS_NUM_ISSUED = CRADLE_READS_ISSUED,
    NONPOSTED_WRITES_NUM_ISSUED = CRADLE_WRITES_ISSUED,
    NONPOSTED_WRITES_ACKED = CRADLE_WRITES_ACKED,
    NONPOSTED_ATOMICS_ACKED = CRADLE_ATOMICS_ACKED,
    POSTED_WRITES_NUM_ISSUED = CRADLE_POSTED_ISSUED,
    COUNT = CRADLE_NOC_COUNTERS,
};

namespace cradle {

template <NocBarrierType counter, uint8_t processor = proc_type>
CRADLE_INLINE volatile uint32_t &noc_counter(uint8_t mode, uint32_t noc) {
    require_noc();
    if constexpr (processor != proc_type)
        refuse<"one RISC's access to the other's NOC counters">();
    return *reinterpret_cast<volatile uint32_t *>(
        CRADLE_NOC_COUNTER(mode == DM_DYNAMIC_NOC, static_cast<uint32_t>(counter), noc));
}

} // namespace cradle

template <uint8_t processor, NocBarrierType counter>
CRADLE_INLINE uint32_t get_noc_counter_val(uint32_t noc) {
    return cradle::noc_counter<counter, processor>(DM_DYNAMIC_NOC, noc);
}

template <uint8_t processor, NocBarrierType counter>
CRADLE_INLINE void set_noc_counter_val(uint32_t noc, uint32_t val) {
    cradle::noc_counter<counter, processor>(DM_DYNAMIC_NOC, noc) = val;
}

template <uint8_t processor, NocBarrierType counter>
CRADLE_INLINE void inc_noc_counter_val(uint32_t noc, uint32_t inc = 1) {
    cradle::noc_counter<counter, processor>(DM_DYNAMIC_NOC, noc) += inc;
}
