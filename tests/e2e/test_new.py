"""`cradle new`: what it reads in a kernel, and that the case then runs."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlparse

import jsonschema
import pytest
import yaml

from harness import ROOT, cradle

READER = """
    #include "api/dataflow/dataflow_api.h"
    #include "experimental/circular_buffer.h"
    #include "helper.h"

    void kernel_main() {
        uint32_t i{0};
        const uint32_t src0_addr = get_arg_val<uint32_t>(i++);
        const uint32_t src1_addr = get_arg_val<uint32_t>(i++);
        // get_arg_val<uint32_t>(i++) is only a comment.
        const uint32_t num_tiles = get_arg_val<uint32_t>(i++);
    #ifdef SHIFTED
        const uint32_t shift = get_arg_val<uint32_t>(i++);
    #endif
        const uint32_t start_id =
            get_arg_val<uint32_t>(i++);
        const uint32_t peer_noc_x = get_common_arg_val<uint32_t>(1);

        constexpr uint32_t left = get_compile_time_arg_val(0);
        constexpr uint32_t right = tt::CBIndex::c_0;
        constexpr auto left_args = TensorAccessorArgs<1>();
        constexpr auto right_args = TensorAccessorArgs<left_args.next_compile_time_args_offset()>();
        constexpr uint32_t flag = get_compile_time_arg_val(
            right_args.next_compile_time_args_offset());
        constexpr uint32_t tile_bytes = get_named_compile_time_arg_val("tile_bytes");
        const auto a = TensorAccessor(left_args, src0_addr, tile_bytes);
        const auto b = TensorAccessor(right_args, src1_addr, tile_bytes);
        experimental::CircularBuffer buffer(right);

        noc_semaphore_set((volatile uint32_t *)get_semaphore(flag), peer_noc_x);
        push_scaler();
        for (uint32_t tile = start_id; tile < start_id + num_tiles; ++tile) {
            cb_reserve_back(left, 1);
            buffer.reserve_back(1);
            noc_async_read_page(tile, a, get_write_ptr(left));
            noc_async_read_page(tile, b, buffer.get_write_ptr());
            noc_async_read_barrier();
            cb_push_back(left, 1);
            buffer.push_back(1);
        }
    }
"""
HELPER = "inline void push_scaler() { cb_reserve_back(5, 1); cb_push_back(5, 1); }\n"

OLD_WRITER = """
    void kernel_main() {
        uint32_t dst_addr = get_arg_val<uint32_t>(0);
        uint32_t stick_size = get_arg_val<uint32_t>(1);
        uint32_t num_sticks = get_arg_val<uint32_t>(2);
        constexpr bool dst_is_dram = get_compile_time_arg_val(0) == 1;
        const InterleavedAddrGen<dst_is_dram> s = {.bank_base_address = dst_addr,
                                                   .page_size = stick_size};
        for (uint32_t i = 0; i < num_sticks; ++i) {
            cb_wait_front(16, 1);
            noc_async_write(get_read_ptr(16), get_noc_addr(i, s), stick_size);
            noc_async_write_barrier();
            cb_pop_front(16, 1);
        }
    }
"""


def sketch(bench, kernel, *flags):
    done = cradle("new", kernel, *flags, cwd=bench.folder)
    assert (done.returncode, done.stdout.count("\n")) == (0, 1), done.stdout + done.stderr
    return bench.folder / (Path(kernel).stem + ".yaml")


def test_a_readers_arguments_tensors_buffers_and_semaphores_are_found(bench):
    bench.source("two inputs, #1.cpp", READER)
    bench.source("helper.h", HELPER)
    path = sketch(bench, "two inputs, #1.cpp")
    case = yaml.safe_load(path.read_text())
    kernel, = case["kernels"]
    assert (kernel["kernel_source"], kernel["config"]) == ("two inputs, #1.cpp", "reader")
    assert kernel["compile_time_args"] == [1, {"accessor": "src0"}, {"accessor": "src1"}, 0]
    assert kernel["named_compile_time_args"] == {"tile_bytes": "PAGE_BYTES"}
    assert kernel["common_runtime_args"] == [0, {"noc_x": [0, 0]}]
    assert kernel["runtime_args"] == [{"address": "src0"}, {"address": "src1"}, "PAGES", 0]
    assert "# 3: start_id\n" in path.read_text() and "not followed" not in path.read_text()
    assert [semaphore["id"] for semaphore in case["semaphores"]] == [0]
    assert sorted(stand_in["drain"] for stand_in in case["stand_ins"]) == [0, 1, 5]
    bench.run(path, "--sanitize").assert_clean()


def test_flags_choose_the_branch_and_are_kept(bench):
    bench.source("reader.cpp", READER)
    path = sketch(bench, "reader.cpp", "-D", "SHIFTED", "-D", 'NOTE="a: b"', "-I", "lib",
                  "--device", "n150")
    case = yaml.safe_load(path.read_text())
    assert (case["device"], case["include_paths"]) == ("n150", ["lib"])
    assert case["kernels"][0]["defines"] == {"SHIFTED": 1, "NOTE": '"a: b"'}
    assert "# 3: shift\n" in path.read_text() and "# 4: start_id\n" in path.read_text()


@pytest.mark.parametrize("kernel, output", [(ROOT / "kernels/copy/writer.cpp", "target"),
                                            ("sticks.cpp", "dst")])
def test_a_writer_is_fed_and_writes_it_all(bench, kernel, output):
    bench.source("sticks.cpp", OLD_WRITER)
    path = sketch(bench, kernel)
    assert yaml.safe_load(path.read_text())["kernels"][0]["config"] == "writer"
    result = bench.run(path)
    result.assert_clean()
    fed, = result.out.glob("fed_*.npy")
    assert (result.tensor(output) == result.tensor(fed.stem)).all()


@pytest.mark.parametrize("kernel", sorted(ROOT.glob("kernels/*.cpp")), ids=lambda path: path.stem)
def test_the_case_loads_fits_the_schema_that_it_names_and_owns_up_to_gaps(bench, kernel):
    text = sketch(bench, kernel).read_text()
    address = re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
    schema = json.loads(Path(unquote(urlparse(address).path)).read_text())
    jsonschema.validate(yaml.safe_load(text), schema)
    assert "not followed" in text  # their accessors are built by a template


def test_a_kernel_with_nothing_in_it_gets_a_case(bench):
    bench.source("idle.cpp", "void kernel_main() {}\n")
    bench.run(sketch(bench, "idle.cpp")).assert_clean()


def test_names_that_yaml_would_misread_still_give_a_case_that_loads(bench):
    (bench.folder / "k.cpp").write_bytes(b"""void kernel_main() {
        auto null_addr = get_arg_val<uint32_t>(0); auto caf\xe9 = get_arg_val<uint32_t>(1); }""")
    assert "{address: tensor}" in sketch(bench, "k.cpp").read_text(encoding="ascii")


def test_no_file_is_overwritten(bench):
    bench.source("k.cpp", OLD_WRITER)
    bench.source("k.yaml", "mine")
    (bench.folder / "link.yaml").symlink_to("nowhere")
    for flags in [], ["-o", "k.cpp"], ["-o", "link.yaml"]:
        done = cradle("new", "k.cpp", *flags, cwd=bench.folder)
        assert done.returncode == 2 and "is already there" in done.stderr
    assert "kernel_source: k.cpp" in cradle("new", "k.cpp", "-o", "-", cwd=bench.folder).stdout
    assert (bench.folder / "k.yaml").read_text() == "mine"
    assert {path.name for path in bench.folder.iterdir()} == {"k.cpp", "k.yaml", "link.yaml"}


@pytest.mark.parametrize("arguments, message", [
    (["absent.cpp"], "absent.cpp: cannot read it"),
    (["."], "no kernel_main"),
    (["k.cpp", "-o", "absent/k.yaml"], "cannot write it"),
    (["k.cpp", "-D", "1A"], "a macro's name"),
])
def test_bad_requests_are_refused(bench, arguments, message):
    bench.source("k.cpp", OLD_WRITER)
    done = cradle("new", *arguments, cwd=bench.folder)
    assert done.returncode == 2 and message in done.stderr
    assert [path.name for path in bench.folder.iterdir()] == ["k.cpp"]
