"""`cradle doctor`, on this machine and on ones that lack something."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, CRADLE, ROOT, cradle

QEMU, CXX, GDB = "qemu-system-riscv32", "riscv64-unknown-elf-g++", "gdb-multiarch"


def lines_of(done):
    found = re.findall(r"^(ok|warning|FAILED) +(.{12}) (.*)$", done.stdout, re.MULTILINE)
    return {item.strip(): (health, detail) for health, item, detail in found}


def package_of(need):
    rows = map(str.split, (ROOT / "packages.txt").read_text().splitlines())
    return next(row[3] for row in rows if row[2:3] == [need])


def machine(folder, without=None, script=None):
    """An environment in which one tool is missing, or is that script."""
    cross_tools = Path(shutil.which(CXX)).parent.glob("riscv64-unknown-elf-*")
    for tool in [*cross_tools, Path(shutil.which(QEMU)), Path(shutil.which(GDB))]:
        if tool.name != without:
            (folder / tool.name).symlink_to(tool)
    if script:
        (folder / without).write_text(f"#!/bin/sh\n{script}\n")
        (folder / without).chmod(0o755)
    return {**os.environ, "PATH": str(folder)}


@pytest.mark.quick
def test_this_machine_is_ready():
    done = cradle("doctor")
    assert done.returncode == 0, done.stdout
    assert {item: health for item, (health, _) in lines_of(done).items()} == dict.fromkeys(
        ["own files", "cache", "compiler", "C library", "C++ headers", "QEMU", "gdb", "test run",
         "plugin", "compute"], "ok")


@pytest.mark.parametrize("tool, script, item, status, words", [
    (CXX, None, "compiler", 3, package_of("picolibc.specs")),
    (QEMU, None, "QEMU", 3, "cannot find"),
    (QEMU, "exit 1", "QEMU", 3, "cannot run"),
    (QEMU, "echo QEMU emulator version 6.2.0", "QEMU", 3, "version 6.2.0"),
    (GDB, None, "gdb", 0, "not installed"),
    (GDB, "echo Python scripting is not supported; exit 1", "gdb", 0, "lacks Python"),
    (GDB, "echo version 9.2", "gdb", 0, "older than"),
])
def test_what_is_wrong_is_named_with_its_package(tmp_path, tool, script, item, status, words):
    done = cradle("doctor", env=machine(tmp_path, tool, script))
    health, detail = lines_of(done)[item]
    assert (done.returncode, health) == (status, "FAILED" if status else "warning"), done.stdout
    assert words in detail and package_of(tool) in detail


def test_a_qemu_that_only_looks_right_fails_the_trial(tmp_path):
    done = cradle("doctor", env=machine(tmp_path, QEMU, "echo QEMU emulator version 10.0.2"))
    lines = lines_of(done)
    assert (done.returncode, lines["QEMU"][0], lines["test run"][0]) == (3, "ok", "FAILED")


def qemu_with_plugin_option(folder, action):
    """`action` is the shell's, and may change that `$option` and its `$value`."""
    return machine(folder, QEMU, f"""
        for word; do
            shift
            if [ "$option" ]; then
                value=$word; {action}
                set -- "$@" "$option" "$value"; option=
            elif [ "$word" = -plugin ]; then option=$word
            else set -- "$@" "$word"; fi
        done
        exec {shutil.which(QEMU)} "$@"
        """)


@pytest.mark.parametrize("action, refusal", [
    ("echo plugin interface not enabled >&2; exit 1", "plugin interface not enabled"),
    ("option=-name value=unwatched", "the plugin does not answer"),
])
def test_a_qemu_without_plugins_is_named(tmp_path, action, refusal):
    environment = qemu_with_plugin_option(tmp_path, action)
    doctor = cradle("doctor", env=environment)
    assert lines_of(doctor)["test run"][0] == "FAILED"
    case = ROOT / "kernels" / "copy" / "copy.yaml"
    for done in doctor, cradle("run", case, "--no-sanitize", env=environment):
        assert done.returncode == 3
        for words in "--enable-plugins", refusal:
            assert words in done.stdout + done.stderr


def test_a_plugin_that_is_silently_wrong_fails_the_trial(tmp_path):
    done = cradle("doctor", env=qemu_with_plugin_option(tmp_path, "value=${value%,counters=*}"))
    health, detail = lines_of(done)["plugin"]
    assert (done.returncode, health) == (3, "FAILED")
    assert "a profile gave reader.cpp 0 instructions" in detail


def test_a_race_that_is_missed_fails_the_trial(tmp_path):
    """In this copy of Cradle the trial's kernel has none."""
    (tmp_path / "bin").mkdir()
    command = shutil.copy(CRADLE, tmp_path / "bin")
    shutil.copytree(BUILD / "share/cradle", tmp_path / "share/cradle")
    (tmp_path / "share/cradle/trial/race.cpp").write_text("void kernel_main() {}")
    done = subprocess.run([command, "doctor"], capture_output=True, text=True, timeout=300)
    health, detail = lines_of(done)["plugin"]
    assert (done.returncode, health) == (3, "FAILED") and "a planted race was missed" in detail


def test_another_compiler_is_examined_and_used(tmp_path):
    other = tmp_path / "other, g++"
    other.write_text(f'#!/bin/sh\necho "$@" >>"{tmp_path}/calls"\nexec {CXX} "$@"\n')
    other.chmod(0o755)
    done = cradle("doctor", "--cxx", other)
    assert done.returncode == 0 and str(other) in lines_of(done)["compiler"][1], done.stdout
    assert "kernel.cpp" in (tmp_path / "calls").read_text()
    assert cradle("doctor", "--cxx", "false").returncode == 3


def test_a_cache_that_cannot_be_written_is_only_a_warning(tmp_path):
    (tmp_path / "file").touch()
    done = cradle("doctor", env={**os.environ, "CRADLE_CACHE_DIR": str(tmp_path / "file")})
    assert (done.returncode, lines_of(done)["cache"][0]) == (0, "warning"), done.stdout


def test_a_command_without_its_files_says_so(tmp_path):
    (tmp_path / "bin").mkdir()
    alone = shutil.copy(CRADLE, tmp_path / "bin")
    done = subprocess.run([alone, "doctor"], capture_output=True, text=True, timeout=300)
    health, detail = lines_of(done)["own files"]
    assert (done.returncode, health) == (3, "FAILED")
    assert str(tmp_path / "share") in detail and str(BUILD) not in detail
