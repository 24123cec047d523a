// Brings the blocks of B to a column of cores, then writes this core's part of C. Tensors: B, C.
#include "../common/tensors.h"
#include "multicast.h"

namespace {

void write_result(Block part) {
    const auto c = tensor<0, 1>();
    cb_wait_front(CB_C, part.tiles());
    uint32_t from = get_read_ptr(CB_C);
    for (uint32_t row = part.row; row < part.row + part.rows; ++row) {
        for (uint32_t column = 0; column < part.columns; ++column, from += get_tile_size(CB_C))
            noc_async_write_page(row * N_TILES + part.column + column, c, from);
    }
    noc_async_write_barrier();
    cb_pop_front(CB_C, part.tiles());
}

} // namespace

void kernel_main() {
    const Block part = own_part();
    if (part.tiles() == 0)
        return;
    const auto b = tensor<0, 0>();
    Multicast<CB_B, B_BLOCK_TILES, 2, 3> column_of_cores;
    for (uint32_t k = 0; k < K_TILES; k += BLOCK_DEPTH)
        column_of_cores.push(b, N_TILES, {k, depth_at(k), part.column, part.columns});
    column_of_cores.finish();
    write_result(part);
}
