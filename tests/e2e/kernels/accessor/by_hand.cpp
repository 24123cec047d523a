// Prints addresses from accessors whose words and specifications are written by hand.
// lint: -DKERNEL_COMPILE_TIME_ARGS=1,32,2,2,4,4,2,2,1,1,32,2,2,4,4,2,2,1,130
using namespace tensor_accessor;

void show(uint64_t address) {
    DPRINT("{} {} ", uint32_t(NOC_UNICAST_ADDR_X(address)), uint32_t(address));
}

void show_pages(const auto &accessor) {
    for (uint32_t page : {0, 3, 9, 15})
        show(accessor.get_noc_addr(page));
    DPRINT("{}\n", accessor.get_aligned_page_size());
}

void kernel_main() {
    constexpr auto round_robin = TensorAccessorArgs<0>();
    static_assert(round_robin.num_compile_time_args() == 9);
    static_assert(sizeof TensorAccessor(round_robin, 0) == 8, "the tables are not copied");
    show_pages(TensorAccessor(round_robin, 1000));
    show_pages(TensorAccessor(round_robin, 1000, 10));
    show_pages(TensorAccessor(TensorAccessorArgs<9>(), 1000));
    const DistributionSpec<2, 2> spec({4, 4}, {2, 2}, {0x102, 0x202});
    show_pages(TensorAccessor(spec, 1000, 32));

    constexpr auto sized_late = TensorAccessorArgs<18, 0>();
    static_assert(sized_late.next_compile_time_args_offset() == 19);
    static_assert(sized_late.next_common_runtime_args_offset() == 1);
    show_pages(TensorAccessor(sized_late, 1024));
    show_pages(TensorAccessor(make_interleaved_dspec<true>(), 1024, 100));
}
