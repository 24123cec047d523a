"""What kernels print, in both styles, and what ASSERT reports."""

import numpy as np
import pytest

from harness import ONE_CORE, cb, kernel, kernel_text

pytestmark = pytest.mark.quick


def run(bench, source, *flags, **keys):
    bench.source("k.cpp", source)
    return bench.run(bench.case(**{"kernels": [kernel("k.cpp")], **keys}), *flags)


def test_the_stream_style(bench):
    result = run(bench, kernel_text("print/stream.cpp"))
    result.assert_clean()
    assert result.printed() == [
        "text c 1 7 16", "200 -3 -9223372036854775808 18446744073709551615", "ff ffff 2.5 10",
        "   12  a9", "1.5 0.333333 1e+10", "100.00 1e+02", "0x1 0xabc 645", "two",
        "lines, the last unfinished"]


def test_the_format_style(bench):
    result = run(bench, kernel_text("print/format.cpp"))
    result.assert_clean()
    assert result.printed() == [
        "nothing to fill in: 100% {}", "-1 true c text constant", "0x000a    7 1010",
        "0.1 2.00 -3 0x40", "1.5 -3", "ring buffer: 0x0000beef"]


BOTH_STYLES = kernel_text("print/both_styles.cpp")


@pytest.mark.parametrize("flags, lines", [
    ([], ["s0s1", "f0f1", "alone"]),
    (["-DUSE_DEVICE_PRINT"], ["f0f1", "alone"]),
    (["-DFORCE_DPRINT_OFF"], [])])
def test_a_kernel_that_says_everything_in_both_styles(bench, flags, lines):
    result = run(bench, BOTH_STYLES, *flags)
    result.assert_clean()
    assert result.printed() == lines


def test_lines_are_whole_and_labelled_with_core_and_risc(bench):
    cores = [[2, 1, 3, 1]]
    result = run(bench, kernel_text("print/labels.cpp"),
                 kernels=[kernel("k.cpp", "reader", cores), kernel("k.cpp", "writer", cores)])
    result.assert_clean()
    assert {line for line in result.output.splitlines() if line.startswith("[")} == {
        line for x in (2, 3) for line in (
            f"[{x},1 ncrisc] x={x} reads", f"[{x},1 ncrisc] noc 0",
            f"[{x},1 brisc] x={x} writes", f"[{x},1 brisc] other noc")}


def test_tile_slices_in_every_format(bench):
    formats = ["bfloat16", "float32", "bfloat8_b", "bfloat4_b",
               "int32", "uint32", "uint16", "uint8"]
    rows, columns = np.indices((32, 64))
    values = (rows + columns // 3) % 8  # small enough for three bits of magnitude
    shard = {"strategy": "height", "shape": [32, 64], "core_ranges": ONE_CORE}
    tensors = {name: {"dtype": name, "layout": "tile", "memory": "l1", "shard": shard,
                      "data": bench.array("values", values)} for name in formats}
    result = run(bench, kernel_text("print/tile_slices.cpp"), tensors=tensors,
                 cbs=[{"buffer_index": i, "tensor": name} for i, name in enumerate(formats)])
    result.assert_clean()
    logical = [" ".join(map(str, row)) for row in values[1::15, 34::7]]
    as_stored = values[:16, :16].reshape(8, 32)[1:3, 14:18]
    assert result.printed() == [*logical * 8, f"<{' '.join(f'{v:.1f}' for v in as_stored.flat)}>"]


def test_named_slices(bench):
    values = np.arange(1024).reshape(32, 32)
    slices = {"hw0_32_16": values[::16, ::16], "hw0_32_8": values[::8, ::8],
              "hw0_32_4": values[::4, ::4], "h0_w0_32": values[:1], "h0_32_w0": values[:, :1],
              "h0_32_w1": values[:, 1:2], "hw041": values[:4, :4]}
    tile = {"dtype": "uint32", "shape": [32, 32], "layout": "tile", "memory": "l1",
            "data": {"arange": 0},
            "shard": {"strategy": "height", "shape": [32, 32], "core_ranges": ONE_CORE}}
    result = run(bench, kernel_text("print/named_slices.cpp"), tensors={"tile": tile},
                 cbs=[{"buffer_index": 0, "tensor": "tile"}])
    assert result.printed() == [" ".join(map(str, row)) for part in slices.values() for row in part]


def test_page_printers(bench):
    result = run(bench, kernel_text("print/pages.cpp"), cbs=[cb(3, 64, 2)])
    result.assert_clean()
    *pages, details = result.printed()
    assert pages == ["0: 0 1", "1: 0 2.5", "1: 2.5", "0: 0x00 0x00 0x80 0x3f", "0: 0 16256",
                     "0: 1065353216"]
    assert details.startswith("cb_id 3: { size: 128,") and "page_size: 64, num_pages: 2" in details


ASSERTS = kernel_text("print/asserts.cpp")


def test_a_true_assertion_passes(bench):
    result = run(bench, ASSERTS, kernels=[kernel("k.cpp", runtime_args=[6])])
    result.assert_clean()
    assert result.printed() == ["before, and after: 3"]


def test_a_false_assertion_is_quoted_and_nothing_printed_is_lost(bench):
    result = run(bench, ASSERTS, kernels=[kernel("k.cpp", runtime_args=[7])])
    assert (result.status, result.lines("assert")) == (1, bench.source("k.cpp", ASSERTS))
    assert r'n % 2 == 0 && "n is \"even\""' in result.findings[0]["message"]
    assert result.printed() == ["before, and after: "]


def test_formats_and_conditions_take_no_local_ram(bench):
    texts = [letter * 3000 for letter in "abcd"]
    result = run(bench, f"""
    void kernel_main() {{
        ASSERT(get_arg_val<uint32_t>(0) && "{texts[0]}" && "{texts[1]}");
        DPRINT("{texts[2]}\\n");
        DPRINT("{texts[3]}\\n");
    }}
    """, device="n150", kernels=[kernel("k.cpp", runtime_args=[1])])
    result.assert_clean()
    assert result.printed() == texts[2:]
