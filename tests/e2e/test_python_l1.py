"""Global semaphores, and how l1_small_size and worker_l1_size divide L1."""

import json

import numpy as np
import pytest

import cradle
import harness
from cradle import ttnn
from probe import INLINE, MOVE, ONE_CORE, VALUES, probe, tile

pytestmark = pytest.mark.quick

ROW = ttnn.CoreRangeSet([ttnn.CoreRange((0, 0), (2, 0))])
COUNT, MULTICAST_ONE_VALUE, MULTICAST_TWO_VALUES = range(3)
L1_END = {"p150": 0x180000, "n150": 0x16E000}
SMALL = ttnn.BufferType.L1_SMALL


def launch(device, verb, semaphore, wanted=0):
    kernel = ttnn.KernelDescriptor(
        harness.kernel_text("python/global_semaphore.cpp"), INLINE, ROW,
        common_runtime_args=[verb, ttnn.get_global_semaphore_address(semaphore), wanted],
        config=ttnn.ReaderConfigDescriptor())
    return [tile(device), tile(device)], ttnn.ProgramDescriptor([kernel])


def row_in_l1(device, size):
    return ttnn.empty([1, size], ttnn.uint8, device=device, memory_config=ttnn.L1_MEMORY_CONFIG)


@pytest.mark.filterwarnings("error")
def test_a_global_semaphore_keeps_its_value_until_it_is_reset(device):
    semaphore = ttnn.create_global_semaphore(device, ROW, 5)
    ttnn.generic_op(*launch(device, COUNT, semaphore, 7))
    ttnn.generic_op(*launch(device, COUNT, semaphore, 9))
    ttnn.reset_global_semaphore_value(semaphore, 0)
    with pytest.raises(cradle.KernelError, match="global_semaphore0 to equal 11, but it holds 2"):
        ttnn.generic_op(*launch(device, COUNT, semaphore, 11))


@pytest.mark.parametrize("device_params", [{"l1_small_size": 1024}], indirect=True)
@pytest.mark.parametrize("buffer_type", [ttnn.BufferType.L1, SMALL])
def test_a_global_semaphore_is_checked_as_a_semaphore_here_and_when_saved(device, buffer_type,
                                                                          tmp_path):
    semaphore = ttnn.create_global_semaphore(device, ROW, 0, buffer_type)
    harmless = launch(device, MULTICAST_ONE_VALUE, semaphore)
    path = cradle.save_case(*harmless, tmp_path / "case")
    ttnn.generic_op(*harmless)
    assert not device.last_report.findings and not cradle.run(path).findings

    path.write_text(path.read_text().replace('_semaphore": true', '_semaphore": false'))
    with pytest.raises(cradle.KernelError, match="race"):
        cradle.run(path)
    with pytest.raises(cradle.KernelError, match="race"):
        ttnn.generic_op(*launch(device, MULTICAST_TWO_VALUES, semaphore))


def test_a_global_semaphore_is_freed_with_its_object(device):
    def address():
        return ttnn.get_global_semaphore_address(ttnn.create_global_semaphore(device, ROW, 0))

    assert address() == address() == L1_END["p150"] - 64


@pytest.mark.parametrize("board, alignment", [("p150", 64), ("n150", 32)])
def test_l1_small_takes_the_top_of_l1(board, alignment):
    with ttnn.manage_device(0, board=board, l1_small_size=1000) as device:
        small = [ttnn.create_global_semaphore(device, ROW, 0, SMALL)
                 for _ in range(1024 // alignment)]
        assert ttnn.get_global_semaphore_address(small[0]) == L1_END[board] - alignment
        assert row_in_l1(device, 64).buffer_address() == L1_END[board] - 1024 - 64
        with pytest.raises(cradle.InputError, match="L1_SMALL .*where 0 are free"):
            ttnn.create_global_semaphore(device, ROW, 0, SMALL)


@pytest.mark.parametrize("sizes", [{"l1_small_size": 2**20}, {"worker_l1_size": 2**19}])
def test_buffers_and_tensors_have_only_what_is_left_here_and_when_saved(sizes, tmp_path):
    with ttnn.manage_device(0, **sizes) as device:
        with pytest.raises(cradle.InputError, match="needs 600000 bytes"):
            row_in_l1(device, 600000)
        source, target = tile(device, VALUES[:32]), tile(device)
        _, program = probe(MOVE, source, target)
        path = cradle.save_case([source, target], program, tmp_path)
        assert np.array_equal(ttnn.generic_op([source, target], program).to_numpy(), VALUES[:32])
        program.cbs[0].total_size = 2**19 + 4096
        with pytest.raises(cradle.InputError, match="CB 0 does not fit"):
            ttnn.generic_op([source, target], program)

    case = json.loads(path.read_text())
    assert case.items() >= sizes.items() and cradle.run(path).status == "pass"
    case["cbs"][0]["total_size"] = 2**19 + 4096
    path.write_text(json.dumps(case))
    with pytest.raises(cradle.InputError, match="CB 0 does not fit"):
        cradle.run(path)


@pytest.mark.parametrize("attempt, message", [
    (lambda device: ttnn.open_device(l1_small_size=2**21), "l1_small_size: 2097152 leaves nothing"),
    (lambda device: ttnn.open_device(l1_small_size=-1), "l1_small_size: -1 is outside"),
    (lambda device: ttnn.open_device(worker_l1_size=2**21), "worker_l1_size: 2097152 is outside"),
    (lambda device: ttnn.create_global_semaphore(device, ONE_CORE, 0, SMALL), "l1_small_size"),
    (lambda device: ttnn.create_global_semaphore(device, ROW, 0, ttnn.BufferType.DRAM), "the L1"),
    (lambda device: ttnn.create_global_semaphore(device, ROW, -1), "-1 is outside"),
    (lambda device: ttnn.empty([1], device=device, memory_config=ttnn.MemoryConfig(
        ttnn.TensorMemoryLayout.INTERLEAVED, SMALL)), "must be sharded")])
def test_refusals_name_their_cause(device, attempt, message):
    with pytest.raises(cradle.InputError, match=message):
        attempt(device)


@pytest.mark.parametrize("text, message", [
    ("\nl1_small_size: 2000000", "case.yaml:2: l1_small_size"),
    ("tensors: {s: {dtype: uint32, shape: [1, 1], global_semaphore: true}}", "sharded by height")])
def test_a_case_is_refused_likewise(tmp_path, text, message):
    (tmp_path / "case.yaml").write_text(text)
    with pytest.raises(cradle.InputError, match=message):
        cradle.run(tmp_path / "case.yaml")
