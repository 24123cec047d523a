"""No output replaces an input, no slip at the command line passes, and no verdict is stale."""

import os
import shlex
import signal
import stat
import subprocess

import numpy as np
import pytest

import cradle as package
from harness import CRADLE
from project import CASE, HEADER, KERNEL

JSON_CASE = '{"version": 1, "kernels": [{"kernel_source": "fill.cpp"}]}'


@pytest.mark.parametrize("line", [
    "run --json fill.yaml",
    "run fill.yaml --json fill.yaml",
    "run fill.yaml --json ./sub/../fill.cpp",
    "run fill.yaml --json new/../fill.yaml",
    "run fill.yaml --json new/deep/../../unused.hpp",
    "run fill.yaml --json symbolic",
    "run fill.yaml --json hard",
    "run fill.yaml --json other.json",
    "run fill.yaml --json OTHER.YML",
    "run fill.yaml --json data.npy",
    "run fill.yaml --trace fill.cpp",
    "run fill.yaml --trace value.h",
    "run fill.yaml --trace unused.hpp",
    "run absent.yaml --json data.npy",
    "run fill.yaml --bogus --json fill.cpp",
    "test --junit fill.yaml OTHER.YML",
    "test --json other.json fill.yaml",
    "test . --junit fill.cpp",
    "test fill.yaml --baseline value.h --update",
    "test fill.yaml --junit base",
    "compile --json fill.cpp unused.hpp",
    "compile --compile-commands fill.cpp .",
    "profile fill.yaml --callgrind fill.cpp",
    "profile --json fill.yaml OTHER.YML",
    "debug fill.yaml --json fill.cpp",
])
def test_an_output_replaces_no_input_case_or_source(project, line):
    project.write({"other.json": JSON_CASE, "OTHER.YML": "kernels: [", "unused.hpp": "int x;",
                   "base": "cradle-baseline 1\n", "sub/empty": ""})
    np.save(project.folder / "data.npy", np.zeros(4))
    (project.folder / "symbolic").symlink_to("fill.yaml")
    os.link(project.folder / "fill.cpp", project.folder / "hard")
    project.assert_refused(line, "would replace")


@pytest.mark.parametrize("line", ["run fill.yaml --json", "test . --junit", "compile . --json"])
def test_a_header_is_an_input_whatever_its_name(project, line):
    project.write({"value.h": 'enum { VALUE =\n#include "seven.txt"\n};', "seven.txt": "7\n"})
    project.assert_refused(f"{line} seven.txt", "would replace")


@pytest.mark.parametrize("line, complaint", [
    ("run fill.yaml --json same --trace ./same", "would both write"),
    ("test . --json same --junit same", "would both write"),
    ("test . --baseline same --update --junit same", "would both write"),
    ("run fill.yaml --out fill.cpp", "needs a folder"),
    ("run fill.yaml --emit fill.cpp", "needs a folder"),
    ("test --trace fill.yaml .", "needs a folder"),
    ("test --junit . fill.yaml", "needs the name of a file"),
    ("run fill.yaml --trace -", "needs the name of a file"),
    ("run fill.yaml --json --sanitize", "the flag --sanitize follows"),
    ("run fill.yaml --out -D X", "the flag -D follows"),
    ("run fill.yaml -D --sanitize", "the flag --sanitize follows"),
    ("test . --baseline --update", "the flag --update follows"),
    ("new fill.cpp -o --device n150", "the flag --device follows"),
    ("test -I fill.yaml .", "is not a folder"),
    ("compile -I fill.cpp .", "is not a folder"),
])
def test_a_slip_is_refused_before_anything_is_written(project, line, complaint):
    project.assert_refused(line, complaint)


def test_a_name_may_start_with_a_dash_after_an_equals_sign(project):
    assert project.cradle("run fill.yaml --json=--odd").returncode == 0
    assert project.json("--odd")["status"] == "pass"


def test_out_does_not_replace_what_a_tensor_is_compared_with(project):
    np.save(project.folder / "out.npy", np.full((1, 16), 8, np.uint32))
    project.write({"fill.yaml": CASE.replace("{fill: 7}", "out.npy")})
    project.assert_refused("run fill.yaml --out .", "would replace")
    before = project.contents()
    with pytest.raises(package.InputError, match="would replace"):
        package.run(project.folder / "fill.yaml", out=project.folder)
    assert project.contents() == before


def test_out_does_not_replace_the_data_of_a_case_in_another_shard(project):
    project.write({"second.yaml": CASE.replace("{fill: 7}", "fill/out.npy"), "fill/keep": ""})
    np.save(project.folder / "fill/out.npy", np.full((1, 16), 8, np.uint32))
    project.assert_refused("test . --out . --shard 1/2", "would replace")


def test_emit_does_not_write_through_a_link_to_an_input(project):
    (project.folder / "qemu.sh").symlink_to("fill.yaml")
    project.assert_refused("run fill.yaml --emit .", "would replace")


@pytest.mark.parametrize("line, name", [
    ("run fill.yaml --json report", "report"),
    ("run fill.yaml --trace trace.json", "trace.json"),
    ("run fill.yaml --out .", "out.npy"),
    ("run fill.yaml --emit .", "qemu.sh"),
    ("test . --json suite.json", "suite.json"),
    ("test . --junit report.xml", "report.xml"),
    ("test . --baseline base --update", "base"),
    ("compile . --json verdicts.json", "verdicts.json"),
    ("compile . --compile-commands commands.json", "commands.json"),
    ("profile fill.yaml", "callgrind.out.cradle"),
])
def test_an_earlier_output_is_rewritten_and_keeps_its_mode(project, line, name):
    path = project.folder / name
    assert project.cradle(line).returncode == 0
    path.chmod(0o640)
    os.utime(path, (0, 0))
    assert project.cradle(line).returncode == 0
    assert stat.S_IMODE(path.stat().st_mode) == 0o640 and path.stat().st_mtime > 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_run_that_is_stopped_leaves_no_verdict_and_no_draft(project, number):
    assert project.cradle("run fill.yaml --json report.json").returncode == 0
    before = set(project.contents())
    line = "run fill.yaml -D ENDLESS --json report.json --trace trace.json"
    with subprocess.Popen([CRADLE, *shlex.split(line)], cwd=project.folder, text=True,
                          stdout=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        assert "started" in run.stdout.readline()
        run.send_signal(number)
    assert run.returncode == -number and set(project.contents()) == before
    assert "not finished" in project.json("report.json")["error"]


def test_a_suite_that_is_stopped_leaves_no_verdict(project):
    line = "test . --json suite.json --junit suite.xml"
    assert project.cradle(line).returncode == 0
    project.write({"second.yaml": CASE + "    defines: {ENDLESS: 1}\n"})
    with subprocess.Popen([CRADLE, *shlex.split(line)], cwd=project.folder, text=True,
                          stdout=subprocess.PIPE) as run:
        assert any(row.startswith("pass") for row in run.stdout)
        run.terminate()
    assert project.json("suite.json")["status"] == "error"
    assert 'errors="1"' in (project.folder / "suite.xml").read_text()


@pytest.mark.parametrize("line, slip, sign", [
    ("test . --junit result", "--bogus", 'errors="1"'),
    ("test . --json result", "--bogus", '"status": "error"'),
    ("compile . --json result", "absent.cpp", '"status": "error"'),
])
def test_a_command_that_cannot_start_leaves_no_verdict(project, line, slip, sign):
    assert project.cradle(line).returncode == 0
    assert project.cradle(f"{line} {slip}").returncode == 2
    assert sign in (project.folder / "result").read_text()


@pytest.mark.parametrize("line", [
    "run {0}.yaml --stats", "run absent{0}", "test .", "test absent{0}", "test . -D VALUE=x",
    "compile .", "compile . -D VALUE=x -v", "compile absent{0}", "new {0}.cpp -o new{0}.yaml",
    "profile {0}.yaml --listing --callgrind {0}.out", "disasm {0}.yaml", "{0}", "run --{0}",
    "doctor --cxx {0}", "test {0}.yaml --baseline {0}.base --update", "test . --kernel-path {0}",
])
def test_control_characters_in_a_name_stay_text(project, line):
    name = "a\x1b[2J\r\x07\x9bb"
    project.write({f"{name}.yaml": CASE.replace("fill.cpp", r'"a\e[2J\r\a\x9bb.cpp"'),
                   f"{name}.cpp": KERNEL, f"{name}.json": '{"name": 1}', f"{name}/fill.cpp": KERNEL,
                   f"{name}/value.h": HEADER})
    done = subprocess.run([CRADLE, *line.format(name).split(" ")], cwd=project.folder,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
    text = done.stdout.decode()
    assert r"a\x1b[2J" in text and not set(text) & set("\x1b\r\x07\x9b")


def test_a_line_end_in_a_name_starts_no_line(project):
    done = project.cradle("run 'a\npass'")
    assert done.stderr.startswith(r"a\x0apass: cannot read it")
