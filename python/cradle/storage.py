"""A tensor that libcradle holds: its allocation on a device, and reading and writing it."""

from __future__ import annotations

import inspect
import os
import weakref
from contextlib import contextmanager
from typing import Iterator

import numpy as np

from . import library, structures
from .arrays import INTEGERS, Array
from .enums import DataType
from .library import Outcome, call
from .native import NativeDevice
from .specs import TensorSpec

PACKAGE = os.path.dirname(__file__) + os.sep


def users_line() -> tuple[str, int]:
    """The innermost call that is not in this package."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename.startswith(PACKAGE):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)


class Storage:
    """It is freed when nothing refers to it, or by free()."""

    def __init__(self, device: NativeDevice, spec: TensorSpec, name: str,
                 on_host: bool = False) -> None:
        self.device, self._spec = device, spec
        described = spec.structure(name, on_host)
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

    def write(self, values: Array, padding: float | None) -> None:
        """uint16 values of a bfloat16 tensor are its bits."""
        values = np.ascontiguousarray(values, values.dtype.newbyteorder("="))
        is_bits = self._spec.dtype == DataType.BFLOAT16 and values.dtype == np.uint16
        kind = b"V" if is_bits else values.dtype.kind.encode()
        array = structures.Array(values.ctypes.data, kind, values.itemsize)
        with self.device.use() as handle:
            call("tensor_write", handle, self.handle, array, float(padding or 0))

    def read(self) -> tuple[Array, Outcome]:
        dtype = self._spec.dtype
        values = np.empty(self._spec.shape, dtype.word if dtype in INTEGERS else np.float32)
        with self.device.use() as handle:
            report = call("tensor_read", handle, self.handle, values.ctypes.data)
        return values, library.take_report(report)


@contextmanager
def scratch_storage(spec: TensorSpec, name: str) -> Iterator[Storage]:
    """For a tensor on the host, which only a device can check and convert."""
    device = NativeDevice()
    try:
        yield Storage(device, spec, name, on_host=True)
    finally:
        device.close()
