"""`cradle new`: what it learns of kernels, and that the case then builds and runs."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlparse

import jsonschema
import numpy as np
import pytest
import yaml

from harness import ROOT, TEST_KERNELS, cradle, kernel_text

READER = kernel_text("new/reader.cpp")
HELPER = kernel_text("new/helper.h")
OLD_WRITER = kernel_text("new/old_writer.cpp")


def scaffold(bench, kernel, *flags):
    done = cradle("new", kernel, *flags, cwd=bench.folder)
    assert (done.returncode, done.stdout.count("\n")) == (0, 1), done.stdout + done.stderr
    assert "which builds" in done.stdout
    return bench.folder / re.match(r"Wrote (.*\.yaml)", done.stdout)[1]


@pytest.mark.quick
def test_a_readers_arguments_tensors_buffers_and_semaphores_are_found(bench):
    bench.source("two inputs, #1.cpp", READER)
    bench.source("helper.h", HELPER)
    path = scaffold(bench, "two inputs, #1.cpp")
    case = yaml.safe_load(path.read_text())
    kernel, = case["kernels"]
    assert (kernel["kernel_source"], kernel["config"]) == ("two inputs, #1.cpp", "reader")
    assert kernel["compile_time_args"] == [1, {"accessor": "src0"}, {"accessor": "src1"}, 0]
    assert kernel["named_compile_time_args"] == {"tile_bytes": "PAGE_BYTES"}
    assert kernel["common_runtime_args"] == [0, {"noc_x": [0, 0]}]
    assert kernel["runtime_args"] == [{"address": "src0"}, {"address": "src1"}, "PAGES", 0]
    assert "# 3: start_id\n" in path.read_text() and "may be missing" not in path.read_text()
    assert [semaphore["id"] for semaphore in case["semaphores"]] == [0]
    assert sorted(stand_in["drain"] for stand_in in case["stand_ins"]) == [0, 1, 5]
    bench.run(path).assert_clean()


def test_flags_choose_the_branch_and_are_kept(bench):
    bench.source("reader.cpp", READER)
    bench.source("helper.h", HELPER)
    path = scaffold(bench, "reader.cpp", "-D", "SHIFTED", "-D", 'NOTE="a: b"', "-I", "lib",
                    "--device", "n150")
    case = yaml.safe_load(path.read_text())
    assert (case["device"], case["include_paths"]) == ("n150", ["lib"])
    assert case["kernels"][0]["defines"] == {"SHIFTED": 1, "NOTE": '"a: b"'}
    assert "# 3: shift\n" in path.read_text() and "# 4: start_id\n" in path.read_text()


@pytest.mark.parametrize("kernel, output", [(ROOT / "kernels/copy/writer.cpp", "target"),
                                            ("sticks.cpp", "dst")])
def test_a_writer_is_fed_and_writes_it_all(bench, kernel, output):
    bench.source("sticks.cpp", OLD_WRITER)
    path = scaffold(bench, kernel)
    assert yaml.safe_load(path.read_text())["kernels"][0]["config"] == "writer"
    result = bench.run(path)
    result.assert_clean()
    fed, = result.out.glob("fed_*.npy")
    assert (result.tensor(output) == result.tensor(fed.stem)).all()


@pytest.mark.parametrize("kernel", sorted(ROOT.glob("kernels/*.cpp")), ids=lambda path: path.stem)
def test_a_full_size_kernels_case_builds_and_fits_the_schema_that_it_names(bench, kernel):
    """Their accessors come from templates, and they assert shapes, page sizes and memories."""
    path = scaffold(bench, kernel)
    address = re.match(r"# yaml-language-server: \$schema=(.*)", path.read_text())[1]
    schema = json.loads(Path(unquote(urlparse(address).path)).read_text())
    case = yaml.safe_load(path.read_text())
    jsonschema.validate(case, schema)
    assert cradle("disasm", path).returncode == 0
    accessors = [entry["accessor"] for entry in case["kernels"][0]["compile_time_args"]
                 if isinstance(entry, dict)]
    addresses = [entry["address"] for entry in case["kernels"][0]["common_runtime_args"]
                 if isinstance(entry, dict)]
    assert len(accessors) >= 2 and len(set(accessors)) == len(accessors)
    assert addresses[0] == accessors[0]


@pytest.mark.quick
def test_a_reader_a_compute_kernel_and_a_writer_make_one_program(bench):
    folder = ROOT / "kernels" / "add"
    path = scaffold(bench, folder / "writer.cpp", folder / "reader.cpp", folder / "compute.cpp")
    case = yaml.safe_load(path.read_text())
    assert path.name == "case.yaml" and "stand_ins" not in case
    assert [kernel["config"] for kernel in case["kernels"]] == ["reader", "compute", "writer"]
    result = bench.run(path)
    result.assert_clean()
    a, b, target = (result.tensor(name) for name in ("a", "b", "target"))
    assert a.shape == (32, 128) and np.allclose(target, a + b, atol=0.02)


@pytest.mark.parametrize("names", [("in.cpp", "out.cpp"), ("out.cpp", "in.cpp")])
def test_transfers_give_the_roles_where_names_do_not(bench, names):
    bench.source("in.cpp", (ROOT / "kernels/copy/reader.cpp").read_text())
    bench.source("out.cpp", (ROOT / "kernels/copy/writer.cpp").read_text())
    kernels = yaml.safe_load(scaffold(bench, *names).read_text())["kernels"]
    assert [(kernel["kernel_source"], kernel["config"]) for kernel in kernels] == [
        ("in.cpp", "reader"), ("out.cpp", "writer")]


def test_a_buffer_that_is_polled_and_popped_is_fed(bench):
    path = scaffold(bench, TEST_KERNELS / "new" / "polling_writer.cpp")
    stand_in, = yaml.safe_load(path.read_text())["stand_ins"]
    assert stand_in["feed"] == 0


def test_a_case_beside_its_kernels_folder_moves_with_it(bench):
    for name in "src", "lib", "cases":
        (bench.folder / "old" / name).mkdir(parents=True)
    bench.source("old/src/reader.cpp", READER)
    bench.source("old/lib/helper.h", HELPER)
    scaffold(bench, "old/src/reader.cpp", "-I", "old/lib", "-o", "old/cases/k.yaml")
    (bench.folder / "old").rename(bench.folder / "new")
    bench.run(bench.folder / "new/cases/k.yaml").assert_clean()


def test_metal_2_kernels_get_names_and_bindings_that_join_their_buffers(bench):
    folder = ROOT / "tests" / "e2e" / "metal2"
    path = scaffold(bench, *(folder / f"{name}.cpp" for name in ("reader", "double", "writer")))
    reader, compute, writer = yaml.safe_load(path.read_text())["kernels"]
    assert reader["named_runtime_args"] == {"first": 0, "count": "PAGES"}
    assert compute["bindings"]["dfb"] == {"in": reader["bindings"]["dfb"]["pages"],
                                          "out": writer["bindings"]["dfb"]["pages"]}
    result = bench.run(path)
    result.assert_clean()
    assert np.allclose(result.tensor("target"), 2 * result.tensor("source"), atol=0.02)


@pytest.mark.parametrize("name", ["handshake", "names", "scratch"])
def test_every_kind_of_metal_2_name_is_drafted(bench, name):
    assert cradle("disasm", scaffold(bench, ROOT / f"tests/e2e/metal2/{name}.cpp")).returncode == 0


def test_buffers_and_arguments_are_found_however_they_are_declared(bench):
    path = scaffold(bench, TEST_KERNELS / "new" / "declarations.cpp")
    case = yaml.safe_load(path.read_text())
    assert [cb["buffer_index"] for cb in case["cbs"]] == [0, 1, 2, 7, 8]
    assert case["kernels"][0]["named_compile_time_args"] == {"table_addr": {"address": "table"}}
    assert "# 0: width\n" in path.read_text() and "# 1: height\n" in path.read_text()
    bench.run(path).assert_clean()


def test_an_index_that_is_known_only_at_run_time_is_noted(bench):
    bench.source("k.cpp", "void kernel_main() { cb_push_back(get_arg_val<int>(0) + 1, 1); }")
    assert "arguments or buffers may be missing" in scaffold(bench, "k.cpp").read_text()


def test_no_stand_in_feeds_what_a_readers_helper_pushes(bench):
    path = scaffold(bench, *(ROOT / "kernels/layer_norm").glob("*.cpp"))
    stand_in, = yaml.safe_load(path.read_text())["stand_ins"]
    assert stand_in["drain"] == 16
    bench.run(path).assert_clean()


def test_a_kernel_that_no_guess_builds_gets_a_template_that_says_why(bench):
    bench.source("k.cpp", "void kernel_main() { int rows = get_compile_time_arg_val(0) * SCALE; }")
    done = cradle("new", "k.cpp", cwd=bench.folder)
    assert done.returncode == 0 and "does not build yet: k.cpp: the define SCALE" in done.stdout
    text = (bench.folder / "k.yaml").read_text()
    assert "does not build yet" in text and "SCALE" in text and "# 0: rows\n" in text
    bench.run(bench.folder / "k.yaml", "-D", "SCALE=2").assert_clean()


def test_a_kernel_with_nothing_in_it_gets_a_case(bench):
    bench.source("idle.cpp", "void kernel_main() {}\n")
    bench.run(scaffold(bench, "idle.cpp")).assert_clean()


def test_names_that_yaml_would_misread_still_give_a_case_that_loads(bench):
    (bench.folder / "k.cpp").write_bytes(b"""void kernel_main() { /* \xe9 */
        auto null_addr = get_arg_val<uint32_t>(0);
        auto caf\xc3\xa9 = get_arg_val<uint32_t>(1); }""")
    assert "{address: tensor}" in scaffold(bench, "k.cpp").read_text(encoding="ascii")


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
    (["k.cpp", "k.cpp", "k.cpp"], "at most two kernels that move data"),
    (["k.cpp", "--device", "p15"], "did you mean 'p150'"),
    (["k.cpp", "-o", "absent/k.yaml"], "cannot write it"),
    (["k.cpp", "-D", "1A"], "a macro's name"),
])
def test_bad_requests_are_refused(bench, arguments, message):
    bench.source("k.cpp", OLD_WRITER)
    done = cradle("new", *arguments, cwd=bench.folder)
    assert done.returncode == 2 and message in done.stderr
    assert [path.name for path in bench.folder.iterdir()] == ["k.cpp"]
