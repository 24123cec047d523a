"""A tensor that libcradle holds: its allocation on a device, and reading and writing it."""

from __future__ import annotations

import os
import weakref
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Iterator

import numpy as np

from . import library, structures
from .arrays import INTEGERS, Array
from .enums import BufferType, Layout
from .errors import NotModelledError
from .library import Outcome, call
from .memory_config import MemoryConfig
from .native import NativeDevice
from .portability import users_line
from .tensor_spec import TensorSpec
from .tiles import element_size

WORD_BYTES = 4
ACCESSOR_DRAM = 2  # tt-metal's ArgConfig::IsDram


@dataclass(frozen=True)
class Contents:
    """What a tensor holds, apart from where."""

    values: Array
    padding: float = 0
    unwritten: Array | None = None  # True for each element that was never written, if any was not


class Storage:
    """It is freed when nothing refers to it, or by free()."""

    def __init__(self, device: NativeDevice, spec: TensorSpec, name: str,
                 on_host: bool = False, is_semaphore: bool = False) -> None:
        self.device, self._spec = device, spec
        self._padding = 0.0  # as the host last wrote it
        described = spec.structure(name, on_host)
        described.is_semaphore = is_semaphore
        file, described.line = users_line()
        described.file = os.fsencode(file)
        with device.use() as handle:
            self.handle: int = call("tensor_allocate", handle, described)
            self._drop = weakref.finalize(self, device.drop, self.handle)
            self.layout: structures.TensorLayout = call("tensor_layout", self.handle)

    @property
    def is_allocated(self) -> bool:
        return self._drop.alive and self.device.is_open

    def free(self) -> None:
        self._drop()
        if self.device.is_open:
            with self.device.use():
                pass

    def rename(self, name: str) -> None:
        call("tensor_set_name", self.handle, name.encode())

    def accessor_args(self) -> list[int]:
        given = call("tensor_accessor_args", self.handle)
        words = list(given.words[:given.count])
        call("free", given.words)
        return words

    def is_written(self) -> bool:
        with self.device.use() as handle:
            return bool(call("tensor_is_written", handle, self.handle))

    def write(self, contents: Contents) -> None:
        values = np.ascontiguousarray(contents.values, contents.values.dtype.newbyteorder("="))
        array = structures.Array(values.ctypes.data, values.dtype.kind.encode(), values.itemsize)
        with self.device.use() as handle:
            call("tensor_write", handle, self.handle, array, contents.padding)
            if contents.unwritten is not None:
                call("tensor_set_unwritten", handle, self.handle, contents.unwritten.ctypes.data)
            self._padding = contents.padding

    def read(self, values_only: bool = False) -> tuple[Contents, Outcome]:
        """Finding the never-written elements takes longer than reading the values."""
        dtype = self._spec.dtype
        values = np.empty(self._spec.shape, dtype.keyword if dtype in INTEGERS else np.float32)
        with self.device.use() as handle:
            report = call("tensor_read", handle, self.handle, values.ctypes.data)
            unwritten = None if values_only else self.unwritten()
        return Contents(values, self._padding, unwritten), library.take_report(report)

    def unwritten(self) -> Array | None:
        flags = np.zeros(self._spec.shape, bool)
        with self.device.use() as handle:
            has_any = call("tensor_flag_unwritten", handle, self.handle, flags.ctypes.data)
        return flags if has_any else None


class EmptyStorage(Storage):
    """Of a tensor with no elements, which has no pages and address 0.

    libcradle has no such tensor, so it holds one page on the host, where no kernel reaches. ttnn
    gives an empty row a page of one word.
    """

    def __init__(self, device: NativeDevice, spec: TensorSpec, name: str) -> None:
        width = 1 if spec.layout == Layout.TILE else WORD_BYTES // element_size(spec.dtype)
        super().__init__(device, spec.replace(shape=[width], memory_config=MemoryConfig()), name,
                         on_host=True)
        self._shape, self._in_dram = spec.shape, spec.memory_config.buffer_type == BufferType.DRAM
        alignment = device.chip.dram_alignment if self._in_dram else device.chip.l1_alignment
        page = self.layout.page_size
        self.layout = structures.TensorLayout(page_size=page,
                                              aligned_page_size=page + -page % alignment)

    def accessor_args(self) -> list[int]:
        return [ACCESSOR_DRAM if self._in_dram else 0, self.layout.aligned_page_size]

    def write(self, contents: Contents) -> None:
        super().write(Contents(np.zeros(self._spec.shape)))

    def read(self, values_only: bool = False) -> tuple[Contents, Outcome]:
        contents, outcome = super().read()
        return Contents(contents.values[:0].reshape(self._shape)), outcome

    def unwritten(self) -> None:
        return None


def allocate(device: NativeDevice, spec: TensorSpec, name: str, on_host: bool = False) -> Storage:
    if 0 not in spec.shape:
        return Storage(device, spec, name, on_host)
    if spec.memory_config.is_sharded() and not on_host:
        raise NotModelledError(f"Cradle does not model shards of an empty tensor: {spec.shape}")
    return EmptyStorage(device, spec, name)


@contextmanager
def scratch_storage(spec: TensorSpec, name: str) -> Iterator[Storage]:
    """For a tensor on the host, which only a device can check and convert."""
    device = NativeDevice()
    try:
        yield allocate(device, spec, name, on_host=True)
    finally:
        device.close()
