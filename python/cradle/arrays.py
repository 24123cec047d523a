"""Between the user's arrays, of NumPy or torch, and those that libcradle reads and writes."""

from __future__ import annotations

import importlib
import importlib.util
from typing import Any

import numpy as np
import numpy.typing

from .enums import DataType
from .errors import InputError

Array = numpy.typing.NDArray[Any]

# torch long had no unsigned types but uint8, so signed ones of the same size carry their bits.
BITS_OF = {DataType.UINT16: ("int16", np.uint16), DataType.UINT32: ("int32", np.uint32)}
DEFAULT_DTYPES = {"float16": DataType.BFLOAT16, "float64": DataType.FLOAT32,
                  "int16": DataType.UINT16, "int64": DataType.UINT32, "bool": DataType.UINT8,
                  **{dtype.word: dtype for dtype in DataType}}
INTEGERS = (DataType.UINT8, DataType.UINT16, DataType.UINT32, DataType.INT32)


def widen(bits: Array) -> Array:
    """bfloat16 to float32, NaNs' payloads included."""
    return np.asarray(bits.astype(np.uint32) << np.uint32(16)).view(np.float32)


def narrow(values: Array) -> Array:
    """The bits of float32 values that are bfloat16."""
    return np.asarray(values.view(np.uint32) >> np.uint32(16)).astype(np.uint16)


def unwrap(data: Any) -> tuple[Array, str]:
    """The array, and the name of its type. bfloat16 comes as raw bits."""
    if not any(kind.__module__ == "torch" for kind in type(data).__mro__):
        array = np.asarray(data)
        name = array.dtype.name
        return array.view(np.uint16) if name == "bfloat16" else array, name
    torch = importlib.import_module("torch")
    data = data.detach().cpu()
    if data.dtype == torch.bfloat16:
        return data.contiguous().view(torch.int16).numpy().view(np.uint16), "bfloat16"
    return data.numpy(), data.numpy().dtype.name


def import_array(data: Any, dtype: DataType | None) -> tuple[Array, DataType]:
    """What to give libcradle for a tensor of that dtype, which the data gives if None."""
    array, kind = unwrap(data)
    if array.dtype.kind not in "biuf" or not (dtype or kind in DEFAULT_DTYPES):
        raise InputError(f"an array of {kind} cannot become a tensor"
                         + ("" if dtype else " unless it is given a dtype"))
    dtype = dtype or DEFAULT_DTYPES[kind]
    if kind in ("bfloat16", "uint16") and dtype == DataType.BFLOAT16:
        return array, dtype
    if kind == "bfloat16":
        return widen(array), dtype
    if dtype in BITS_OF and kind == BITS_OF[dtype][0]:
        return array.astype(BITS_OF[dtype][1]), dtype
    if dtype not in INTEGERS and array.dtype.kind != "f":
        return array.astype(np.float32), dtype
    return array, dtype


def export_array(values: Array, dtype: DataType) -> Any:
    """A torch tensor, or the array itself where there is no torch."""
    if not importlib.util.find_spec("torch"):
        return values
    torch = importlib.import_module("torch")
    if dtype == DataType.BFLOAT16:
        return torch.from_numpy(narrow(values).view(np.int16)).view(torch.bfloat16)
    if dtype in BITS_OF and not hasattr(torch, dtype.word):
        return torch.from_numpy(values.astype(np.int32))
    return torch.from_numpy(values)
