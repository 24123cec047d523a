"""The kernel that the user named is the one that runs."""

import os
import subprocess
import sys

import numpy as np
import pytest

import cradle as package
from cradle import ttnn
from harness import ROOT
from project import CASE, HEADER, KERNEL, WRONG_HEADER, WRONG_KERNEL, fill

IDLE_CASE = "kernels: [{kernel_source: idle.cpp, config: reader, core_ranges: [0, 0]}]"


def case_of(source):
    return CASE.replace("fill.cpp", str(source))


@pytest.mark.parametrize("source",
                         ["src/op/fill.cpp", "{}/src/op/fill.cpp", "src/../src/op/fill.cpp"])
@pytest.mark.parametrize("replacement",
                         ["mine/fill.cpp", "mine/op/fill.cpp", "mine/src/op/fill.cpp"])
def test_any_tail_of_the_path_replaces_a_kernel(project, source, replacement):
    project.write({"a.yaml": case_of(source.format(project.folder)), "src/op/fill.cpp": KERNEL,
                   "src/op/value.h": HEADER, replacement: WRONG_KERNEL})
    done = project.cradle("run a.yaml --kernel-path mine --json r.json")
    assert done.returncode == 1 and f"op/fill.cpp: note: replaced by {replacement}" in done.stdout
    assert [entry["by"] for entry in project.json("r.json")["replaced"]] == [replacement]


def test_the_longest_tail_wins(project):
    project.write({"op/a.yaml": CASE, "op/fill.cpp": WRONG_KERNEL, "op/value.h": HEADER,
                   "mine/fill.cpp": WRONG_KERNEL, "mine/op/fill.cpp": KERNEL})
    done = project.cradle("test op --kernel-path mine")
    assert done.returncode == 0 and "op/fill.cpp replaced by mine/op/fill.cpp" in done.stdout


@pytest.mark.parametrize("command", ["run fill.yaml", "test fill.yaml", "profile fill.yaml",
                                     "disasm fill.yaml", "debug fill.yaml"])
def test_a_folder_that_supplies_nothing_is_an_error(project, command):
    project.write({"mine/Fill.cpp": WRONG_KERNEL, "mine/unrelated.cpp": KERNEL})
    project.assert_refused(f"{command} --kernel-path mine",
                           "the nearest match is mine/Fill.cpp, for fill.cpp")


def test_every_folder_must_supply_something(project):
    project.write({"first/fill.cpp": KERNEL, "second/fill.cpp": WRONG_KERNEL})
    project.assert_refused("run fill.yaml --kernel-path first --kernel-path second",
                           "second: --kernel-path supplies no kernel")


def test_a_header_that_is_passed_over_is_an_error(project):
    project.write({"mine/value.h": WRONG_HEADER, "mine/other.cpp": "void kernel_main() {}",
                   "other.yaml": case_of("other.cpp").replace(", expect: {fill: 7}", "")})
    done = project.cradle("test . --kernel-path mine")
    assert done.returncode == 2 and "the compiler finds value.h first" in done.stdout


@pytest.mark.parametrize("supplied", ["fill.cpp", "value.h"])
def test_shards_are_taken_together(project, supplied):
    project.write({"a.yaml": IDLE_CASE,
                   "idle.cpp": "void kernel_main() {}", "mine/keep": ""})
    (project.folder / supplied).rename(project.folder / "mine" / supplied)
    project.write({"mine/value.h": WRONG_HEADER})
    assert project.cradle("test . --kernel-path mine --shard 1/2").returncode == 0
    assert project.cradle("test . --kernel-path mine --shard 2/2").returncode == 1


def test_the_command_that_repeats_a_case_has_only_the_folders_that_it_uses(project):
    project.write({"fill.cpp": WRONG_KERNEL, "mine/idle.cpp": "void kernel_main() {}",
                   "a.yaml": IDLE_CASE})
    done = project.cradle("test . --kernel-path mine")
    assert done.returncode == 1 and "cradle run ./fill.yaml\n" in done.stdout


def test_python_replaces_a_kernel_that_has_an_absolute_path(project, device):
    project.write({"mine/fill.cpp": WRONG_KERNEL})
    device.settings.kernel_paths = [project.folder / "mine"]
    assert np.all(fill(device, project.folder / "fill.cpp") == 8)
    assert "replaced by" in device.last_report.text


@pytest.mark.parametrize("setting", ["kernel_paths", "include_paths"])
@pytest.mark.parametrize("value, complaint", [("tests", "must be a list"), (ROOT, "must be a list"),
                                              (["absent"], "'absent' is not a folder")])
def test_python_refuses_what_is_no_list_of_folders(project, device, setting, value, complaint):
    with pytest.raises(package.InputError, match=complaint):
        ttnn.open_device(**{setting: value})
    setattr(device.settings, setting, value)
    with pytest.raises(package.InputError, match=complaint):
        fill(device, project.folder / "fill.cpp")


@pytest.mark.parametrize("workers", [[], ["-n", "2"]])
@pytest.mark.parametrize("name, status, said", [
    ("mine/fill.cpp", 0, "2 passed"),
    ("mine/fil.cpp", 4, "the nearest match is"),
    ("other/fill.cpp", 4, "is not a folder"),
])
def test_a_pytest_run_must_use_its_kernel_path(project, workers, name, status, said):
    project.write({name: KERNEL, "test_it.py": (
        "from project import fill\n"
        "def test_launch(device): assert fill(device, 'fill.cpp').all()\n"
        "def test_no_launch(device): assert device.id() == 0\n")})
    path = os.pathsep.join(str(ROOT / folder) for folder in ("python", "tests"))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "cradle.pytest_plugin", "--cradle-kernel-path=mine",
         *workers], cwd=project.folder, env={**os.environ, "PYTHONPATH": path}, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
    assert done.returncode == status and said in done.stdout, done.stdout


def test_python_refuses_a_header_that_is_passed_over(project, device):
    project.write({"mine/value.h": WRONG_HEADER})
    device.settings.kernel_paths = [project.folder / "mine"]
    with pytest.raises(package.InputError, match="the compiler finds .*value.h first"):
        fill(device, project.folder / "fill.cpp")


def test_a_saved_launch_runs_the_kernel_that_replaced_its_own(project, device):
    project.write({"mine/fill.cpp": WRONG_KERNEL})
    device.settings.kernel_paths = [project.folder / "mine"]
    device.settings.save_to, device.settings.save_all = project.folder / "saved", True
    fill(device, project.folder / "fill.cpp")
    assert project.cradle("run saved/launch1/case.json --out out").returncode == 0
    assert np.all(np.load(project.folder / "out/io_tensors[0].npy") == 8)


def test_running_a_case_follows_the_defaults(project, monkeypatch):
    project.write({"mine/fill.cpp": WRONG_KERNEL})
    monkeypatch.setattr(package.defaults, "kernel_paths", [project.folder / "mine"])
    with pytest.raises(package.KernelError, match="replaced by"):
        package.run(project.folder / "fill.yaml")
    assert package.run(project.folder / "fill.yaml", kernel_path=[]).status == "pass"
