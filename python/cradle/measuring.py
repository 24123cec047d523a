"""Baselines, profiles, traces and estimates of the launches that a block of code makes."""

from __future__ import annotations

import os
import weakref
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Iterator, Sequence

from . import library, structures
from .errors import InputError
from .folders import folder_name
from .library import call
from .report import Estimate, Report
from .settings import FilePath

current: ContextVar[tuple[Measurement, ...]] = ContextVar("measurements", default=())


class Measurement:
    """`files` and `estimates` are what its launches have given so far."""

    def __init__(self, names: Sequence[str], baseline: Baseline | None, profile: FilePath | None,
                 trace: FilePath | None, estimate: bool, html: FilePath | None) -> None:
        own = Path(*map(folder_name, names))
        self._profile, self._trace, self._html = (folder and Path(folder, own).absolute()
                                                  for folder in (profile, trace, html))
        self._estimate = estimate or bool(baseline and baseline.has_estimates)
        self.estimates: list[Estimate] = []
        self._planned: list[Path] = []
        self.launch_count = 0
        self.figures: int | None = call("figures_new") if baseline else None
        weakref.finalize(self, call, "figures_free", self.figures)

    @property
    def files(self) -> list[Path]:
        return [path for path in self._planned if path.exists()]

    def _plan(self, folder: FilePath, ending: str) -> bytes:
        self._planned.append(Path(folder, f"launch{self.launch_count}.{ending}"))
        return os.fsencode(self._planned[-1])

    def attach(self, program: int, options: library.Options) -> None:
        self.launch_count += 1
        if self.figures:
            call("program_record_figures", program, self.figures)
        if self._profile:
            call("program_profile", program, self._plan(self._profile, "profile.txt"),
                 self._plan(self._profile, "callgrind"))
        if self._trace:
            call("options_set", options.handle, b"trace", self._plan(self._trace, "trace.json"))
        if self._html:
            call("options_set", options.handle, b"html", self._plan(self._html, "html"))
        if self._estimate:
            call("options_set", options.handle, b"estimate", None)

    @contextmanager
    def running(self) -> Iterator[None]:
        token = current.set((*current.get(), self))
        try:
            yield
        finally:
            current.reset(token)


def attach(program: int, options: library.Options) -> None:
    """For a program about to be launched. Of two folders for one file, the inner is used."""
    for measurement in current.get():
        measurement.attach(program, options)


def note(report: Report) -> None:
    """Of the launch that has just ended."""
    for measurement in current.get():
        if report.estimate:
            measurement.estimates.append(report.estimate)


class Baseline:
    """`spelling` gives the caller's words for the command's flags, which messages name."""

    def __init__(self, path: FilePath, update: bool, tolerance: float | str | None,
                 spelling: dict[str, str]) -> None:
        self._spelling = spelling
        percentage = None if tolerance is None else structures.text(tolerance, "tolerance")
        try:
            self._handle = call("baseline_open", os.fsencode(os.path.abspath(path)), update,
                                percentage)
        except InputError as error:
            raise InputError(self._respell(str(error))) from None
        weakref.finalize(self, call, "baseline_free", self._handle)
        self.has_estimates: bool = call("baseline_has_estimates", self._handle)

    def _respell(self, text: str) -> str:
        for flag, word in self._spelling.items():
            text = text.replace(flag, word)
        return text

    def add(self, file: FilePath | None, name: str, measurement: Measurement) -> None:
        """Raises KernelError if the figures have moved, unless the baseline is being updated."""
        __tracebackhide__ = True
        outcome = library.take_report(call(
            "baseline_add", self._handle, file and os.fsencode(file),
            structures.text(name, "the name"), measurement.figures))
        if outcome.error:
            raise outcome.error(self._respell(outcome.message), outcome.report)

    def finish(self) -> list[str]:
        """Writes the file, if it is being updated. Returns lines for the user."""
        return self._respell(library.take_text(call("baseline_finish", self._handle))).splitlines()


@contextmanager
def measure(name: str, *, baseline: FilePath | None = None, update: bool = False,
            tolerance: float | None = None, profile: FilePath | None = None,
            trace: FilePath | None = None, estimate: bool = False,
            html: FilePath | None = None) -> Iterator[Measurement]:
    """Measures the launches that this thread makes in the block, on any device.

    `baseline` is a file, in which their figures go by `name`; `tolerance` is a percentage.
    `profile`, `trace` and `html` are folders, in which their files go under `name`.
    """
    __tracebackhide__ = True
    if not isinstance(name, str) or not name:
        raise InputError(f"a measurement needs a name, not {name!r}")
    if not baseline and (update or tolerance is not None):
        raise InputError("update and tolerance need a baseline")
    stored = Baseline(baseline, update, tolerance,
                      {"--update": "update=True", "--tolerance": "tolerance"}) if baseline else None
    measurement = Measurement([name], stored, profile, trace, estimate, html)
    with measurement.running():
        yield measurement
    if stored:
        stored.add(None, name, measurement)
        stored.finish()
