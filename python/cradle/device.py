"""A simulated card: its chip, its settings, and the stand-ins for its launches."""

from __future__ import annotations

import copy
import dataclasses
import itertools
from contextlib import contextmanager
from ctypes import c_uint32
from typing import TYPE_CHECKING, Any, ClassVar, Iterator, NoReturn

from . import library, settings, structures
from .cores import Core, CoreCoord, CoreGrid, as_core
from .enums import NOC, Arch
from .errors import MultiChipError, NotModelledError, refuse_attribute
from .mesh_shapes import MeshCoordinate, MeshShape, require_first_chip, require_one_chip
from .native import NativeDevice
from .program_cache import ProgramCache
from .report import Report
from .topology import dram_bank_workers

if TYPE_CHECKING:
    import weakref

    from .stand_ins import KernelName, StandIn
    from .storage import Storage

# They set up the card's dispatcher, which no kernel here can see.
DISPATCH_PARAMETERS = {"trace_region_size", "num_command_queues", "dispatch_core_config"}


class Device(ProgramCache):
    """As in ttnn, it is a mesh too."""

    shape = MeshShape(1, 1)
    latest_chip: ClassVar[structures.Chip | None] = None  # for what ttnn answers with no device

    def __init__(self, device_id: int, chosen: settings.Settings) -> None:
        super().__init__()
        list(chosen.flags())  # refuses a bad folder now, at the line that named it
        self.settings = chosen
        self.last_report: Report | None = None
        self.stand_ins: list[tuple[KernelName, tuple[StandIn, ...]]] = []
        self.native = NativeDevice(chosen.board, chosen.grid)
        self.renamed: list[tuple[weakref.ref[Storage], str]] = []  # by the last launch
        self.semaphores = itertools.count()  # numbers the global ones
        self._id = device_id
        self._chip = Device.latest_chip = self.native.chip

    def __repr__(self) -> str:
        return f"Device({self._id}, {self._chip.board.decode()})"

    if not TYPE_CHECKING:  # so that a type checker, too, refuses every other name
        __getattr__ = refuse_attribute

    def stand_in(self, kernel: KernelName, *stand_ins: StandIn) -> None:
        """From now on these run in place of that compute kernel. With none, it is left out.

        `kernel` is its descriptor, the end of its path, its inline source, or "*" for any. Where
        several registrations match, the last counts.
        """
        self.stand_ins.append((kernel, stand_ins))

    def id(self) -> int:
        return self._id

    @staticmethod
    def arch_of(chip: structures.Chip) -> Arch:
        return Arch.BLACKHOLE if b"BLACKHOLE" in chip.arch else Arch.WORMHOLE_B0

    def arch(self) -> Arch:
        return self.arch_of(self._chip)

    def get_num_devices(self) -> int:
        return 1

    def get_device_ids(self) -> list[int]:
        return [self._id]

    def get_device_id(self, coord: MeshCoordinate) -> int:
        require_first_chip(coord, "the chip")
        return self._id

    def get_fabric_node_id(self, coord: MeshCoordinate) -> NoReturn:
        raise MultiChipError("fabric (get_fabric_node_id)")

    def create_submesh(self, submesh_shape: MeshShape,
                       offset: MeshCoordinate | None = None) -> Device:
        """The only one is the mesh itself, which get_submeshes() does not list."""
        require_one_chip(submesh_shape, "a submesh")
        require_first_chip(offset, "a chip")
        return self

    def create_submeshes(self, submesh_shape: MeshShape) -> list[Device]:
        return [self.create_submesh(submesh_shape)]

    def get_submeshes(self) -> list[Device]:
        return []

    def reshape(self, new_shape: MeshShape) -> None:
        require_one_chip(new_shape, "a mesh")

    def compute_with_storage_grid_size(self) -> CoreCoord:
        return CoreCoord(self._chip.width, self._chip.height)

    def dram_grid_size(self) -> CoreCoord:
        return CoreCoord(self._chip.dram_banks, 1)

    def get_optimal_dram_bank_to_logical_worker_assignment(self, noc: NOC) -> list[CoreCoord]:
        return dram_bank_workers(self, noc)

    @property
    def core_grid(self) -> CoreGrid:
        size = self.compute_with_storage_grid_size()
        return CoreGrid(x=size.x, y=size.y)

    def worker_core_from_logical_core(self, logical_core: Core) -> CoreCoord:
        core, noc_xy = as_core(logical_core), (c_uint32 * 2)()
        x, y = (structures.word(value, "a core") for value in (core.x, core.y))
        with self.native.use() as handle:
            library.call("device_noc_xy", handle, x, y, noc_xy)
        return CoreCoord(*noc_xy)


def open_device(device_id: int = 0, *, l1_small_size: int = 0, worker_l1_size: int = 0,
                **parameters: Any) -> Device:
    """Beside ttnn's parameters, takes any field of cradle.Settings."""
    own = {name: value for name, value in parameters.items() if name not in DISPATCH_PARAMETERS}
    for name in own.keys() - {field.name for field in dataclasses.fields(settings.Settings)}:
        raise NotModelledError(f"Cradle does not model open_device({name}=...)")
    device = Device(device_id, dataclasses.replace(copy.deepcopy(settings.defaults), **own))
    if l1_small_size or worker_l1_size:
        with device.native.use() as handle:
            library.call("device_divide_l1", handle,
                         structures.word(l1_small_size, "l1_small_size"),
                         structures.word(worker_l1_size, "worker_l1_size"))
    return device


def close_device(device: Device) -> None:
    device.stand_ins.clear()
    device.native.close()


def CreateDevice(device_id: int, num_command_queues: int = 1, l1_small_size: int = 0,
                 **parameters: Any) -> Device:
    return open_device(device_id, l1_small_size=l1_small_size, **parameters)


@contextmanager
def manage_device(device_id: int = 0, **parameters: Any) -> Iterator[Device]:
    device = open_device(device_id, **parameters)
    try:
        yield device
    finally:
        close_device(device)


def synchronize_device(device: Device, cq_id: int | None = None) -> None:
    """There is nothing to wait for: generic_op returns when its kernels have."""


def current_chip() -> structures.Chip:
    return Device.latest_chip or NativeDevice(settings.defaults.board).chip


def get_dram_alignment() -> int:
    return int(current_chip().dram_alignment)


def get_l1_alignment() -> int:
    return int(current_chip().l1_alignment)
