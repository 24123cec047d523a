"""What the end-to-end tests share: writing a case and its kernels, and running it."""

import json
import os
import re
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("CRADLE_BUILD", "build")
CRADLE = BUILD / "bin" / "cradle"
TEST_KERNELS = ROOT / "tests" / "e2e" / "kernels"
ONE_CORE = [[0, 0, 0, 0]]
MARK = "// <-"

# Tests keep their images apart from the user's.
os.environ.setdefault("CRADLE_CACHE_DIR", str(BUILD / "test-cache"))


def cradle(*arguments, **options):
    """Runs the command, and returns the finished process."""
    command = [str(CRADLE), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def kernel_text(name):
    return (TEST_KERNELS / name).read_text()


def marked_lines(text, mark=MARK):
    return {n for n, line in enumerate(text.splitlines(), 1) if line.endswith(mark)}


def line_of(text, fragment):
    """The number of the one line that holds it."""
    [number] = [n for n, line in enumerate(text.splitlines(), 1) if fragment in line]
    return number


def cb(index, page_size, pages, cores=ONE_CORE, data_format="uint32", **more):
    return {"buffer_index": index, "core_ranges": cores, "data_format": data_format,
            "page_size": page_size, "total_size": page_size * pages, **more}


def kernel(source, config="reader", cores=ONE_CORE, tensors=(), **more):
    """A kernel entry. Each of `tensors` adds its accessor's words and, as a common argument, its
    address, after whatever `more` gives."""
    entry = {"kernel_source": source, "config": config, "core_ranges": cores, **more}
    entry["compile_time_args"] = [*more.get("compile_time_args", []),
                                  *({"accessor": name} for name in tensors)]
    entry["common_runtime_args"] = [*more.get("common_runtime_args", []),
                                    *({"address": name} for name in tensors)]
    return entry


@dataclass
class Result:
    status: int
    output: str
    report: dict
    out: Path

    @property
    def findings(self):
        return self.report["findings"]

    @property
    def kinds(self):
        return {finding["kind"] for finding in self.findings}

    def lines(self, kind):
        """The lines that findings of this kind point at."""
        return {place["line"] for finding in self.findings if finding["kind"] == kind
                for place in finding["places"]}

    def tensor(self, name):
        return np.load(self.out / f"{name}.npy")

    def printed(self):
        """The lines that kernels printed, without their labels."""
        return re.findall(r"^\[\d+,\d+ \w+\] (.*)$", self.output, re.MULTILINE)

    def assert_clean(self):
        assert (self.status, self.findings) == (0, []), self.output


class Workbench:
    """A folder to write a case in."""

    def __init__(self, folder):
        self.folder = folder
        self.runs = 0

    def source(self, name, text):
        """Writes a file, and returns the numbers of the lines that end with MARK."""
        text = textwrap.dedent(text).lstrip("\n")
        (self.folder / name).write_text(text)
        return marked_lines(text)

    def array(self, name, values):
        """Saves an array, and returns its file's name."""
        np.save(self.folder / f"{name}.npy", values)
        return f"{name}.npy"

    def case(self, **keys):
        path = self.folder / "case.yaml"
        path.write_text(json.dumps(keys, indent=1))
        return path

    def run(self, case, *flags):
        self.runs += 1
        report, out = self.folder / f"report{self.runs}.json", self.folder / f"out{self.runs}"
        done = cradle("run", case, "--json", report, "--out", out, *flags)
        output = done.stdout + done.stderr
        return Result(done.returncode, output, json.loads(report.read_text()), out)
