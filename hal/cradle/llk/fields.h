// The names that kernels give to the fields of the instructions in instructions.h, with Blackhole's
// numbers. No modelled instruction takes them.
#pragma once

#include <cstdint>

namespace ckernel {

// clang-format off
struct p_setadc {
    static constexpr uint32_t UNP0 = 1, UNP1 = 2, UNP_A = 1, UNP_B = 2, UNP_AB = 3, PAC = 4;
    static constexpr uint32_t SET_X = 0, SET_Y = 1, SET_Z = 2, SET_W = 3, CH_0 = 0, CH_1 = 1;
};

struct p_unpacr {
    static constexpr uint32_t RAREFYB_DISABLE = 0, RAREFYB_ENABLE = 1, AUTO_INC_CONTEXT = 1;
    static constexpr uint32_t UNP_POP = 0, UNP_CLRSRC = 1, UNP_NOP = 2, UNP_POP_STREAM = 3;
    static constexpr uint32_t UNP_CLRSRC_ZERO = 0, UNP_CLRSRC_NEGINF = 1, UNP_CLRSRC_ONE = 2;
};

struct p_unpacr_nop {
    static constexpr uint32_t UNP0 = 0, UNP1 = 1, UNP_POP = 0, CLR_SRC = 1, UNP_NOP = 2;
    static constexpr uint32_t SET_DVALID = 1, UNP_ZEROSRC = 1, UNP_NEGINFSRC = 5;
    static constexpr uint32_t UNP_ZEROSRC_RESET_ALL_BANKS = 9, UNP_ZEROSRC_STALL_RESET_WR_RDY = 17;
    static constexpr uint32_t UNP_ZEROSRC_SET_DVALID = 65;
    static constexpr uint32_t CLR_SRC_0 = 0, CLR_SRC_NEGINF = 1, CLR_SRC_1 = 2, CLR_SRC_IMM = 3;
};

struct p_pacr {
    static constexpr uint32_t P_ZERO_OUTPUT_DISABLED = 0, P_ZERO_OUTPUT_ENABLED = 1;
    static constexpr uint32_t DST_ACCESS_NORMAL_MODE = 0, DST_ACCESS_STRIDED_MODE = 1;
    static constexpr uint32_t NO_ROW_PAD_ZERO = 0, NO_CTXT_CTRL = 0, NO_ZERO_WRITE = 0;
    static constexpr uint32_t ZERO_WRITE = 1, CFG_CTXT_0 = 0, ADDR_CNT_CTXT_0 = 0;
    static constexpr uint32_t ALL_INTF_ACTIVE = 0, SINGLE_INTF_ACTIVE = 1, TWO_INTFS_ACTIVE = 3;
};

struct p_mov { static constexpr uint32_t DEST_NORM = 0, DEST_32B_LOW = 1; };
struct p_mova2d { static constexpr uint32_t MATH_HALO_ROWS = 0, MOV_1_ROW = 0, MOV_8_ROWS = 2; };
struct p_movd2a { static constexpr uint32_t MOV_1_ROW = 0, MOV_4_ROWS = 2; };
struct p_movd2b : p_movd2a { static constexpr uint32_t SRC_ZERO_OFFSET = 0, SRC_ROW16_OFFSET = 16; };

struct p_movb2a : p_movd2a {
    static constexpr uint32_t SRCA_ZERO_OFFSET = 0, SRCB_ZERO_OFFSET = 0, SRCB_ROW16_OFFSET = 16;
};

struct p_movb2d {
    static constexpr uint32_t SRC_ZERO_OFFSET = 0, SRC_ROW16_OFFSET = 16;
    static constexpr uint32_t MOV_1_ROW = 0, MOV_1_ROW_D0_BRCST = 1, MOV_8_ROW_BRCST = 2;
    static constexpr uint32_t MOV_8_ROW_BRCST_D0_BRCST = 3, MOV_4_ROWS = 4, MOV_4_ROWS_D0_BRCST = 5;
};

struct p_zerosrc { static constexpr uint32_t CLR_A = 1, CLR_B = 2, CLR_AB = 3; };

struct p_zeroacc {
    static constexpr uint32_t CLR_SPECIFIC = 0, CLR_16 = 1, CLR_HALF = 2, CLR_ALL = 3;
    static constexpr uint32_t CLR_HALF_32B = 6, CLR_ALL_32B = 7;
};

struct p_elwise : p_zerosrc {
    static constexpr uint32_t SRCB_NO_BCAST = 0, SRCB_BCAST_COL = 1, SRCB_BCAST_ROW = 2;
    static constexpr uint32_t SRCB_BCAST_ALL = 3, DEST_ACCUM_DIS = 0, DEST_ACCUM_EN = 1;
};

struct p_gpool { static constexpr uint32_t DIM_1X16 = 0, DIM_16X16 = 1, INDEX_DIS = 0, INDEX_EN = 1; };
struct p_cfg { static constexpr uint32_t WRCFG_32b = 0, WRCFG_128b = 1; };
// clang-format on

} // namespace ckernel
