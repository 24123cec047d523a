// All three threads run a compute kernel's lines, but for those that are given to one.
#include "api/compute/common.h"

void kernel_main() {
    volatile uint32_t sink = 0;   // 3
    UNPACK(sink = 1);             // 1
    MATH(sink = 2);               // 1
    if (get_arg_val<uint32_t>(0)) // 3
        PACK(sink = 3);           // 0
}
