"""The Python package without a launch: cores, work, tensors and what is refused."""

import os
import subprocess
import sys

import numpy as np
import pytest
import torch

import cradle
from cradle import ttnn
from cradle.cores import corners
from harness import ROOT

pytestmark = pytest.mark.quick

TILED = {"layout": ttnn.TILE_LAYOUT}


def ranges(*boxes):
    return ttnn.CoreRangeSet([ttnn.CoreRange(box[:2], box[2:]) for box in boxes])


def empty(device, shape, config=ttnn.DRAM_MEMORY_CONFIG, layout=ttnn.TILE_LAYOUT):
    return ttnn.allocate_tensor_on_device(shape, ttnn.bfloat16, layout, device, config)


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True,
                          env={**os.environ, "PYTHONPATH": str(ROOT / "python")})
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("grid, units, row_wise, expected", [
    (ttnn.CoreCoord(8, 8), 100, False,
     [64, [[0, 0, 7, 7]], [[0, 0, 3, 7], [4, 0, 4, 3]], [[4, 4, 4, 7], [5, 0, 7, 7]], 2, 1]),
    (ttnn.CoreCoord(11, 10), 13, True,
     [13, [[0, 0, 10, 0], [0, 1, 1, 1]], [[0, 0, 10, 0], [0, 1, 1, 1]], [], 1, 0]),
    (ranges((0, 0, 1, 1), (4, 0, 5, 1)), 21, True,
     [8, [[0, 0, 1, 1], [4, 0, 5, 1]], [[0, 0, 1, 1], [4, 0, 4, 0]], [[5, 0, 5, 0], [4, 1, 5, 1]],
      3, 2]),
    (ttnn.CoreCoord(2, 2), 0, False, [0, [], [], [], 0, 0]),
])
def test_work_is_split_into_ttnns_ranges(grid, units, row_wise, expected):
    count, *groups, most, least = ttnn.split_work_to_cores(grid, units, row_wise)
    assert [count, *map(corners, groups), most, least] == expected


def test_sets_of_cores():
    square, corner = ranges((0, 0, 2, 2)), ranges((2, 2, 2, 2))
    rest = square.subtract(corner)
    assert corners(rest) == [[0, 0, 1, 2], [2, 0, 2, 1]]
    assert rest.merge(corner) == square and rest.bounding_box() == square.ranges()[0]
    assert square.contains(rest) and not rest.contains(ttnn.CoreCoord(2, 2))
    assert ttnn.corerange_to_cores(square, 2) == [ttnn.CoreCoord(0, 0), ttnn.CoreCoord(0, 1)]
    assert ttnn.grid_to_cores(3, 2, 2, True)[2] == ttnn.CoreCoord(0, 1)
    with pytest.raises(cradle.InputError, match="overlap"):
        ranges((0, 0, 2, 2), (2, 2, 3, 3))
    with pytest.raises(cradle.InputError, match="5 cores are wanted, but only 4"):
        ttnn.num_cores_to_corerangeset(5, ttnn.CoreCoord(2, 2))


@pytest.mark.parametrize("board, grid, banks, first, alignment, arch", [
    ("p150", (11, 10), 8, (1, 2), 64, ttnn.Arch.BLACKHOLE),
    ("n150", (8, 8), 12, (18, 18), 32, ttnn.Arch.WORMHOLE_B0)])
def test_a_device_is_its_board(board, grid, banks, first, alignment, arch):
    with ttnn.manage_device(0, board=board, l1_small_size=0) as device:
        assert device.compute_with_storage_grid_size() == ttnn.CoreCoord(*grid)
        assert (device.dram_grid_size().x, device.arch()) == (banks, arch)
        assert device.worker_core_from_logical_core(ttnn.CoreCoord(0, 0)) == ttnn.CoreCoord(*first)
        rows = empty(device, [3, 5], layout=ttnn.ROW_MAJOR_LAYOUT)
        assert (rows.buffer_page_size(), rows.buffer_aligned_page_size()) == (10, alignment)
        assert ttnn.TensorAccessorArgs(rows).get_compile_time_args() == [2, alignment]
        assert ttnn.get_dram_alignment() == alignment
    with pytest.raises(cradle.InputError, match="closed"):
        rows.buffer_address()


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float32, torch.int32, torch.uint8])
def test_torch_tensors_come_back_as_they_went(device, dtype):
    values = torch.arange(2 * 40 * 33).view(2, 33, 40).transpose(1, 2).to(dtype)
    tensor = ttnn.from_torch(values, device=device, **TILED)
    assert (tensor.shape, tensor.padded_shape) == ([2, 40, 33], [2, 64, 64])
    assert tensor.buffer_num_pages() == 8
    for same in tensor, tensor.cpu(), ttnn.to_layout(tensor, ttnn.ROW_MAJOR_LAYOUT):
        assert ttnn.to_torch(same).dtype == dtype and torch.equal(ttnn.to_torch(same), values)


def test_values_are_converted_to_the_dtype():
    floats = torch.randn(32, 32)
    assert torch.equal(ttnn.to_torch(ttnn.from_torch(floats, ttnn.bfloat16)), floats.bfloat16())
    assert ttnn.from_torch(torch.tensor([257]), ttnn.bfloat16).to_numpy() == [256]
    assert ttnn.from_torch(np.int32([-1]), ttnn.uint32).to_numpy() == [2**32 - 1]
    assert ttnn.to_torch(ttnn.from_torch(torch.tensor(1.5).bfloat16())).shape == ()
    assert ttnn.ones([3]).to_numpy().tolist() == [1, 1, 1]
    block = ttnn.from_torch(np.array([[64, 1.25, 1.75]]), ttnn.bfloat8_b)
    assert block.to_numpy().tolist() == [[64, 1, 2]]
    assert ttnn.Tile([16, 32]).get_tile_size(ttnn.bfloat8_b) == 544


def test_a_tensor_is_a_copy(device):
    values = np.zeros(4, np.float32)
    tensor = ttnn.from_torch(values, device=device)
    values[0] = tensor.to_numpy()[1] = 1
    assert not tensor.to_numpy().any()


def test_tensors_move_and_are_freed_as_in_ttnn(device):
    tensor = ttnn.ones([2], device=device, memory_config=ttnn.L1_MEMORY_CONFIG)
    assert ttnn.to_device(tensor, device, ttnn.DRAM_MEMORY_CONFIG) is tensor
    on_host = tensor.cpu()
    on_host.deallocate()
    assert ttnn.to_device(on_host, device).memory_config() == ttnn.DRAM_MEMORY_CONFIG
    assert on_host.to(device).memory_config() == ttnn.L1_MEMORY_CONFIG


def test_freed_tensors_give_their_room_back(device):
    shape = [32 * 110, 32 * 400]  # over half of every core's L1
    first = empty(device, shape, ttnn.L1_MEMORY_CONFIG)
    address = first.buffer_address()
    with pytest.raises(cradle.InputError, match="needs 819200 bytes in each bank of L1"):
        empty(device, shape, ttnn.L1_MEMORY_CONFIG)
    ttnn.deallocate(first)
    assert empty(device, shape, ttnn.L1_MEMORY_CONFIG).buffer_address() == address
    assert empty(device, shape, ttnn.L1_MEMORY_CONFIG).buffer_address() == address

    low, high = empty(device, [32, 32]), empty(device, [32, 32])
    hole = low.buffer_address()
    del low
    assert empty(device, [32, 32 * 9]).buffer_address() > high.buffer_address()
    assert empty(device, [32, 32]).buffer_address() == hole


def test_shards(device):
    config = ttnn.create_sharded_memory_config([64, 192], ttnn.CoreGrid(x=3, y=2),
                                               ttnn.ShardStrategy.BLOCK)
    assert config.shard_spec.shape == [32, 64]
    tensor = empty(device, [64, 192], config)
    assert tensor.memory_config() == config and tensor.is_sharded()
    cb = ttnn.cb_descriptor_from_sharded_tensor(3, tensor)
    assert (cb.total_size, cb.format_descriptors[0].page_size) == (4096, 2048)
    assert ttnn.get_cb_address(cb) == tensor.buffer_address()
    nd = ttnn.MemoryConfig(ttnn.BufferType.L1, ttnn.NdShardSpec([32, 64], ranges((0, 0, 1, 0))))
    words = ttnn.TensorAccessorArgs(empty(device, [64, 192], nd)).get_compile_time_args()
    assert words[:2] == [1, 2048] and words[-1] == 0x0202_0102


@pytest.mark.parametrize("attempt, message", [
    (lambda device: ttnn.matmul, r"does not model ttnn\.matmul"),
    (lambda device: ttnn.ones([2]) + ttnn.ones([2]), r"does not model ttnn\.add"),
    (lambda device: 2 * ttnn.ones([2]), r"does not model ttnn\.multiply"),
    (lambda device: ttnn.ones([2]) == 1, r"does not model ttnn\.eq"),
    (lambda device: ttnn.ones([2])[0], r"does not model ttnn\.slice"),
    (lambda device: ttnn.Tensor(np.ones(2), ttnn.float32), r"use ttnn\.from_torch"),
    (lambda device: ttnn.ones([2]).reshape, r"does not model ttnn\.Tensor\.reshape"),
    (lambda device: device.load_sub_device_manager, r"does not model ttnn\.Device\.load_sub"),
    (lambda device: ttnn.from_torch(np.ones(2), device=0), "device must be a Device, not 0"),
    (lambda device: ttnn.to_torch(torch.ones(2)), r"not a torch\.Tensor"),
    (lambda device: ttnn.generic_op(ttnn.ones([2]), ttnn.ProgramDescriptor()), "must be a list"),
    (lambda device: ttnn.generic_op([], None), "the program must be a ProgramDescriptor"),
    (lambda device: ttnn.from_troch, r"did you mean ttnn\.from_torch"),
    (lambda device: ttnn.open_device(fabric_config=1), r"open_device\(fabric_config"),
    (lambda device: ttnn.open_device(board="p9"), "unknown board 'p9'"),
    (lambda device: ttnn.from_torch(np.array([1j])), "complex128"),
    (lambda device: ttnn.from_torch(np.ones(2), torch.float32), "dtype must be a DataType"),
    (lambda device: ttnn.from_torch(np.ones(2)).buffer_address(), "is on the host"),
    (lambda device: empty(device, [1] * 9), r"test_python_tensors.py:\d+: the rank"),
    (lambda device: ttnn.cb_descriptor_from_sharded_tensor(0, empty(device, [1])), "not sharded"),
    (lambda device: device.worker_core_from_logical_core((-1, 0)), "outside"),
])
def test_refusals_name_their_cause(device, attempt, message):
    with pytest.raises(cradle.InputError, match=message):
        attempt(device)


def test_every_name_is_there_and_in_the_manual():
    assert not hasattr(ttnn, "matmul")
    assert sorted(ttnn.__all__) == [name for name, value in sorted(vars(ttnn).items())
                                    if name[0] != "_" and not isinstance(value, type(ttnn))]
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("python.md", "ttnn.md"))
    assert [name for name in ttnn.__all__ if f"`{name}`" not in manual] == []
    assert all(getattr(cradle, name) and name in manual for name in cradle.__all__)


def test_imports_are_light_and_torch_is_optional():
    python("""if True:
        import sys, cradle
        assert "numpy" not in sys.modules and "ctypes" not in sys.modules
        import numpy
        from cradle import ttnn
        tensor = ttnn.from_torch(numpy.arange(3.0), ttnn.bfloat16, device=ttnn.open_device())
        assert tensor.to_numpy().tolist() == [0, 1, 2] and "torch" not in sys.modules
        sys.modules["torch"] = None
        assert isinstance(ttnn.to_torch(tensor), numpy.ndarray)
        """)
