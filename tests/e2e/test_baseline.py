"""`cradle test --baseline`."""

import json
import re
import shutil

import pytest

from harness import cb, cradle, kernel, kernel_text

SOURCE = kernel_text("baseline/fill.cpp")


class Project:
    def __init__(self, bench):
        self.bench = bench
        self.file = bench.folder / "baseline"
        bench.source("fill.cpp", SOURCE)
        self.write("a")
        self.write("b c")
        assert self.test("--update").returncode == 0
        self.text = self.file.read_text()

    def write(self, name, value=1):
        self.bench.case(
            tensors={"out": {"dtype": "uint32", "shape": [1, 1024]}}, cbs=[cb(0, 4096, 1)],
            kernels=[kernel("fill.cpp", tensors=["out"], common_runtime_args=[value])],
        ).rename(self.bench.folder / f"{name}.yaml")

    def test(self, *flags, path="."):
        return cradle("test", path, "--baseline", "baseline", *flags, cwd=self.bench.folder)


@pytest.fixture
def project(bench):
    return Project(bench)


def test_the_file_is_stable_and_names_its_compiler(project):
    assert re.match(r"cradle-baseline 1\n#.*\n\ncase a.yaml\n  compiler gcc-\d", project.text)
    assert "  fill.cpp:ncrisc noc0.bytes_written 4096\n" in project.text
    done = project.test("--seed", 3)
    assert done.returncode == 0 and "instructions" not in done.stdout
    assert project.test("--update", "--seed", 7, "-j", 1).returncode == 0
    assert project.file.read_text() == project.text


@pytest.mark.quick
def test_100_nops_fail_it_and_it_says_what_moved(project, tmp_path_factory):
    report = tmp_path_factory.mktemp("report") / "suite.json"
    done = project.test("-D", "NOPS", "--json", report)
    assert done.returncode == 1 and "0 passed, 2 failed" in done.stdout
    [finding] = json.loads(report.read_text())["cases"][0]["report"]["findings"]
    moved = dict(re.match(r"fill.cpp:ncrisc (\S+): .* \((\+\d+)", note).groups()
                 for note in finding["notes"])
    assert finding["kind"] == "baseline" and "baseline:4: error" in done.stdout
    assert moved == {"instructions": "+100", "most_on_a_core": "+100", "code_bytes": "+400",
                     "opcode.addi": "+100"}
    assert project.file.read_text() == project.text


def test_the_tolerance_is_a_percentage_either_way(project):
    count = int(re.search(r"instructions (\d+)", project.text)[1])
    for recorded in (count * 100 // 102, count * 100 // 98):
        project.file.write_text(project.text.replace(f"tions {count}", f"tions {recorded}"))
        assert [project.test("--tolerance", t).returncode for t in ("1.9", "2.1%")] == [1, 0]


def test_a_tensor_with_no_expectation_is_held_to_its_hash(project):
    project.write("a", value=2)
    done = project.test("--tolerance", 1000)
    assert "1 passed, 1 failed" in done.stdout and "out hash: the tensor holds" in done.stdout


def test_another_compiler_is_held_to_every_figure_and_named(project, tmp_path_factory):
    ours = re.search(r"gcc-\S+", project.text)[0]
    project.file.write_text(project.text.replace(ours, "gcc-99.1.0"))
    assert project.test().returncode == 0
    reports = tmp_path_factory.mktemp("reports")
    done = project.test("-D", "NOPS", "--json", reports / "r.json", "--junit", reports / "r.xml")
    assert done.returncode == 1 and "0 passed, 2 failed" in done.stdout
    for text in done.stdout, (reports / "r.json").read_text(), (reports / "r.xml").read_text():
        assert "gcc-99.1.0" in text and ours in text


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_byte_order_mark_and_line_ends_change_nothing(project, newline):
    project.file.write_text(project.text, encoding="utf-8-sig", newline=newline)
    assert [project.test(*flags).returncode for flags in ([], ["-DNOPS"])] == [0, 1]
    assert project.test("--update", path="a.yaml").returncode == 0
    assert project.file.read_text() == project.text


def test_new_and_vanished_cases(project):
    project.write("d")
    (project.bench.folder / "a.yaml").unlink()
    done = project.test()
    assert done.returncode == 1 and "d.yaml is not in the baseline" in done.stdout
    assert "baseline:4: warning: a.yaml no longer exists" in done.stdout
    assert "Removed a.yaml" in project.test("--update").stdout
    assert re.findall(r"^case (.*)", project.file.read_text(), re.M) == ["b%20c.yaml", "d.yaml"]


def test_shards_parts_and_failures_leave_other_entries_alone(project):
    assert project.test(path="b c.yaml").returncode == 0
    project.file.unlink()
    for shard in ("2/2", "1/2"):
        assert project.test("--update", "--shard", shard).returncode == 0
    assert project.file.read_text() == project.text
    project.write("a", value=13)
    assert project.test("--update").returncode == 1
    assert project.file.read_text() == project.text


def test_a_copy_elsewhere_still_finds_its_cases(project, tmp_path_factory):
    copy = shutil.copy(project.file, tmp_path_factory.mktemp("elsewhere"))
    done = cradle("test", project.bench.folder, "--baseline", copy)
    assert done.returncode == 0 and "warning" not in done.stdout


def test_bad_input_is_refused_and_overwrites_nothing(project):
    lines = project.text.splitlines(keepends=True)
    for text, message in [
        ("my notes\n", "baseline:1: this is not a baseline"),
        ("\0", "not UTF-8 text"),
        ("cradle-baseline 2\n", "baseline:1: this baseline has format 2"),
        ("".join(lines[:4]), "ends before the last case's compiler"),
        ("".join(lines[:5]) + "<<<<<<< HEAD\n", "baseline:6: expected 'case PATH' or"),
        ("".join(lines[:5]) + "k instructions many\n", "baseline:6: 'many' is not a whole"),
        ("".join(lines[:6] + lines[5:6]), "baseline:7: fill.cpp:ncrisc instructions is here twice"),
        ("".join(lines[:5] + lines[3:5]), "baseline:6: the case a.yaml is here twice"),
    ]:
        project.file.write_text(text)
        done = project.test("--update")
        assert (done.returncode, project.file.read_text()) == (2, text) and message in done.stderr

    project.file.unlink()
    for flags, message in [([], "--update writes one"), (["--tolerance", "-1"], "a percentage")]:
        done = project.test(*flags)
        assert done.returncode == 2 and message in done.stderr
    assert "needs --baseline" in cradle("test", project.bench.folder, "--update").stderr
