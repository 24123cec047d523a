// Inline writes: a 4-byte value that travels in the request itself, so no source has to be kept.
//
// Blackhole can hang on one that is aimed at L1, so upstream sends an ordinary write there instead,
// from a scratch word. That shows, and is modelled: it flushes, it ignores the byte enables, it
// replaces the state of stateful writes, and as a multicast it counts on one acknowledgement.
#pragma once

#include "api/debug/assert.h"
#include "cradle/dataflow/addresses.h"
#include "internal/dataflow/dataflow_cmd_bufs.h"

namespace cradle {

#ifdef ARCH_BLACKHOLE
inline constexpr bool STAGES_INLINE_WRITES = true;
#else
inline constexpr bool STAGES_INLINE_WRITES = false;
#endif

// On a card an inline write may also set a register, which here is refused.
template <InlineWriteDst dst_type = InlineWriteDst::DEFAULT>
CRADLE_INLINE void require_l1(uint64_t addr) {
    if (__builtin_expect(!is_l1_address(addr), 0))
        note_text<"inline writes to registers">(CRADLE_NOTE_NOT_MODELLED);
    ASSERT(!STAGES_INLINE_WRITES || dst_type != InlineWriteDst::REG);
}

// Puts `value` in L1 and returns where. Without `flush`, the caller supplies a word that is free.
template <bool flush>
CRADLE_INLINE uint32_t stage(uint32_t value, uint64_t addr, uint8_t noc, uint32_t word) {
    if constexpr (flush) {
        word = MEM_L1_INLINE_BASE + (proc_type * NUM_NOCS + noc) * MEM_L1_INLINE_SIZE_PER_NOC +
               static_cast<uint32_t>(addr) % L1_ALIGNMENT;
        await(noc, AWAIT_SOURCES);
    }
    ASSERT(addr % sizeof value == 0 && word != 0);
    call<CRADLE_CALL_SEMAPHORE_SET>(word, value);
    return word;
}

} // namespace cradle

template <InlineWriteDst dst_type = InlineWriteDst::DEFAULT, bool posted = false, bool flush = true>
CRADLE_INLINE void noc_inline_dw_write(uint64_t addr, uint32_t val, uint8_t be = 0xF,
                                       uint8_t noc = noc_index, uint8_t vc = NOC_UNICAST_WRITE_VC,
                                       uint32_t customized_src_addr = 0) {
    constexpr uint32_t flags = cradle::posted_flag<posted>;
    cradle::require_l1<dst_type>(addr);
    if constexpr (cradle::STAGES_INLINE_WRITES)
        cradle::send(CRADLE_WRITE, {noc, write_cmd_buf, vc}, flags,
                     cradle::stage<flush>(val, addr, noc, customized_src_addr), addr, sizeof val);
    else
        cradle::send(CRADLE_INLINE_WRITE, {noc, write_at_cmd_buf, vc}, flags, val, addr, be);
}

template <InlineWriteDst dst_type = InlineWriteDst::DEFAULT, bool posted = false, bool flush = true>
CRADLE_INLINE void
noc_inline_mcast_dw_write(uint64_t addr, uint32_t val, uint8_t be = 0xF, uint8_t noc = noc_index,
                          uint8_t vc = NOC_MULTICAST_WRITE_VC, uint32_t customized_src_addr = 0,
                          uint32_t num_dest = 1) {
    constexpr uint32_t flags = cradle::posted_flag<posted>;
    cradle::require_l1<dst_type>(addr);
    if constexpr (cradle::STAGES_INLINE_WRITES)
        cradle::multicast(CRADLE_WRITE, {noc, write_cmd_buf, vc}, flags,
                          cradle::stage<flush>(val, addr, noc, customized_src_addr), addr,
                          sizeof val, 1);
    else
        cradle::multicast(CRADLE_INLINE_WRITE, {noc, write_at_cmd_buf, vc}, flags, val, addr, be,
                          num_dest);
}

// The stateful forms are true inline writes on every board, and so a fault on Blackhole.
template <bool posted = false, bool set_val = false>
CRADLE_INLINE void noc_inline_dw_write_set_state(uint64_t addr, uint32_t val = 0, uint8_t be = 0xF,
                                                 uint8_t cmd_buf = write_at_cmd_buf,
                                                 uint8_t noc = noc_index,
                                                 uint8_t vc = NOC_UNICAST_WRITE_VC) {
    cradle::require_l1(addr);
    cradle::send(CRADLE_SET_INLINE_STATE, {noc, cmd_buf, vc},
                 cradle::posted_flag<posted> | CRADLE_STATE_TILE | CRADLE_STATE_ADDRESS |
                     CRADLE_STATE_SIZE | cradle::flag_if(set_val, CRADLE_STATE_VALUE),
                 val, addr, be);
}

// What is updated stays in the buffer for the next write. With `update_addr_hi`, `addr` is a NOC
// address shifted down by NOC_ADDR_COORD_SHIFT. A new low address enables all four bytes.
template <bool update_addr_lo = false, bool update_counter = true, bool posted = false,
          bool update_addr_hi = false, bool update_val = false,
          InlineWriteDst dst_type = InlineWriteDst::DEFAULT>
CRADLE_INLINE void noc_inline_dw_write_with_state(uint32_t val, uint32_t addr = 0,
                                                  uint8_t cmd_buf = write_at_cmd_buf,
                                                  uint8_t noc = noc_index) {
    static_assert(!(update_addr_lo && update_addr_hi), "update one half of the address at a time");
    constexpr uint32_t updated =
        cradle::flag_if(update_addr_hi, CRADLE_STATE_TILE) |
        cradle::flag_if(update_addr_lo, CRADLE_STATE_ADDRESS) |
        cradle::flag_if(update_addr_lo && dst_type != InlineWriteDst::REG, CRADLE_STATE_SIZE) |
        cradle::flag_if(update_val, CRADLE_STATE_VALUE);
    constexpr uint32_t all =
        CRADLE_STATE_TILE | CRADLE_STATE_ADDRESS | CRADLE_STATE_SIZE | CRADLE_STATE_VALUE;
    const cradle::Route route = {noc, cmd_buf, NOC_UNICAST_WRITE_VC};
    if constexpr (update_addr_lo)
        cradle::require_l1(addr);
    if constexpr (updated != 0)
        cradle::send(CRADLE_SET_STATE, route, updated, val,
                     update_addr_hi ? get_noc_addr_helper(addr, 0) : addr, 0xF);
    cradle::send(CRADLE_INLINE_WRITE, route,
                 all | cradle::posted_flag<posted> |
                     cradle::count_flag<cradle::counts_write<update_counter>>,
                 0, 0, 0);
}
