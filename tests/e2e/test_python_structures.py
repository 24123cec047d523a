"""The package's ctypes structures are those of cradle.h."""

import ctypes
import re
import subprocess

from cradle import structures
from harness import ROOT

HEADER = ROOT / "host/include/cradle.h"


def assertions(name, structure):
    yield f"sizeof(struct {name}) == {ctypes.sizeof(structure)}"
    for field, kind in structure._fields_:
        yield f"__builtin_offsetof(struct {name}, {field}) == {getattr(structure, field).offset}"
        yield f"sizeof(((struct {name} *)0)->{field}) == {ctypes.sizeof(kind)}"


def test_every_structure_has_the_headers_layout():
    names = re.findall(r"^struct cradle_(\w+) \{", HEADER.read_text(), re.M)
    checks = [f'_Static_assert({check}, "{check}");' for name in names for check in
              assertions(f"cradle_{name}", getattr(structures, name.title().replace("_", "")))]
    done = subprocess.run(["cc", "-fsyntax-only", "-include", HEADER, "-xc", "-"],
                          input="\n".join(checks), capture_output=True, text=True)
    assert len(names) > 10 and done.returncode == 0, done.stderr
