"""The structures of host/include/cradle.h, and conversions from Python's values."""

from __future__ import annotations

import operator
import reprlib
from ctypes import POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_int, c_uint32, c_void_p
from typing import Any, Iterable, Sequence

from .errors import InputError, require_list

WORD_LIMIT = 2**32


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_void_p)]


class Range(Structure):
    _fields_ = [("x0", c_uint32), ("y0", c_uint32), ("x1", c_uint32), ("y1", c_uint32)]


class Cores(Structure):
    _fields_ = [("ranges", POINTER(Range)), ("count", c_uint32), ("col_major", c_bool)]


class Words(Structure):
    _fields_ = [("words", POINTER(c_uint32)), ("count", c_uint32)]


class Chip(Structure):
    _fields_ = [("board", c_char_p), ("arch", c_char_p), ("width", c_uint32), ("height", c_uint32),
                ("dram_banks", c_uint32), ("dram_alignment", c_uint32), ("l1_alignment", c_uint32)]


class Waiver(Structure):
    _fields_ = [("kind", c_char_p), ("at", c_char_p)]


class TensorSpec(Structure):
    _fields_ = [("name", c_char_p), ("file", c_char_p), ("line", c_uint32), ("dtype", c_char_p),
                ("shape", Words), ("layout", c_char_p), ("tile_height", c_uint32),
                ("tile_width", c_uint32), ("memory", c_char_p), ("shard_strategy", c_char_p),
                ("shard_shape", Words), ("shard_cores", Cores), ("transpose_tile", c_bool),
                ("is_semaphore", c_bool)]


class TensorLayout(Structure):
    _fields_ = [("address", c_uint32), ("page_size", c_uint32), ("aligned_page_size", c_uint32),
                ("num_pages", c_uint32), ("bank_bytes", c_uint32)]


class Array(Structure):
    _fields_ = [("elements", c_void_p), ("kind", c_char), ("element_bytes", c_uint32)]


class Expectation(Structure):
    _fields_ = [("array", Array), ("atol", POINTER(c_double)), ("rtol", POINTER(c_double)),
                ("pcc", POINTER(c_double)), ("padding", POINTER(c_double)), ("file", c_char_p),
                ("line", c_uint32)]


class CbFormat(Structure):
    _fields_ = [("buffer_index", c_uint32), ("data_format", c_char_p), ("page_size", c_uint32),
                ("tile_height", c_uint32), ("tile_width", c_uint32)]


class Cb(Structure):
    _fields_ = [("label", c_char_p), ("cores", Cores), ("total_size", c_uint32),
                ("formats", POINTER(CbFormat)), ("format_count", c_uint32), ("tensor", c_void_p),
                ("address_offset", c_uint32)]


class Semaphore(Structure):
    _fields_ = [("label", c_char_p), ("id", c_uint32), ("cores", Cores),
                ("initial_value", c_uint32)]


class Define(Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class NamedArg(Structure):
    _fields_ = [("name", c_char_p), ("value", c_uint32)]


class CoreArgs(Structure):
    _fields_ = [("x", c_uint32), ("y", c_uint32), ("args", Words)]


class ComputeConfig(Structure):
    _fields_ = [("math_fidelity", c_char_p), ("fp32_dest_acc_en", c_bool),
                ("dst_full_sync_en", c_bool), ("math_approx_mode", c_bool),
                ("bfp8_pack_precise", c_bool), ("unpacks_to_dest", POINTER(c_bool)),
                ("unpack_mode_count", c_uint32)]


class SpecArg(Structure):
    _fields_ = [("name", c_char_p), ("list", c_char_p), ("is_array", c_bool), ("words", Words)]


class Binding(Structure):
    _fields_ = [("kind", c_char_p), ("name", c_char_p), ("number", c_uint32),
                ("data_format", c_char_p), ("tensor", c_void_p), ("dynamic_tensor_shape", c_bool),
                ("members", POINTER(c_char_p)), ("member_count", c_uint32)]


class KernelSpec(Structure):
    _fields_ = [("args", POINTER(SpecArg)), ("arg_count", c_uint32),
                ("bindings", POINTER(Binding)), ("binding_count", c_uint32)]


class Kernel(Structure):
    _fields_ = [("label", c_char_p), ("source", c_char_p), ("source_is_code", c_bool),
                ("config", c_char_p), ("noc", c_uint32), ("dynamic_noc", c_bool), ("cores", Cores),
                ("defines", POINTER(Define)), ("define_count", c_uint32),
                ("compile_time_args", Words), ("named_args", POINTER(NamedArg)),
                ("named_arg_count", c_uint32), ("common_runtime_args", Words),
                ("runtime_args", POINTER(CoreArgs)), ("runtime_arg_count", c_uint32),
                ("compute", POINTER(ComputeConfig)), ("include_paths", POINTER(c_char_p)),
                ("spec", POINTER(KernelSpec))]


class StandIn(Structure):
    _fields_ = [("label", c_char_p), ("verb", c_char_p), ("cb", c_uint32), ("to", c_uint32),
                ("tensor", c_void_p), ("cores", Cores), ("pages", Words), ("block", c_uint32),
                ("cycles", c_uint32)]


def counted(kind: Any, items: Sequence[object]) -> tuple[Any, int]:
    """A pointer and a count, as a structure has them. The structure keeps the array alive."""
    return (kind * len(items))(*items), len(items)


def text(value: object, what: str) -> bytes:
    """C would cut it short at a NUL."""
    encoded = str(value).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise InputError(f"{what}: {value!r} holds a NUL")
    return encoded


def word(value: Any, what: str, least: int = 0) -> int:
    """ctypes would wrap a number that is too large. Whole floats count, as they do in a case."""
    is_whole_float = isinstance(value, float) and value % 1 == 0
    try:
        number = int(value) if is_whole_float else operator.index(value)
    except TypeError:
        found = reprlib.repr(value)
        raise InputError(f"{what}: expected a whole number, but found {found}") from None
    if not least <= number < WORD_LIMIT:
        raise InputError(f"{what}: {number} is outside the range {least} to {WORD_LIMIT - 1}")
    return number % WORD_LIMIT


def flag(value: object, what: str) -> bool:
    """ctypes would take any object, and "False" for true."""
    if value not in (False, True):
        raise InputError(f"{what}: expected True or False, but found {reprlib.repr(value)}")
    return bool(value)


def bits(value: Any, what: str) -> int:
    """32 of them, signed or not."""
    return word(value.item() if hasattr(value, "item") else value, what, -WORD_LIMIT // 2)


def words(values: Iterable[Any], what: str) -> Words:
    return Words(*counted(c_uint32, [word(value, what) for value in require_list(values, what)]))


def arguments(values: Iterable[Any], what: str) -> Words:
    return Words(*counted(c_uint32, [bits(value, what) for value in require_list(values, what)]))


def cores(corners: Iterable[Sequence[int]], what: str, col_major: bool = False) -> Cores:
    ranges = [Range(*(word(value, f"{what}: core_ranges") for value in part)) for part in corners]
    return Cores(*counted(Range, ranges), col_major)
