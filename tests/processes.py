"""Looks at the processes that Cradle starts."""

from pathlib import Path


def children(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(word) for task in tasks for word in task.read_text().split()]


def programs(pid):
    """What a process has started, such as QEMU and gdb. Each is the child of a supervisor."""
    return [program for supervisor in children(pid) for program in children(supervisor)]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
