"""A kernel's arguments for each core, in the forms that ttnn has taken them in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Iterable, Iterator, Mapping

from . import portability
from .cores import Core, CoreCoord, as_core
from .errors import InputError


def is_pair(entry: Any) -> bool:
    """A core of two numbers looks like a list of two arguments, unless it is a tuple in a tuple."""
    return len(entry) == 2 and (isinstance(entry[0], CoreCoord) or
                                (isinstance(entry, tuple) and isinstance(entry[0], tuple)))


def arguments_by_core(given: Any) -> dict[CoreCoord, list[int]]:
    """From (core, arguments) pairs, or from the lists of older ttnn: given[x][y]."""
    try:
        entries = list(given.items() if isinstance(given, Mapping) else given)
        if any(map(is_pair, entries)):
            return {as_core(core): list(values) for core, values in entries}
        by_core = {CoreCoord(x, y): list(values) for x, column in enumerate(entries)
                   for y, values in enumerate(column)}
    except (TypeError, ValueError):
        raise InputError("runtime_args must be a RuntimeArgs, (CoreCoord, arguments) pairs, or "
                         "lists of arguments indexed by [x][y]") from None
    if by_core:
        portability.warn("ttnn no longer takes runtime_args as lists indexed by [x][y]: fill a "
                         "ttnn.RuntimeArgs() in the same way")
    return by_core


class RuntimeArgs:
    """Each core's arguments: `args[x][y] = [...]`."""

    def __init__(self, given: Iterable[Any] = ()) -> None:
        self.by_core = arguments_by_core(given)

    def __getitem__(self, x: int) -> RuntimeArgsColumn:
        return RuntimeArgsColumn(self.by_core, x)

    def __iter__(self) -> Iterator[tuple[CoreCoord, list[int]]]:
        return iter(self.by_core.items())

    def __len__(self) -> int:
        return len(self.by_core)

    def append(self, coord: Core, values: Iterable[int]) -> None:
        self.by_core[as_core(coord)] = list(values)

    def to_list(self) -> list[tuple[CoreCoord, list[int]]]:
        return list(self)

    def get(self, idx: int) -> tuple[CoreCoord, list[int]]:
        return self.to_list()[idx]

    def clear(self) -> None:
        self.by_core.clear()


@dataclass
class RuntimeArgsColumn:
    by_core: dict[CoreCoord, list[int]]
    x: int

    def __setitem__(self, y: int, values: Iterable[int]) -> None:
        self.by_core[CoreCoord(self.x, y)] = list(values)

    def __getitem__(self, y: int) -> list[int]:
        if CoreCoord(self.x, y) not in self.by_core:
            raise IndexError(f"core {CoreCoord(self.x, y)} has no runtime arguments")
        return self.by_core[CoreCoord(self.x, y)]

    def extend(self, y: int, values: Iterable[int]) -> None:
        self[y].extend(values)

    def append(self, y: int, value: int) -> None:
        self.extend(y, [value])
