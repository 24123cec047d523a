"""--set and --grid. The kernel writes its first argument to a tensor that must hold 7."""

import json
import shlex
import subprocess
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

import cradle as package
from harness import ONE_CORE, ROOT, cb, cradle, kernel, kernel_text


@pytest.fixture
def folder(bench):
    bench.source("store.cpp", kernel_text("suite/store.cpp"))
    write_case(bench.folder / "sum.yaml", {"A": 3, "B": 4, "VALUE": "A + B"})
    return bench.folder


def write_case(path, constants, cores=ONE_CORE):
    path.write_text(json.dumps({
        "constants": constants,
        "tensors": {"out": {"dtype": "uint32", "shape": [1, 1], "expect": {"fill": 7}}},
        "cbs": [cb(0, 64, 1, cores)],
        "kernels": [kernel("store.cpp", cores=cores, tensors=["out"], runtime_args=["VALUE", 0])]}))


def verdicts(done):
    rows = [line.split()[:2] for line in done.stdout.splitlines()]
    return [" ".join(row) for row in rows if row and row[0] in ("pass", "FAIL", "ERROR")]


@pytest.mark.parametrize("flags, value", [
    (["--set", "A=10"], 14), (["--set", "A=-1,B=0x10"], 15), (["--set", "VALUE=max(2,3)*4"], 12),
    (["--set", "A = 1, B = 1==1", "--set", "A=1"], 2)])
def test_a_value_replaces_a_constant_and_later_ones_follow(bench, folder, flags, value):
    assert bench.run(folder / "sum.yaml", *flags).tensor("out") == value


@pytest.mark.parametrize("command", ["run", "test", "profile", "disasm", "debug"])
@pytest.mark.parametrize("flag, message", [
    ("VALEU=1", "'VALEU' among its constants (did you mean 'VALUE'?)"),
    ("A", "takes NAME=VALUE, not 'A'"), ("A=1,", "takes NAME=VALUE"),
    ("A=1.5", "'1.5': expected a whole number"), ("A=B", "'B': unknown name")])
def test_a_bad_setting_is_refused(folder, command, flag, message):
    done = cradle(command, "sum.yaml", "--set", flag, cwd=folder)
    assert done.returncode == 2 and message in done.stdout + done.stderr


def test_a_value_is_written_as_in_a_case(bench, folder):
    assert bench.run(folder / "sum.yaml", "--set", "A = 1e6,B=2.0").tensor("out") == 1_000_002


@pytest.mark.parametrize("noc", [0, 1])
def test_a_kernels_noc_can_be_swept(bench, folder, noc):
    case = json.loads((folder / "sum.yaml").read_text())
    case["constants"]["NOC"] = 0
    case["kernels"][0]["config"] = {"processor": "brisc", "noc": "1 - NOC"}
    risc, = bench.run(bench.case(**case), "--set", f"NOC={noc}", "--stats").report["riscs"]
    assert {entry["noc"] for entry in risc["traffic"]} == {1 - noc}


def test_only_a_suite_takes_several_values(bench, folder):
    result = bench.run(folder / "sum.yaml", "--set", "A=1,2")
    assert result.status == 2 and "only 'cradle test'" in result.output


@pytest.mark.quick
def test_each_variant_has_a_name_of_its_own_in_every_result(folder):
    write_case(folder / "only_a.yaml", {"A": 0, "VALUE": 7})
    write_case(folder / "none.yaml", {"VALUE": 7})
    done = cradle("test", ".", "--set", "B=4,5,4", "--set", "A=3,2", "--json", "r/r.json",
                  "--junit", "r/r.xml", "--out", "out", "--trace", "r", cwd=folder)
    assert verdicts(done) == [
        "pass ./none.yaml", "pass ./only_a.yaml[A=3]", "pass ./only_a.yaml[A=2]",
        "pass ./sum.yaml[A=3,B=4]", "FAIL ./sum.yaml[A=2,B=4]",
        "FAIL ./sum.yaml[A=3,B=5]", "pass ./sum.yaml[A=2,B=5]"]
    cases = json.loads((folder / "r/r.json").read_text())["cases"]
    names = [case["name"] for case in cases]
    assert (names[0], cases[0]["set"]) == ("none", {})
    assert (names[4], cases[4]["set"]) == ("sum[A=2,B=4]", {"A": 2, "B": 4})
    elements = ElementTree.parse(folder / "r/r.xml").iter("testcase")
    assert [element.get("name") for element in elements] == names
    assert [np.load(folder / "out" / name / "out.npy").item() for name in names[3:]] == [7, 6, 8, 7]
    assert all((folder / "r" / f"{name}.trace.json").exists() for name in names)
    command = shlex.split(done.stdout.split("To repeat it: ")[1].splitlines()[0])
    assert command[-2:] == ["--set", "A=2,B=4"]
    assert subprocess.run(command, cwd=folder, capture_output=True).returncode == 1


def test_shards_divide_the_variants_and_know_each_others_names(folder):
    write_case(folder / "z.yaml", {"C": 0, "VALUE": 7})
    shards = [cradle("test", ".", "--set", "C=1,2", "--shard", f"{i}/3", cwd=folder)
              for i in (1, 2, 3)]
    assert [verdicts(done) for done in shards] == [
        ["pass ./sum.yaml"], ["pass ./z.yaml[C=1]"], ["pass ./z.yaml[C=2]"]]


def test_a_variant_that_cannot_be_laid_out_fails_alone(folder):
    write_case(folder / "sum.yaml", {"A": 0, "VALUE": "7 / A"})
    assert verdicts(cradle("test", "sum.yaml", "--set", "A=0,1", cwd=folder)) == [
        "ERROR sum.yaml[A=0]", "pass sum.yaml[A=1]"]


def test_too_many_variants_are_refused_at_once(folder):
    values = ",".join(map(str, range(3000)))
    done = cradle("test", "sum.yaml", *(f"--set={name}={values}" for name in ("A", "B", "VALUE")),
                  cwd=folder)
    assert done.returncode == 2 and "more than 10000 variants" in done.stderr


def test_a_baseline_keeps_each_variant_beside_the_plain_case(folder):
    def run(*flags):
        return cradle("test", "sum.yaml", "--baseline", "baseline", *flags, cwd=folder)

    assert run("--update", "--set", "A=2,B=5").returncode == 0
    assert run("--update").returncode == 0
    assert "case sum.yaml[A=2,B=5]\n" in (folder / "baseline").read_text()
    done = run("--set", "B=5,A=2")
    assert done.returncode == 0 and "warning" not in done.stdout
    assert "sum.yaml[A=1,B=6] is not in the baseline" in run("--set", "A=1,B=6").stdout


def test_python_takes_a_dictionary_and_a_pair(folder):
    write_case(folder / "wide.yaml", {"VALUE": 0}, cores=[[12, 0]])
    report = package.run(folder / "wide.yaml", set={"VALUE": 7}, grid=(13, 10))
    assert report.json["checked"] == ["out"]


def test_a_core_outside_the_grid_names_the_flag_that_makes_room(bench, folder):
    write_case(folder / "wide.yaml", {"VALUE": "grid_width - 6"}, cores=[[12, 0]])
    assert "--grid" in bench.run(folder / "wide.yaml").output
    bench.run(folder / "wide.yaml", "--grid", "13x10").assert_clean()
    for grid in ("99x10", "0x1", "13", "13x10x1"):
        result = bench.run(folder / "wide.yaml", "--grid", grid)
        assert result.status == 2 and "--grid takes WxH, from 1x1 to" in result.output


def test_the_projects_cases_can_be_swept():
    done = cradle("test", "copy", "cases/epi_grid.yaml", "--grid", "3x2",
                  "--set", "HEIGHT=32,100,WIDTH=64,DEPTH=1,3", cwd=ROOT / "kernels")
    assert done.stdout.endswith("8 passed, 0 failed\n"), done.stdout


def test_a_character_that_looks_like_a_space_is_named():
    done = cradle("run", ROOT / "kernels/copy/copy.yaml", "--set", "HEIGHT=2\u00a0* 32")
    assert done.returncode == 2 and "it has U+00A0, which is not ASCII" in done.stdout + done.stderr
