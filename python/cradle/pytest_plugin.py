"""The `device` fixture, and options that hold for every device that a test opens."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterator

import pytest

from .errors import InputError, require_list
from .report import sources_read
from .settings import defaults, folders

if TYPE_CHECKING:
    from .device import Device


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cradle")
    group.addoption("--cradle-no-sanitize", action="store_true",
                    help="do not look for races, stray accesses and never-written bytes")
    group.addoption("--cradle-sanitize", action="store_true",
                    help="look for them, whatever cradle.defaults says")
    group.addoption("--cradle-seed", type=int, metavar="N",
                    help="another legal schedule and delivery order")
    group.addoption("--cradle-device", metavar="BOARD", help="p150, p100 or n150")
    group.addoption("--cradle-kernel-path", action="append", default=[], metavar="DIR",
                    help="kernels here replace those of the same name")
    group.addoption("--cradle-fail-on-warnings", action="store_true",
                    help="a launch with a warning raises KernelError")
    group.addoption("--cradle-save", metavar="DIR",
                    help="save every launch on the device fixture as a case, under DIR")


def pytest_configure(config: pytest.Config) -> None:
    option = config.option
    defaults.sanitize &= not option.cradle_no_sanitize
    defaults.sanitize |= option.cradle_sanitize
    defaults.seed = option.cradle_seed or defaults.seed
    defaults.board = option.cradle_device or defaults.board
    defaults.fail_on_warnings |= option.cradle_fail_on_warnings
    try:
        defaults.kernel_paths = [*kernel_paths(config),
                                 *require_list(defaults.kernel_paths, "kernel_paths")]
    except InputError as error:
        raise pytest.UsageError(str(error)) from None


def kernel_paths(config: pytest.Config) -> list[str]:
    return folders("--cradle-kernel-path", [config.invocation_params.dir / path
                                            for path in config.option.cradle_kernel_path])


def pytest_testnodedown(node: Any) -> None:
    """Under pytest-xdist, the launches were the workers'."""
    sources_read.update(getattr(node, "workeroutput", {}).get("cradle_sources", ()))


pytest.hookimpl(optionalhook=True)(pytest_testnodedown)  # xdist may not be installed


def pytest_sessionfinish(session: pytest.Session) -> None:
    """Tests that passed on other kernels than those named have shown nothing."""
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["cradle_sources"] = list(sources_read)
    elif (config.option.cradle_kernel_path and session.exitstatus == pytest.ExitCode.OK
          and not config.option.collectonly):
        from .library import check_kernel_paths
        try:
            check_kernel_paths(kernel_paths(config), sources_read)
        except InputError as error:
            pytest.exit(str(error).replace("--kernel-path", "--cradle-kernel-path"),
                        pytest.ExitCode.USAGE_ERROR)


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
