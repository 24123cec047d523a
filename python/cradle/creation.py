"""ttnn's functions that make, move and read tensors."""

from __future__ import annotations

from typing import Any, Sequence

import numpy as np

from .arrays import BLOCK_FLOATS, convert, host_dtype, import_array
from .device import Device
from .enums import DataType, Layout
from .errors import InputError
from .memory_config import MemoryConfig
from .mesh import MeshToTensor, TensorToMesh, check_composer, check_mapper
from .storage import Contents
from .tensor import Tensor
from .tensor_spec import TensorSpec
from .tiles import Tile


def new_spec(shape: Sequence[int], dtype: DataType | None, layout: Layout | None,
             memory_config: MemoryConfig | None, tile: Tile | None = None) -> TensorSpec:
    layout = layout or (Layout.TILE if dtype in BLOCK_FLOATS else Layout.ROW_MAJOR)
    return TensorSpec(shape, dtype or DataType.BFLOAT16, layout, tile=tile,
                      memory_config=memory_config)


def check_beside_spec(**given: object) -> None:
    for name, value in given.items():
        if value is not None:
            raise InputError(f"{name} must be None when a spec is given")


def from_torch(tensor: Any, dtype: DataType | None = None, *, spec: TensorSpec | None = None,
               tile: Tile | None = None, pad_value: float | None = None,
               layout: Layout | None = None, device: Device | None = None,
               memory_config: MemoryConfig | None = None, mesh_mapper: TensorToMesh | None = None,
               cq_id: int | None = None, preserve_nan_values: bool = False,
               col_tilize: bool = False, enable_bfloat_opt: bool = False) -> Tensor:
    """Takes a NumPy array as well, and gives None for None. Values are cast as on ttnn's host."""
    if tensor is None:
        return None  # type: ignore[return-value]
    if spec:
        check_beside_spec(dtype=dtype, layout=layout, memory_config=memory_config, tile=tile,
                          col_tilize=col_tilize or None)
    values, kind, dtype = import_array(tensor, spec.dtype if spec else dtype)
    check_mapper(mesh_mapper, values.shape)
    if col_tilize:
        if dtype not in BLOCK_FLOATS or values.ndim < 2:
            raise InputError("col_tilize needs a block float, and at least two dimensions")
        values = values.swapaxes(-1, -2)
    spec = spec or new_spec(values.shape, dtype, layout, memory_config, tile)
    if spec.shape != values.shape:
        raise InputError(f"the spec has {spec.shape}, but the data has shape {list(values.shape)}")
    through = (DataType.FLOAT32 if col_tilize else
               host_dtype(kind, dtype, spec.memory_config.is_sharded()))
    padding = convert(np.array([pad_value or 0], np.float32), through, dtype).item()
    return Tensor(spec, device, Contents(convert(values, through, dtype), padding))


def to_torch(tensor: Tensor, dtype: Any = None, *, torch_rank: int | None = None,
             mesh_composer: MeshToTensor | None = None, device: Device | None = None,
             cq_id: int | None = None) -> Any:
    """Gives a NumPy array if torch is not installed."""
    if not isinstance(tensor, Tensor):
        raise InputError(f"to_torch takes a ttnn.Tensor, not a {type(tensor).__module__}."
                         f"{type(tensor).__name__}")
    check_composer(mesh_composer, tensor.shape)
    values = tensor.to_torch()
    if torch_rank is not None and torch_rank < tensor.shape.rank:
        values = values.reshape(tuple(tensor.shape.to_rank(torch_rank)))
    if dtype is None:
        return values
    return values.astype(dtype) if isinstance(values, np.ndarray) else values.to(dtype)


def empty(shape: Sequence[int], dtype: DataType | None = None, layout: Layout | None = None,
          device: Device | None = None, memory_config: MemoryConfig | None = None) -> Tensor:
    return Tensor(new_spec(shape, dtype, layout, memory_config), device)


def allocate_tensor_on_device(
        shape: Sequence[int] | TensorSpec, dtype: DataType | Device | None = None,
        layout: Layout | None = None, mesh_device: Device | None = None,
        memory_config: MemoryConfig | None = None, *, device: Device | None = None) -> Tensor:
    """ttnn's second form is allocate_tensor_on_device(tensor_spec, mesh_device)."""
    if isinstance(dtype, Device):
        device, dtype = dtype, None
    if not (device or mesh_device):
        raise InputError("allocate_tensor_on_device needs a device")
    if isinstance(shape, TensorSpec):
        return Tensor(shape, device or mesh_device)
    return empty(shape, dtype, layout, device or mesh_device, memory_config)


def full(shape: Sequence[int], fill_value: float, dtype: DataType | None = None,
         layout: Layout | None = None, device: Device | None = None,
         memory_config: MemoryConfig | None = None) -> Tensor:
    spec = new_spec(shape, dtype, layout, memory_config)
    values = convert(np.full(spec.shape, fill_value), spec.dtype, spec.dtype)
    return Tensor(spec, device, Contents(values))


def zeros(shape: Sequence[int], *arguments: Any, **keywords: Any) -> Tensor:
    return full(shape, 0, *arguments, **keywords)


def ones(shape: Sequence[int], *arguments: Any, **keywords: Any) -> Tensor:
    return full(shape, 1, *arguments, **keywords)


def empty_like(tensor: Tensor, dtype: DataType | None = None, layout: Layout | None = None,
               device: Device | None = None, memory_config: MemoryConfig | None = None) -> Tensor:
    spec = new_spec(tensor.shape, dtype or tensor.dtype, layout or tensor.layout,
                    memory_config or tensor.memory_config(), tensor.tile)
    return Tensor(spec, device or tensor.device())


def to_device(tensor: Tensor, device: Device, memory_config: MemoryConfig | None = None, *,
              queue_id: int | None = None) -> Tensor:
    return tensor.to(device, memory_config or MemoryConfig())


def from_device(tensor: Tensor, blocking: bool = True, *, queue_id: int | None = None) -> Tensor:
    return tensor.cpu()


def copy_host_to_device_tensor(host_tensor: Tensor, device_tensor: Tensor,
                               cq_id: int | None = None) -> None:
    if host_tensor.device():
        raise InputError(f"{host_tensor} is not on the host")
    for name in ("shape", "dtype", "layout", "tile"):
        if getattr(host_tensor, name) != getattr(device_tensor, name):
            raise InputError(f"{host_tensor} and {device_tensor} differ in their {name}")
    device_tensor.storage.write(host_tensor.contents())


def is_tensor_storage_on_device(tensor: Tensor) -> bool:
    return tensor.device() is not None


def to_layout(tensor: Tensor, layout: Layout, *,
              memory_config: MemoryConfig | None = None) -> Tensor:
    if layout == tensor.layout and memory_config in (None, tensor.memory_config()):
        return tensor
    unpacks = layout == Layout.ROW_MAJOR and tensor.dtype in BLOCK_FLOATS
    return tensor.copy(tensor.device(), layout=layout, memory_config=memory_config,
                       dtype=DataType.BFLOAT16 if unpacks else tensor.dtype)


def to_memory_config(tensor: Tensor, memory_config: MemoryConfig) -> Tensor:
    return to_layout(tensor, tensor.layout, memory_config=memory_config)


def deallocate(tensor: Tensor, force: bool = True) -> None:
    tensor.deallocate()
