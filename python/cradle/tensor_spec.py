"""All that describes a tensor but its values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Iterable, Sequence

from . import structures
from .enums import DataType, Layout, TensorMemoryLayout
from .errors import InputError, NotModelledError, require
from .memory_config import MemoryConfig, NdShardSpec, with_both_forms
from .shape import Shape
from .tiles import Tile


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
        self.memory_config = with_both_forms(self.memory_config, self.padded_shape)

    @property
    def padded_shape(self) -> Shape:
        """In whole pages: tiles, or the pieces of a row that shards hold."""
        config, page = self.memory_config, []
        if self.layout == Layout.TILE:
            page = self.tile.tile_shape
        elif config.is_nd and config.nd_shard_spec:
            page = list(config.nd_shard_spec.shard_shape[-1:])
        elif config.shard_spec:
            page = config.shard_spec.shape[-1:]
        shape = self.shape.to_rank(max(self.shape.rank, len(page)))
        steps = Shape(page).to_rank(shape.rank)
        return Shape(size + -size % max(step, 1) for size, step in zip(shape, steps))

    def replace(self, **changes: Any) -> TensorSpec:
        """A change that is None is left out."""
        given = {name: value for name, value in changes.items() if value is not None}
        return TensorSpec(**{**vars(self), **given})

    def structure(self, name: str, on_host: bool) -> structures.TensorSpec:
        """A scalar has one dimension there."""
        if self.dtype == DataType.FP8_E4M3:
            raise NotModelledError("Cradle does not model tensors of fp8_e4m3, only circular "
                                   "buffers: keep the bytes in a tensor of uint8")
        height, width = self.tile.tile_shape
        spec = structures.TensorSpec(
            name=name.encode(), dtype=self.dtype.keyword.encode(),
            shape=structures.words(self.shape or [1], f"{name}: shape"),
            layout=self.layout.keyword.encode(), tile_height=height, tile_width=width,
            transpose_tile=self.tile.transpose_of_faces, memory=b"host")
        if not on_host:
            self.memory_config.describe(spec, name)
        return spec
