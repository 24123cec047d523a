"""A case under construction: the form in which libcradle is told everything.

It is written as JSON with one entry on each line, so that the line in an error of libcradle's can
be turned back into what the user calls that entry.
"""

from __future__ import annotations

import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np

from .errors import InputError


@dataclass(frozen=True)
class Attachment:
    """A file of Cradle's own making. A saved case has a copy of it, under `name`."""

    path: Path
    name: str


def plain(value: object) -> object:
    """For what json does not know: paths, and the numbers and arrays of NumPy and torch."""
    if isinstance(value, Attachment):
        return str(value.path)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, (np.generic, np.ndarray)) or hasattr(value, "tolist"):
        return value.tolist()
    raise InputError(f"{value!r} cannot be part of a program")


class Case:
    def __init__(self, **keys: object) -> None:
        self.keys = {key: value for key, value in keys.items() if value}
        self.sections: dict[str, list[tuple[str, dict[str, Any]]]] = {"tensors": []}

    def add(self, section: str, label: str, entry: dict[str, Any]) -> None:
        """A tensor's label is its name."""
        self.sections.setdefault(section, []).append((label, entry))

    def lines(self, encode: Callable[[object], object]) -> Iterator[tuple[str, str]]:
        """Each line's text and label."""
        def dump(value: object) -> str:
            return json.dumps(value, default=encode, ensure_ascii=False)

        yield '{"version": 1', ""
        for key, value in self.keys.items():
            yield f", {dump(key)}: {dump(value)}", ""
        for section, entries in self.sections.items():
            by_name = section == "tensors"
            yield f", {dump(section)}: {'{' if by_name else '['}", ""
            for index, (label, entry) in enumerate(entries):
                start = ("  , " if index else "    ") + (f"{dump(label)}: " if by_name else "")
                yield start + dump(entry), label
            yield "  }" if by_name else "  ]", ""
        yield "}", ""

    def text(self, encode: Callable[[object], object] = plain) -> str:
        return "".join(f"{line}\n" for line, _ in self.lines(encode))

    def save(self, folder: Path) -> Path:
        """Writes the case with its attachments, so that it outlives this process."""
        def encode(value: object) -> object:
            if not isinstance(value, Attachment):
                return plain(value)
            shutil.copyfile(value.path, folder / value.name)
            return f"./{value.name}"

        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "case.json"
        path.write_text(self.text(encode), encoding="utf-8")
        return path

    def reword(self, message: str, path: str) -> str:
        """Puts labels in place of the lines of the case at `path`."""
        labels = {str(n): label for n, (_, label) in enumerate(self.lines(plain), 1) if label}

        def place(match: re.Match[str]) -> str:
            return match[1] + (f"{labels[match[2]]}: " if match[2] in labels else "")

        def own_line(line: str) -> str:
            line, count = re.subn(rf"^( *){re.escape(path)}(?::(\d+))?: ", place, line)
            if count == 0:
                return line
            return re.sub(r"\bline (\d+)", lambda match: labels.get(match[1], match[0]), line)

        return "\n".join(map(own_line, message.split("\n")))
