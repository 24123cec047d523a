// The benchmark's inner loops. Runtime arguments: which, its rounds, and the core's page of output.
#include "api/dataflow/dataflow_api.h"

#include "round.h"

enum Loop : uint32_t { INTEGER, SMALL_READS, TILE_READS, HAND_OVER };

constexpr uint32_t CB = 0;
constexpr uint32_t TILE_BYTES = 2048;
constexpr uint32_t FACE_ROW_BYTES = 32;
constexpr uint32_t TILES = 64; // in each tensor, and read between two barriers

constexpr auto l1_args = TensorAccessorArgs<0>();
constexpr auto dram_args = TensorAccessorArgs<l1_args.next_compile_time_args_offset()>();
constexpr auto out_args = TensorAccessorArgs<dram_args.next_compile_time_args_offset()>();

template <typename Source>
FORCE_INLINE void read_in_batches(uint32_t rounds, uint32_t bytes, Source source) {
    const uint32_t buffer = get_write_ptr(CB);
    for (uint32_t done = 0; done < rounds; done += TILES) {
        for (uint32_t slot = 0; slot < TILES; ++slot)
            noc_async_read(source(slot), buffer + slot * bytes, bytes);
        noc_async_read_barrier();
    }
}

// One barrier and one push for each tile, through a buffer of two pages.
template <typename Tensor>
FORCE_INLINE void hand_over(uint32_t rounds, const Tensor &tiles) {
    [[maybe_unused]] const auto out = TensorAccessor(out_args, get_common_arg_val<uint32_t>(2));
    [[maybe_unused]] const uint32_t own_page = get_arg_val<uint32_t>(2);
    for (uint32_t round = 0; round < rounds; ++round) {
#ifdef COMPILE_FOR_NCRISC
        cb_reserve_back(CB, 1);
        noc_async_read_page(round % TILES, tiles, get_write_ptr(CB));
        noc_async_read_barrier();
        cb_push_back(CB, 1);
#else
        cb_wait_front(CB, 1);
        noc_async_write_page(own_page, out, get_read_ptr(CB));
        noc_async_writes_flushed();
        cb_pop_front(CB, 1);
#endif
    }
    noc_async_write_barrier();
}

void kernel_main() {
    const uint32_t rounds = get_arg_val<uint32_t>(1);
    const auto in_l1 = TensorAccessor(l1_args, get_common_arg_val<uint32_t>(0));
    const auto in_dram = TensorAccessor(dram_args, get_common_arg_val<uint32_t>(1));
    const uint64_t first_tile = in_l1.get_noc_addr(0);
    switch (get_arg_val<uint32_t>(0)) {
    case INTEGER:
        memset(reinterpret_cast<void *>(get_write_ptr(CB)), 0, TILES * TILE_BYTES);
        integer_rounds(reinterpret_cast<volatile uint32_t *>(get_write_ptr(CB)), rounds);
        break;
    case SMALL_READS:
        read_in_batches(rounds, FACE_ROW_BYTES,
                        [&](uint32_t slot) { return first_tile + slot * FACE_ROW_BYTES; });
        break;
    case TILE_READS:
        read_in_batches(rounds, TILE_BYTES,
                        [&](uint32_t slot) { return in_dram.get_noc_addr(slot); });
        break;
    default:
        hand_over(rounds, in_dram);
    }
}
