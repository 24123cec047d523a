// The names that kernels give to the fields of the SFPU's instructions.
#pragma once

#include <cstdint>

namespace ckernel {

// It converts to a number, as it did until April 2026, and yet its short names stay out of the way.
namespace load_store_modes {
enum InstrModLoadStore {
    DEFAULT,
    FP16A,
    FP16B,
    FP32,
    INT32,
    INT8,
    LO16,
    HI16,
    INT32_2S_COMP = 12,
    INT8_2S_COMP,
    LO16_ONLY,
    HI16_ONLY,
};
}
using load_store_modes::InstrModLoadStore;

enum class InstrModCast {
    INT32_TO_FP32_NEAREST_EVEN,
    INT32_TO_FP32_STOCHASTIC,
    INT32_2S_COMP_TO_INT_SIGN_MAGN,
    INT_SIGN_MAGN_TO_INT32_2S_COMP,
};

struct p_setrwc {
    static constexpr uint32_t CLR_NONE = 0, CLR_A = 1, CLR_B = 2, CLR_AB = 3;
    static constexpr uint32_t SET_A = 1, SET_B = 2, SET_AB = 3, SET_D = 4, SET_AD = 5, SET_BD = 6;
    static constexpr uint32_t SET_ABD = 7, SET_F = 8, SET_A_F = 9, SET_B_F = 10, SET_AB_F = 11;
    static constexpr uint32_t SET_D_F = 12, SET_AD_F = 13, SET_BD_F = 14, SET_ABD_F = 15;
    static constexpr uint32_t CR_A = 1, CR_B = 2, CR_AB = 3, CR_D = 4, CR_AD = 5, CR_BD = 6;
    static constexpr uint32_t CR_ABD = 7, C_TO_CR_MODE = 8;
};

// The last two repeat the two before them upstream, too.
struct p_sfpswap {
    static constexpr uint32_t UNCONDITIONALLY = 0, ALL_ROWS_MAX = 1, ROWS_01_MAX = 2;
    static constexpr uint32_t ROWS_02_MAX = 3, ROWS_03_MAX = 4, ROW_0_MAX = 5, ROW_1_MAX = 6;
    static constexpr uint32_t ROW_2_MAX = 5, ROW_3_MAX = 6;
};

struct p_exp {
    static constexpr uint32_t FRAC_BITS = 3, C23_73 = 0x4340, ADJ_EXP = 0xBD3F;
};

} // namespace ckernel

namespace sfpi {

#ifdef ARCH_WORMHOLE
inline constexpr unsigned SFPLOAD_ADDR_MODE_NOINC = 3, SFPSTORE_ADDR_MODE_NOINC = 3;
#else
inline constexpr unsigned SFPLOAD_ADDR_MODE_NOINC = 7, SFPSTORE_ADDR_MODE_NOINC = 7;
#endif

inline constexpr unsigned SFP_LREG_COUNT = 8, SFP_DESTREG_STRIDE = 2, SFP_DESTREG_COUNT = 512;
inline constexpr unsigned CREG_IDX_0P837300003 = 8, CREG_IDX_0 = 9, CREG_IDX_1 = 10,
                          CREG_IDX_NEG_1 = 11, CREG_IDX_PRGM0 = 11, CREG_IDX_PRGM1 = 12,
                          CREG_IDX_PRGM2 = 13, CREG_IDX_PRGM3 = 14, CREG_IDX_TILEID = 15;
inline constexpr unsigned SFPLOAD_MOD0_FMT_SRCB = 0, SFPLOAD_MOD0_FMT_FP16A = 1,
                          SFPLOAD_MOD0_FMT_FP16B = 2, SFPLOAD_MOD0_FMT_FP32 = 3,
                          SFPLOAD_MOD0_FMT_INT32 = 4, SFPLOAD_MOD0_FMT_INT8 = 5,
                          SFPLOAD_MOD0_FMT_UINT16 = 6, SFPLOAD_MOD0_FMT_HI16 = 7,
                          SFPLOAD_MOD0_FMT_INT16 = 8, SFPLOAD_MOD0_FMT_LO16 = 9,
                          SFPLOAD_MOD0_FMT_SM32 = 12;
inline constexpr unsigned SFPSTORE_MOD0_FMT_SRCB = 0, SFPSTORE_MOD0_FMT_FP16A = 1,
                          SFPSTORE_MOD0_FMT_FP16B = 2, SFPSTORE_MOD0_FMT_FP32 = 3,
                          SFPSTORE_MOD0_FMT_INT32 = 4, SFPSTORE_MOD0_FMT_INT8 = 5,
                          SFPSTORE_MOD0_FMT_UINT16 = 6, SFPSTORE_MOD0_FMT_HI16 = 7,
                          SFPSTORE_MOD0_FMT_INT16 = 8, SFPSTORE_MOD0_FMT_LO16 = 9,
                          SFPSTORE_MOD0_FMT_SM32 = 12, SFPSTORE_MOD0_FMT_LO16_ONLY = 14,
                          SFPSTORE_MOD0_FMT_HI16_ONLY = 15;
inline constexpr unsigned SFPLOADI_MOD0_FLOATB = 0, SFPLOADI_MOD0_FLOATA = 1,
                          SFPLOADI_MOD0_USHORT = 2, SFPLOADI_MOD0_SHORT = 4,
                          SFPLOADI_MOD0_UPPER = 8, SFPLOADI_MOD0_LOWER = 10;
inline constexpr unsigned SFPABS_MOD1_INT = 0, SFPABS_MOD1_FLOAT = 1, SFPMOV_MOD1_COMPSIGN = 1,
                          SFPMOV_MOD1_CONFIG = 8, SFPSETEXP_MOD1_CPY = 2, SFPSDIVP2_MOD1_ADD = 1,
                          SFPEXMAN_MOD1_PAD8 = 0, SFPEXMAN_MOD1_PAD9 = 1, SFPPUSHC_MOD1_PUSH = 0,
                          SFPPUSHC_MOD1_REPLACE = 1, SFPPOPC_MOD1_POP = 0;
inline constexpr unsigned SFPMAD_MOD1_OFFSET_NONE = 0, SFPMAD_MOD1_SRCA_LREG7 = 4,
                          SFPMAD_MOD1_DST_LREG7 = 8;
inline constexpr unsigned SFPMUL24_MOD1_LOWER = 0, SFPMUL24_MOD1_UPPER = 1;
inline constexpr unsigned SFPARECIP_MOD1_RECIP = 0, SFPARECIP_MOD1_COND_RECIP = 1,
                          SFPARECIP_MOD1_EXP = 2;
inline constexpr unsigned SFPEXEXP_MOD1_DEBIAS = 0, SFPEXEXP_MOD1_NODEBIAS = 1,
                          SFPEXEXP_MOD1_SET_CC_SGN_EXP = 2, SFPEXEXP_MOD1_SET_CC_COMP_EXP = 8,
                          SFPEXEXP_MOD1_SET_CC_SGN_COMP_EXP = 10;
inline constexpr unsigned SFPIADD_MOD1_ARG_LREG_DST = 0, SFPIADD_MOD1_ARG_IMM = 1,
                          SFPIADD_MOD1_ARG_2SCOMP_LREG_DST = 2, SFPIADD_MOD1_CC_LT0 = 0,
                          SFPIADD_MOD1_CC_NONE = 4, SFPIADD_MOD1_CC_GTE0 = 8;
inline constexpr unsigned SFPSETCC_MOD1_LREG_LT0 = 0, SFPSETCC_MOD1_IMM_BIT0 = 1,
                          SFPSETCC_MOD1_LREG_NE0 = 2, SFPSETCC_MOD1_LREG_GTE0 = 4,
                          SFPSETCC_MOD1_LREG_EQ0 = 6, SFPSETCC_MOD1_COMP = 8;
inline constexpr unsigned SFPENCC_IMM12_NEITHER = 0, SFPENCC_IMM12_BOTH = 3, SFPENCC_MOD1_EU_R1 = 0,
                          SFPENCC_MOD1_EC_R1 = 1, SFPENCC_MOD1_EI_R1 = 2, SFPENCC_MOD1_EU_RI = 8,
                          SFPENCC_MOD1_EC_RI = 9, SFPENCC_MOD1_EI_RI = 10;
inline constexpr unsigned SFPLZ_MOD1_CC_NONE = 0, SFPLZ_MOD1_CC_NE0 = 2, SFPLZ_MOD1_NOSGN_MASK = 4,
                          SFPLZ_MOD1_CC_COMP = 8, SFPLZ_MOD1_CC_EQ0 = 10;
inline constexpr unsigned SFPLUT_MOD0_SGN_UPDATE = 0, SFPLUT_MOD0_SGN_RETAIN = 4,
                          SFPLUTFP32_MOD0_SGN_UPDATE = 0, SFPLUTFP32_MOD0_SGN_RETAIN = 4,
                          SFPLUTFP32_MOD0_FP32_3ENTRY_TABLE = 0,
                          SFPLUTFP32_MOD0_FP16_6ENTRY_TABLE1 = 2,
                          SFPLUTFP32_MOD0_FP16_6ENTRY_TABLE2 = 3,
                          SFPLUTFP32_MOD0_FP16_3ENTRY_TABLE = 10;
inline constexpr unsigned SFPCAST_MOD1_SM32_TO_FP32_RNE = 0, SFPCAST_MOD1_SM32_TO_FP32_RNS = 1,
                          SFPCAST_MOD1_INT32_TO_FP32_RNE = 0, SFPCAST_MOD1_INT32_TO_FP32_RNS = 1,
                          SFPCAST_MOD1_INT32_ABS = 2, SFPCAST_MOD1_INT32_TO_SM32 = 3;
inline constexpr unsigned SFPSTOCHRND_RND_EVEN = 0, SFPSTOCHRND_RND_STOCH = 1,
                          SFPSTOCHRND_RND_ZERO = 2, SFPSTOCHRND_MOD1_FP32_TO_FP16A = 0,
                          SFPSTOCHRND_MOD1_FP32_TO_FP16B = 1, SFPSTOCHRND_MOD1_FP32_TO_UINT8 = 2,
                          SFPSTOCHRND_MOD1_FP32_TO_INT8 = 3, SFPSTOCHRND_MOD1_FP32_TO_SMAG8 = 3,
                          SFPSTOCHRND_MOD1_INT32_TO_UINT8 = 4, SFPSTOCHRND_MOD1_INT32_TO_INT8 = 5,
                          SFPSTOCHRND_MOD1_FP32_TO_UINT16 = 6, SFPSTOCHRND_MOD1_FP32_TO_INT16 = 7,
                          SFPSTOCHRND_MOD1_FP32_TO_SMAG16 = 7, SFPSTOCHRND_MOD1_IMM8 = 8;
inline constexpr unsigned SFPSHFT_MOD1_LOGICAL = 0, SFPSHFT_MOD1_ARITHMETIC = 2,
                          SFPSHFT_MOD1_SRC_LREGC = 4;
inline constexpr unsigned SFPSHFT2_MOD1_COPY4 = 0, SFPSHFT2_MOD1_SUBVEC_CHAINED_COPY4 = 1,
                          SFPSHFT2_MOD1_SUBVEC_SHFLROR1_AND_COPY4 = 2,
                          SFPSHFT2_MOD1_SUBVEC_SHFLROR1 = 3, SFPSHFT2_MOD1_SUBVEC_SHFLSHR1 = 4,
                          SFPSHFT2_MOD1_SHFT_LREG = 5, SFPSHFT2_MOD1_SHFT_IMM = 6;
inline constexpr unsigned SFPSWAP_MOD1_SWAP = 0, SFPSWAP_MOD1_VEC_MIN_MAX = 1,
                          SFPSWAP_MOD1_SUBVEC_MIN01_MAX23 = 2, SFPSWAP_MOD1_SUBVEC_MIN02_MAX13 = 3,
                          SFPSWAP_MOD1_SUBVEC_MIN03_MAX12 = 4, SFPSWAP_MOD1_SUBVEC_MIN0_MAX123 = 5,
                          SFPSWAP_MOD1_SUBVEC_MIN1_MAX023 = 6, SFPSWAP_MOD1_SUBVEC_MIN2_MAX013 = 7,
                          SFPSWAP_MOD1_SUBVEC_MIN3_MAX012 = 8, SFPSWAP_MOD1_VEC_MAX_MIN = 9;

} // namespace sfpi
