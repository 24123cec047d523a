// Lambdas whose captures are first used in a branch that is not taken. See helpers.h for the
// comments. Its runtime argument is 0.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    uint32_t zero = get_arg_val<uint32_t>(0), sum = 0, pair[] = {1, 2};
    const auto by_reference = [&](auto value) {
        if (zero)          // 1
            sum = pair[0]; // 0
        else
            sum = pair[1] + value; // 1
    };
    const auto by_value = [=](uint32_t value) {
        if (value == 0)               // 1
            return pair[zero] * zero; // 0
        noc_async_read_barrier();     // 1
        return pair[zero] + zero;     // 1
    };
    const auto inlined = [&]() __attribute__((always_inline)) {
        if (zero)    // 1
            sum = 1; // 0
        sum += 2;    // 1
    };
    by_reference(by_value(1));
    inlined();
}
