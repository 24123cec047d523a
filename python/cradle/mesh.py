"""ttnn's meshes, of one chip: that chip has all of every tensor, however it is mapped."""

from __future__ import annotations

import copy
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Iterable, Iterator, Mapping, Sequence, TypeVar

from .descriptors import ProgramDescriptor
from .device import Device, close_device, open_device
from .errors import InputError, MultiChipError, require, require_list
from .mesh_shapes import (MeshCoordinate, MeshCoordinateRange, MeshShape, require_first_chip,
                          require_one_chip)
from .tensor import Tensor

Entry = TypeVar("Entry")


def open_mesh_device(mesh_shape: MeshShape | None = None, *, offset: MeshCoordinate | None = None,
                     physical_device_ids: Sequence[int] = (), **parameters: Any) -> Device:
    """The other keywords are open_device's."""
    require_one_chip(mesh_shape, "a mesh")
    require_first_chip(offset, "a chip")
    if len(physical_device_ids) > 1:
        raise MultiChipError(f"a mesh of the chips {list(physical_device_ids)}")
    return open_device(*physical_device_ids, **parameters)


def close_mesh_device(mesh_device: Device) -> None:
    close_device(mesh_device)


@contextmanager
def create_mesh_device(*arguments: Any, **keywords: Any) -> Iterator[Device]:
    device = open_mesh_device(*arguments, **keywords)
    try:
        yield device
    finally:
        close_device(device)


class MeshProgramDescriptor:
    """A program for each range of chips. As in ttnn, setting a range again adds a second entry."""

    def __init__(self, mesh_programs: Mapping[MeshCoordinateRange, ProgramDescriptor] = {}) -> None:
        self._entries: list[tuple[MeshCoordinateRange, ProgramDescriptor]] = []
        for chips, program in mesh_programs.items():
            self[chips] = program

    def __setitem__(self, chips: MeshCoordinateRange, program: ProgramDescriptor) -> None:
        require(MeshCoordinateRange, chips, "the key of a MeshProgramDescriptor")
        require(ProgramDescriptor, program, "an entry of a MeshProgramDescriptor")
        self._entries.append((chips, copy.deepcopy(program)))

    def __getitem__(self, chips: MeshCoordinateRange) -> ProgramDescriptor:
        for key, program in self._entries:
            if key == chips:
                return copy.deepcopy(program)
        raise InputError(f"the MeshProgramDescriptor has no program for {chips}")

    def __contains__(self, chips: object) -> bool:
        return any(key == chips for key, _ in self._entries)

    def __iter__(self) -> Iterator[tuple[MeshCoordinateRange, ProgramDescriptor]]:
        return iter(self._entries)


def entry_of_chip(entries: Iterable[tuple[MeshCoordinateRange, Entry]], owner: str) -> Entry:
    pairs = require_list(entries, f"the programs of a {owner}")
    for pair in pairs:
        if not isinstance(pair, (tuple, list)) or len(pair) != 2:
            raise InputError(f"each program of a {owner} must be paired with its range of chips")
        require(MeshCoordinateRange, pair[0], f"the range of a program of a {owner}")
        require_first_chip(pair[0].end, "a program for the chip")
    if len(pairs) != 1:
        raise InputError(f"the {owner} has {len(pairs)} programs for the one chip")
    return pairs[0][1]


def program_of_chip(given: ProgramDescriptor | MeshProgramDescriptor) -> ProgramDescriptor:
    if isinstance(given, MeshProgramDescriptor):
        return entry_of_chip(given, "MeshProgramDescriptor")
    require(ProgramDescriptor, given, "the program")
    return given


@dataclass(frozen=True)
class PlacementReplicate:
    pass


@dataclass(frozen=True)
class PlacementShard:
    dim: int


class MeshMapperConfig:
    """Takes a placement for each dimension of the mesh, or `row_dim` and `col_dim`."""

    def __init__(self, placements: Iterable[PlacementReplicate | PlacementShard] | None = None,
                 mesh_shape_override: MeshShape | None = None, *, row_dim: int | None = None,
                 col_dim: int | None = None) -> None:
        self.placements = list(placements or [
            PlacementReplicate() if dim is None else PlacementShard(dim)
            for dim in (row_dim, col_dim)])
        self.mesh_shape_override = mesh_shape_override


class MeshComposerConfig:
    """Takes a tensor's dimension for each of the mesh, or `row_dim` and `col_dim`."""

    def __init__(self, dims: Iterable[int] = (), mesh_shape_override: MeshShape | None = None, *,
                 row_dim: int | None = None, col_dim: int | None = None) -> None:
        self.dims = list(dims) or [dim for dim in (row_dim, col_dim) if dim is not None]
        self.mesh_shape_override = mesh_shape_override


@dataclass(frozen=True)
class MeshSplit:
    """The dimensions along which a tensor is cut, into one piece."""

    dims: tuple[int, ...]

    def check(self, shape: Sequence[int]) -> None:
        for dim in self.dims:
            if not -len(shape) <= dim < len(shape):
                raise InputError(f"a tensor of shape {list(shape)} has no dimension {dim} to "
                                 "spread over a mesh")


class TensorToMesh(MeshSplit):
    pass


class MeshToTensor(MeshSplit):
    pass


def check_mapper(mesh_mapper: TensorToMesh | None, shape: Sequence[int]) -> None:
    if mesh_mapper is not None:
        require(TensorToMesh, mesh_mapper, "mesh_mapper")
        mesh_mapper.check(shape)


def check_composer(mesh_composer: MeshToTensor | None, shape: Sequence[int]) -> None:
    if mesh_composer is not None:
        require(MeshToTensor, mesh_composer, "mesh_composer")
        mesh_composer.check(shape)


def create_mesh_mapper(mesh_device: Device, config: MeshMapperConfig) -> TensorToMesh:
    require_one_chip(config.mesh_shape_override, "a mesh")
    return TensorToMesh(tuple(placement.dim for placement in config.placements
                              if isinstance(placement, PlacementShard)))


def create_mesh_composer(mesh_device: Device, config: MeshComposerConfig) -> MeshToTensor:
    require_one_chip(config.mesh_shape_override, "a mesh")
    return MeshToTensor(tuple(config.dims))


def ReplicateTensorToMesh(mesh_device: Device) -> TensorToMesh:
    return TensorToMesh(())


def ShardTensorToMesh(mesh_device: Device, dim: int) -> TensorToMesh:
    return TensorToMesh((dim,))


def ShardTensor2dMesh(mesh_device: Device, mesh_shape: Iterable[int],
                      dims: Iterable[int | None]) -> TensorToMesh:
    require_one_chip(mesh_shape, "a mesh")
    return TensorToMesh(tuple(dim for dim in dims if dim is not None))


def ConcatMeshToTensor(mesh_device: Device, dim: int) -> MeshToTensor:
    return MeshToTensor((dim,))


def ConcatMesh2dToTensor(mesh_device: Device, mesh_shape: Iterable[int],
                         dims: Iterable[int]) -> MeshToTensor:
    return create_mesh_composer(mesh_device, MeshComposerConfig(dims, MeshShape(mesh_shape)))


def get_device_tensors(tensor: Tensor) -> list[Tensor]:
    require(Tensor, tensor, "the argument of get_device_tensors")
    return [tensor]
