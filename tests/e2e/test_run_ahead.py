"""An endless loop on many cores costs about one RISC's budget, and no finite launch suffers."""

import pytest

from harness import TEST_KERNELS, cb, kernel

LIMIT = 20_000_000
ROUNDS_IN_LIMIT = 100  # of counted_rounds.cpp
CORES = [[0, 0, 3, 3]]
PAIR = [[0, 0, 1, 0]]
MODES = [[], ["--no-sanitize"], ["--seed", 3]]


def run_rounds(bench, uses_l1, rounds, *flags):
    source = str(TEST_KERNELS / "scheduler" / "counted_rounds.cpp")
    kernels = [kernel(source, config, CORES, compile_time_args=[int(uses_l1), int(bool(rounds))],
                      common_runtime_args=[rounds or 0]) for config in ("reader", "writer")]
    case = bench.case(cbs=[cb(0, 64, 1, CORES)], kernels=kernels, instruction_limit=LIMIT)
    return bench.run(case, *flags)


@pytest.mark.parametrize("flags", MODES)
@pytest.mark.parametrize("uses_l1, rounds", [(False, 2**31), (False, None), (True, None)])
def test_an_endless_loop_on_every_core_runs_on_few(bench, uses_l1, rounds, flags):
    result = run_rounds(bench, uses_l1, rounds, *flags)
    assert "instruction-limit" in result.kinds
    assert ROUNDS_IN_LIMIT / 2 < len(result.printed()) < 8 * ROUNDS_IN_LIMIT


def test_a_loop_that_may_be_waiting_still_meets_its_budget(bench):
    assert "instruction-limit" in run_rounds(bench, True, 2**31, "--no-sanitize").kinds


@pytest.mark.parametrize("uses_l1", [False, True])
def test_every_risc_may_use_most_of_its_budget(bench, uses_l1):
    result = run_rounds(bench, uses_l1, 80, "--no-sanitize")
    result.assert_clean()
    assert len(result.printed()) == 32 * 80


@pytest.mark.parametrize("flags", MODES)
@pytest.mark.parametrize("style", range(6))
def test_a_busy_waiter_does_not_starve_the_core_that_it_waits_for(bench, style, flags):
    source = str(TEST_KERNELS / "scheduler" / "busy_waiter.cpp")
    kernels = [kernel(source, config, PAIR, compile_time_args=[is_sibling],
                      common_runtime_args=[style, {"noc_x": [0, 0]}])
               for is_sibling, config in enumerate(["reader", "writer"])]
    case = bench.case(cbs=[cb(index, 64, 1, PAIR) for index in (0, 1)], kernels=kernels,
                      semaphores=[{"id": 0, "core_ranges": PAIR, "initial_value": 0}],
                      instruction_limit=LIMIT)
    result = bench.run(case, *flags)
    assert "instruction-limit" not in result.kinds and "4 RISCs ran" in result.output, result.output
