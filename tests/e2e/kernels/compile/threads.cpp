// Each thread wants something else of the compile-time arguments.
// lint: -DKERNEL_COMPILE_TIME_ARGS=64
#include "api/compute/common.h"

void kernel_main() {
#if defined(TRISC_UNPACK)
    static_assert(get_compile_time_arg_val(0) == 64);
#elif defined(TRISC_MATH)
    static_assert(get_compile_time_arg_val(1) == 48);
#else
    static_assert(get_named_compile_time_arg_val("rows") == 96);
    static volatile uint32_t table[100];
    table[get_arg_val<uint32_t>(0)] = 1;
#ifdef CONFLICT
    static_assert(get_compile_time_arg_val(0) == 128);
#endif
#endif
#ifdef ILLEGAL
    asm("ecall");
#endif
}
