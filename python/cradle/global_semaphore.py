"""Semaphores that outlast a launch: as in tt-metal, a word for each core, sharded in L1."""

from __future__ import annotations

import numpy as np

from . import structures
from .cores import CoreRangeSet, as_set
from .device import Device
from .enums import BufferType, DataType, Layout, ShardOrientation, TensorMemoryLayout
from .errors import InputError, require
from .memory_config import MemoryConfig, ShardSpec
from .storage import Contents, Storage
from .tensor_spec import TensorSpec


class GlobalSemaphore:
    """It gives its room back when nothing refers to it, even if a kernel is given its address."""

    def __init__(self, device: Device, cores: CoreRangeSet, buffer_type: BufferType) -> None:
        require(Device, device, "the device of a global semaphore")
        if buffer_type not in (BufferType.L1, BufferType.L1_SMALL) or as_set(cores).empty():
            raise InputError("a global semaphore needs the L1 of at least one core")
        shards = ShardSpec(as_set(cores), (1, 1), ShardOrientation.ROW_MAJOR)
        config = MemoryConfig(TensorMemoryLayout.HEIGHT_SHARDED, buffer_type, shards)
        self.shape = (as_set(cores).num_cores(), 1)
        spec = TensorSpec(self.shape, DataType.UINT32, Layout.ROW_MAJOR, memory_config=config)
        self.storage = Storage(device.native, spec, f"global_semaphore{next(device.semaphores)}",
                               is_semaphore=True)


def create_global_semaphore(mesh_device: Device, cores: CoreRangeSet, initial_value: int,
                            buffer_type: BufferType = BufferType.L1) -> GlobalSemaphore:
    semaphore = GlobalSemaphore(mesh_device, cores, buffer_type)
    reset_global_semaphore_value(semaphore, initial_value)
    return semaphore


def get_global_semaphore_address(global_semaphore: GlobalSemaphore) -> int:
    return int(global_semaphore.storage.layout.address)


def reset_global_semaphore_value(global_semaphore: GlobalSemaphore, reset_value: int) -> None:
    value = structures.word(reset_value, "the value of a global semaphore")
    global_semaphore.storage.write(Contents(np.full(global_semaphore.shape, value, np.uint32)))
