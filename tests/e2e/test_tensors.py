"""Tensors from a case to a kernel and back, against layouts worked out here with NumPy."""

import random

import numpy as np
import pytest

from harness import cb, kernel, kernel_text

BOARDS = {"p150": (11, 10, 8), "p100": (11, 10, 7), "n150": (8, 8, 12)}  # columns, rows, banks
DTYPES = {"float32": "f4", "bfloat16": "u2", "bfloat8_b": "f4", "bfloat4_b": "f4",
          "int32": "i4", "uint32": "u4", "uint16": "u2", "uint8": "u1"}
BLOCK_BITS = {"bfloat8_b": 8, "bfloat4_b": 4}
RUNTIME_FIELDS = [[], ["tensor_shape"], ["shard_shape", "bank_coords"],
                  ["num_banks", "bank_coords"], ["rank", "tensor_shape", "shard_shape"],
                  ["rank", "num_banks", "tensor_shape", "shard_shape", "bank_coords"]]

# For each pair of tensors, copies the first's pages to the second's.
COPY_PAGES = kernel_text("tensors/copy_pages.cpp")


def copier(bench, pairs):
    """A kernel and its buffer. A pair is (from, to, pages, page bytes, run-time fields)."""
    bench.source("copy.cpp", COPY_PAGES)
    words, addresses = [], []
    for source, target, pages, size, runtime in pairs:
        words += [pages, size, {"accessor": source, "runtime": runtime}, {"accessor": target}]
        addresses += [{"address": source}, {"address": target}]
    return {"cbs": [cb(0, 4096, 1)],
            "kernels": [kernel("copy.cpp", "writer", compile_time_args=words,
                               common_runtime_args=addresses, defines={"PAIRS": len(pairs)})]}


def run_idle(bench, tensors, *flags):
    bench.source("idle.cpp", "void kernel_main() {}")
    return bench.run(bench.case(tensors=tensors, kernels=[kernel("idle.cpp")]), *flags)


def round_up(value, multiple):
    return -(-value // multiple) * multiple


def quantise(blocks, bits):
    """The exponents and signed magnitudes of rows of 16, from the format's definition."""
    exponents = np.frexp(np.abs(blocks).max(-1, keepdims=True))[1] - 1
    most = 2 ** (bits - 1) - 1
    return exponents, np.clip(np.rint(blocks / 2.0 ** (exponents - bits + 2)), -most, most)


def pack_blocks(tiles, bits):
    exponents, steps = quantise(tiles.reshape(len(tiles), -1, 16), bits)
    codes = (np.abs(steps) + (steps < 0) * 2 ** (bits - 1)).astype("u1").reshape(len(tiles), -1)
    if bits == 4:
        codes = codes[:, 0::2] | codes[:, 1::2] << 4
    head = (exponents[..., 0] + 127).astype("u1")
    return np.hstack([np.pad(head, [(0, 0), (0, -head.shape[1] % 16)]), codes])


def page_bytes(array, tensor):
    """The bytes of each page, in the order of page ids."""
    width = array.shape[-1]
    high, wide = tensor.get("tile") or (1, tensor.get("shard", {}).get("shape", [width])[-1])
    stack = array.reshape(-1, *np.atleast_2d(array).shape[-2:])
    padding = 0x4040 if tensor["dtype"] == "bfloat16" else 3
    stack = np.pad(stack, [(0, 0), (0, -stack.shape[1] % high), (0, -width % wide)],
                   constant_values=padding)
    pages = stack.reshape(-1, high, stack.shape[2] // wide, wide).swapaxes(1, 2)
    if "tile" in tensor:
        pages = pages.reshape(-1, max(high // 16, 1), min(high, 16), wide // 16, 16).swapaxes(2, 3)
    if tensor.get("transpose_tile"):
        pages = pages.transpose(0, 2, 1, 4, 3)
    pages = np.ascontiguousarray(pages).reshape(-1, high * wide)
    bits = BLOCK_BITS.get(tensor["dtype"])
    return pack_blocks(pages, bits) if bits else pages.view("u1")


def invent_shard(rng, strategy, shape, unit, grid):
    columns, rows = rng.randint(1, min(grid[0], 4)), rng.randint(1, min(grid[1], 3))
    x, y = rng.randint(0, grid[0] - columns), rng.randint(0, grid[1] - rows)
    orientation = rng.choice(["row_major", "col_major"])
    shape = [1] * (2 - len(shape)) + shape
    if strategy == "nd":
        sizes = [rng.randint(1, size) for size in shape[-rng.randint(2, len(shape)):]]
    else:
        down = {"height": columns * rows, "width": 1,
                "block": rows if orientation == "row_major" else columns}[strategy]
        lines = int(np.prod(shape[:-2])) * round_up(shape[-2], unit[0])
        sizes = [-(-lines // down), -(-shape[-1] // (columns * rows // down))]
    sizes[-2:] = map(round_up, sizes[-2:], unit)
    return {"strategy": strategy, "shape": sizes, "orientation": orientation,
            "core_ranges": [[x, y, x + columns - 1, y + rows - 1]]}


def invent(rng, dtype, strategy, board):
    """A tensor's entry, and data for it."""
    shape = [rng.randint(1, most) for most in [3, 3, 70, 90][-rng.choice([1, 2, 3, 4, 4]):]]
    tensor = {"dtype": dtype, "memory": rng.choice(["dram", "l1"]), "padding": 3}
    if dtype in BLOCK_BITS or rng.random() < 0.5:
        tensor.update(layout="tile", tile=[rng.choice([1, 2, 4, 8, 16, 32]), rng.choice([16, 32])])
        tensor["transpose_tile"] = tensor["tile"][0] >= 16 and rng.random() < 0.5
    if strategy:
        columns, rows, banks = BOARDS[board]
        grid = (banks, 1) if tensor["memory"] == "dram" else (columns, rows)
        tensor["shard"] = invent_shard(rng, strategy, shape, tensor.get("tile", (1, 1)), grid)
    numbers = np.random.default_rng(rng.randrange(2 ** 32))
    if dtype in BLOCK_BITS:
        return tensor, (numbers.integers(1, 4096, shape) / 64 - 32.25 + 1 / 128).astype("f4")
    size = int(np.prod(shape)) * np.dtype(DTYPES[dtype]).itemsize
    return tensor, np.frombuffer(numbers.bytes(size), DTYPES[dtype]).reshape(shape)


def check_placement(bench, board, seed):
    rng = random.Random(seed)
    strategies = [None, "height", "width", "block", "nd", "nd", "block", None] * 2
    rng.shuffle(strategies)
    tensors, pairs, wanted = {}, [], {}
    for i, (dtype, strategy) in enumerate(zip([*DTYPES] * 2, strategies)):
        tensor, array = invent(rng, dtype, strategy, board)
        pages = wanted[f"pages{i}"] = page_bytes(array, tensor)
        tensors[f"in{i}"] = {**tensor, "data": bench.array(f"in{i}", array)}
        tensors[f"pages{i}"] = {"dtype": "uint8", "shape": pages.shape}
        pairs.append((f"in{i}", f"pages{i}", *pages.shape, rng.choice(RUNTIME_FIELDS)))
    result = bench.run(bench.case(device=board, tensors=tensors, **copier(bench, pairs)))
    result.assert_clean()
    for source, target, *_ in pairs:
        np.testing.assert_array_equal(result.tensor(target), wanted[target], str(tensors[source]))


@pytest.mark.parametrize("seed, board", [(0, "p150"), (1, "p100"), (2, "n150"),
                                         (3, "p150"), (4, "p100"), (5, "n150")])
def test_the_accessor_finds_each_page_where_the_host_put_it(bench, seed, board):
    check_placement(bench, board, seed)


@pytest.mark.parametrize("dtype", BLOCK_BITS)
def test_transposed_blocks_are_expected_as_they_are_stored(bench, dtype):
    values = bench.array("x", np.random.default_rng(0).normal(size=(2, 37, 45)).astype("f4"))
    tensor = {"dtype": dtype, "layout": "tile", "transpose_tile": True, "data": values,
              "padding": 5, "expect": values, "expect_padding": 5}
    by_rows = {"dtype": dtype, "layout": "tile", "data": values, "padding": 5}
    result = run_idle(bench, {"x": tensor, "rows": by_rows})
    result.assert_clean()
    assert not np.array_equal(result.tensor("x"), result.tensor("rows"))


@pytest.mark.quick
def test_addresses_are_upstreams(bench):
    """Worked out from tt-metal's allocator and accessor, so the two cannot drift together."""
    bench.source("addresses.cpp", kernel_text("tensors/addresses.cpp"))
    tensors = {
        "found": {"dtype": "uint32", "shape": [1, 6], "memory": "l1",
                  "shard": {"strategy": "height", "shape": [1, 6], "core_ranges": [[0, 0, 0, 0]]}},
        "dram": {"dtype": "uint16", "shape": [20, 40]},
        "l1": {"dtype": "uint8", "shape": [130, 10], "memory": "l1"},
        "nd": {"dtype": "bfloat16", "shape": [2, 3, 96, 64], "layout": "tile", "memory": "l1",
               "shard": {"strategy": "nd", "shape": [1, 2, 64, 64], "core_ranges": [[0, 0, 2, 0]]}},
    }
    result = bench.run(bench.case(device="n150", tensors=tensors,
                                  kernels=[kernel("addresses.cpp", tensors=tensors)]))
    result.assert_clean()
    l1 = 0x16E000 - 32 - 64
    wanted = [(0, 1, 2 ** 30 + 32 + 96), (19, 18, l1 + 16), (19, 18, l1 - 24 * 2048 + 17 * 2048)]
    assert result.tensor("found").view("u8")[0].tolist() == [
        y << 42 | x << 36 | address for x, y, address in wanted]


def test_files_give_the_same_values_however_numpy_saved_them(bench):
    values = np.arange(2 * 3 * 5).reshape(2, 3, 5)
    tensors = {}
    for i, descr in enumerate(o + t for t in "i1 u1 i4 u4 i8 u8 f2 f4 f8".split() for o in "<>"):
        array = values.astype(descr, order="CF"[i // 2 % 2])
        with open(bench.folder / f"{i}.npy", "wb") as file:
            np.lib.format.write_array(file, array, version=(i % 3 + 1, 0))
        for dtype in "float32", "bfloat16", "int32", "uint8":
            tensors[f"{dtype}_{i}"] = {"dtype": dtype, "data": f"{i}.npy", "expect": {"arange": 0}}
    odd = {"bools": np.array([True, False]), "scalar": np.float64(2.5),
           "halves": np.arange(2 ** 16).astype("u2").view("f2"),
           "raw": np.array([0x3F80, 0xC000], "u2").view("V2")}
    others = {name: {"dtype": "float32", "data": bench.array(name, odd[name])} for name in odd}
    others["swapped"] = {"dtype": "bfloat16", "data": bench.array("b", np.array([0x3F80], ">u2"))}
    result = run_idle(bench, {**tensors, **others})
    result.assert_clean()
    for name in tensors:
        np.testing.assert_array_equal(result.tensor(name), values, name)
    for name, wanted in {**odd, "raw": [1, -2], "swapped": [1]}.items():
        np.testing.assert_array_equal(result.tensor(name), wanted, name)


def test_dumps_hold_what_was_stored(bench):
    values = (np.random.default_rng(1).integers(-4000, 4000, (3, 5, 48)) / 64).astype("f4")
    path = bench.array("values", values)
    names = ["bfloat16", *BLOCK_BITS]
    result = run_idle(bench, {
        name: {"dtype": name, "layout": "tile", "data": path, "expect": path} for name in names})
    result.assert_clean()
    fractions, exponents = np.frexp(values)
    wanted = {"bfloat16": np.ldexp(np.rint(fractions * 256) / 256, exponents)}
    for name, bits in BLOCK_BITS.items():
        exponents, steps = quantise(values.reshape(-1, 16), bits)
        wanted[name] = (steps * 2.0 ** (exponents - bits + 2)).reshape(values.shape)
    for name in names:
        assert result.tensor(name).dtype == np.float32
        np.testing.assert_array_equal(result.tensor(name), wanted[name], name)


@pytest.mark.parametrize("key, dtype, array, words", [
    ("data", "uint32", np.array([[1, 2, 3], [4, -5, 6]]), "a.npy has -5 at [1, 1]"),
    ("expect", "int32", np.asfortranarray([[1, 2, 2 ** 40], [4, 5, 6]]), "1099511627776 at [0, 2]"),
    ("data", "uint8", np.full((2, 3), 0.5), "0.5 at [0, 0]"),
    ("data", "float32", np.full((2, 3), 1e300), "1e+300 at [0, 0]"),
    ("data", "bfloat16", np.ones((2, 3), "i2"), "raw bits as uint16"),
    ("expect", "uint8", np.ones((3, 2), "u1"), "has shape [3, 2], but tensor 't' has shape [2, 3]"),
    ("data", "uint8", np.full((2, 3), None), "Python objects"),
])
def test_a_file_that_does_not_fit_is_refused(bench, key, dtype, array, words):
    result = run_idle(bench, {"t": {"dtype": dtype, "shape": [2, 3], key: bench.array("a", array)}})
    assert result.status == 2
    assert "case.yaml:" in result.output and words in result.output


def test_a_mismatch_says_what_and_where(bench):
    wanted = np.arange(64 * 96, dtype="u4").reshape(64, 96)
    wanted[3, 40] = 7
    tiled = {"dtype": "uint32", "shape": [64, 96], "layout": "tile"}
    tensors = {"a": {**tiled, "data": {"arange": 0}},
               "b": {**tiled, "expect": bench.array("wanted", wanted)}}
    result = bench.run(bench.case(tensors=tensors, **copier(bench, [("a", "b", 5, 4096, [])])))
    assert (result.status, result.kinds) == (1, {"mismatch"})
    for words in ["1025 of 6144 elements differ, 1024 of them never written",
                  "[3, 40] in page 1, DRAM bank 1: got 328, wanted 7\n",
                  "[32, 64] in page 5, DRAM bank 5: got 4289068965, wanted 3136 (never written)",
                  "tile 0  .X.\n", "tile 3  ..?\n"]:
        assert words in result.output


def test_an_expectation_of_another_size_is_refused_before_the_run(bench):
    bench.source("broken.cpp", "this does not compile")
    tensors = {"early": {"dtype": "uint8", "shape": [3], "expect": {"tensor": "late"}},
               "late": {"dtype": "uint8", "shape": [4], "data": {"fill": 1}}}
    result = bench.run(bench.case(tensors=tensors, kernels=[kernel("broken.cpp")]))
    assert result.status == 2
    assert "tensor 'late' has 4 elements, but 'early' has 3" in result.output
