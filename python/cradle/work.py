"""Sharing work out among cores, with the ranges that ttnn gives."""

from __future__ import annotations

from typing import Any

from . import library
from .cores import CoreCoord, CoreGrid, CoreRange, CoreRangeSet, as_set, corerange_to_cores
from .errors import InputError


def whole_grid(grid: CoreCoord | CoreRangeSet | None) -> CoreRangeSet:
    """A CoreCoord here is a size."""
    if not isinstance(grid, (CoreCoord, CoreRangeSet)):
        raise InputError("a grid is a CoreCoord, such as device.compute_with_storage_grid_size(), "
                         f"or a CoreRangeSet, not {grid!r}")
    return as_set(CoreGrid(x=grid.x, y=grid.y) if isinstance(grid, CoreCoord) else grid)


def continues(block: CoreRange, line: CoreRange, row_wise: bool) -> bool:
    if row_wise:
        return line == CoreRange((block.start.x, block.end.y + 1), (block.end.x, block.end.y + 1))
    return line == CoreRange((block.end.x + 1, block.start.y), (block.end.x + 1, block.end.y))


def select(grid: CoreRangeSet, first: int, count: int, row_wise: bool) -> CoreRangeSet:
    """Those cores of the grid, counted along its rows or columns. Equal lines are joined."""
    if first + count > grid.num_cores():
        raise InputError(f"{count} cores are wanted, but only {grid.num_cores() - first} are there")
    wanted = set(corerange_to_cores(grid, first + count, row_wise)[first:])
    blocks: list[CoreRange] = []
    for line in (line for part in grid.ranges() for line in part.lines(row_wise)):
        taken = [core for core in line if core in wanted]
        if taken:
            joins = blocks and continues(blocks[-1], CoreRange(taken[0], taken[-1]), row_wise)
            blocks.append(CoreRange(blocks.pop().start if joins else taken[0], taken[-1]))
    return CoreRangeSet(blocks)


def num_cores_to_corerangeset(target_num_cores: int, grid_size: CoreCoord,
                              row_wise: bool = False) -> CoreRangeSet:
    return select(whole_grid(grid_size), 0, target_num_cores, row_wise)


def num_cores_to_corerangeset_in_subcoregrids(
        start_core: CoreCoord, target_num_cores: int, sub_core_grids: CoreRangeSet,
        row_wise: bool = False) -> CoreRangeSet:
    cores = corerange_to_cores(sub_core_grids, row_wise=row_wise)
    if start_core not in cores:
        raise InputError(f"{start_core} is not in {sub_core_grids}")
    return select(sub_core_grids, cores.index(start_core), target_num_cores, row_wise)


def first_cores(num_cores: int, grid_size_x: int, grid_size_y: int,
                row_wise: bool = False) -> list[CoreCoord]:
    chosen = num_cores_to_corerangeset(num_cores, CoreCoord(grid_size_x, grid_size_y), row_wise)
    return corerange_to_cores(chosen, row_wise=row_wise)


def cores_between(start: CoreCoord, end: CoreCoord, row_wise: bool = False) -> list[CoreCoord]:
    return corerange_to_cores(as_set(CoreRange(start, end)), row_wise=row_wise)


def grid_to_cores(*arguments: Any, **keywords: Any) -> list[CoreCoord]:
    """ttnn has two forms, with the parameters of the two functions above."""
    if "end" in keywords or any(isinstance(given, CoreCoord) for given in arguments):
        return cores_between(*arguments, **keywords)
    return first_cores(*arguments, **keywords)


def split_work_to_cores(
        core_grid: CoreCoord | CoreRangeSet | None = None, units_to_divide: int | None = None,
        row_wise: bool = False, *, grid_size: CoreCoord | None = None
) -> tuple[int, CoreRangeSet, CoreRangeSet, CoreRangeSet, int, int]:
    """How many cores have work, those cores, their two groups, and each group's units per core."""
    grid = whole_grid(core_grid or grid_size)
    if units_to_divide is None:
        raise TypeError("split_work_to_cores() needs units_to_divide")
    if grid.empty():
        raise InputError("there are no cores to split the work among")
    shares = [share for share in library.split_counts(units_to_divide, grid.num_cores()) if share]
    busy = grid if len(shares) == grid.num_cores() else select(grid, 0, len(shares), row_wise)
    most = max(shares, default=0)
    larger = shares.count(most)
    if larger == len(shares):
        return len(shares), busy, busy, CoreRangeSet(), most, 0
    return (len(shares), busy, select(grid, 0, larger, row_wise),
            select(grid, larger, len(shares) - larger, row_wise), most, shares[-1])
