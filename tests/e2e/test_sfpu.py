"""The SFPU's functions against NumPy, through a real kernel, and the rule for their inits.

With `-s`, the first test prints the errors that docs/sfpu.md gives.
"""

from collections import defaultdict

import numpy as np
import pytest

from harness import ONE_CORE, ROOT, cb, line_of
from sfpu_functions import (CUT, FLOAT_FUNCTIONS, INTEGER_FUNCTIONS, ROUNDED, TO_EVEN,
                            UINT16_FUNCTIONS, bits)

KERNELS = ROOT / "tests" / "e2e" / "sfpu"
TILES, SIDE, ROUNDS = 4, 32, 4
WORD_BYTES = {"float32": 4, "int32": 4, "bfloat16": 2, "uint16": 2}
INF, NAN = np.inf, np.nan


def launch(bench, source, dtype, tiles, device="p150", **keys):
    """Feeds an array of tiles to the kernel, and drains as many."""
    page = SIDE * SIDE * WORD_BYTES[dtype]
    tensor = {"dtype": dtype, "shape": [tiles.size // SIDE, SIDE], "layout": "tile",
              "memory": "host"}
    config = {"fp32_dest_acc_en": WORD_BYTES[dtype] == 4,
              "unpack_to_dest_mode": ["UnpackToDestFp32" if dtype == "float32" else "Default"]}
    return bench.run(bench.case(
        device=device,
        tensors={"in": {**tensor, "data": bench.array("in", tiles.reshape(-1, SIDE))}, "out":
                     tensor},
        cbs=[cb(index, page, 2 * TILES, data_format=dtype) for index in (0, 16)],
        kernels=[{"kernel_source": str(KERNELS / source), "config": {"compute": config},
                  "core_ranges": ONE_CORE,
                  **keys}],
        stand_ins=[{"feed": 0, "tensor": "in", "core_ranges": ONE_CORE},
                   {"drain": 16, "tensor": "out", "core_ranges": ONE_CORE}]))


def run_chains(bench, dtype, chains, inputs, device="p150"):
    """`inputs` and the result are indexed by chain, round, tile, row and column."""
    result = launch(bench, "chains.cpp", dtype, inputs, device, compile_time_args=[inputs.shape[1]],
                    defines={"CHAINS": " ".join(f"CHAIN({chain})" for chain in chains)})
    result.assert_clean()
    return result.tensor("out").reshape(inputs.shape)


def run_once(bench, dtype, chains, tiles, device="p150"):
    """Every chain on the same four tiles."""
    return run_chains(bench, dtype, chains, np.tile(tiles, (len(chains), 1, 1, 1, 1)), device)[:, 0]


def draw(functions, dtype):
    random = np.random.default_rng(1)
    inputs = np.ones((len(functions), ROUNDS, TILES, SIDE, SIDE), dtype)
    for function, tiles in zip(functions, inputs):
        for i, domain in enumerate(function.domains):
            tiles[:, i] = domain(random, ROUNDS * SIDE * SIDE).reshape(ROUNDS, SIDE, SIDE)
    return inputs


def references(functions, inputs):
    for function, tiles in zip(functions, inputs):
        with np.errstate(over="ignore"):
            yield function.reference(*(tiles[:, i] for i in range(len(function.domains))))


def narrowed(values, store=CUT):
    words = np.float32(values).view(np.uint32)
    carry = {CUT: 0, ROUNDED: 0x8000, TO_EVEN: 0x7FFF + (words >> 16 & 1)}[store]
    return np.uint32((words + carry) & 0xFFFF0000).view(np.float32)


def last_places(got, wanted, precision):
    """The greatest error, in units of the last place."""
    differs = got != wanted
    unit = np.ldexp(1.0, np.frexp(wanted[differs])[1] - precision)
    return np.max(np.abs(got[differs] - wanted[differs]) / unit, initial=0)


@pytest.mark.parametrize("dtype, device", [("float32", "p150"), ("bfloat16", "n150")])
def test_functions_of_floats_agree_with_numpy(bench, dtype, device):
    inputs = draw(FLOAT_FUNCTIONS, np.float32)
    if dtype == "bfloat16":
        inputs = narrowed(inputs)
    outputs = run_chains(bench, dtype, [function.calls for function in FLOAT_FUNCTIONS], inputs,
                         device)
    wrong, worst = [], defaultdict(float)
    for function, got, wanted in zip(FLOAT_FUNCTIONS, outputs[:, :, 0],
                                     references(FLOAT_FUNCTIONS, np.float64(inputs))):
        wanted = np.float64(wanted)
        error = last_places(got, wanted, 24 if dtype == "float32" else 8)
        if not (error <= 0.501
                if dtype == "float32" else np.array_equal(got, narrowed(wanted, function.store))):
            wrong.append((function.calls, error))
        key = function.group, function.store == CUT and dtype == "bfloat16"
        worst[key] = max(worst[key], error)
    for (name, is_cut), error in sorted(worst.items()):
        print(f"{dtype}, {name}{', cut' if is_cut else ''}: {error:.4f}")
    assert wrong == []
    assert np.array_equal(outputs[:, :, 1:], inputs[:, :, 1:])


@pytest.mark.parametrize("dtype, functions",
                         [("int32", INTEGER_FUNCTIONS), ("uint16", UINT16_FUNCTIONS)])
def test_functions_of_integers_agree_with_numpy(bench, dtype, functions):
    inputs = draw(functions, np.int64)
    outputs = run_chains(bench, dtype, [function.calls for function in functions],
                         inputs.astype(dtype))
    assert [function.calls
            for function, got, wanted in zip(functions, outputs, references(functions, inputs))
            if not np.array_equal(got[:, 0], wanted.astype(dtype))] == []


LEAST = -2**31
# (first input, second input): (the result on Blackhole, and on Wormhole)
INTEGER_EDGES = {
    "bitwise_and_tile(0, 0xFF)": {(-3, 0): (0xFD, 3)},
    "bitwise_and_tile(0, -2)": {(-3, 0): (-4, -2), (3, 0): (2, 2)},
    "bitwise_or_tile(0, 0xF0)": {(-3, 0): (LEAST + 3, -0xF3), (LEAST, 0): (-0xF0, 0xF0)},
    "bitwise_xor_tile(0, 1)": {(-4, 0): (LEAST + 3, -5)},
    "bitwise_xor_tile(0, -1)": {(4, 0): (LEAST + 5, LEAST + 5)},
    f"relu_max_tile_int32(0, {bits(6)})": {(-4, 0): (0, 6), (-7, 0): (0, 0), (LEAST, 0): (6, 0)},
    "relu_min_tile_int32(0, 7)": {(LEAST + 1, 0): (LEAST + 1, 7)},
    "relu_min_tile_int32(0, -7)": {(LEAST, 0): (-7, 0), (-9, 0): (-7, -7)},
    "eqz_tile_init(); eqz_tile_int32(0)": {(LEAST, 0): (0, 1)},
    "nez_tile_int32(0)": {(LEAST, 0): (1, 0)},
    "ltz_tile_int32(0)": {(LEAST, 0): (1, 0)},
    "gez_tile_int32(0)": {(LEAST, 0): (0, 1)},
    "eqz_tile_uint32(0)": {(LEAST, 0): (1, 1)},
    "logical_not_tile<DataFormat::Int32>(0)": {(LEAST, 0): (0, 0)},
    "nez_tile_uint32(0)": {(LEAST, 0): (1, 1)},
    "right_shift_tile(0, 4)": {(LEAST, 0): (LEAST >> 4, 0)},
    "binary_right_shift_tile<DataFormat::Int32>(0, 1, 0)": {
        (-8, 32): (-1, -1), (-8, 33): (2**31 - 1, 2**31 - 1), (8, 33): (0, 0), (8, -1): (16, 16)},
    "sfpu_add_int(0)": {(LEAST, 5): (LEAST + 5, 5), (LEAST + 1, -1): (LEAST, 0)},
    "mask_tile(0, 1, DataFormat::Int32)": {(5, LEAST): (5, 0)},
    "div_int32_tile_init(); div_int32_tile(0, 1, 0)": {(LEAST, -2): (0, 0)},
}


@pytest.mark.parametrize("chip, device", enumerate(["p150", "n150"]))
def test_integers_follow_upstream_where_it_leaves_the_textbook(bench, chip, device):
    """The values are those that upstream's functions of June 2026 give on the interpreter."""
    inputs = np.ones((len(INTEGER_EDGES), 1, TILES, SIDE, SIDE), np.int32)
    for tiles, edges in zip(inputs, INTEGER_EDGES.values()):
        tiles[0, :2, 0, :len(edges)] = np.transpose(list(edges))
    outputs = run_chains(bench, "int32", INTEGER_EDGES, inputs, device)
    assert {chain: list(tiles[0, 0, 0, :len(edges)])
            for tiles, (chain, edges) in zip(outputs, INTEGER_EDGES.items())} == {
        chain: [results[chip] for results in edges.values()]
        for chain, edges in INTEGER_EDGES.items()}


UNCLAMPED = ("exp_tile_init<true, 0x3F800000, InputClamping::None>(); "
             "exp_tile<true, false, InputClamping::None>(0)")
EDGES = {
    "exp_tile_init(); exp_tile(0)": {-INF: 0, -88: 0, 0: 1, 89: INF, INF: INF, NAN: NAN},
    UNCLAMPED: {0: 1, 5: 2 - 2**-8, -1000: 2**-8 - 2},
    "log_tile_init(); log_tile(0)": {0: -INF, 1e-40: -INF, -1: NAN, INF: INF},
    "recip_tile_init(); recip_tile(0)": {0: 2.0**127, INF: 0},
    "recip_tile_init<false>(); recip_tile<false>(0)": {0: INF, 2.0**127: 0},
    "rsqrt_tile_init(); rsqrt_tile(0)": {0: INF, -1: NAN, INF: 0},
    f"power_tile_init(); power_tile(0, {bits(-0.5)})": {0: NAN, -4: NAN, 4: 0.5},
    "power_iterative_tile_init(); power_iterative_tile(0, 0)": {0: 1, -3: 1},
    "sigmoid_tile_init(); sigmoid_tile(0)": {-INF: 0, INF: 1},
    "gelu_tile_init<false>(); gelu_tile<false>(0)": {-INF: 0, -6: 0, INF: INF},
    "erfinv_tile_init(); erfinv_tile(0)": {-1: -INF, 0: 0, 2: NAN},
    "digamma_tile_init(); digamma_tile(0)": {-0.5: NAN, INF: INF},
    "mask_tile(0, 0)": {3: 0},
    "mask_tile(0, 1, DataFormat::Float32)": {3: 3},
    f"fmod_tile_init({bits(2)}, 0); fmod_tile(0, {bits(3)}, 0)": {5: 1},
    "mul_binary_tile(0, 1, 0)": {INF: NAN},
    "isinf_tile(0)": {-INF: 1, INF: 1, NAN: 0, 1: 0},
    "isposinf_tile(0)": {-INF: 0, INF: 1, NAN: 0, 1: 0},
    "isneginf_tile(0)": {-INF: 1, INF: 0, NAN: 0, 1: 0},
    "isnan_tile(0)": {-INF: 0, INF: 0, NAN: 1, 1: 0},
    "isfinite_tile(0)": {-INF: 0, INF: 0, NAN: 0, 1: 1},
    "unary_max_tile_init(); unary_max_tile(0, 0)": {NAN: NAN, -INF: 0},
    "unary_min_tile_init(); unary_min_tile(0, 0)": {NAN: 0, -INF: -INF},
    "isclose_binary_tile<true>(0, 0, 0, 0, 0)": {NAN: 1, INF: 1},
    "isclose_binary_tile(0, 0, 0, 0, 0)": {NAN: 0, INF: 1},
}


def test_special_values_and_the_ends_of_domains(bench):
    inputs = np.zeros((len(EDGES), 1, TILES, SIDE, SIDE), np.float32)
    for tiles, pairs in zip(inputs, EDGES.values()):
        tiles[0, 0, 0, :len(pairs)] = list(pairs)
    for tiles, (chain, pairs) in zip(run_chains(bench, "float32", EDGES, inputs), EDGES.items()):
        np.testing.assert_array_equal(tiles[0, 0, 0, :len(pairs)], list(pairs.values()), chain)


def test_zero_times_infinity_is_zero_in_16_bit_dst(bench):
    x = np.zeros((TILES, SIDE, SIDE), np.float32)
    x[0] = INF
    assert not run_once(bench, "bfloat16", ["mul_binary_tile(0, 1, 0)"], x)[0, 0].any()


def random_tiles(low, high):
    return np.float32(np.random.default_rng(2).uniform(low, high, (TILES, SIDE, SIDE)))


def test_exp_follows_its_scale_vector_mode_and_iterations(bench):
    x = random_tiles(-4, 0)
    rows, columns = np.indices((SIDE, SIDE))
    half, clamp, unclamped = bits(0.5), "InputClamping::ClampToNegative", "InputClamping::None"
    cases = {  # the scale, and where it acts
        "exp_tile_init(); exp_tile(0, VectorMode::R)": (1, rows < 16),
        "exp_tile(0, static_cast<int>(VectorMode::C))": (1, columns < 16),
        "exp_tile(0, VectorMode::None)": (1, (rows < 16) & (columns < 16)),
        f"exp_tile<false, false, {clamp}, 3>(0, VectorMode::C)":
            (1, (columns < 16) & ((rows % 16 < 4) | (rows % 16 < 8) & (columns % 2 == 0))),
        "exp_tile<false, true>(0, VectorMode::RC, 0x4000)": (2, True),
        "exp_tile<false, false>(0, VectorMode::RC, 0x4000)": (1, True),
        f"exp_tile_init<true, {half}>(); exp_tile<true, true>(0, VectorMode::RC, 0x4000)":
            (0.5, True),
        f"exp_tile_init<true, {half}, {unclamped}>(); "
        f"exp_tile<true, false, {unclamped}, 32>(0, VectorMode::None)":
            (0.5, True),
        # The older template arguments.
        "exp_tile_init<true, true>(); exp_tile<true, true>(0)": (1, True),
        f"exp_tile_init<true, true, {half}>(); exp_tile<true, true, false, false>(0)": (0.5, True),
        f"exp_tile_init<true, false, {half}>(); "
        "exp_tile<true, false, true>(0, VectorMode::RC, 0x4000)": (2, True),
        "exp_packthread_tile_init(); exp_packthread_tile(0)": (1, True),
    }
    for got, (chain, (scale, where)) in zip(run_once(bench, "float32", cases, x), cases.items()):
        np.testing.assert_allclose(got[0], np.where(where, np.exp(x[0] * scale), x[0]), 1e-6,
                                   err_msg=chain)
        assert np.array_equal(got[1:], x[1:])


def test_the_pack_threads_functions_are_the_maths_threads(bench):
    scalars = {"relu_max": [2], "hardtanh": [-1, 2], "selu": [1.5, 2], "softplus": [2, 0.5, 3]}
    chains = [f"{name}_tile_init{suffix}(); "
              f"{name}_tile{suffix}({', '.join(['0', *map(bits, scalars.get(name, []))])})"
              for suffix in ("", "_pack")
              for name in ("silu", "tanh", "gelu", "sigmoid", "hardsigmoid", *scalars)]
    x = narrowed(random_tiles(-4, 4))
    on_maths, on_pack = np.split(run_once(bench, "bfloat16", chains, x), 2)
    assert np.array_equal(on_maths, on_pack)
    assert not any(np.array_equal(got, x) for got in on_pack)


def reduce(kind, data_format, dimension, block=""):
    arguments = f"PoolType::{kind}, DataFormat::{data_format}"
    return (f"sfpu_reduce_init<{arguments}>(); "
            f"sfpu_reduce<{arguments}, ReduceDim::REDUCE_{dimension}>(0{block})")


def check_parts(bench, dtype, x, cases, tolerance=0, device="p150"):
    """Each case has an index into the four tiles, and what it should find."""
    for got, (chain, (part, wanted)) in zip(run_once(bench, dtype, cases, x, device),
                                            cases.items()):
        np.testing.assert_allclose(got[part], wanted, tolerance, err_msg=chain)


@pytest.mark.parametrize("dtype, tolerance", [("float32", 1e-5), ("bfloat16", 2**-6)])
def test_sums_extremes_and_broadcasts_of_floats(bench, dtype, tolerance):
    x = narrowed(random_tiles(1, 2))
    top, left, pairs = np.s_[0, 0], np.s_[0, :, 0], x.reshape(2, 2, SIDE, SIDE)
    operators = {"add": np.add, "sub": np.subtract, "mul": np.multiply}
    check_parts(bench, dtype, x, {
        reduce("SUM", "Float32", "COL"): (top, x[0].sum(0)),
        reduce("AVG", "Float32", "COL"): (top, x[0].mean(0)),
        reduce("MAX", "Float32", "COL"): (top, x[0].max(0)),
        reduce("MIN", "Float32", "COL"): (top, x[0].min(0)),
        reduce("MAX", "Float32", "ROW"): (left, x[0].max(1)),
        reduce("SUM", "Float32", "ROW", ", 2, 2"): (np.s_[::2, :, 0], pairs.sum((1, 3))),
        "cumsum_tile_init(); cumsum_tile(0); cumsum_tile(1, false); "
        "cumsum_tile(2); cumsum_tile(3, false)":
            (np.s_[:], x.reshape(2, -1, SIDE).cumsum(1).reshape(x.shape)),
        "sfpu_add_top_row_init(); sfpu_add_top_row<DataFormat::Float32>(0, 1, 2)":
            (2, np.vstack([x[0, :4] + x[1, :4], x[2, 4:]])),
        **{f"sfpu_{name}_bcast_{side}_init(); sfpu_{name}_bcast_{side}(0, 1)":
           (0, operator(x[0], vector))
           for name, operator in operators.items()
           for side, vector in (("col", x[1, :, :1]), ("row", x[1, :1]))},
    }, tolerance)


def sign_and_magnitude(x):
    """To that form, or back."""
    return np.where(x < 0, -(x & 0x7FFFFFFF), x).astype(np.int32)


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_sums_of_integers_take_each_its_own_form(bench, device):
    x = np.int32(random_tiles(-1000, 1000))
    apart = sign_and_magnitude(x)
    top = np.s_[0, 0]
    check_parts(bench, "int32", x, {
        "sfpu_sum_int_init(); sfpu_sum_int_col(0)": (np.s_[0, :4], x[0].reshape(8, 4, SIDE).sum(0)),
        "sfpu_sum_int_row(0)": (np.s_[0, :, :16:2], x[0].reshape(SIDE, 2, 8, 2).sum((1, 3))),
    }, device=device)
    added = sign_and_magnitude(x[0] + x[1]) if device == "n150" else apart[0] + apart[1]
    check_parts(bench, "int32", apart, {
        reduce("SUM", "Int32", "COL"): (top, sign_and_magnitude(x[0].sum(0))),
        reduce("AVG", "Int32", "COL"): (top, sign_and_magnitude(np.int32(x[0].sum(0) / SIDE))),
        reduce("MIN", "Int32", "COL"): (top, sign_and_magnitude(x[0].min(0))),
        "sfpu_add_top_row_init(); sfpu_add_top_row<DataFormat::Int32>(0, 1, 2)":
            (np.s_[2, :4], added[:4]),
    }, device=device)


def test_welford_gives_the_mean_and_variance_of_columns(bench):
    x = random_tiles(1, 2)
    rows, results = np.vstack([x[0], x[1, 3:10]]), np.s_[2:, 0]
    statistics = np.array([rows.mean(0), rows.var(0)])
    first = "welford_init(); welford_update(0, 0, NO_TABLE); "
    second = "welford_update_rows(1, 32, 3, 7, NO_TABLE); "
    pause = "welford_save_state(2, 5); welford_clear(); welford_restore_state(2, 5); "
    to_row = "welford_finalize_to_row(2, 38, NO_TABLE)"
    check_parts(bench, "float32", x, {
        first + second + to_row: (results, statistics),
        first + pause + second + to_row: (results, statistics),
        first + second + "welford_finalize_to_face(2, 1, 38, NO_TABLE)":
            (np.s_[2:, 4:8, :16:2], statistics.reshape(2, 2, 8, 2).swapaxes(2, 3).reshape(2, 4, 8)),
        "welford_init(); welford_update_rows(0, 0, 0, 2, WRONG_TABLE); "
        "welford_finalize_to_row(2, 1, WRONG_TABLE)":
            (np.s_[2, 0], 0.75 * x[0, 0] + 0.25 * x[0, 1]),
    }, 1e-4)


def test_a_moving_average_goes_on_from_tile_to_tile(bench):
    x = random_tiles(1, 2)
    averages = [np.zeros(SIDE)]
    for row in np.vstack([x[0], x[2]]):
        averages.append(0.75 * averages[-1] + 0.5 * row)
    start = f"ema_init({bits(0.75)}, {bits(0.5)}); ema_clear_previous_output(); "
    wanted = np.reshape(averages[1:], (2, SIDE, SIDE))
    check_parts(bench, "float32", x, {
        start + "ema_tile(0); ema_tile(2)": (np.s_[1::2], wanted),
        start + "ema_tile(2); ema_clear_previous_output(); ema_tile(0)": (1, wanted[0]),
    }, 1e-6)


def test_rows_are_added_where_a_table_in_l1_says(bench):
    x = random_tiles(1, 2)
    targets = np.random.default_rng(3).integers(0, 40, SIDE, np.uint8)
    wanted = np.float64(x[1])
    np.add.at(wanted, targets[targets < SIDE], x[0][targets < SIDE])
    chains = "CHAIN(reshuffle_rows_tile_init(); reshuffle_rows_tile(0, get_arg_addr(0)))"
    result = launch(bench, "chains.cpp", "float32", x, compile_time_args=[1],
                    defines={"CHAINS": chains},
                    runtime_args=[0] * 4 + targets.view(np.uint32).tolist())
    result.assert_clean()
    np.testing.assert_allclose(result.tensor("out").reshape(x.shape), [x[0], wanted, *x[2:]], 1e-6)


def test_random_numbers_are_uniform_and_follow_their_seed(bench):
    fill = "; ".join(f"rand_tile({i}, {bits(-2)}, {bits(8)})" for i in range(TILES))
    drop = "; ".join(f"dropout_tile({i}, INT32_MAX / 4, {bits(2)})" for i in range(TILES))
    x = random_tiles(1, 2)
    first, other, again, dropped = run_once(bench, "float32", [
        *(f"rand_tile_init({seed}); {fill}" for seed in (7, 8, 7)),
        f"dropout_kernel_init(7); {drop}"], x)
    assert np.array_equal(first, again) and np.mean(first == other) < 0.01
    counts, _ = np.histogram(first, range(-2, 7))
    assert counts.sum() == first.size and np.ptp(counts) < 150 and np.unique(first).size > 4080
    assert 0.22 < np.mean(dropped == 0) < 0.28
    assert np.array_equal(dropped, np.where(dropped == 0, 0, 2 * x))


def test_topk_finds_the_best_of_each_column_with_their_indices(bench):
    values = random_tiles(-9, 9)[:2].reshape(2 * SIDE, SIDE)
    x = np.vstack([values, np.float32(np.indices(values.shape)[0])]).reshape(TILES, SIDE, SIDE)

    def best(k, ascending):
        log_k = k.bit_length() - 1
        rounds = (f"; topk_merge<{ascending}>(0, {m}, {k})"
                  f"; topk_rebuild(0, {ascending}, {m}, {k}, {log_k}, 0)"
                  for m in range(6 - log_k))
        return f"topk_tile_init(); topk_local_sort(0, {ascending}, {log_k - 1})" + "".join(rounds)

    cases = [(4, 0), (8, 0), (16, 0), (16, 1), (32, 0), (32, 1), (64, 0), (64, 1)]
    for got, (k, ascending) in zip(run_once(bench, "float32", [best(*case) for case in cases], x),
                                   cases):
        order = np.argsort(values if ascending else -values, axis=0)[:k]
        got_values, got_indices = got.reshape(2, 2 * SIDE, SIDE)[:, :k]
        assert np.array_equal(got_values, np.take_along_axis(values, order, 0)), (k, ascending)
        assert np.array_equal(got_indices, order), (k, ascending)


@pytest.mark.parametrize("fault, call, overwriter, message", [
    ("TABLE", "gelu_tile(0)", "mul_binary_tile(0",
     "gelu_tile() relies on values in the SFPU's registers that mul_binary_tile() has overwritten"),
    ("CONSTANTS", "rsqrt_tile(0)", "log_tile_init()",
     "rsqrt_tile() relies on programmable constants that the init of log_tile() has overwritten"),
    ("OTHER_THREAD", "silu_tile_pack(0)", "sin_tile_init()",
     "silu_tile() relies on programmable constants that the init of sin_tile() has overwritten"),
    ("REPLAY", "gcd_tile(0", "matmul_init(",
     "gcd_tile() relies on instructions in the replay buffer that the init of matmul_tiles() "
     "has overwritten"),
    ("MISSING", "tanh_tile<true>(0)", None,
     "tanh_tile() relies on values in the SFPU's registers that no init has loaded"),
])
def test_a_function_without_its_state_is_named_with_what_overwrote_it(bench, fault, call,
                                                                      overwriter, message):
    result = launch(bench, "inits.cpp", "bfloat16", np.ones((3, SIDE, SIDE), np.float32),
                    defines={fault: 1})
    [finding] = result.findings
    text = (KERNELS / "inits.cpp").read_text()
    assert (result.status, finding["kind"], finding["message"]) == (1, "compute-init", message)
    assert [place["line"] for place in finding["places"]] == [line_of(text, part)
                                                              for part in (call, overwriter)
                                                              if part]


def test_what_is_not_modelled_is_refused_by_name(bench):
    chains = "CHAIN(stochastic_round_tile(0); topk_local_sort<true>(0, 0, 5))"
    result = launch(bench, "chains.cpp", "bfloat16", np.ones((TILES, SIDE, SIDE), np.float32),
                    compile_time_args=[1], defines={"CHAINS": chains})
    assert result.status == 2
    assert "does not model stochastic rounding" in result.output
    assert "does not model the order of equal values in a sort" in result.output
