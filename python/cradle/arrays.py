"""Between the user's arrays, of NumPy or torch, and those that libcradle reads and writes."""

from __future__ import annotations

import importlib
import importlib.util
from typing import Any

import numpy as np
import numpy.typing

from .enums import DataType
from .errors import InputError
from .tiles import tile_size

Array = numpy.typing.NDArray[Any]

BLOCK_FLOATS = (DataType.BFLOAT8_B, DataType.BFLOAT4_B)
INTEGERS = (DataType.UINT8, DataType.UINT16, DataType.UINT32, DataType.INT32)

# The types of array that ttnn's host reads as they are, and the dtype that it takes each for.
HOST_TYPES = {"bool": DataType.UINT8, "bfloat16": DataType.BFLOAT16, "float32": DataType.FLOAT32,
              **{dtype.keyword: dtype for dtype in INTEGERS}}
DEFAULT_DTYPES = {"float16": DataType.BFLOAT16, "float64": DataType.FLOAT32,
                  "int16": DataType.UINT16, "int64": DataType.UINT32, **HOST_TYPES}


def widen(bits: Array) -> Array:
    """bfloat16 to float32, NaNs' payloads included."""
    return np.asarray(bits.astype(np.uint32) << np.uint32(16)).view(np.float32)


def narrow(values: Array) -> Array:
    """The bits of float32 values that are bfloat16."""
    return np.asarray(values.view(np.uint32) >> np.uint32(16)).astype(np.uint16)


def unwrap(data: Any) -> tuple[Array, str]:
    """The array, and the name of its type. bfloat16 comes as float32."""
    if not any(kind.__module__ == "torch" for kind in type(data).__mro__):
        array = np.asarray(data)
        name = array.dtype.name
        return widen(array.view(np.uint16)) if name == "bfloat16" else array, name
    torch = importlib.import_module("torch")
    data = data.detach().cpu()
    if data.dtype == torch.bfloat16:
        return widen(data.contiguous().view(torch.int16).numpy().view(np.uint16)), "bfloat16"
    return data.numpy(), data.numpy().dtype.name


def import_array(data: Any, dtype: DataType | None) -> tuple[Array, str, DataType]:
    """The array, the name of its type, and the tensor's dtype, which that type gives if None."""
    array, kind = unwrap(data)
    if array.dtype.kind not in "biuf" or not (dtype or kind in DEFAULT_DTYPES):
        raise InputError(f"an array of {kind} cannot become a tensor"
                         + ("" if dtype else " unless it is given a dtype"))
    return array, kind, dtype or DEFAULT_DTYPES[kind]


def host_dtype(kind: str, dtype: DataType, is_sharded: bool) -> DataType:
    """What ttnn casts an array of that type to, on the way to the tensor's dtype."""
    own = HOST_TYPES.get(kind)
    if own and not (is_sharded and tile_size(own) != tile_size(dtype)):
        return own
    return DataType.BFLOAT16 if dtype in BLOCK_FLOATS else dtype


def round_to_bfloat16(values: Array) -> Array:
    """Of float32, to nearest even. A NaN is left to libcradle, which keeps its payload."""
    bits = values.view(np.uint32)
    rounded = (bits + np.uint32(0x7FFF) + (narrow(values) & np.uint16(1))) & np.uint32(0xFFFF0000)
    return np.where(np.isnan(values), bits, rounded).view(np.float32)


def cast(values: Array, dtype: DataType) -> Array:
    """As C++ casts on an x86-64 host: fractions are dropped, and integers wrap round.

    Floats come as float32. libcradle rounds those to their blocks.
    """
    with np.errstate(invalid="ignore", over="ignore"):
        if dtype not in INTEGERS:
            values = values.astype(np.float32, copy=False)
            return round_to_bfloat16(values) if dtype == DataType.BFLOAT16 else values
        if values.dtype.kind == "f" and dtype != DataType.INT32:
            values = values.astype(np.int64)
        return values.astype(dtype.keyword, copy=False)


def convert(values: Array, through: DataType, dtype: DataType) -> Array:
    """What to give libcradle, which makes the last rounding to bfloat16 more quickly."""
    last = DataType.FLOAT32 if dtype == DataType.BFLOAT16 else dtype
    return cast(values if through == dtype else cast(values, through), last)


def export_array(values: Array, dtype: DataType) -> Any:
    """A torch tensor, or the array itself where there is no torch."""
    if not importlib.util.find_spec("torch"):
        return values
    torch = importlib.import_module("torch")
    if dtype == DataType.BFLOAT16:
        return torch.from_numpy(narrow(values).view(np.int16)).view(torch.bfloat16)
    if dtype in INTEGERS and not hasattr(torch, dtype.keyword):  # uint16 and uint32, before 2.3
        return torch.from_numpy(values.astype(np.int32))
    return torch.from_numpy(values)
