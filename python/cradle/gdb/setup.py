"""Installs the settings, the commands and the hooks."""

import gdb

from . import commands, frames, host, scope

SETTINGS = [
    "set sysroot /",  # the images are files of this machine
    "set osabi none",
    "set print thread-events off",
    "set print symbol-loading off",
    "set breakpoint pending on",
]

_greeted = False


def before_stop_is_shown() -> None:
    global _greeted
    if not host.is_connected():
        return
    if not _greeted:
        _greeted = True
        frames.skip_library()
        scope.tie_earlier_breakpoints()
        gdb.write(f"Stopped on {host.selected_risc()}. 'help cradle' lists Cradle's commands.\n")
    host.tell("news")
    frames.select_users_frame()


def install() -> None:
    for setting in SETTINGS:
        gdb.execute(setting)
    commands.register()
    gdb.frame_filters[frames.BacktraceFilter.name] = frames.BacktraceFilter()
    gdb.events.breakpoint_created.connect(scope.on_created)
    gdb.events.breakpoint_deleted.connect(scope.on_deleted)
    # Python's own event comes only after gdb has printed the frame.
    gdb.execute(f"define hook-stop\npython import {__name__}; {__name__}.before_stop_is_shown()\nend")
