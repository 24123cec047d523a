// Copies a tensor whose accessors are partly runtime arguments, and prints its distribution.
// lint: -DKERNEL_COMPILE_TIME_ARGS=1,4096,3,5,3,5,3,2,2,2,1,1,1,1,4096,3,5,3,5,3,2,2,2,1,1,1
#include "copy_page.h"

void kernel_main() {
    constexpr auto first = TensorAccessorArgs<0, 1>();
    const auto second = TensorAccessorArgs<first.next_compile_time_args_offset()>(
        first.next_common_runtime_args_offset());
    const uint32_t rest = second.next_common_runtime_args_offset();
    const auto source = TensorAccessor(first, get_common_arg_val<uint32_t>(rest));
    const auto copy = TensorAccessor(second, get_common_arg_val<uint32_t>(rest + 1));
    for (const auto &page : source.pages())
        copy_page(page.noc_addr(), copy.get_noc_addr(page.page_id()));

    const auto spec = source.dspec();
    DPRINT("{} {} {} {}\n", spec.rank(), spec.num_banks(), spec.tensor_volume(),
           spec.shard_volume());
    for (uint32_t i = 0; i < spec.tensor_shape().size(); i++)
        DPRINT("{} {} {} {} {} {}\n", spec.tensor_shape()[i], spec.tensor_strides()[i],
               spec.shard_shape()[i], spec.shard_strides()[i], spec.shard_grid()[i],
               spec.shard_grid_strides()[i]);
}
