"""Where the package must give ttnn's answer, as worked out from ttnn's source."""

import json

import numpy as np
import pytest
import torch

import cradle
from cradle import ttnn
from cradle.cores import corners
from harness import kernel_text

pytestmark = pytest.mark.quick

Core, Shards = ttnn.CoreCoord, ttnn.TensorMemoryLayout
ROW_MAJOR, COL_MAJOR = ttnn.ShardOrientation
ROUND_ROBIN, GRID = ttnn.ShardDistributionStrategy
L1, TILED = ttnn.BufferType.L1, {"layout": ttnn.TILE_LAYOUT}


def ranges(*boxes):
    return ttnn.CoreRangeSet([ttnn.CoreRange(box[:2], box[2:]) for box in boxes])


ONE, TWO, SQUARE = ranges((0, 0, 0, 0)), ranges((0, 0, 1, 0)), ranges((0, 0, 1, 1))


def kernel(cores, source="void kernel_main() {}", **keys):
    return ttnn.KernelDescriptor(source, ttnn.KernelDescriptor.SourceType.SOURCE_CODE, cores,
                                 config=ttnn.ReaderConfigDescriptor(), **keys)


def sharded(shape, grid=ONE, layout=Shards.HEIGHT_SHARDED):
    return ttnn.MemoryConfig(layout, L1, ttnn.ShardSpec(grid, shape, ROW_MAJOR))


@pytest.mark.parametrize("whole, holes, left", [
    ([(0, 0, 2, 2)], [(0, 0, 0, 0)], [[1, 0, 2, 2], [0, 1, 0, 2]]),
    ([(0, 0, 2, 2)], [(1, 1, 1, 1)], [[0, 0, 0, 2], [2, 0, 2, 2], [1, 0, 1, 0], [1, 2, 1, 2]]),
    ([(0, 0, 3, 1)], [(2, 1, 2, 1), (0, 0, 0, 0)],
     [[1, 0, 1, 1], [3, 0, 3, 1], [2, 0, 2, 0], [0, 1, 0, 1]]),
    ([(1, 0, 1, 1), (0, 0, 0, 1)], [(5, 5, 5, 5)], [[0, 0, 1, 1]])])
def test_a_subtraction_leaves_ttnns_ranges(whole, holes, left):
    assert corners(ranges(*whole).subtract(ranges(*holes))) == left


def test_enumerations_have_ttnns_numbers():
    numbers = {ttnn.Layout: [0, 1], ttnn.BufferType: [0, 1, 3, 4], Shards: [0, 2, 3, 4, 5],
               ttnn.ShardOrientation: [0, 1], ttnn.ShardStrategy: [1, 2, 3], ttnn.Arch: [2, 3],
               ttnn.NOC_MODE: [0, 1], ttnn.DataMovementProcessor: [0, 1], ttnn.StorageType: [0, 1]}
    assert {kind: [member.value for member in kind] for kind in numbers} == numbers


@pytest.mark.parametrize("data, dtype, stored", [
    (np.uint16([1, 2]), ttnn.bfloat16, [1, 2]),
    (np.float32([1.5, -2.9]), ttnn.int32, [1, -2]),
    (np.float32([-1]), ttnn.uint16, [65535]),
    (np.int64([-1, 2**32 + 5]), None, [2**32 - 1, 5]),
    (np.int64([256, -1]), ttnn.uint8, [0, 255]),
    (np.uint32([2**32 - 1]), ttnn.int32, [-1]),
    (np.float64([1e300]), None, [np.inf]),
    (np.float64([1 + 2**-8 + 2**-40]), ttnn.bfloat16, [1]),  # by way of float32, where it is a tie
    (np.array([True, False]), ttnn.float32, [1, 0])])
def test_values_are_cast(data, dtype, stored):
    assert ttnn.from_torch(data, dtype).to_numpy().tolist() == stored


@pytest.mark.parametrize("dtype", [ttnn.bfloat8_b, ttnn.bfloat4_b])
def test_block_floats_go_by_bfloat16_unless_they_are_interleaved_float32(dtype):
    values = torch.randn(64, 64, generator=torch.Generator().manual_seed(1))

    def stored(data, **keys):
        return ttnn.from_torch(data, dtype, **keys).to_numpy()

    twice_rounded = stored(values.bfloat16())
    assert not np.array_equal(stored(values), twice_rounded)
    assert np.array_equal(stored(values, memory_config=sharded([64, 64])), twice_rounded)
    assert np.array_equal(stored(values.double()), twice_rounded)
    assert np.array_equal(stored(values.double(), col_tilize=True), stored(values.T))


def test_the_other_parameters_of_from_torch_and_to_torch(device):
    assert ttnn.from_torch(None) is None
    tensor = ttnn.from_torch(np.ones((1, 1, 2), np.float32), ttnn.int32, pad_value=1.5, cq_id=0,
                             preserve_nan_values=True, device=device, **TILED)
    assert ttnn.to_torch(tensor, device=device, cq_id=0, torch_rank=2).tolist() == [[1, 1]]


@pytest.mark.parametrize("shape, shard, grid, strategy, layout, flat", [
    ([64, 32], [32, 32], TWO, ROUND_ROBIN, Shards.HEIGHT_SHARDED, [32, 32]),
    ([2, 32, 64], [2, 32, 32], TWO, ROUND_ROBIN, Shards.WIDTH_SHARDED, [64, 32]),
    ([64, 64], [32, 32], SQUARE, ROUND_ROBIN, Shards.BLOCK_SHARDED, [32, 32]),
    ([64, 64], [32, 32], ranges((0, 0, 2, 1)), GRID, Shards.BLOCK_SHARDED, [32, 32]),
    ([64, 64], [32, 32], ranges((0, 0, 2, 1)), ROUND_ROBIN, Shards.ND_SHARDED, None),
    ([96, 32], [32, 32], TWO, ROUND_ROBIN, Shards.ND_SHARDED, None),
    ([2, 64, 32], [2, 32, 32], TWO, ROUND_ROBIN, Shards.ND_SHARDED, None)])
def test_nd_shards_are_also_given_flat(device, shape, shard, grid, strategy, layout, flat):
    def made(config):
        return ttnn.empty(shape, ttnn.bfloat16, ttnn.TILE_LAYOUT, device, config)

    nd = ttnn.NdShardSpec(shard, grid, ROW_MAJOR, strategy)
    tensor = made(ttnn.MemoryConfig(L1, nd))
    config = tensor.memory_config()
    assert (config.memory_layout, config.nd_shard_spec) == (layout, nd)
    assert config.shard_spec == (flat and ttnn.ShardSpec(grid, flat, ROW_MAJOR))
    if flat:
        twin = made(sharded(flat, grid, layout))
        words = [ttnn.TensorAccessorArgs(each).get_compile_time_args() for each in (tensor, twin)]
        assert words[0] == words[1]


def test_flat_shards_are_also_given_as_nd():
    config = sharded([32, 32], SQUARE, Shards.BLOCK_SHARDED)
    filled = ttnn.zeros([64, 64], memory_config=config, **TILED).memory_config()
    assert filled.nd_shard_spec == ttnn.NdShardSpec([32, 32], SQUARE, ROW_MAJOR, GRID)
    assert filled == config and config.nd_shard_spec is None
    row = ttnn.zeros([12], memory_config=sharded([1, 8], TWO, Shards.WIDTH_SHARDED))
    assert (row.padded_shape, row.memory_config().nd_shard_spec.shard_shape) == ([16], [8])


def test_a_kernels_arguments_change_as_in_ttnn():
    first = kernel(TWO, runtime_args=[(Core(0, 0), [1])], common_runtime_args=[7])
    first.extend_runtime_args_uniform([9])
    assert list(first.runtime_args) == [(Core(0, 0), [1, 9])]
    with pytest.raises(IndexError):
        first.runtime_args[1].append(0, 5)
    second = kernel(TWO, common_runtime_args=[6])
    second.append_runtime_args_from(first)
    second.append_common_runtime_args_from(first)
    assert list(second.runtime_args) == [(Core(0, 0), [1, 9]), (Core(1, 0), [0, 0])]
    second.clear_runtime_args()
    assert (len(second.runtime_args), second.common_runtime_args) == (0, [6, 7])


def test_arguments_for_a_core_without_the_kernel(device):
    tensors = [ttnn.zeros([1], device=device)] * 2
    arguments = [(Core(0, 0), [1]), (Core(1, 0), [1])]
    right = ttnn.ProgramDescriptor([kernel(ranges((1, 0, 1, 0)), runtime_args=arguments)])
    with pytest.warns(cradle.PortabilityWarning, match=r"kernels\[0\] has runtime_args for"):
        ttnn.generic_op(tensors, right)
    with pytest.raises(cradle.InputError, match="does not run on"):  # past the end of ttnn's table
        ttnn.generic_op(tensors, ttnn.ProgramDescriptor([kernel(ONE, runtime_args=arguments)]))


def test_forms_that_ttnn_refuses_warn_at_the_users_line(device):
    with pytest.warns(cradle.PortabilityWarning) as caught:
        program = ttnn.ProgramDescriptor([kernel(ONE, runtime_args=[[[1]]])])
        ttnn.generic_op([ttnn.zeros([1], device=device)], program)
    assert [warning.filename for warning in caught] == [__file__] * 2


@pytest.mark.parametrize("attempt, message", [
    (lambda: ttnn.ShardSpec(ONE, [32, 32]), "shard_orientation"),
    (ttnn.TensorAccessorArgs, "tensor"),
    (lambda: ttnn.SemaphoreDescriptor(core_ranges=ONE), "needs id and initial_value"),
    (lambda: ttnn.CBFormatDescriptor(0, ttnn.uint8), "needs page_size"),
    (lambda: ttnn.CBDescriptor(64, ONE), "needs format_descriptors"),
    (lambda: ttnn.KernelDescriptor("a.cpp", core_ranges=ONE), "needs config")])
def test_what_ttnn_requires_is_required(attempt, message):
    with pytest.raises(TypeError, match=message):
        attempt()


@pytest.mark.parametrize("attempt, message", [
    (lambda: ttnn.from_torch(np.ones(1), spec=ttnn.ones([1]).spec, **TILED), "layout must be None"),
    (lambda: ttnn.create_sharded_memory_config([64, 64], TWO, ttnn.ShardStrategy.HEIGHT),
     "only among a CoreGrid"),
    (lambda: ttnn.zeros([64, 64], memory_config=sharded(
        [32, 32], ranges((0, 0, 0, 1), (1, 0, 1, 1)), Shards.BLOCK_SHARDED)), "one CoreRange"),
    (lambda: ttnn.merge_program_descriptors(
        [ttnn.ProgramDescriptor([kernel(cores)]) for cores in (TWO, ONE)]), "0 and 1 have overlap"),
    (lambda: ttnn.split_work_to_cores(ttnn.CoreGrid(x=2, y=2), 3), "a grid is a CoreCoord"),
    (lambda: ttnn.Tile([3, 32]), "no 3x32 tile"),
    (lambda: ttnn.Tile([8, 32], True), "16 or 32 high"),
    (lambda: ttnn.FaceGeometry(8, 4).tile_shape(), "does not model FaceGeometry"),
    (lambda: ttnn.zeros([4], ttnn.fp8_e4m3), "tensors of fp8_e4m3")])
def test_refusals(attempt, message):
    with pytest.raises(cradle.InputError, match=message):
        attempt()


def test_work_and_cores(device):
    assert ttnn.split_work_to_cores(grid_size=Core(2, 2), units_to_divide=3)[0] == 3
    beside = device.get_optimal_dram_bank_to_logical_worker_assignment(ttnn.NOC.NOC_0)
    assert (len(beside), beside[0], beside[5]) == (8, Core(0, 9), Core(7, 1))
    hops = ttnn._ttnn.multi_device.experimental.get_worker_noc_hop_distance
    assert hops(device, Core(6, 0), Core(7, 2), ttnn.NOC.NOC_0) == 3 + 2  # no cores in x = 8 and 9
    assert hops(device, ttnn.MeshCoordinate(0, 0), (6, 0), (7, 2), ttnn.NOC.NOC_1) == 14 + 10


@pytest.mark.parametrize("keywords, address", [
    ({}, 0x100080), ({"l1_small_size": 1024}, 0x100080), ({"board": "n150"}, 0x100040)])
def test_dram_starts_after_the_ring_for_prints(keywords, address):
    with ttnn.manage_device(**keywords) as device:
        assert ttnn.zeros([1], device=device).buffer_address() == address


def test_a_copy_into_a_tensor_on_the_device(device):
    target = ttnn.zeros([2], device=device)
    ttnn.copy_host_to_device_tensor(ttnn.ones([2]), target)
    assert ttnn.is_tensor_storage_on_device(target) and target.to_numpy().tolist() == [1, 1]
    with pytest.raises(cradle.InputError, match="differ in their dtype"):
        ttnn.copy_host_to_device_tensor(ttnn.ones([2], ttnn.int32), target)


@pytest.mark.parametrize("shape, faces", [
    ([32, 32], ([16, 16], 4, 0, 0)), ([32, 16], ([16, 16], 2, 0, 1)),
    ([8, 32], ([8, 16], 2, 1, 0)), ([1, 16], ([1, 16], 1, 1, 1))])
def test_a_tiles_faces(shape, faces):
    tile = ttnn.Tile(shape)
    assert (tile.face_shape, tile.num_faces, tile.partial_face, tile.narrow_tile) == faces


def test_a_face_geometry_gives_a_buffer_its_tile(device, tmp_path):
    page = ttnn.CBFormatDescriptor(0, ttnn.fp8_e4m3, 256)
    page.face_geometry = ttnn.FaceGeometry(8, 2)
    program = ttnn.ProgramDescriptor([kernel(ONE)], cbs=[ttnn.CBDescriptor(256, ONE, [page])])
    case = json.loads(cradle.save_case([ttnn.zeros([1], device=device)] * 2, program,
                                       tmp_path).read_text())
    saved = case["cbs"][0]["format_descriptors"][0]
    assert (saved["tile"], saved["data_format"]) == ([8, 32], "fp8_e4m3")


@pytest.mark.parametrize("layout, padded, page", [(ttnn.TILE_LAYOUT, [3, 0, 64], 2048),
                                                  (ttnn.ROW_MAJOR_LAYOUT, [3, 0, 40], 64)])
def test_an_empty_tensor(device, layout, padded, page):
    empty = ttnn.from_torch(torch.zeros(3, 0, 40).bfloat16(), layout=layout, device=device)
    assert (empty.padded_shape, empty.buffer_address(), empty.buffer_num_pages()) == (padded, 0, 0)
    assert ttnn.TensorAccessorArgs(empty).get_compile_time_args() == [2, page]
    ttnn.generic_op([empty, empty], ttnn.ProgramDescriptor([kernel(ONE)]))
    assert ttnn.to_torch(empty).shape == ttnn.to_torch(empty.cpu()).shape == (3, 0, 40)


@pytest.mark.parametrize("height, width", [(32, 32), (16, 32), (32, 16)])
@pytest.mark.parametrize("dtype", [ttnn.bfloat16, ttnn.bfloat8_b, ttnn.bfloat4_b])
def test_a_transposed_tile_has_the_bytes_of_the_transpose(device, dtype, height, width):
    values = np.random.default_rng(2).normal(size=(height - 3, width - 5)).astype(np.float32)

    def made(data, tile):
        return ttnn.from_torch(data, dtype, tile=tile, pad_value=4, device=device,
                               memory_config=sharded(tile.tile_shape), **TILED)

    tile = ttnn.Tile([height, width], transpose_tile=True)
    source, target = made(values, tile), made(0 * values.T, ttnn.Tile([width, height]))
    copier = kernel(ONE, kernel_text("python/copy_shard.cpp"), common_runtime_args=[
        source.buffer_address(), target.buffer_address(), tile.get_tile_size(dtype)])
    ttnn.generic_op([source, target], ttnn.ProgramDescriptor([copier]))
    wanted = made(values.T, target.tile).to_numpy()
    assert np.array_equal(target.to_numpy(), wanted)
    assert np.array_equal(source.to_numpy(), wanted.T)
