import signal

import pytest

from harness import Workbench
from project import Project

pytest_plugins = ["cradle.pytest_plugin"]

# A shell's background job ignores SIGINT, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
