// Fails on every core.
#include "api/debug/assert.h"
void kernel_main() {
    ASSERT(false); // <-
}
