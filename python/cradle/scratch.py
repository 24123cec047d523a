"""The files that hold tensors between launches, and kernels that were given as text."""

from __future__ import annotations

import atexit
import functools
import hashlib
import itertools
import os
import shutil
import tempfile
import weakref
from pathlib import Path

from . import library

serial_numbers = itertools.count()


@functools.cache
def own_folder(process: int) -> Path:
    path = Path(tempfile.mkdtemp(prefix="cradle-")).absolute()
    atexit.register(remove, path, process)
    return path


def folder() -> Path:
    """It goes when the process ends."""
    return own_folder(os.getpid())


def remove(path: Path, owner: int) -> None:
    if os.getpid() != owner:  # a forked child leaves its parent's files alone
        return
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


class ScratchFile:
    """A path whose file goes when this does."""

    def __init__(self, suffix: str) -> None:
        self.path = folder() / f"{next(serial_numbers)}{suffix}"
        weakref.finalize(self, remove, self.path, os.getpid())


def write_once(path: Path, content: bytes) -> Path:
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(content)
        os.replace(draft.name, path)
    return path


def source_file(code: str) -> Path:
    """The same text has the same path in every process, so that its images are found again."""
    content = code.encode()
    name = f"inline_{hashlib.sha256(content).hexdigest()[:16]}.cpp"
    try:
        return write_once(library.cache_folder() / "sources" / name, content)
    except OSError:
        return write_once(folder() / name, content)
