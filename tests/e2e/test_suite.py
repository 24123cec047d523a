"""`cradle test`. One kernel serves all cases here, and its arguments choose what it does."""

import json
import os
import shlex
import subprocess
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

from harness import ONE_CORE, ROOT, cb, cradle, kernel, kernel_text

# Writes its first argument to the tensor, after printing as many lines as the second says.
KERNEL = kernel_text("suite/store.cpp")
RIGHT, WRONG = 7, 8


class Suite:
    def __init__(self, bench):
        self.bench, self.folder = bench, bench.folder
        bench.source("store.cpp", KERNEL)

    def file(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def case(self, name, value=RIGHT, lines=0):
        arguments = [{"core_ranges": ONE_CORE, "args": [value, lines]}]
        self.file(name, json.dumps({
            "kernel_paths": [str(self.folder)],
            "tensors": {"out": {"dtype": "uint32", "shape": [1, 1], "expect": {"fill": RIGHT}}},
            "cbs": [cb(0, 64, 1)],
            "kernels": [kernel("store.cpp", tensors=["out"], runtime_args=arguments)]}))

    def test(self, *arguments):
        return cradle("test", *arguments, cwd=self.folder, errors="replace")


@pytest.fixture
def suite(bench):
    return Suite(bench)


def verdicts(done):
    rows = [line.split()[:2] for line in done.stdout.splitlines() if line[:1].isalpha()]
    return [tuple(row) for row in rows if row[0] in ("pass", "FAIL", "ERROR", "skip")]


def repeat_command(done):
    return shlex.split(done.stdout.split("To repeat it: ")[1].splitlines()[0])


@pytest.mark.parametrize("jobs", [1, 8])
@pytest.mark.quick
def test_each_case_gets_a_line_in_order_and_the_worst_status_counts(suite, jobs):
    suite.case("s/b.yaml", WRONG)
    suite.case("s/a/deep.json")
    suite.file("s/c.yml", "tensors: [")
    suite.case("s/d.yaml")
    done = suite.test("s", "-j", jobs)
    assert verdicts(done) == [("pass", "s/a/deep.json"), ("FAIL", "s/b.yaml"), ("ERROR", "s/c.yml"),
                              ("pass", "s/d.yaml")]
    assert (done.returncode, done.stdout.splitlines()[-1]) == (2, "2 passed, 2 failed")
    assert "mismatch" in done.stdout and "s/c.yml:" in done.stdout
    assert suite.test("s/a", "s/b.yaml").returncode == 1


def test_a_pass_says_whether_tensors_were_compared(suite):
    suite.case("s/checked.json")
    case = json.loads((suite.folder / "s/checked.json").read_text())
    del case["tensors"]["out"]["expect"]
    suite.file("s/unchecked.json", json.dumps(case))
    checked, unchecked = suite.test("s").stdout.splitlines()[:2]
    assert checked.endswith("1 RISC, 1 tensor right")
    assert unchecked.endswith("1 RISC, no tensor compared")


def test_other_files_are_skipped_and_broken_cases_are_not(suite):
    others = {"compose.yaml": "version: '3'\nservices: {web: {device: x}}",
              "list.yaml": "[kernels, 2]", "version.json": '{"version": "1.2"}',
              "workflow.yml": "on: push\njobs: {a: {steps: [{run: 'echo kernel_source: k'}]}}",
              "service.yaml": "service: a\nregion: b", "waiters.json": '{"waiters": {}}',
              "nested.json": "[" * 60 + "]" * 60,
              "svm.yaml": "kernel: rbf\nC: 1", "fit.yaml": "tensor: x\nlr: 1",
              "gpu.yaml": "version: 1\ndevice: cuda",
              "training.yaml": "device: cuda\nrate: 0.1\nepochs: 3",
              "documents.yaml": "kind: a\n---\nkind: !Ref b\nkind: " + "c" * 20000,
              "schema.json": (ROOT / "schema/case.schema.json").read_text(),
              "huge.json": '{"traceEvents": [' + '{"ph": "X"},' * 1000000 + "{}]}"}
    broken = {"deep.json": "[" * 100000, "empty.yaml": "", "half.yaml": "version: 1\ntensors: {}",
              "misspelt.yaml": "version: 1\nkernals: [{kernel_source: store.cpp}]",
              "source.yaml": "version: 1\ndevice: p150\nkernels: [{source: store.cpp}]",
              "all_misspelt.yaml": "tensers: {}\nkernles: [{source: store.cpp}]",
              "capitals.yaml": "VERSION: 1\nKERNELS: [{SOURCE: store.cpp}]",
              "renamed.yaml": "name: a\nstatus: new\nwork: [{kernelSource: store.cpp}]",
              "wrapped.yaml": "- kernels: [{file: store.cpp, core_range: all}]",
              "second.yaml": "title: a\n---\nkernels: [{kernel_source: store.cpp}]",
              "late.yaml": "anchors: [" + "1000000, " * 200000 + "]\nkernels: []",
              "tabs.yaml": "title:\n\ta: b\nkernels: []",
              "stand_ins.yaml": "version: 1\nstand_ins: [{drain: 0, core_ranges: all}]",
              "syntax.json": '{"a": '}
    for name, text in (others | broken).items():
        suite.file(f"s/{name}", text)
    os.mkfifo(suite.folder / "s/pipe.yaml")
    (suite.folder / "s/link.yaml").symlink_to("nowhere")
    (suite.folder / "s/folder").symlink_to("nowhere")
    suite.file("s/.hidden/broken.yaml", "[")
    assert set(verdicts(suite.test("s"))) == {
        *(("skip", f"s/{name}") for name in [*others, "pipe.yaml", "folder"]),
        *(("ERROR", f"s/{name}") for name in [*broken, "link.yaml"])}
    assert verdicts(suite.test("s/compose.yaml")) == [("ERROR", "s/compose.yaml")]


@pytest.mark.parametrize("name, encoding", [
    ("B.YAML", "utf-8"), ("b.Yml", "utf-8-sig"), ("b.JSON", "utf-16")])
def test_a_case_runs_however_it_was_saved(suite, name, encoding):
    suite.case(f"s/{name}", WRONG)
    path = suite.folder / "s" / name
    path.write_text(json.dumps(json.loads(path.read_text()), indent="\t"), encoding=encoding)
    assert verdicts(suite.test("s")) == [("FAIL", f"s/{name}")]


def test_what_cradle_writes_is_not_taken_for_a_case(suite):
    suite.case("s/a.yaml")
    suite.file("bad.yaml", "kernels: [{kernel_source: store.cpp, core_ranges: []}]")
    for command in ["run s/a.yaml --stats --json s/run.json --trace s/trace.json",
                    "run bad.yaml --json s/error.json", "test s/a.yaml --json s/suite.json",
                    "compile store.cpp --json s/compile.json --compile-commands s/commands.json"]:
        cradle(*command.split(), cwd=suite.folder)
    written = ["commands", "compile", "error", "run", "suite", "trace"]
    assert verdicts(suite.test("s")) == [*(("skip", f"s/{name}.json") for name in written),
                                         ("pass", "s/a.yaml")]


def test_a_case_runs_once_despite_loops_and_overlapping_paths(suite):
    suite.case("s/a.yaml")
    (suite.folder / "s/loop").symlink_to(".")
    assert verdicts(suite.test("s", "./s/", "--", "s/a.yaml")) == [("pass", "s/a.yaml")]


@pytest.mark.parametrize("arguments, cause", [
    (["none"], "no cases under none"), (["s", "absent"], "absent: cannot read it"),
    (["s", "-j0"], "--jobs"), (["s", "--seeds", 0], "--seeds"),
    *((["s", "--shard", shard], "takes I/N") for shard in ["0/2", "3/2", "1", "1/0", "a/b"])])
def test_bad_input_is_refused_in_every_output(suite, arguments, cause):
    suite.case("s/a.yaml")
    suite.file("none/other.json", '{"name": "x"}')
    done = suite.test(*arguments, "--json", "r.json", "--junit", "r.xml")
    assert (done.returncode, verdicts(done)) == (2, []) and cause in done.stderr
    results = json.loads((suite.folder / "r.json").read_text())
    assert results["status"] == "error" and cause in results["error"]
    assert cause in ElementTree.parse(suite.folder / "r.xml").find(".//error").text


def test_shards_share_out_every_case_once(suite):
    for name in "abc":
        suite.case(f"s/{name}.yaml")
    assert [path for _, path in verdicts(suite.test("s", "--shard", "1/2"))] == ["s/a.yaml",
                                                                                 "s/c.yaml"]
    assert verdicts(suite.test("s", "--shard", "2/2")) == [("pass", "s/b.yaml")]
    empty = suite.test("s", "--shard", "4/4")
    assert empty.returncode == 0 and "is empty" in empty.stdout


def test_each_case_has_its_own_outputs_and_one_report_holds_all(suite):
    cases = {"x/case.json": 1, "x/case.yaml": 2, "y/case.yaml": RIGHT}
    for name, value in cases.items():
        suite.case(f"s/{name}", value)
    suite.test("s/x", "s/y", "--out", "out", "--emit", "emit", "--json", "s/x/r.json")
    results = json.loads((suite.folder / "s/x/r.json").read_text())
    assert (results["status"], results["passed"], results["failed"]) == ("fail", 1, 2)
    assert [case["name"] for case in results["cases"]] == ["x/case", "x/case-2", "y/case"]
    for case, value in zip(results["cases"], cases.values()):
        assert case["report"]["status"] == ("pass" if value == RIGHT else "fail")
        assert np.load(suite.folder / "out" / case["name"] / "out.npy") == value
        assert list((suite.folder / "emit" / case["name"]).iterdir())
    assert ("skip", "s/x/r.json") in verdicts(suite.test("s"))


def test_prints_show_with_a_failure_or_on_request(suite):
    suite.case("good.yaml", lines=1)
    suite.case("bad.yaml", WRONG, lines=10000)
    assert "line 0" not in suite.test("good.yaml").stdout
    assert "line 0" in suite.test("good.yaml", "-v").stdout
    flood = suite.test("bad.yaml").stdout
    assert "line 9999" in flood and "line 0 " not in flood and "left out" in flood


@pytest.mark.quick
def test_junit_is_well_formed_whatever_the_text(suite):
    suite.case("s/a <&\"\x02\udcff.yaml", WRONG, lines=1)
    suite.case("s/b.yaml")
    suite.file("s/c.yaml", "tensors: [")
    suite.test("s", "--junit", "r.xml", "--json", "r.json")
    results = ElementTree.parse(suite.folder / "r.xml").find("testsuite")
    assert [results.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    failed, passed, broken = results
    assert failed.get("name") == "a <&\"\ufffd\ufffd"
    assert failed.find("failure").get("message") == "mismatch"
    assert "<&]]>" in failed.find("system-out").text
    assert list(passed) == [] and "c.yaml" in broken.find("error").text
    assert len(json.loads((suite.folder / "r.json").read_text())["cases"]) == 3


def test_results_that_cannot_be_written_fail_the_run(suite):
    suite.case("a.yaml")
    done = suite.test("a.yaml", "--junit", "a.yaml/r.xml")
    assert done.returncode == 2 and "cannot write" in done.stderr


def test_seeds_find_a_lucky_kernel_and_give_the_command_that_repeats_it(suite):
    [line] = suite.bench.source("lucky.cpp", kernel_text("suite/lucky.cpp"))
    suite.file("my case.yaml", json.dumps({"cbs": [cb(0, 64, 1)],
                                           "kernels": [kernel("lucky.cpp")]}))
    flags = ["my case.yaml", "-D", "LUCK=(1 + 2)", "--no-sanitize"]
    assert suite.test(*flags).returncode == 0
    done = suite.test(*flags, "--seeds", 30, "--out", "out")
    command = repeat_command(done)
    assert done.returncode == 1 and "--seed" in command and "--out" not in command
    again = subprocess.run(command, cwd=suite.folder, capture_output=True, text=True)
    assert again.returncode == 1 and f"lucky.cpp:{line}" in again.stdout + again.stderr


def test_seeds_count_from_the_given_one(suite):
    suite.case("a.yaml")
    assert "3 seeds" in suite.test("a.yaml", "--seed", 5, "--seeds", 3, "--json", "r.json").stdout
    assert json.loads((suite.folder / "r.json").read_text())["cases"][0]["seed"] == "7"
