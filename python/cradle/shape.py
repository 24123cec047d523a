"""The shape of a tensor or of a shard."""

from __future__ import annotations

import math
import operator
from typing import Iterable

from .errors import InputError


class Shape(tuple[int, ...]):
    def __new__(cls, shape: Iterable[int]) -> Shape:
        return super().__new__(cls, map(operator.index, shape))  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (tuple, list)) and list(self) == list(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        return f"Shape({list(self)})"

    @property
    def rank(self) -> int:
        return len(self)

    def to_rank(self, rank: int) -> Shape:
        extra = max(self.rank - rank, 0)
        if math.prod(self[:extra]) != 1:
            raise InputError(f"{self} cannot have rank {rank}")
        return Shape([1] * (rank - self.rank) + list(self[extra:]))
