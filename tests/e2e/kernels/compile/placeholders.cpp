// Compiles only with arguments that its assertions accept.
// lint: -DKERNEL_COMPILE_TIME_ARGS=32,1,2,128
#include "rows.h"
template <bool Flag>
void choose() {}
void kernel_main() {
    constexpr uint32_t bytes = get_compile_time_arg_val(0);
    constexpr uint32_t twice = 2 * bytes;
    constexpr uint32_t flag = get_compile_time_arg_val(1);
    constexpr auto args = TensorAccessorArgs<2>();
    static_assert(args.is_dram && !args.is_sharded);
    static_assert(twice % 64 == 0);
    static_assert(rows == 48);
    choose<flag>();
}
