"""Threads on one hart: each keeps its own memory, counts, profile and state in gdb."""

import re

import pytest

from debugging import debug
from harness import ONE_CORE, TEST_KERNELS, cb, cradle, kernel, kernel_text, line_of

KERNELS = TEST_KERNELS / "shared_hart"
CONFIGS = {"brisc": "writer", "ncrisc": "reader", "stand_in": "stand_in"}
APART = {"brisc": [[0, 0, 0, 0]], "ncrisc": [[1, 0, 1, 0]], "stand_in": [[2, 0, 2, 0]]}


def line(label):
    return line_of(kernel_text("shared_hart/stage.cpp"), f"// {label}")


def three(bench, source, argument, cores=ONE_CORE, apart=False):
    """`source` on three RISCs of each core, beside an idle compute kernel; or, if
    `apart`, on one RISC each of three cores."""
    def entry(risc):
        where = APART[risc] if apart else cores
        return kernel(source, CONFIGS[risc], where,
                      runtime_args=[{"core_ranges": where, "args": [argument]}])

    bench.source("idle.cpp", "void kernel_main() {}")
    idle = [] if apart else [kernel("idle.cpp", "compute", cores)]
    return bench.case(kernel_paths=[str(KERNELS)], kernels=[*map(entry, CONFIGS), *idle],
                      cbs=[cb(0, 32, 1, cores), cb(1, 32, 1, cores)],
                      semaphores=[{"id": 0, "core_ranges": cores, "initial_value": 0}])


def printed(result):
    return sorted((risc, int(number)) for risc, number in
                  re.findall(r"^\[\d+,\d+ (\w+)\] (\d+)$", result.output, re.MULTILINE))


def counts(result):
    result.assert_clean()
    return {(*entry["core"], entry["risc"]): entry["instructions"]
            for entry in result.report["riscs"] if entry["risc"] in CONFIGS}


@pytest.mark.parametrize("cores, apart, harts", [(ONE_CORE, False, 1), ("all", False, 110),
                                                 (ONE_CORE, True, 3)])
def test_a_core_takes_one_hart(bench, cores, apart, harts):
    bench.run(three(bench, "busy.cpp", 1, cores, apart), "--emit", bench.folder / "emitted")
    script, = (bench.folder / "emitted").rglob("qemu.sh")
    assert int(re.search(r"-smp\W+(\d+)", script.read_text())[1]) == 1 + harts


def test_a_reader_and_a_writer_alone_share_one_too(bench):
    bench.source("idle.cpp", "void kernel_main() {}")
    kernels = [kernel("idle.cpp", config) for config in ("reader", "writer")]
    bench.run(bench.case(kernels=kernels), "--emit", bench.folder / "emitted")
    script, = (bench.folder / "emitted").rglob("qemu.sh")
    assert re.search(r"-smp\W+2\b", script.read_text())


@pytest.mark.parametrize("flags", [[], ["--seed", 1], ["--seed", 2], ["--no-sanitize"]])
def test_each_thread_keeps_its_own_local_ram(bench, flags):
    result = bench.run(three(bench, "stage.cpp", 10, [[0, 0, 3, 0]]), *flags)
    result.assert_clean()
    assert printed(result) == sorted(
        4 * [("brisc", 1000 + 3 * 55), ("ncrisc", 2000 + 55), ("stand_in", 3000 + 55)])


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_each_thread_keeps_its_own_global_pointer(bench, device):
    kernels = [kernel("globals.cpp", config) for config in ("reader", "compute")]
    bench.run(bench.case(device=device, kernel_paths=[str(KERNELS)], kernels=kernels,
                         cbs=[cb(0, 32, 1)])).assert_clean()


@pytest.mark.parametrize("device, bytes_", [("p150", 4096), ("n150", 2048)])
def test_a_store_past_a_triscs_local_ram_is_stray(bench, device, bytes_):
    bench.source("store.cpp", "void kernel_main() { MATH(*get_arg_val<volatile int *>(0) = 1); }")
    kernels = [kernel("globals.cpp"), kernel("store.cpp", "compute",
                                             runtime_args=[0xFFB00000 + bytes_])]
    result = bench.run(bench.case(device=device, kernel_paths=[str(KERNELS)], kernels=kernels,
                                  cbs=[cb(0, 32, 1)]))
    assert result.lines("bad-access") == {1}, result.output


@pytest.mark.parametrize("flags", [[], ["--seed", 1], ["--stats"]])
def test_a_polling_thread_is_preempted_for_the_others_of_its_hart(bench, flags):
    result = bench.run(three(bench, "relay.cpp", 12, [[0, 0, 1, 0]]), *flags)
    assert printed(result) == sorted(
        2 * [("brisc", 2 + 5 + 8 + 11), ("ncrisc", 1 + 4 + 7 + 10), ("stand_in", 3 + 6 + 9)])


def test_counts_are_those_of_threads_with_a_hart_each(bench):
    def by_risc(apart):
        found = counts(bench.run(three(bench, "busy.cpp", 130_000, apart=apart), "--stats"))
        return {key[-1]: count for key, count in found.items()}

    shared = by_risc(False)
    assert shared["ncrisc"] > 20_000_000, "too short to be preempted"
    assert shared == by_risc(True)


def test_counts_are_the_same_on_every_core_and_under_every_seed(bench):
    case = three(bench, "stage.cpp", 50, [[0, 0, 3, 0]])
    plain = counts(bench.run(case, "--stats"))
    assert len({(key[-1], count) for key, count in plain.items()}) == 3
    for seed in (1, 2, 3):
        assert counts(bench.run(case, "--stats", "--seed", seed)) == plain


def test_a_profile_charges_library_code_to_its_own_threads_line(bench):
    def profile(apart):
        done = cradle("profile", three(bench, "busy.cpp", 130_000, apart=apart))
        assert done.returncode == 0, done.stdout + done.stderr
        return [row for row in done.stdout.splitlines() if "3 / value" in row]

    shared = profile(False)
    assert len(shared) == 3 and shared == profile(True)


def test_gdb_reads_and_writes_threads_that_are_switched_out(bench):
    session = debug(three(bench, "stage.cpp", 10), ["--risc", "stand_in"],
                    f"tbreak {line('add')} if round == 4", "continue", "info threads",
                    "print total", "cradle core brisc", "print total", "backtrace",
                    "set var total = 0", "cradle core ncrisc", "print total", "up", "print round",
                    "continue")
    _, _, threads, own, _, writer, backtrace, _, _, reader, _, reader_round, end = session.answers
    assert re.findall(r'"0,0 (\w+)"', threads)[:2] == ["brisc", "ncrisc"]
    assert "0,0 stand_in" in threads
    assert (own, writer, reader) == ("$1 = 3010\n", "$2 = 1030\n", "$3 = 2015\n")
    assert re.search(rf"receive.*\(cb=1\) at .*:{line('wait')}\n.*kernel_main", backtrace)
    assert reader_round == "$4 = 5\n"
    assert f"[0,0 brisc] {3 * (55 - 10)}\n" in end and "[0,0 stand_in] 3055\n" in end


def test_gdb_steps_one_thread_while_the_others_of_its_hart_run(bench):
    session = debug(three(bench, "stage.cpp", 10), ["--risc", "brisc"],
                    f"tbreak {line('wait')}", "continue", "next", "next", "print word",
                    "cradle core ncrisc", f"tbreak {line('add')}", "continue", "print $_thread")
    assert session.lines[:3] == [line("wait"), line("load"), line("load") + 1]
    assert session.answers[4] == "$1 = 3\n"
    assert (session.lines[-1], session.answers[-1]) == (line("add"), "$2 = 2\n")


def test_a_watchpoint_on_local_ram_ignores_the_other_threads_of_the_hart(bench):
    session = debug(three(bench, "stage.cpp", 10), ["--risc", "ncrisc"],
                    "watch total", *["continue"] * 4)
    values = re.findall(r"New value = (\d+)", "".join(session.answers))
    assert values == ["2001", "2003", "2006", "2010"]
