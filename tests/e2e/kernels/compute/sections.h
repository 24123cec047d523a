// What the compute scenarios share. Each is a function, and -DSCENARIO names the one that runs.
#pragma once

#include "api/compute/bcast.h"
#include "api/compute/eltwise_unary/eltwise_unary.h"
#include "api/compute/matmul.h"
#include "api/compute/pack_untilize.h"
#include "api/compute/reduce.h"
#include "api/compute/tilize.h"
#include "api/compute/transpose_wh.h"

constexpr uint32_t A = 0, B = 1, OUT = 16, SECOND_OUT = 17, OWN = 24;

// Ends a section, whose first tiles become the buffer's next pages.
ALWI void emit(uint32_t cb, uint32_t tiles = 1) {
    tile_regs_commit();
    cb_reserve_back(cb, tiles);
    tile_regs_wait();
    pack_tile_block(0, cb, tiles);
    tile_regs_release();
    cb_push_back(cb, tiles);
}

// A section that moves one tile, under the copy's init.
ALWI void move(uint32_t from, uint32_t to) {
    cb_wait_front(from, 1);
    tile_regs_acquire();
    copy_tile(from, 0, 0);
    emit(to);
    cb_pop_front(from, 1);
}

// Waits for pages, and pops them at the end of the scope.
struct Front {
    uint32_t cb, tiles;

    ALWI Front(uint32_t index, uint32_t count = 1) : cb(index), tiles(count) {
        cb_wait_front(cb, tiles);
    }
    ALWI ~Front() { cb_pop_front(cb, tiles); }
};
