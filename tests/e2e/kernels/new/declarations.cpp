// Names its buffers and arguments in ways that only a compiler follows.
// lint:
#include "api/dataflow/dataflow_api.h"

template <uint32_t Index>
void push() {
    cb_reserve_back(Index + 2, 1);
    cb_push_back(Index + 2, 1);
}

void kernel_main() {
    constexpr uint32_t cb_a = 0, cb_b = 1;
    const uint32_t table = get_named_compile_time_arg_val("table_addr");
    const uint32_t width = get_arg_val<uint32_t>(0), height = get_arg_val<uint32_t>(1);
    cb_reserve_back(cb_a, width);
    cb_push_back(cb_a, width);
    cb_reserve_back(cb_b, height);
    cb_push_back(cb_b, height);
    push<5>();
    push<6>();
    constexpr uint32_t cb_given = get_compile_time_arg_val(0);
    static_assert(cb_given < 32, "as upstream's helpers assert");
    cb_reserve_back(cb_given, 1);
    cb_push_back(cb_given, 1);
}
