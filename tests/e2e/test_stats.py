"""--stats: that counts are exact, whatever interrupts a RISC, and that traffic adds up."""

import re

import pytest

from harness import ONE_CORE, cb, cradle, kernel, kernel_text, line_of

GRID = [[0, 0, 10, 9]]

# Each loop costs a known number of instructions a turn, or the same number in every turn.
WORKLOAD = kernel_text("stats/workload.cpp")
SAME_BYTES = {"kind": "race", "at": f"work.cpp:{line_of(WORKLOAD, 'MEM_ZEROS_BASE')}",
              "reason": "the reads would not fit in L1 side by side, and all bring zeros"}


def workload(bench, turns=0, readings=0, reads=1, pages=1, cores=ONE_CORE):
    bench.source("work.cpp", WORKLOAD)
    args = [{"core_ranges": cores, "args": [turns, readings, reads, pages]}]
    return bench.case(cbs=[cb(0, 64, 2, cores), cb(1, 64, 2, cores)], waivers=[SAME_BYTES],
                      kernels=[kernel("work.cpp", config, cores, runtime_args=args)
                               for config in ("reader", "writer")])


def counts(bench, case, *flags):
    result = bench.run(case, "--stats", *flags)
    result.assert_clean()
    return [risc["instructions"] for risc in result.report["riscs"]]


def added(after, before):
    return [new - old for new, old in zip(after, before, strict=True)]


def test_100_nops_are_100_instructions(bench):
    case = workload(bench, pages=9)
    assert added(counts(bench, case, "-D", "NOPS"), counts(bench, case)) == [100, 100]


@pytest.mark.parametrize("turns", [1, 5_000_001, 60_000_007])
def test_the_watchdog_and_preemption_add_nothing(bench, turns):
    before = counts(bench, workload(bench))
    assert added(counts(bench, workload(bench, turns=turns)), before) == [2 * turns] * 2


def test_a_load_of_the_wall_clock_is_one_instruction(bench):
    before = counts(bench, workload(bench))
    assert added(counts(bench, workload(bench, readings=60_000)), before) == [180_000] * 2


@pytest.mark.parametrize("loop", ["reads", "pages"])
def test_full_rings_and_waits_add_nothing(bench, loop):
    one, two, many = (counts(bench, workload(bench, **{loop: n})) for n in (1, 2, 100_001))
    assert added(many, one) == [100_000 * step for step in added(two, one)]


def test_a_full_grid_counts_as_one_core_does(bench):
    sizes = {"readings": 3, "reads": 1100, "pages": 5}
    reader, writer = counts(bench, workload(bench, **sizes))
    case = workload(bench, turns="3000 * i", cores=GRID, **sizes)
    wanted = [alone + 6000 * i for alone in (reader, writer) for i in range(110)]
    assert counts(bench, case) == wanted
    assert counts(bench, case, "--seed", 5, "--instruction-limit", 20_000_000) == wanted


def test_seeds_traces_and_profiles_agree(bench):
    case = workload(bench, "3000000 * i", 500, 2500, 40, cores=[[0, 0, 2, 0]])
    plain = bench.run(case, "--stats").report["riscs"]
    for flags in (["--seed", 1], ["--seed", 2], ["--seed", 3, "--trace", bench.folder / "trace"]):
        assert bench.run(case, "--stats", *flags).report["riscs"] == plain

    # The profile counts in QEMU, and the statistics in the firmware.
    done = cradle("profile", case, "--core", "all", cwd=bench.folder)
    totals = re.findall(r"(\w+) of 3 cores, ([\d,]+) instructions", done.stdout)
    assert {name: int(total.replace(",", "")) for name, total in totals} == {
        name: sum(risc["instructions"] for risc in plain if risc["risc"] == name)
        for name in ("ncrisc", "brisc")}


@pytest.mark.quick
def test_traffic_by_noc_and_bank(bench):
    bench.source("traffic.cpp", kernel_text("stats/traffic.cpp"))
    row = [[0, 0, 2, 0]]
    result = bench.run(bench.case(
        tensors={"data": {"dtype": "uint32", "shape": [16, 64], "data": {"arange": 0}}},
        cbs=[cb(0, 256, 1, row)], semaphores=[{"id": 0, "core_ranges": row, "initial_value": 0}],
        kernels=[kernel("traffic.cpp", tensors=["data"])]), "--stats")
    result.assert_clean()
    [risc] = result.report["riscs"]
    names = ["reads", "bytes_read", "writes", "bytes_written", "increments"]
    assert [risc[key] for key in ["core", "risc", "kernel", *names]] == [
        [0, 0], "ncrisc", "traffic.cpp", 3, 768, 3, 100, 1]
    assert [(path["noc"], path.get("l1", path.get("dram_bank")), *map(path.get, names))
            for path in risc["traffic"]] == [
        (0, [1, 0], 0, 0, 2, 36, 0), (0, [2, 0], 0, 0, 1, 32, 1),
        (0, 0, 2, 512, 0, 0, 0), (0, 3, 1, 256, 0, 0, 0), (1, 5, 0, 0, 1, 64, 0)]
    assert re.search(r"^ +0 +L1 +0 +0 +3 +68 +1$", result.output, re.MULTILINE), result.output


def test_stack_code_programs_and_a_risc_that_never_ends(bench):
    bench.source("deep.cpp", kernel_text("stats/deep_stack.cpp"))
    programs = [{"cbs": [cb(0, 64, 1)],
                 "kernels": [kernel("deep.cpp", runtime_args=[{"core": [0, 0], "args": [size]}])]}
                for size in (64, 1088)]
    result = bench.run(bench.case(programs=programs), "--stats")
    first, second = result.report["riscs"]
    assert result.kinds == {"deadlock"} and "1 (1 unfinished)" in result.output
    assert [(risc["program"], risc["finished"]) for risc in (first, second)] == [(0, True),
                                                                                 (1, False)]
    assert second["stack_bytes"] - first["stack_bytes"] == 1024
    listing = cradle("disasm", bench.folder / "case.yaml").stdout
    assert 4 * len(re.findall(r"^    1\w{7}  ", listing, re.MULTILINE)) == 2 * first["code_bytes"]


def test_the_heat_map_shows_who_works_hardest(bench):
    case = workload(bench, turns="50000 * i", cores=[[0, 0, 1, 1], [3, 1, 3, 1]])
    text = bench.run(case, "--stats").output.split("Instructions of ncrisc by core.")[1]
    headline, _, first, second = text.splitlines()[:4]
    assert re.fullmatch(r" The busiest, \(3,1\), is (99\.9|100\.0)% above the mean.", headline)
    assert first.split()[2:] == ["100k░", ".", "."]
    assert second.split() == ["1", "200k▒", "300k▓", ".", "400k█"]


def test_no_figures_unless_asked(bench):
    result = bench.run(workload(bench))
    assert result.report["riscs"] == [] and "instructions" not in result.output
