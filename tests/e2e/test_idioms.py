"""Habits of tt-metal's own kernels that a simulator could get wrong, or a checker misjudge."""

import numpy as np
import pytest

from harness import cb, kernel, kernel_text

SCHEDULES = pytest.mark.parametrize("flags", [[], ["--seed", "1"], ["--seed", "2"]], ids=" ".join)
ROW = [[0, 0, 3, 0]]


def rows(count, width, **more):
    return {"dtype": "uint32", "shape": [count, width], **more}


def in_l1(strategy, shape, **more):
    return {"memory": "l1", "shard": {"strategy": strategy, "shape": shape, "core_ranges": ROW},
            **more}


RING = kernel_text("idioms/ring.cpp")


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
    bench.source("k.cpp", kernel_text("idioms/unaligned_rows.cpp"))
    case = bench.case(
        tensors={"whole": rows(20, 48, data={"arange": 0}),
                 "strips": rows(20, 48, **in_l1("width", [20, 12], expect={"tensor": "whole"}))},
        cbs=[{"buffer_index": 0, "tensor": "strips"}, cb(1, 128, 1, ROW)],
        kernels=[kernel("k.cpp", cores=ROW, tensors=["whole"])])
    bench.run(case, *flags).assert_clean()


def test_a_shard_is_found_by_its_l1_bank_and_arguments_serve_as_counters(bench):
    bench.source("k.cpp", kernel_text("idioms/shard_by_bank.cpp"))
    banks = {"repeat": 4, "of": [{"l1_bank": ["k", 0]}]}
    case = bench.case(
        tensors={"spread": rows(4, 16, **in_l1("height", [1, 16], data={"arange": 0})),
                 "seen": rows(4, 16, memory="host", expect={"tensor": "spread"})},
        cbs=[cb(0, 64, 4)],
        kernels=[kernel("k.cpp", runtime_args=[0, {"address": "spread"}, banks])],
        stand_ins=[{"drain": 0, "tensor": "seen", "core_ranges": [[0, 0, 0, 0]]}])
    bench.run(case).assert_clean()


LOOPBACK = kernel_text("idioms/loopback.cpp")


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
    bench.run(case).assert_clean()
    strict = bench.run(case, "--strict")
    assert (strict.status, strict.kinds) == (0, {"race"}), strict.output


def multicasts_in_turn(bench, second_flag=1, idle_core_reads=0):
    bench.source("k.cpp", kernel_text("idioms/idle_core.cpp"))
    cores = [{"noc_xy": [x, 0]} for x in (0, 3, 0, 1)]
    defines = {"SECOND_FLAG": second_flag, "IDLE_CORE_READS": idle_core_reads}
    return bench.case(
        tensors={"own": rows(4, 16, **in_l1("height", [1, 16], data={"arange": 0})),
                 "seen": rows(2, 16, memory="host", expect={"arange": 0})},
        cbs=[{"buffer_index": 0, "tensor": "own"}, cb(1, 64, 1, ROW)],
        semaphores=[{"id": n, "core_ranges": ROW} for n in (0, 1)],
        kernels=[kernel("k.cpp", cores=ROW, runtime_args=cores, defines=defines)],
        stand_ins=[{"drain": 1, "tensor": "seen", "core_ranges": [[2, 0]]}])


@SCHEDULES
def test_multicasts_may_overwrite_each_other_on_a_core_that_ignores_them(bench, flags):
    case = multicasts_in_turn(bench)
    bench.run(case, *flags).assert_clean()
    strict = bench.run(case, "--strict", *flags)
    assert (strict.status, strict.kinds) == (0, {"race"}), strict.output
    assert "no effect" in strict.output


@SCHEDULES
@pytest.mark.parametrize(("change", "name"), [({"idle_core_reads": 1}, "CB 1"),
                                              ({"second_flag": 2}, "semaphore 0")])
def test_multicasts_race_where_their_order_can_show(bench, flags, change, name):
    result = bench.run(multicasts_in_turn(bench, **change), *flags)
    assert (result.status, result.kinds) == (1, {"race"}), result.output
    assert f"writes {name}" in result.output


def through_scratch(bench, offset):
    """Core (0,0) is not L1 bank 0, so it holds no page of `scratch`."""
    marked = bench.source("k.cpp", kernel_text("idioms/l1_scratch.cpp"))
    tensors = {"above": rows(1, 16, memory="l1"), "scratch": rows(1, 16, memory="l1"),
               "source": rows(1, 16, data={"arange": 0}),
               "target": rows(1, 16, expect=bench.array("target", [[1, *range(1, 16)]]))}
    args = [{"address": name} for name in ("scratch", "source", "target")] + [offset]
    case = bench.case(tensors=tensors, kernels=[kernel("k.cpp", runtime_args=args)])
    return marked, bench.run(case)


def test_an_l1_tensor_is_scratch_on_a_core_that_holds_none_of_it(bench):
    through_scratch(bench, 0)[1].assert_clean()


def test_a_transfer_must_end_in_that_scratch(bench):
    marked, result = through_scratch(bench, 16)
    assert marked <= result.lines("out-of-bounds")
    assert "runs 16 bytes past the end of the L1 set aside for scratch" in result.output
