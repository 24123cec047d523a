"""Tests and scripts that say `import ttnn` themselves."""

import os
import subprocess
import sys

import pytest

import harness

CONFTEST = """
import ttnn
from ttnn.device import Arch
from project.helpers import ARCH
assert ttnn.get_dram_alignment() == 32
"""

TESTS = """
import os

import pytest
import ttnn
from project.helpers import ARCH

FABRIC = [{"fabric_config": ttnn.FabricConfig.FABRIC_1D},
          {"fabric_config": ttnn.FabricConfig.DISABLED, "l1_small_size": 0}]

def test_machine(device, request):
    assert ARCH == "wormhole_b0" and ttnn.device.is_wormhole_b0(device)
    assert ttnn.cluster.get_cluster_type() == ttnn.cluster.ClusterType.N150
    assert device.core_grid == ttnn.CoreGrid(x=8, y=9)
    assert os.environ["TT_METAL_HOME"] == str(request.config.rootpath)

@pytest.mark.parametrize("device_params", FABRIC, indirect=True)
def test_fabric(mesh_device):
    assert mesh_device.get_num_devices() == 1

@pytest.mark.parametrize("mesh_device", [(2, 4)], indirect=True)
def test_mesh(mesh_device):
    assert False

def test_submesh(mesh_device):
    mesh_device.create_submesh(ttnn.MeshShape(1, 2))

def test_own_device(tmp_path):
    assert ttnn.CreateDevice(0).settings.save_to == tmp_path

def test_operation():
    ttnn.matmul
"""


VERDICTS = """
import unittest

import pytest
import cradle
import ttnn

@pytest.fixture(scope="module")
def shared():
    return ttnn.open_device()

def test_pass_shared_device(shared):
    assert shared.settings.save_to

@pytest.mark.parametrize("device_params", [{"fabric_config": False}], True, ids=["x" * 300])
def test_pass_no_fabric(device):
    device.settings.save_to.mkdir(parents=True, exist_ok=True)

def test_pass_refusals():
    with pytest.raises(RuntimeError, match="starts past its end") as raised:
        ttnn.CoreRange((1, 1), (0, 0))
    assert raised.type is cradle.InputError
    with pytest.raises(cradle.NotModelledError):
        ttnn.matmul

def test_fail_refusal_of_an_operation():
    with pytest.raises(RuntimeError):
        ttnn.matmul(1, 2)

def test_fail_before_fabric():
    try:
        assert False
    finally:
        ttnn.distributed_context_barrier()

def test_fail_misspelt_fabric():
    ttnn.set_fabric_config("DISABLED")

def test_skip_refusal_of_a_mesh():
    pytest.raises(Exception, ttnn.open_mesh_device, ttnn.MeshShape(1, 2))

class TestCase(unittest.TestCase):
    def test_skip(self):
        ttnn.all_gather()
"""


def python(folder, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(harness.ROOT / "python"), "COLUMNS": "200"}
    environment.pop("TT_METAL_HOME", None)
    done = subprocess.run([sys.executable, "-B", *arguments], cwd=folder, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment)
    return done.returncode, done.stdout


@pytest.fixture
def checkout(tmp_path):
    """Laid out as tt-metal's is."""
    for folder in ("tt_metal/hw", "ttnn", "project", "tests"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --import-mode=importlib\n")
    (tmp_path / "project/helpers.py").write_text("import ttnn\nARCH = ttnn.get_arch_name()\n")
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "tests/test_some.py").write_text(TESTS)
    return tmp_path / "tests"


@pytest.mark.parametrize("workers", [[], ["-n2"]])
def test_a_checkout_runs_and_skips_only_what_needs_more_chips(checkout, workers):
    _, output = python(checkout, "-m", "pytest", "-p", "cradle.pytest_plugin", "--cradle",
                       "--cradle-device=n150", "--cradle-grid=8x9", "-rsf", *workers)
    assert "1 failed, 3 passed, 3 skipped" in output, output
    assert "Cradle does not model ttnn.matmul" in output
    skips = [line for line in output.splitlines() if line.startswith("SKIPPED")]
    for need in ("fabric (FabricConfig.FABRIC_1D)", "a mesh of shape [2, 4]", "a submesh"):
        assert any(f"this needs {need}" in line and "test_some.py" in line for line in skips), skips


@pytest.mark.parametrize("flags", [[], ["-n2", "--cradle-save=saved"]])
def test_what_cradle_lacks_neither_passes_a_test_nor_hides_a_failure(tmp_path, flags):
    (tmp_path / "test_verdicts.py").write_text(VERDICTS)
    (tmp_path / "test_module.py").write_text("import ttnn\nttnn.FabricNodeId()\n")
    _, output = python(tmp_path, "-m", "pytest", "-p", "cradle.pytest_plugin", "--cradle", "-rsf",
                       *flags)
    assert "3 failed, 3 passed, 3 skipped" in output, output
    assert output.count("FAILED test_verdicts.py::test_fail") == 3
    assert "test_module.py:1: Cradle models one chip, and this needs fabric" in output


@pytest.mark.parametrize("at_import", [False, True])
def test_a_conftest_that_needs_more_chips_skips_only_its_own_tests(tmp_path, at_import):
    (tmp_path / "multi").mkdir()
    (tmp_path / "multi/conftest.py").write_text(f"""if True:
        import pytest, ttnn
        def open_mesh():
            return ttnn.open_mesh_device(ttnn.MeshShape(1, 2))
        mesh = pytest.fixture(scope="session", name="mesh")(open_mesh)
        {at_import} and open_mesh()""")
    (tmp_path / "multi/test_mesh.py").write_text("def test_mesh(mesh): assert False")
    (tmp_path / "test_chip.py").write_text("def test_chip(device): assert device.id() == 0")
    _, output = python(tmp_path, "-m", "pytest", "-p", "cradle.pytest_plugin", "--cradle", "-rs")
    is_error = at_import and pytest.version_tuple < (8,)
    assert ("1 error" if is_error else "1 passed, 1 skipped") in output, output
    assert "this needs a mesh of shape [1, 2]" in output


def test_an_unknown_board_is_a_usage_error(checkout):
    status, output = python(checkout, "-m", "pytest", "-p", "cradle.pytest_plugin", "--cradle",
                            "--cradle-device=n151")
    assert status == pytest.ExitCode.USAGE_ERROR and "n151" in output and "Traceback" not in output


@pytest.mark.parametrize("recipe", ["cradle.replace_ttnn()",
                                    "from cradle import ttnn; sys.modules['ttnn'] = ttnn"])
def test_a_script_imports_submodules(tmp_path, recipe):
    status, output = python(tmp_path, "-c", f"""if True:
        import sys, cradle
        {recipe}
        import ttnn.types
        from ttnn.device import Arch
        from ttnn._ttnn.multi_device import SystemMeshDescriptor
        from cradle.ttnn.device import is_blackhole
        assert ttnn is cradle.ttnn and Arch is ttnn.Arch and ttnn.types.Tile is ttnn.Tile
        assert is_blackhole() and SystemMeshDescriptor().shape().mesh_size() == 1
        import ttnn.graph""")
    assert status == 1 and "ImportError: Cradle does not model ttnn.graph." in output, output


def test_the_real_ttnn_is_neither_replaced_nor_disturbed(tmp_path):
    (tmp_path / "ttnn").mkdir()
    (tmp_path / "ttnn/device.py").write_text("print('the real one')")
    status, output = python(tmp_path, "-c",
                            "import cradle.ttnn, ttnn.device; cradle.replace_ttnn()")
    assert status == 1 and "the real one" in output and "another ttnn has been imported" in output
