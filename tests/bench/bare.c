/* The baseline: ROUNDS rounds on QEMU's first hart, with nothing of Cradle's. */
#include "round.h"

#define TABLE ((volatile uint32_t *)0x80100000)
#define FINISHER ((volatile uint32_t *)0x100000)
#define FINISHER_PASS 0x5555

void start(void);

__attribute__((section(".init"))) void start(void) {
    integer_rounds(TABLE, ROUNDS);
    for (;;)
        *FINISHER = FINISHER_PASS;
}
