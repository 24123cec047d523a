"""Forms that Cradle takes and ttnn does not, so that a test would fail on a card."""

from __future__ import annotations

import inspect
import os
import warnings

PACKAGE = os.path.dirname(__file__) + os.sep


class PortabilityWarning(UserWarning):
    """Cradle goes on, where ttnn would refuse."""


def users_line() -> tuple[str, int]:
    """The innermost call that is neither in this package nor in a dataclass's generated code."""
    frame = inspect.currentframe()
    while frame and (frame.f_code.co_filename.startswith(PACKAGE) or
                     frame.f_globals.get("__package__") == __package__):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)


def warn(message: str) -> None:
    warnings.warn_explicit(message, PortabilityWarning, *users_line())
