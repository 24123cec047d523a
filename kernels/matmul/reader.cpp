// Brings the blocks of A to a row of cores. Tensors: A.
#include "../common/tensors.h"
#include "multicast.h"

void kernel_main() {
    const Block part = own_part();
    if (part.tiles() == 0)
        return;
    const auto a = tensor<0, 0>();
    Multicast<CB_A, A_BLOCK_TILES, 0, 1> row_of_cores;
    for (uint32_t k = 0; k < K_TILES; k += BLOCK_DEPTH)
        row_of_cores.push(a, K_TILES, {part.row, part.rows, k, depth_at(k)});
    row_of_cores.finish();
}
