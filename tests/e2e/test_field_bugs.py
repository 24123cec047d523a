"""Bugs of the sorts that tt-metal's kernels have had, each run faulty and corrected.

A case in tests/field_bugs runs its kernel faulty, and expects the finding. The corrected version is
that case with a first common argument of 1, and any keys of NAME.corrected in place of its own.
"""

import pytest
import yaml

from harness import MARK, ROOT

FOLDER = ROOT / "tests" / "field_bugs"
BUGS = sorted(case.stem for case in FOLDER.glob("*.yaml"))
NOT_CAUGHT = ["plain_stores_before_write"]  # docs/findings.md says why


def load(name):
    return yaml.safe_load((FOLDER / name).read_text())


def marked_lines(bug):
    lines = (FOLDER / f"{bug}.cpp").read_text().splitlines()
    return {number for number, line in enumerate(lines, 1) if line.endswith(MARK)}


def corrected_version(bench, bug):
    case = load(f"{bug}.yaml")
    if (FOLDER / f"{bug}.corrected").exists():
        case.update(load(f"{bug}.corrected"))
    case.pop("expected_findings", None)
    for kernel in case["kernels"]:
        kernel["common_runtime_args"][0] = 1
    return bench.case(kernel_paths=[str(FOLDER)], **case)


@pytest.mark.parametrize("bug", [bug for bug in BUGS if bug not in NOT_CAUGHT])
def test_the_bug_is_named_at_its_line(bench, bug):
    result = bench.run(FOLDER / f"{bug}.yaml")
    assert result.status == 0, result.output
    kind = load(f"{bug}.yaml")["expected_findings"][0]["kind"]
    lines = {place["line"] for finding in result.findings if finding["kind"] == kind
             for place in finding["places"] if place["file"].endswith(f"{bug}.cpp")}
    assert lines & marked_lines(bug), result.output


@pytest.mark.parametrize("bug", NOT_CAUGHT)
def test_the_documented_misses_are_still_missed(bench, bug):
    bench.run(FOLDER / f"{bug}.yaml").assert_clean()


@pytest.mark.parametrize("bug", BUGS)
def test_the_corrected_version_is_clean(bench, bug):
    case = corrected_version(bench, bug)
    bench.run(case).assert_clean()
    bench.run(case, "--seed", 7).assert_clean()


@pytest.mark.parametrize("bug, device", [("half_row_from_dram", "n150"),
                                         ("one_packet_over_limit", "p150")])
def test_the_same_kernel_is_right_on_the_other_chip(bench, bug, device):
    result = bench.run(FOLDER / f"{bug}.yaml", "--device", device)
    assert (result.findings, result.report["checked"]) == ([], ["dst"]), result.output
