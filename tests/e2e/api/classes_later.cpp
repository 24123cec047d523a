// Noc with NocOptions, at the global names, and what has been added to it since April 2026.
#include "api/core_local_mem.h"
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/dataflow_buffer.h"
#include "api/dataflow/endpoints.h"
#include "api/tensor/noc_traits.h"

#include "checks.h"

constexpr auto l1_args = TensorAccessorArgs<result_args.next_compile_time_args_offset()>();
constexpr auto sharded_args = TensorAccessorArgs<l1_args.next_compile_time_args_offset()>();

// An end of the kernel's own.
struct Anywhere {};
template <>
struct noc_traits_t<Anywhere> {
    struct dst_args_type {
        uint64_t address;
    };
    template <Noc::AddressType>
    static uint64_t dst_addr(Anywhere, const Noc &, dst_args_type args) {
        return args.address;
    }
};

const Noc noc(NOC);
const DataflowBuffer outbox(OUTBOX), inbox(DFBBindingToken{INBOX});

void reads() {
    check_read([](uint64_t, uint32_t) {
        noc.async_read<NocOptions::TXN_ID | NocOptions::CUSTOM_VC>(
            source(), inbox, MOVED, {.page_id = row}, {}, {.vc = 2, .trid = 3});
        noc.async_read_barrier<NocOptions::TXN_ID>({.trid = 3});
    });
    check_read([](uint64_t, uint32_t) {
        noc.set_async_read_state<NocOptions::TXN_ID, MOVED>(source(), MOVED, {row}, {.trid = 4});
        noc.async_read_with_state<NocOptions::TXN_ID, MOVED>(source(), inbox, MOVED, {row}, {},
                                                             {.trid = 4});
        spin_until([] { return noc.is_read_trid_flushed(4); });
        noc_async_read_set_trid(0, NOC);
    });
}

void writes() {
    check_write([](uint32_t, uint64_t to) {
        noc.async_write<NocOptions::POSTED>(outbox, Anywhere{}, MOVED, {}, {to}, {});
        noc.async_writes_flushed<NocOptions::POSTED>();
    });
    check_arrival([](uint32_t, uint64_t to) {
        noc.async_write<NocOptions::TXN_ID>(outbox, Anywhere{}, MOVED, {}, {to}, {.trid = 5});
        noc.async_write_barrier<NocOptions::TXN_ID>({.trid = 5});
        noc_async_write_set_trid(0, NOC);
    });
    check_arrival([](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) {
            noc.inline_dw_write<NocOptions::INLINE_L1>(Anywhere{}, *words(from + at), {to + at});
        });
        outbox.write_barrier(noc);
    });
}

// The first shard is this core's, so it can be the local end. The row passes through both.
void shards() {
    const auto sharded = TensorAccessor(sharded_args, get_common_arg_val<uint32_t>(3));
    check_read([&](uint64_t, uint32_t) {
        noc.async_read(source(), sharded, MOVED, {.page_id = row}, {.page_id = 1});
        noc.async_read_barrier();
        noc.async_write(ShardView(sharded), ShardView(sharded), MOVED,
                        {.shard_id = 0, .offset_bytes = ROW}, {.shard_id = 1});
        noc.async_write_barrier();
        noc.async_read(AbstractTensorAccessorWrapper(sharded), inbox, MOVED, {.page_id = 2}, {});
        noc.async_read_barrier();
    });
}

void zeros() {
    constexpr uint32_t BYTES = 2 * MEM_ZEROS_SIZE + 16;
    const CircularBuffer scratch(LONG_INBOX);
    const CoreLocalMem<volatile uint32_t> memory(scratch.get_write_ptr());
    fill(memory.get_address(), BYTES + WORD);
    noc.async_write_zeros(scratch, BYTES);
    noc.write_zeros_l1_barrier();
    for (uint32_t i = 0; i <= BYTES / WORD; i++)
        ASSERT(memory[i] == (i < BYTES / WORD ? 0 : FILLER));

    check_write([&](uint32_t, uint64_t) {
        noc.async_write_zeros(result(), 16, {.page_id = row - 1, .offset_bytes = 16}, scratch);
        noc.write_zeros_dram_barrier();
        noc.async_read(result(), inbox, MOVED, {.page_id = row - 1}, {});
        noc.async_read_barrier();
        each_word([](uint32_t at) {
            ASSERT(*words(inbox.get_read_ptr() + at) == (at / 16 == 1 ? 0 : FILLER));
        });
        noc.async_write(outbox, result(), MOVED, {}, {.page_id = row - 1});
        noc.async_writes_flushed();
    });
}

void kernel_main() {
    reads();
    writes();
    shards();
    zeros();
}
