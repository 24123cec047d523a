"""Running and saving launches, and what becomes of their reports."""

from __future__ import annotations

import dataclasses
import itertools
import os
import shlex
import tempfile
import warnings
from pathlib import Path
from typing import Iterator, Sequence

from . import library, scratch
from .descriptors import ProgramDescriptor
from .errors import CradleError, KernelError, KernelWarning
from .program import Launch
from .report import Report
from .settings import FilePath, Settings
from .tensor import Tensor


def save_case(io_tensors: Sequence[Tensor], program_descriptor: ProgramDescriptor,
              folder: FilePath) -> Path:
    """Writes what generic_op would run now, and returns the path of the case."""
    launch = Launch(io_tensors, program_descriptor)  # keeps the stand-ins' files alive
    return launch.case.save(Path(folder))


def new_folder(parent: FilePath) -> Path:
    number = next(n for n in itertools.count(1) if not Path(parent, f"launch{n}").exists())
    return Path(parent, f"launch{number}").absolute()


def advice(saved: Path | None, settings: Settings, report: Report) -> str:
    if not saved:
        return "To keep such a launch for `cradle debug`, set device.settings.save_to to a folder."
    flags = [f"--{name}" + (f"={value}" if value else "") for name, value in settings.flags()
             if name != "kernel-path" or report.json["replaced"]]
    return "To step through it: " + shlex.join(["cradle", "debug", str(saved), *flags])


def restore_tensors(launch: Launch, snapshots: Path) -> None:
    """A launch that never started leaves none."""
    for name, tensor in launch.tensors.items():
        if (snapshots / f"{name}.snapshot").exists():
            kept = scratch.ScratchFile(".snapshot")
            os.replace(snapshots / f"{name}.snapshot", kept.path)
            tensor.restore(kept)


def conclude(report: Report, error: type[CradleError] | None, *notes: str) -> None:
    __tracebackhide__ = True  # pytest then shows the user's call
    message = "\n".join([report.text.rstrip(), *notes])
    if error:
        raise error(message, report)
    if any(entry["severity"] == "warning" and not entry["expected"]
           for entry in report.json["findings"]):
        warnings.warn(KernelWarning(message), stacklevel=3)


def generic_op(io_tensors: Sequence[Tensor], program_descriptor: ProgramDescriptor) -> Tensor:
    """Runs the program, and returns the last tensor. A finding raises KernelError."""
    __tracebackhide__ = True
    launch = Launch(io_tensors, program_descriptor)
    settings, saved = launch.device.settings, None
    with tempfile.TemporaryDirectory(dir=scratch.folder()) as folder:
        path = Path(folder, "case.json")
        path.write_text(launch.case.text(), encoding="utf-8")
        report, error = library.run(path, settings.flags(), Path(folder))
        if settings.save_to and (settings.save_all or report.json["findings"]):
            saved = launch.case.save(new_folder(settings.save_to))
        restore_tensors(launch, Path(folder))
    report = dataclasses.replace(report, text=launch.case.reword(report.text, str(path)))
    launch.device.last_report = report
    notes = [advice(saved, settings, report)] if saved or error is KernelError else []
    conclude(report, error, *notes)
    return io_tensors[-1]


def flags_of(keywords: dict[str, object]) -> Iterator[tuple[str, str | None]]:
    for name, given in keywords.items():
        for value in given if isinstance(given, (list, tuple)) else [given]:
            if value is not None and value is not False:
                yield name.replace("_", "-"), None if value is True else str(value)


def run(case: FilePath, **flags: object) -> Report:
    """`cradle run`, with its flags as keywords: run("case.yaml", sanitize=True, define=["N=2"])."""
    __tracebackhide__ = True
    report, error = library.run(Path(case), flags_of(flags))
    conclude(report, error)
    return report
