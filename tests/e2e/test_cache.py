"""The image cache: never stale, never needed, and bounded.

The compiler here is a script around the real one, which counts its runs and can misbehave.
"""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from harness import CRADLE

SCRIPT = """#!/bin/sh
echo "$*" >> "$RUNS"
case "$*" in *kernel.cpp) eval "$BEFOREHAND" ;; esac
riscv64-unknown-elf-g++ "$@" || exit
case "$*" in *kernel.cpp) eval "$AFTERWARDS" ;; esac
"""
# Each build says which value it saw, in a message that the cache must keep too.
KERNEL = """
#include "value.h"
#pragma message "saw " VALUE
void kernel_main() {}
"""


class Builder:
    def __init__(self, home, folder):
        self.compiler, self.cache, self.folder = home / "g++", home / "cache", folder
        self.runs = folder / "runs"
        (folder / "include").mkdir()
        (folder / "k.cpp").write_text(KERNEL)
        self.value("one")

    def value(self, text, folder="include"):
        (self.folder / folder / "value.h").write_text(f'#define VALUE "{text}"\n')

    def start(self, kernel="k.cpp", flags=(), **variables):
        environment = {**os.environ, "CRADLE_CACHE_DIR": str(self.cache), "RUNS": str(self.runs),
                       **variables}
        command = [CRADLE, "compile", "--cxx", self.compiler, "-Iinclude", *flags, f"./{kernel}"]
        return subprocess.Popen(command, cwd=self.folder, env=environment, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def build(self, expected, *arguments, **options):
        """Returns how many times the compiler ran."""
        self.runs.write_text("")
        finish(self.start(*arguments, **options), expected)
        return len(self.runs.read_text().splitlines())

    def entries(self):
        return set((self.cache / "images").glob("*.*"))


def finish(process, expected):
    output, _ = process.communicate(timeout=300)
    assert process.returncode == 0 and f"message: saw {expected}'" in output, output


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toolchain")
    (folder / "g++").write_text(SCRIPT)
    (folder / "g++").chmod(0o755)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def builder(home, tmp_path):
    return Builder(home, tmp_path)


def test_twenty_runs_at_once_share_one_build(builder):
    for process in [builder.start() for _ in range(20)]:
        finish(process, "one")
    runs = builder.runs.read_text().splitlines()
    assert sum(run.endswith("kernel.cpp") for run in runs) == 1


def test_content_decides_and_a_hit_starts_no_compiler(builder):
    builder.build("one")
    builder.value("one")
    assert builder.build("one") == 0
    header = builder.folder / "include/value.h"
    before = header.stat()
    builder.value("two")
    os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert builder.build("two") == 1
    builder.value("one")
    assert builder.build("one") == 0
    assert builder.build("one", flags=["-DOTHER"]) == 1


def test_a_new_header_that_shadows_another_is_noticed(builder):
    builder.build("one")
    builder.value("nearer", folder=".")
    builder.build("nearer")
    (builder.folder / "value.h").unlink()
    builder.build("one")


@pytest.mark.parametrize("include, nearer", [
    ('#define H "value.h"\n#include H', "value.h"),
    ("#define H <deep/value.h>\n#include H", "first/deep/value.h"),
    ('#define H "value.h"\n#include "other/by_macro.h"', "other/value.h"),
    ('#include "next.h"', "second/next.h"),
    ('#include \\\n"value.h"', "second/value.h"),
])
def test_shadowing_is_noticed_however_the_include_is_spelt(builder, include, nearer):
    def write(name, text):
        (builder.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (builder.folder / name).write_text(text + "\n")

    write("k.cpp", KERNEL.replace('#include "value.h"', include))
    write("other/by_macro.h", "#include H")
    write("first/next.h", '#include_next "next.h"')
    for name in "value.h", "deep/value.h", "next.h":
        write(f"last/{name}", '#define VALUE "one"')
    (builder.folder / "include/value.h").unlink()
    flags = ["-Ifirst", "-Isecond", "-Ilast"]
    builder.build("one", flags=flags)
    assert builder.build("one", flags=flags) == 0
    write(nearer, '#define VALUE "nearer"')
    builder.build("nearer", flags=flags)


@pytest.mark.parametrize("text, flags, cached", [
    ('#ifdef __has_include\n#if __has_include("new.h")', [], True),
    ("#if defined(__has_include)\n#if __has_include_next(<new.h>)", [], True),
    ("#if 1\n#if HAS", ['-DHAS=__has_include("new.h")'], True),
    ("#if 1\n#if __has_include(H)", ["-DH=<new.h>"], False),
    ('#if 1\n#if HAS("new.h")', ["-DHAS=__has_include"], False),
])
def test_a_header_that_is_only_asked_about_is_noticed(builder, text, flags, cached):
    choice = '\n#define VALUE "two"\n#else\n#define VALUE "one"\n#endif\n#endif'
    (builder.folder / "k.cpp").write_text(KERNEL.replace('#include "value.h"', text + choice))
    builder.build("one", flags=flags)
    assert (builder.build("one", flags=flags) == 0) == cached
    (builder.folder / "include/new.h").touch()
    builder.build("two", flags=flags)


UNROLLED = "template <int N> void f() {\n#pragma GCC unroll N\nfor (int i = 0; i < N; ++i) {} }\n"


@pytest.mark.parametrize("head", ["", UNROLLED])
@pytest.mark.parametrize("directive, legal, illegal", [
    (".incbin", b"\x13\0\0\0", b"\x73\0\0\0"), (".include", b"nop\n", b"ecall\n")])
def test_a_file_that_the_assembler_reads_is_never_stale(builder, head, directive, legal, illegal):
    body = f'{{ asm volatile("{directive} \\"code\\""); {"f<2>();" if head else ""} }}'
    (builder.folder / "k.cpp").write_text(head + KERNEL.replace("{}", body))
    for code, status in (legal, 0), (illegal, 1):
        (builder.folder / "code").write_bytes(code)
        process = builder.start()
        output, _ = process.communicate(timeout=300)
        assert process.returncode == status, output


def test_the_time_of_the_build_is_never_stale(builder):
    (builder.folder / "include/value.h").write_text("#define VALUE __TIME__\n")
    builder.build("00:00:01", SOURCE_DATE_EPOCH="1")
    builder.build("00:00:02", SOURCE_DATE_EPOCH="2")


def test_any_path_is_followed(builder):
    folder = builder.folder / "-é $x #1, \"y\": z"
    folder.mkdir()
    (folder / "k.cpp").write_text(KERNEL)
    for text in "one", "two":
        builder.value(text, folder=folder.name)
        builder.build(text, f"{folder.name}/k.cpp")
    assert builder.build("two", f"{folder.name}/k.cpp") == 0


def test_an_edit_during_the_build_is_not_missed(builder):
    builder.build("one", AFTERWARDS="sed -i s/one/two/ include/value.h")
    builder.build("two")


def test_a_killed_build_leaves_no_process_and_no_entry(builder):
    builder.build("one")
    builder.value("two")
    before, pid = builder.entries(), builder.folder / "pid"
    process = builder.start(AFTERWARDS="sleep 300 & echo $! > pid; wait")
    wait_until(lambda: pid.exists() and pid.read_text())
    process.kill()
    process.communicate()

    def is_gone():
        try:
            return not Path(f"/proc/{int(pid.read_text())}/cmdline").read_bytes()
        except OSError:
            return True

    wait_until(is_gone)
    assert builder.entries() == before
    builder.build("two")


def test_a_cache_that_cannot_be_written_is_done_without(builder):
    builder.build("one", CRADLE_CACHE_DIR=str(builder.folder / "k.cpp"))


def test_an_eviction_during_the_build_does_no_harm(builder):
    builder.build("one", BEFOREHAND='rm -f "$CRADLE_CACHE_DIR"/images/*.gch')


def test_damaged_entries_are_built_again(builder):
    builder.build("one")
    for index, entry in enumerate(sorted(builder.entries())):
        with entry.open("r+b") as file:
            if index % 2:
                file.truncate(entry.stat().st_size // 2)
            else:
                file.write(b"\xff")
    assert builder.build("one") > 0
    assert builder.build("one") == 0


def test_the_limit_evicts_only_what_is_old_and_the_caches_own(builder):
    builder.build("one")
    images = builder.cache / "images"
    old, draft, foreign = images / f"{'0' * 32}.o", images / ".cradle-abcdef", images / "notes.txt"
    for path in old, draft, foreign:
        path.write_bytes(bytes(2048))
        os.utime(path, (0, 0))
    builder.value("two")
    builder.build("two")
    assert old.exists() and not draft.exists()
    builder.value("three")
    builder.build("three", CRADLE_CACHE_LIMIT="1K")
    assert foreign.exists() and not old.exists()
    assert builder.build("three") == 0


def test_another_compiler_at_the_same_path_is_noticed(builder):
    builder.build("one")
    builder.compiler.write_text(SCRIPT + "# upgraded\n")
    assert builder.build("one") > 0


@pytest.mark.parametrize("limit", ["lots", "-1", "1.5G", "5MB", "99999999999999G"])
def test_a_bad_limit_is_refused(builder, limit):
    process = builder.start(CRADLE_CACHE_LIMIT=limit)
    assert "CRADLE_CACHE_LIMIT" in process.communicate()[0] and process.returncode == 2
