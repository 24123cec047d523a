// What an optimiser would merge, hoist or drop. See helpers.h for the comments.
// Its runtime arguments are 0 and 3, and its compile-time argument is 0.
// lint:
#include "api/dataflow/dataflow_api.h"

#include "helpers.h"

void kernel_main() {
    const uint32_t zero = get_arg_val<uint32_t>(0);  // 1
    const uint32_t three = get_arg_val<uint32_t>(1); // 1
    volatile uint32_t sink = 0;
    uint32_t value = 1; // 1
    if (zero)           // 1
        value = 7;      // 0
    else
        value = 9;                         // 1
    for (uint32_t i = 0; i < three; ++i) { // 3
        if (zero)                          // 3
            value += three * three;        // 0
        value = larger(i, value);          // 3
    }
    if (zero) {                                   // 1
        noc_async_read_barrier();                 // 0
        sink = only_in_a_branch_not_taken(value); // 0
    }
    noc_async_read_barrier();                  // 1
    uint32_t unused = scaled<2>(scaled<3>(1)); // 1
    if constexpr (get_compile_time_arg_val(0))
        sink = 11; // 0
    sink = value;  // 1
}
