// Tells each thread of the compute kernel how many tiles to move.
#include "ckernel.h"

void kernel_main() {
    using namespace ckernel;
    for (const ThreadId thread : {UnpackThreadId, MathThreadId, PackThreadId})
        mailbox_write(thread, get_arg_val<uint32_t>(0));
}
