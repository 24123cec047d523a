"""Kernels that poll by hand get on, and those that can never end are ended."""

import pytest

from harness import cb, kernel, kernel_text

ROW = [[0, 0, 3, 0]]

RELAY = kernel_text("scheduler/relay.cpp")
ENDLESS = kernel_text("scheduler/endless.cpp")


def row_case(bench, source, choice, **more):
    entry = kernel(source, cores=ROW, common_runtime_args=[choice], **more)
    return bench.case(cbs=[cb(0, 64, 1, ROW)], kernels=[entry],
                      semaphores=[{"id": 0, "core_ranges": ROW, "initial_value": 0}])


@pytest.mark.parametrize("flags", [[], ["--no-sanitize"], ["--seed", 3]])
@pytest.mark.parametrize("style", range(6))
def test_polling_by_hand_gets_on_and_wastes_little(bench, style, flags):
    bench.source("relay.cpp", RELAY)
    args = [{"core_ranges": ROW, "args": [{"noc_x": ["(x + 3) % 4", 0]}]}]
    case = row_case(bench, "relay.cpp", style, runtime_args=args)
    bench.run(case, "--instruction-limit", 300_000_000, *flags).assert_clean()


def test_a_plain_store_wakes_the_other_risc(bench):
    bench.source("pair.cpp", kernel_text("scheduler/ping_pong.cpp"))
    semaphores = [{"id": n, "core_ranges": "all", "initial_value": 0} for n in (0, 1)]
    case = bench.case(semaphores=semaphores,
                      kernels=[kernel("pair.cpp", config) for config in ("reader", "writer")])
    bench.run(case).assert_clean()


@pytest.mark.parametrize("flags", [[], ["--no-sanitize"]])
@pytest.mark.parametrize("loop", [0, 1, 2, 6])
def test_a_spin_that_nothing_can_end_is_found_without_a_budget(bench, loop, flags):
    lines = sorted(bench.source("endless.cpp", ENDLESS))
    result = bench.run(row_case(bench, "endless.cpp", loop), "--instruction-limit", 10**15, *flags)
    assert (result.status, result.kinds) == (1, {"instruction-limit"})
    assert result.lines("instruction-limit") == {lines[loop]}
    assert len(result.findings[0]["places"]) == 4


@pytest.mark.parametrize("rounds, kinds", [(10, set()), (1000, {"instruction-limit"})])
def test_the_bytes_that_a_kernel_moves_count_against_its_budget(bench, rounds, kinds):
    bench.source("large.cpp", kernel_text("scheduler/large_reads.cpp"))
    case = bench.case(cbs=[cb(0, 1 << 18, 2)], kernels=[kernel("large.cpp", runtime_args=[rounds])])
    assert bench.run(case, "--instruction-limit", 10**7, "--no-sanitize").kinds == kinds


def test_a_risc_does_not_pay_for_the_bytes_that_all_others_have_moved(bench):
    bench.source("large.cpp", kernel_text("scheduler/large_reads.cpp"))
    cores = [[0, 0, 3, 3]]
    case = bench.case(cbs=[cb(0, 1 << 16, 2, cores)],
                      kernels=[kernel("large.cpp", cores=cores, runtime_args=[16])])
    bench.run(case, "--instruction-limit", 10**6, "--no-sanitize").assert_clean()


@pytest.mark.parametrize("loop, also", [(3, []), (4, ["race"]), (5, [])])
def test_a_busy_loop_runs_out_of_instructions(bench, loop, also):
    lines = sorted(bench.source("endless.cpp", ENDLESS))
    result = bench.run(row_case(bench, "endless.cpp", loop), "--instruction-limit", 10**7)
    assert (result.status, result.kinds) == (1, {"instruction-limit", *also})
    assert result.lines("instruction-limit") == {lines[loop]}


def test_long_work_is_preempted_but_not_mistaken_for_a_spin(bench):
    bench.source("long.cpp", kernel_text("scheduler/long_work.cpp"))
    bench.run(bench.case(kernels=[kernel("long.cpp", cores=[[0, 0, 1, 0]])])).assert_clean()
