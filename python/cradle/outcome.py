"""What a report becomes in Python: an error, a warning, or nothing."""

from __future__ import annotations

import warnings

from .errors import KernelError, KernelWarning
from .library import Outcome


def raise_or_warn(outcome: Outcome, advice: str = "", stacklevel: int = 3) -> None:
    """`advice` is on debugging it, so it goes only with findings."""
    __tracebackhide__ = True  # pytest then shows the user's call
    report = outcome.report
    warned = any(entry["severity"] == "warning" and not entry["expected"]
                 for entry in report.json["findings"])
    advised = advice and (outcome.error is KernelError or "saved" in report.json)
    message = "\n".join([outcome.message, *([advice] if advised else [])])
    if outcome.error:
        raise outcome.error(message, report)
    if warned:
        warnings.warn(KernelWarning(message), stacklevel=stacklevel)
