// Makes CALL if USED, from headers that refuse only when they are used.
// lint: -DUSED=false -DCALL=
#include "api/remote_circular_buffer.h"
#include "ckernel.h"
void kernel_main() {
    if constexpr (USED)
        CALL;
}
