"""Counts the programs that ttnn would keep. Every launch here runs as its descriptor says."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .errors import InputError

if TYPE_CHECKING:
    from .descriptors import ProgramDescriptor


def key_of(program: ProgramDescriptor) -> int:
    """ttnn tells programs apart by all but their addresses and their runtime arguments."""
    if program.custom_program_hash is not None:
        return program.custom_program_hash
    kernels = [(kernel.kernel_source, kernel.core_ranges, kernel.compile_time_args, kernel.defines,
                kernel.named_compile_time_args, len(kernel.common_runtime_args), kernel.config)
               for kernel in program.kernels]
    cbs = [(cb.total_size, cb.core_ranges, cb.format_descriptors, cb.has_buffer())
           for cb in program.cbs]
    semaphores = [(own.core_ranges, own.initial_value) for own in program.semaphores]
    return hash(repr((kernels, cbs, semaphores)))


class ProgramCache:
    """The part of a device that has ttnn's methods for its cache."""

    def __init__(self) -> None:
        self._keys: set[int] = set()
        self._caches = self._allows_misses = True

    def count_program(self, program: ProgramDescriptor) -> None:
        if not self._caches:
            return
        key = key_of(program)
        if not self._allows_misses and key not in self._keys:
            raise InputError("the program is not in the program cache, and misses are not allowed")
        self._keys.add(key)

    def enable_program_cache(self) -> None:
        self._caches = True

    def clear_program_cache(self) -> None:
        self._keys.clear()

    def disable_and_clear_program_cache(self) -> None:
        self._caches = False
        self._keys.clear()

    def set_program_cache_misses_allowed(self, allowed: bool) -> None:
        self._allows_misses = allowed

    def num_program_cache_entries(self) -> int:
        return len(self._keys)
