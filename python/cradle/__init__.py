"""Runs Tenstorrent kernels under QEMU, from code that was written for ttnn.

`from cradle import ttnn` takes the place of `import ttnn`. The names here are what ttnn has no word
for. They are loaded on first use, since gdb imports this package with no NumPy and no libcradle.
"""

import importlib
import sys
from typing import TYPE_CHECKING

from .errors import (CradleError, InputError, KernelError, KernelWarning, MismatchError,
                     MultiChipError, NotModelledError)
from .portability import PortabilityWarning
from .report import Estimate, Finding, Place, Report
from .settings import Settings, defaults

__all__ = [
    "CradleError", "Finding", "InputError", "KernelError", "KernelWarning", "MultiChipError",
    "NotModelledError", "Place", "PortabilityWarning", "Report", "Settings", "defaults",
    "MismatchError", "replace_ttnn", "assert_close", "assert_equal", "measure",
    "Drain", "Feed", "Forward", "StandInKernel", "run", "save_case", "Estimate",
]


def replace_ttnn() -> None:
    """From now on, `import ttnn` and imports of its submodules give Cradle's."""
    own = importlib.import_module(".ttnn", __name__)
    if sys.modules.setdefault("ttnn", own) is not own:
        raise InputError("another ttnn has been imported already, and its users would keep it: "
                         f"{sys.modules['ttnn']!r}")


if TYPE_CHECKING:
    from .asserts import assert_close, assert_equal
    from .launch import run, save_case
    from .measuring import measure
    from .stand_ins import Drain, Feed, Forward, StandInKernel
else:
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'cradle' has no attribute '{name}'")
        modules = {"assert_close": ".asserts", "assert_equal": ".asserts", "measure": ".measuring",
                   "run": ".launch", "save_case": ".launch"}
        module = modules.get(name, ".stand_ins")
        return getattr(importlib.import_module(module, __name__), name)
