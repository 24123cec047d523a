// Both RISCs of a core, in dynamic mode. BRISC counts a write, and sends it only once NCRISC has
// pushed a page. NCRISC flushes before that push if the argument says so, and otherwise after it.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr uint8_t noc = 0;
    auto *counted = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
#ifdef COMPILE_FOR_BRISC
    inc_noc_counter_val<proc_type, NocBarrierType::POSTED_WRITES_NUM_ISSUED>(noc);
    noc_semaphore_set(counted, 1);
    cb_wait_front(0, 1);
    ncrisc_noc_fast_write<noc_mode, false, false>(noc, write_cmd_buf, MEM_ZEROS_BASE,
                                                  get_noc_addr(get_read_ptr(0)), 16, 1, false,
                                                  false, 1, false, true);
    noc_async_posted_writes_flushed(noc);
    cb_pop_front(0, 1);
#else
    noc_semaphore_wait(counted, 1);
    if (get_common_arg_val<uint32_t>(0) != 0)
        noc_async_posted_writes_flushed(noc); // <-
    cb_reserve_back(0, 1);
    cb_push_back(0, 1);
    noc_async_posted_writes_flushed(noc);
#endif
}
