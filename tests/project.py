"""A user's folder with one small case in it, for tests of the command line."""

import json
import shlex
import shutil

from cradle import ttnn
from harness import ROOT, cradle

FILL = ROOT / "tests/e2e/fill"
CASE, KERNEL, HEADER = ((FILL / name).read_text() for name in ("fill.yaml", "fill.cpp", "value.h"))
WRONG_KERNEL = KERNEL.replace("= VALUE", "= VALUE + 1")
WRONG_HEADER = HEADER.replace("7", "8")


def fill(device, source, **defines):
    """The same launch from Python. Returns what the tensor then holds."""
    out = ttnn.empty([1, 16], ttnn.uint32, device=device)
    cores = ttnn.CoreRangeSet([ttnn.CoreRange((0, 0), (0, 0))])
    kernel = ttnn.KernelDescriptor(
        str(source), core_ranges=cores, config=ttnn.WriterConfigDescriptor(),
        compile_time_args=ttnn.TensorAccessorArgs(out).get_compile_time_args(),
        common_runtime_args=[out.buffer_address()], defines=defines)
    cb = ttnn.CBDescriptor(64, cores, [ttnn.CBFormatDescriptor(0, ttnn.uint32, 64)])
    return ttnn.generic_op([out, out], ttnn.ProgramDescriptor([kernel], cbs=[cb])).to_numpy()


class Project:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(FILL, folder, dirs_exist_ok=True)

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def json(self, name):
        return json.loads((self.folder / name).read_text())

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def cradle(self, line):
        return cradle(*shlex.split(line), cwd=self.folder)

    def assert_refused(self, line, complaint):
        before, done = self.contents(), self.cradle(line)
        assert done.returncode == 2 and complaint in done.stderr, done.stdout + done.stderr
        assert self.contents() == before
