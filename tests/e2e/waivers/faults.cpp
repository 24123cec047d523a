// Each define plants faults at two lines, which the test finds by their comments.
#include "api/dataflow/dataflow_api.h"
#include "api/debug/dprint.h"

namespace {
[[gnu::noinline]] uint32_t argument(uint32_t index) {
    return get_arg_val<uint32_t>(index);
}

[[gnu::noinline]] uint32_t load(uint32_t address) {
    return *reinterpret_cast<volatile uint32_t *>(address);
}
} // namespace

void kernel_main() {
    const auto out = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    const uint32_t page = get_write_ptr(0);
    DPRINT("started\n");
#if defined(ATOMICS)
    asm volatile(".rept 30; amoadd.w zero, zero, (%0); .endr" : : "r"(page)); // ATOMICS 1
    asm volatile("sh1add zero, zero, zero");                                  // ATOMICS 2
#elif defined(SEMIHOSTING)
    asm volatile("li a0, 0x13; slli x0, x0, 31; ebreak; srai x0, x0, 7" ::: "a0"); // SEMIHOSTING 1
    asm volatile("j 1f; .half 3; slli x0, x0, 31; ebreak; .half 0; 1:");           // SEMIHOSTING 2
#elif defined(CALLERS)
    asm volatile("" : : "r"(argument(50))); // CALLERS 1
    asm volatile("" : : "r"(argument(51))); // CALLERS 2
#elif defined(UNWRITTEN)
    noc_async_read(get_noc_addr(page + 128), page, 64);      // UNWRITTEN 1
    noc_async_read(get_noc_addr(page + 192), page + 64, 64); // UNWRITTEN 2
    noc_async_read_barrier();
    for (volatile uint32_t offset = 0; offset < 128; offset = offset + 64)
        load(page + offset);
#elif defined(WRONG)
    *reinterpret_cast<volatile uint32_t *>(page) = 1;
    noc_async_write(page, out.get_noc_addr(0), 4);      // WRONG 1
    noc_async_write(page, out.get_noc_addr(0) + 16, 4); // WRONG 2
    noc_async_write_barrier();
#endif
}
