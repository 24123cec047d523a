"""TensorAccessor: every way to build one and to walk its pages, and what lies past its tensor."""

import itertools

import numpy as np
import pytest

from harness import cb, kernel, kernel_text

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

COPY_PAGE = kernel_text("accessor/copy_page.h")


def tiled(place="dram", **more):
    return {"dtype": "uint32", "shape": SHAPE, "layout": "tile", **PLACES[place], **more}


def run(bench, source, declared, *flags, **entry):
    bench.source("copy_page.h", COPY_PAGE)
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
    result = run(bench, kernel_text("accessor/tuple.cpp"), tensors, "--device", device,
                 config="writer", defines={"PLACES": len(PLACES), "PAGES": PAGES},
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
    result = run(bench, kernel_text("accessor/runtime_fields.cpp"), tensors,
                 compile_time_args=accessors,
                 common_runtime_args=[0, *accessors, {"address": "source"}, {"address": "copy"}])
    result.assert_clean()
    assert numbers(result) == [[3, 5, PAGES, 8],
                               [3, 15, 2, 4, 2, 6], [5, 3, 2, 2, 3, 2], [3, 1, 2, 1, 2, 1]]


def test_a_shard_s_pages_skip_what_lies_outside_the_tensor(bench):
    tensors = {"source": tiled("nd", data={"arange": 0}),
               "copy": tiled(expect={"tensor": "source"})}
    result = run(bench, kernel_text("accessor/shard_pages.cpp"), tensors,
                 tensors=["source", "copy"])
    [warning] = result.findings
    assert result.status == 0 and "the coordinates are those of shard 10," in warning["message"]
    ids = np.arange(PAGES).reshape(3, 5, 3)
    corners = itertools.product(range(0, 3, 2), range(0, 5, 2), range(0, 3, 2))
    shards = [[int(n % 5 == 0), *ids[z:z + 2, y:y + 2, x:x + 2].flat]
              for n, (z, y, x) in enumerate(corners)]
    assert numbers(result) == [*shards, [5, 17, 40, 42, 44, 43]]


def test_words_and_specifications_written_by_hand(bench):
    """The expected numbers are worked out from upstream's formulas."""
    spread = [4, 4, 2, 2, 0x0202_0102]  # 4x4 pages in 2x2 shards, on tiles 1,2 and 2,2
    result = run(bench, kernel_text("accessor/by_hand.cpp"), {}, common_runtime_args=[100],
                 compile_time_args=[1, 32, 2, 2, *spread, 1, 32, 2, 2 | 1 << 31, *spread, 128 | 2])
    result.assert_clean()
    round_robin = [1, 1000, 2, 1032, 1, 1160, 2, 1224, 32]
    interleaved = [17, 1024, 17, 1024, 17, 1152, 18, 1152, 100]
    assert numbers(result) == [
        round_robin,
        [1, 1000, 2, 1010, 1, 1050, 2, 1070, 10],
        [1, 1000, 1, 1160, 2, 1032, 2, 1224, 32],
        round_robin, interleaved, interleaved]


PAST_THE_TENSOR = kernel_text("accessor/past_the_tensor.cpp")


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
    source = kernel_text("accessor/missing_fields.cpp")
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
