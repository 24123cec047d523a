"""libcradle in other people's processes: their signals, streams, threads and forks."""

import os
import signal
import subprocess
import sys
import time

import pytest

from harness import ROOT, kernel
from processes import children, is_alive, programs

HERE = ROOT / "tests" / "e2e" / "embedding"
COPY = ROOT / "kernels" / "copy" / "copy.yaml"


def start(habit, case, **options):
    return subprocess.Popen([sys.executable, "-Bu", HERE / "host.py", habit, case],
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, **options)


@pytest.fixture(autouse=True)
def package(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}/python:{ROOT}/tests")


@pytest.mark.parametrize("habit", [
    "ignores_sigchld", "waits_for_every_child", "blocks_signals", "has_a_fast_timer",
    "closes_its_streams", "forks", "uses_four_threads", "forks_during_a_run",
    "shares_a_device_among_threads", "forks_with_a_device", "forks_during_a_launch",
])
def test_a_host_with_habits_compiles_and_runs(tmp_path, habit):
    with start(habit, COPY, env={**os.environ, "CRADLE_CACHE_DIR": str(tmp_path)}) as host:
        try:
            assert host.wait(200) == 0
        finally:
            host.kill()


def test_a_killed_host_leaves_no_temporary_file(tmp_path):
    with start("is_killed", COPY, env={**os.environ, "TMPDIR": str(tmp_path)}) as host:
        assert host.wait(200) == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == []


def test_qemu_ends_with_its_host_though_a_fork_of_that_lives_on(bench):
    case = bench.case(kernels=[kernel(str(HERE / "endless.cpp"))], instruction_limit=10**12)
    with start("forks_when_told", case) as host:
        try:
            assert b"started" in host.stdout.readline()
            [supervisor], [qemu] = children(host.pid), programs(host.pid)
            host.stdin.write(b"\n")
            assert b"forked" in host.stdout.readline()
            [fork] = set(children(host.pid)) - {supervisor}
        finally:
            host.kill()
        deadline = time.monotonic() + 60
        while is_alive(qemu) or is_alive(supervisor):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        assert is_alive(fork)
