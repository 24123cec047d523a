"""What runs in place of a compute kernel. `Device.stand_in` registers them."""

from __future__ import annotations

import os
from dataclasses import KW_ONLY, dataclass, field
from pathlib import PurePath
from typing import Any, Callable, Sequence, Union

from . import structures
from .cores import CoreCoord, CoreRangeSet, as_set, corerange_to_cores, corners
from .creation import from_torch
from .descriptors import CBFormatDescriptor, KernelDescriptor
from .enums import Layout, SourceType
from .errors import InputError
from .settings import FilePath
from .tensor import Tensor
from .tensor_spec import TensorSpec
from .tiles import Tile, element_size

KernelName = Union[KernelDescriptor, FilePath]
PageCounts = Union[int, Sequence[int], Callable[[KernelDescriptor, CoreCoord], int], None]


def names_kernel(name: KernelName, kernel: KernelDescriptor) -> bool:
    if isinstance(name, KernelDescriptor):
        return name.origin == kernel.origin
    if os.fspath(name) in ("*", os.fspath(kernel.kernel_source)):
        return True
    end = PurePath(name).parts
    is_file = kernel.source_type == SourceType.FILE_PATH
    return is_file and PurePath(kernel.kernel_source).parts[-len(end):] == end


@dataclass(eq=False)
class PageMover:
    """Runs on the cores of the kernels that it replaces, unless it is given others."""

    cb: int
    _: KW_ONLY
    pages: PageCounts = None
    block: int = 1
    cycles: int | None = None
    core_ranges: CoreRangeSet | None = None
    row_wise: bool = True

    def ranges(self, kernels: Sequence[KernelDescriptor]) -> CoreRangeSet:
        if self.core_ranges:
            return as_set(self.core_ranges)
        return CoreRangeSet([part for kernel in kernels
                             for part in as_set(kernel.core_ranges).ranges()])

    def counts(self, kernels: Sequence[KernelDescriptor]) -> list[int] | None:
        cores = corerange_to_cores(self.ranges(kernels), row_wise=self.row_wise)
        if self.pages is None:
            return None
        if callable(self.pages):
            return [self.pages(kernel_on(core, kernels), core) for core in cores]
        pages: Any = self.pages
        return list(pages) if hasattr(pages, "__len__") else [pages] * len(cores)

    @property
    def label(self) -> str:
        return f"{type(self).__name__}({self.cb})"

    def structure(self, kernels: Sequence[KernelDescriptor]) -> structures.StandIn:
        """But for its tensor."""
        label, counts = self.label, self.counts(kernels)
        return structures.StandIn(
            label=label.encode(), verb=type(self).__name__.lower().encode(),
            cb=structures.word(self.cb, label),
            block=structures.word(self.block, f"{label}: block"),
            cycles=structures.word(self.cycles or 0, f"{label}: cycles"),
            cores=structures.cores(corners(self.ranges(kernels)), label, not self.row_wise),
            pages=structures.Words() if counts is None else structures.words(counts, label))


def kernel_on(core: CoreCoord, kernels: Sequence[KernelDescriptor]) -> KernelDescriptor:
    return next((kernel for kernel in kernels if kernel.core_ranges.contains(core)), kernels[0])


@dataclass(eq=False)
class Feed(PageMover):
    """Pushes the pages of `data`: a tensor, or an array that takes the buffer's format and tile."""

    data: Any = field(repr=False)
    layout: Layout = field(default=Layout.TILE, kw_only=True)

    def source(self, page: CBFormatDescriptor) -> Tensor:
        if isinstance(self.data, Tensor):
            return self.data.cpu()
        return from_torch(self.data, page.data_format, layout=self.layout,
                          tile=Tile(page.tile_shape()))


@dataclass(eq=False, kw_only=True)
class Drain(PageMover):
    """Pops pages. If `shape` or `pages` says how many come, `tensor` then has them."""

    shape: Sequence[int] | None = None
    layout: Layout = Layout.TILE
    drained: Tensor | None = field(default=None, init=False, repr=False)

    @property
    def tensor(self) -> Tensor:
        """What the last launch drained. With no `shape`, its pages lie one under another."""
        if not self.drained:
            raise InputError(f"nothing of CB {self.cb} has been kept: a Drain keeps the pages of a "
                             "launch if it is given `shape` or `pages`")
        return self.drained

    def target(self, page: CBFormatDescriptor, count: int) -> Tensor | None:
        if self.shape is None and count == 0:
            return None
        tile = Tile(page.tile_shape())
        height, width = (tile.tile_shape if self.layout == Layout.TILE else
                         (1, page.page_size // element_size(page.data_format)))
        shape = (count * height, width) if self.shape is None else self.shape
        return Tensor(TensorSpec(shape, page.data_format, self.layout, tile=tile))


@dataclass(eq=False)
class Forward(PageMover):
    """Copies pages from one buffer to another as they come."""

    to: int

    def structure(self, kernels: Sequence[KernelDescriptor]) -> structures.StandIn:
        forward = super().structure(kernels)
        forward.to = structures.word(self.to, f"{self.label}: to")
        return forward


@dataclass
class StandInKernel:
    """Plain C++ with the compute kernel's cores, arguments and defines, and with no NOC."""

    kernel_source: FilePath
    source_type: SourceType = SourceType.FILE_PATH


StandIn = Union[Feed, Drain, Forward, StandInKernel]
