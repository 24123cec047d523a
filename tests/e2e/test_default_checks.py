"""The checks are on until they are turned off, and move no figure."""

import os
import re
import subprocess
import sys

import pytest

import cradle
import harness
from cradle import ttnn
from harness import ONE_CORE, TEST_KERNELS, cb, kernel, kernel_text, marked_lines
from probe import INLINE, buffer, tile
from probe import ONE_CORE as CORE_SET

OFF = "--no-sanitize"
RACE = kernel_text("default_checks/harmless_race.cpp")
LAUNCH_TABLE = 0x80100000


def source(name, **more):
    return kernel(str(TEST_KERNELS / "default_checks" / name), **more)


@pytest.fixture
def racy(bench):
    return bench.case(cbs=[cb(0, 64, 1)], kernels=[source("harmless_race.cpp")])


@pytest.fixture
def busy(bench):
    return bench.case(
        tensors={"out": {"dtype": "uint32", "shape": [1, 1024]}}, cbs=[cb(0, 4096, 1)],
        semaphores=[{"id": 0, "core_ranges": ONE_CORE}],
        kernels=[source("accesses.cpp", tensors=["out"], common_runtime_args=[512])])


@pytest.mark.parametrize("command", ["run", "test"])
@pytest.mark.parametrize("flags, found", [
    ([], True), ([OFF], False), ([OFF, "--sanitize"], True), (["--strict", OFF], True)], ids=str)
def test_a_command_finds_a_race_unless_told_not_to(racy, command, flags, found):
    done = harness.cradle(command, racy, *flags)
    assert (done.returncode, "error: race" in done.stdout) == (found, found), done.stdout


def test_python_finds_a_race_in_a_case_unless_told_not_to(racy):
    with pytest.raises(cradle.KernelError) as raised:
        cradle.run(racy)
    assert raised.value.report.kinds == {"race"}
    assert cradle.run(racy, sanitize=False).kinds == set()


def launch_race(**settings):
    with ttnn.manage_device(**settings) as device:
        racer = ttnn.KernelDescriptor(RACE, INLINE, CORE_SET, config=ttnn.ReaderConfigDescriptor())
        ttnn.generic_op([tile(device)] * 2, ttnn.ProgramDescriptor([racer], [], [buffer(0)]))
        return device.last_report


def test_python_finds_a_race_in_a_launch_unless_told_not_to():
    with pytest.raises(cradle.KernelError) as raised:
        launch_race()
    [finding] = raised.value.report.findings
    assert finding.kind == "race" and marked_lines(RACE) <= {at.line for at in finding.places}
    assert launch_race(sanitize=False).kinds == set()


@pytest.mark.parametrize("flags, status", [([], 1), (["--cradle-no-sanitize"], 0)], ids=str)
def test_pytest_finds_a_race_unless_told_not_to(bench, racy, flags, status):
    bench.source("test_it.py", f"import cradle\ndef test_it(): cradle.run({racy.name!r})\n")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "cradle.pytest_plugin", *flags], cwd=bench.folder,
        env={**os.environ, "PYTHONPATH": str(harness.ROOT / "python")}, capture_output=True,
        text=True)
    assert (done.returncode, "error: race" in done.stdout) == (status, status), done.stdout


def test_counts_and_sizes_are_the_same(bench, busy):
    checked, unchecked = bench.run(busy, "--stats"), bench.run(busy, "--stats", OFF)
    checked.assert_clean()
    [risc] = checked.report["riscs"]
    assert risc["instructions"] > 512 and risc["stack_bytes"] >= 32 and risc["code_bytes"] > 0
    assert unchecked.report["riscs"] == [risc]


def test_a_profile_is_the_same(bench, busy):
    def profile(*flags):
        done = harness.cradle("profile", busy, "--listing", *flags, cwd=bench.folder)
        assert done.returncode == 0 and "memcpy" in done.stdout, done.stdout + done.stderr
        return done.stdout, (bench.folder / "callgrind.out.cradle").read_text()

    assert profile() == profile(OFF)


def test_a_baseline_is_the_same(bench, busy):
    def baseline(name, *flags):
        file = bench.folder / name
        assert harness.cradle("test", busy, "--baseline", file, "--update", *flags).returncode == 0
        return file.read_text()

    checked = baseline("checked")
    assert "instructions" in checked and checked == baseline("unchecked", OFF)


def assert_store_is_blamed(bench, address, words, *flags):
    entry = source("stray_store.cpp", common_runtime_args=[address, words])
    result = bench.run(bench.case(cbs=[cb(0, 64, 1)], kernels=[entry]), *flags)
    lines = marked_lines(kernel_text("default_checks/stray_store.cpp"))
    assert (result.status, result.lines("bad-access")) == (1, lines), result.output


@pytest.mark.parametrize("address", [0, LAUNCH_TABLE], ids=hex)
def test_one_stray_store_is_named(bench, address):
    assert_store_is_blamed(bench, address, 1)


def test_an_unchecked_store_over_the_launch_table_is_still_the_kernels_fault(bench):
    assert_store_is_blamed(bench, LAUNCH_TABLE, 16, OFF)


def test_an_unchecked_store_over_the_page_tables_is_still_the_kernels_fault(bench):
    assert_store_is_blamed(bench, LAUNCH_TABLE + (1 << 20), 1 << 20, OFF)


@pytest.mark.parametrize("symbol, words", [("unsent_events", 1024), ("boot_stack", 1 << 20)])
def test_an_unchecked_store_over_the_firmware_is_still_the_kernels_fault(bench, symbol, words):
    firmware = harness.BUILD / "share/cradle/firmware.elf"
    symbols = subprocess.check_output(["nm", firmware], text=True)
    address = re.search(rf"^(\w+) b {symbol}$", symbols, re.MULTILINE)[1]
    assert_store_is_blamed(bench, int(address, 16), words, OFF)


def test_debug_gives_the_verdict_of_the_optimized_code(bench):
    """Unoptimized, this poll keeps its value in the frame, and does not look like one."""
    source = TEST_KERNELS / "sanitizer/poll_into_a_variable.cpp"
    case = bench.case(cbs=[cb(0, 64, 1)], semaphores=[{"id": 0, "core_ranges": [0, 0]}],
                      kernels=[kernel(str(source), config) for config in ("reader", "writer")])
    for flags, status in ([], 0), (["-DWAITS=false"], 1):
        done = harness.cradle("debug", case, *flags, "--", "-batch", "-ex", "continue")
        assert (done.returncode, "race" in done.stdout) == (status, bool(status)), done.stdout
