"""A Metal 2.0 kernel's named arguments and bindings, by value, as libcradle takes them."""

from __future__ import annotations

from ctypes import c_char_p
from dataclasses import dataclass, field

from . import structures
from .enums import DataType
from .structures import arguments, counted, flag, text, word
from .tensor import Tensor


@dataclass
class NamedWords:
    name: str
    key: str  # a case's, for its list
    is_array: bool
    words: list[int]  # of each core in turn, row by row, if they have their own

    def structure(self, label: str) -> structures.SpecArg:
        what = f"{label}: args::{self.name}"
        return structures.SpecArg(text(self.name, what), self.key.encode(), self.is_array,
                                  arguments(self.words, what))


@dataclass
class Binding:
    kind: str
    name: str
    number: int = 0
    data_format: DataType | None = None
    tensor: Tensor | None = None
    dynamic_tensor_shape: bool = False
    members: list[str] = field(default_factory=list)

    def structure(self, label: str) -> structures.Binding:
        what = f"{label}: {self.kind}::{self.name}"
        return structures.Binding(
            self.kind.encode(), text(self.name, what), word(self.number, what),
            self.data_format.keyword.encode() if self.data_format else None,
            self.tensor.storage.handle if self.tensor else None,
            flag(self.dynamic_tensor_shape, what),
            *counted(c_char_p, [text(member, what) for member in self.members]))


@dataclass
class KernelNames:
    args: list[NamedWords]
    bindings: list[Binding]

    def structure(self, label: str) -> structures.KernelSpec:
        return structures.KernelSpec(
            *counted(structures.SpecArg, [arg.structure(label) for arg in self.args]),
            *counted(structures.Binding, [each.structure(label) for each in self.bindings]))
