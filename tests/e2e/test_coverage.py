"""`cradle test --coverage`."""

import os
import re
import shutil
import subprocess

import pytest

import random_flow
from harness import TEST_KERNELS, cb, cradle, kernel, line_of

SOURCES = TEST_KERNELS / "coverage"
JUMPS = {"T break;", "T continue;"}


def measure(bench, *flags, status=0, **options):
    """What the command printed, and each file's counts by line."""
    done = cradle("test", "case.yaml", "--coverage", "lines.info", *flags, cwd=bench.folder,
                  **options)
    assert done.returncode == status, done.stdout + done.stderr
    records = re.findall(r"SF:(.*)\n((?:DA:.*\n)*)", (bench.folder / "lines.info").read_text())
    return done.stdout, {
        os.path.basename(path): {int(n): int(c) for n, c in re.findall(r"(\d+),(\d+)", lines)}
        for path, lines in records}


def assert_as_commented(counts, *names):
    assert set(counts) == set(names)
    for name in names:
        lines = enumerate((SOURCES / name).read_text().splitlines(), 1)
        wanted = {n: found[1] for n, line in lines if (found := re.search(r"// (\d+|none)$", line))}
        assert wanted and {n: str(counts[name].get(n, "none")) for n in wanted} == wanted


def lines_case(bench, **more):
    bench.case(constants={"ZERO": 0, "FLAG": 0}, **more, kernels=[kernel(
        str(SOURCES / "lines.cpp"), runtime_args=["ZERO", 3], compile_time_args=["FLAG"])])


@pytest.mark.quick
def test_counts_are_of_the_source_whatever_an_optimiser_does(bench):
    lines_case(bench)
    printed, counts = measure(bench)
    assert_as_commented(counts, "lines.cpp", "helpers.h")
    text = (SOURCES / "lines.cpp").read_text()
    last = line_of(text, "sink = only_in")
    assert f"lines.cpp: {line_of(text, 'value = 7')}, " in printed
    assert f", {last - 1}-{last}\nCompiled out, or never called:\n" in printed
    assert f"lines.cpp: {line_of(text, '= 11')}\n" in printed


def test_what_is_compiled_out_or_never_called_is_missed(bench):
    bench.case(kernels=[kernel(str(SOURCES / "compiled_out.cpp"), runtime_args=[0])])
    printed, counts = measure(bench)
    assert_as_commented(counts, "compiled_out.cpp", "uncalled.h")
    hit, found = map(int, re.search(r"Coverage: (\d+) of (\d+)", printed).groups())
    assert found - hit == 6 and "Not reached" not in printed


@pytest.mark.parametrize("folder, counted", [("library", False), ("operation", True)])
def test_of_upstreams_headers_only_the_kernels_own_count_without_code(bench, folder, counted):
    for name in "library", "operation":
        (bench.folder / "metal" / name).mkdir(parents=True)
    bench.source(f"metal/{folder}/uncalled.h", (SOURCES / "uncalled.h").read_text())
    bench.source("metal/operation/k.cpp",
                 f'#include "{folder}/uncalled.h"\nvoid kernel_main() {{}}')
    bench.case(kernels=[kernel("operation/k.cpp")])
    counts = measure(bench, env={**os.environ, "TT_METAL_HOME": "metal"})[1]
    assert ("uncalled.h" in counts) == counted


def test_a_lambdas_branch_is_not_covered_by_other_uses_of_its_captures(bench):
    bench.case(kernels=[kernel(str(SOURCES / "captures.cpp"), runtime_args=[0])])
    assert_as_commented(measure(bench)[1], "captures.cpp")


def test_variants_add_up_and_bring_in_what_a_constant_compiled_out(bench):
    lines_case(bench)
    counts = measure(bench, "--set", "ZERO=0,1,FLAG=0,1")[1]["lines.cpp"]
    text = (SOURCES / "lines.cpp").read_text()
    assert [counts[line_of(text, part)] for part in ("value = 1", "value = 7", "= 11")] == [4, 2, 2]


def test_a_compute_kernel_counts_on_each_thread(bench):
    bench.case(kernels=[kernel(str(SOURCES / "threads.cpp"), "compute", runtime_args=[0])])
    assert_as_commented(measure(bench)[1], "threads.cpp")


def test_a_failing_case_counts_as_far_as_it_ran(bench):
    lines_case(bench, tensors={"a": {"dtype": "uint32", "shape": [1, 1], "expect": {"fill": 1}}})
    assert_as_commented(measure(bench, status=1)[1], "lines.cpp", "helpers.h")


@pytest.mark.parametrize("config, words", [("reader", 3000), ("compute", 12000)])
def test_unoptimised_code_has_the_stack_and_the_budget_that_it_needs(bench, config, words):
    bench.case(device="n150", instruction_limit=20000,
               kernels=[kernel(str(SOURCES / "deep.cpp"), config)])
    printed, counts = measure(bench, "-D", f"TABLE_WORDS={words}")
    line = line_of((SOURCES / "deep.cpp").read_text(), "table[i] = i")
    assert counts["deep.cpp"][line] == (9000 if config == "compute" else 3000)
    assert "warning" not in printed


def test_a_run_that_goes_otherwise_without_optimisation_is_named(bench):
    bench.case(cbs=[cb(0, 64, 1)], kernels=[kernel(str(SOURCES / "differs.cpp"))])
    printed = measure(bench)[0]
    assert "case.yaml: warning: the coverage may lack lines" in printed
    assert "differs.cpp:6" in printed


def test_no_line_is_covered_by_going_on_where_the_real_run_stopped(bench):
    bench.case(kernels=[kernel(str(SOURCES / "deep.cpp"))])
    printed, counts = measure(bench, "-D", "OVERFLOW", status=1)
    assert set(counts["deep.cpp"].values()) == {0} and "stack-overflow does not recur" in printed


def test_the_file_replaces_no_input(bench):
    folder = shutil.copytree(SOURCES, bench.folder / "sources")
    bench.case(kernels=[kernel("sources/lines.cpp", runtime_args=[0, 3], compile_time_args=[0])])
    for name in ("case.yaml", "sources/helpers.h"):
        done = cradle("test", "case.yaml", "--coverage", name, cwd=bench.folder)
        assert done.returncode == 2 and "--coverage would replace" in done.stderr
    assert (folder / "helpers.h").read_text() == (SOURCES / "helpers.h").read_text()


def test_lcov_and_genhtml_read_it(bench):
    lines_case(bench)
    hit, found = re.search(r"Coverage: (\d+) of (\d+)", measure(bench)[0]).groups()
    for command in (["lcov", "--summary", "lines.info"], ["genhtml", "lines.info", "-o", "html"]):
        done = subprocess.run(command, cwd=bench.folder, capture_output=True, text=True, check=True)
        assert f"({hit} of {found} lines)" in done.stdout + done.stderr
    assert list(bench.folder.glob("html/**/helpers.h.gcov.html"))


@pytest.mark.parametrize("seed", range(3))
def test_random_control_flow_against_the_kernels_own_record(bench, seed):
    text = random_flow.kernel(seed)
    bench.source("flow.cpp", text)
    case = bench.case(kernels=[kernel("flow.cpp", runtime_args=[seed])])
    traced = bench.run(case, "-D", "TRACE", "--no-sanitize")
    traced.assert_clean()
    statements = {n for n, line in enumerate(text.splitlines(), 1) if line.startswith("T ")}
    ran = set(map(int, traced.printed()))
    counts = measure(bench)[1]["flow.cpp"]
    listed = statements & set(counts)
    covered = {line for line in listed if counts[line]}
    assert covered and covered <= ran
    # Where one jump leads straight to another, GCC may go past the second.
    assert {text.splitlines()[line - 1] for line in ran & listed - covered} <= JUMPS
    assert {line for line in statements if text.splitlines()[line - 1].startswith("T x ")} <= listed
