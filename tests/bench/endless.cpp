// Loops that never end, on a data-movement RISC. The bound of the first three is never met.
#include "api/dataflow/dataflow_api.h"

enum Loop : uint32_t { COUNTER, READS, PAGES, L1_COUNTER };

void kernel_main() {
    constexpr uint32_t LOOP = get_compile_time_arg_val(0);
    const uint32_t odd = get_arg_val<uint32_t>(0);
    auto *word = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    for (volatile uint32_t count = 0; LOOP == L1_COUNTER || count != odd; count = count + 2) {
        if constexpr (LOOP == READS) {
            noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0), 32);
            noc_async_read_barrier();
        } else if constexpr (LOOP == PAGES) {
            cb_reserve_back(0, 1);
            cb_push_back(0, 1);
            cb_wait_front(0, 1);
            cb_pop_front(0, 1);
        } else if constexpr (LOOP == L1_COUNTER) {
            *word = count;
        }
    }
}
