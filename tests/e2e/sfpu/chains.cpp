// Runs each of the chains of SFPU calls that CHAINS lists, as CHAIN(...), on ROUNDS sets of four
// tiles, and packs all four. Every chain starts after the one before it, with its own inits.
#include <array>
#include <bit>

#include "api/compute/add_int_sfpu.h"
#include "api/compute/atan2.h"
#include "api/compute/binary_bitwise_sfpu.h"
#include "api/compute/binary_comp.h"
#include "api/compute/binary_fmod.h"
#include "api/compute/binary_max_min.h"
#include "api/compute/binary_remainder.h"
#include "api/compute/binary_shift.h"
#include "api/compute/compute_kernel_api.h"
#include "api/compute/copy_dest_values.h"
#include "api/compute/cumsum.h"
#include "api/compute/div_int32_floor.h"
#include "api/compute/div_int32_sfpu.h"
#include "api/compute/eltwise_binary_sfpu.h"
#include "api/compute/eltwise_unary/activations.h"
#include "api/compute/eltwise_unary/addcdiv.h"
#include "api/compute/eltwise_unary/addcmul.h"
#include "api/compute/eltwise_unary/binop_with_scalar.h"
#include "api/compute/eltwise_unary/bitwise_and.h"
#include "api/compute/eltwise_unary/bitwise_not.h"
#include "api/compute/eltwise_unary/bitwise_or.h"
#include "api/compute/eltwise_unary/bitwise_xor.h"
#include "api/compute/eltwise_unary/cbrt.h"
#include "api/compute/eltwise_unary/clamp.h"
#include "api/compute/eltwise_unary/comp.h"
#include "api/compute/eltwise_unary/digamma.h"
#include "api/compute/eltwise_unary/dropout.h"
#include "api/compute/eltwise_unary/eltwise_unary.h"
#include "api/compute/eltwise_unary/elu.h"
#include "api/compute/eltwise_unary/erf_erfc.h"
#include "api/compute/eltwise_unary/erfinv.h"
#include "api/compute/eltwise_unary/exp.h"
#include "api/compute/eltwise_unary/fill.h"
#include "api/compute/eltwise_unary/fmod.h"
#include "api/compute/eltwise_unary/gelu.h"
#include "api/compute/eltwise_unary/hardmish.h"
#include "api/compute/eltwise_unary/hardtanh.h"
#include "api/compute/eltwise_unary/i0.h"
#include "api/compute/eltwise_unary/i1.h"
#include "api/compute/eltwise_unary/identity.h"
#include "api/compute/eltwise_unary/isinf_isnan.h"
#include "api/compute/eltwise_unary/left_shift.h"
#include "api/compute/eltwise_unary/lerp.h"
#include "api/compute/eltwise_unary/lgamma.h"
#include "api/compute/eltwise_unary/log1p.h"
#include "api/compute/eltwise_unary/logical_not.h"
#include "api/compute/eltwise_unary/mish.h"
#include "api/compute/eltwise_unary/negative.h"
#include "api/compute/eltwise_unary/polygamma.h"
#include "api/compute/eltwise_unary/prelu.h"
#include "api/compute/eltwise_unary/rand.h"
#include "api/compute/eltwise_unary/rdiv.h"
#include "api/compute/eltwise_unary/recip.h"
#include "api/compute/eltwise_unary/relu.h"
#include "api/compute/eltwise_unary/remainder.h"
#include "api/compute/eltwise_unary/right_shift.h"
#include "api/compute/eltwise_unary/rounding.h"
#include "api/compute/eltwise_unary/rpow.h"
#include "api/compute/eltwise_unary/rsqrt.h"
#include "api/compute/eltwise_unary/rsub.h"
#include "api/compute/eltwise_unary/selu.h"
#include "api/compute/eltwise_unary/sfpu_int_sum.h"
#include "api/compute/eltwise_unary/snake_beta.h"
#include "api/compute/eltwise_unary/softplus.h"
#include "api/compute/eltwise_unary/sqrt.h"
#include "api/compute/eltwise_unary/tanh_derivative.h"
#include "api/compute/eltwise_unary/tanhshrink.h"
#include "api/compute/eltwise_unary/threshold.h"
#include "api/compute/eltwise_unary/trigonometry.h"
#include "api/compute/eltwise_unary/typecast.h"
#include "api/compute/eltwise_unary/where.h"
#include "api/compute/eltwise_unary/xielu.h"
#include "api/compute/ema.h"
#include "api/compute/gcd.h"
#include "api/compute/isclose.h"
#include "api/compute/lcm.h"
#include "api/compute/logsigmoid.h"
#include "api/compute/mask.h"
#include "api/compute/mul_int_sfpu.h"
#include "api/compute/quantization.h"
#include "api/compute/reshuffle.h"
#include "api/compute/sfpu_binary_bcast.h"
#include "api/compute/sub_int_sfpu.h"
#include "api/compute/tile_move_copy.h"
#include "api/compute/welford.h"
#include "api/compute/xlogy.h"

constexpr uint32_t IN = 0, OUT = 16, TILES = 4;
constexpr uint32_t ROUNDS = get_compile_time_arg_val(0);

// Welford's reciprocals: none, and a table whose second entry is wrong.
constexpr std::array<uint32_t, 0> NO_TABLE{};
constexpr std::array<uint32_t, 2> WRONG_TABLE{std::bit_cast<uint32_t>(1.0F),
                                              std::bit_cast<uint32_t>(0.25F)};

[[gnu::noinline]] static void load() {
    cb_wait_front(IN, TILES);
    tile_regs_acquire();
    for (uint32_t i = 0; i < TILES; i++)
        copy_tile(IN, i, i);
    cb_pop_front(IN, TILES);
    tile_regs_wait();
}

[[gnu::noinline]] static void store() {
    cb_reserve_back(OUT, TILES);
    tile_regs_commit();
    for (uint32_t i = 0; i < TILES; i++)
        pack_tile(i, OUT);
    tile_regs_release();
    cb_push_back(OUT, TILES);
}

#define CHAIN(...)                                                                                 \
    for (uint32_t round = 0; round < ROUNDS; round++) {                                            \
        load();                                                                                    \
        __VA_ARGS__;                                                                               \
        store();                                                                                   \
    }

void kernel_main() {
    init_sfpu(IN, OUT);
#ifdef CHAINS
    CHAINS
#endif
}
