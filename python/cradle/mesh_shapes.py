"""Shapes of meshes, and places in them. Any can be described, though a device is one chip."""

from __future__ import annotations

import itertools
import math
import operator
from dataclasses import dataclass
from typing import Any, Iterable, Iterator

from .cores import CoreCoord
from .errors import InputError, MultiChipError


@dataclass(frozen=True, init=False, repr=False)
class MeshNumbers:
    """One for each dimension of a mesh, given one by one or as a list."""

    numbers: tuple[int, ...]

    def __init__(self, *numbers: Any) -> None:
        given = numbers[0] if len(numbers) == 1 and isinstance(numbers[0], Iterable) else numbers
        object.__setattr__(self, "numbers", tuple(map(operator.index, given)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.numbers)})"

    def __iter__(self) -> Iterator[int]:
        return iter(self.numbers)

    def __getitem__(self, index: int) -> int:
        return self.numbers[index]

    def dims(self) -> int:
        return len(self.numbers)


class MeshShape(MeshNumbers):
    def mesh_size(self) -> int:
        return math.prod(self)


class MeshCoordinate(MeshNumbers):
    pass


@dataclass(frozen=True, init=False)
class MeshCoordinateRange:
    """From `start` to `end`, both included, or the whole of a shape."""

    start: MeshCoordinate
    end: MeshCoordinate

    def __init__(self, start: MeshNumbers, end: MeshCoordinate | None = None) -> None:
        if isinstance(start, MeshShape):
            start, end = MeshCoordinate(0 for _ in start), MeshCoordinate(n - 1 for n in start)
        if not end or start.dims() != end.dims() or any(map(operator.gt, start, end)):
            raise InputError(f"there is no range from {start} to {end}")
        object.__setattr__(self, "start", start)
        object.__setattr__(self, "end", end)

    def __iter__(self) -> Iterator[MeshCoordinate]:
        sides = (range(first, last + 1) for first, last in zip(self.start, self.end))
        return map(MeshCoordinate, itertools.product(*sides))


@dataclass(frozen=True)
class MeshCoreCoord:
    device_coord: MeshCoordinate
    core_coord: CoreCoord


def require_one_chip(shape: Iterable[int] | None, what: str) -> None:
    if shape is None:
        return
    sides = MeshShape(shape)
    if min(sides, default=0) < 1:
        raise InputError(f"{what} of shape {list(sides)} has no chip")
    if sides.mesh_size() > 1:
        raise MultiChipError(f"{what} of shape {list(sides)}")


def require_first_chip(place: Iterable[int] | None, what: str) -> None:
    if place is not None and any(place):
        raise MultiChipError(f"{what} at {list(place)} of a mesh")
