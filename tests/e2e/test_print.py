"""What kernels print, in both styles, and what ASSERT reports."""

import numpy as np
import pytest

from harness import ONE_CORE, cb, kernel


def run(bench, source, *flags, **keys):
    bench.source("k.cpp", source)
    return bench.run(bench.case(**{"kernels": [kernel("k.cpp")], **keys}), *flags)


def test_the_stream_style(bench):
    result = run(bench, r"""
    #include "api/debug/dprint.h"
    enum class Colour : uint8_t { Red = 7 };
    void kernel_main() {
        DPRINT << "text " << 'c' << ' ' << true << ' ' << Colour::Red << ' ' << tt::c_16 << ENDL();
        DPRINT << uint8_t(200) << ' ' << int8_t(-3) << ' ' << INT64_MIN << ' ';
        DPRINT << UINT64_MAX << ENDL();
        DPRINT << HEX() << 255 << ' ' << int16_t(-1) << ' ' << 2.5f << OCT() << ' ' << 8 << ENDL();
        DPRINT << DEC() << SETW(4) << 1 << 2 << SETW(3) << "a" << U32(9) << ENDL();
        DPRINT << BF16(0x3FC0) << ' ' << F32(1.0f / 3) << ' ' << 1e10 << ENDL();
        DPRINT << SETPRECISION(2) << FIXED() << 100.0f << ' ' << DEFAULTFLOAT() << 100.0f << ENDL();
        uint32_t words[] = {1, 0xABC};
        volatile uint16_t loaded = 5;
        DPRINT << U32_ARRAY(words, 2) << reinterpret_cast<volatile int *>(64) << loaded << ENDL();
        DPRINT << "two\nlines, the last unfinished";
    }
    """)
    result.assert_clean()
    assert result.printed() == [
        "text c 1 7 16", "200 -3 -9223372036854775808 18446744073709551615", "ff ffff 2.5 10",
        "   12  a9", "1.5 0.333333 1e+10", "100.00 1e+02", "0x1 0xabc 645", "two",
        "lines, the last unfinished"]


def test_the_format_style(bench):
    result = run(bench, r"""
    #include "api/debug/ring_buffer.h"
    void kernel_main() {
        DPRINT("nothing to fill in: 100% {{}}\n");
        DEVICE_PRINT("{} {} {} {} {}\n", -1, true, 'c', "text", CTSTR("constant"));
        DPRINT("{1:#06x} {0:>4} {1:b}\n", 7u, 10);
        DPRINT("{} {:.2f} {} {}\n", 0.1f, 2.0, bf16_t(0xC040), reinterpret_cast<void *>(64));
        DPRINT("{} {}\n", bf8_t(127, 0x60), bf4_t(128, 0xE));
        WATCHER_RING_BUFFER_PUSH(0xBEEF);
    }
    """)
    result.assert_clean()
    assert result.printed() == [
        "nothing to fill in: 100% {}", "-1 true c text constant", "0x000a    7 1010",
        "0.1 2.00 -3 0x40", "1.5 -3", "ring buffer: 0x0000beef"]


BOTH_STYLES = r"""
    #include "debug/dprint_pages.h"
    void kernel_main() {
        for (int i = 0; i < 2; i++) {
            DPRINT << "s" << i;
            DEVICE_PRINT("f{}", i);
        }
        DPRINT << ENDL();
        DEVICE_PRINT("\n");
        DPRINT_DATA0("alone\n");
    }
"""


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
    result = run(bench, r"""
    void kernel_main() {
        DPRINT << "x=";
        invalidate_l1_cache(); // the others get a turn in the middle of the line
        DPRINT << get_absolute_logical_x();
        DPRINT_DATA0(DPRINT << " reads" << ENDL());
        DPRINT_DATA1({ DPRINT << " writes" << ENDL(); });
        DPRINT_DATA0("noc {}\n", noc_index);
        DEVICE_PRINT_DATA1("other noc\n");
        DPRINT_MATH(DPRINT << "never");
        DEVICE_PRINT_PACK("never");
    }
    """, kernels=[kernel("k.cpp", "reader", cores), kernel("k.cpp", "writer", cores)])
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
    result = run(bench, r"""
    void kernel_main() {
        for (uint8_t cb = 0; cb < 8; cb++)
            DPRINT << TSLICE(cb, 1, {1, 32, 15, 2, 32, 7}, TSLICE_INPUT_CB, TSLICE_RD_PTR)
                   << ENDL();
        DPRINT("<{:.1f}>\n", TileSlice(0, 0, {1, 3, 1, 14, 18, 1}, TSLICE_INPUT_CB, TSLICE_WR_PTR,
                                       false, false));
    }
    """, tensors=tensors,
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
    prints = "".join(
        f"DPRINT << TSLICE(0, 0, SliceRange::{name}(), TSLICE_INPUT_CB, TSLICE_RD_PTR);"
        for name in slices)
    result = run(bench, f"void kernel_main() {{ {prints} }}", tensors={"tile": tile},
                 cbs=[{"buffer_index": 0, "tensor": "tile"}])
    assert result.printed() == [" ".join(map(str, row)) for part in slices.values() for row in part]


def test_page_printers(bench):
    result = run(bench, r"""
    #include "api/debug/dprint_pages.h"
    using namespace tt::data_movement::common;
    void kernel_main() {
        const uint32_t address = get_write_ptr(3);
        reinterpret_cast<volatile uint32_t *>(address)[0] = 0x3F800000;
        reinterpret_cast<volatile uint32_t *>(address)[1] = 0x40200000;
        print_bf16_pages(address, 2, 2);
        print_f32_pages(address, 1, 1, 1);
        print_u8_pages(address, 4, 1);
        print_u16_pages(address, 2, 1);
        print_u32_pages(address, 1, 1);
        print_cb_details(3);
    }
    """, "--sanitize", cbs=[cb(3, 64, 2)])
    result.assert_clean()
    *pages, details = result.printed()
    assert pages == ["0: 0 1", "1: 0 2.5", "1: 2.5", "0: 0x00 0x00 0x80 0x3f", "0: 0 16256",
                     "0: 1065353216"]
    assert details.startswith("cb_id 3: { size: 128,") and "page_size: 64, num_pages: 2" in details


ASSERTS = r"""
    constexpr uint32_t half(uint32_t n) {
        ASSERT(n % 2 == 0 && "n is \"even\""); // <-
        return n / 2;
    }
    static_assert(half(4) == 2);

    void kernel_main() {
        DeviceZoneScopedN("outer");
        DeviceZoneScopedN("inner") DeviceTimestampedData("moment", 1);
        WAYPOINT("HALF");
        DPRINT << "before";
        DPRINT << ", and after: " << half(get_arg_val<uint32_t>(0)); // <-
    }
"""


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
