"""The largest chip, the highest addresses, and stand-ins over several programs."""

import pytest

from harness import cb, kernel, kernel_text

WORDS = 16
PAGE_BYTES = 4 * WORDS


@pytest.fixture(autouse=True)
def sources(bench):
    bench.source("move.cpp", kernel_text("extremes/move.cpp"))


def tensor(rows, **more):
    return {"dtype": "uint32", "shape": [rows, WORDS], **more}


def mover(config, name, rows, cores):
    return kernel("move.cpp", config, cores, [name],
                  runtime_args=[{"split_start": rows}, {"split_count": rows}])


def buffers(cores):
    return [cb(index, PAGE_BYTES, 2, cores) for index in (0, 16)]


def test_three_riscs_run_on_every_core_of_an_unharvested_chip(bench):
    bench.source("add.cpp", kernel_text("extremes/add.cpp"))
    rows = 400
    tensors = {"in": tensor(rows, data={"arange": 0}, memory="l1"),
               "out": tensor(rows, expect={"arange": 5})}
    kernels = [mover("reader", "in", rows, "all"), mover("writer", "out", rows, "all"),
               kernel("add.cpp", "stand_in", "all", runtime_args=[{"split_count": rows}])]
    result = bench.run(bench.case(grid=[13, 10], tensors=tensors, cbs=buffers("all"),
                                  kernels=kernels))
    result.assert_clean()
    assert "390 RISCs" in result.output


def test_banks_on_both_sides_of_the_gap_in_guest_memory(bench):
    """At this address, eight banks span more than 1 GiB."""
    rows, cores = 24, [[0, 0, 1, 0]]
    tensors = {"in": tensor(rows, data={"random": 1}, address=0x9000000),
               "out": tensor(rows, expect={"tensor": "in"}, address=0x9001000)}
    case = bench.case(
        tensors=tensors, cbs=buffers(cores),
        kernels=[mover("reader", "in", rows, cores), mover("writer", "out", rows, cores)],
        stand_ins=[{"forward": 0, "to": 16, "core_ranges": cores}])
    bench.run(case).assert_clean()


def test_one_program_feeds_what_another_drained(bench):
    rows, first, second = 7, [[0, 0, 1, 0]], [[3, 2, 3, 4]]
    tensors = {"in": tensor(rows, data={"random": 1}), "kept": tensor(rows, memory="host"),
               "out": tensor(rows, expect={"tensor": "in"})}
    case = bench.case(tensors=tensors, programs=[
        {"cbs": buffers(first), "kernels": [mover("reader", "in", rows, first)],
         "stand_ins": [{"drain": 0, "tensor": "kept", "core_ranges": first}]},
        {"cbs": buffers(second), "kernels": [mover("writer", "out", rows, second)],
         "stand_ins": [{"feed": 16, "tensor": "kept", "core_ranges": second}]},
    ])
    bench.run(case).assert_clean()
