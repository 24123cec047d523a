"""Warnings reach CI, and fail a case where that is asked for."""

import xml.etree.ElementTree as ElementTree

import pytest

import cradle as package
from project import CASE, KERNEL, fill


def test_a_suite_shows_its_warnings_everywhere(project):
    done = project.cradle("test . -D NO_BARRIER --seeds 2 --junit r.xml --json r.json")
    assert done.returncode == 0 and done.stdout.endswith("1 passed, 0 failed, 1 warning\n")
    case = ElementTree.parse(project.folder / "r.xml").find("*/testcase")
    assert case.find("properties/property").attrib == {"name": "warnings", "value": "1"}
    assert "warning: pending-at-exit" in case.findtext("system-err")
    assert project.json("r.json")["warnings"] == 1


def test_a_flag_makes_them_fail(project):
    assert project.cradle("run fill.yaml --fail-on-warnings").returncode == 0
    done = project.cradle("run fill.yaml -D NO_BARRIER --fail-on-warnings")
    assert done.returncode == 1 and "fill.yaml: fail: " in done.stdout
    assert project.cradle("test . -D NO_BARRIER --fail-on-warnings --junit r.xml").returncode == 1
    failure = ElementTree.parse(project.folder / "r.xml").find("*/testcase/failure")
    assert failure.get("message") == "pending-at-exit"


def test_an_expected_warning_never_fails(project):
    project.write({"fill.yaml": CASE + "expected_findings: [pending-at-exit]\n"})
    done = project.cradle("test . -D NO_BARRIER --fail-on-warnings")
    assert done.returncode == 0 and done.stdout.endswith("1 passed, 0 failed\n")


def test_a_setting_makes_them_fail(project, device):
    with pytest.warns(package.KernelWarning):
        fill(device, project.folder / "fill.cpp", NO_BARRIER=1)
    device.settings.fail_on_warnings = True
    with pytest.raises(package.KernelError, match="pending-at-exit"):
        fill(device, project.folder / "fill.cpp", NO_BARRIER=1)


def test_strict_needs_no_other_flag(project):
    project.write({"fill.cpp": KERNEL.replace("i < 16", "i < 15")})
    assert "uninitialized" in project.cradle("run fill.yaml --strict").stdout
