// Reads the operands of a squeeze-and-excite block, two small matrix products, each operand into a
// circular buffer that holds all of it. Every core takes the whole first layer, and its share of
// the second layer's columns. Sizes are in tiles, and weights have twice their layer's input rows.
//
//   CB 0  input      1 x INPUTS            float32
//   CB 1  weights 1  2 INPUTS x HIDDEN     bfloat16
//   CB 2  bias 1     1 x HIDDEN            float32
//   CB 3  weights 2  2 HIDDEN x OUTPUTS    bfloat16
//   CB 4  bias 2     1 x OUTPUTS           float32
//
// Tensors: these five, in that order.
#include "common/tensors.h"
#include "common/work.h"

namespace {

constexpr uint32_t INPUTS = get_compile_time_arg_val(0);
constexpr uint32_t HIDDEN = get_compile_time_arg_val(1);
constexpr uint32_t OUTPUTS = get_compile_time_arg_val(2);
constexpr uint32_t CORES = get_compile_time_arg_val(3);
constexpr uint32_t GRID_WIDTH = get_compile_time_arg_val(4);
constexpr uint32_t TENSORS = 5;

// An operand's number is that of its tensor and of its buffer.
enum : uint32_t { INPUT, WEIGHTS_1, BIAS_1, WEIGHTS_2, BIAS_2 };

// Starts to read some columns of a matrix, row by row. Returns how many tiles that is.
template <uint32_t Operand, uint32_t Rows, uint32_t Columns>
FORCE_INLINE uint32_t start_reading(Range columns = {0, Columns}) {
    constexpr uint32_t TILE_BYTES = tensor_args<TENSORS, Operand>().get_aligned_page_size();
    const auto matrix = tensor<TENSORS, Operand>();
    const uint32_t tiles = Rows * columns.size();
    cb_reserve_back(Operand, tiles);
    uint32_t to = get_write_ptr(Operand);
    for (uint32_t row = 0; row < Rows * Columns; row += Columns) {
#pragma GCC unroll 4
        for (uint32_t tile = row + columns.begin; tile < row + columns.end; ++tile) {
            noc_async_read<TILE_BYTES>(matrix.get_noc_addr(tile), to, TILE_BYTES);
            to += TILE_BYTES;
        }
    }
    return tiles;
}

void read_first_layer() {
    const uint32_t input = start_reading<INPUT, 1, INPUTS>();
    const uint32_t weights = start_reading<WEIGHTS_1, 1, 2 * INPUTS * HIDDEN>();
    const uint32_t bias = start_reading<BIAS_1, 1, HIDDEN>();
    noc_async_read_barrier();
    cb_push_back(INPUT, input);
    cb_push_back(WEIGHTS_1, weights);
    cb_push_back(BIAS_1, bias);
}

// These reads go on while the compute kernel works on the first layer.
void read_second_layer(Range columns) {
    const uint32_t weights = start_reading<WEIGHTS_2, 2 * HIDDEN, OUTPUTS>(columns);
    const uint32_t bias = start_reading<BIAS_2, 1, OUTPUTS>(columns);
    noc_async_read_barrier();
    cb_push_back(WEIGHTS_2, weights);
    cb_push_back(BIAS_2, bias);
}

} // namespace

void kernel_main() {
    const uint32_t core = core_number(GRID_WIDTH);
    if (core >= CORES)
        return;
    read_first_layer();
    const Range columns = Range{0, OUTPUTS}.part(core, CORES);
    if (!columns.empty())
        read_second_layer(columns);
}
