"""Looks at the processes that Cradle starts."""

import os
import time
from pathlib import Path


def state_and_parent(pid):
    """A process that has gone counts as a zombie."""
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return "Z", 0
    return state, int(parent)


def children(pid):
    """A thread's own list would not do: it passes to another when the thread ends."""
    everyone = sorted(int(name) for name in os.listdir("/proc") if name.isdigit())
    return [each for each in everyone if state_and_parent(each)[1] == pid]


def programs(pid):
    """What a process has started, such as QEMU and gdb. Each is the child of a supervisor."""
    return [program for supervisor in children(pid) for program in children(supervisor)]


def is_alive(pid):
    return state_and_parent(pid)[0] != "Z"


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
