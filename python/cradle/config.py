"""ttnn's switches for its own logs and reports. Tests save and set them; Cradle reads none."""

from __future__ import annotations

from contextlib import contextmanager
from typing import Iterator


class Config:
    enable_fast_runtime_mode = True
    enable_comparison_mode = False
    enable_detailed_buffer_report = False
    enable_graph_report = False
    enable_logging = False
    enable_model_cache = False
    throw_exception_on_fallback = False
    report_name = None
    report_path = None

    def __init__(self, other: Config | None = None) -> None:
        if other:
            vars(self).update(vars(other))


@contextmanager
def manage_config(name: str, value: object) -> Iterator[None]:
    from .ttnn import CONFIG  # which tests replace

    earlier = getattr(CONFIG, name)
    setattr(CONFIG, name, value)
    try:
        yield
    finally:
        setattr(CONFIG, name, earlier)
