"""The plugin merges a loop's accesses into runs, which must not change what is found."""

import random

import pytest
from harness import TEST_KERNELS, cb, kernel, marked_lines

SOURCE = TEST_KERNELS / "sanitizer/strides.cpp"
LOAD, LAST_LOAD = sorted(marked_lines(SOURCE.read_text()))
CORES = [(x, y) for y in range(6) for x in range(8)]
START = 64


def random_loop(rng):
    """Its walkers stay close together, so that they cross and overtake each other."""
    stride = rng.choice([1, 1, 2, -1])
    return rng.randint(2, 6), [(START + rng.choice([0, 0, 0, -1, 1, -2]) * stride,
                                rng.choice([stride] * 5 + [0, -stride])) for _ in range(5)]


def lines_that_use_unwritten(count, walkers):
    written, lines = set(), set()
    for turn in range(count):
        store, load, source, destination, last = (start + turn * step for start, step in walkers)
        written.add(store)
        lines |= set() if load in written else {LOAD}
        (written.add if source in written else written.discard)(destination)
        lines |= set() if last in written else {LAST_LOAD}
    return lines


@pytest.mark.parametrize("seed", range(4))
def test_runs_agree_with_one_access_at_a_time(bench, seed):
    rng = random.Random(seed)
    loops = {core: random_loop(rng) for core in CORES}
    args = [{"core": core, "args": [count, *sum(walkers, ())]}
            for core, (count, walkers) in loops.items()]
    grid = [[*CORES[0], *CORES[-1]]]
    result = bench.run(bench.case(cbs=[cb(0, 256, 1, grid)],
                                  kernels=[kernel(str(SOURCE), cores=grid, runtime_args=args)]))
    found = {(*place["core"], place["line"]) for finding in result.findings
             for place in finding["places"] if place["line"] in (LOAD, LAST_LOAD)}
    wanted = {(*core, line) for core in CORES for line in lines_that_use_unwritten(*loops[core])}
    assert found == wanted and len(CORES) // 4 < len(wanted) < 2 * len(CORES) - 10
