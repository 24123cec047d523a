"""A tensor. libcradle places it; between launches its contents are a file that libcradle reads."""

from __future__ import annotations

import copy
import itertools
import math
from typing import Any

import numpy as np

from . import library
from .arrays import Array, export_array
from .case import Attachment, Case
from .device import Device
from .enums import DataType, Layout, StorageType
from .errors import InputError
from .scratch import ScratchFile
from .specs import MemoryConfig, Shape, TensorSpec, Tile, element_size

serial_numbers = itertools.count()


class Tensor:
    """On a device, or else on the host. With no values it has never been written."""

    def __init__(self, spec: TensorSpec, device: Device | None = None, values: Array | None = None,
                 padding: float | None = None) -> None:
        self.spec = copy.deepcopy(spec)
        self.tensor_id = next(serial_numbers)
        self.name = f"tensor{self.tensor_id}"
        self._device = device
        self._keys = spec.keys(on_device=device is not None)
        self._allocated = True
        self._file: ScratchFile | None = None
        self._padding = padding
        self._place = self._find_place()
        if device:
            self._keys["address"] = self._place["address"]
        if values is not None:
            self._file = ScratchFile(".npy")
            np.save(self._file.path, values.reshape(spec.shape or 1))
            self._read(None)
        if device:
            device.tensors[self.tensor_id] = self

    def __repr__(self) -> str:
        return (f"Tensor({self.shape}, {self.dtype.word}, {self.layout.value}, "
                f"{self._keys['memory'] if self._allocated else 'deallocated'})")

    def __copy__(self) -> Tensor:
        """A tensor is a handle to its memory, which copies of it share."""
        return self

    def __deepcopy__(self, _memo: object) -> Tensor:
        return self

    def _new_case(self) -> Case:
        return self._device.new_case() if self._device else Case()

    def _find_place(self) -> dict[str, Any]:
        case = self._new_case()
        for other in list(self._device.tensors.values()) if self._device else []:
            case.add("tensors", other.name, other._keys)
        case.add("tensors", self.name, self._keys)
        return dict(library.describe(case)["tensors"][self.name])

    def _read(self, into: ScratchFile | None) -> None:
        case = self._new_case()
        case.add("tensors", self.name, self.entry(self.name))
        library.read_tensor(case, self.name, into.path if into else None)

    def _check_allocated(self) -> None:
        if not self._allocated:
            raise InputError(f"{self.name} has been deallocated, or its device closed")

    def entry(self, name: str) -> dict[str, object]:
        """As a case writes it."""
        self._check_allocated()
        if not self._file:
            return self._keys
        contents = Attachment(self._file.path, name + self._file.path.suffix)
        if self._file.path.suffix == ".snapshot":
            return {**self._keys, "snapshot": contents}
        padding = {} if self._padding is None else {"padding": str(float(self._padding))}
        return {**self._keys, "data": contents, **padding}

    def restore(self, snapshot: ScratchFile) -> None:
        self._file = snapshot

    def placed(self, figure: str) -> Any:
        """A figure of cradle_layout_json() that only a tensor on a device has."""
        self._check_allocated()
        if not self._device:
            raise InputError(f"{self.name} is on the host: give it a device")
        return self._place[figure]

    @property
    def shape(self) -> Shape:
        return self.spec.shape

    @property
    def padded_shape(self) -> Shape:
        least_rank = 2 if self.layout == Layout.TILE else 0
        padded = Shape([*self.shape[:-2], *self._place["padded_matrix"]])
        return padded.to_rank(max(self.shape.rank, least_rank))

    @property
    def dtype(self) -> DataType:
        return self.spec.dtype

    @property
    def layout(self) -> Layout:
        return self.spec.layout

    @property
    def tile(self) -> Tile:
        return self.spec.tile

    def get_dtype(self) -> DataType:
        return self.dtype

    def get_layout(self) -> Layout:
        return self.layout

    def get_tile(self) -> Tile:
        return self.tile

    def device(self) -> Device | None:
        return self._device

    def storage_type(self) -> StorageType:
        return StorageType.DEVICE if self._device else StorageType.HOST

    def memory_config(self) -> MemoryConfig:
        return copy.deepcopy(self.spec.memory_config)

    def is_sharded(self) -> bool:
        return "shard" in self._keys

    def is_allocated(self) -> bool:
        return self._allocated

    def logical_volume(self) -> int:
        return math.prod(self.shape)

    def volume(self) -> int:
        return math.prod(self.padded_shape)

    def element_size(self) -> int:
        return element_size(self.dtype)

    def buffer_address(self) -> int:
        return int(self.placed("address"))

    def buffer_page_size(self) -> int:
        return int(self.placed("page_size"))

    def buffer_aligned_page_size(self) -> int:
        return int(self.placed("aligned_page_size"))

    def buffer_num_pages(self) -> int:
        return int(self.placed("num_pages"))

    def deallocate(self, force: bool = False) -> None:
        if self._device:
            self._device.tensors.pop(self.tensor_id, None)
        self._allocated, self._file = False, None

    def to_numpy(self) -> Array:
        """bfloat16 and block floats come as float32."""
        values = ScratchFile(".npy")
        self._read(values)
        return np.asarray(np.load(values.path)).reshape(self.shape)

    def to_torch(self) -> Any:
        return export_array(self.to_numpy(), self.dtype)

    def copy(self, device: Device | None, **changes: object) -> Tensor:
        """Another tensor with the same elements, and those changes to its spec."""
        self._check_allocated()
        spec = copy.copy(self.spec)
        vars(spec).update({name: value for name, value in changes.items() if value})
        return Tensor(spec, device, self.to_numpy() if self._file else None, self._padding)

    def cpu(self, blocking: bool = True) -> Tensor:
        return self.copy(None)

    def to(self, device: Device | Layout, mem_config: MemoryConfig | None = None) -> Tensor:
        if isinstance(device, Layout):
            return self.copy(self._device, layout=device)
        return self.copy(device, memory_config=mem_config)


class TensorAccessorArgs:
    def __init__(self, tensor: Tensor | None = None) -> None:
        absent = [0, 0]  # no configuration and no page size
        self._words: list[int] = tensor.placed("accessor") if tensor else absent

    def get_compile_time_args(self) -> list[int]:
        return list(self._words)

    def get_common_runtime_args(self) -> list[int]:
        return []
