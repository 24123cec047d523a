"""What the package raises. Like ttnn's own errors, these are RuntimeErrors."""

from __future__ import annotations

from typing import Iterable, Mapping, NoReturn, TypeVar

from .report import Report

Item = TypeVar("Item")


class CradleError(RuntimeError):
    """By itself: the environment or Cradle failed. `report` is None if nothing was launched."""

    def __init__(self, message: str, report: Report | None = None) -> None:
        super().__init__(message)
        self.report = report


class InputError(CradleError):
    """A tensor or a program was refused, or a kernel did not compile."""


class KernelError(CradleError):
    """A launch had a finding."""

    report: Report


class MismatchError(KernelError, AssertionError):
    """A tensor is not as an assertion expects."""


class KernelWarning(UserWarning):
    """A launch passed, but had a finding that is a warning."""


class NotModelledError(InputError, AttributeError):
    """A part of ttnn that Cradle lacks. hasattr() takes it for a missing attribute."""


class MultiChipError(NotModelledError):
    """The code needs fabric or a second chip. pytest skips such a test."""

    def __str__(self) -> str:
        return f"Cradle models one chip, and this needs {self.args[0]}"


def require(kind: type, value: object, name: str) -> None:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be a {kind.__name__}, not {value!r}")


def require_list(value: Iterable[Item], name: str) -> list[Item]:
    """A string is a sequence too, but of letters."""
    if isinstance(value, (str, bytes, Mapping)) or not isinstance(value, Iterable):
        raise InputError(f"{name} must be a list, such as [{value!r}]")
    return list(value)


def refuse(**options: object) -> None:
    """For the parameters of ttnn's that Cradle takes only as None."""
    for name, value in options.items():
        if value is not None:
            raise NotModelledError(f"Cradle does not model {name}")


class Unmodelled:
    """In a class's body: a field of ttnn's that is refused, whether it is read or set."""

    def __set_name__(self, _owner: type, name: str) -> None:
        self.name = name

    def __get__(self, owner: object, _kind: type | None = None) -> Unmodelled:
        return self if owner is None else refuse_attribute(owner, self.name)

    def __set__(self, owner: object, _value: object) -> None:
        refuse_attribute(owner, self.name)


def refuse_attribute(owner: object, name: str) -> NoReturn:
    """The __getattr__ of a class that has only some of ttnn's methods."""
    __tracebackhide__ = True
    raise NotModelledError(f"Cradle does not model ttnn.{type(owner).__name__}.{name}")
