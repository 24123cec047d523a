/* The baselines: ROUNDS of WORK on QEMU's first hart, with nothing of Cradle's. */
#include "round.h"

#ifndef WORK
#define WORK integer_rounds
#define ROUNDS 1
#endif

#define TABLE ((volatile uint32_t *)0x80100000)
#define FINISHER ((volatile uint32_t *)0x100000)
#define FINISHER_PASS 0x5555
#define ENABLE_FLOATS "csrs mstatus, %0" : : "r"(3 << 13)

enum { TILE_DOUBLES = 256, TILES = 64, STEP = 32 };

/* Eight bytes at a time is the widest that an rv32 guest can move. */
static inline void tile_copies(volatile uint32_t *memory, uint32_t rounds) {
    __asm__ volatile(ENABLE_FLOATS);
    for (uint32_t step = 0; step < rounds * (TILE_DOUBLES / STEP); step++) {
        volatile double *from = (volatile double *)memory + step * STEP % (TILES * TILE_DOUBLES);
        volatile double *to = from + TILES * TILE_DOUBLES;
#pragma GCC unroll 32
        for (uint32_t i = 0; i < STEP; i++)
            to[i] = from[i];
    }
}

void start(void);

__attribute__((section(".init"))) void start(void) {
    WORK(TABLE, ROUNDS);
    for (;;)
        *FINISHER = FINISHER_PASS;
}
