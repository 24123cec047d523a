"""How launches are run. A device takes a copy of `defaults` when it is opened."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Iterator, Union

from .errors import InputError, require_list

FilePath = Union[str, os.PathLike[str]]


def folders(name: str, paths: list[FilePath]) -> list[str]:
    """After a slip here, other files would be used in place of those that were meant."""
    for path in require_list(paths, name):
        if not os.path.isdir(path):
            raise InputError(f"{name}: {os.fspath(path)!r} is not a folder")
    return list(dict.fromkeys(os.path.abspath(path) for path in paths))


@dataclass(slots=True)
class Settings:
    board: str | None = None
    grid: tuple[int, int] | None = None
    sanitize: bool = True
    strict: bool = False
    fail_on_warnings: bool = False
    stats: bool = False
    estimate: bool = False
    seed: int | None = None
    instruction_limit: int | None = None
    cxx: str | None = None
    kernel_paths: list[FilePath] = field(default_factory=list)
    include_paths: list[FilePath] = field(default_factory=list)
    waivers: list[dict[str, str]] = field(default_factory=list)
    save_to: FilePath | None = None  # a folder for the cases of launches with findings
    save_all: bool = False  # and of all others

    def flags(self) -> Iterator[tuple[str, str | None]]:
        """What a case does not say, as the command's flags and their values."""
        if not self.sanitize:
            yield "no-sanitize", None
        for name in ("strict", "fail_on_warnings", "stats", "estimate", "seed",
                     "instruction_limit", "cxx"):
            value = getattr(self, name)
            if value:
                yield name.replace("_", "-"), None if value is True else str(value)
        yield from (("kernel-path", path) for path in folders("kernel_paths", self.kernel_paths))
        yield from (("include", path) for path in folders("include_paths", self.include_paths))


defaults = Settings()
