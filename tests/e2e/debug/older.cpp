// A compute kernel as they were written before kernel_main.
#include "compute_kernel_api/common.h"

namespace NAMESPACE {
void MAIN { // main
    [[maybe_unused]] uint32_t twice = 2 * COMPILE_FOR_TRISC;
    tensix_sync();
}
} // namespace NAMESPACE
