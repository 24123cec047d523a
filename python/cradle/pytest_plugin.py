"""The fixtures of devices, and options that hold for every device that a test opens."""

from __future__ import annotations

import os
import re
import sys
from typing import TYPE_CHECKING, Any, Iterator

import pytest

from . import replace_ttnn
from .errors import InputError, require_list
from .folders import folder_name
from .report import sources_read
from .settings import defaults, folders

if TYPE_CHECKING:
    from .device import Device

pytest_plugins = ["cradle.pytest_measuring", "cradle.pytest_unmodelled"]

# Those of device_params that tt-metal's fixtures do not pass on to open_device.
FIXTURE_PARAMETERS = {"dispatch_core_axis", "dispatch_core_type", "fabric_config", "fabric_manager",
                      "fabric_router_config", "fabric_tensix_config", "reliability_mode",
                      "require_exact_physical_num_devices"}


def grid(text: str) -> tuple[int, int]:
    columns, rows = text.split("x")
    return int(columns), int(rows)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cradle")
    group.addoption("--cradle", action="store_true", help="make `import ttnn` give Cradle's")
    group.addoption("--cradle-no-sanitize", action="store_true",
                    help="do not look for races, stray accesses and never-written bytes")
    group.addoption("--cradle-sanitize", action="store_true",
                    help="look for them, whatever cradle.defaults says")
    group.addoption("--cradle-seed", type=int, metavar="N",
                    help="another legal schedule and delivery order")
    group.addoption("--cradle-device", metavar="BOARD", help="p150, p100 or n150")
    group.addoption("--cradle-grid", type=grid, metavar="XxY", help="the cores, such as 13x10")
    group.addoption("--cradle-kernel-path", action="append", default=[], metavar="DIR",
                    help="kernels here replace those of the same name")
    group.addoption("--cradle-fail-on-warnings", action="store_true",
                    help="a launch with a warning raises KernelError")
    group.addoption("--cradle-save", metavar="DIR",
                    help="save every launch as a case, under DIR")


def set_up_imports(config: pytest.Config, option: Any) -> None:
    """What a conftest.py may need as it is imported: the board, and with --cradle, ttnn.

    In a checkout of tt-metal, --cradle also sets what tt-metal's tests count on.
    """
    defaults.board = option.cradle_device or defaults.board
    defaults.grid = option.cradle_grid or defaults.grid
    if not option.cradle:
        return
    if (config.rootpath / "tt_metal" / "hw").is_dir():
        os.environ.setdefault("TT_METAL_HOME", str(config.rootpath))
        sys.path.append(str(config.rootpath))
    try:
        replace_ttnn()
        sys.modules["ttnn"].get_arch_name()  # refuses an unknown board before any conftest.py asks
    except InputError as error:
        raise pytest.UsageError(f"--cradle: {error}") from None


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    set_up_imports(early_config, early_config.known_args_namespace)


def pytest_configure(config: pytest.Config) -> None:
    option = config.option
    set_up_imports(config, option)  # the hook above is missed if a conftest.py names the plugin
    defaults.sanitize &= not option.cradle_no_sanitize
    defaults.sanitize |= option.cradle_sanitize
    defaults.seed = defaults.seed if option.cradle_seed is None else option.cradle_seed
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


def saving(request: pytest.FixtureRequest) -> dict[str, Any]:
    """The settings that say where launches are saved: a test's, or those of a shared device."""
    if request.config.option.cradle_save:
        folder = request.config.invocation_params.dir / request.config.option.cradle_save
        name = re.sub(r"[^\w.-]+", "_", request.node.nodeid).strip("_.")
        return {"save_to": folder / folder_name(name), "save_all": True}
    shared = request.getfixturevalue("tmp_path_factory").getbasetemp() / "cradle"
    if defaults.save_to and defaults.save_to != shared:
        return {"save_to": defaults.save_to}
    is_test = request.scope == "function"
    return {"save_to": request.getfixturevalue("tmp_path") if is_test else shared}


def set_default_saving(request: pytest.FixtureRequest) -> Iterator[None]:
    """For the devices of a project's own fixtures, in a run that is known to be for Cradle."""
    with pytest.MonkeyPatch.context() as patch:
        if request.config.option.cradle or request.config.option.cradle_save:
            for name, value in saving(request).items():
                patch.setattr(defaults, name, value)
        yield


@pytest.fixture(autouse=True, scope="session")
def _cradle_shared_saving(request: pytest.FixtureRequest) -> Iterator[None]:
    yield from set_default_saving(request)


@pytest.fixture(autouse=True)
def _cradle_saving(request: pytest.FixtureRequest) -> Iterator[None]:
    yield from set_default_saving(request)


@pytest.fixture
def device(request: pytest.FixtureRequest, device_params: dict[str, Any]) -> Iterator[Device]:
    """A fresh device. Launches with findings are saved under the test's tmp_path."""
    from .device import manage_device  # sessions that never ask for it do not load NumPy
    from .system import set_fabric_config

    set_fabric_config(device_params.get("fabric_config") or None)
    own = {name: value for name, value in device_params.items() if name not in FIXTURE_PARAMETERS}
    with manage_device(**{**saving(request), **own}) as opened:
        yield opened


@pytest.fixture
def mesh_device(request: pytest.FixtureRequest, device_params: dict[str, Any]) -> Device:
    """The test's `device`. As in tt-metal, a parameter gives its shape or its number of chips."""
    from .mesh_shapes import require_one_chip

    shape = getattr(request, "param", 1)
    require_one_chip((1, shape) if isinstance(shape, int) else shape, "a mesh")
    opened: Device = request.getfixturevalue("device")
    return opened
