// One source for all of a core's RISCs.
#ifdef COMPILE_FOR_TRISC
#include "api/compute/common.h"
#else
#include "api/dataflow/dataflow_api.h"
#endif

void kernel_main() {
    cb_wait_front(0, 1);
}
