"""A tensor. On a device libcradle holds its bytes; on the host it is an array."""

from __future__ import annotations

import copy
import itertools
import math
from typing import TYPE_CHECKING, Any, Callable, NoReturn

from .arrays import Array, export_array
from .device import Device
from .enums import DataType, Layout, StorageType
from .errors import InputError, NotModelledError, refuse_attribute, require
from .memory_config import MemoryConfig
from .outcome import raise_or_warn
from .shape import Shape
from .storage import Contents, Storage, allocate, scratch_storage
from .tensor_spec import TensorSpec
from .tiles import Tile, element_size

serial_numbers = itertools.count()


class Tensor:
    """On a device, or else on the host. With no contents it has never been written."""

    def __init__(self, spec: TensorSpec, device: Device | None = None,
                 contents: Contents | None = None) -> None:
        if not isinstance(spec, TensorSpec):
            raise NotModelledError("Cradle does not model ttnn.Tensor(...): use ttnn.from_torch")
        if device is not None:
            require(Device, device, "device")
        self.spec = copy.deepcopy(spec)
        self.tensor_id = next(serial_numbers)
        self.name = f"tensor{self.tensor_id}"
        self.host_contents: Contents | None = None
        self.advice = ""  # on debugging the last launch that listed it
        self._device = device
        self._storage = allocate(device.native, self.spec, self.name) if device else None
        if not self._storage:
            with scratch_storage(self.spec, self.name) as storage:
                if contents:
                    storage.write(contents)
                    self.host_contents = storage.read()[0]
        elif contents:
            try:
                self._storage.write(contents)
            except BaseException:
                self._storage.free()  # the traceback would keep it
                raise

    def __repr__(self) -> str:
        memory = self.spec.memory_config.buffer_type.keyword if self._device else "host"
        return (f"Tensor({self.shape}, {self.dtype.keyword}, {self.layout.keyword}, "
                f"{memory if self.is_allocated() else 'deallocated'})")

    if not TYPE_CHECKING:  # so that a type checker, too, refuses every other name
        __getattr__ = refuse_attribute

    def __copy__(self) -> Tensor:
        """A tensor is a handle to its memory, which copies of it share."""
        return self

    def __deepcopy__(self, _memo: object) -> Tensor:
        return self

    def _check_allocated(self) -> None:
        if not self.is_allocated():
            raise InputError(f"{self.name} has been deallocated, or its device closed")

    @property
    def storage(self) -> Storage:
        self._check_allocated()
        if not self._storage:
            raise InputError(f"{self.name} is on the host: give it a device")
        return self._storage

    @property
    def shape(self) -> Shape:
        return self.spec.shape

    @property
    def padded_shape(self) -> Shape:
        return self.spec.padded_shape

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
        return self._device is not None and self.spec.memory_config.is_sharded()

    def is_allocated(self) -> bool:
        return self._storage.is_allocated if self._storage else True

    def is_written(self) -> bool:
        return self._storage.is_written() if self._storage else self.host_contents is not None

    def logical_volume(self) -> int:
        return math.prod(self.shape)

    def volume(self) -> int:
        return math.prod(self.padded_shape)

    def element_size(self) -> int:
        return element_size(self.dtype)

    def buffer_address(self) -> int:
        return int(self.storage.layout.address)

    def buffer_page_size(self) -> int:
        return int(self.storage.layout.page_size)

    def buffer_aligned_page_size(self) -> int:
        return int(self.storage.layout.aligned_page_size)

    def buffer_num_pages(self) -> int:
        return int(self.storage.layout.num_pages)

    def deallocate(self, force: bool = False) -> None:
        """As in ttnn, a tensor on the host stays."""
        if self._storage:
            self._storage.free()

    def contents(self, values_only: bool = False) -> Contents:
        """Raises KernelError if a launch filled an element with never-written bytes."""
        __tracebackhide__ = True
        if self.host_contents:
            return self.host_contents
        if not self._storage:
            with scratch_storage(self.spec, self.name) as storage:
                return storage.read(values_only)[0]
        self._check_allocated()
        with self._storage.device.use():  # no other thread frees it meanwhile
            contents, outcome = self.storage.read(values_only)
        raise_or_warn(outcome, self.advice, stacklevel=4)
        return contents

    def to_numpy(self) -> Array:
        """bfloat16 and block floats come as float32."""
        __tracebackhide__ = True
        values = self.contents(values_only=True).values
        return values.copy() if self.host_contents else values

    def to_torch(self) -> Any:
        return export_array(self.to_numpy(), self.dtype)

    def copy(self, device: Device | None, **changes: object) -> Tensor:
        """Another tensor with the same elements, and those changes to its spec."""
        self._check_allocated()
        spec = self.spec.replace(**changes)
        return Tensor(spec, device, self.contents() if self.is_written() else None)

    def cpu(self, blocking: bool = True, cq_id: int | None = None) -> Tensor:
        return self.copy(None)

    def to(self, device: Device | Layout, mem_config: MemoryConfig | None = None,
           cq_id: int | None = None) -> Tensor:
        if isinstance(device, Layout):
            return self.copy(self._device, layout=device)
        if self._device is device:  # ttnn ignores mem_config then
            return self
        return self.copy(device, memory_config=mem_config)


def refuse_operator(operation: str) -> Callable[..., NoReturn]:
    def refuse(*_operands: object) -> NoReturn:
        __tracebackhide__ = True
        raise NotModelledError(f"Cradle does not model ttnn.{operation}, for which this operator "
                               "stands: apply it to the result of ttnn.to_torch")
    return refuse


# As in ttnn, they are added afterwards, so a tensor keeps its hash.
OPERATORS = {"add": "add", "radd": "add", "sub": "subtract", "mul": "multiply", "rmul": "multiply",
             "truediv": "divide", "rtruediv": "rdiv", "matmul": "matmul", "getitem": "slice",
             **{name: name for name in ("eq", "ne", "gt", "ge", "lt", "le")}}
for method, built_in in OPERATORS.items():
    setattr(Tensor, f"__{method}__", refuse_operator(built_in))


class TensorAccessorArgs:
    def __init__(self, tensor: Tensor) -> None:
        require(Tensor, tensor, "tensor")
        self._words = tensor.storage.accessor_args()

    def get_compile_time_args(self) -> list[int]:
        return list(self._words)

    def get_common_runtime_args(self) -> list[int]:
        return []
