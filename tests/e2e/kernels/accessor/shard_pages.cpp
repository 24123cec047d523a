// Copies a tensor shard by shard, and prints the pages that each iterator visits.
// lint: -DKERNEL_COMPILE_TIME_ARGS=1,4096,3,5,3,5,3,2,2,2,1,1,1,2,4096
#include "copy_page.h"

void kernel_main() {
    constexpr auto args = TensorAccessorArgs<0>();
    const auto source = TensorAccessor(args, get_common_arg_val<uint32_t>(0));
    const auto copy = TensorAccessor(TensorAccessorArgs<args.next_compile_time_args_offset()>(),
                                     get_common_arg_val<uint32_t>(1));
    for (uint32_t shard = 0; shard < source.dspec().num_shards(); shard++) {
        DPRINT << source.is_local_shard(shard);
        for (const auto &page : source.shard_pages(shard)) {
            DPRINT << " " << page.page_id();
            copy_page(page.noc_addr(), copy.get_noc_addr(page.page_id()));
            ASSERT(source.is_local_page(page.page_id()) == source.is_local_shard(shard));
            ASSERT(source.is_local_addr(page.noc_addr()) == source.is_local_shard(shard));
        }
        DPRINT << ENDL();
    }

    for (const auto &page : source.shard_pages(1, 1, 6))
        DPRINT << page.page_id() << " ";
    const auto some = copy.pages(40, 45);
    for (auto at = some.begin(); at != some.end(); at += 2)
        DPRINT << at->page_id() << " ";
    DPRINT << some.begin()[3].page_id() << ENDL();
    ASSERT(some.begin() < some.end() && some.begin() + 9 == some.end());

    const uint32_t page[] = {2, 3, 1};
    ASSERT(source.get_noc_addr(page, 16) == source.get_noc_addr(40) + 16);
    const auto [bank, offset] = source.get_bank_and_offset(page);
    ASSERT(bank == 3 && offset == 11 && source.get_bank_and_offset(40).bank_page_offset == 11);
    ASSERT(source.get_bank_base_address() == get_common_arg_val<uint32_t>(0));
    ASSERT(copy.get_bank_base_address() == get_common_arg_val<uint32_t>(1));
    static_assert(args.get_rank() == 3 && args.get_num_banks() == 5);
    static_assert(args.get_physical_num_banks() == 3 && args.num_common_runtime_args() == 0);
    const std::array<uint32_t, 3> shard{1, 2, 0};
    ASSERT(source.get_shard_noc_addr(shard) == source.get_noc_addr(42));
    ASSERT(ShardView(source).get_noc_addr(10, 0, 0) == PageView(source).get_noc_addr(42, 0, 0));
}
