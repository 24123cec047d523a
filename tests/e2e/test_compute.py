"""Each operation of the compute API gives what NumPy does, on values that need no rounding."""

import re

import numpy as np
import pytest

from compute_cases import A, B, OUT, OWN, SECOND_OUT, Stream, run_scenario, small_integers
from harness import TEST_KERNELS, cb, kernel, kernel_text, line_of

BOARDS = pytest.mark.parametrize("device", ["p150", "n150"])
WHOLE_FLOATS = {"fp32_dest_acc_en": True, "unpack_to_dest_mode": ["UnpackToDestFp32"]}
a, b = small_integers(32, 32, seed=1), small_integers(32, 32, seed=2)
ones = np.ones((32, 32), np.float32)
floats = np.random.default_rng(3).standard_normal((32, 32), np.float32)
words = np.random.default_rng(4).integers(-2**31, 2**31, (32, 32), np.int32)


def check(bench, scenario, inputs, wanted, source="operations.cpp", **more):
    """`wanted` is a Stream with the output's values, or those alone."""
    wanted = wanted if isinstance(wanted, Stream) else Stream(wanted)
    output = Stream(wanted.shape, wanted.dtype, wanted.in_rows, wanted.tile)
    result = run_scenario(bench, source, scenario, {**dict(enumerate(inputs)), OUT: output}, **more)
    result.assert_clean()
    np.testing.assert_array_equal(result.tensor("cb16"), wanted.values)


def in_pages(rows, dtype="bfloat16"):
    """Row-major values, a tile's worth to a page."""
    return Stream(rows.reshape(-1, 1024), dtype, in_rows=True)


@pytest.mark.parametrize("stream, config", [
    (Stream(a), {}),
    (Stream(a, "bfloat8_b"), {}),
    (Stream(floats, "float32"), WHOLE_FLOATS),
    (Stream(words, "int32"), {"fp32_dest_acc_en": True}),
    (Stream(words.astype(np.uint16), "uint16"), {}),
    (Stream(words.astype(np.uint8), "uint8"), {"fp32_dest_acc_en": True}),
    (Stream(a[:8], tile=(8, 32)), {}),
    (Stream(a[:, :16], tile=(32, 16)), {})])
def test_a_copy_changes_nothing(bench, stream, config):
    check(bench, "copy", [stream], stream, **config)


@pytest.mark.parametrize("wide, kept", [(False, 0xFFFF0000), (True, 0xFFFFE000)])
def test_a_source_register_cuts_float32(bench, wide, kept):
    cut = (floats.view(np.uint32) & kept).view(np.float32)
    check(bench, "copy", [Stream(floats, "float32")], Stream(cut, "float32"), fp32_dest_acc_en=wide)


@pytest.mark.parametrize("wide, tiles", [(False, 32), (True, 16)])
def test_full_sync_gives_a_section_all_of_dst(bench, wide, tiles):
    values = small_integers(32, 32 * tiles)
    check(bench, "copy_through_whole_dst", [values], values, fp32_dest_acc_en=wide,
          dst_full_sync_en=True)


@pytest.mark.parametrize("scenario, inputs, tiles", [
    ("add_subtract_multiply", [a, b], [a + b, 2 * (a - b), a * b]),
    ("broadcast", [a, b], [a + b[19], a - b[:, :1], a * b[0, 0]]),
    ("broadcast_alone", [a], [ones * a[0], ones * a[:, :1]]),
    ("reuse_dst", [a, b], [a - a * b]),
    ("transpose", [a], [a.T]),
    ("transpose_in_dst", [a], [a.T]),
    ("multiply_block<1, 1, 1, true>", [a, b], [a @ b.T]),
    ("clamp_and_accumulate", [a], [np.clip(a, 0, 2) + a])])
def test_operations_on_one_tile(bench, scenario, inputs, tiles):
    check(bench, scenario, inputs, np.hstack(tiles))


def test_the_indexers_products_add_up_at_the_lowest_fidelity(bench):
    check(bench, "accumulate_weighted", [np.hstack([a, ones * (1 + 2**-6)]), b],
          2 * np.hstack([a, ones]) * b[:, :1])


@pytest.mark.parametrize("scenario", ["transpose", "transpose_in_dst"])
def test_whole_words_are_transposed(bench, scenario):
    check(bench, scenario, [Stream(floats, "float32")], Stream(floats.T, "float32"), **WHOLE_FLOATS)


@BOARDS
@pytest.mark.parametrize("rows, depth, columns, height", [
    (2, 2, 3, 32), (3, 2, 2, 32), (1, 2, 2, 8)])
def test_a_matmul_by_blocks(bench, device, rows, depth, columns, height):
    left = small_integers(rows * height, depth * 32, seed=5, most=1)
    right = small_integers(depth * 32, columns * 32, seed=6)
    check(bench, f"multiply_block<{rows}, {depth}, {columns}>",
          [Stream(left, tile=(height, 32)), right], Stream(left @ right, tile=(height, 32)),
          device=device)


def test_low_fidelity_drops_the_right_operand_s_low_bits(bench):
    left, right = np.eye(32, dtype=np.float32), ones * (1 + 2**-4 + 2**-6)
    check(bench, "multiply_block<1, 1, 1>", [left, right], right)
    check(bench, "multiply_block<1, 1, 1>", [left, right], ones * (1 + 2**-4), math_fidelity="LoFi")


@pytest.mark.parametrize("scenario, fold, axis", [
    ("reduce_two<PoolType::SUM, ReduceDim::REDUCE_ROW>", np.sum, (0, 2)),
    ("reduce_two<PoolType::MAX, ReduceDim::REDUCE_COL>", np.max, (0, 1)),
    ("reduce_two<PoolType::SUM, ReduceDim::REDUCE_SCALAR>", np.sum, (0, 1, 2)),
    ("reduce_block", np.max, (0, 2))])
def test_a_reduction_leaves_zeros_around_its_result(bench, scenario, fold, axis):
    tiles = np.stack([a, b]) if fold is np.sum else small_integers(2, 32, 32, most=100) - 101
    folded = fold(tiles, axis, keepdims=True)[0]
    wanted = np.zeros_like(a)
    wanted[:folded.shape[0], :folded.shape[1]] = folded
    check(bench, scenario, [np.hstack(tiles), ones], wanted)


@BOARDS
@pytest.mark.parametrize("scenario", ["tilize<false>", "tilize<true>"])
def test_tilizing(bench, device, scenario):
    rows = small_integers(64, 192, most=100)
    check(bench, scenario, [in_pages(rows)], rows, device=device)


def test_integers_are_tilized_through_dst(bench):
    rows = np.tile(words, (2, 6)) + np.arange(192, dtype=np.int32)
    check(bench, "tilize<false>", [in_pages(rows, "int32")], Stream(rows, "int32"),
          fp32_dest_acc_en=True)


@BOARDS
def test_a_pooling_pads_with_the_lowest_and_takes_one_face_of_its_scaler(bench, device):
    rows = small_integers(9, 64, most=100) - 101
    scaler = np.hstack([ones[:, :16], 4 * ones[:, 16:]])
    check(bench, "tilize_and_reduce", [Stream(rows.reshape(1, -1), in_rows=True), scaler],
          Stream(rows.max(0, keepdims=True), in_rows=True), device=device)


@BOARDS
@pytest.mark.parametrize("scenario", [
    "untilize_by_unpacker", "untilize_by_packer", "untilize_fast"])
def test_untilizing(bench, device, scenario):
    rows = small_integers(32, 192, most=100)
    check(bench, scenario, [rows], in_pages(rows), device=device)


@pytest.mark.parametrize("scenario, values", [
    ("untilize_eight_columns", a[:, :8]),
    ("pack_twenty_rows", np.vstack([a[:16, :16], a[:4, 16:]]))])
def test_packing_a_part_of_a_tile(bench, scenario, values):
    check(bench, scenario, [a], Stream(values.reshape(1, -1), in_rows=True))


def test_formats_can_change(bench):
    streams = {A: a, B: Stream(b, "bfloat8_b"), OUT: a.shape,
               SECOND_OUT: Stream(b.shape, "float32")}
    result = run_scenario(bench, "operations.cpp", "change_formats", streams)
    result.assert_clean()
    np.testing.assert_array_equal([result.tensor("cb16"), result.tensor("cb17")], [a, b])


def test_a_format_that_is_not_modelled_is_refused_at_its_line(bench):
    halves = cb(OUT, 2048, 1, data_format="float16")
    result = run_scenario(bench, "operations.cpp", "copy", {A: a}, buffers=[halves])
    assert result.status == 2
    assert "Cradle does not model computing with float16" in result.output
    assert "sections.h:" in result.output


@pytest.mark.parametrize("dtype, wide", [("bfloat16", False), ("float32", True), ("int32", True),
                                         ("uint32", True)])
def test_a_typecast_reaches_a_uint16_buffer(bench, dtype, wide):
    check(bench, "cast_to_uint16", [Stream(a + 3, dtype)], Stream(a + 3, "uint16"),
          fp32_dest_acc_en=wide)


def test_a_define_may_have_the_name_of_an_sfpu_function(bench):
    root = TEST_KERNELS.parents[2]
    names = re.findall(r"^ +X\((\w+),", (root / "abi/sfpu.h").read_text(), re.MULTILINE)
    names = [name for name in names if not name.endswith("_UNARY")]  # upstream's own enumerators
    assert "CLAMP" in names
    headers = [h for h in sorted(root.glob("hal/api/compute/**/*.h")) if h.name != "topk_xl.h"]
    bench.source("k.cpp", "".join(f'#include "{h.relative_to(root / "hal")}"\n' for h in headers)
                 + "void kernel_main() {}\n")
    compute = kernel("k.cpp", "compute", defines=dict.fromkeys(names, 1))
    bench.run(bench.case(kernels=[compute])).assert_clean()


def test_the_older_spellings(bench):
    check(bench, "", [a, b], np.maximum(a - b + a @ b, 0), source="older.cpp")


def test_each_older_header_leads_to_today_s():
    hal = TEST_KERNELS.parents[2] / "hal"
    for header in (hal / "compute_kernel_api").rglob("*.h"):
        name = header.relative_to(hal / "compute_kernel_api")
        assert f'"api/compute/{name}"' in header.read_text()
        assert (hal / "api/compute" / name).exists()


four = small_integers(4, 32, 32)


def test_every_thread_can_read_a_tile_s_values(bench):
    choice = np.array([[3, 1, 0, 0]], np.uint32)
    check(bench, "choose_by_value", [np.hstack(four), Stream(choice, "uint32", in_rows=True)],
          np.hstack(four[[3, 1]]), source="threads.cpp")


def test_brisc_can_mail_the_threads(bench):
    sender = kernel(str(TEST_KERNELS / "beside_compute/mail_count.cpp"), "writer", runtime_args=[4])
    check(bench, "count_from_brisc", [np.hstack(four)], np.hstack(four), source="threads.cpp",
          kernels=[sender])


def test_a_tensix_semaphore_orders_an_unpack_after_a_pack(bench):
    check(bench, "double_in_place<true>", [a], 4 * a, source="threads.cpp")
    result = run_scenario(bench, "threads.cpp", "double_in_place<false>", {A: a, OUT: a.shape})
    assert result.kinds == {"race"}


def test_unpack_may_wait_for_pages_that_another_pops(bench):
    values = np.hstack(four[:3])
    check(bench, "wait_for_own_output", [values], values, source="threads.cpp")


def test_a_define_widens_dst(bench):
    words = np.random.default_rng(0).integers(-2**31, 2**31, (32, 96))
    streams = {A: Stream(words, "int32"), OUT: Stream(words.shape, "int32")}
    result = run_scenario(bench, "threads.cpp", "wait_for_own_output", streams,
                          defines={"DST_ACCUM_MODE": 1})
    result.assert_clean()
    assert np.array_equal(result.tensor("cb16"), words)


def test_the_pack_thread_can_use_the_sfpu(bench):
    values = np.hstack(four[:3])
    check(bench, "activate_on_pack_thread", [values], np.clip(values, 0, 2), source="threads.cpp")


def test_tensix_sync_waits_for_a_pack(bench):
    wanted = words.copy()
    wanted[0, 0] += 1
    check(bench, "read_own_result", [Stream(words, "int32")], Stream(wanted, "int32"),
          source="threads.cpp", fp32_dest_acc_en=True)


def test_a_kernel_may_move_its_pointer(bench):
    check(bench, "move_the_pointer", [np.hstack([a, b])], np.hstack([b, a]), source="threads.cpp")


def test_the_unpacker_runs_ahead_only_as_far_as_dst_has_room(bench):
    own = [cb(OWN, 2048, 2, data_format="bfloat16")]
    three = np.hstack(four[:3])
    check(bench, "fill_own_buffer<3>", [three], three, source="threads.cpp", buffers=own)
    streams = {A: np.hstack(four), OUT: (32, 128)}
    result = run_scenario(bench, "threads.cpp", "fill_own_buffer<4>", streams, buffers=own)
    assert result.kinds == {"deadlock"}
    assert line_of(kernel_text("compute/threads.cpp"), "// fills it") in result.lines("deadlock")
