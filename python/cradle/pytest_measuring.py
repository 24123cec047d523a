"""pytest's options for baselines, profiles, traces and estimates. They cover each test's own
launches, not those of its fixtures, which may be shared."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, Generator, Iterator

import pytest

from .errors import CradleError
from .measuring import Baseline, Measurement
from .report import Estimate

SPELLING = {"--update": "--cradle-update", "--tolerance": "--cradle-tolerance"}
UNWRITTEN = "The baseline was not updated: "


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cradle")
    group.addoption("--cradle-baseline", metavar="FILE",
                    help="fail a test if the figures of its launches differ from the file's")
    group.addoption("--cradle-update", action="store_true",
                    help="write the figures to the baseline instead")
    group.addoption("--cradle-tolerance", metavar="PERCENT", help="how far a figure may move")
    group.addoption("--cradle-profile", metavar="DIR",
                    help="write a profile of every launch, under DIR")
    group.addoption("--cradle-trace", metavar="DIR",
                    help="write a timeline of every launch for Perfetto, under DIR")
    group.addoption("--cradle-estimate", action="store_true",
                    help="list each test's time on a card, and what bounds it")
    group.addoption("--cradle-html", metavar="DIR",
                    help="draw the estimate of every launch as a web page, under DIR")


def pytest_configure(config: pytest.Config) -> None:
    option = config.option
    if not option.cradle_baseline and (option.cradle_update or option.cradle_tolerance):
        raise pytest.UsageError("--cradle-update and --cradle-tolerance need --cradle-baseline")
    if (option.cradle_baseline or option.cradle_profile or option.cradle_trace
            or option.cradle_estimate or option.cradle_html):
        try:
            config.pluginmanager.register(Measurer(config))
        except CradleError as error:
            raise pytest.UsageError(str(error)) from None


def names_in_file(item: pytest.Item) -> list[str]:
    """Its classes and its own. pytest-xdist may add to a nodeid."""
    return [node.name for node in item.listchain()
            if node.path == item.path and not isinstance(node, pytest.File)]


def estimate_properties(estimates: list[Estimate]) -> list[tuple[str, object]]:
    """As a report's properties, they pass from pytest-xdist's workers, and into JUnit XML."""
    if not estimates:
        return []
    return [("cradle_cycles", sum(each.cycles for each in estimates)),
            ("cradle_nanoseconds", sum(each.nanoseconds for each in estimates)),
            ("cradle_bound", max(estimates, key=lambda each: each.cycles).bound)]


def estimate_lines(passed: list[pytest.TestReport]) -> Iterator[str]:
    for report in sorted(passed, key=lambda report: report.nodeid):
        found: dict[str, Any] = dict(report.user_properties)
        if "cradle_cycles" in found:
            yield (f"{report.nodeid}: {found['cradle_cycles']:,} cycles, "
                   f"{found['cradle_nanoseconds'] / 1000:,.2f} us; "
                   f"bound by {found['cradle_bound']}")


class Measurer:
    """Under pytest-xdist each worker has one, and they update the baseline in turn."""

    def __init__(self, config: pytest.Config) -> None:
        option = config.option
        self.estimate = option.cradle_estimate
        path, self.profile, self.trace, self.html = (
            given and config.invocation_params.dir / given
            for given in (option.cradle_baseline, option.cradle_profile, option.cradle_trace,
                          option.cradle_html))
        self.baseline = (Baseline(path, option.cradle_update, option.cradle_tolerance, SPELLING)
                         if path else None)
        self.measurement: Measurement | None = None  # of the latest test
        self.remarks: list[str] = []
        self.file_count = 0

    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        file = Path(os.path.relpath(item.path, item.config.rootpath))
        self.measurement = Measurement([*file.parts, *names_in_file(item)], self.baseline,
                                       self.profile, self.trace, self.estimate, self.html)
        with self.measurement.running():
            yield
        self.file_count += len(self.measurement.files)

    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        """A test that fails, or is expected to, is neither compared nor updated."""
        report = (yield).get_result()
        if self.estimate and self.measurement and report.when == "call":
            report.user_properties += estimate_properties(self.measurement.estimates)
        if (self.baseline and self.measurement and report.when == "call" and report.passed
                and not hasattr(report, "wasxfail")):
            try:
                self.baseline.add(item.path, "::".join(names_in_file(item)), self.measurement)
            except CradleError as error:
                report.outcome, report.longrepr = "failed", str(error)

    def pytest_testnodedown(self, node: Any) -> None:
        remarks, file_count = getattr(node, "workeroutput", {}).get("cradle_measured", ([], 0))
        self.remarks += [f"[{node.gateway.id}] {remark}" for remark in remarks]
        self.file_count += file_count

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        try:
            if self.baseline and self.measurement:
                self.remarks += self.baseline.finish()
        except CradleError as error:
            self.remarks.append(f"{UNWRITTEN}{error}")
        if hasattr(session.config, "workeroutput"):
            session.config.workeroutput["cradle_measured"] = (self.remarks, self.file_count)
        elif any(UNWRITTEN in remark for remark in self.remarks):
            session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for remark in [*estimate_lines(terminalreporter.stats.get("passed", [])), *self.remarks]:
            terminalreporter.write_line(remark)
        outputs = (self.profile, self.trace, self.html)
        if folders := dict.fromkeys(str(path) for path in outputs if path):
            terminalreporter.write_line(f"Cradle wrote {self.file_count} files "
                                        f"under {' and '.join(folders)}.")


pytest.hookimpl(hookwrapper=True)(Measurer.pytest_runtest_call)
# As the outermost wrapper, it sees what the others have made of a report, such as an xfail.
pytest.hookimpl(hookwrapper=True, tryfirst=True)(Measurer.pytest_runtest_makereport)
pytest.hookimpl(optionalhook=True)(Measurer.pytest_testnodedown)  # xdist may not be installed
