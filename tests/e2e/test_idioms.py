"""Habits of tt-metal's own kernels that a simulator could get wrong, or a checker misjudge."""

import numpy as np
import pytest

from harness import cb, kernel

SCHEDULES = pytest.mark.parametrize(
    "flags", [[], ["--seed", "1"], ["--seed", "2"], ["--sanitize"]], ids=" ".join)
ROW = [[0, 0, 3, 0]]


def rows(count, width, **more):
    return {"dtype": "uint32", "shape": [count, width], **more}


def in_l1(strategy, shape, **more):
    return {"memory": "l1", "shard": {"strategy": strategy, "shape": shape, "core_ranges": ROW},
            **more}


RING = """
    void kernel_main() {
        const uint64_t next = get_noc_addr(get_arg_val<uint32_t>(0), get_arg_val<uint32_t>(1), 0);
        auto *arrived = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
        uint32_t page = get_read_ptr(0);
        for (uint32_t hop = 0; hop < 3; hop++) {
            cb_reserve_back(1, 1);
            noc_async_write(page, next + get_write_ptr(1), 64);
            noc_semaphore_inc(next + get_semaphore(0), 1);
            noc_semaphore_wait_min(arrived, hop + 1);
            page = get_write_ptr(1);
            cb_push_back(1, 1);
        }
        if (get_arg_val<uint32_t>(2))
            noc_async_write(page, get_noc_addr(get_write_ptr(2)), 64); // <-
        noc_async_atomic_barrier();
    }
"""


def ring(bench, stray_write):
    pages = np.arange(64).reshape(4, 16)
    gathered = [pages[(core - hop) % 4] for core in range(4) for hop in (1, 2, 3)]
    return bench.case(
        tensors={"own": rows(4, 16, **in_l1("height", [1, 16], data={"arange": 0})),
                 "seen": rows(12, 16, memory="host", expect=bench.array("seen", gathered))},
        cbs=[{"buffer_index": 0, "tensor": "own"}, cb(1, 64, 3, ROW), cb(2, 64, 1, ROW)],
        semaphores=[{"id": 0, "core_ranges": ROW}],
        kernels=[kernel("ring.cpp", cores=ROW,
                        runtime_args=[{"noc_xy": ["(x + 1) % 4", 0]}, stray_write])],
        stand_ins=[{"drain": 1, "tensor": "seen", "core_ranges": ROW}])


@SCHEDULES
def test_an_acknowledged_increment_vouches_for_the_writes_ahead_of_it(bench, flags):
    bench.source("ring.cpp", RING)
    bench.run(ring(bench, 0), *flags).assert_clean()


def test_it_does_not_vouch_for_a_write_elsewhere(bench):
    marked = bench.source("ring.cpp", RING)
    assert bench.run(ring(bench, 1)).lines("pending-at-exit") == marked


@SCHEDULES
def test_unaligned_rows_pass_through_scratch_with_polls_and_no_barrier(bench, flags):
    bench.source("k.cpp", """
    void fetch(uint64_t from, uint32_t to, uint32_t bytes, uint32_t trid) {
        noc_async_read_set_trid(trid);
        noc_async_read(from, to, bytes);
        while (!ncrisc_noc_read_with_transaction_id_flushed(noc_index, trid)) {}
    }

    void kernel_main() {
        const uint32_t start = 48 * get_absolute_logical_x();
        const uint32_t skew = start % DRAM_ALIGNMENT;
        const auto columns = TensorAccessor(TensorAccessorArgs<0>(),
                                            get_common_arg_val<uint32_t>(0) + start - skew);
        for (uint32_t row = 0; row < 20; row++) {
            fetch(columns.get_noc_addr(row), get_write_ptr(1), skew + 48, 1);
            fetch(get_noc_addr(get_write_ptr(1) + skew), get_write_ptr(0) + 48 * row, 48, 2);
        }
        noc_async_read_set_trid(0);
    }
    """)
    case = bench.case(
        tensors={"whole": rows(20, 48, data={"arange": 0}),
                 "strips": rows(20, 48, **in_l1("width", [20, 12], expect={"tensor": "whole"}))},
        cbs=[{"buffer_index": 0, "tensor": "strips"}, cb(1, 128, 1, ROW)],
        kernels=[kernel("k.cpp", cores=ROW, tensors=["whole"])])
    bench.run(case, *flags).assert_clean()


def test_a_shard_is_found_by_its_l1_bank_and_arguments_serve_as_counters(bench):
    bench.source("k.cpp", """
    void kernel_main() {
        auto *args = reinterpret_cast<volatile uint32_t *>(get_arg_addr(0));
        for (; args[0] < 4; args[0]++)
            noc_async_read(get_noc_addr_from_bank_id<false>(args[2 + args[0]], args[1]),
                           get_write_ptr(0) + 64 * args[0], 64);
        noc_async_read_barrier();
        cb_push_back(0, 4);
    }
    """)
    banks = {"repeat": 4, "of": [{"l1_bank": ["k", 0]}]}
    case = bench.case(
        tensors={"spread": rows(4, 16, **in_l1("height", [1, 16], data={"arange": 0})),
                 "seen": rows(4, 16, memory="host", expect={"tensor": "spread"})},
        cbs=[cb(0, 64, 4)],
        kernels=[kernel("k.cpp", runtime_args=[0, {"address": "spread"}, banks])],
        stand_ins=[{"drain": 0, "tensor": "seen", "core_ranges": [[0, 0, 0, 0]]}])
    bench.run(case, "--sanitize").assert_clean()


LOOPBACK = """
    void kernel_main() {
        const auto arg = get_arg_val<uint32_t>;
        const uint64_t all = get_noc_multicast_addr(arg(0), arg(1), arg(2), arg(3), 0);
        auto *ready = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
        cb_reserve_back(1, 1);
        if (get_absolute_logical_x() == 0) {
            const uint32_t valid = get_semaphore(arg(4));
            noc_async_write_multicast_loopback_src(get_read_ptr(0), all | get_write_ptr(1), 64, 4);
            noc_semaphore_set(reinterpret_cast<volatile uint32_t *>(valid), VALID);
            noc_semaphore_set_multicast_loopback_src(valid, all | get_semaphore(0), 4);
            noc_async_writes_flushed();
        }
        noc_semaphore_wait(ready, VALID);
        cb_push_back(1, 1);
    }
"""


@pytest.mark.parametrize("flag_source", [0, 1])
def test_a_loopback_may_be_pushed_after_a_flush_or_its_flag(bench, flag_source):
    """If the sender sets the very word that it waits for, only the flush is left."""
    bench.source("k.cpp", LOOPBACK)
    corners = [{"noc_xy": [0, 0]}, {"noc_xy": [3, 0]}]
    case = bench.case(
        tensors={"own": rows(4, 16, **in_l1("height", [1, 16], data={"fill": 5})),
                 "seen": rows(4, 16, memory="host", expect={"fill": 5})},
        cbs=[{"buffer_index": 0, "tensor": "own"}, cb(1, 64, 1, ROW)],
        semaphores=[{"id": n, "core_ranges": ROW} for n in (0, 1)],
        kernels=[kernel("k.cpp", cores=ROW, runtime_args=[*corners, flag_source])],
        stand_ins=[{"drain": 1, "tensor": "seen", "core_ranges": ROW}])
    bench.run(case, "--sanitize").assert_clean()
    strict = bench.run(case, "--sanitize", "--strict")
    assert (strict.status, strict.kinds) == (0, {"race"}), strict.output
