"""Assertions on tensors, which libcradle compares as it does a case's outputs."""

from __future__ import annotations

import os
from contextlib import ExitStack
from ctypes import c_double, pointer
from typing import Any

import numpy as np

from . import library, structures
from .arrays import BLOCK_FLOATS, INTEGERS, Array, convert, host_dtype, unwrap
from .enums import DataType
from .errors import InputError, MismatchError, require
from .folders import launch_folder
from .outcome import raise_or_warn
from .portability import users_line
from .settings import FilePath
from .storage import scratch_storage
from .tensor import Tensor

# torch.testing.assert_close's rtol and atol. Block floats have bfloat16's.
FLOAT32_TOLERANCE, BFLOAT16_TOLERANCE = (1.3e-6, 1e-5), (1.6e-2, 1e-5)

UNSAVED = "To keep its launch for `cradle debug`, set device.settings.save_to to a folder first."


def require_tensor(actual: object) -> Tensor:
    if not isinstance(actual, Tensor):
        raise InputError(
            "the first argument must be the ttnn.Tensor under test, but its type is "
            f"{type(actual).__name__}. Pass the tensor itself, without to_torch() or to_numpy(): a "
            "copy of its values does not say who wrote them. To compare two arrays, use "
            "torch.testing or numpy.testing")
    return actual


def without_leading_ones(shape: Any) -> list[int]:
    sizes = list(shape)
    return sizes[next((at for at, size in enumerate(sizes) if size != 1), len(sizes)):]


def describe_unwritten(flags: Array) -> str:
    first = [int(index) for index in np.unravel_index(flags.argmax(), flags.shape)]
    return f"{flags.sum()} of its {flags.size} elements were never written, the first at {first}"


def expected_array(expected: Any) -> tuple[Array, str]:
    """And the name of its type."""
    if not isinstance(expected, Tensor):
        return unwrap(expected)
    contents = expected.contents()
    if contents.unwritten is not None:
        raise InputError(f"`expected` is {expected.name}, but "
                         f"{describe_unwritten(contents.unwritten)}")
    return contents.values, contents.values.dtype.name


def shaped(values: Array, actual: Tensor) -> Array:
    """With the tensor's shape. libcradle refuses what does not fit its dtype."""
    if values.dtype.kind not in "biuf":
        raise InputError(f"`expected` must hold numbers, not {values.dtype.name}")
    if values.ndim == 0:
        values = np.broadcast_to(values, tuple(actual.shape))
    elif without_leading_ones(values.shape) != without_leading_ones(actual.shape):
        raise AssertionError(f"the tensor has shape {list(actual.shape)}, but "
                             f"{list(values.shape)} is expected")
    if f"u{values.dtype.name}" == actual.dtype.keyword and values.itemsize > 1:
        values = values.astype(actual.dtype.keyword)  # torch long had no uint16 or uint32
    return values


def rounded(values: Array, kind: str, dtype: DataType, is_sharded: bool) -> Array:
    """Floats as from_torch rounds them, so that a tensor equals the array that it was made of."""
    if dtype not in INTEGERS:
        floats = convert(values, host_dtype(kind, dtype, is_sharded), dtype)
        overflows = (np.isinf(floats) != np.isinf(values)).any()
        values = values.astype(np.float64) if overflows else floats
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


def compare(actual: Tensor, values: Array, save_to: FilePath | None,
            numbers: dict[str, float | None]) -> library.Outcome:
    device = actual.device()
    with ExitStack() as cleanup:
        if device:
            handle, storage = cleanup.enter_context(device.native.use()), actual.storage
        else:
            storage = cleanup.enter_context(scratch_storage(actual.spec, actual.name))
            handle = cleanup.enter_context(storage.device.use())
            storage.write(actual.contents())
        folder = cleanup.enter_context(launch_folder(save_to))
        report = library.call("tensor_compare", handle, storage.handle,
                              expectation(values, numbers), folder)
    return library.take_report(report)


def compare_rounded(actual: Tensor, values: Array, kind: str,
                    numbers: dict[str, float | None]) -> library.Outcome:
    """Block floats may be a copy of a tensor that was sharded, or was not, and so rounded apart."""
    dtype, device, is_sharded = actual.dtype, actual.device(), actual.is_sharded()
    if dtype in BLOCK_FLOATS and host_dtype(kind, dtype, True) != host_dtype(kind, dtype, False):
        outcome = compare(actual, rounded(values, kind, dtype, not is_sharded), None, numbers)
        if "mismatch" not in outcome.report.kinds:
            return outcome
    return compare(actual, rounded(values, kind, dtype, is_sharded),
                   device.settings.save_to if device else None, numbers)


def false_match(actual: Tensor, values: Array, equal_nan: bool) -> str | None:
    """Why a tensor fails, though its bits are as expected. A card has anything for poison."""
    unwritten = actual.storage.unwritten() if actual.device() else actual.contents().unwritten
    if unwritten is not None:
        return ("the tensor matches only because `expected` holds the same poison: "
                f"{describe_unwritten(unwritten)}")
    if not equal_nan and values.dtype.kind == "f" and np.isnan(values).any():
        first = np.argwhere(np.isnan(values.reshape(tuple(actual.shape))))[0].tolist()
        return f"both tensors have a NaN at {first}; if that is meant, pass equal_nan=True"
    return None


def check(actual: Tensor, expected: Any, equal_nan: bool, msg: str | None,
          **numbers: float | None) -> None:
    __tracebackhide__ = True
    require(str, msg or "", "msg")
    values, kind = expected_array(expected)
    values = shaped(values, actual)
    if values.size == 0:
        return
    outcome = compare_rounded(actual, values, kind, numbers)
    report, device = outcome.report, actual.device()
    if "mismatch" in report.kinds:
        advice = UNSAVED if device and not device.settings.save_to else None
        raise MismatchError("\n".join(filter(None, [msg, outcome.message, advice])), report)
    raise_or_warn(outcome, actual.advice, stacklevel=4)
    if reason := false_match(actual, values, equal_nan):
        raise AssertionError("\n".join(filter(None, [msg, reason])))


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
