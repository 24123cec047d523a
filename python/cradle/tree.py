"""Finds the bin/, lib/ and share/ that belong to this copy of the package."""

import os
from pathlib import Path

from .errors import CradleError

LIBRARY = "lib/libcradle.so.1"


def find_tree() -> Path:
    package = Path(__file__).resolve().parent
    in_wheel = package / "prefix"
    installed = package / "../../../.."  # from PREFIX/share/cradle/python/cradle
    in_checkout = package / "../.." / os.environ.get("CRADLE_BUILD", "build")
    for tree in (in_wheel, in_checkout, installed):
        if (tree / LIBRARY).exists():
            return tree.resolve()
    raise CradleError(f"there is no {LIBRARY} for {package}: run `make` in the checkout")
