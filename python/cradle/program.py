"""Turns a program, and the tensors of its device, into a case."""

from __future__ import annotations

import dataclasses
import os
from pathlib import Path
from typing import Iterable, Mapping, Sequence

from . import scratch
from .case import Attachment
from .cores import CoreRangeSet, as_set, corners, members
from .descriptors import (CBDescriptor, CBFormatDescriptor, ComputeConfigDescriptor,
                          DataMovementConfigDescriptor, KernelDescriptor, Pairs, ProgramDescriptor,
                          ReaderConfigDescriptor, WriterConfigDescriptor)
from .device import Device
from .enums import SourceType
from .errors import InputError, require_list
from .settings import FilePath
from .stand_ins import Drain, Feed, PageMover, StandIn, StandInKernel, names_kernel
from .tensor import Tensor

NO_STAND_INS = """\
{label} is a compute kernel, and Cradle does not model compute. Say what stands in for it first:
    device.stand_in({name!r}, cradle.Drain(0), cradle.Feed(16, expected))
The stand-ins are cradle.Feed, cradle.Drain, cradle.Forward and cradle.StandInKernel."""


def device_of(io_tensors: Sequence[Tensor]) -> Device:
    devices = [tensor.device() if isinstance(tensor, Tensor) else None for tensor in io_tensors]
    for index, device in enumerate(devices):
        if not device or device is not devices[0]:
            where = "the device of the others" if device else "a device"
            raise InputError(f"io_tensors[{index}] is not a tensor on {where}")
    if not devices or not devices[0]:
        raise InputError("io_tensors is empty: it needs at least the output")
    return devices[0]


def folders(paths: Iterable[FilePath | None]) -> list[str]:
    return list(dict.fromkeys(os.path.abspath(path) for path in paths if path))


def pairs(given: Pairs) -> list[tuple[str, object]]:
    """Lists that were joined may repeat a pair. A name with two values is left to be refused."""
    listed = list(given.items() if isinstance(given, Mapping) else given)
    return [pair for index, pair in enumerate(listed) if pair not in listed[:index]]


def config_entry(label: str, kernel: KernelDescriptor) -> object:
    config = kernel.config
    if isinstance(config, DataMovementConfigDescriptor):
        return {"processor": config.processor.value, "noc": config.noc.value,
                "noc_mode": config.noc_mode.value}
    if isinstance(config, (ReaderConfigDescriptor, WriterConfigDescriptor)):
        return "reader" if isinstance(config, ReaderConfigDescriptor) else "writer"
    raise InputError(f"{label}: config is {config!r}, not a descriptor such as "
                     "ReaderConfigDescriptor()")


def kernel_entry(kernel: KernelDescriptor, config: object) -> dict[str, object]:
    source: object = os.fspath(kernel.kernel_source)
    if kernel.source_type == SourceType.SOURCE_CODE:
        path = scratch.source_file(str(source))
        source = Attachment(path, path.name)
    return {"kernel_source": source, "config": config, "core_ranges": corners(kernel.core_ranges),
            "defines": pairs(kernel.defines), "compile_time_args": kernel.compile_time_args,
            "named_compile_time_args": pairs(kernel.named_compile_time_args),
            "common_runtime_args": kernel.common_runtime_args,
            "runtime_args": [{"core": [core.x, core.y], "args": args}
                             for core, args in kernel.runtime_args if args]}


def has_cores(cores: CoreRangeSet) -> bool:
    """A work split's second group is often empty, and ttnn lets that pass."""
    return not as_set(cores).empty()


class Launch:
    """`tensors` has all that live on the device, since an address reaches any of them."""

    def __init__(self, io_tensors: Sequence[Tensor], program: ProgramDescriptor) -> None:
        self.device, self.program = device_of(io_tensors), program
        self.tensors: dict[str, Tensor] = {}
        self.case = self.device.new_case(**self.search_paths(),
                                         waivers=self.device.settings.waivers)
        for index, tensor in enumerate(io_tensors):
            self.add_tensor(tensor, f"io_tensors[{index}]")
        for tensor in list(self.device.tensors.values()):
            self.add_tensor(tensor, tensor.name)
        for index, cb in enumerate(program.cbs):
            if has_cores(cb.core_ranges):
                self.add_cb(f"cbs[{index}]", cb)
        for index, semaphore in enumerate(program.semaphores):
            if has_cores(semaphore.core_ranges):
                self.case.add("semaphores", f"semaphores[{index}]", {
                    "id": semaphore.id, "core_ranges": corners(semaphore.core_ranges),
                    "initial_value": semaphore.initial_value})
        self.add_kernels()

    def search_paths(self) -> dict[str, list[str]]:
        settings = self.device.settings
        own = [path for kernel in self.program.kernels
               for path in require_list(kernel.compiler_include_paths, "compiler_include_paths")]
        return {"kernel_paths": folders([os.curdir, os.environ.get("TT_METAL_KERNEL_PATH"),
                                         *require_list(settings.kernel_paths, "kernel_paths")]),
                "include_paths": folders([
                    *require_list(settings.include_paths, "include_paths"), *own])}

    def add_tensor(self, tensor: Tensor, name: str) -> str:
        """Returns the name under which it was first added."""
        for known_name, known in self.tensors.items():
            if known is tensor:
                return known_name
        self.case.add("tensors", name, tensor.entry(name))
        self.tensors[name] = tensor
        return name

    def add_cb(self, label: str, cb: CBDescriptor) -> None:
        if cb.tensor and cb.tensor.device() is not self.device:
            raise InputError(f"{label}: its tensor is not on the device of io_tensors")
        self.case.add("cbs", label, {
            "total_size": cb.total_size, "core_ranges": corners(cb.core_ranges),
            "tensor": self.add_tensor(cb.tensor, cb.tensor.name) if cb.tensor else None,
            "address_offset": cb.address_offset or None,
            "format_descriptors": [
                {"buffer_index": page.buffer_index, "data_format": page.data_format.word,
                 "page_size": page.page_size, "tile": page.tile_shape()}
                for page in cb.format_descriptors]})

    def add_kernels(self) -> None:
        """Stand-ins run once, over the cores of all the kernels that they replace."""
        replaced: dict[int, list[KernelDescriptor]] = {}
        for index, kernel in enumerate(self.program.kernels):
            label = f"kernels[{index}]"
            if not has_cores(kernel.core_ranges):
                continue
            if isinstance(kernel.config, ComputeConfigDescriptor):
                replaced.setdefault(self.registration(label, kernel), []).append(kernel)
            else:
                self.case.add("kernels", label, kernel_entry(kernel, config_entry(label, kernel)))
        for registration, kernels in replaced.items():
            for stand_in in self.device.stand_ins[registration][1]:
                self.add_stand_in(stand_in, kernels)

    def registration(self, label: str, kernel: KernelDescriptor) -> int:
        for index in reversed(range(len(self.device.stand_ins))):
            if names_kernel(self.device.stand_ins[index][0], kernel):
                return index
        is_file = kernel.source_type == SourceType.FILE_PATH
        name = Path(kernel.kernel_source).name if is_file else "*"
        raise InputError(NO_STAND_INS.format(label=label, name=name))

    def add_stand_in(self, stand_in: StandIn, kernels: list[KernelDescriptor]) -> None:
        if isinstance(stand_in, StandInKernel):
            for kernel in kernels:
                other = dataclasses.replace(kernel, **dataclasses.asdict(stand_in))
                self.case.add("kernels", "StandInKernel", kernel_entry(other, "stand_in"))
        elif isinstance(stand_in, PageMover):
            label = f"{type(stand_in).__name__}({stand_in.cb})"
            self.case.add("stand_ins", label, {**stand_in.entry(kernels),
                                               "tensor": self.add_pages(stand_in, kernels)})
        else:
            raise InputError(f"{stand_in!r} is not a stand-in, such as cradle.Feed(...)")

    def add_pages(self, mover: PageMover, kernels: list[KernelDescriptor]) -> str | None:
        """The name of the host tensor that it moves, if there is one."""
        tensor = None
        if isinstance(mover, Feed):
            tensor = mover.source(self.format_of(mover, kernels))
        elif isinstance(mover, Drain):
            count = sum(mover.counts(kernels) or [])
            tensor = mover.drained = mover.target(self.format_of(mover, kernels), count)
        name = f"{type(mover).__name__.lower()}_cb{mover.cb}"
        while name in self.tensors:
            name += "_next"
        return self.add_tensor(tensor, name) if tensor else None

    def format_of(self, mover: PageMover, kernels: list[KernelDescriptor]) -> CBFormatDescriptor:
        cores = members(mover.ranges(kernels))
        for cb in self.program.cbs:
            for page in cb.format_descriptors:
                if page.buffer_index == mover.cb and cores & members(cb.core_ranges):
                    return page
        raise InputError(f"{type(mover).__name__}({mover.cb}): its cores have no CB {mover.cb}")
