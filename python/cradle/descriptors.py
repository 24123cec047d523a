"""ttnn's description of a program. These know only the types: libcradle checks the values."""

from __future__ import annotations

import copy
import itertools
from dataclasses import Field, dataclass, field
from enum import Enum
from typing import Any, ClassVar, Iterator, Mapping, MappingView, Sequence, Union

from . import enums
from .cores import CoreRangeSet, corerange_to_cores
from .enums import NOC, NOC_MODE, BufferType, CoreType, DataMovementProcessor, DataType
from .errors import InputError, refuse, require
from .runtime_args import RuntimeArgs
from .settings import FilePath
from .specs import TILE_SIZE, Tile
from .tensor import Tensor

serial_numbers = itertools.count()


class Descriptor:
    """Copies what it is given, as ttnn's do, so that it can be changed and used for the next."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __setattr__(self, name: str, value: Any) -> None:
        default = getattr(self.__dataclass_fields__.get(name), "default", None)
        if isinstance(default, Enum):
            require(type(default), value, name)
        is_series = isinstance(value, (range, tuple, Iterator, MappingView))
        object.__setattr__(self, name, copy.deepcopy(list(value) if is_series else value))


@dataclass(init=False, slots=True)
class TileDescriptor:
    height: int
    width: int

    def __init__(self, height: int | Tile = TILE_SIZE, width: int = TILE_SIZE,
                 transpose: bool = False, *, tile: Tile | None = None) -> None:
        tile = tile or (height if isinstance(height, Tile) else Tile((height, width), transpose))
        self.height, self.width = tile.tile_shape


@dataclass(slots=True)
class CBFormatDescriptor(Descriptor):
    buffer_index: int = 0
    data_format: DataType = DataType.FLOAT32
    page_size: int = 0
    tile: TileDescriptor | Tile | None = None

    def tile_shape(self) -> list[int]:
        if isinstance(self.tile, TileDescriptor):
            return [self.tile.height, self.tile.width]
        return (self.tile or Tile()).tile_shape


@dataclass(slots=True)
class CBDescriptor(Descriptor):
    total_size: int = 0
    core_ranges: CoreRangeSet = CoreRangeSet()
    format_descriptors: list[CBFormatDescriptor] = field(default_factory=list)
    address_offset: int = 0
    tensor: Tensor | None = None

    def has_buffer(self) -> bool:
        return self.tensor is not None

    def buffer_address(self) -> int | None:
        return self.tensor.buffer_address() if self.tensor else None

    def set_buffer_from_cb(self, other: CBDescriptor) -> None:
        self.tensor = other.tensor


def cb_descriptor_from_sharded_tensor(cb_index: int, tensor: Tensor, address_offset: int = 0,
                                      total_size: int = 0,
                                      core_ranges: CoreRangeSet | None = None) -> CBDescriptor:
    config = tensor.memory_config()
    shards = config.nd_shard_spec or config.shard_spec
    if not tensor.is_sharded() or not shards or config.buffer_type != BufferType.L1:
        raise InputError(f"{tensor} cannot back CB {cb_index}: it is not sharded in L1")
    page = CBFormatDescriptor(cb_index, tensor.dtype, tensor.buffer_aligned_page_size(),
                              TileDescriptor(tensor.tile))
    return CBDescriptor(total_size or tensor.storage.layout.bank_bytes, core_ranges or shards.grid,
                        [page], address_offset, tensor)


def get_cb_address(descriptor: CBDescriptor) -> int:
    return (descriptor.buffer_address() or 0) + descriptor.address_offset


@dataclass(slots=True)
class SemaphoreDescriptor(Descriptor):
    id: int = 0
    core_type: CoreType = CoreType.WORKER
    core_ranges: CoreRangeSet = CoreRangeSet()
    initial_value: int = 0


@dataclass(slots=True)
class ReaderConfigDescriptor:
    pass


@dataclass(slots=True)
class WriterConfigDescriptor:
    pass


@dataclass(slots=True)
class DataMovementConfigDescriptor(Descriptor):
    processor: DataMovementProcessor = DataMovementProcessor.RISCV_0
    noc: NOC = NOC.RISCV_0_default
    noc_mode: NOC_MODE = NOC_MODE.DM_DEDICATED_NOC


@dataclass(slots=True)
class ComputeConfigDescriptor(Descriptor):
    math_fidelity: enums.MathFidelity = enums.MathFidelity.HiFi4
    math_approx_mode: bool = False
    fp32_dest_acc_en: bool = False
    dst_full_sync_en: bool = False
    bfp8_pack_precise: bool = False
    unpack_to_dest_mode: list[enums.UnpackToDestMode] = field(default_factory=list)


Config = Union[ReaderConfigDescriptor, WriterConfigDescriptor, DataMovementConfigDescriptor,
               ComputeConfigDescriptor]
Pairs = Union[Sequence[tuple[str, Any]], Mapping[str, Any]]


@dataclass(slots=True, eq=False)
class KernelDescriptor(Descriptor):
    SourceType: ClassVar[type[enums.SourceType]] = enums.SourceType

    kernel_source: FilePath = ""
    source_type: enums.SourceType = enums.SourceType.FILE_PATH
    core_ranges: CoreRangeSet = CoreRangeSet()
    compile_time_args: list[int] = field(default_factory=list)
    named_compile_time_args: Pairs = field(default_factory=lambda: [])
    defines: Pairs = field(default_factory=lambda: [])
    runtime_args: Any = ()  # whatever RuntimeArgs takes; read back as RuntimeArgs
    common_runtime_args: list[int] = field(default_factory=list)
    opt_level: None = None
    config: Config | None = None
    compiler_include_paths: list[FilePath] = field(default_factory=list)
    origin: int = field(default_factory=serial_numbers.__next__, kw_only=True,
                        repr=False)  # copies keep it, so that stand-ins find them

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "opt_level":
            refuse(opt_level=value)
        Descriptor.__setattr__(self, name, RuntimeArgs(value) if name == "runtime_args" else value)

    def clear_runtime_args(self) -> None:
        self.runtime_args, self.common_runtime_args = (), []

    def extend_runtime_args_uniform(self, values: Sequence[int]) -> None:
        for core in corerange_to_cores(self.core_ranges):
            self.runtime_args[core.x].extend(core.y, values)


@dataclass(slots=True)
class ProgramDescriptor(Descriptor):
    kernels: list[KernelDescriptor] = field(default_factory=list)
    semaphores: list[SemaphoreDescriptor] = field(default_factory=list)
    cbs: list[CBDescriptor] = field(default_factory=list)
    custom_program_hash: int | None = None


def merge_program_descriptors(descriptors: Sequence[ProgramDescriptor]) -> ProgramDescriptor:
    return ProgramDescriptor([kernel for part in descriptors for kernel in part.kernels],
                             [semaphore for part in descriptors for semaphore in part.semaphores],
                             [cb for part in descriptors for cb in part.cbs])
