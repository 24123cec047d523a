// The SFPU's instructions by name. For each, TT_OP_X(fields) is its encoding, and TT_X(fields) and
// TTI_X(fields) issue it. An instruction of another unit has no name here.
#pragma once

#include "cradle/compute/instruction.h"
#include "cradle/compute/sfpu.h"
#include "cradle/sfpi/modes.h"

namespace cradle {

// Kernels give integers and enums of every kind. As on the card, a field that is too wide spills.
template <unsigned... shifts, typename... Fields>
CRADLE_INLINE constexpr uint32_t fields_at(Fields... fields) {
    static_assert(sizeof...(shifts) == sizeof...(Fields), "the instruction has other fields");
    return ((static_cast<uint32_t>(fields) << shifts) + ...);
}

#ifdef ARCH_WORMHOLE
inline constexpr unsigned ADDRESS_MODE_SHIFT = 14;
#else
inline constexpr unsigned ADDRESS_MODE_SHIFT = 13;
#endif

} // namespace cradle

// (name, the lowest bit of each field)
#define CRADLE_INSTRUCTION_WITH(name, ...)                                                         \
    CRADLE_INLINE constexpr uint32_t TT_OP_##name(auto... fields) {                                \
        return cradle::encode(CRADLE_##name, cradle::fields_at<__VA_ARGS__>(fields...));           \
    }                                                                                              \
    CRADLE_INLINE void TT_##name(auto... fields) {                                                 \
        cradle::cradle_issue_word(TT_OP_##name(fields...));                                        \
    }                                                                                              \
    CRADLE_INLINE void TTI_##name(auto... fields) {                                                \
        cradle::cradle_issue_word(TT_OP_##name(fields...));                                        \
    }

// An immediate or VB, then VC, VD and the mode.
#define CRADLE_USUAL_INSTRUCTION(name) CRADLE_INSTRUCTION_WITH(name, 12, 8, 4, 0)

CRADLE_USUAL_INSTRUCTION(SFPABS)
CRADLE_USUAL_INSTRUCTION(SFPAND)
CRADLE_USUAL_INSTRUCTION(SFPCOMPC)
CRADLE_USUAL_INSTRUCTION(SFPDIVP2)
CRADLE_USUAL_INSTRUCTION(SFPENCC)
CRADLE_USUAL_INSTRUCTION(SFPEXEXP)
CRADLE_USUAL_INSTRUCTION(SFPEXMAN)
CRADLE_USUAL_INSTRUCTION(SFPIADD)
CRADLE_USUAL_INSTRUCTION(SFPLZ)
CRADLE_USUAL_INSTRUCTION(SFPMOV)
CRADLE_USUAL_INSTRUCTION(SFPNOT)
CRADLE_USUAL_INSTRUCTION(SFPOR)
CRADLE_USUAL_INSTRUCTION(SFPPOPC)
CRADLE_USUAL_INSTRUCTION(SFPPUSHC)
CRADLE_USUAL_INSTRUCTION(SFPSETCC)
CRADLE_USUAL_INSTRUCTION(SFPSETEXP)
CRADLE_USUAL_INSTRUCTION(SFPSETMAN)
CRADLE_USUAL_INSTRUCTION(SFPSETSGN)
CRADLE_USUAL_INSTRUCTION(SFPSHFT)
CRADLE_USUAL_INSTRUCTION(SFPSHFT2)
CRADLE_USUAL_INSTRUCTION(SFPSWAP)
CRADLE_USUAL_INSTRUCTION(SFPTRANSP)
CRADLE_USUAL_INSTRUCTION(SFPXOR)
CRADLE_INSTRUCTION_WITH(SFPMAD, 16, 12, 8, 4, 0)
CRADLE_INSTRUCTION_WITH(SFPADD, 16, 12, 8, 4, 0)
CRADLE_INSTRUCTION_WITH(SFPMUL, 16, 12, 8, 4, 0)
CRADLE_INSTRUCTION_WITH(SFPADDI, 8, 4, 0)
CRADLE_INSTRUCTION_WITH(SFPMULI, 8, 4, 0)
CRADLE_INSTRUCTION_WITH(SFPCAST, 8, 4, 0)
CRADLE_INSTRUCTION_WITH(SFPCONFIG, 8, 4, 0)
CRADLE_INSTRUCTION_WITH(SFP_STOCH_RND, 21, 16, 12, 8, 4, 0)
CRADLE_INSTRUCTION_WITH(SFPLOAD, 20, 16, cradle::ADDRESS_MODE_SHIFT, 0)
CRADLE_INSTRUCTION_WITH(SFPSTORE, 20, 16, cradle::ADDRESS_MODE_SHIFT, 0)
CRADLE_INSTRUCTION_WITH(SFPLOADI, 20, 16, 0)
CRADLE_INSTRUCTION_WITH(SFPLUT, 20, 16, 0)
CRADLE_INSTRUCTION_WITH(SFPLUTFP32, 4, 0)
CRADLE_INSTRUCTION_WITH(SETRWC, 22, 18, 14, 10, 6, 0)
CRADLE_INSTRUCTION_WITH(INCRWC, 18, 14, 10, 6)
CRADLE_INSTRUCTION_WITH(REPLAY, 14, 4, 1, 0)
#ifdef ARCH_BLACKHOLE
CRADLE_USUAL_INSTRUCTION(SFPARECIP)
CRADLE_USUAL_INSTRUCTION(SFPGT)
CRADLE_USUAL_INSTRUCTION(SFPLE)
CRADLE_INSTRUCTION_WITH(SFPMUL24, 16, 12, 8, 4, 0)
#endif

#undef CRADLE_USUAL_INSTRUCTION
#undef CRADLE_INSTRUCTION_WITH

#define TT_OP_NOP ::cradle::encode(CRADLE_NOP)
#define TT_OP_SFPNOP ::cradle::encode(CRADLE_SFPNOP)
#define TTI_SFPNOP ::cradle::issue(CRADLE_SFPNOP)

// Upstream's functions then do without it.
#ifndef DISABLE_SFPLOADMACRO
#define DISABLE_SFPLOADMACRO 1
#endif
CRADLE_UNMODELLED_AS(void, cradle_load_macro, "the instruction SFPLOADMACRO")
#define TT_SFPLOADMACRO(...) cradle_load_macro()
#define TTI_SFPLOADMACRO(...) cradle_load_macro()

namespace lltt {

enum ExecBool : bool { NoExec, Exec };

template <ExecBool executes = NoExec>
CRADLE_INLINE void record(unsigned start, unsigned length) {
    TT_REPLAY(start, length, executes, true);
}

CRADLE_INLINE constexpr uint32_t replay_insn(unsigned start, unsigned length) {
    return TT_OP_REPLAY(start, length, false, false);
}

CRADLE_INLINE void replay(unsigned start, unsigned length) {
    cradle::cradle_issue_word(replay_insn(start, length));
}

} // namespace lltt

namespace ckernel {

using lltt::Exec;
using lltt::NoExec;

template <bool executes = false, typename Issuer, typename... Arguments>
CRADLE_INLINE void load_replay_buf(uint32_t start, uint32_t length, Issuer &&issuer,
                                   Arguments &&...arguments) {
    lltt::record<lltt::ExecBool{executes}>(start, length);
    issuer(std::forward<Arguments>(arguments)...);
}

enum : uint8_t {
    ADDR_MOD_0,
    ADDR_MOD_1,
    ADDR_MOD_2,
    ADDR_MOD_3,
    ADDR_MOD_4,
    ADDR_MOD_5,
    ADDR_MOD_6,
    ADDR_MOD_7,
};

// Only `dest` and `bias` matter to the SFPU.
struct addr_mod_t {
    struct Counter {
        int16_t incr = 0;
        uint8_t clr = 0, cr = 0, c_to_cr = 0;
    };

    Counter srca, srcb, dest, fidelity, bias;

    CRADLE_INLINE void set(uint8_t index) const {
        cradle::issue(CRADLE_SET_ADDRESS_MODE, index << CRADLE_REGISTER_SHIFT |
                                                   (dest.incr & CRADLE_MODE_STEP) |
                                                   (dest.cr ? CRADLE_MODE_FROM_MARK : 0) |
                                                   (dest.clr ? CRADLE_MODE_CLEARS : 0) |
                                                   (dest.c_to_cr ? CRADLE_MODE_SETS_MARK : 0) |
                                                   (bias.incr & 3 ? CRADLE_MODE_FLIPS_BIAS : 0) |
                                                   (bias.clr ? CRADLE_MODE_CLEARS_BIAS : 0));
    }
};

} // namespace ckernel
