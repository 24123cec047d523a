"""`cradle new`: what it reads in a kernel, and that the case then runs."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlparse

import jsonschema
import pytest
import yaml

from harness import ROOT, cradle, kernel_text

READER = kernel_text("new/reader.cpp")
HELPER = kernel_text("new/helper.h")
OLD_WRITER = kernel_text("new/old_writer.cpp")


def scaffold(bench, kernel, *flags):
    done = cradle("new", kernel, *flags, cwd=bench.folder)
    assert (done.returncode, done.stdout.count("\n")) == (0, 1), done.stdout + done.stderr
    return bench.folder / (Path(kernel).stem + ".yaml")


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
    assert "# 3: start_id\n" in path.read_text() and "not followed" not in path.read_text()
    assert [semaphore["id"] for semaphore in case["semaphores"]] == [0]
    assert sorted(stand_in["drain"] for stand_in in case["stand_ins"]) == [0, 1, 5]
    bench.run(path).assert_clean()


def test_flags_choose_the_branch_and_are_kept(bench):
    bench.source("reader.cpp", READER)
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
def test_the_case_loads_fits_the_schema_that_it_names_and_owns_up_to_gaps(bench, kernel):
    text = scaffold(bench, kernel).read_text()
    address = re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
    schema = json.loads(Path(unquote(urlparse(address).path)).read_text())
    jsonschema.validate(yaml.safe_load(text), schema)
    assert "not followed" in text  # their accessors are built by a template


def test_a_kernel_with_nothing_in_it_gets_a_case(bench):
    bench.source("idle.cpp", "void kernel_main() {}\n")
    bench.run(scaffold(bench, "idle.cpp")).assert_clean()


def test_names_that_yaml_would_misread_still_give_a_case_that_loads(bench):
    (bench.folder / "k.cpp").write_bytes(b"""void kernel_main() {
        auto null_addr = get_arg_val<uint32_t>(0); auto caf\xe9 = get_arg_val<uint32_t>(1); }""")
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
    (["k.cpp", "-o", "absent/k.yaml"], "cannot write it"),
    (["k.cpp", "-D", "1A"], "a macro's name"),
])
def test_bad_requests_are_refused(bench, arguments, message):
    bench.source("k.cpp", OLD_WRITER)
    done = cradle("new", *arguments, cwd=bench.folder)
    assert done.returncode == 2 and message in done.stderr
    assert [path.name for path in bench.folder.iterdir()] == ["k.cpp"]
