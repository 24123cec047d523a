"""How launches are run. A device takes a copy of `defaults` when it is opened."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Iterator, Union

FilePath = Union[str, "os.PathLike[str]"]


@dataclass(slots=True)
class Settings:
    board: str | None = None
    grid: tuple[int, int] | None = None
    sanitize: bool = False
    strict: bool = False
    stats: bool = False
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
        for name in ("sanitize", "strict", "stats", "seed", "instruction_limit", "cxx"):
            value = getattr(self, name)
            if value:
                yield name.replace("_", "-"), None if value is True else str(value)


defaults = Settings()
