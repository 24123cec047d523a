"""The largest chip, the highest addresses, and stand-ins over several programs."""

import numpy as np
import pytest

from cradle import ttnn
from harness import TEST_KERNELS, cb, kernel, kernel_text
from probe import ONE_CORE

KERNELS = TEST_KERNELS / "extremes"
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


def test_tensors_at_high_addresses(bench):
    """At this address, eight banks span more than 1 GiB."""
    rows, cores = 24, [[0, 0, 1, 0]]
    tensors = {"in": tensor(rows, data={"random": 1}, address=0x9000000),
               "out": tensor(rows, expect={"tensor": "in"}, address=0x9001000)}
    case = bench.case(
        tensors=tensors, cbs=buffers(cores),
        kernels=[mover("reader", "in", rows, cores), mover("writer", "out", rows, cores)],
        stand_ins=[{"forward": 0, "to": 16, "core_ranges": cores}])
    bench.run(case).assert_clean()


@pytest.mark.parametrize("sanitize", [True, False])
def test_a_transfer_across_the_gap_in_guest_memory(sanitize):
    """A tensor that nothing touches fills the guest up to a few MiB below CRADLE_GAP_BASE."""
    rows, words = 32, 63 * 1024
    with ttnn.manage_device(sanitize=sanitize) as device:
        grid = device.compute_with_storage_grid_size()
        below_gap = 0xBF000000 - 0x88000000 - grid.x * grid.y * 385 * 4096
        filler, target = (ttnn.empty(shape, ttnn.uint32, ttnn.ROW_MAJOR_LAYOUT, device)
                          for shape in ([below_gap // 4096 - 1024, 1024], [rows, words]))
        mover = ttnn.KernelDescriptor(
            KERNELS / "round_trip.cpp", core_ranges=ONE_CORE, config=ttnn.ReaderConfigDescriptor(),
            compile_time_args=ttnn.TensorAccessorArgs(target).get_compile_time_args(),
            runtime_args=[((0, 0), [target.buffer_address(), rows])])
        pages = ttnn.CBDescriptor(8 * words, ONE_CORE,
                                  [ttnn.CBFormatDescriptor(0, ttnn.uint32, 4 * words)])
        ttnn.generic_op([target, target], ttnn.ProgramDescriptor([mover], cbs=[pages]))
        assert np.array_equal(target.to_numpy().ravel(), 1 + np.arange(rows * words))
        filler.deallocate()


def test_a_write_of_less_than_a_word_at_the_very_end_of_a_tensor(bench):
    """Each bank's part is one page of the guest, and nothing is mapped after the last."""
    rows, columns = 8, 2048
    tensors = {"out": {"dtype": "uint16", "shape": [rows, columns], "data": {"fill": 1}}}
    writer = kernel(str(KERNELS / "last_bytes.cpp"), tensors=["out"], runtime_args=[rows])
    result = bench.run(bench.case(tensors=tensors, cbs=[cb(0, 2 * columns, 1)], kernels=[writer]))
    result.assert_clean()
    assert (result.tensor("out") == [1] * (columns - 1) + [7]).all()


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
