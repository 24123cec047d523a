"""Assertions on tensors, which libcradle compares as it does a case's outputs."""

from __future__ import annotations

import os
from contextlib import ExitStack
from ctypes import c_double, pointer
from typing import Any

import numpy as np

from . import library, structures
from .arrays import INTEGERS, Array, unwrap
from .enums import DataType
from .errors import InputError, MismatchError
from .launch import new_folder
from .outcome import conclude
from .portability import users_line
from .storage import scratch_storage
from .tensor import Tensor

# torch.testing.assert_close's rtol and atol. Block floats have bfloat16's.
FLOAT32_TOLERANCE, BFLOAT16_TOLERANCE = (1.3e-6, 1e-5), (1.6e-2, 1e-5)

UNSAVED = "To keep its launch for `cradle debug`, set device.settings.save_to to a folder first."


def require_tensor(actual: object) -> Tensor:
    if not isinstance(actual, Tensor):
        raise InputError(f"`actual` must be a ttnn.Tensor, not a {type(actual).__name__}: pass the "
                         "tensor itself, since a copy of its values does not say who wrote them")
    return actual


def without_leading_ones(shape: Any) -> list[int]:
    sizes = list(shape)
    return sizes[next((at for at, size in enumerate(sizes) if size != 1), len(sizes)):]


def expected_values(expected: Any, actual: Tensor) -> Array:
    """With the tensor's shape. libcradle rounds floats, and refuses what does not fit."""
    values = expected.to_numpy() if isinstance(expected, Tensor) else unwrap(expected)[0]
    if values.dtype.kind not in "biuf":
        raise InputError(f"`expected` must hold numbers, not {values.dtype.name}")
    if values.ndim == 0:
        values = np.broadcast_to(values, tuple(actual.shape))
    elif without_leading_ones(values.shape) != without_leading_ones(actual.shape):
        raise AssertionError(f"the tensor has shape {list(actual.shape)}, but "
                             f"{list(values.shape)} is expected")
    elif f"u{values.dtype.name}" == actual.dtype.word and values.itemsize > 1:
        values = values.astype(actual.dtype.word)  # torch long had no uint16 or uint32
    if actual.dtype not in INTEGERS and values.dtype.kind != "f":
        values = values.astype(np.float32)
    return np.ascontiguousarray(values, values.dtype.newbyteorder("="))


def expectation(values: Array, numbers: dict[str, float | None]) -> structures.Expectation:
    array = structures.Array(values.ctypes.data, values.dtype.kind.encode(), values.itemsize)
    file, line = users_line()
    described = structures.Expectation(array, file=os.fsencode(file), line=line)
    for name, number in numbers.items():
        try:
            setattr(described, name, None if number is None else pointer(c_double(number)))
        except TypeError:
            raise InputError(f"{name} must be a number, not {number!r}") from None
    return described


def compare(actual: Tensor, values: Array, **numbers: float | None) -> library.Outcome:
    device = actual.device()
    save_to = device and device.settings.save_to
    with ExitStack() as cleanup:
        if device:
            handle, storage = cleanup.enter_context(device.native.use()), actual.storage
        else:
            storage = cleanup.enter_context(scratch_storage(actual.spec, actual.name))
            handle = cleanup.enter_context(storage.device.use())
            storage.write(actual.to_numpy(), actual.padding)
        folder = os.fsencode(new_folder(save_to)) if save_to else None
        report = library.call("tensor_compare", handle, storage.handle,
                              expectation(values, numbers), folder)
    return library.take_report(report)


def check(actual: Tensor, expected: Any, equal_nan: bool, msg: str | None,
          **numbers: float | None) -> None:
    __tracebackhide__ = True
    values = expected_values(expected, actual)
    if values.size == 0:
        return
    outcome = compare(actual, values, **numbers)
    report, device = outcome.report, actual.device()
    if "mismatch" in report.kinds:
        advice = UNSAVED if device and not device.settings.save_to else None
        raise MismatchError("\n".join(filter(None, [msg, report.text.rstrip(), advice])), report)
    conclude(outcome, actual.advice, stacklevel=4)
    if not equal_nan and values.dtype.kind == "f" and np.isnan(values).any():
        first = np.argwhere(np.isnan(values.reshape(tuple(actual.shape))))[0].tolist()
        raise AssertionError("\n".join(filter(None, [
            msg, f"both tensors have a NaN at {first}; if that is meant, pass equal_nan=True"])))


def assert_close(actual: Tensor, expected: Any, *, rtol: float | None = None,
                 atol: float | None = None, pcc: float | None = None, padding: float | None = None,
                 equal_nan: bool = False, msg: str | None = None) -> None:
    """Raises MismatchError unless the tensor is within the tolerances, by default torch's.

    `expected` is an array, a tensor or one number. `padding` is what the padding must hold.
    """
    __tracebackhide__ = True
    dtype = require_tensor(actual).dtype
    if rtol is None and atol is None and pcc is None and dtype not in INTEGERS:
        rtol, atol = FLOAT32_TOLERANCE if dtype == DataType.FLOAT32 else BFLOAT16_TOLERANCE
    check(actual, expected, equal_nan, msg, rtol=rtol, atol=atol, pcc=pcc, padding=padding)


def assert_equal(actual: Tensor, expected: Any, *, padding: float | None = None,
                 msg: str | None = None) -> None:
    """As assert_close, but bit for bit: -0 is not 0, and a NaN must be the same NaN."""
    __tracebackhide__ = True
    check(require_tensor(actual), expected, True, msg, padding=padding)
