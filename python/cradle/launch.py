"""Running and saving launches, and running cases."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import Iterator, Mapping, Sequence, Union

from . import library, measuring, portability
from .descriptors import ProgramDescriptor
from .errors import InputError, require
from .folders import launch_folder
from .mesh import MeshProgramDescriptor, entry_of_chip, program_of_chip
from .outcome import raise_or_warn
from .program import Launch
from .program_spec import MeshProgramRunArgs, MeshProgramSpec, ProgramRunArgs, ProgramSpec
from .report import Report
from .settings import FilePath, Settings, defaults
from .spec_program import SpecProgram
from .tensor import Tensor
from .worker import run_interruptibly

Program = Union[ProgramDescriptor, MeshProgramDescriptor, ProgramSpec, MeshProgramSpec]
RunArgs = Union[ProgramRunArgs, MeshProgramRunArgs]


def descriptor_of(io_tensors: Sequence[Tensor], program: Program, run_args: RunArgs | None,
                  tensor_args: Mapping[str, int] | None) -> ProgramDescriptor:
    if isinstance(program, MeshProgramSpec):
        program = entry_of_chip(program.programs, "MeshProgramSpec")
        require(ProgramSpec, program, "a program of a MeshProgramSpec")
        if not isinstance(run_args, MeshProgramRunArgs):
            raise InputError("a MeshProgramSpec goes with a MeshProgramRunArgs")
        run_args = entry_of_chip(run_args.programs, "MeshProgramRunArgs")
    if isinstance(run_args, MeshProgramRunArgs):
        raise InputError("a MeshProgramRunArgs goes with a MeshProgramSpec")
    if isinstance(program, ProgramSpec):
        return SpecProgram(io_tensors, program, ProgramRunArgs() if run_args is None else run_args,
                           tensor_args or {}).descriptor()
    if run_args is not None or tensor_args is not None:
        raise InputError("run_args and tensor_args go with a ProgramSpec")
    return program_of_chip(program)


def save_case(io_tensors: Sequence[Tensor], program_descriptor: Program, folder: FilePath,
              run_args: RunArgs | None = None,
              tensor_args: Mapping[str, int] | None = None) -> Path:
    """Writes what generic_op would run now, and returns the path of the case."""
    descriptor = descriptor_of(io_tensors, program_descriptor, run_args, tensor_args)
    with Launch(io_tensors, descriptor).described() as (program, _):
        path = library.call("program_save", program, os.fsencode(folder))
    return Path(library.take_text(path, "surrogateescape"))


def advice(report: Report, settings: Settings) -> str:
    if "saved" not in report.json:
        return "To keep such a launch for `cradle debug`, set device.settings.save_to to a folder."
    flags = [f"--{name}" + (f"={value}" if value else "") for name, value in settings.flags()
             if name not in ("kernel-path", "include")]  # the case names what they supplied
    return "To step through it: " + shlex.join(["cradle", "debug", report.json["saved"], *flags])


def generic_op(io_tensors: Sequence[Tensor], program_descriptor: Program,
               run_args: RunArgs | None = None,
               tensor_args: Mapping[str, int] | None = None) -> Tensor:
    """Runs the program, and returns the last tensor. A finding raises KernelError."""
    __tracebackhide__ = True
    launch = Launch(io_tensors,
                    descriptor_of(io_tensors, program_descriptor, run_args, tensor_args))
    if len(io_tensors) < 2 and not isinstance(program_descriptor, (ProgramSpec, MeshProgramSpec)):
        portability.warn("ttnn needs at least two io_tensors: list the one twice")
    launch.device.count_program(launch.program)
    settings = launch.device.settings
    with launch.described() as (program, options), launch_folder(settings.save_to) as folder:
        measuring.attach(program, options)
        outcome = run_interruptibly(options, "program_launch", program, folder,
                                    bool(settings.save_all))
        measuring.note(outcome.report)
        reads = launch.read_drains()
        launch.device.last_report = outcome.report
    hint = advice(outcome.report, settings)
    for tensor in io_tensors:
        tensor.advice = hint
    raise_or_warn(outcome, hint)
    for read in reads:
        if read.error:
            launch.device.last_report = read.report
        raise_or_warn(read, hint)
    return io_tensors[-1]


def experimental_generic_op(io_tensors: Sequence[Tensor], spec: ProgramSpec | MeshProgramSpec,
                            run_args: RunArgs,
                            custom_program_hash: int | None = None) -> Tensor:
    """ttnn.experimental.generic_op. Every launch runs as its spec says, whatever the hash."""
    __tracebackhide__ = True
    return generic_op(io_tensors, spec, run_args)


def prepare_generic_op(io_tensors: Sequence[Tensor], program_descriptor: Program,
                       run_args: RunArgs | None = None,
                       custom_program_hash: int | None = None) -> None:
    """ttnn.experimental.prepare_generic_op: builds the program, and runs nothing."""
    __tracebackhide__ = True
    launch = Launch(io_tensors, descriptor_of(io_tensors, program_descriptor, run_args, None))
    with launch.described() as (program, options):
        outcome = run_interruptibly(options, "program_build", program)
    raise_or_warn(outcome)
    launch.device.count_program(launch.program)


def flags_of(keywords: dict[str, object]) -> Iterator[tuple[str, str | None]]:
    for name, given in keywords.items():
        if isinstance(given, dict):
            given = [f"{key}={int(value) if isinstance(value, bool) else value}"
                     for key, value in given.items()]
        elif name == "grid" and isinstance(given, (list, tuple)):
            given = "x".join(map(str, given))
        for value in given if isinstance(given, (list, tuple)) else [given]:
            if value is not None and value is not False:
                yield name.replace("_", "-"), None if value is True else str(value)
    if keywords.get("sanitize") is False:
        yield "no-sanitize", None


def run(case: FilePath, **flags: object) -> Report:
    """`cradle run`, with its flags as keywords: run("case.yaml", seed=7, set={"N": 2}).

    A flag that is not given follows cradle.defaults.
    """
    __tracebackhide__ = True
    usual = [flag for flag in defaults.flags() if flag[0].replace("-", "_") not in flags]
    with library.options_of([*usual, *flags_of(flags)]) as options:
        if "kernel_path" not in flags:
            library.call("options_share_kernel_paths", options.handle)
        outcome = run_interruptibly(options, "run", os.fsencode(case), options.handle)
    raise_or_warn(outcome)
    return outcome.report
