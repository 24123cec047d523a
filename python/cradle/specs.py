"""What describes a tensor: its shape, its tile, and the memory that it lies in."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass
from typing import Any, Iterable, Sequence

from . import library, structures
from .cores import CoreGrid, CoreRangeSet, as_set, corners
from .enums import BufferType, DataType, Layout, ShardOrientation, ShardStrategy, TensorMemoryLayout
from .errors import InputError, NotModelledError, require

TILE_SIZE = 32


class Shape(tuple[int, ...]):
    def __new__(cls, shape: Iterable[int]) -> Shape:
        return super().__new__(cls, map(operator.index, shape))  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (tuple, list)) and list(self) == list(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        return f"Shape({list(self)})"

    @property
    def rank(self) -> int:
        return len(self)

    def to_rank(self, rank: int) -> Shape:
        extra = max(self.rank - rank, 0)
        if math.prod(self[:extra]) != 1:
            raise InputError(f"{self} cannot have rank {rank}")
        return Shape([1] * (rank - self.rank) + list(self[extra:]))


@dataclass(init=False)
class Tile:
    tile_shape: list[int]

    def __init__(self, tile_shape: Sequence[int] = (TILE_SIZE, TILE_SIZE),
                 transpose_tile: bool = False) -> None:
        if transpose_tile:
            raise NotModelledError("Cradle does not model transposed tiles")
        height, width = tile_shape
        self.tile_shape = [height, width]

    def __hash__(self) -> int:
        return hash(tuple(self.tile_shape))

    def get_tile_size(self, dtype: DataType) -> int:
        return library.tile_bytes(dtype.word, *self.tile_shape)


def tile_size(dtype: DataType) -> int:
    return Tile().get_tile_size(dtype)


def element_size(dtype: DataType) -> int:
    size, fraction = divmod(tile_size(dtype), TILE_SIZE * TILE_SIZE)
    if fraction:
        raise InputError(f"the elements of {dtype.word} have no size of their own")
    return size


@dataclass(init=False)
class ShardSpec:
    grid: CoreRangeSet
    shape: list[int]
    orientation: ShardOrientation

    def __init__(self, grid: CoreRangeSet, shard_shape: Sequence[int],
                 shard_orientation: ShardOrientation = ShardOrientation.ROW_MAJOR) -> None:
        self.grid, self.shape, self.orientation = grid, list(shard_shape), shard_orientation

    def num_cores(self) -> int:
        return self.grid.num_cores()


@dataclass
class NdShardSpec:
    shard_shape: Shape
    grid: CoreRangeSet
    orientation: ShardOrientation = ShardOrientation.ROW_MAJOR

    def num_cores(self) -> int:
        return self.grid.num_cores()


@dataclass(init=False)
class MemoryConfig:
    memory_layout: TensorMemoryLayout
    buffer_type: BufferType
    shard_spec: ShardSpec | None
    nd_shard_spec: NdShardSpec | None

    def __init__(self, memory_layout: Any = TensorMemoryLayout.INTERLEAVED,
                 buffer_type: Any = BufferType.DRAM, shard_spec: ShardSpec | None = None, *,
                 nd_shard_spec: NdShardSpec | None = None) -> None:
        """ttnn's second form is MemoryConfig(buffer_type, nd_shard_spec)."""
        if isinstance(memory_layout, BufferType):
            nd_shard_spec, buffer_type = nd_shard_spec or buffer_type, memory_layout
            if not isinstance(nd_shard_spec, NdShardSpec):
                raise InputError("a MemoryConfig that starts with its BufferType needs an "
                                 "NdShardSpec")
        require(BufferType, buffer_type, "buffer_type")
        self.memory_layout = TensorMemoryLayout.ND_SHARDED if nd_shard_spec else memory_layout
        require(TensorMemoryLayout, self.memory_layout, "memory_layout")
        self.buffer_type = buffer_type
        self.shard_spec, self.nd_shard_spec = shard_spec, nd_shard_spec

    def __hash__(self) -> int:
        return hash((self.memory_layout, self.buffer_type))

    @property
    def interleaved(self) -> bool:
        return self.memory_layout == TensorMemoryLayout.INTERLEAVED

    def is_sharded(self) -> bool:
        return not self.interleaved

    def with_shard_spec(self, shard_spec: ShardSpec) -> MemoryConfig:
        return MemoryConfig(self.memory_layout, self.buffer_type, shard_spec)

    def describe(self, spec: structures.TensorSpec, name: str) -> None:
        """Fills in where the tensor lies."""
        spec.memory = self.buffer_type.value.encode()
        if self.interleaved:
            return
        shards = self.nd_shard_spec or self.shard_spec
        if not shards:
            raise InputError(f"a {self.memory_layout.name} MemoryConfig needs a shard_spec")
        shape = shards.shard_shape if isinstance(shards, NdShardSpec) else shards.shape
        spec.shard_strategy = self.memory_layout.value.encode()
        spec.shard_shape = structures.words(shape, f"{name}: shard shape")
        spec.shard_cores = structures.cores(corners(shards.grid), name,
                                            shards.orientation == ShardOrientation.COL_MAJOR)


def shard_shape_of(shape: Sequence[int], grid: CoreRangeSet, strategy: ShardStrategy,
                   orientation: ShardOrientation) -> list[int]:
    size = grid.bounding_box().grid_size()
    blocks = (size.y, size.x) if orientation == ShardOrientation.ROW_MAJOR else (size.x, size.y)
    down, across = {ShardStrategy.HEIGHT: (grid.num_cores(), 1), ShardStrategy.BLOCK: blocks,
                    ShardStrategy.WIDTH: (1, grid.num_cores())}[strategy]
    height, width = math.prod(shape[:-1]), shape[-1]
    if height % down or width % across:
        raise InputError(f"{height}x{width} elements do not make {down}x{across} equal shards")
    return [height // down, width // across]


def create_sharded_memory_config(
        shape: Sequence[int], core_grid: CoreGrid | CoreRangeSet, strategy: ShardStrategy,
        orientation: ShardOrientation | None = None,
        use_height_and_width_as_shard_shape: bool = False) -> MemoryConfig:
    grid, orientation = as_set(core_grid), orientation or ShardOrientation.ROW_MAJOR
    if use_height_and_width_as_shard_shape:  # ttnn swaps the two for column-major shards
        shard_shape = list(shape[-2:])[::1 if orientation == ShardOrientation.ROW_MAJOR else -1]
    else:
        shard_shape = shard_shape_of(shape, grid, strategy, orientation)
    return MemoryConfig(TensorMemoryLayout(strategy.value), BufferType.L1,
                        ShardSpec(grid, shard_shape, orientation))


def placement_names(placement: Sequence[object]) -> list[str]:
    """What a TensorSpec's arguments after the layout are called. The first tells the form."""
    forms: dict[type, list[str]] = {TensorMemoryLayout: ["memory_layout", "shard_spec"],
                                    NdShardSpec: ["nd_shard_spec"]}
    names = [*(forms.get(type(placement[0]), []) if placement else []), "buffer_type", "tile"]
    if len(placement) > len(names):
        raise InputError(f"this TensorSpec takes only {', '.join(names)} after its layout")
    return names


@dataclass(init=False)
class TensorSpec:
    shape: Shape
    dtype: DataType
    layout: Layout
    tile: Tile
    memory_config: MemoryConfig

    def __init__(self, shape: Iterable[int], dtype: DataType, layout: Layout, *placement: Any,
                 **named: Any) -> None:
        """ttnn's three forms give the parts of a MemoryConfig, and then a tile."""
        require(DataType, dtype, "dtype")
        require(Layout, layout, "layout")
        named.update(zip(placement_names(placement), placement))
        self.shape, self.dtype, self.layout = Shape(shape), dtype, layout
        self.tile = named.pop("tile", None) or Tile()
        self.memory_config = named.pop("memory_config", None) or MemoryConfig(**named)
        require(Tile, self.tile, "tile")
        require(MemoryConfig, self.memory_config, "memory_config")

    def structure(self, name: str, on_host: bool) -> structures.TensorSpec:
        """A scalar has one dimension there."""
        height, width = (structures.word(side, f"{name}: tile") for side in self.tile.tile_shape)
        spec = structures.TensorSpec(
            name=name.encode(), dtype=self.dtype.word.encode(), layout=self.layout.value.encode(),
            shape=structures.words(self.shape or [1], f"{name}: shape"), tile_height=height,
            tile_width=width, memory=b"host")
        if not on_host:
            self.memory_config.describe(spec, name)
        return spec
