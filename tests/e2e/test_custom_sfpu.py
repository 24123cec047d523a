"""A kernel's own SFPU code, in sfpi and as instructions, and the way to upstream's functions."""

import re

import numpy as np
import pytest

from harness import ROOT, line_of, marked_lines
from test_sfpu import SIDE, TILES, launch, narrowed

KERNELS = ROOT / "tests" / "e2e" / "custom_sfpu"
FAULTS = (KERNELS / "faults.cpp").read_text()
ROWS, COLUMNS = np.indices((SIDE, SIDE))


@pytest.fixture(autouse=True)
def no_checkout(monkeypatch):
    monkeypatch.delenv("TT_METAL_HOME", raising=False)


def random_tiles():
    return np.float32(np.random.default_rng(3).uniform(-3, 3, (TILES, SIDE, SIDE)))


def run_rounds(bench, source, dtype, tiles, rounds, device="p150", **keys):
    """Every round gets the same four tiles."""
    result = launch(bench, KERNELS / source, dtype, np.tile(tiles, (rounds, 1, 1)), device, **keys)
    result.assert_clean()
    return result.tensor("out").reshape(rounds, *tiles.shape)


def assert_tiles(got, *wanted):
    for tile, values in zip(got, wanted):
        np.testing.assert_array_equal(tile, values)


def half_away(values):
    return np.copysign(np.floor(np.abs(np.float64(values)) + 0.5), values)


def check_floats(rounds, x, y):
    assert_tiles(rounds["arithmetic"], -x * y, y * 3 - 1 + 1, x + y, 2.5 - x)

    # The product keeps three bits more than a float, so what it lost shows to an eighth of a place.
    lost, first = np.float64(x) * y - x * y, rounds["fusion"][0]
    assert np.all(np.abs(first - lost) <= np.spacing(np.abs(x * y)) / 8) and first.any()
    assert_tiles(rounds["fusion"][1:], -first, 0, first)

    low = (x < -1) & (y < 0)
    high = ~low & ((x > 1) | (y > x))
    assert_tiles(rounds["branches"], x, np.where(low | high, y, 7),
                 np.select([low, high & (y <= 0.5), high], [1, 2 * x, 2], x),
                 sum(x > limit for limit in range(-2, 3)))

    fraction = np.abs(np.frexp(x)[0])
    assert_tiles(rounds["parts"], np.minimum(x, y), np.maximum(x, y),
                 np.ldexp(fraction, np.frexp(y)[1] + 1), np.copysign(fraction, y) / 4)

    lanes = ROWS % 4 * 8 + COLUMNS % 16 // 2
    table = np.copysign(np.select([abs(x) < 1, abs(x) < 2], [x / 2, 0.5], 1), x)
    assert_tiles(rounds["constants"], 2.25, 2 * lanes, table,
                 np.roll(x.reshape(SIDE, 2, 16), 2, axis=2).reshape(SIDE, SIDE))


def check_integers(got, x, y):
    difference = np.int32(x & 0xFF) - 100
    difference = np.where((difference == 7) | (difference > 90), -difference, difference)
    zeros = np.uint32(32 - np.frexp(np.float64(y >> (x & 15)))[1])
    assert_tiles(got, ((x >> 9) ^ (y << 3)) + 5, (~x & 0xFFFF00) | zeros,
                 difference.view(np.uint32),
                 np.uint32(abs(difference)) | np.uint32(difference < 0) << 31)


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_sfpi_agrees_with_numpy(bench, device):
    names = "arithmetic fusion branches parts integers conversions constants calls".split()
    x, y, z, w = tiles = random_tiles()
    outputs = run_rounds(bench, "vectors.cpp", "float32", tiles, len(names), device)
    rounds = dict(zip(names, outputs))
    check_floats(rounds, x, y)
    check_integers(rounds["integers"].view(np.uint32), x.view(np.uint32), y.view(np.uint32))
    assert_tiles(rounds["conversions"], narrowed(x, "rounded"), half_away(x * 16),
                 np.minimum(abs(half_away(x * 128)), 255))
    stochastic = rounds["conversions"][3]
    assert set(stochastic.flat) == {1, 1 + 2**-7} and 0.15 < np.mean(stochastic > 1) < 0.35
    assert_tiles(rounds["calls"], x, y, np.where(COLUMNS < 16, x - y / 2, z),
                 np.where(ROWS < 16, np.where(x < 0, y, z), w))


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_instructions_run_on_both_threads_and_share_state_with_built_ins(bench, device):
    x, y, z, w = tiles = narrowed(random_tiles())
    replayed, by_pack, moved, shared = run_rounds(bench, "instructions.cpp", "bfloat16", tiles, 4,
                                                  device)
    assert_tiles(replayed, x, narrowed(2 * y + 1), z, w)
    assert_tiles(by_pack, x, y, narrowed(2 * z + 1), w)
    assert_tiles(moved, x, y, z, x)
    assert_tiles(shared, narrowed(np.exp(x), "rounded"), narrowed(np.log2([np.e]))[0], z, w)


def run_fault(bench, fault):
    number = re.findall(r"\w+", re.search(r"enum Fault {(.*?)}", FAULTS, re.S)[1]).index(fault)
    return launch(bench, KERNELS / "faults.cpp", "bfloat16", narrowed(random_tiles()),
                  common_runtime_args=[number])


@pytest.mark.parametrize("fault, kind, message", [
    ("PAST_SECTION", "dst-protocol", "index 8"),
    ("ADDRESS_PAST_DST", "dst-protocol", "index 16"),
    ("OFFSET_PAST_DST", "dst-protocol", "index 17"),
    ("NOT_LOADED", "dst-protocol", "the SFPU reads"),
    ("NO_SECTION", "dst-protocol", "without having acquired it"),
    ("OTHER_WIDTH", "data-format", "32-bit values, but DST holds 16-bit"),
    ("SPOILS_BUILT_IN", "compute-init", "constants that custom SFPU code has overwritten"),
    ("SPOILT_BY_BUILT_IN", "compute-init", "constants that the init of sin_tile() has overwritten"),
    ("SPOILT_REGISTER", "compute-init", "registers that abs_tile() has overwritten"),
    ("NEVER_LOADED", "compute-init", "custom SFPU code relies on programmable constants that no"),
    ("NEVER_RECORDED", "compute-init", "replay buffer that no init has loaded"),
    ("LANES_LEFT_OFF", "compute-init", "custom code has lanes disabled"),
    ("EMPTY_STACK", "compute-init", "stack, which is empty"),
])
def test_a_fault_is_named_at_its_line(bench, fault, kind, message):
    result = run_fault(bench, fault)
    [finding] = result.findings
    assert finding["kind"] == kind and message in finding["message"], result.output
    assert result.lines(kind) - {line_of(FAULTS, "ROUND(")} == marked_lines(FAULTS, f"// {fault}")


@pytest.mark.parametrize("fault, feature", [
    ("BUILT_IN_STATE", "what the init of the built-in sin_tile() loads"),
    ("UNKNOWN_MODE", "an address mode that the SFPU code has not set"),
    ("RECORDED_SFPI", "recording anything but plain SFPU instructions"),
])
def test_what_shows_only_in_a_run_is_refused_at_its_line(bench, fault, feature):
    result = run_fault(bench, fault)
    [line] = marked_lines(FAULTS, f"// {fault}")
    assert result.status == 2 and f"Cradle does not model {feature}" in result.output
    assert f"faults.cpp:{line}" in result.output


@pytest.mark.parametrize("defines, message", [
    ({"CALL": "TTI_MOVD2B(0, 0, 0, 0, 0)"}, "Cradle does not model the instruction MOVD2B"),
    ({"CALL": "TTI_SFPLOADMACRO(0, 0, 0, 0)"}, "does not model the instruction SFPLOADMACRO"),
    ({"CALL": "tiled_prod_tile(0)"}, "without upstream's SFPU functions: set TT_METAL_HOME"),
    ({"CALL": "ckernel::sfpu::calculate_abs<false>()"}, "runs those that TT_METAL_HOME has"),
    ({"CRADLE_UPSTREAM_SFPU": 1}, "CRADLE_UPSTREAM_SFPU needs TT_METAL_HOME"),
])
def test_what_cannot_be_compiled_is_refused_by_name(bench, defines, message):
    result = launch(bench, KERNELS / "calls.cpp", "bfloat16", narrowed(random_tiles()),
                    defines=defines)
    assert result.status == 2 and message in result.output, result.output


@pytest.mark.parametrize("defines, wanted", [
    ({"CALL": "abs_tile(0)"}, np.abs),
    ({"CALL": "abs_tile(0)", "CRADLE_UPSTREAM_SFPU": 1}, lambda x: 2),
    ({"CALL": "tiled_prod_tile(0)"}, lambda x: 3),
    ({"CALL": "(unclamped_exp_tile(0), unclamped_exp_tile(0))",
      "CRADLE_UPSTREAM_SFPU": 1}, lambda x: 4),
    ({"CALL": "(unclamped_exp_tile(0), stepless_tile(0))", "CRADLE_UPSTREAM_SFPU": 1}, lambda x: 5),
])
def test_upstreams_functions_run_when_asked_for_or_needed(bench, monkeypatch, defines, wanted):
    monkeypatch.setenv("TT_METAL_HOME", str(KERNELS / "home"))
    tiles = narrowed(random_tiles())
    [got] = run_rounds(bench, "calls.cpp", "bfloat16", tiles, 1, defines=defines)
    assert_tiles(got, wanted(tiles[0]), *tiles[1:])


@pytest.mark.parametrize("call, notes", [("abs_tile(0)", 0), ("tiled_prod_tile(0)", 1)])
def test_the_report_says_when_upstreams_functions_ran(bench, monkeypatch, call, notes):
    monkeypatch.setenv("TT_METAL_HOME", str(KERNELS / "home"))
    result = launch(bench, KERNELS / "calls.cpp", "bfloat16", narrowed(random_tiles()),
                    defines={"CALL": call})
    assert result.output.count("SFPU functions are those of TT_METAL_HOME") == notes


@pytest.mark.parametrize("call, wanted", [
    ("llk_math_eltwise_unary_sfpu_sigmoid<false, false>(0)", 4),
    ("llk_math_eltwise_unary_sfpu_binop_with_scalar<false, 2>(0, 5)", 7)])
def test_the_llk_calls_of_april_reach_its_functions(bench, monkeypatch, tmp_path, call, wanted):
    folder = tmp_path / "april/tt_metal/hw/ckernels/blackhole/metal/llk_api/llk_sfpu"
    (folder / "sfpu").mkdir(parents=True)
    for name in ("binary", "gelu", "recip", "rsqrt", "sqrt"):
        (folder / f"sfpu/ckernel_sfpu_{name}.h").touch()
    (folder / "llk_math_eltwise_unary_sfpu_sigmoid.h").touch()
    (folder / "ckernel_sfpu_binop_with_unary.h").touch()
    (folder / "ckernel_sfpu_sigmoid.h").write_text((KERNELS / "april_functions.h").read_text())
    monkeypatch.setenv("TT_METAL_HOME", str(tmp_path / "april"))
    tiles = narrowed(random_tiles())
    [got] = run_rounds(bench, "calls.cpp", "bfloat16", tiles, 1, defines={"CALL": call})
    assert_tiles(got, wanted, *tiles[1:])
