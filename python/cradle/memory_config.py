"""Which memory a tensor lies in, and how it is sharded."""

from __future__ import annotations

import copy
import math
from dataclasses import dataclass
from typing import Any, Sequence

from . import structures
from .cores import CoreGrid, CoreRange, CoreRangeSet, as_set, corners
from .enums import (BufferType, ShardDistributionStrategy, ShardOrientation, ShardStrategy,
                    TensorMemoryLayout)
from .errors import InputError, NotModelledError, require
from .shape import Shape


@dataclass(init=False)
class ShardSpec:
    grid: CoreRangeSet
    shape: list[int]
    orientation: ShardOrientation

    def __init__(self, grid: CoreRangeSet, shard_shape: Sequence[int],
                 shard_orientation: ShardOrientation) -> None:
        require(ShardOrientation, shard_orientation, "shard_orientation")
        self.grid, self.shape, self.orientation = grid, list(shard_shape), shard_orientation

    def num_cores(self) -> int:
        return self.grid.num_cores()


@dataclass
class NdShardSpec:
    shard_shape: Shape
    grid: CoreRangeSet
    orientation: ShardOrientation = ShardOrientation.ROW_MAJOR
    shard_distribution_strategy: ShardDistributionStrategy = (
        ShardDistributionStrategy.ROUND_ROBIN_1D)

    def __post_init__(self) -> None:
        self.shard_shape = Shape(self.shard_shape)
        require(ShardOrientation, self.orientation, "orientation")
        require(ShardDistributionStrategy, self.shard_distribution_strategy,
                "shard_distribution_strategy")

    @property
    def is_on_grid(self) -> bool:
        """Whether shards lie on the cores as they lie in the tensor."""
        return self.shard_distribution_strategy == ShardDistributionStrategy.GRID_2D

    def num_cores(self) -> int:
        return self.grid.num_cores()


@dataclass(init=False, eq=False)
class MemoryConfig:
    """It is made with one kind of shard spec. A TensorSpec fills in the other, if there is one."""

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
        self.is_nd = nd_shard_spec is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MemoryConfig):
            return False
        made_with = {"nd_shard_spec" if each.is_nd else "shard_spec" for each in (self, other)}
        return all(getattr(self, name) == getattr(other, name)
                   for name in ("memory_layout", "buffer_type", *made_with))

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
        """Fills in where the tensor lies. This is a TensorSpec's, so its shards have an ND form."""
        if self.buffer_type == BufferType.TRACE:
            raise NotModelledError(f"Cradle does not model tensors in {self.buffer_type}")
        spec.memory = self.buffer_type.keyword.encode()
        if self.interleaved:
            return
        shards = self.nd_shard_spec
        if not shards:
            raise InputError(f"a {self.memory_layout.name} MemoryConfig needs a shard_spec")
        strategy = ("block" if shards.is_on_grid else
                    "nd" if self.is_nd else self.memory_layout.keyword)
        shape = shards.shard_shape if strategy == "nd" else shards.shard_shape.to_rank(2)
        spec.shard_strategy = strategy.encode()
        spec.shard_shape = structures.words(shape, f"{name}: shard shape")
        spec.shard_cores = structures.cores(corners(shards.grid), name,
                                            shards.orientation == ShardOrientation.COL_MAJOR)


def nd_form(shards: ShardSpec, memory_layout: TensorMemoryLayout, padded: Shape) -> NdShardSpec:
    if len(shards.shape) != 2:
        raise InputError(f"the shard shape is {shards.shape}, not [height, width]")
    form = NdShardSpec(Shape(shards.shape).to_rank(1 if padded.rank == 1 else 2), shards.grid,
                       shards.orientation)
    if memory_layout == TensorMemoryLayout.BLOCK_SHARDED:
        form.shard_distribution_strategy = ShardDistributionStrategy.GRID_2D
    return form


def is_run_of_rows(shard: Shape, padded: Shape) -> bool:
    """Whether each shard is rows that follow each other, and all but the last are as many."""
    cut = next((back for back in range(2, shard.rank + 1) if shard[-back] != padded[-back]), None)
    if cut is None:
        return True
    return math.prod(shard[:-cut]) == 1 and (cut == shard.rank or padded[-cut] % shard[-cut] == 0
                                             or math.prod(padded[:-cut]) == 1)


def flat_form(shards: NdShardSpec, padded: Shape) -> tuple[TensorMemoryLayout, ShardSpec] | None:
    """The height, width or block shards that put every page in the same place."""
    shape = shards.shard_shape
    if not 1 <= shape.rank <= padded.rank or min(*shape, *padded) < 1:
        return None  # libcradle words the refusal
    rows, height, width = math.prod(padded[:-1]), math.prod(shape[:-1]), shape[-1]
    down, across = -(-rows // height), -(-padded[-1] // width)
    if not is_run_of_rows(shape, padded) or down * across > shards.num_cores():
        return None
    flat = ShardSpec(shards.grid, [height, width], shards.orientation)
    if not shards.is_on_grid and height == rows:
        return TensorMemoryLayout.WIDTH_SHARDED, flat
    if not shards.is_on_grid and width == padded[-1]:
        return TensorMemoryLayout.HEIGHT_SHARDED, flat
    x, y = (across, down) if shards.orientation == ShardOrientation.ROW_MAJOR else (down, across)
    size = shards.grid.bounding_box().grid_size()
    fits = y <= size.y and (x <= size.x if shards.is_on_grid else x == size.x)
    return (TensorMemoryLayout.BLOCK_SHARDED, flat) if fits and shards.grid.size() == 1 else None


def with_both_forms(given: MemoryConfig, padded: Shape) -> MemoryConfig:
    config = copy.deepcopy(given)
    if config.is_nd and config.nd_shard_spec:
        config.memory_layout, config.shard_spec = (flat_form(config.nd_shard_spec, padded)
                                                   or (TensorMemoryLayout.ND_SHARDED, None))
    elif config.shard_spec:
        config.nd_shard_spec = nd_form(config.shard_spec, config.memory_layout, padded)
    shards = config.nd_shard_spec
    if shards and shards.is_on_grid and shards.grid.size() != 1:
        raise InputError(f"block shards need a grid of one CoreRange, not {shards.grid}")
    return config


def shard_shape_of(shape: Sequence[int], grid: CoreGrid, strategy: ShardStrategy,
                   orientation: ShardOrientation) -> list[int]:
    blocks = (grid.y, grid.x) if orientation == ShardOrientation.ROW_MAJOR else (grid.x, grid.y)
    down, across = {ShardStrategy.HEIGHT: (grid.num_cores, 1), ShardStrategy.BLOCK: blocks,
                    ShardStrategy.WIDTH: (1, grid.num_cores)}[strategy]
    height, width = math.prod(shape[:-1]), shape[-1]
    if height % down or width % across:
        raise InputError(f"{height}x{width} elements do not make {down}x{across} equal shards")
    return [height // down, width // across]


def shard_grid(core_grid: CoreGrid | CoreRangeSet | Sequence[CoreGrid]) -> CoreRangeSet:
    """Of two grids, the second gives the length of one more row."""
    if not isinstance(core_grid, Sequence):
        return as_set(core_grid)
    block, rest = core_grid
    return CoreRangeSet([*as_set(block).ranges(), CoreRange((0, block.y), (rest.x - 1, block.y))])


def create_sharded_memory_config(
        shape: Sequence[int], core_grid: CoreGrid | CoreRangeSet | Sequence[CoreGrid],
        strategy: ShardStrategy, orientation: ShardOrientation | None = None,
        use_height_and_width_as_shard_shape: bool = False) -> MemoryConfig:
    require(ShardStrategy, strategy, "strategy")
    orientation = orientation or ShardOrientation.ROW_MAJOR
    if use_height_and_width_as_shard_shape:  # ttnn swaps the two for column-major shards
        shard_shape = list(shape[-2:])[::1 if orientation == ShardOrientation.ROW_MAJOR else -1]
    elif isinstance(core_grid, CoreGrid):
        shard_shape = shard_shape_of(shape, core_grid, strategy, orientation)
    else:
        raise InputError("a tensor's shape is divided only among a CoreGrid: for other cores, give "
                         "a shard's shape and use_height_and_width_as_shard_shape=True")
    return MemoryConfig(TensorMemoryLayout[f"{strategy.name}_SHARDED"], BufferType.L1,
                        ShardSpec(shard_grid(core_grid), shard_shape, orientation))
