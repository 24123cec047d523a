// A reader and a writer that work for as long as their arguments say. Core 1 waits for core 0.
#include "tools/profiler/kernel_profiler.hpp"

void work(uint32_t turns) {
    asm volatile("1: addi %0, %0, -1\n bgez %0, 1b" : "+r"(turns));
}

void kernel_main() {
    const uint32_t turns = get_arg_val<uint32_t>(0), pages = get_arg_val<uint32_t>(1);
#ifdef COMPILE_FOR_NCRISC
    const uint32_t flag = get_semaphore(0);
    if (get_absolute_logical_x() == 1)
        noc_semaphore_wait_min(reinterpret_cast<volatile uint32_t *>(flag), 2);
    for (uint32_t page = 0; page < pages; ++page) {
        cb_reserve_back(0, 1);
        DeviceZoneScopedN("fill \"one\"");
        work(turns);
        noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0), 64); // <-
        noc_async_read_barrier();
        cb_push_back(0, 1);
        if (get_absolute_logical_x() == 0)
            noc_semaphore_inc(get_noc_addr(my_x[0] + 1, my_y[0], flag), 1);
    }
    noc_async_atomic_barrier();
#else
    for (uint32_t page = 0; page < pages; ++page) {
        cb_wait_front(0, 1);
        work(turns);
        cb_pop_front(0, 1);
    }
    DeviceTimestampedData("done", 0);
#endif
}
