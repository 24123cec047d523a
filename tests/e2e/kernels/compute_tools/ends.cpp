// Produces pages as a reader, or consumes them as a writer, and spins before each.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    const uint32_t pages = get_arg_val<uint32_t>(0);
    for (uint32_t page = 0; page < pages; ++page) {
        uint32_t left = get_arg_val<uint32_t>(1) + 1;
        asm volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(left));
#ifdef COMPILE_FOR_NCRISC
        cb_reserve_back(0, 1);
        for (uint32_t done = 0; done < get_tile_size(0); done += MEM_ZEROS_SIZE)
            noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0) + done, MEM_ZEROS_SIZE);
        noc_async_read_barrier();
        cb_push_back(0, 1);
#else
        cb_wait_front(16, 1);
        cb_pop_front(16, 1);
#endif
    }
}
