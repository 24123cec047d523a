// Goes wrong only where it is not optimised.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
#ifndef __OPTIMIZE__
    cb_wait_front(0, 1);
#endif
}
