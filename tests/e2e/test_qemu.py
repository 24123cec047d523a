"""QEMU's process: what happens when either side dies, and what --emit keeps."""

import json
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from harness import CRADLE, ROOT, cradle, kernel, kernel_text
from processes import children, eventually, is_alive, programs

COPY = ROOT / "kernels" / "copy" / "copy.yaml"


@pytest.fixture
def endless(bench):
    """A running `cradle`, and the process number of its QEMU."""
    bench.source("endless.cpp", kernel_text("qemu/endless.cpp"))
    case = bench.case(kernels=[kernel("endless.cpp")], instruction_limit=10**12)
    (bench.folder / "tmp").mkdir()
    command = [CRADLE, "run", case, "--json", bench.folder / "report.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          env={**os.environ, "TMPDIR": str(bench.folder / "tmp")}) as process:
        assert "started" in process.stdout.readline()
        [qemu] = programs(process.pid)
        yield process, qemu
        process.kill()
    assert not list((bench.folder / "tmp").iterdir())


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_if_qemu_dies_the_status_is_3(bench, endless, how):
    process, qemu = endless
    os.kill(qemu, how)
    assert process.wait(60) == 3
    assert "QEMU" in process.stderr.read()
    assert json.loads((bench.folder / "report.json").read_text())["status"] == "error"


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_qemu_does_not_outlive_cradle(endless, how):
    process, qemu = endless
    process.send_signal(how)
    eventually(lambda: not is_alive(qemu))


def test_qemu_does_not_outlive_its_supervisor(endless):
    process, qemu = endless
    os.kill(*children(process.pid), signal.SIGKILL)
    assert process.wait(60) == 3
    eventually(lambda: not is_alive(qemu))


def test_qemu_runs_in_its_sandbox(endless):
    _, qemu = endless
    assert "Seccomp:\t2" in Path(f"/proc/{qemu}/status").read_text()
    sockets = [file for file in Path(f"/proc/{qemu}/fd").iterdir() if "socket" in os.readlink(file)]
    assert [file.name for file in sockets] == ["6"], "it has only the one to the host"


def test_a_missing_qemu_is_named(tmp_path):
    for folder in os.environ["PATH"].split(":"):
        for tool in Path(folder).glob("riscv64-*"):
            if not (tmp_path / tool.name).exists():
                (tmp_path / tool.name).symlink_to(tool)
    done = cradle("run", COPY, env={**os.environ, "PATH": str(tmp_path)})
    assert done.returncode == 3
    assert "qemu-system-riscv32 is not installed" in done.stderr


def test_what_emit_keeps_repeats_the_run(bench):
    bench.source("fill.cpp", kernel_text("qemu/squares.cpp"))
    shard = {"strategy": "height", "shape": [1, 8], "core_ranges": [[0, 0, 0, 0]]}
    out = {"dtype": "uint32", "shape": [1, 8], "memory": "l1", "shard": shard}
    case = bench.case(tensors={"out": out}, kernels=[kernel("fill.cpp", tensors=["out"])])
    kept = bench.folder / "kept, with a comma"
    bench.run(case, "--emit", kept).assert_clean()
    assert (kept / "fill.ncrisc.elf").read_bytes().startswith(b"\x7fELF")
    subprocess.run(["sh", kept / "qemu.sh"], check=True, timeout=60)
    assert (np.arange(8, dtype=np.uint32) ** 2).tobytes() in (kept / "dumps.bin").read_bytes()
