"""A device keeps its QEMU from launch to launch, and no launch can tell."""

import ctypes
import gc
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import cradle
import harness
from cradle import ttnn, worker
from launches import addition, buffers, first_cores
from probe import INLINE, MOVE, NO_BARRIER, VALUES, interrupt_a_launch, probe, tile
from processes import children, eventually, is_alive, programs, state_and_parent

KERNELS = harness.TEST_KERNELS / "resident"
QEMU = "qemu-system-riscv32"
DEADLOCK, UNMAPPED, STRAY, SPIN, ENDLESS, INTERRUPT, OVER_CODE = range(7)


def program(tensor, source, args, count=1, configs=(ttnn.ReaderConfigDescriptor,), **keys):
    ranges, cores = first_cores(count)
    kernels = [ttnn.KernelDescriptor(source, core_ranges=ranges, config=config(), **keys,
                                     runtime_args=[(core, args) for core in cores])
               for config in configs]
    return [tensor, tensor], ttnn.ProgramDescriptor(kernels, cbs=buffers(ranges, [0]))


def clocks(tensor, rounds, work, count=1):
    return program(tensor, KERNELS / "clocks.cpp", [rounds, work], count,
                   (ttnn.ReaderConfigDescriptor, ttnn.WriterConfigDescriptor))


def mishap(tensor, which):
    return program(tensor, KERNELS / "mishaps.cpp", [which])


def attempt(launch):
    try:
        ttnn.generic_op(*launch)
    except cradle.KernelError as error:
        return {finding["kind"] for finding in error.report.json["findings"]}
    return set()


def moves(device, number=0):
    target = ttnn.generic_op(*probe(MOVE, tile(device, VALUES[:32] + number), tile(device)))
    return np.array_equal(target.to_numpy(), VALUES[:32] + number)


@pytest.fixture
def qemus():
    """Lists those that the test has running."""
    gc.collect()
    others = set(programs(os.getpid()))
    return lambda: sorted(set(programs(os.getpid())) - others)


@pytest.fixture
def wrap_qemu(tmp_path, monkeypatch):
    def wrap(line):
        (tmp_path / QEMU).write_text(f'#!/bin/sh\n{line}\nexec {shutil.which(QEMU)} "$@"\n')
        (tmp_path / QEMU).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return wrap


def other_work(device, scratch):
    """A hundred launches that leave translated code, TLBs, timers and the plugin in use."""
    usual = device.settings.sanitize, device.settings.estimate, device.settings.seed
    for number in range(20):
        device.settings.sanitize, device.settings.estimate = number % 3 > 0, number % 4 == 1
        device.settings.seed = number % 2 * number
        ttnn.generic_op(*addition(device, 1 + number % 3))
        ttnn.generic_op(*clocks(scratch, 3 + number, 1000 * number, 1 + number % 2))
        ttnn.generic_op(*clocks(scratch, 2, 0, 5))
        assert attempt(mishap(scratch, [DEADLOCK, UNMAPPED, SPIN][number % 3]))
        assert moves(device, number)
    device.settings.sanitize, device.settings.estimate, device.settings.seed = usual


@pytest.mark.parametrize("settings", [{}, {"sanitize": False}, {"estimate": True, "stats": True},
                                      {"seed": 5}], ids=str)
def test_the_hundredth_launch_is_as_the_first(settings, qemus, tmp_path, capsys):
    """The long ones pass many ticks, and the 100 million instructions of QEMU's own timer."""
    def record(launch, traced):
        capsys.readouterr()
        with cradle.measure("launch", trace=tmp_path if traced else None) as measurement:
            attempt(launch)
        output = launch[0][-1].to_numpy().tobytes()
        return (device.last_report.json, capsys.readouterr().out, output,
                [path.read_text() for path in measurement.files])

    def subjects():
        scratch, source = tile(device, VALUES[:32]), tile(device, VALUES[:32])
        return [(clocks(scratch, 64, 800_000), False), (clocks(scratch, 64, 800_000), True),
                (clocks(scratch, 4000, 4000, 5), False), (addition(device, 3), True),
                (probe(NO_BARRIER, source, scratch), True), (mishap(scratch, SPIN), True)]

    first = []
    for index in range(6):
        with ttnn.manage_device(**settings) as device:
            first.append(record(*subjects()[index]))
    assert all(printed for _, printed, _, _ in first[:3])
    assert first[3][3] and first[4][0]["findings"]
    with ttnn.manage_device(**settings) as device:
        launches = subjects()
        other_work(device, tile(device, VALUES[:32]))
        kept = qemus()
        for _ in range(2):
            assert [record(*launch) for launch in launches] == first
        assert qemus() == kept and len(kept) == 2


@pytest.mark.quick
def test_launches_share_a_qemu_for_each_size_until_the_device_is_closed(qemus):
    with ttnn.manage_device() as device:
        assert qemus() == [] and moves(device)
        small = qemus()
        for count in 1, 9, 4, 16, 2:
            assert (ttnn.generic_op(*addition(device, count, count)).to_numpy() == count + 2).all()
        both = qemus()
        assert len(small) == 1 and len(both) == 2 and small[0] in both
    assert not any(map(is_alive, both)) and qemus() == []


def test_the_programs_of_a_case_share_one(bench, wrap_qemu, tmp_path):
    wrap_qemu(f"echo >> {tmp_path}/starts")
    case = bench.case(programs=[
        {"cbs": [harness.cb(0, 4096, 2)],
         "kernels": [harness.kernel(str(KERNELS / "clocks.cpp"), config, runtime_args=[rounds, 9])
                     for config in ("reader", "writer")]} for rounds in (5, 9, 5)])
    result = bench.run(case)
    result.assert_clean()
    assert result.printed()[:2] == result.printed()[4:] != result.printed()[2:4]
    assert (tmp_path / "starts").read_text() == "\n"


@pytest.mark.parametrize("flags", [["--stats"], ["--no-sanitize"]])
def test_the_counters_start_again_with_each_launch(bench, flags):
    same = {"kernels": [harness.kernel(str(KERNELS / "counters.cpp"))]}
    result = bench.run(bench.case(programs=[same] * 3), *flags)
    result.assert_clean()
    launches = np.array(result.printed(), dtype=np.int64).reshape(3, 2, 6)
    assert (launches == launches[0]).all()
    earlier, later = launches[0]
    assert (later[:3] > earlier[:3]).all() and not launches[..., 3:].any()


def test_a_read_of_a_counter_is_one_instruction_though_it_traps(bench):
    text = (KERNELS / "counters.cpp").read_text()
    bench.source("trapping.cpp", text)
    bench.source("plain.cpp", text.replace('"cycle', '"time').replace('"instret', '"time'))
    programs = [{"kernels": [harness.kernel(name)]} for name in ("trapping.cpp", "plain.cpp")]
    trapping, plain = bench.run(bench.case(programs=programs), "--stats").report["riscs"]
    assert trapping["instructions"] == plain["instructions"]


def test_an_edit_between_launches_is_seen(device, tmp_path, capsys):
    """The images have one size and address, and the files are so old that their times count."""
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir(), second.mkdir()
    (second / "number.h").write_text("#define NUMBER 1")
    device.settings.include_paths = [first, second]
    launch = program(tile(device), '#include <number.h>\n#include "api/debug/dprint.h"\n'
                     "void kernel_main() { DPRINT << NUMBER << ENDL(); }", [], source_type=INLINE)

    def printed():
        ttnn.generic_op(*launch)
        return capsys.readouterr().out.split()[-1]

    time.sleep(4)
    assert [printed() for _ in range(4)] == ["1"] * 4
    before = (second / "number.h").stat()
    (second / "number.h").write_text("#define NUMBER 2")
    os.utime(second / "number.h", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [printed() for _ in range(3)] == ["2"] * 3
    (first / "number.h").write_text("#define NUMBER 3")
    assert printed() == "3"
    (first / "number.h").unlink()
    assert printed() == "2"


@pytest.mark.filterwarnings("ignore::cradle.KernelWarning")  # no card has room for them
def test_images_give_way_when_many_have_gathered(device, qemus, capsys):
    scratch, used = tile(device), set()
    for number in [*range(7), 0, 6]:
        defines = [("NUMBER", str(number))]
        ttnn.generic_op(*program(scratch, KERNELS / "large.cpp", [], defines=defines))
        assert capsys.readouterr().out.split()[-1] == str(number)
        used.update(qemus())
    assert len(used) == 2 and len(qemus()) == 1


@pytest.mark.parametrize("sanitize", [True, False])
def test_a_launch_that_goes_wrong_leaves_the_device_usable(sanitize):
    with ttnn.manage_device(sanitize=sanitize, instruction_limit=30_000_000) as device:
        scratch = tile(device)
        for which in OVER_CODE, DEADLOCK, UNMAPPED, SPIN, ENDLESS, INTERRUPT, *[STRAY] * sanitize:
            assert attempt(mishap(scratch, which)), which
            assert moves(device, which)
        assert interrupt_a_launch(device).endswith("started\n") and moves(device)


def test_a_stray_pointer_does_not_lead_the_plugin_out_of_the_guests_ram(bench, wrap_qemu, tmp_path):
    wrap_qemu(f"exec 2>>{tmp_path}/said")
    source = KERNELS / "stray_pointer.cpp"
    case = bench.case(cbs=[harness.cb(0, 64, 1)], kernels=[harness.kernel(str(source))])
    result = bench.run(case, "--no-sanitize", "--stats")
    assert result.lines("bad-access") >= harness.marked_lines(source.read_text())
    assert "out of range" in (tmp_path / "said").read_text()


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_qemu_that_is_killed_between_launches_is_replaced(device, qemus, how):
    assert moves(device)
    [qemu] = qemus()
    os.kill(qemu, how)
    eventually(lambda: not is_alive(qemu))
    assert moves(device, 1) and len(qemus()) == 1


def test_a_qemu_that_dies_before_it_takes_up_a_launch_is_replaced(device, qemus):
    assert moves(device)
    [qemu] = qemus()
    os.kill(qemu, signal.SIGSTOP)
    threads = os.listdir(f"/proc/{qemu}/task")
    eventually(lambda: all(state_and_parent(each)[0] in "TZ" for each in threads))
    threading.Timer(0.2, os.kill, [qemu, signal.SIGKILL]).start()
    assert moves(device, 1) and not is_alive(qemu)


def test_ctrl_c_ends_a_launch_whose_qemu_is_silent(device, wrap_qemu, tmp_path):
    """This QEMU sends the signal itself. It would leave a mark before the limit on silence."""
    wrap_qemu(f"sleep 1; kill -INT {os.getpid()}; sleep 60; touch {tmp_path}/waited")
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        moves(device)
    signal.signal(signal.SIGINT, usual)
    assert not (tmp_path / "waited").exists()
    (tmp_path / QEMU).unlink()
    assert moves(device, 1)


def test_ctrl_c_as_the_worker_starts_leaves_no_launch_running(device, monkeypatch):
    launch = probe(MOVE, tile(device), tile(device))
    start, started = threading.Thread.start, []

    def interrupted_start(thread):
        start(thread)
        started.append(thread)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", interrupted_start)
    calls = []
    monkeypatch.setattr(worker, "call_in_worker", lambda *arguments: calls.append(arguments))
    with pytest.raises(KeyboardInterrupt):
        ttnn.generic_op(*launch)
    started[0].join()
    assert calls == []


def test_it_outlives_the_thread_that_started_it(device, qemus):
    thread = threading.Thread(target=moves, args=[device])
    thread.start()
    thread.join()
    started = qemus()
    time.sleep(0.1)
    assert moves(device, 1) and qemus() == started != []


def test_a_fork_ends_it_so_that_the_parent_can_wait_for_all_children(device, qemus):
    assert moves(device) and qemus()
    if (child := os.fork()) == 0:
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0 and qemus() == [] and moves(device, 1)


def test_a_fork_of_the_c_library_that_closes_the_device_leaves_it_running(device, qemus):
    assert moves(device)
    started = qemus()
    worker.await_workers()
    if (child := ctypes.PyDLL(None).fork()) == 0:
        ttnn.close_device(device)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0 and moves(device, 1) and qemus() == started


@pytest.mark.parametrize("ending", ["is_killed", "exits"])
def test_it_ends_with_its_process_though_a_fork_of_that_lives_on(ending):
    command = [sys.executable, "-Bu", harness.ROOT / "tests/e2e/embedding/host.py",
               "forks_with_an_idle_device"]
    path = f"{harness.ROOT}/python:{harness.ROOT}/tests"
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          env={**os.environ, "PYTHONPATH": path}) as host:
        try:
            assert b"forked" in host.stdout.readline()
            [qemu], others = programs(host.pid), children(host.pid)
        finally:
            host.send_signal(signal.SIGKILL if ending == "is_killed" else signal.SIGUSR1)
        eventually(lambda: not is_alive(qemu) and sum(map(is_alive, others)) == 1)


def test_a_qemu_without_plugins_is_named(wrap_qemu, qemus):
    wrap_qemu('case "$*" in *-plugin*) echo "-plugin: invalid option" >&2; exit 1;; esac')
    with ttnn.manage_device(sanitize=False) as device:
        with pytest.raises(cradle.CradleError, match="cannot run Cradle's plugin"):
            moves(device)
        assert qemus() == []


def test_memory_and_files_do_not_grow_with_launches(qemus):
    def held(pid):
        status = Path(f"/proc/{pid}/status").read_text()
        return int(status.split("RssAnon:")[1].split()[0]), len(os.listdir(f"/proc/{pid}/fd"))

    with ttnn.manage_device(estimate=True) as device:
        launch = addition(device, 2)
        for _ in range(30):
            ttnn.generic_op(*launch)
        [qemu] = qemus()
        kilobytes, files = held(qemu)
        own_files = held(os.getpid())[1]
        for _ in range(200):
            ttnn.generic_op(*launch)
        assert held(qemu)[0] < kilobytes + 400 and held(qemu)[1] == files
        assert held(os.getpid())[1] == own_files
