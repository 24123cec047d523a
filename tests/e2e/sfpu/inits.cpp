// Five ways for an SFPU function to lack what its init loads. A define chooses one.
#include "api/compute/compute_kernel_api.h"
#include "api/compute/eltwise_binary_sfpu.h"
#include "api/compute/eltwise_unary/eltwise_unary.h"
#include "api/compute/eltwise_unary/gelu.h"
#include "api/compute/eltwise_unary/rsqrt.h"
#include "api/compute/eltwise_unary/trigonometry.h"
#include "api/compute/gcd.h"
#include "api/compute/matmul.h"
#include "api/compute/tile_move_copy.h"

constexpr uint32_t IN = 0, OUT = 16, TILES = 3, LAST = TILES - 1;

void kernel_main() {
    init_sfpu(IN, OUT);
#if defined(TABLE)
    gelu_tile_init();
#elif defined(CONSTANTS)
    rsqrt_tile_init();
#elif defined(REPLAY)
    gcd_tile_init();
    matmul_init(IN, IN);
    copy_tile_init(IN);
#elif defined(MISSING)
    tanh_tile_init<false>();
#endif
    for (uint32_t tile = 0; tile < TILES; tile++) {
        cb_wait_front(IN, 1);
        tile_regs_acquire();
        copy_tile(IN, 0, 0);
#if defined(TABLE)
        gelu_tile(0);
        mul_binary_tile_init();
        mul_binary_tile(0, 0, 0);
#elif defined(CONSTANTS)
        rsqrt_tile(0);
        log_tile_init();
        log_tile(0);
#elif defined(OTHER_THREAD)
        if (tile == LAST) // which waits until the first is packed
            sin_tile_init();
#elif defined(REPLAY)
        gcd_tile(0, 0, 0);
#elif defined(MISSING)
        tanh_tile<true>(0);
#endif
        tile_regs_commit();
        cb_pop_front(IN, 1);
        cb_reserve_back(OUT, 1);
        tile_regs_wait();
#if defined(OTHER_THREAD)
        if (tile == 0)
            silu_tile_init_pack();
        if (tile == LAST)
            silu_tile_pack(0);
#endif
        pack_tile(0, OUT);
        tile_regs_release();
        cb_push_back(OUT, 1);
    }
}
