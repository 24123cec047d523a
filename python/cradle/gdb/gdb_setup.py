"""Sets gdb up for Cradle. `source` share/cradle/qemu/gdb_setup.py, a link to or copy of this file.

The commands are the package cradle.gdb, which share/cradle holds as `gdb`. It is loaded by its
path, since gdb's Python need not be the one that the rest of the package was installed for.
"""

import importlib.util
import os
import sys


def _load_cradle(share: str) -> None:
    spec = importlib.util.spec_from_file_location(
        "cradle_gdb", os.path.join(share, "gdb", "__init__.py"))
    assert spec and spec.loader
    if spec.name not in sys.modules:
        sys.dont_write_bytecode = True
        sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[spec.name])
        importlib.import_module(".setup", spec.name).install()


_load_cradle(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
