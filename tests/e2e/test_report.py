"""The report as a user meets it: its text, its colours, its JSON, expected findings and waivers."""

import os
import pty
import subprocess

import pytest

from harness import CRADLE, ONE_CORE, TEST_KERNELS, cb, cradle, kernel, line_of

pytestmark = pytest.mark.quick

PATH = TEST_KERNELS / "report/copy.cpp"
SOURCE = PATH.read_text()
PAST_TENSOR, PAST_TENSOR_AGAIN, DEADLOCK, NO_OUTPUT, OPEN_READ = 1, 2, 4, 8, 16
ISSUE, FIRST_FETCH, SECOND_FETCH, WAIT, LAST_READ = (line_of(SOURCE, call) for call in [
    "noc_async_read(from", "fetch(src.get_noc_addr(1 +", "fetch(src.get_noc_addr(2)",
    "cb_wait_front", "noc_async_read(src"])
ROW = {"dtype": "uint32", "shape": [1, 16]}


@pytest.fixture
def case(bench):
    def write(faults, cores=ONE_CORE, **keys):
        return bench.case(
            tensors={"src": {**ROW, "data": {"arange": 1}},
                     "dst": {**ROW, "expect": {"tensor": "src"}}},
            cbs=[cb(0, 64, 2, cores)],
            kernels=[kernel(str(PATH), cores=cores, tensors=["src", "dst"],
                            common_runtime_args=[faults])], **keys)
    return write


def at_line(kind, line):
    return {"kind": kind, "at": f"copy.cpp:{line}"}


def test_a_finding_reads_like_a_compilers(case):
    done = cradle("run", case(PAST_TENSOR, cores=[[0, 0, 2, 1]]), cwd=PATH.parent)
    assert (done.stdout + done.stderr).startswith(f"""\
copy.cpp:{ISSUE}: error: out-of-bounds: the read uses page 1 of src, which has 1 page [finding 1]
  copy.cpp:{ISSUE}: ncrisc of 6 cores (0,0)-(2,1): it is issued here
{ISSUE:7} |     noc_async_read(from, to, 64);
  copy.cpp:{FIRST_FETCH}: called from kernel_main
{FIRST_FETCH:7} |         fetch(src.get_noc_addr(1 + get_absolute_logical_x()), buffer);
  note: the figures vary; these are the first, from core (0,0)
""")


def test_places_list_each_core_with_its_callers(bench, case):
    result = bench.run(case(PAST_TENSOR, cores=[[0, 0, 1, 0]]))
    places = [(p["core"], p["line"], p["function"], p["depth"])
              for p in result.findings[0]["places"]]
    assert places == [([0, 0], ISSUE, "fetch", 0), ([0, 0], FIRST_FETCH, "kernel_main", 1),
                      ([1, 0], ISSUE, "fetch", 0), ([1, 0], FIRST_FETCH, "kernel_main", 1)]


def test_a_pass_says_what_was_checked(bench, case):
    result = bench.run(case(0))
    result.assert_clean()
    assert result.output.endswith("case.yaml: pass: 1 RISC ran; dst is as expected\n")


def test_padding_that_a_tensor_lacks_does_not_count_as_checked(bench):
    bench.source("idle.cpp", "void kernel_main() {}")
    tensors = {"plain": {**ROW, "expect_padding": 0},
               "padded": {**ROW, "layout": "tile", "data": {"fill": 1}, "expect_padding": 0}}
    result = bench.run(bench.case(tensors=tensors, kernels=[kernel("idle.cpp")]))
    assert (result.status, result.report["checked"]) == (0, ["padded"]), result.output


def test_a_mismatch_names_the_line_of_its_expectation(bench, case):
    path = case(NO_OUTPUT)
    line = 1 + path.read_text().splitlines().index('   "expect": {')
    assert f"case.yaml:{line}: error: mismatch: tensor 'dst'" in bench.run(path).output


def test_identical_runs_give_identical_reports(bench, case):
    first, second = (bench.run(case(PAST_TENSOR, cores="all")) for _ in range(2))
    assert first.findings and (first.output, first.report) == (second.output, second.report)


def test_an_expected_finding_passes(bench, case):
    result = bench.run(case(OPEN_READ, expected_findings=[at_line("pending-at-exit", LAST_READ)]))
    assert (result.status, result.kinds) == (0, {"pending-at-exit"}), result.output
    assert f"copy.cpp:{LAST_READ}: expected: pending-at-exit" in result.output


def test_an_expected_finding_does_not_excuse_an_unrelated_mismatch(bench, case):
    expected = [at_line("pending-at-exit", LAST_READ)]
    result = bench.run(case(OPEN_READ | NO_OUTPUT, expected_findings=expected))
    assert result.status == 1 and "error: mismatch" in result.output
    both = bench.run(case(OPEN_READ | NO_OUTPUT, expected_findings=[*expected, "mismatch"]))
    assert both.status == 0, both.output


def test_an_expected_finding_that_does_not_occur_fails(bench, case):
    result = bench.run(case(0, expected_findings=[{"kind": "deadlock"}]))
    assert (result.status, result.report["status"], result.findings) == (1, "fail", [])
    assert "the expected deadlock finding did not occur" in result.output
    assert [missing["kind"] for missing in result.report["missing_findings"]] == ["deadlock"]


def test_a_waiver_drops_the_finding_and_the_risc_goes_on(bench, case):
    result = bench.run(case(PAST_TENSOR, waivers=[at_line("out-of-bounds", FIRST_FETCH)]))
    result.assert_clean()
    assert (result.report["waived"], result.report["checked"]) == (1, ["dst"])


def test_a_waiver_holds_at_its_place_alone(bench, case):
    waivers = [at_line("out-of-bounds", FIRST_FETCH)]
    result = bench.run(case(PAST_TENSOR | PAST_TENSOR_AGAIN, waivers=waivers))
    assert result.status == 1, result.output
    assert result.lines("out-of-bounds") == {ISSUE, SECOND_FETCH}, result.output


def test_a_deadlock_cannot_be_waived(bench, case):
    result = bench.run(case(DEADLOCK, waivers=[at_line("deadlock", WAIT)]))
    assert result.status == 1 and "the waiver does not apply" in result.output


def on_a_terminal(case, **environment):
    screen, terminal = pty.openpty()
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run([CRADLE, "run", case], stdout=terminal, stderr=terminal, timeout=300,
                   env={**plain, "TERM": "xterm", **environment})
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    return shown


def test_colour_is_for_terminals_that_want_it(bench, case):
    path = case(DEADLOCK)
    assert "\033[1;31merror:" in on_a_terminal(path)
    for plain in on_a_terminal(path, NO_COLOR="1"), bench.run(path).output:
        assert "error: deadlock" in plain and "\033" not in plain
