"""The shape of a tile and of its faces, for tensors and for circular buffers."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Sequence

from . import library
from .enums import DataType
from .errors import InputError, NotModelledError

TILE_SIZE = 32
FACE_SIZE = 16


@dataclass(init=False)
class Tile:
    tile_shape: list[int]
    transpose_of_faces: bool = field(compare=False)  # as in ttnn

    def __init__(self, tile_shape: Sequence[int] = (TILE_SIZE, TILE_SIZE),
                 transpose_tile: bool = False) -> None:
        height, width = tile_shape
        self.tile_shape, self.transpose_of_faces = [height, width], bool(transpose_tile)
        self.get_tile_size(DataType.BFLOAT16)  # refuses a shape that no tensor can have
        if transpose_tile and height < FACE_SIZE:
            raise InputError(f"a transposed tile is 16 or 32 high, not {height}")

    def __hash__(self) -> int:
        return hash(tuple(self.tile_shape))

    @property
    def transpose_within_face(self) -> bool:
        return self.transpose_of_faces

    @property
    def face_shape(self) -> list[int]:
        return [min(side, FACE_SIZE) for side in self.tile_shape]

    @property
    def num_faces(self) -> int:
        return 1 << self.tile_shape.count(TILE_SIZE)

    @property
    def partial_face(self) -> int:
        return int(self.tile_shape[0] < TILE_SIZE)

    @property
    def narrow_tile(self) -> int:
        return int(self.tile_shape[1] < TILE_SIZE)

    def get_tile_size(self, dtype: DataType) -> int:
        return library.tile_bytes(dtype.keyword, *self.tile_shape)


def tile_size(dtype: DataType) -> int:
    return Tile().get_tile_size(dtype)


def element_size(dtype: DataType) -> int:
    size, fraction = divmod(tile_size(dtype), TILE_SIZE * TILE_SIZE)
    if fraction:
        raise InputError(f"the elements of {dtype.keyword} have no size of their own")
    return size


@dataclass(init=False, slots=True)
class TileDescriptor:
    """`transpose` changes nothing for a kernel: only the host lays a tile out."""

    height: int
    width: int
    transpose: bool

    def __init__(self, height: int | Tile | TileDescriptor = TILE_SIZE, width: int = TILE_SIZE,
                 transpose: bool = False, *, tile: Tile | None = None,
                 other: TileDescriptor | None = None) -> None:
        given = tile or other or height
        if isinstance(given, Tile):
            (self.height, self.width), self.transpose = given.tile_shape, given.transpose_of_faces
        elif isinstance(given, TileDescriptor):
            self.height, self.width, self.transpose = given.height, given.width, given.transpose
        else:
            self.height, self.width, self.transpose = given, width, transpose


@dataclass(slots=True)
class FaceGeometry:
    face_r_dim: int = FACE_SIZE
    num_faces: int = 4

    def tile_shape(self) -> list[int]:
        """Of the tile that those faces make."""
        if not 1 <= self.face_r_dim <= FACE_SIZE or self.num_faces < 1:
            raise InputError(f"{self}: there is at least one face, of 1 to {FACE_SIZE} rows")
        if self.num_faces <= 2:
            return [self.face_r_dim, self.num_faces * FACE_SIZE]
        if self != FaceGeometry():
            raise NotModelledError(f"Cradle does not model {self}: it has one or two faces side "
                                   "by side, or four whole ones")
        return [TILE_SIZE, TILE_SIZE]
