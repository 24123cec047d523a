// Runs a piece of SFPU code on the next four tiles, and packs all four.
#pragma once

#include "api/compute/eltwise_unary/eltwise_unary.h"
#include "api/compute/tile_move_copy.h"

constexpr uint32_t IN = 0, OUT = 16, TILES = 4;

[[gnu::noinline]] static void load() {
    cb_wait_front(IN, TILES);
    tile_regs_acquire();
    for (uint32_t i = 0; i < TILES; i++)
        copy_tile(IN, i, i);
    cb_pop_front(IN, TILES);
}

[[gnu::noinline]] static void hand_over() {
    tile_regs_commit();
    tile_regs_wait();
}

[[gnu::noinline]] static void store() {
    cb_reserve_back(OUT, TILES);
    for (uint32_t i = 0; i < TILES; i++)
        pack_tile(i, OUT);
    tile_regs_release();
    cb_push_back(OUT, TILES);
}

#define ROUND(...)                                                                                 \
    do {                                                                                           \
        load();                                                                                    \
        MATH(__VA_ARGS__);                                                                         \
        hand_over();                                                                               \
        store();                                                                                   \
    } while (0)
