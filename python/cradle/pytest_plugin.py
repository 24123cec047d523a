"""The `device` fixture, and options that hold for every device that a test opens."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterator

import pytest

from .settings import defaults

if TYPE_CHECKING:
    from .device import Device


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cradle")
    group.addoption("--cradle-sanitize", action="store_true",
                    help="find races and never-written bytes")
    group.addoption("--cradle-seed", type=int, metavar="N",
                    help="another legal schedule and delivery order")
    group.addoption("--cradle-device", metavar="BOARD", help="p150, p100 or n150")
    group.addoption("--cradle-kernel-path", action="append", default=[], metavar="DIR",
                    help="look for kernel_source here first")
    group.addoption("--cradle-save", metavar="DIR",
                    help="save every launch on the device fixture as a case, under DIR")


def pytest_configure(config: pytest.Config) -> None:
    option = config.option
    defaults.sanitize |= option.cradle_sanitize
    defaults.seed = option.cradle_seed or defaults.seed
    defaults.board = option.cradle_device or defaults.board
    defaults.kernel_paths[:0] = map(os.path.abspath, option.cradle_kernel_path)


@pytest.fixture
def device_params(request: pytest.FixtureRequest) -> dict[str, Any]:
    """open_device's keywords. As in tt-metal, a test sets them by indirect parametrization."""
    return dict(getattr(request, "param", {}))


@pytest.fixture
def device(request: pytest.FixtureRequest, device_params: dict[str, Any],
           tmp_path: Path) -> Iterator[Device]:
    """A fresh device. Launches with findings are saved under the test's tmp_path."""
    from .device import manage_device  # sessions that never ask for it do not load NumPy

    saving: dict[str, Any] = {"save_to": defaults.save_to or tmp_path}
    if request.config.option.cradle_save:
        folder = request.config.invocation_params.dir / request.config.option.cradle_save
        saving = {"save_to": folder / re.sub(r"[^\w.-]+", "_", request.node.nodeid).strip("_."),
                  "save_all": True}
    with manage_device(**{**saving, **device_params}) as opened:
        yield opened
