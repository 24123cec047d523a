"""The command under unusual streams, signals and limits, and where its files go."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import CRADLE, cradle, kernel, kernel_text


@pytest.fixture
def case(bench):
    bench.source("k.cpp", kernel_text("surroundings/hello.cpp"))
    ones = {"dtype": "float32", "shape": [4], "data": {"fill": 1}, "expect": {"fill": 1}}
    return bench.case(tensors={"ones": ones}, kernels=[kernel("k.cpp")])


def status_in(report):
    return json.loads(Path(report).read_text())["status"]


@pytest.mark.parametrize("script, status, verdict", [
    ('"$@" >&-', 0, "pass"),
    ('"$@" <&- >&- 2>&-', 0, "pass"),
    ('"$@" | true; exit "${PIPESTATUS[0]}"', 0, "pass"),
    ('"$@" >/dev/full', 3, "pass"),
    ('trap "" CHLD; exec "$@"', 0, "pass"),
    ('ulimit -f 1000; exec "$@"', 3, "error"),
])
def test_the_report_is_written_whatever_the_shell_arranged(case, script, status, verdict):
    report = case.with_name("report.json")
    done = subprocess.run(["bash", "-c", script, "bash", CRADLE, "run", case, "--json", report],
                          capture_output=True, text=True, timeout=300)
    assert (done.returncode, status_in(report)) == (status, verdict), done.stderr


@pytest.mark.parametrize("words, complaint", [
    (["run", "--sanitise", "case.yaml"], "did you mean"),
    (["run", "case.yaml", "--seed", "-1"], "whole number"),
    (["run"], "usage"),
    (["run", "case.yaml", "--kernel-path", "absent"], "'absent' is not a folder"),
    (["test", "-x", "."], "no flag -x"),
])
def test_a_mistake_in_the_command_line_is_reported_as_json(case, words, complaint):
    done = cradle(*words, "--json", "report.json", cwd=case.parent)
    report = json.loads(case.with_name("report.json").read_text())
    assert (done.returncode, report["status"], report["findings"]) == (2, "error", [])
    assert complaint in report["error"] and complaint in done.stderr


def test_words_after_two_dashes_are_operands(case):
    assert cradle("run", "--", case).returncode == 0
    assert cradle("run", case, "--", "another").returncode == 2


def test_a_dash_gives_standard_output_to_the_json_alone(case):
    done = cradle("run", case, "--json", "-", cwd=case.parent)
    assert json.loads(done.stdout)["status"] == "pass" and "hello" in done.stderr


def test_a_link_is_written_through(case):
    link = case.with_name("link.json")
    link.symlink_to("reports/latest.json")
    assert cradle("run", case, "--json", link).returncode == 0
    assert link.is_symlink() and status_in(link) == "pass"


@pytest.mark.skipif(not os.access("/dev/shm", os.W_OK), reason="there is no /dev/shm")
def test_a_folder_under_dev_is_a_folder_like_any_other(case):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        for _ in range(2):
            done = cradle("run", case, "--json", f"{folder}/report.json", "--out", f"{folder}/out")
            assert (done.returncode, status_in(f"{folder}/report.json")) == (0, "pass")
