"""libcradle's functions, as host/include/cradle.h declares them."""

from __future__ import annotations

import ctypes
import functools
import json
import os
from contextlib import contextmanager
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_uint, c_uint32, c_void_p
from dataclasses import dataclass
from typing import Any, Iterable, Iterator

from . import structures
from .errors import CradleError, InputError, KernelError
from .report import Report, sources_read
from .tree import LIBRARY, find_tree

ERROR_OF_STATUS = {1: KernelError, 2: InputError, 3: CradleError}

Flags = Iterable[tuple[str, "str | None"]]
PrintHandler = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)
ErrorOut = POINTER(structures.Error)
Paths = POINTER(c_char_p)

# The result, then the arguments. A text that is the caller's to free comes as a bare pointer.
SIGNATURES: dict[str, list[Any]] = {
    "options_new": [c_void_p],
    "options_free": [None, c_void_p],
    "options_set": [c_void_p, c_void_p, c_char_p, c_char_p],
    "options_on_print": [None, c_void_p, PrintHandler, c_void_p],
    "options_share_kernel_paths": [None, c_void_p],
    "options_cancel": [None, c_void_p],
    "check_kernel_paths": [c_void_p, c_void_p, Paths],
    "run": [c_void_p, c_char_p, c_void_p],
    "report_status": [c_int, c_void_p],
    "report_text": [c_void_p, c_void_p, c_bool],
    "report_message": [c_void_p, c_void_p],
    "report_json": [c_void_p, c_void_p],
    "report_free": [None, c_void_p],
    "device_open": [c_void_p, c_char_p, structures.Words, ErrorOut],
    "device_divide_l1": [c_bool, c_void_p, c_uint32, c_uint32, ErrorOut],
    "device_close": [None, c_void_p],
    "device_end_qemus": [None, c_void_p],
    "device_unshare": [c_bool, c_void_p, ErrorOut],
    "device_chip": [structures.Chip, c_void_p],
    "device_noc_xy": [c_bool, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), ErrorOut],
    "device_set_waivers": [c_bool, c_void_p, POINTER(structures.Waiver), c_uint32, ErrorOut],
    "tensor_allocate": [c_void_p, c_void_p, POINTER(structures.TensorSpec), ErrorOut],
    "tensor_free": [None, c_void_p, c_void_p],
    "tensor_set_name": [c_bool, c_void_p, c_char_p, ErrorOut],
    "tensor_layout": [structures.TensorLayout, c_void_p],
    "tensor_accessor_args": [structures.Words, c_void_p],
    "tensor_write": [c_bool, c_void_p, c_void_p, structures.Array, c_double, ErrorOut],
    "tensor_is_written": [c_bool, c_void_p, c_void_p],
    "tensor_flag_unwritten": [c_bool, c_void_p, c_void_p, c_void_p],
    "tensor_set_unwritten": [None, c_void_p, c_void_p, c_void_p],
    "tensor_read": [c_void_p, c_void_p, c_void_p, c_void_p],
    "tensor_compare": [c_void_p, c_void_p, c_void_p, POINTER(structures.Expectation), c_char_p],
    "program_new": [c_void_p, c_void_p, c_void_p, Paths, Paths],
    "program_free": [None, c_void_p],
    "program_list_tensor": [None, c_void_p, c_void_p],
    "program_add_cb": [c_bool, c_void_p, POINTER(structures.Cb), ErrorOut],
    "program_add_semaphore": [c_bool, c_void_p, POINTER(structures.Semaphore), ErrorOut],
    "program_add_kernel": [c_bool, c_void_p, POINTER(structures.Kernel), ErrorOut],
    "program_add_stand_in": [c_bool, c_void_p, POINTER(structures.StandIn), ErrorOut],
    "program_save": [c_void_p, c_void_p, c_char_p, ErrorOut],
    "program_build": [c_void_p, c_void_p],
    "program_launch": [c_void_p, c_void_p, c_char_p, c_bool],
    "program_profile": [None, c_void_p, c_char_p, c_char_p],
    "program_record_figures": [None, c_void_p, c_void_p],
    "figures_new": [c_void_p],
    "figures_free": [None, c_void_p],
    "baseline_open": [c_void_p, c_char_p, c_bool, c_char_p, ErrorOut],
    "baseline_free": [None, c_void_p],
    "baseline_has_estimates": [c_bool, c_void_p],
    "baseline_add": [c_void_p, c_void_p, c_char_p, c_char_p, c_void_p],
    "baseline_finish": [c_void_p, c_void_p, ErrorOut],
    "tile_bytes": [c_uint, c_char_p, c_uint, c_uint],
    "split_count": [c_uint, c_uint, c_uint, c_uint],
    "free": [None, c_void_p],
}


@functools.cache
def load() -> ctypes.CDLL:
    library = ctypes.CDLL(str(find_tree() / LIBRARY))
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, f"cradle_{name}")
        function.restype, function.argtypes = result, arguments
    return library


def call(name: str, *arguments: object) -> Any:
    """A function that takes an error as its last argument raises it instead."""
    function = getattr(load(), f"cradle_{name}")
    if SIGNATURES[name][-1] is not ErrorOut:
        return function(*arguments)
    error = structures.Error()
    result = function(*arguments, error)
    if not result:
        raise ERROR_OF_STATUS[error.status](take_text(error.message))
    return result


def take_text(pointer: int | None, errors: str = "replace") -> str:
    text = ctypes.string_at(pointer).decode(errors=errors) if pointer else ""
    call("free", pointer)
    return text


def path_list(paths: Iterable[str]) -> Any:
    return structures.counted(c_char_p, [*map(os.fsencode, paths), None])[0]


@contextmanager
def owned(kind: str, handle: int) -> Iterator[int]:
    try:
        yield handle
    finally:
        call(f"{kind}_free", handle)


def tile_bytes(data_format: str, height: int, width: int) -> int:
    size = int(call("tile_bytes", data_format.encode(), height, width))
    if size == 0:
        raise InputError(f"there is no {height}x{width} tile of {data_format}")
    return size


def split_counts(total: int, parts: int) -> list[int]:
    if not 0 <= total < 2**32:
        raise InputError(f"cannot split {total} units of work")
    return [call("split_count", total, part, parts) for part in range(parts)]


@dataclass
class Options:
    handle: int
    printed: list[str]


@contextmanager
def options_of(flags: Flags) -> Iterator[Options]:
    """What kernels print goes to standard output, and is kept."""
    def on_line(line: bytes, _context: int) -> None:
        options.printed.append(line.decode(errors="replace"))
        print(options.printed[-1])

    handler = PrintHandler(on_line)
    with owned("options", call("options_new")) as handle:
        options = Options(handle, [])
        call("options_on_print", handle, handler, None)
        for name, value in flags:
            encoded = None if value is None else os.fsencode(value)
            if error := take_text(call("options_set", handle, name.encode(), encoded)):
                raise InputError(error)
        yield options


def check_kernel_paths(folders: Iterable[str], sources: Iterable[str]) -> None:
    with options_of(("kernel-path", folder) for folder in folders) as options:
        complaint = call("check_kernel_paths", options.handle, path_list(sorted(sources)))
        if error := take_text(complaint):
            raise InputError(error)


@dataclass
class Outcome:
    report: Report
    error: type[CradleError] | None  # to raise for it
    message: str  # of that error, or of a warning


def take_report(handle: int, printed: Iterable[str] = ()) -> Outcome:
    with owned("report", handle):
        fields = json.loads(take_text(call("report_json", handle)))
        sources_read.update(map(os.path.abspath, fields["sources"]))
        return Outcome(Report(take_text(call("report_text", handle, False)), fields, list(printed)),
                       ERROR_OF_STATUS.get(call("report_status", handle)),
                       take_text(call("report_message", handle)).rstrip())
