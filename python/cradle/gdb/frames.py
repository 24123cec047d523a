"""Hides the library's frames: the HAL, the runtime and the standard library.

gdb never learns of it where it is inlined (host/tools/debug/hide_inlines.h). This is for its real
functions.
"""

import glob
import os
import re
from typing import Any, Iterable, Iterator, Optional

import gdb

from . import host

DEEPEST_HEADER = 4  # in folders, since a pattern's star stops at a slash


def is_users(frame: gdb.Frame) -> bool:
    if host.launch().show_hal:
        return True
    symtab = frame.find_sal().symtab
    if symtab is None or "C++" not in (symtab.producer or ""):
        return False
    path = os.path.normpath(symtab.filename)
    return not any(path.startswith(folder + os.sep) for folder in host.launch().library_folders)


def users_frame() -> Optional[gdb.Frame]:
    """The innermost frame of the selected thread that is in the user's code."""
    frame = gdb.newest_frame()
    try:
        while frame is not None and not is_users(frame):
            frame = frame.older()
    except gdb.error:  # a stack that has overflowed cannot be read
        return None
    return frame


def select_users_frame() -> None:
    frame = users_frame()
    if frame is not None:
        frame.select()


def skip_library() -> None:
    if host.launch().show_hal:
        return
    for what in ("-gfile *.S", "-gfile *.c", "-rfunction ^(std|__gnu_cxx)::"):
        gdb.execute(f"skip {what}", to_string=True)
    folders = host.launch().library_folders
    # Newer versions of gdb match only a file's real path.
    for folder in sorted({*folders, *(os.path.realpath(folder) for folder in folders)}):
        for depth in range(1, DEEPEST_HEADER + 1):
            pattern = re.sub(r"""([\s\\'"])""", r"\\\1", glob.escape(folder)) + "/*" * depth
            gdb.execute(f"skip -gfile {pattern}", to_string=True)


class BacktraceFilter:
    """Of the library's frames, leaves only those that the user's code called."""

    name = "cradle"
    priority = 100
    enabled = True

    def filter(self, frames: Iterable[Any]) -> Iterable[Any]:
        return self._filter_frames(frames) if host.is_connected() else frames

    @staticmethod
    def _filter_frames(frames: Iterable[Any]) -> Iterator[Any]:
        callee, any_shown = None, False
        for frame in frames:
            if not is_users(frame.inferior_frame()):
                callee = frame
                continue
            if callee is not None:
                yield callee
            yield frame
            callee, any_shown = None, True
        if callee is not None and not any_shown:
            yield callee
