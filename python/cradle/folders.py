"""The folders that launches are saved and measured in."""

from __future__ import annotations

import hashlib
import itertools
import os
import urllib.parse
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Iterator

from .settings import FilePath

LONGEST_NAME = 200  # of a folder, in bytes


def folder_name(name: str) -> str:
    """Different names give different folders, and none leads out of its parent."""
    quoted = urllib.parse.quote(name, safe="[]=,+@", errors="surrogateescape")
    quoted = quoted if quoted.strip(".") else quoted.replace(".", "%2E")
    if len(quoted) <= LONGEST_NAME:
        return quoted
    return f"{quoted[:LONGEST_NAME]}-{hashlib.sha256(quoted.encode()).hexdigest()[:16]}"


def create_exclusive(folder: Path) -> bool:
    """False if it exists. libcradle reports any other failure, if it comes to save there."""
    try:
        folder.mkdir(parents=True)
    except OSError:
        return not os.path.lexists(folder)
    return True


@contextmanager
def launch_folder(parent: FilePath | None) -> Iterator[bytes | None]:
    """A new one, which no other thread or process is given. It is removed if it stays empty."""
    if not parent:
        yield None
        return
    folders = (Path(parent, f"launch{number}").absolute() for number in itertools.count(1))
    folder = next(filter(create_exclusive, folders))
    try:
        yield os.fsencode(folder)
    finally:
        with suppress(OSError):
            folder.rmdir()
