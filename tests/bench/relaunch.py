"""Launches on a device that is open. Each is the median of many, against bare QEMU's start."""

import statistics
import time

from cradle import ttnn
from harness import CRADLE, ROOT, cb, kernel
from launches import addition
from meters import bare_qemu, seconds
from probe import MOVE, VALUES, probe, tile

TARGET = 0.3
PROGRAMS = 200


def from_python(make, rounds):
    """The time of one of the launches that `make` gives, which take turns."""
    with ttnn.manage_device() as device:
        launches, times = make(device), []
        for _ in range(1 + rounds):
            start = time.perf_counter()
            for launch in launches:
                ttnn.generic_op(*launch)
            times.append((time.perf_counter() - start) / len(launches))
    return statistics.median(times[1:])


def move(device):
    return [probe(MOVE, tile(device, VALUES[:32]), tile(device))]


def mixture(device):
    return [*move(device), addition(device, 1), *move(device), addition(device, 6)]


def between_programs(bench):
    """The slope between a case of two programs and one of many."""
    def case_seconds(count):
        programs = [{"cbs": [cb(0, 4096, 2)],
                     "kernels": [kernel(str(ROOT / "tests/e2e/kernels/resident/clocks.cpp"), config,
                                        runtime_args=[1 + number % 4, 0])
                                 for config in ("reader", "writer")]} for number in range(count)]
        return seconds([CRADLE, "run", bench.case(programs=programs)])

    return (case_seconds(2 + PROGRAMS) - case_seconds(2)) / PROGRAMS


def measure(bench):
    """Yields each row's work, time, baseline, figure and target."""
    one, grid = bare_qemu(bench.folder, 1), bare_qemu(bench.folder, 1, harts=111)
    for work, taken, bare, most in [
            ("one tile moved, from Python", from_python(move, 100), one, TARGET),
            ("reader, add and writer", from_python(lambda d: [addition(d)], 100), one, TARGET),
            ("kernels and cores that change", from_python(mixture, 25), one, TARGET),
            ("one of a case's programs", between_programs(bench), one, TARGET),
            ("add on 110 cores", from_python(lambda d: [addition(d, 110)], 10), grid, None)]:
        yield work, f"{taken * 1e3:.1f} ms", f"{bare * 1e3:.1f} ms", taken / bare, most
