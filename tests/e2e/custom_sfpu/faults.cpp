// Custom SFPU code with one fault, which its argument chooses. A comment names each line that the
// finding should point at.
#include "api/compute/compute_kernel_api.h"
#include "api/compute/eltwise_unary/rsqrt.h"
#include "api/compute/eltwise_unary/trigonometry.h"
#include "rounds.h"
#include "sfpi.h"

// clang-format off
enum Fault {
    PAST_SECTION, ADDRESS_PAST_DST, OFFSET_PAST_DST, NOT_LOADED, OTHER_WIDTH, NO_SECTION,
    SPOILS_BUILT_IN, SPOILT_BY_BUILT_IN, SPOILT_REGISTER, NEVER_LOADED, NEVER_RECORDED,
    LANES_LEFT_OFF, EMPTY_STACK,
    BUILT_IN_STATE, UNKNOWN_MODE, RECORDED_SFPI,
};
// clang-format on

static void misuse_dst(uint32_t fault) {
    _llk_math_eltwise_sfpu_start_(0);
    switch (fault) {
    case PAST_SECTION:
        dst_reg[8 * 32] = 1.0F; // PAST_SECTION
        break;
    case ADDRESS_PAST_DST:
        dst_reg[16 * 32] = 1.0F; // ADDRESS_PAST_DST
        break;
    case OFFSET_PAST_DST:
        _llk_math_eltwise_sfpu_start_(2);
        dst_reg[-32] = 1.0F;
        _llk_math_eltwise_sfpu_start_(16);
        dst_reg[32] = 1.0F; // OFFSET_PAST_DST
        break;
    case NOT_LOADED:
        dst_reg[0] = dst_reg[5 * 32] + 1.0F; // NOT_LOADED
        break;
    case OTHER_WIDTH:
        dst_reg[0] = vInt(1); // OTHER_WIDTH
        break;
    default:
        break;
    }
    _llk_math_eltwise_sfpu_done_();
}

static void misuse_state(uint32_t fault) {
    _llk_math_eltwise_sfpu_start_(0);
    switch (fault) {
    case SPOILS_BUILT_IN:
        rsqrt_tile_init();
        vConstFloatPrgm1 = 2.0F; // SPOILS_BUILT_IN
        rsqrt_tile(0);           // SPOILS_BUILT_IN
        break;
    case SPOILT_BY_BUILT_IN:
        vConstFloatPrgm1 = 2.0F;
        sin_tile_init();               // SPOILT_BY_BUILT_IN
        dst_reg[0] = vConstFloatPrgm1; // SPOILT_BY_BUILT_IN
        break;
    case SPOILT_REGISTER:
        TTI_SFPLOADI(p_sfpu::LREG0, SFPLOADI_MOD0_FLOATB, 0x4000);
        abs_tile(1);                                    // SPOILT_REGISTER
        TTI_SFPMOV(0, p_sfpu::LREG0, p_sfpu::LREG1, 0); // SPOILT_REGISTER
        break;
    case NEVER_LOADED:
        dst_reg[0] = vConstFloatPrgm2; // NEVER_LOADED
        break;
    case NEVER_RECORDED:
        lltt::record(0, 1);
        TTI_SFPNOP;
        lltt::replay(0, 2); // NEVER_RECORDED
        break;
    case LANES_LEFT_OFF:
        TTI_SFPSETCC(0, p_sfpu::LTILEID, 0, SFPSETCC_MOD1_LREG_NE0); // LANES_LEFT_OFF
        abs_tile(0);                                                 // LANES_LEFT_OFF
        break;
    case EMPTY_STACK:
        TTI_SFPPOPC(0, 0, 0, 0); // EMPTY_STACK
        break;
    case BUILT_IN_STATE:
        sin_tile_init();
        dst_reg[0] = vConstFloatPrgm1; // BUILT_IN_STATE
        break;
    case UNKNOWN_MODE:
        TTI_SFPLOAD(p_sfpu::LREG0, 0, ADDR_MOD_1, 0); // UNKNOWN_MODE
        break;
    case RECORDED_SFPI:
        lltt::record(0, 1);
        dst_reg[0] = 1.0F; // RECORDED_SFPI
        break;
    default:
        break;
    }
    _llk_math_eltwise_sfpu_done_();
}

void kernel_main() {
    const uint32_t fault = get_common_arg_val<uint32_t>(0);
    init_sfpu(IN, OUT);
    if (fault == NO_SECTION) {
        MATH(dst_reg[0] = 1.0F); // NO_SECTION
    }
    ROUND((fault < SPOILS_BUILT_IN ? misuse_dst : misuse_state)(fault));
}
