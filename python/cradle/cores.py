"""Cores and sets of them, in logical coordinates."""

from __future__ import annotations

import itertools
import operator
from dataclasses import dataclass
from typing import Any, Iterable, Iterator, Sequence, Union

from .errors import InputError


@dataclass(order=True, unsafe_hash=True, init=False)
class CoreCoord:
    x: int
    y: int

    def __init__(self, x: int | Sequence[int], y: int | None = None) -> None:
        pair: Any = x if y is None else (x, y)
        self.x, self.y = map(operator.index, pair)

    def __repr__(self) -> str:
        return f"(x={self.x},y={self.y})"


@dataclass(frozen=True, kw_only=True)
class CoreGrid:
    x: int
    y: int

    @property
    def num_cores(self) -> int:
        return self.x * self.y


Core = Union[CoreCoord, Sequence[int]]


def as_core(core: Core) -> CoreCoord:
    return CoreCoord(core.x, core.y) if isinstance(core, CoreCoord) else CoreCoord(core)


@dataclass(order=True, unsafe_hash=True, init=False)
class CoreRange:
    start: CoreCoord
    end: CoreCoord

    def __init__(self, start: Core, end: Core) -> None:
        self.start, self.end = as_core(start), as_core(end)
        if self.start.x > self.end.x or self.start.y > self.end.y:
            raise InputError(f"the core range {self} starts past its end")

    def __repr__(self) -> str:
        return f"[{self.start} - {self.end}]"

    def grid_size(self) -> CoreCoord:
        return CoreCoord(self.end.x - self.start.x + 1, self.end.y - self.start.y + 1)

    def contains(self, other: CoreCoord | CoreRange | CoreRangeSet) -> bool:
        return CoreRangeSet([self]).contains(other)

    def lines(self, row_wise: bool) -> list[list[CoreCoord]]:
        """Its rows, or its columns."""
        xs, ys = range(self.start.x, self.end.x + 1), range(self.start.y, self.end.y + 1)
        if row_wise:
            return [[CoreCoord(x, y) for x in xs] for y in ys]
        return [[CoreCoord(x, y) for y in ys] for x in xs]


class CoreRangeSet:
    """Ranges that do not overlap. A list keeps its order, and a set is sorted."""

    def __init__(self, core_ranges: Iterable[CoreRange] = ()) -> None:
        is_set = isinstance(core_ranges, (set, frozenset))
        self._ranges = tuple(sorted(core_ranges) if is_set else core_ranges)
        if len(set(corerange_to_cores(self))) < self.num_cores():
            raise InputError(f"the core ranges {self} overlap")

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self._ranges)) + "}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CoreRangeSet) and self._ranges == other._ranges

    def __hash__(self) -> int:
        return hash(self._ranges)

    def ranges(self) -> list[CoreRange]:
        return list(self._ranges)

    def size(self) -> int:
        return len(self._ranges)

    def empty(self) -> bool:
        return not self._ranges

    def num_cores(self) -> int:
        return sum(size.x * size.y for size in map(CoreRange.grid_size, self._ranges))

    def bounding_box(self) -> CoreRange:
        if self.empty():
            raise InputError("an empty CoreRangeSet has no bounding box")
        xs, ys = zip(*((core.x, core.y) for core in corerange_to_cores(self)))
        return CoreRange((min(xs), min(ys)), (max(xs), max(ys)))

    def contains(self, other: CoreCoord | CoreRange | CoreRangeSet) -> bool:
        return members(other) <= members(self)

    def merge(self, other: CoreRangeSet) -> CoreRangeSet:
        return cover(members(self) | members(other))

    def subtract(self, other: CoreRangeSet) -> CoreRangeSet:
        """The ranges, and so the order of the cores, are ttnn's."""
        parts = cover(members(self)).ranges()
        for hole in cover(members(other)).ranges():
            parts = [piece for part in parts for piece in around(part, hole)]
        return CoreRangeSet(parts)


def around(part: CoreRange, hole: CoreRange) -> list[CoreRange]:
    """What is left of `part`: whole columns on either side of the hole, then above and below it."""
    start, end = part.start, part.end
    left, top = max(start.x, hole.start.x), max(start.y, hole.start.y)
    right, bottom = min(end.x, hole.end.x), min(end.y, hole.end.y)
    if left > right or top > bottom:
        return [part]
    boxes = [(start.x, start.y, left - 1, end.y), (right + 1, start.y, end.x, end.y),
             (left, start.y, right, top - 1), (left, bottom + 1, right, end.y)]
    return [CoreRange((x0, y0), (x1, y1)) for x0, y0, x1, y1 in boxes if x0 <= x1 and y0 <= y1]


def as_set(cores: CoreCoord | CoreRange | CoreRangeSet | CoreGrid) -> CoreRangeSet:
    if isinstance(cores, CoreRangeSet):
        return cores
    if isinstance(cores, CoreRange):
        return CoreRangeSet([cores])
    if isinstance(cores, CoreCoord):
        return CoreRangeSet([CoreRange(cores, cores)])
    if isinstance(cores, CoreGrid):
        return CoreRangeSet([CoreRange((0, 0), (cores.x - 1, cores.y - 1))])
    raise InputError(f"expected a CoreRangeSet, not {cores!r}")


def members(cores: CoreCoord | CoreRange | CoreRangeSet) -> set[CoreCoord]:
    return set(corerange_to_cores(as_set(cores)))


def corerange_to_cores(core_range_set: CoreRangeSet, max_cores: int | None = None,
                       row_wise: bool = False) -> list[CoreCoord]:
    return [core for part in core_range_set.ranges() for line in part.lines(row_wise)
            for core in line][:max_cores]


def row_runs(cores: set[CoreCoord]) -> Iterator[CoreRange]:
    in_rows = enumerate(sorted(cores, key=lambda core: (core.y, core.x)))
    for _, run in itertools.groupby(in_rows, lambda entry: (entry[1].y, entry[1].x - entry[0])):
        neighbours = [core for _, core in run]
        yield CoreRange(neighbours[0], neighbours[-1])


def cover(cores: set[CoreCoord]) -> CoreRangeSet:
    """Runs along rows, each joined to an equal run above it."""
    by_last_row: dict[tuple[int, int, int], CoreRange] = {}
    for run in row_runs(cores):
        above = by_last_row.pop((run.start.x, run.end.x, run.end.y - 1), run)
        by_last_row[run.start.x, run.end.x, run.end.y] = CoreRange(above.start, run.end)
    return CoreRangeSet(set(by_last_row.values()))


def corners(cores: CoreRangeSet) -> list[list[int]]:
    """x0, y0, x1 and y1 of each range."""
    return [[part.start.x, part.start.y, part.end.x, part.end.y] for part in as_set(cores).ranges()]
