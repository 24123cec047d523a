"""A waiver covers its own place, and nothing beside it."""

from pathlib import Path

import pytest

from harness import cb, kernel

SOURCE = Path(__file__).parent / "waivers" / "faults.cpp"


def line_of(fault, number):
    lines = SOURCE.read_text().splitlines()
    return next(n for n, line in enumerate(lines, 1) if line.endswith(f"// {fault} {number}"))


def run(bench, fault, kind, numbers, key="waivers"):
    """Number 0 is a line that has no fault."""
    lines = [line_of(fault, number) if number else 1 for number in numbers]
    expect = {"expect": {"fill": 7}} if kind == "mismatch" else {}
    return bench.run(bench.case(
        device="n150", tensors={"out": {"dtype": "uint32", "shape": [1, 8], **expect}},
        cbs=[cb(0, 256, 1)], kernels=[kernel(str(SOURCE), tensors=["out"])],
        **{key: [{"kind": kind, "at": f"faults.cpp:{line}"} for line in lines]},
    ), f"-D{fault}")


@pytest.mark.parametrize("fault, kind", [
    ("ATOMICS", "illegal-instruction"), ("CALLERS", "arg-range"), ("UNWRITTEN", "uninitialized")])
def test_each_of_two_faults_needs_its_own_waiver(bench, fault, kind):
    for waived, other in (1, 2), (2, 1):
        result = run(bench, fault, kind, [waived])
        assert result.status == 1 and line_of(fault, other) in result.lines(kind), result.output
        assert line_of(fault, waived) not in result.lines(kind)
    result = run(bench, fault, kind, [1, 2])
    result.assert_clean()
    assert result.printed() == ["started"]


@pytest.mark.parametrize("numbers", [[0], [1], [2]])
def test_an_image_with_an_unwaived_instruction_does_not_run(bench, numbers):
    result = run(bench, "ATOMICS", "illegal-instruction", numbers)
    assert (result.status, result.printed()) == (1, [])


def test_many_expected_instructions_hide_no_other(bench):
    result = run(bench, "ATOMICS", "illegal-instruction", [1], key="expected_findings")
    assert result.status == 1 and line_of("ATOMICS", 2) in result.lines("illegal-instruction")


@pytest.mark.parametrize("numbers", [[0], [1, 2]])
def test_a_semihosting_call_never_runs(bench, numbers):
    result = run(bench, "SEMIHOSTING", "illegal-instruction", numbers)
    assert (result.status, result.printed()) == (1, [])
    calls = {finding["places"][0]["line"] for finding in result.findings
             if "semihosting" in finding["message"]}
    assert calls == {line_of("SEMIHOSTING", 1), line_of("SEMIHOSTING", 2)}


def test_the_writer_of_the_first_wrong_element_does_not_waive_the_tensor(bench):
    result = run(bench, "WRONG", "mismatch", [1])
    assert result.status == 1 and "the waiver does not apply" in result.output
