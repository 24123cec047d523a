// One RISC spins on a flag that the other raises. Tests find lines by their labels.
#include "api/dataflow/dataflow_api.h"

volatile uint32_t seen;

void kernel_main() {
    auto *flag = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    auto *other = reinterpret_cast<volatile uint32_t *>(get_semaphore(1));
    if (get_compile_time_arg_val(0)) {
        while (*flag == 0) { // spin
        }
        seen = *other; // after
    } else {
        *flag = 1; // raise
    }
}
