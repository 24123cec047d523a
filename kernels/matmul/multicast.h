// Brings the blocks of one operand to a row or a column of cores. The first core reads each block
// from DRAM and multicasts it; it has the same address on every core.
//
// Two semaphores only ever rise, so neither needs a reset. The sender's `ready` counts the blocks
// for which its receivers have made room, and everyone's `sent` counts the blocks that it has sent.
//
// Runtime arguments, from 4 on: this core's position in the line, the number of cores in it, and
// the NOC coordinates of the first and of the last.
#pragma once

#include "api/dataflow/dataflow_api.h"
#include "shape.h"

template <uint32_t Cb, uint32_t BlockTiles, uint32_t ReadySemaphore, uint32_t SentSemaphore>
class Multicast {
public:
    // Pushes the next block, which is this rectangle of a matrix `width` tiles wide.
    template <typename Matrix>
    void push(const Matrix &matrix, uint32_t width, Block block) {
        ++blocks;
        cb_reserve_back(Cb, BlockTiles);
        if (is_sender) {
            read(matrix, width, block);
            if (receivers > 0)
                send(block.tiles() * TILE_BYTES);
        } else {
            receive();
        }
        cb_push_back(Cb, BlockTiles);
    }

    void finish() const { noc_async_atomic_barrier(); }

private:
    static constexpr uint32_t TILE_BYTES = get_tile_size(Cb);

    const bool is_sender = get_arg_val<uint32_t>(4) == 0;
    const uint32_t receivers = get_arg_val<uint32_t>(5) - 1;
    const uint32_t first_x = get_arg_val<uint32_t>(6), first_y = get_arg_val<uint32_t>(7);
    const uint32_t last_x = get_arg_val<uint32_t>(8), last_y = get_arg_val<uint32_t>(9);
    const uint32_t ready = get_semaphore(ReadySemaphore), sent = get_semaphore(SentSemaphore);
    uint32_t blocks = 0;

    static volatile tt_l1_ptr uint32_t *word_at(uint32_t address) {
        return reinterpret_cast<volatile tt_l1_ptr uint32_t *>(address);
    }

    // NOC 1 runs the other way, so its rectangles start at their last core.
    uint64_t on_every_core(uint32_t address) const {
        return noc_index == 0 ? get_noc_multicast_addr(first_x, first_y, last_x, last_y, address)
                              : get_noc_multicast_addr(last_x, last_y, first_x, first_y, address);
    }

    template <typename Matrix>
    static void read(const Matrix &matrix, uint32_t width, Block block) {
        uint32_t to = get_write_ptr(Cb);
        for (uint32_t row = block.row; row < block.row + block.rows; ++row) {
            for (uint32_t column = 0; column < block.columns; ++column, to += TILE_BYTES)
                noc_async_read_page(row * width + block.column + column, matrix, to);
        }
        noc_async_read_barrier();
    }

    // The barrier keeps the semaphore from arriving ahead of the block.
    void send(uint32_t bytes) const {
        const uint32_t block = get_write_ptr(Cb);
        noc_semaphore_wait_min(word_at(ready), blocks * receivers);
        noc_async_write_multicast(block, on_every_core(block), bytes, receivers);
        noc_async_write_barrier();
        noc_semaphore_set(word_at(sent), blocks);
        noc_semaphore_set_multicast(sent, on_every_core(sent), receivers);
        noc_async_writes_flushed();
    }

    void receive() const {
        noc_semaphore_inc(get_noc_addr(first_x, first_y, ready), 1);
        noc_semaphore_wait(word_at(sent), blocks);
    }
};
