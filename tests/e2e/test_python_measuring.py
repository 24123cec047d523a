"""Baselines, profiles and traces of launches from Python, in scripts and under pytest."""

import json
import os
import re
import subprocess
import sys

import pytest

import cradle
import harness
from page_copies import copy_pages
from probe import VALUES, tile

pytestmark = pytest.mark.quick

TESTS = """
import os, pytest
from page_copies import copy_pages
from probe import VALUES, tile

@pytest.fixture
def source(device):
    return copy_pages(tile(device, VALUES), tile(device, VALUES), range(1))

class TestCopies:
    @pytest.mark.parametrize("pages", [2, 7], ids=["a/b c", "../7"])
    def test_copy(self, device, source, pages):
        nops = int(os.environ["NOPS"]) * (pages == 7)
        copy_pages(source, tile(device, VALUES), range(pages), nops=nops)

def test_no_launch():
    pass

@pytest.mark.xfail
def test_fails(source):
    copy_pages(source, source)
    assert False
"""


def run_pytest(folder, *flags, nops=0):
    path = os.pathsep.join(str(harness.ROOT / name) for name in ("python", "tests"))
    done = subprocess.run([sys.executable, "-m", "pytest", "-p", "cradle.pytest_plugin", *flags],
                          cwd=folder, env={**os.environ, "PYTHONPATH": path, "NOPS": str(nops)},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300)
    return done.returncode, done.stdout


def names(baseline):
    return re.findall(r"^case (.*)", baseline.read_text(), re.M)


@pytest.mark.parametrize("workers", [[], ["-n2"]], ids=str)
def test_pytest_lists_estimates_and_draws_them(tmp_path, workers):
    (tmp_path / "test_it.py").write_text(TESTS)
    status, output = run_pytest(tmp_path, "--cradle-estimate", "--cradle-html=out", *workers)
    listed = re.findall(r"test_copy\[(.*)\]: ([\d,]+) cycles, .* us; bound by \w+", output)
    cycles = {name: int(count.replace(",", "")) for name, count in listed}
    assert status == 0 and cycles["../7"] > cycles["a/b c"] > 0, output
    assert (tmp_path / "out/test_it.py/TestCopies/test_copy[..%2F7]/launch1.html").exists()


@pytest.mark.parametrize("workers", [[], ["-n2"]], ids=str)
def test_pytest_writes_and_holds_a_baseline(tmp_path, workers):
    (tmp_path / "test_it.py").write_text(TESTS)
    flags = ["--cradle-baseline=figures", *workers]
    status, output = run_pytest(tmp_path, *flags, "--cradle-update", "--cradle-profile=out",
                                "--cradle-trace=out")
    assert status == 0 and "Cradle wrote 9 files" in output, output
    assert names(tmp_path / "figures") == ["test_it.py::TestCopies::test_copy[../7]",
                                           "test_it.py::TestCopies::test_copy[a/b%20c]"]
    assert "launch2" not in (tmp_path / "figures").read_text()
    folder = tmp_path / "out/test_it.py/TestCopies/test_copy[..%2F7]"
    assert sorted(path.name for path in folder.iterdir()) == [
        "launch1.callgrind", "launch1.profile.txt", "launch1.trace.json"]

    status, output = run_pytest(tmp_path, *flags, nops=3)
    assert status == 1 and "1 failed, 2 passed, 1 xfailed" in output, output
    assert re.search(r"launch1/copy_pages.cpp:ncrisc instructions: .* \(\+3,", output)
    assert "run this again with --cradle-update" in output
    assert run_pytest(tmp_path, *flags, "--cradle-tolerance=10", nops=3)[0] == 0


@pytest.mark.parametrize("flags, message", [
    (["--cradle-baseline=missing"], "no such baseline; --cradle-update writes"),
    (["--cradle-update"], "need --cradle-baseline"),
    (["--cradle-baseline=test_it.py", "--cradle-update"], "test_it.py:2: this is not a baseline"),
    (["--cradle-baseline=new", "--cradle-update", "--cradle-tolerance=x"], "takes a percentage")])
def test_pytest_refuses_bad_options(tmp_path, flags, message):
    (tmp_path / "test_it.py").write_text(TESTS)
    status, output = run_pytest(tmp_path, *flags)
    assert status == 4 and message in output, output
    assert (tmp_path / "test_it.py").read_text() == TESTS


def test_a_script_shares_a_baseline_with_cases(device, tmp_path):
    baseline, tensor = tmp_path / "figures", tile(device, VALUES)

    def measured(counts, edit="// first", **keywords):
        with cradle.measure("copies", baseline=baseline, **keywords):
            for count in counts:
                copy_pages(tensor, tensor, range(count), edit=edit)

    measured([1, 2, 1, 1], update=True)
    assert re.findall(r"launch\d times \d", baseline.read_text()) == ["launch1 times 3",
                                                                      "launch2 times 1"]
    case = harness.ROOT / "kernels/copy/copy.yaml"
    assert harness.cradle("test", case, "--baseline", baseline, "--update").returncode == 0
    measured([1, 2, 1, 1], edit="// second")
    assert device.last_report.json["riscs"] == []
    with pytest.raises(cradle.KernelError, match="launch1 times: 3 -> 2(.|\n)*with update=True"):
        measured([1, 2, 1])
    with pytest.raises(cradle.KernelError, match="launch1/inline:ncrisc is gone"):
        measured([])
    with pytest.raises(ZeroDivisionError):
        measured((1 // n for n in (1, 0)), update=True)
    assert "launch1 times 3" in baseline.read_text() and len(names(baseline)) == 2
    measured([], update=True)
    assert [name.endswith("copy.yaml") for name in names(baseline)] == [True]


def test_profiles_and_traces_are_those_of_the_command(device, tmp_path):
    device.settings.save_all = True
    with cradle.measure("copy", profile=tmp_path, trace=tmp_path) as measurement:
        copy_pages(tile(device, VALUES), tile(device, VALUES))
    case = device.last_report.json["saved"]
    copy_pages(tile(device, VALUES), tile(device, VALUES))
    profile, callgrind, trace = measurement.files
    done = harness.cradle("profile", case, "--trace", tmp_path / "trace", "--callgrind",
                          tmp_path / "callgrind")
    assert "noc_async_write(" in profile.read_text() and profile.read_text() in done.stdout
    assert (tmp_path / "callgrind").read_text().endswith(callgrind.read_text().partition("Ir")[2])
    assert json.loads(trace.read_text()) == json.loads((tmp_path / "trace").read_text())


def test_a_block_does_not_hide_its_launches_from_the_one_around_it(device, tmp_path):
    baseline = tmp_path / "baseline"
    with cradle.measure("outer", baseline=baseline, update=True, estimate=True) as outer:
        with cradle.measure("inner", baseline=baseline, update=True), cradle.measure("plain"):
            copy_pages(tile(device, VALUES), tile(device, VALUES), range(1))
    assert names(baseline) == ["::inner", "::outer"] and len(outer.estimates) == 1
