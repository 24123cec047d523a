"""The line that shows, on a terminal alone, where the RISCs of a long launch are."""

import contextlib
import fcntl
import pty
import re
import signal
import struct
import subprocess
import termios

import pytest

from harness import CRADLE, cb, kernel, kernel_text, line_of

SOURCE = kernel_text("scheduler/three_places.cpp")
ERASE = "\r\033[K"
ROW = [[0, 0, 3, 0]]


def endless_case(bench, name):
    bench.source(name, SOURCE)
    return bench.case(cbs=[cb(0, 64, 1, ROW)], kernels=[kernel(name, cores=ROW)],
                      instruction_limit=10**11)


def start(case, **streams):
    return subprocess.Popen([CRADLE, "run", case], **streams)


@contextlib.contextmanager
def terminal(columns):
    screen, device = pty.openpty()
    fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    with open(screen, "rb", 0) as shown, open(device, "wb", 0) as stream:
        yield shown, stream


def first_status(case, columns):
    with terminal(columns) as (screen, stream):
        run = start(case, stdout=stream, stderr=stream)
        stream.close()
        shown = b""
        while shown.count(ERASE.encode()) < 2:
            shown += screen.read(4096)
        run.send_signal(signal.SIGINT)
        run.wait()
    before, status, *_ = shown.decode(errors="replace").split(ERASE)
    assert before == ""
    return status


@pytest.mark.parametrize("name, shown", [("a.cpp", "a.cpp"), ("a\033b.cpp", r"a\x1bb.cpp")])
def test_it_counts_the_riscs_at_each_line(bench, name, shown):
    waits, counts = line_of(SOURCE, "cb_wait_front"), line_of(SOURCE, "for (")
    assert re.sub(r"\d+M", "NM", first_status(endless_case(bench, name), 120)) == \
        f"running: NM instructions, 2 at {shown}:{waits}, 1 at {shown}:{counts}, 1 done"


def test_it_is_cut_to_the_terminals_width(bench):
    status = first_status(endless_case(bench, "ä" * 30 + ".cpp"), 50)
    assert len(status) == 49 and status.endswith("ää")


def test_it_is_not_written_to_a_pipe(bench):
    """A second run, on a terminal, tells when it would have been."""
    case = endless_case(bench, "a.cpp")
    run = start(case, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    first_status(case, 80)
    run.send_signal(signal.SIGINT)
    assert b"running" not in run.communicate()[0] and run.returncode == -signal.SIGINT
