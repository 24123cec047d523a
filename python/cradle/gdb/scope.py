"""Binds each new breakpoint and watchpoint to one RISC, unless the user says otherwise."""

from typing import Optional

import gdb

from . import host

_for_all = False


def _has_code_at(risc: host.Risc, point: gdb.Breakpoint) -> bool:
    return any(location.address in risc.code for location in point.locations)


def _default_risc(point: gdb.Breakpoint) -> Optional[host.Risc]:
    """The selected one, if it has that line; else another of its core; else the first that has."""
    selected = host.selected_risc()
    riscs = sorted(host.launch().riscs,
                   key=lambda risc: (risc != selected, risc.core != selected.core))
    return next((risc for risc in riscs if _has_code_at(risc, point)), None)


def _bind_breakpoint(point: gdb.Breakpoint) -> None:
    risc = host.risc_of(point.thread) if point.thread else _default_risc(point)
    if risc is None:
        return
    point.thread = risc.thread
    # In other images, it would only stop the machine for gdb to find that it does not count.
    for location in point.locations:
        if location.address not in risc.code:
            location.enabled = False


def _is_watchpoint(point: gdb.Breakpoint) -> bool:
    return point.expression is not None


def _send_watchers(gone: Optional[gdb.Breakpoint] = None) -> None:
    host.tell("watchers", threads=[point.thread for point in gdb.breakpoints()
                                   if _is_watchpoint(point) and point.thread and point is not gone])


def _break_at_callers(point: gdb.Breakpoint) -> None:
    """gdb is not shown the inlined HAL, so a breakpoint on one of its functions stays pending."""
    for file, line in host.callers(point.location):
        stand_in = gdb.Breakpoint(source=file, line=line, temporary=point.temporary)
        stand_in.condition = point.condition


def on_created(point: gdb.Breakpoint) -> None:
    if not host.is_connected():
        return
    if point.pending:
        _break_at_callers(point)
    elif _is_watchpoint(point):
        point.thread = point.thread or host.selected_risc().thread
        _send_watchers()
    elif not _for_all:
        _bind_breakpoint(point)


def on_deleted(point: gdb.Breakpoint) -> None:
    if host.is_connected() and _is_watchpoint(point) and not gdb.selected_thread().is_running():
        _send_watchers(gone=point)


def bind_earlier_breakpoints() -> None:
    """An editor sets its breakpoints before it connects."""
    for point in gdb.breakpoints():
        on_created(point)


def break_on_all(location: str) -> None:
    global _for_all
    _for_all = True
    try:
        gdb.execute(f"break {location}")
    finally:
        _for_all = False
