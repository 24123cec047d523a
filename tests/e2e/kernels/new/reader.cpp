// Asks for arguments, tensors, buffers and a semaphore in many of the ways that kernels do.
// Two statements span lines on purpose.
// lint:
#include "api/dataflow/dataflow_api.h"
#include "experimental/circular_buffer.h"
#include "helper.h"

void kernel_main() {
    uint32_t i{0};
    const uint32_t src0_addr = get_arg_val<uint32_t>(i++);
    const uint32_t src1_addr = get_arg_val<uint32_t>(i++);
    // get_arg_val<uint32_t>(i++) is only a comment.
    const uint32_t num_tiles = get_arg_val<uint32_t>(i++);
#ifdef SHIFTED
    const uint32_t shift = get_arg_val<uint32_t>(i++);
#endif
    // clang-format off
    const uint32_t start_id =
        get_arg_val<uint32_t>(i++);
    const uint32_t peer_noc_x = get_common_arg_val<uint32_t>(1);

    constexpr uint32_t left = get_compile_time_arg_val(0);
    constexpr uint32_t right = tt::CBIndex::c_0;
    constexpr auto left_args = TensorAccessorArgs<1>();
    constexpr auto right_args = TensorAccessorArgs<left_args.next_compile_time_args_offset()>();
    constexpr uint32_t flag = get_compile_time_arg_val(
        right_args.next_compile_time_args_offset());
    // clang-format on
    constexpr uint32_t tile_bytes = get_named_compile_time_arg_val("tile_bytes");
    const auto a = TensorAccessor(left_args, src0_addr, tile_bytes);
    const auto b = TensorAccessor(right_args, src1_addr, tile_bytes);
    experimental::CircularBuffer buffer(right);

    noc_semaphore_set((volatile uint32_t *)get_semaphore(flag), peer_noc_x);
    push_scaler();
    for (uint32_t tile = start_id; tile < start_id + num_tiles; ++tile) {
        cb_reserve_back(left, 1);
        buffer.reserve_back(1);
        noc_async_read_page(tile, a, get_write_ptr(left));
        noc_async_read_page(tile, b, buffer.get_write_ptr());
        noc_async_read_barrier();
        cb_push_back(left, 1);
        buffer.push_back(1);
    }
}
