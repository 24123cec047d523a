// Semaphores: words of L1 that a core waits on and that others set or increment. Any word will do;
// get_semaphore() gives those that the case declares.
//
// A remote set is a 4-byte write, so its source must stay as it is until a flush, and a write
// barrier covers it. Only an atomic barrier covers an increment.
#pragma once

#include "internal/dataflow/dataflow_api_common.h"
#include "internal/dataflow/dataflow_cmd_bufs.h"

namespace cradle {

CRADLE_INLINE bool has_semaphore(uint32_t id) {
    return id < CRADLE_SEMAPHORES && (cradle_own_port.declared_semaphores >> id & 1) != 0;
}

CRADLE_INLINE uint32_t semaphore_address(uint32_t id) {
    return cradle_own_port.semaphores + id * CRADLE_SEMAPHORE_STRIDE;
}

} // namespace cradle

template <ProgrammableCoreType type = ProgrammableCoreType::TENSIX>
CRADLE_INLINE uintptr_t get_semaphore(uint32_t semaphore_id) {
    if constexpr (type != ProgrammableCoreType::TENSIX)
        cradle::refuse<"Ethernet cores">();
#ifdef KERNEL_COMPILE_TIME_ARG_MAP // a check must not count as a use of a name that is missing
    if (!__builtin_constant_p(semaphore_id)) {
        const uint32_t address = cradle::semaphore_address(semaphore_id);
        return cradle::has_semaphore(semaphore_id)
                   ? address
                   : cradle::misuse_if_used(address, CRADLE_NO_SUCH_SEMAPHORE, semaphore_id);
    }
#endif
    cradle::require(cradle::has_semaphore(semaphore_id), CRADLE_NO_SUCH_SEMAPHORE, semaphore_id);
    return cradle::semaphore_address(semaphore_id);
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
