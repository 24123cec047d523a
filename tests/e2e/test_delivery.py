"""The engine delivers as late as the hardware may, keeps its promises of order, and repeats."""

import numpy as np
import pytest

from harness import cb, kernel

PAGES, WORDS = 12, 64
SOURCE = np.arange(1, PAGES * WORDS + 1, dtype=np.uint32).reshape(PAGES, WORDS)
SEEDS = [0, 1, 2, 3]
ZEROS = {"fill": 0}

COPY = """
    constexpr auto in_args = TensorAccessorArgs<0>();
    constexpr auto out_args = TensorAccessorArgs<in_args.next_compile_time_args_offset()>();

    void kernel_main() {
        const bool careful = get_arg_val<uint32_t>(0);
        const auto in = TensorAccessor(in_args, get_common_arg_val<uint32_t>(0));
        const auto out = TensorAccessor(out_args, get_common_arg_val<uint32_t>(1));
        const uint32_t cores = get_arg_val<uint32_t>(1);
        for (uint32_t page = get_absolute_logical_x(); page < 12; page += cores) {
    #ifdef COMPILE_FOR_NCRISC
            cb_reserve_back(0, 1);
            noc_async_read_page(page, in, get_write_ptr(0));
            if (careful) noc_async_read_barrier();
            cb_push_back(0, 1);
    #else
            cb_wait_front(0, 1);
            noc_async_write_page(page, out, get_read_ptr(0));
            if (careful) noc_async_writes_flushed();
            cb_pop_front(0, 1);
    #endif
        }
        noc_async_full_barrier();
    }
"""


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
    """Runs `text` with a tensor `out`, one page of `words`, whose NOC address is `out`."""
    bench.source("kernel.cpp", """
        uint32_t *words(uint32_t address) { return reinterpret_cast<uint32_t *>(address); }
        void body(uint64_t out, uint32_t l1);
        void kernel_main() {
            const uint32_t base = get_common_arg_val<uint32_t>(0);
            body(TensorAccessor(TensorAccessorArgs<0>(), base).get_noc_addr(0), get_write_ptr(0));
        }
    """ + text)
    return bench.case(tensors={"out": {"dtype": "uint32", "shape": [1, words], "data": ZEROS}},
                      cbs=[cb(0, 1 << 17, 2)], kernels=[kernel("kernel.cpp", tensors=["out"])])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_careful_copy_is_right_under_every_seed(bench, seed):
    result = bench.run(copy_case(bench, cores=3), "--seed", seed)
    result.assert_clean()
    assert np.array_equal(result.tensor("out"), SOURCE)


@pytest.mark.parametrize("mistake", [{"barrier": False}, {"flush": False}])
def test_a_missing_wait_gives_a_wrong_output(bench, mistake):
    result = bench.run(copy_case(bench, **mistake))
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
    case = one_kernel(bench, """
        void body(uint64_t out, uint32_t l1) {
            words(l1)[0] = 5;
            words(l1 + 64)[0] = 7;
            noc_async_write(l1, out, 4);
            noc_async_write(l1 + 64, out, 4);
            noc_async_read(out, l1 + 128, 4);
            noc_async_read_barrier();
            noc_async_write(l1 + 128, out + 64, 4);
            noc_async_write_barrier();
        }
    """, 32)
    result = bench.run(case, "--seed", seed)
    result.assert_clean()
    assert list(result.tensor("out")[0, ::16]) == [7, 7]


def test_more_transfers_than_the_ring_holds(bench):
    case = one_kernel(bench, """
        void body(uint64_t out, uint32_t l1) {
            constexpr uint32_t COUNT = 5000, COPY = 1 << 17;
            for (uint32_t i = 0; i < 4 * COUNT; ++i) words(l1)[i] = i;
            for (uint32_t i = 0; i < COUNT; ++i)
                noc_async_read(get_noc_addr(l1 + 16 * i), l1 + COPY + 16 * i, 16);
            // The newest thousand are still in flight.
            ASSERT(words(l1 + COPY)[4 * (COUNT - 1000)] != 4 * (COUNT - 1000));
            noc_async_read_barrier();
            for (uint32_t i = 0; i < COUNT; ++i)
                noc_async_write(l1 + COPY + 16 * i, out + 16 * i, 16);
            noc_async_write_barrier();
        }
    """, 20000)
    result = bench.run(case)
    result.assert_clean()
    assert np.array_equal(result.tensor("out")[0], np.arange(20000))


def test_every_length_and_offset_is_copied_exactly(bench):
    case = one_kernel(bench, """
        void body(uint64_t out, uint32_t l1) {
            auto *bytes = reinterpret_cast<uint8_t *>(l1);
            for (uint32_t i = 0; i < 1024; ++i) bytes[i] = i % 251 + 1;
            for (uint32_t n = 0; n < 64; ++n)
                noc_async_write(l1 + n % 16, out + 1024 * n + n % 16, 1 + 13 * n);
            noc_async_write_barrier();
        }
    """, 64 * 256)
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
    for flags in ([], ["--sanitize"]):
        result = bench.run(case, *flags)
        result.assert_clean()
        assert np.array_equal(result.tensor("middle"), SOURCE)
