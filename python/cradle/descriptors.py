"""ttnn's description of a program. These know only the types: libcradle checks the values."""

from __future__ import annotations

import copy
import itertools
from dataclasses import Field, dataclass, field
from enum import Enum
from typing import Any, ClassVar, Iterator, Mapping, MappingView, Sequence, Union

from . import enums, portability
from .cores import CoreCoord, CoreRangeSet, as_set, corerange_to_cores, members
from .enums import NOC, NOC_MODE, BufferType, CoreType, DataMovementProcessor, DataType
from .errors import InputError, Unmodelled, refuse, refuse_attribute, require
from .runtime_args import RuntimeArgs
from .settings import FilePath
from .spec_names import KernelNames
from .tensor import Tensor
from .tiles import FaceGeometry, Tile, TileDescriptor

serial_numbers = itertools.count()


class Descriptor:
    """Copies what it is given, as ttnn's do, so that it can be changed and used for the next."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    required: ClassVar[tuple[str, ...]] = ()  # unless it is given nothing at all

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        descriptor = super().__new__(cls)
        for name in keywords:
            if isinstance(vars(cls).get(name), Unmodelled):
                refuse_attribute(descriptor, name)
        positional = [name for name in cls.__dataclass_fields__ if name in cls.__slots__]
        given = {*positional[:len(arguments)], *keywords}
        if given and (missing := [name for name in cls.required if name not in given]):
            raise TypeError(f"{cls.__name__}() needs {' and '.join(missing)} too")
        return descriptor

    def __setattr__(self, name: str, value: Any) -> None:
        default = getattr(self.__dataclass_fields__.get(name), "default", None)
        if isinstance(default, Enum):
            require(type(default), value, name)
        is_series = isinstance(value, (range, tuple, Iterator, MappingView))
        object.__setattr__(self, name, copy.deepcopy(list(value) if is_series else value))


@dataclass(slots=True)
class CBFormatDescriptor(Descriptor):
    required = ("buffer_index", "data_format", "page_size")

    buffer_index: int = 0
    data_format: DataType = DataType.FLOAT32
    page_size: int = 0
    tile: TileDescriptor | Tile | None = None
    face_geometry: FaceGeometry | None = field(default=None, init=False)

    def tile_shape(self) -> list[int]:
        if self.face_geometry:
            return self.face_geometry.tile_shape()
        if isinstance(self.tile, TileDescriptor):
            return [self.tile.height, self.tile.width]
        return (self.tile or Tile()).tile_shape


@dataclass(slots=True)
class CBDescriptor(Descriptor):
    required = ("total_size", "core_ranges", "format_descriptors")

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
    if not tensor.is_sharded() or not shards or config.buffer_type == BufferType.DRAM:
        raise InputError(f"{tensor} cannot back CB {cb_index}: it is not sharded in L1")
    page = CBFormatDescriptor(cb_index, tensor.dtype, tensor.buffer_aligned_page_size(),
                              TileDescriptor(tensor.tile))
    return CBDescriptor(total_size or tensor.storage.layout.bank_bytes, core_ranges or shards.grid,
                        [page], address_offset, tensor)


def get_cb_address(descriptor: CBDescriptor) -> int:
    return (descriptor.buffer_address() or 0) + descriptor.address_offset


@dataclass(slots=True)
class SemaphoreDescriptor(Descriptor):
    required = ("id", "core_ranges", "initial_value")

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
    required = ("kernel_source", "core_ranges", "config")
    SourceType: ClassVar[type[enums.SourceType]] = enums.SourceType
    blaze_named_common_runtime_args = Unmodelled()
    blaze_named_per_core_runtime_args = Unmodelled()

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
    names: KernelNames | None = field(default=None, kw_only=True, repr=False)  # of a KernelSpec
    origin: int = field(default_factory=serial_numbers.__next__, kw_only=True,
                        repr=False)  # copies keep it, so that stand-ins find them

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "opt_level":
            refuse(opt_level=value)
        Descriptor.__setattr__(self, name, RuntimeArgs(value) if name == "runtime_args" else value)

    def clear_runtime_args(self) -> None:
        self.runtime_args = ()

    def extend_runtime_args_uniform(self, values: Sequence[int]) -> None:
        """Of the cores that have any."""
        for _, own in self.runtime_args:
            own.extend(values)

    def append_runtime_args_from(self, other: KernelDescriptor) -> None:
        """Every core gets as many as the other's longest list, with zeros to make them up."""
        self._check_other(other)
        theirs = dict(iter(other.runtime_args))
        longest = max(map(len, theirs.values()), default=0)
        if longest and not self.runtime_args:
            cores = corerange_to_cores(self.core_ranges, row_wise=True)
            self.runtime_args = [(core, []) for core in cores]
        for core, own in self.runtime_args:
            own.extend([*theirs.get(core, []), *[0] * longest][:longest])

    def append_common_runtime_args_from(self, other: KernelDescriptor) -> None:
        self._check_other(other)
        self.common_runtime_args.extend(other.common_runtime_args)

    def _check_other(self, other: KernelDescriptor) -> None:
        if other is self:
            raise InputError("a kernel cannot append its own arguments")

    def own_runtime_args(self, label: str) -> list[tuple[CoreCoord, list[int]]]:
        """For libcradle, which refuses those of a core that the kernel does not run on.

        tt-metal has a slot for each core up to the kernel's last row and column, and only its
        debug build minds arguments in one that is not used.
        """
        cores, last = members(self.core_ranges), as_set(self.core_ranges).bounding_box().end
        given = [(core, args) for core, args in self.runtime_args if args]
        unused = [core for core, _ in given
                  if core not in cores and 0 <= core.x <= last.x and 0 <= core.y <= last.y]
        if unused:
            portability.warn(f"{label} has runtime_args for {unused[0]}, where it does not run; "
                             "a debug build of tt-metal refuses that")
        return [(core, args) for core, args in given if core not in unused]


@dataclass(slots=True)
class ProgramDescriptor(Descriptor):
    kernels: list[KernelDescriptor] = field(default_factory=list)
    semaphores: list[SemaphoreDescriptor] = field(default_factory=list)
    cbs: list[CBDescriptor] = field(default_factory=list)
    custom_program_hash: int | None = None


def merge_program_descriptors(descriptors: Sequence[ProgramDescriptor]) -> ProgramDescriptor:
    cores = [{core for kernel in part.kernels for core in members(kernel.core_ranges)}
             for part in descriptors]
    for first, second in itertools.combinations(range(len(cores)), 2):
        if shared := cores[first] & cores[second]:
            raise InputError(f"descriptors {first} and {second} have overlapping kernel core "
                             f"ranges: both run on {min(shared)}")
    if len(descriptors) == 1:
        return copy.deepcopy(descriptors[0])
    return ProgramDescriptor([kernel for part in descriptors for kernel in part.kernels],
                             [semaphore for part in descriptors for semaphore in part.semaphores],
                             [cb for part in descriptors for cb in part.cbs])
