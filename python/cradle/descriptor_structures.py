"""ttnn's descriptors as libcradle's structures. libcradle checks the values."""

from __future__ import annotations

import ctypes
import json
import os
from typing import Any, Iterable, Mapping

from . import library, structures
from .cores import corners
from .descriptors import (CBDescriptor, ComputeConfigDescriptor, DataMovementConfigDescriptor,
                          KernelDescriptor, Pairs, ReaderConfigDescriptor, SemaphoreDescriptor,
                          WriterConfigDescriptor)
from .enums import NOC_MODE, SourceType, UnpackToDestMode
from .errors import InputError, require, require_list
from .settings import FilePath
from .structures import arguments, bits, counted, flag, text, word


def cb_structure(label: str, cb: CBDescriptor) -> structures.Cb:
    formats = [structures.CbFormat(word(page.buffer_index, f"{label}: buffer_index"),
                                   page.data_format.keyword.encode(),
                                   word(page.page_size, f"{label}: page_size"),
                                   *(word(side, f"{label}: tile") for side in page.tile_shape()))
               for page in cb.format_descriptors]
    return structures.Cb(label.encode(), structures.cores(corners(cb.core_ranges), label),
                         word(cb.total_size, f"{label}: total_size"),
                         *counted(structures.CbFormat, formats),
                         cb.tensor.storage.handle if cb.tensor else None,
                         word(cb.address_offset, f"{label}: address_offset"))


def semaphore_structure(label: str, semaphore: SemaphoreDescriptor) -> structures.Semaphore:
    return structures.Semaphore(label.encode(), word(semaphore.id, f"{label}: id"),
                                structures.cores(corners(semaphore.core_ranges), label),
                                bits(semaphore.initial_value, f"{label}: initial_value"))


def pairs(given: Pairs, what: str) -> list[tuple[bytes, object]]:
    """Lists that were joined may repeat a pair. A name with two values is left to be refused."""
    listed = require_list(given.items() if isinstance(given, Mapping) else given, what)
    if any(isinstance(pair, str) or len(pair) != 2 for pair in listed):
        raise InputError(f"{what} must be a dict, or a list of (name, value) pairs")
    return [(text(pair[0], what), pair[1]) for index, pair in enumerate(listed)
            if pair not in listed[:index]]


def macro_text(value: object) -> str:
    """With no value it is 1, as with -D. A truth value is spelt as C++ spells it."""
    return "1" if value is None else json.dumps(value) if isinstance(value, bool) else str(value)


def compute_structure(label: str, config: ComputeConfigDescriptor) -> structures.ComputeConfig:
    what = f"{label}: unpack_to_dest_mode"
    modes = require_list(config.unpack_to_dest_mode, what)
    for mode in modes:
        require(UnpackToDestMode, mode, f"{what}: each entry")
    to_dest = [mode == UnpackToDestMode.UnpackToDestFp32 for mode in modes]
    flags = [flag(getattr(config, name), f"{label}: {name}") for name in
             ("fp32_dest_acc_en", "dst_full_sync_en", "math_approx_mode", "bfp8_pack_precise")]
    return structures.ComputeConfig(config.math_fidelity.name.encode(), *flags,
                                    *counted(ctypes.c_bool, to_dest))


def set_config(label: str, kernel: structures.Kernel, config: object) -> None:
    if isinstance(config, DataMovementConfigDescriptor):
        kernel.config, kernel.noc = config.processor.keyword.encode(), config.noc.value
        kernel.dynamic_noc = config.noc_mode == NOC_MODE.DM_DYNAMIC_NOC
    elif isinstance(config, (ReaderConfigDescriptor, WriterConfigDescriptor)):
        kernel.config = b"reader" if isinstance(config, ReaderConfigDescriptor) else b"writer"
    elif isinstance(config, ComputeConfigDescriptor):
        kernel.config, kernel.compute = b"compute", ctypes.pointer(compute_structure(label, config))
    else:
        raise InputError(f"{label}: config is {config!r}, not a descriptor such as "
                         "ReaderConfigDescriptor()")


def folder_list(paths: Iterable[FilePath]) -> Any:
    return library.path_list(dict.fromkeys(os.path.abspath(path) for path in paths if path))


def kernel_structure(label: str, kernel: KernelDescriptor, is_stand_in: bool) -> structures.Kernel:
    what = f"{label}: named_compile_time_args"
    named = [structures.NamedArg(name, bits(value, what))
             for name, value in pairs(kernel.named_compile_time_args, what)]
    what = f"{label}: defines"
    defines = [structures.Define(name, text(macro_text(value), what))
               for name, value in pairs(kernel.defines, what)]
    what = f"{label}: runtime_args"
    by_core = [structures.CoreArgs(word(core.x, what), word(core.y, what), arguments(args, what))
               for core, args in kernel.own_runtime_args(label)]
    described = structures.Kernel(
        label.encode(), text(os.fspath(kernel.kernel_source), f"{label}: kernel_source"),
        kernel.source_type == SourceType.SOURCE_CODE, b"stand_in", 0, False,
        structures.cores(corners(kernel.core_ranges), label), *counted(structures.Define, defines),
        arguments(kernel.compile_time_args, f"{label}: compile_time_args"),
        *counted(structures.NamedArg, named),
        arguments(kernel.common_runtime_args, f"{label}: common_runtime_args"),
        *counted(structures.CoreArgs, by_core))
    described.include_paths = folder_list(
        require_list(kernel.compiler_include_paths, f"{label}: compiler_include_paths"))
    if kernel.names:
        described.spec = ctypes.pointer(kernel.names.structure(label))
    if not is_stand_in:
        set_config(label, described, kernel.config)
    return described


def waiver_structure(waiver: object) -> structures.Waiver:
    given = waiver if isinstance(waiver, Mapping) else {"kind": waiver}
    for key in given.keys() - {"kind", "at", "reason"}:
        raise InputError(f"waivers: unknown key {key!r}; the choices are: kind, at, reason")
    return structures.Waiver(*(text(given[key], "waivers") if given.get(key) else None
                               for key in ("kind", "at")))
