"""Scripted sessions of `cradle debug`, and the case that most of them run."""

import re
import subprocess
from dataclasses import dataclass

import numpy as np

from harness import CRADLE, ROOT, cb, kernel

KERNELS = ROOT / "tests" / "e2e" / "debug"
BUGS = ["none", "short", "asserts", "stores", "jumps", "spins", "endless", "no barrier",
        "open read", "wrong page"]
# Core 3,2 is the 26th, and each core copies three tiles.
CHOSEN = ("--core", "3,2", "--risc", "ncrisc")
FIRST_PAGE = 75
TILES = np.arange(330 * 32 * 32, dtype=np.uint32).reshape(330, 32, 32)


def line(label, file="reader.cpp"):
    lines = (KERNELS / file).read_text().splitlines()
    return next(n for n, text in enumerate(lines, 1) if text.endswith(f"// {label}"))


def copy_case(bench, bug="none", cores="all"):
    """`bug` is planted on core 3,2 alone."""
    tensor = {"dtype": "uint32", "shape": list(TILES.shape), "layout": "tile"}
    arguments = [{"core_ranges": cores, "args": ["3 * (11 * y + x)", 0]},
                 {"core": [3, 2], "args": [FIRST_PAGE, BUGS.index(bug)]}]
    expectation = {"expect": {"tensor": "source"}} if cores == "all" else {}
    return bench.case(
        kernel_paths=[str(KERNELS)],
        tensors={"source": {**tensor, "data": {"arange": 0}}, "target": {**tensor, **expectation}},
        cbs=[cb(0, 4096, 1, cores), cb(1, 4096, 1, cores)],
        semaphores=[{"id": 2, "core_ranges": cores, "initial_value": 7}],
        kernels=[kernel("reader.cpp", "reader", cores, ["source"], runtime_args=arguments),
                 kernel("writer.cpp", "writer", cores, ["target"], runtime_args=arguments)])


def source_lines(text):
    """The numbers of the lines that gdb lists."""
    return [int(n) for n in re.findall(r"^(?:0x\w+\t)?(\d+)\t", text, re.MULTILINE)]


@dataclass
class Transcript:
    status: int
    greeting: str
    answers: list  # one for each command

    @property
    def lines(self):
        return source_lines("".join(self.answers))


def debug(case, flags, *commands, **options):
    script = [word for command in commands for word in ("-ex", r"echo \f", "-ex", command)]
    done = subprocess.run([CRADLE, "debug", case, *map(str, flags), "--", "-nx", "-batch", *script],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300,
                          **options)
    print(done.stdout)  # pytest shows it on failure
    assert "Python Exception" not in done.stdout and "Traceback" not in done.stdout
    greeting, *answers = done.stdout.split("\f")
    return Transcript(done.returncode, greeting, answers)
