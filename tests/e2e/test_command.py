"""What holds for every command: its help, text that stays text, and outputs that are whole."""

import json
import re
import resource
import shlex
import signal

import pytest

from harness import ROOT, cradle, kernel

pytestmark = pytest.mark.quick

COMMANDS = re.findall(r"^  (\w+)  +[A-Z]", cradle("--help").stdout, re.MULTILINE)


def test_the_overview_lists_the_commands():
    assert {"run", "test", "compile", "debug", "new", "doctor"} <= set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_whose_flags_exist(command):
    done = cradle(command, "--help")
    flags, examples = done.stdout.split("\nExamples:\n")
    assert done.returncode == 0 and f"cradle {command}" in examples
    for example in examples.splitlines():
        words = shlex.split(example.split(" -- ")[0], comments=True)
        for flag in (word for word in words if re.match(r"--?\w", word)):
            assert re.search(f" {flag}[ ,]", flags), example


def test_names_and_defines_reach_no_shell(bench):
    name, text = "a; $(touch x) `touch x`, 'b'", "$(touch x); `touch x`, 'c' > x"
    bench.source(f"{name}.cpp", 'void kernel_main() { DPRINT("{} {}\\n", ONE, TWO); }\n')
    case = bench.case(tensors={name: {"dtype": "uint32", "shape": [4], "data": {"fill": 7}}},
                      kernels=[kernel(f"{name}.cpp", defines={"ONE": f'"{text}"'})])
    done = cradle("run", case, "-D", f'TWO="{text}"', "--out", name, "--emit", name,
                  "--stats", "--json", "report.json", cwd=bench.folder)
    assert done.returncode == 0 and f"{text} {text}" in done.stdout, done.stdout + done.stderr
    assert (bench.folder / name / f"{name}.npy").exists()
    report = json.loads((bench.folder / "report.json").read_text())
    assert report["riscs"][0]["kernel"] == f"{name}.cpp"
    assert not list(bench.folder.rglob("x"))


def test_an_output_that_cannot_be_finished_leaves_the_old_one(bench):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    report = bench.folder / "report.json"
    report.write_text("old")
    done = cradle("run", "absent.yaml", "--json", report, preexec_fn=fill_the_disk)
    assert done.returncode != 0 and report.read_text() == "old"
    assert list(bench.folder.iterdir()) == [report]
    cradle("run", "absent.yaml", "--json", report)
    assert json.loads(report.read_text())["status"] == "error"


def test_a_case_that_expects_a_race_is_checked_even_under_no_sanitize(bench):
    result = bench.run(ROOT / "tests/field_bugs/pop_before_local_read.yaml", "--no-sanitize")
    assert result.status == 0 and "race" in result.kinds, result.output
