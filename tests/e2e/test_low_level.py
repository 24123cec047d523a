"""Compute kernels that reach below the llk_* calls, or into experimental/."""

import pytest

from harness import ONE_CORE, TEST_KERNELS, cb, kernel, marked_lines

OWN = TEST_KERNELS / "low_level/own_operation.cpp"
FEATURES = ["the instruction MVMUL", "the MOP expander",
            "the coprocessor's configuration registers", "_llk_unpack_A_()",
            "mul_reduce_scalar_init()", "a RISC's own access to a Tensix semaphore"]


def run_part(bench, part):
    return bench.run(bench.case(kernels=[kernel(str(OWN), "compute", runtime_args=[part])]))


def test_what_is_never_reached_stops_nothing(bench):
    run_part(bench, 0).assert_clean()


@pytest.mark.parametrize("part, feature", enumerate(FEATURES))
def test_what_is_reached_is_refused_in_one_line(bench, part, feature):
    result, line = run_part(bench, part + 1), sorted(marked_lines(OWN.read_text()))[part]
    assert result.status == 2, result.output
    assert f"own_operation.cpp:{line}: Cradle does not model {feature}" in result.report["error"]


def test_a_block_is_packed_with_one_call(bench):
    tiles = {"dtype": "bfloat16", "layout": "tile", "tile": [8, 32], "shape": [8, 128],
             "memory": "host"}
    bench.run(bench.case(
        tensors={"x": {**tiles, "data": {"arange": 1}}, "y": {**tiles, "expect": {"tensor": "x"}}},
        cbs=[cb(index, 512, 4, data_format="bfloat16", tile=[8, 32]) for index in (0, 16)],
        stand_ins=[{"feed": 0, "tensor": "x", "core_ranges": ONE_CORE},
                   {"drain": 16, "tensor": "y", "core_ranges": ONE_CORE}],
        kernels=[kernel(str(TEST_KERNELS / "low_level/pack_block.cpp"), "compute")])).assert_clean()
