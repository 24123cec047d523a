"""Gives libcradle a program, with stand-ins in place of the compute kernels that have any."""

from __future__ import annotations

import dataclasses
import os
import weakref
from contextlib import ExitStack, contextmanager
from typing import Iterator, Sequence

from . import library, structures
from .cores import CoreRangeSet, as_set, members
from .descriptor_structures import (cb_structure, folder_list, kernel_structure,
                                    semaphore_structure, waiver_structure)
from .descriptors import (CBFormatDescriptor, ComputeConfigDescriptor, KernelDescriptor,
                          ProgramDescriptor)
from .device import Device
from .errors import InputError, require_list
from .library import call
from .stand_ins import Drain, Feed, PageMover, StandIn, StandInKernel, names_kernel
from .storage import Storage
from .tensor import Tensor


def device_of(io_tensors: Sequence[Tensor]) -> Device:
    devices = [tensor.device() if isinstance(tensor, Tensor) else None
               for tensor in require_list(io_tensors, "io_tensors")]
    for index, device in enumerate(devices):
        if not device or device is not devices[0]:
            where = "the device of the others" if device else "a device"
            raise InputError(f"io_tensors[{index}] is not a tensor on {where}")
    if not devices or not devices[0]:
        raise InputError("io_tensors is empty: it needs at least the output")
    return devices[0]


def has_cores(cores: CoreRangeSet) -> bool:
    """A work split's second group is often empty, and ttnn lets that pass."""
    return not as_set(cores).empty()


@dataclasses.dataclass
class Mover:
    """A built-in stand-in, with the tensor on the host that it feeds from or drains to."""

    stand_in: PageMover
    structure: structures.StandIn
    tensor: Tensor | None
    storage: Storage | None = None  # of that tensor, for the launch


class Launch:
    """Making one reads tensors of any device, so it holds none. described() then holds its own."""

    def __init__(self, io_tensors: Sequence[Tensor], program: ProgramDescriptor) -> None:
        self.device, self.io_tensors, self.program = device_of(io_tensors), io_tensors, program
        self.kernels: list[structures.Kernel] = []
        self.movers: list[Mover] = []
        self.add_kernels()

    def add_kernels(self) -> None:
        """Stand-ins run once, over the cores of all the kernels that they replace."""
        replaced: dict[int, list[KernelDescriptor]] = {}
        for index, kernel in enumerate(self.program.kernels):
            if not has_cores(kernel.core_ranges):
                continue
            if (registration := self.registration(kernel)) is None:
                self.kernels.append(kernel_structure(f"kernels[{index}]", kernel, False))
            else:
                replaced.setdefault(registration, []).append(kernel)
        for registration, kernels in replaced.items():
            for stand_in in self.device.stand_ins[registration][1]:
                self.add_stand_in(stand_in, kernels)

    def registration(self, kernel: KernelDescriptor) -> int | None:
        """The last of the device's stand-ins that names this compute kernel."""
        if not isinstance(kernel.config, ComputeConfigDescriptor):
            return None
        return max((index for index, (name, _) in enumerate(self.device.stand_ins)
                    if names_kernel(name, kernel)), default=None)

    def add_stand_in(self, stand_in: StandIn, kernels: list[KernelDescriptor]) -> None:
        if isinstance(stand_in, StandInKernel):
            for kernel in kernels:
                other = dataclasses.replace(kernel, **dataclasses.asdict(stand_in))
                self.kernels.append(kernel_structure("StandInKernel", other, True))
        elif isinstance(stand_in, PageMover):
            self.movers.append(Mover(stand_in, stand_in.structure(kernels),
                                     self.tensor_of(stand_in, kernels)))
        else:
            raise InputError(f"{stand_in!r} is not a stand-in, such as cradle.Feed(...)")

    def tensor_of(self, mover: PageMover, kernels: list[KernelDescriptor]) -> Tensor | None:
        if isinstance(mover, Feed):
            return mover.source(self.format_of(mover, kernels))
        if isinstance(mover, Drain):
            return mover.target(self.format_of(mover, kernels), sum(mover.counts(kernels) or []))
        return None

    def format_of(self, mover: PageMover, kernels: list[KernelDescriptor]) -> CBFormatDescriptor:
        cores = members(mover.ranges(kernels))
        for cb in self.program.cbs:
            for page in cb.format_descriptors:
                if page.buffer_index == mover.cb and cores & members(cb.core_ranges):
                    return page
        raise InputError(f"{mover.label}: its cores have no CB {mover.cb}")

    def name_tensors(self) -> None:
        """By their positions. Those of the last launch get their own names back first."""
        for reference, name in self.device.renamed:
            if (storage := reference()) and storage.is_allocated:
                storage.rename(name)
        self.device.renamed.clear()
        for index, tensor in reversed(list(enumerate(self.io_tensors))):
            self.device.renamed.append((weakref.ref(tensor.storage), tensor.name))
            tensor.storage.rename(f"io_tensors[{index}]")

    def new_program(self, device: int, options: library.Options) -> int:
        waivers = map(waiver_structure, require_list(self.device.settings.waivers, "waivers"))
        call("device_set_waivers", device, *structures.counted(structures.Waiver, list(waivers)))
        kernel_paths = [os.curdir, os.environ.get("TT_METAL_KERNEL_PATH", "")]
        return int(call("program_new", device, options.handle, folder_list(kernel_paths), None))

    def add_buffers(self, program: int) -> None:
        for index, cb in enumerate(self.program.cbs):
            if has_cores(cb.core_ranges):
                if cb.tensor and cb.tensor.device() is not self.device:
                    raise InputError(f"cbs[{index}]: its tensor is not on the device of io_tensors")
                call("program_add_cb", program, cb_structure(f"cbs[{index}]", cb))
        for index, semaphore in enumerate(self.program.semaphores):
            if has_cores(semaphore.core_ranges):
                call("program_add_semaphore", program,
                     semaphore_structure(f"semaphores[{index}]", semaphore))

    def add_movers(self, program: int, cleanup: ExitStack) -> None:
        names: set[str] = set()
        for mover in self.movers:
            if mover.tensor:
                name = f"{mover.structure.verb.decode()}_cb{mover.structure.cb}"
                while name in names:
                    name += "_next"
                names.add(name)
                mover.storage = Storage(self.device.native, mover.tensor.spec, name, on_host=True)
                cleanup.callback(mover.storage.free)
                if mover.tensor.host_contents:
                    mover.storage.write(mover.tensor.host_contents)
                mover.structure.tensor = mover.storage.handle
            call("program_add_stand_in", program, mover.structure)

    @contextmanager
    def described(self) -> Iterator[tuple[int, library.Options]]:
        """libcradle's program and its options. No other thread uses the device meanwhile."""
        with ExitStack() as cleanup:
            device = cleanup.enter_context(self.device.native.use())
            options = cleanup.enter_context(library.options_of(self.device.settings.flags()))
            program = cleanup.enter_context(
                library.owned("program", self.new_program(device, options)))
            self.name_tensors()
            for tensor in self.io_tensors:
                call("program_list_tensor", program, tensor.storage.handle)
            self.add_buffers(program)
            for kernel in self.kernels:
                call("program_add_kernel", program, kernel)
            self.add_movers(program, cleanup)
            yield program, options

    def read_drains(self) -> list[library.Outcome]:
        """While it is described, and after it has run."""
        outcomes = []
        for mover in self.movers:
            if isinstance(mover.stand_in, Drain):
                mover.stand_in.drained = mover.tensor
                if mover.tensor and mover.storage:
                    mover.tensor.host_contents, outcome = mover.storage.read()
                    outcomes.append(outcome)
        return outcomes
