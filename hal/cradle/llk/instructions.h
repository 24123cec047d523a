// The instructions of the matrix unit, the unpackers, the packer and the configuration unit. A run
// that reaches one stops with its name.
#pragma once

#include "cradle/compute/unmodelled.h"

namespace cradle {

// What every TT_OP_ of these gives. Only a MOP could issue it, and that is refused.
inline constexpr uint32_t UNMODELLED_WORD = 0xFF000000;

} // namespace cradle

#define RAW(name)                                                                                  \
    CRADLE_UNMODELLED_AS(void, TT_##name, "the instruction " #name)                                \
    CRADLE_UNMODELLED_AS(void, TTI_##name, "the instruction " #name)                               \
    constexpr uint32_t TT_OP_##name(auto...) {                                                     \
        return cradle::UNMODELLED_WORD;                                                            \
    }

// clang-format off
RAW(ADDDMAREG) RAW(ADDRCRXY) RAW(ADDRCRZW) RAW(APOOL3S1) RAW(APOOL3S2) RAW(ATCAS) RAW(ATGETM)
RAW(ATINCGET) RAW(ATINCGETPTR) RAW(ATRELM) RAW(ATSWAP) RAW(BITWOPDMAREG) RAW(CFGSHIFTMASK)
RAW(CLEARDVALID) RAW(CMPDMAREG) RAW(CONV3S1) RAW(CONV3S2) RAW(DOTPV) RAW(ELWADD) RAW(ELWMUL)
RAW(ELWSUB) RAW(FLUSHDMA) RAW(GAPOOL) RAW(GATESRCRST) RAW(GMPOOL) RAW(INCADCXY) RAW(INCADCZW)
RAW(LOADIND) RAW(LOADREG) RAW(MFCONV3S1) RAW(MOP) RAW(MOP_CFG) RAW(MOVA2D) RAW(MOVB2A) RAW(MOVB2D)
RAW(MOVD2A) RAW(MOVD2B) RAW(MOVDBGA2D) RAW(MOVDBGB2D) RAW(MPOOL3S1) RAW(MPOOL3S2) RAW(MULDMAREG)
RAW(MVMUL) RAW(PACR) RAW(PACR_SETREG) RAW(RDCFG) RAW(REG2FLOP) RAW(RESOURCEDECL) RAW(RMWCIB0)
RAW(RMWCIB1) RAW(RMWCIB2) RAW(RMWCIB3) RAW(SEMGET) RAW(SEMINIT) RAW(SEMPOST) RAW(SETADC)
RAW(SETADCXX) RAW(SETADCXY) RAW(SETADCZW) RAW(SETASHRMH) RAW(SETASHRMH0) RAW(SETASHRMH1)
RAW(SETASHRMV) RAW(SETDMAREG) RAW(SETDVALID) RAW(SETIBRWC) RAW(SETPKEDGOF) RAW(SHIFTDMAREG)
RAW(SHIFTXA) RAW(SHIFTXB) RAW(STOREIND) RAW(STOREREG) RAW(STREAMWAIT) RAW(STREAMWRCFG)
RAW(SUBDMAREG) RAW(UNPACR) RAW(UNPACR_NOP) RAW(WRCFG) RAW(XMOV) RAW(ZEROACC) RAW(ZEROSRC)
RAW(UNPACR_COMMON) RAW(UNPACR_COMMON_EXPLICIT_CONTEXT)
// clang-format on

#undef RAW

// These are modelled where a kernel issues them itself.
#define TT_OP_SEMWAIT(...) ::cradle::UNMODELLED_WORD
#define TT_OP_SETC16(...) ::cradle::UNMODELLED_WORD
#define TT_OP_STALLWAIT(...) ::cradle::UNMODELLED_WORD

// These have no fields.
#define TTI_CLREXPHIST ::cradle::refuse<"the instruction CLREXPHIST">()
#define TT_OP_CLREXPHIST ::cradle::UNMODELLED_WORD
#define TTI_DMANOP ::cradle::refuse<"the instruction DMANOP">()
#define TT_OP_DMANOP ::cradle::UNMODELLED_WORD
#define TTI_RAREB ::cradle::refuse<"the instruction RAREB">()
#define TT_OP_RAREB ::cradle::UNMODELLED_WORD
#define TTI_RSTDMA ::cradle::refuse<"the instruction RSTDMA">()
#define TT_OP_RSTDMA ::cradle::UNMODELLED_WORD
#define TTI_TBUFCMD ::cradle::refuse<"the instruction TBUFCMD">()
#define TT_OP_TBUFCMD ::cradle::UNMODELLED_WORD
#define TTI_TRNSPSRCA ::cradle::refuse<"the instruction TRNSPSRCA">()
#define TT_OP_TRNSPSRCA ::cradle::UNMODELLED_WORD
#define TTI_TRNSPSRCB ::cradle::refuse<"the instruction TRNSPSRCB">()
#define TT_OP_TRNSPSRCB ::cradle::UNMODELLED_WORD
