"""The engine delivers as late as the hardware may, keeps its promises of order, and repeats."""

import numpy as np
import pytest

from harness import cb, kernel, kernel_text

PAGES, WORDS = 12, 64
SOURCE = np.arange(1, PAGES * WORDS + 1, dtype=np.uint32).reshape(PAGES, WORDS)
SEEDS = [0, 1, 2, 3]
ZEROS = {"fill": 0}

COPY = kernel_text("delivery/copy.cpp")


def copy_case(bench, barrier=True, flush=True, cores=1, capacity=2):
    bench.source("copy.cpp", COPY)
    grid = [[0, 0, cores - 1, 0]]
    kernels = [kernel("copy.cpp", config, grid, ["in", "out"],
                      runtime_args=[{"core_ranges": grid, "args": [int(careful), cores]}])
               for config, careful in [("reader", barrier), ("writer", flush)]]
    tensors = {"in": {"dtype": "uint32", "data": bench.array("in", SOURCE)},
               "out": {"dtype": "uint32", "expect": "in.npy"}}
    return bench.case(tensors=tensors, cbs=[cb(0, 4 * WORDS, capacity, grid)], kernels=kernels)


def one_kernel(bench, text, words):
    """A case that runs `text` with a tensor `out`, which is one page of `words`."""
    bench.source("out_page.h", kernel_text("delivery/out_page.h"))
    bench.source("kernel.cpp", text)
    return bench.case(tensors={"out": {"dtype": "uint32", "shape": [1, words], "data": ZEROS}},
                      cbs=[cb(0, 1 << 17, 2)], kernels=[kernel("kernel.cpp", tensors=["out"])])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.quick
def test_a_careful_copy_is_right_under_every_seed(bench, seed):
    result = bench.run(copy_case(bench, cores=3), "--seed", seed)
    result.assert_clean()
    assert np.array_equal(result.tensor("out"), SOURCE)


@pytest.mark.parametrize("mistake", [{"barrier": False}, {"flush": False}])
def test_a_missing_wait_gives_a_wrong_output(bench, mistake):
    result = bench.run(copy_case(bench, **mistake), "--no-sanitize")
    wrong_pages = (result.tensor("out") != SOURCE).any(axis=1)
    assert (result.status, result.kinds) == (1, {"mismatch"})
    assert wrong_pages[:PAGES - 2].all()


@pytest.mark.parametrize("seed", [0, 5])
def test_two_runs_give_identical_dumps_and_reports(bench, seed):
    case = copy_case(bench, barrier=False, cores=3)
    first, second = bench.run(case, "--seed", seed), bench.run(case, "--seed", seed)
    assert first.status == 1
    assert (first.output, first.report) == (second.output, second.report)
    assert first.tensor("out").tobytes() == second.tensor("out").tobytes()


def test_seeds_differ(bench):
    case = copy_case(bench, barrier=False, cores=3)
    outputs = {bench.run(case, "--seed", seed).tensor("out").tobytes() for seed in range(1, 6)}
    assert len(outputs) > 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_read_sees_the_writes_before_it_on_its_path(bench, seed):
    case = one_kernel(bench, kernel_text("delivery/read_after_writes.cpp"), 32)
    result = bench.run(case, "--seed", seed)
    result.assert_clean()
    assert list(result.tensor("out")[0, ::16]) == [7, 7]


def test_more_transfers_than_the_ring_holds(bench):
    case = one_kernel(bench, kernel_text("delivery/many_transfers.cpp"), 20000)
    result = bench.run(case, "--no-sanitize")  # it looks at a read that has yet to land
    result.assert_clean()
    assert np.array_equal(result.tensor("out")[0], np.arange(20000))


def test_every_length_and_offset_is_copied_exactly(bench):
    case = one_kernel(bench, kernel_text("delivery/lengths.cpp"), 64 * 256)
    want = np.zeros((64, 1024), np.uint8)
    for n in range(64):
        copied = np.arange(n % 16, n % 16 + 1 + 13 * n)
        want[n, copied] = copied % 251 + 1
    result = bench.run(case)
    result.assert_clean()
    assert np.array_equal(result.tensor("out").view(np.uint8).reshape(64, 1024), want)


def test_memory_is_kept_from_one_program_to_the_next(bench):
    bench.source("copy.cpp", COPY)

    def program(source, target):
        args = [{"core": [0, 0], "args": [1, 1]}]
        return {"cbs": [cb(0, 4 * WORDS, 2)],
                "kernels": [kernel("copy.cpp", config, tensors=[source, target], runtime_args=args)
                            for config in ("reader", "writer")]}

    tensors = {"in": {"dtype": "uint32", "data": bench.array("in", SOURCE)},
               "middle": {"dtype": "uint32", "shape": [PAGES, WORDS], "memory": "l1"},
               "out": {"dtype": "uint32", "expect": "in.npy"}}
    case = bench.case(tensors=tensors, programs=[program("in", "middle"), program("middle", "out")])
    for flags in ([], ["--no-sanitize"]):
        result = bench.run(case, *flags)
        result.assert_clean()
        assert np.array_equal(result.tensor("middle"), SOURCE)
