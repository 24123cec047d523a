// Semaphores: words of L1 that a core waits on and that others set or increment. Any word will do;
// get_semaphore() gives those that the case declares.
//
// A remote set is a 4-byte write, so its source must stay as it is until a flush, and a write
// barrier covers it. Only an atomic barrier covers an increment.
#pragma once

#include "internal/dataflow/dataflow_api_common.h"
#include "internal/dataflow/dataflow_cmd_bufs.h"

template <ProgrammableCoreType type = ProgrammableCoreType::TENSIX>
CRADLE_INLINE uintptr_t get_semaphore(uint32_t semaphore_id) {
    if constexpr (type != ProgrammableCoreType::TENSIX)
        cradle::refuse<"Ethernet cores">();
    // Such is the value of a missing name, and this check must not count as a use of it.
    if (__builtin_constant_p(semaphore_id >= 1U << 31) && semaphore_id >= 1U << 31)
        return cradle::misuse_if_used(0, CRADLE_NO_SUCH_SEMAPHORE, semaphore_id);
    cradle::require(semaphore_id < CRADLE_SEMAPHORES &&
                        (cradle_own_port.declared_semaphores >> semaphore_id & 1) != 0,
                    CRADLE_NO_SUCH_SEMAPHORE, semaphore_id);
    return cradle_own_port.semaphores + semaphore_id * CRADLE_SEMAPHORE_STRIDE;
}

// Waits for exactly `val`, and so misses a value that the word only passes through.
CRADLE_INLINE void noc_semaphore_wait(volatile uint32_t *sem_addr, uint32_t val) {
    cradle::call<CRADLE_CALL_SEMAPHORE_WAIT>(reinterpret_cast<uintptr_t>(sem_addr), val);
}

CRADLE_INLINE void noc_semaphore_wait_min(volatile uint32_t *sem_addr, uint32_t val) {
    cradle::call<CRADLE_CALL_SEMAPHORE_WAIT_MIN>(reinterpret_cast<uintptr_t>(sem_addr), val);
}

CRADLE_INLINE void noc_semaphore_set(volatile uint32_t *sem_addr, uint32_t val) {
    cradle::call<CRADLE_CALL_SEMAPHORE_SET>(reinterpret_cast<uintptr_t>(sem_addr), val);
}

CRADLE_INLINE void noc_semaphore_set_remote(uint32_t src_local_l1_addr, uint64_t dst_noc_addr,
                                            uint8_t noc = noc_index) {
    cradle::send(CRADLE_WRITE, {noc, write_reg_cmd_buf, NOC_UNICAST_WRITE_VC}, 0, src_local_l1_addr,
                 dst_noc_addr, sizeof(uint32_t));
}

CRADLE_INLINE void noc_semaphore_set_multicast(uint32_t src_local_l1_addr,
                                               uint64_t dst_noc_addr_multicast, uint32_t num_dests,
                                               bool linked = false, uint8_t noc = noc_index,
                                               uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    cradle::multicast(CRADLE_WRITE, {noc, write_reg_cmd_buf, vc},
                      cradle::flag_if(linked, CRADLE_LINKED), src_local_l1_addr,
                      dst_noc_addr_multicast, sizeof(uint32_t), num_dests);
}

CRADLE_INLINE void noc_semaphore_set_multicast_loopback_src(uint32_t src_local_l1_addr,
                                                            uint64_t dst_noc_addr_multicast,
                                                            uint32_t num_dests, bool linked = false,
                                                            uint8_t noc = noc_index) {
    cradle::multicast(CRADLE_WRITE, {noc, write_reg_cmd_buf, NOC_MULTICAST_WRITE_VC},
                      CRADLE_LOOPBACK | cradle::flag_if(linked, CRADLE_LINKED), src_local_l1_addr,
                      dst_noc_addr_multicast, sizeof(uint32_t), num_dests);
}

template <bool posted = false>
CRADLE_INLINE void noc_semaphore_inc(uint64_t addr, uint32_t incr, uint8_t noc_id = noc_index,
                                     uint8_t vc = NOC_UNICAST_WRITE_VC) {
    cradle::send(CRADLE_INCREMENT, {noc_id, write_at_cmd_buf, vc}, cradle::posted_flag<posted>,
                 incr, addr, sizeof(uint32_t));
}

template <bool posted = false>
CRADLE_INLINE void noc_semaphore_inc_multicast(uint64_t addr, uint32_t incr, uint32_t num_dests,
                                               uint8_t noc_id = noc_index,
                                               uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    cradle::multicast(CRADLE_INCREMENT, {noc_id, write_at_cmd_buf, vc}, cradle::posted_flag<posted>,
                      incr, addr, sizeof(uint32_t), num_dests);
}
