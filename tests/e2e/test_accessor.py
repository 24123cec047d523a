"""TensorAccessor: every way to build one and to walk its pages, and what lies past its tensor."""

import itertools

import numpy as np
import pytest

from harness import cb, kernel

TILE = 32
TILE_BYTES = 4096
SIX_CORES = [[0, 0, 2, 1]]
SHAPE = [3, 5 * TILE, 3 * TILE]
PAGES = 45

# Each leaves shards at the tensor's edge partly empty.
PLACES = {
    "dram": {},
    "l1": {"memory": "l1"},
    "height": {"memory": "l1", "shard": {
        "strategy": "height", "shape": [4 * TILE, 3 * TILE], "core_ranges": [[0, 0, 3, 0]]}},
    "width": {"memory": "l1", "shard": {
        "strategy": "width", "shape": [15 * TILE, 2 * TILE], "core_ranges": [[6, 1, 7, 1]]}},
    "block": {"memory": "l1", "shard": {
        "strategy": "block", "shape": [6 * TILE, 2 * TILE], "core_ranges": SIX_CORES,
        "orientation": "col_major"}},
    "nd": {"memory": "l1", "shard": {
        "strategy": "nd", "shape": [2, 2 * TILE, 2 * TILE], "core_ranges": [[0, 0, 4, 0]]}},
    "nd_dram": {"shard": {
        "strategy": "nd", "shape": [2, 2 * TILE, 2 * TILE], "core_ranges": [[1, 0, 5, 0]]}},
}

COPY_PAGE = """
    void copy_page(uint64_t from, uint64_t to) {
        noc_async_read(from, get_write_ptr(0), 4096);
        noc_async_read_barrier();
        noc_async_write(get_write_ptr(0), to, 4096);
        noc_async_write_barrier();
    }
"""


def tiled(place="dram", **more):
    return {"dtype": "uint32", "shape": SHAPE, "layout": "tile", **PLACES[place], **more}


def run(bench, source, declared, *flags, **entry):
    bench.source("k.cpp", source)
    case = bench.case(tensors=declared, cbs=[cb(0, TILE_BYTES, 1)],
                      kernels=[kernel("k.cpp", **entry)])
    return bench.run(case, *flags)


def numbers(result):
    return [[int(word) for word in line.split()] for line in result.printed()]


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_a_tuple_of_accessors_hands_pages_through_every_placement(bench, device):
    tensors = {place: tiled(place, expect={"tensor": "dram"}) for place in PLACES}
    tensors["dram"] = tiled(data={"arange": 0})
    result = run(bench, COPY_PAGE + f"""
    void kernel_main() {{
        constexpr auto args = make_tensor_accessor_args_tuple<{len(PLACES)}, 0>();
        const auto accessors = make_tensor_accessor_tuple(args, 1);
        const auto any = make_abstract_tensor_accessor_wrappers(accessors);
        for (uint32_t i = 1; i < any.size(); i++)
            for (uint32_t page = 0; page < {PAGES}; page++)
                copy_page(any[i - 1].get_noc_addr(page), any[i].get_noc_addr(page));
    }}
    """, tensors, "--device", device, "--sanitize", config="writer",
                 compile_time_args=[{"accessor": name} for name in PLACES],
                 runtime_args=[0, *({"address": name} for name in PLACES)])
    result.assert_clean()


@pytest.mark.parametrize("fields", [
    ["tensor_shape"], ["shard_shape", "bank_coords"], ["num_banks", "bank_coords"],
    ["rank", "tensor_shape", "shard_shape"],
    ["rank", "num_banks", "tensor_shape", "shard_shape", "bank_coords"]], ids="+".join)
def test_fields_given_at_run_time(bench, fields):
    accessors = [{"accessor": name, "runtime": fields} for name in ("source", "copy")]
    tensors = {"source": tiled("nd", data={"arange": 0}),
               "copy": tiled("nd_dram", expect={"tensor": "source"})}
    result = run(bench, COPY_PAGE + """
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
        DPRINT("{} {} {} {}\\n", spec.rank(), spec.num_banks(), spec.tensor_volume(),
               spec.shard_volume());
        for (uint32_t i = 0; i < spec.tensor_shape().size(); i++)
            DPRINT("{} {} {} {} {} {}\\n", spec.tensor_shape()[i], spec.tensor_strides()[i],
                   spec.shard_shape()[i], spec.shard_strides()[i], spec.shard_grid()[i],
                   spec.shard_grid_strides()[i]);
    }
    """, tensors, compile_time_args=accessors,
                 common_runtime_args=[0, *accessors, {"address": "source"}, {"address": "copy"}])
    result.assert_clean()
    assert numbers(result) == [[3, 5, PAGES, 8],
                               [3, 15, 2, 4, 2, 6], [5, 3, 2, 2, 3, 2], [3, 1, 2, 1, 2, 1]]


def test_a_shard_s_pages_skip_what_lies_outside_the_tensor(bench):
    tensors = {"source": tiled("nd", data={"arange": 0}),
               "copy": tiled(expect={"tensor": "source"})}
    result = run(bench, COPY_PAGE + """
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
    """, tensors, tensors=["source", "copy"])
    result.assert_clean()
    ids = np.arange(PAGES).reshape(3, 5, 3)
    corners = itertools.product(range(0, 3, 2), range(0, 5, 2), range(0, 3, 2))
    shards = [[int(n % 5 == 0), *ids[z:z + 2, y:y + 2, x:x + 2].flat]
              for n, (z, y, x) in enumerate(corners)]
    assert numbers(result) == [*shards, [5, 17, 40, 42, 44, 43]]


def test_words_and_specifications_written_by_hand(bench):
    """The expected numbers are worked out from upstream's formulas."""
    spread = [4, 4, 2, 2, 0x0202_0102]  # 4x4 pages in 2x2 shards, on tiles 1,2 and 2,2
    result = run(bench, """
    using namespace tensor_accessor;

    void show(uint64_t address) {
        DPRINT("{} {} ", uint32_t(NOC_UNICAST_ADDR_X(address)), uint32_t(address));
    }

    void show_pages(const auto &accessor) {
        for (uint32_t page : {0, 3, 9, 15})
            show(accessor.get_noc_addr(page));
        DPRINT("{}\\n", accessor.get_aligned_page_size());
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
    """, {}, common_runtime_args=[100],
                 compile_time_args=[1, 32, 2, 2, *spread, 1, 32, 2, 2 | 1 << 31, *spread, 128 | 2])
    result.assert_clean()
    round_robin = [1, 1000, 2, 1032, 1, 1160, 2, 1224, 32]
    interleaved = [17, 1024, 17, 1024, 17, 1152, 18, 1152, 100]
    assert numbers(result) == [
        round_robin,
        [1, 1000, 2, 1010, 1, 1050, 2, 1070, 10],
        [1, 1000, 1, 1160, 2, 1032, 2, 1224, 32],
        round_robin, interleaved, interleaved]


PAST_THE_TENSOR = """
    void kernel_main() {
        const uint32_t base = get_common_arg_val<uint32_t>(0);
        const auto tensor = TensorAccessor(TensorAccessorArgs<0>(), base);
        const uint32_t outside[] = {0, 0, 3};
        const volatile uint64_t addresses[] = {
            tensor.get_noc_addr(44),
            tensor.get_noc_addr(45),
            tensor.get_noc_addr(UINT32_MAX),
            tensor.get_noc_addr(outside),
            tensor.get_shard_noc_addr(12),
            tensor.pages(40, 50).begin()[5].noc_addr(),
        };
        noc_async_read(addresses[get_arg_val<uint32_t>(0)], get_write_ptr(0), 64); // <-
        noc_async_read_barrier();
    }
"""


@pytest.mark.parametrize("choice", range(6))
def test_an_address_past_a_sharded_tensor_is_a_fault_only_when_used(bench, choice):
    result = run(bench, PAST_THE_TENSOR, {"image": tiled("nd", data={"fill": 0})},
                 tensors=["image"], runtime_args=[choice])
    if choice == 0:
        result.assert_clean()
    else:
        assert result.lines("out-of-bounds") == bench.source("k.cpp", PAST_THE_TENSOR)
        assert "image" in result.findings[0]["message"]


def test_missing_run_time_fields_are_reported(bench):
    source = """
    void kernel_main() {
        const auto tensor = TensorAccessor(TensorAccessorArgs<0, 0>(), 0); // <-
        DPRINT << tensor.get_noc_addr(0);
    }
    """
    result = run(bench, source, {}, compile_time_args=[1 | 16, 32, 2, 1, 2, 2, 0x102],
                 common_runtime_args=[4])
    assert result.lines("arg-range") == bench.source("k.cpp", source)


def test_an_interleaved_tensor_has_no_shards(bench):
    result = run(bench, """
    void kernel_main() {
        constexpr auto args = TensorAccessorArgs<0>();
        const auto tensor = TensorAccessor(args, 0);
        if constexpr (args.is_sharded)
            for (const auto &page : tensor.shard_pages(0))
                DPRINT << page.page_id();
        DPRINT << tensor.is_local_page(0);
    }
    """, {}, compile_time_args=[2, 32])
    assert result.status == 2
    assert result.output.count("error: static assertion failed: TensorAccessor: this call") == 1
