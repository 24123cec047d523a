// Needs no other RISC, but runs long enough to be preempted, mostly inside a library function.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    volatile float value = 1;
    for (uint32_t round = get_arg_val<uint32_t>(0) * (PROCESSOR_INDEX + 1); round > 0; --round)
        value = 3 / value;
}
