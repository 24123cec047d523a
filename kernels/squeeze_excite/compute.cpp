// The two layers of a squeeze-and-excite block, on the operands that sek_reader.cpp brings:
//
//   hidden = relu(input x weights 1 + bias 1)
//   gates = sigmoid(hidden x weights 2 + bias 2)
//
// A layer's weights are the sum of two bfloat16 terms, one above the other; all else is float32.
// Each core makes the whole of `hidden`, and its own columns of `gates`.
//
// Compile-time arguments: the tiles of `input` and of `hidden`. Runtime: this core's columns.
#include "api/compute/compute_kernel_api.h"
#include "api/compute/eltwise_unary/relu.h"
#include "api/compute/matmul.h"
#include "api/compute/tile_move_copy.h"

namespace {

constexpr uint32_t INPUTS = get_compile_time_arg_val(0);
constexpr uint32_t HIDDEN = get_compile_time_arg_val(1);
constexpr uint32_t TERMS = 2;

// Its buffers, and the tiles of its input.
struct Layer {
    uint32_t input, weights, bias, output;
    uint32_t depth;
};

constexpr Layer FIRST = {0, 1, 2, 5, INPUTS};
constexpr Layer SECOND = {FIRST.output, 3, 4, 16, HIDDEN};

// The products are added to the bias in DST. SrcA takes the bias and the weights in turn.
void sum_column(const Layer &layer, uint32_t column, uint32_t columns) {
    reconfig_data_format_srca(layer.bias);
    copy_tile_init(layer.bias);
    copy_tile(layer.bias, column, 0);
    reconfig_data_format_srca(layer.weights);
    matmul_init(layer.input, layer.weights);
    for (uint32_t row = 0; row < TERMS * layer.depth; ++row)
        matmul_tiles(layer.input, layer.weights, row % layer.depth, row * columns + column, 0);
}

template <typename Activation>
void run_layer(const Layer &layer, uint32_t columns, Activation activation) {
    cb_wait_front(layer.input, layer.depth);
    cb_wait_front(layer.weights, TERMS * layer.depth * columns);
    cb_wait_front(layer.bias, columns);
    for (uint32_t column = 0; column < columns; ++column) {
        tile_regs_acquire();
        sum_column(layer, column, columns);
        activation();
        tile_regs_commit();
        cb_reserve_back(layer.output, 1);
        tile_regs_wait();
        pack_tile(0, layer.output);
        tile_regs_release();
        cb_push_back(layer.output, 1);
    }
    cb_pop_front(layer.input, layer.depth);
    cb_pop_front(layer.weights, TERMS * layer.depth * columns);
    cb_pop_front(layer.bias, columns);
}

} // namespace

void kernel_main() {
    const uint32_t columns = get_arg_val<uint32_t>(0);
    compute_kernel_hw_startup<SrcOrder::Reverse>(FIRST.input, FIRST.weights, FIRST.output);
    relu_tile_init();
    run_layer(FIRST, HIDDEN, [] { relu_tile(0); });
    if (columns == 0)
        return;
    sigmoid_tile_init();
    run_layer(SECOND, columns, [] { sigmoid_tile(0); });
}
