import pytest

from harness import Workbench

pytest_plugins = ["cradle.pytest_plugin"]


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path)
