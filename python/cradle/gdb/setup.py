"""Installs the settings, the commands and the hooks."""

import gdb

from . import commands, frames, host, scope

SETTINGS = [
    "set sysroot /",  # the images are files of this machine
    "set osabi none",
    "set print thread-events off",
    "set print symbol-loading off",
    "set breakpoint pending on",  # see scope._break_at_callers
]

THREE_THREADS = """\
A compute kernel is three threads: trisc0 unpacks, trisc1 does the maths and trisc2 packs.
'cradle core RISC' selects another, and 'cradle dst' shows DST.
"""

_is_new = True


def _on_connect() -> None:
    program = host.launch().program
    if gdb.current_progspace().filename != program:  # an editor insists on loading some file
        gdb.execute(f"with confirm off -- file {program}", to_string=True)
    frames.skip_library()
    scope.bind_earlier_breakpoints()
    gdb.write(f"Stopped on {host.selected_risc()}. 'help cradle' lists Cradle's commands.\n")
    if host.selected_risc().name.startswith("trisc"):
        gdb.write(THREE_THREADS)


def before_stop_is_shown() -> None:
    global _is_new
    if not host.is_connected():
        return
    if _is_new:
        _is_new = False
        _on_connect()
    host.tell("stop_message")
    frames.select_users_frame()


def _forget_launch(_: object) -> None:
    global _is_new
    _is_new = True
    host.launch.cache_clear()


def install() -> None:
    for setting in SETTINGS:
        gdb.execute(setting)
    commands.register()
    gdb.frame_filters[frames.BacktraceFilter.name] = frames.BacktraceFilter()
    gdb.events.breakpoint_created.connect(scope.on_created)
    gdb.events.breakpoint_deleted.connect(scope.on_deleted)
    gdb.events.connection_removed.connect(_forget_launch)
    # Python's own event comes only after gdb has printed the frame.
    hook = f"python import {__name__}; {__name__}.before_stop_is_shown()"
    gdb.execute(f"define hook-stop\n{hook}\nend")
