// Runs CALL on the maths thread.
#include "api/compute/compute_kernel_api.h"
#include "rounds.h"

void kernel_main() {
    init_sfpu(IN, OUT);
#ifdef CALL
    ROUND(CALL);
#endif
}
