// sfpi, which it uses without including it. Each round has inputs in the first two tiles, and
// leaves its results in all four.
// lint: -include sfpi.h
#include "api/compute/common.h"
#include "rounds.h"

#ifdef TRISC_MATH

constexpr int X = 0, Y = 32, Z = 64, W = 96;

template <void (*on_vector)()>
static void on_face() {
    for (int i = 0; i < 8; i++) {
        on_vector();
        dst_reg++;
    }
}

static void arithmetic() {
    const vFloat x = dst_reg[X], y = dst_reg[Y];
    dst_reg[Z] = x + dst_reg[Y];
    dst_reg[W] = 2.5F - x;
    dst_reg[X] = -x * y;
    vFloat running = y;
    running *= sFloat16b(3.0F);
    running -= vConst1;
    dst_reg[Y] = ++running;
}

// A product is rounded only if it has been given a name.
static void fusion() {
    const vFloat x = dst_reg[X], y = dst_reg[Y], product = x * y, again = x * y;
    dst_reg[X] = x * y - product;
    dst_reg[Y] = product - x * y;
    dst_reg[Z] = product - again;
    vFloat sum = -product;
    sum += x * y;
    dst_reg[W] = sum;
}

[[gnu::noinline]] static vFloat doubled(vFloat value) {
    value += value;
    return value;
}

static void branches() {
    const vFloat x = dst_reg[X], y = dst_reg[Y];
    vFloat chosen = 0.0F, count = 0.0F;
    v_if(x < -1.0F && !(y >= 0)) {
        chosen = 1;
    }
    v_elseif(1.0F < x || y > x) {
        chosen = 2;
        v_if(y <= 0.5F) {
            chosen = doubled(x);
        }
        v_endif;
    }
    v_else {
        chosen = x;
        dst_reg[Y] = 7.0F;
    }
    v_endif;
    v_block {
        for (int limit = -2; limit <= 2; limit++) {
            v_and(x > limit);
            count++;
        }
    }
    v_endblock;
    dst_reg[Z] = chosen;
    dst_reg[W] = count;
}

static void parts() {
    vFloat x = dst_reg[X], y = dst_reg[Y];
    dst_reg[Z] = setexp(abs(x), exexp(y) + 128);
    dst_reg[W] = addexp(copysgn(copyman(vConst1, x), y), -3);
    vec_min_max(x, y);
    dst_reg[X] = x;
    dst_reg[Y] = y;
}

static void integers() {
    const vUInt x = as<vUInt>(vFloat(dst_reg[X])), y = dst_reg[Y];
    dst_reg[X] = ((x >> 9) ^ (y << 3)) + 5;
    dst_reg[Y] = (~x & 0xFFFF00) | lz(y >> (x & 15));
    vInt difference = reinterpret<vInt>(x & 0xFF) - 100;
    v_if(difference == 7 || difference > 90) {
        difference = -difference;
    }
    v_endif;
    dst_reg[Z].mode<sfpi::DataLayout::I32>() = difference;
    dst_reg[W].mode<sfpi::DataLayout::SM32>() = difference;
}

static void conversions() {
    const vFloat x = dst_reg[X];
    const vSMag16 whole = convert<vSMag16>(x * 16.0F, RoundMode::Nearest);
    dst_reg[X] = vFloat(convert<vFloat16b>(x, RoundMode::Nearest));
    dst_reg[Y] = convert<vFloat>(whole, RoundMode::Nearest);
    dst_reg[Z] = int32_to_float(float_to_uint8(x * 128.0F, 0), 0);
    dst_reg[W] = float_to_fp16b(1.0F + 0x1p-9F);
}

static void load_constants() {
    vConstFloatPrgm0 = 0.75F;
    vConstIntPrgm2 = 0x40400000;
    l_reg[LRegs::LReg5] = vUInt(0x10FF); // x / 2
}

static void constants_and_tables() {
    const vFloat x = dst_reg[X];
    const vUInt line = l_reg[LRegs::LReg5];
    dst_reg[X] = vConstFloatPrgm0 * vConstFloatPrgm2;
    dst_reg[Y] = int32_to_float(vConstTileId, RoundMode::Nearest);
    dst_reg[Z] = lut(x, line, vUInt(0xFF10), vUInt(0xFF00));
    dst_reg[W] = subvec_shflror1(x);
}

namespace ckernel::sfpu {

template <int sign>
static void blend(uint32_t first, uint32_t second, uint32_t out, float weight) {
    for (uint32_t i = 0; i < 8; i++)
        dst_reg[out * 32 + i] =
            dst_reg[first * 32 + i] + dst_reg[second * 32 + i] * (sign * weight);
}

static void choose(uint32_t condition, uint32_t yes, uint32_t no, uint32_t out) {
    for (uint32_t i = 0; i < 8; i++, dst_reg++) {
        vFloat result = dst_reg[no * 32];
        v_if(dst_reg[condition * 32] < 0.0F) {
            result = dst_reg[yes * 32];
        }
        v_endif;
        dst_reg[out * 32] = result;
    }
}

} // namespace ckernel::sfpu

#endif

void kernel_main() {
    init_sfpu(IN, OUT);
    ROUND(_llk_math_eltwise_unary_sfpu_params_(on_face<arithmetic>, 0));
    ROUND(_llk_math_eltwise_unary_sfpu_params_(on_face<fusion>, 0));
    ROUND(_llk_math_eltwise_unary_sfpu_params_(on_face<branches>, 0));
    ROUND(_llk_math_eltwise_unary_sfpu_params_(on_face<parts>, 0));
    ROUND(_llk_math_eltwise_unary_sfpu_params_(on_face<integers>, 0));
    ROUND(llk_math_eltwise_unary_sfpu_params<false>(on_face<conversions>, 0, (int)VectorMode::RC));
    MATH(llk_math_eltwise_unary_sfpu_init<SfpuType::unused>(load_constants));
    ROUND(_llk_math_eltwise_unary_sfpu_params_(on_face<constants_and_tables>, 0));
    ROUND(
        SFPU_TERNARY_CALL_NO_TEMPLATE_ARGS(DST_SYNC_MODE, true, choose, 0, 1, 2, 3, VectorMode::R),
        SFPU_BINARY_CALL(DST_SYNC_MODE, true, blend, (-1), 0, 1, 2, VectorMode::C, 0.5F));
}
