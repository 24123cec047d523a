"""What a mismatch of a computed tensor says about its cause."""

import numpy as np
import pytest

from harness import ONE_CORE, TEST_KERNELS, cb, kernel_text, line_of

WAYS = ["multiply", "multiply_over_copy", "add_through_buffer", "start_from_output_page",
        "add_and_drop_empty_tile", "multiply_at_length", "accumulate_from_the_start"]
A, B = (np.random.default_rng(1).integers(128, 256, (2, 32, 32)) / 128).astype(np.float32)
ACCOUNTED = "the card's arithmetic can account for"


def line(fragment):
    return line_of(kernel_text("compute/wrong_values.cpp"), fragment)


def run(bench, way, wanted=None, dtype="bfloat16", half_tile=False, rtol=0.01, **config):
    tensor = {"dtype": "bfloat16", "shape": [32, 32], "layout": "tile", "memory": "host"}
    out = {**tensor, "dtype": dtype}
    if wanted is not None:
        out["expect"] = {"file": bench.array("wanted", wanted), "rtol": rtol}
    kernels = [{"kernel_source": "wrong_values.cpp", "config": {"compute": config},
                "core_ranges": ONE_CORE, "runtime_args": [WAYS.index(way)]}]
    stand_ins = [{"feed": 0, "tensor": "a"}, {"drain": 16, "tensor": "out"}]
    if half_tile:
        kernels.append({"kernel_source": "half_tile.cpp", "config": "reader",
                        "core_ranges": ONE_CORE})
    else:
        stand_ins.append({"feed": 1, "tensor": "b"})
    return bench.run(bench.case(
        kernel_paths=[str(TEST_KERNELS / "compute"), str(TEST_KERNELS / "beside_compute")],
        tensors={"a": {**tensor, "data": bench.array("a", A)},
                 "b": {**tensor, "data": bench.array("b", B)}, "out": out},
        cbs=[cb(16, {"bfloat16": 2048, "bfloat4_b": 576}[dtype], 1, data_format=dtype),
             *(cb(index, 2048, 1, data_format="bfloat16") for index in (0, 1, 24, 25))],
        kernels=kernels, stand_ins=[{**entry, "core_ranges": ONE_CORE} for entry in stand_ins]))


@pytest.mark.parametrize("way, wanted, keys, cause", [
    ("multiply", A * B, {"math_fidelity": "LoFi"}, "LoFi"),
    ("multiply", A * B, {"dtype": "bfloat4_b", "math_fidelity": "LoFi"}, "a buffer of bfloat4_b"),
    ("multiply_at_length", 64 * A @ B, {}, "rounding 256 times in 16-bit DST")])
def test_error_of_the_size_that_precision_accounts_for(bench, way, wanted, keys, cause):
    result = run(bench, way, wanted, **keys)
    assert result.kinds == {"mismatch"}
    assert ACCOUNTED in result.output and f"mostly by {cause}" in result.output, result.output


def test_larger_error_is_not_put_down_to_precision(bench):
    result = run(bench, "multiply", A + B, math_fidelity="LoFi")
    assert result.kinds == {"mismatch"} and ACCOUNTED not in result.output


def test_product_added_to_an_earlier_result(bench):
    result = run(bench, "multiply_over_copy", A * B)
    assert {line("the added product"), line("the earlier result")} <= result.lines("mismatch")


def test_never_written_data_is_followed_through_a_buffer(bench):
    result = run(bench, "add_through_buffer", A + 1, half_tile=True)
    assert result.kinds == {"mismatch"} and line("// adds") in result.lines("mismatch")
    assert "never-written data goes into its tile here, from CB 1" in result.output


def test_result_of_a_wholly_empty_operand_is_never_written(bench):
    result = run(bench, "start_from_output_page")
    assert line("loads the empty page") in result.lines("uninitialized"), result.output


def test_accumulation_onto_an_empty_page_names_its_remedy(bench):
    result = run(bench, "accumulate_from_the_start")
    assert line("onto the empty page") in result.lines("uninitialized"), result.output
    assert "call pack_reconfig_l1_acc(0)" in result.output


def test_such_a_result_may_be_dropped(bench):
    run(bench, "add_and_drop_empty_tile", A * B).assert_clean()
