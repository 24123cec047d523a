"""libcradle's functions, as host/include/cradle.h declares them."""

from __future__ import annotations

import ctypes
import functools
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from ctypes import c_bool, c_char_p, c_int, c_uint, c_void_p
from pathlib import Path
from typing import Any, Iterable, Iterator

from .case import Case
from .errors import CradleError, InputError, KernelError
from .report import Report, sources_read
from .tree import LIBRARY, find_tree

ERROR_OF_STATUS = {0: None, 1: KernelError, 2: InputError, 3: CradleError}

PrintHandler = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)

# The result, then the arguments. A text that is the caller's to free comes as a bare pointer.
SIGNATURES: dict[str, list[Any]] = {
    "cradle_options_new": [c_void_p],
    "cradle_options_free": [None, c_void_p],
    "cradle_options_set": [c_void_p, c_void_p, c_char_p, c_char_p],
    "cradle_options_on_print": [None, c_void_p, PrintHandler, c_void_p],
    "cradle_options_keep_snapshots": [None, c_void_p, c_char_p],
    "cradle_options_share_kernel_paths": [None, c_void_p],
    "cradle_check_kernel_paths": [c_void_p, c_void_p, ctypes.POINTER(c_char_p)],
    "cradle_options_cancel": [None, c_void_p],
    "cradle_run": [c_void_p, c_char_p, c_void_p],
    "cradle_report_status": [c_int, c_void_p],
    "cradle_report_text": [c_void_p, c_void_p, c_bool],
    "cradle_report_json": [c_void_p, c_void_p],
    "cradle_report_free": [None, c_void_p],
    "cradle_layout_new": [c_void_p, c_char_p, c_char_p],
    "cradle_layout_free": [None, c_void_p],
    "cradle_layout_json": [c_void_p, c_void_p],
    "cradle_layout_read": [c_void_p, c_void_p, c_char_p, c_char_p],
    "cradle_tile_bytes": [c_uint, c_char_p, c_uint, c_uint],
    "cradle_split_count": [c_uint, c_uint, c_uint, c_uint],
    "cradle_cache_folder": [c_void_p],
    "cradle_free": [None, c_void_p],
}


@functools.cache
def c() -> ctypes.CDLL:
    library = ctypes.CDLL(str(find_tree() / LIBRARY))
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def take_text(pointer: int | None) -> str:
    text = ctypes.string_at(pointer).decode(errors="replace") if pointer else ""
    c().cradle_free(pointer)
    return text


@contextmanager
def owned(kind: str, handle: int) -> Iterator[int]:
    try:
        yield handle
    finally:
        getattr(c(), f"cradle_{kind}_free")(handle)


def tile_bytes(data_format: str, height: int, width: int) -> int:
    size = int(c().cradle_tile_bytes(data_format.encode(), height, width))
    if size == 0:
        raise InputError(f"there is no {height}x{width} tile of {data_format}")
    return size


def split_counts(total: int, parts: int) -> list[int]:
    if not 0 <= total < 2**32:
        raise InputError(f"cannot split {total} units of work")
    return [c().cradle_split_count(total, part, parts) for part in range(parts)]


def cache_folder() -> Path:
    return Path(take_text(c().cradle_cache_folder()))


def describe(case: Case) -> dict[str, Any]:
    """The chip and where the tensors lie."""
    with owned("layout", c().cradle_layout_new(b"case", case.text().encode())) as layout:
        description: dict[str, Any] = json.loads(take_text(c().cradle_layout_json(layout)))
    if "error" in description:
        raise InputError(case.reword(description["error"], "case"))
    return description


def read_tensor(case: Case, name: str, npy: Path | None) -> None:
    """Checks that the tensor can hold its data, and writes what it then holds."""
    with owned("layout", c().cradle_layout_new(b"case", case.text().encode())) as layout:
        error = take_text(c().cradle_layout_read(layout, name.encode(), npy and os.fsencode(npy)))
    if error:
        raise InputError(re.sub(r"\S+\.npy has", "the data has", case.reword(error, "case")))


def set_flags(options: int, flags: Iterable[tuple[str, str | None]]) -> None:
    for name, value in flags:
        encoded = None if value is None else os.fsencode(value)
        error = take_text(c().cradle_options_set(options, name.encode(), encoded))
        if error:
            raise InputError(error)


def check_kernel_paths(folders: Iterable[str], sources: Iterable[str]) -> None:
    paths = [*map(os.fsencode, sorted(sources)), None]
    with owned("options", c().cradle_options_new()) as options:
        set_flags(options, (("kernel-path", folder) for folder in folders))
        error = take_text(c().cradle_check_kernel_paths(options, (c_char_p * len(paths))(*paths)))
    if error:
        raise InputError(error)


def run_interruptibly(path: Path, options: int) -> int:
    """In another thread, since Python handles Ctrl-C and timeouts only between its own steps."""
    with ThreadPoolExecutor(1) as worker:
        running = worker.submit(c().cradle_run, os.fsencode(path), options)
        try:
            return int(running.result())
        except BaseException:
            c().cradle_options_cancel(options)
            c().cradle_report_free(running.result())
            raise


def run(path: Path, flags: Iterable[tuple[str, str | None]],
        snapshots: Path | None = None) -> tuple[Report, type[CradleError] | None]:
    """Returns the report, and the error to raise for it."""
    printed = []

    def hear(line: bytes, _context: int) -> None:
        printed.append(line.decode(errors="replace"))
        print(printed[-1])

    handler = PrintHandler(hear)
    with owned("options", c().cradle_options_new()) as options:
        set_flags(options, flags)
        c().cradle_options_on_print(options, handler, None)
        c().cradle_options_keep_snapshots(options, snapshots and os.fsencode(snapshots))
        if snapshots:
            c().cradle_options_share_kernel_paths(options)
        with owned("report", run_interruptibly(path, options)) as report:
            text = take_text(c().cradle_report_text(report, False))
            fields = json.loads(take_text(c().cradle_report_json(report)))
            sources_read.update(map(os.path.abspath, fields["sources"]))
            return Report(text, fields, printed), ERROR_OF_STATUS[c().cradle_report_status(report)]
