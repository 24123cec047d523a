// In the older spelling, with buffers and counts from its arguments.
#include "api/compute/eltwise_binary.h"

namespace NAMESPACE {
void MAIN {
    constexpr auto cb_left = tt::CBIndex::c_0;
    constexpr uint32_t cb_right = get_compile_time_arg_val(0);
    constexpr uint32_t cb_sum = get_named_compile_time_arg_val("cb_sum");
    const uint32_t num_tiles = get_arg_val<uint32_t>(0);

    binary_op_init_common(cb_left, cb_right, cb_sum);
    add_tiles_init(cb_left, cb_right);
    for (uint32_t i = 0; i < num_tiles; ++i) {
        cb_wait_front(cb_left, 1);
        cb_wait_front(cb_right, 1);
        cb_reserve_back(cb_sum, 1);
        acquire_dst();
        add_tiles(cb_left, cb_right, 0, 0, 0);
        pack_tile(0, cb_sum);
        release_dst();
        cb_push_back(cb_sum, 1);
        cb_pop_front(cb_left, 1);
        cb_pop_front(cb_right, 1);
    }
}
} // namespace NAMESPACE
