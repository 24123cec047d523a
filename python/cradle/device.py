"""A simulated card: its chip, the tensors that live on it, and the stand-ins for its launches."""

from __future__ import annotations

import copy
import dataclasses
import weakref
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Iterator

from . import library, settings
from .case import Case
from .cores import Core, CoreCoord, CoreGrid, as_core
from .enums import Arch
from .errors import InputError, NotModelledError
from .report import Report

if TYPE_CHECKING:
    from .stand_ins import KernelName, StandIn
    from .tensor import Tensor

# They size what the card's dispatcher keeps for itself, which no kernel here can see.
DISPATCH_PARAMETERS = {"l1_small_size", "trace_region_size", "num_command_queues", "worker_l1_size",
                       "dispatch_core_config"}


class Device:
    latest_chip: ClassVar[dict[str, Any]] = {}  # for what ttnn answers without being given a device

    def __init__(self, device_id: int, chosen: settings.Settings) -> None:
        list(chosen.flags())  # refuses a bad folder now, at the line that named it
        self.settings = chosen
        self.last_report: Report | None = None
        self.tensors: weakref.WeakValueDictionary[int, Tensor] = weakref.WeakValueDictionary()
        self.stand_ins: list[tuple[KernelName, tuple[StandIn, ...]]] = []
        self.is_open = True
        self._id, self._grid = device_id, chosen.grid
        self.chip = dict(library.describe(Case(device=chosen.board, grid=chosen.grid))["chip"])
        Device.latest_chip = self.chip

    def __repr__(self) -> str:
        return f"Device({self._id}, {self.chip['board']})"

    def new_case(self, **keys: object) -> Case:
        if not self.is_open:
            raise InputError("the device is closed")
        return Case(device=self.chip["board"], grid=self._grid, **keys)

    def stand_in(self, kernel: KernelName, *stand_ins: StandIn) -> None:
        """From now on these run in place of that compute kernel. With none, it is left out.

        `kernel` is its descriptor, the end of its path, its inline source, or "*" for any. Where
        several registrations match, the last counts.
        """
        self.stand_ins.append((kernel, stand_ins))

    def id(self) -> int:
        return self._id

    def arch(self) -> Arch:
        return Arch.BLACKHOLE if "BLACKHOLE" in self.chip["arch"] else Arch.WORMHOLE_B0

    def get_num_devices(self) -> int:
        return 1

    def compute_with_storage_grid_size(self) -> CoreCoord:
        return CoreCoord(len(self.chip["noc_x"]), len(self.chip["noc_y"]))

    def dram_grid_size(self) -> CoreCoord:
        return CoreCoord(self.chip["dram_banks"], 1)

    @property
    def core_grid(self) -> CoreGrid:
        size = self.compute_with_storage_grid_size()
        return CoreGrid(x=size.x, y=size.y)

    def worker_core_from_logical_core(self, logical_core: Core) -> CoreCoord:
        core, size = as_core(logical_core), self.compute_with_storage_grid_size()
        if not (0 <= core.x < size.x and 0 <= core.y < size.y):
            raise InputError(f"{core} is outside the {size.x}x{size.y} grid")
        return CoreCoord(self.chip["noc_x"][core.x], self.chip["noc_y"][core.y])


def open_device(device_id: int = 0, **parameters: Any) -> Device:
    """Beside ttnn's parameters, takes any field of cradle.Settings."""
    own = {name: value for name, value in parameters.items() if name not in DISPATCH_PARAMETERS}
    for name in own.keys() - {field.name for field in dataclasses.fields(settings.Settings)}:
        raise NotModelledError(f"Cradle does not model open_device({name}=...)")
    return Device(device_id, dataclasses.replace(copy.deepcopy(settings.defaults), **own))


def close_device(device: Device) -> None:
    for tensor in list(device.tensors.values()):
        tensor.deallocate()
    device.stand_ins.clear()
    device.is_open = False


@contextmanager
def manage_device(device_id: int = 0, **parameters: Any) -> Iterator[Device]:
    device = open_device(device_id, **parameters)
    try:
        yield device
    finally:
        close_device(device)


def synchronize_device(device: Device) -> None:
    """There is nothing to wait for: generic_op returns when its kernels have."""


def get_dram_alignment() -> int:
    return int((Device.latest_chip or open_device().chip)["dram_alignment"])


def get_l1_alignment() -> int:
    return int((Device.latest_chip or open_device().chip)["l1_alignment"])
