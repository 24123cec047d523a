import pytest

from harness import Workbench
from project import Project

pytest_plugins = ["cradle.pytest_plugin"]


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
