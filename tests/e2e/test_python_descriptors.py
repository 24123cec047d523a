"""The forms in which ttnn code writes its descriptors and specs, and the forms that are refused."""

import copy
import json
import os
import subprocess
import sys

import numpy as np
import pytest

import cradle
from cradle import ttnn
from harness import ROOT, kernel_text

pytestmark = pytest.mark.filterwarnings("ignore:ttnn no longer takes runtime_args")

LEFT, RIGHT = ttnn.CoreCoord(0, 0), ttnn.CoreCoord(1, 0)
CORES = ttnn.CoreRangeSet([ttnn.CoreRange(LEFT, RIGHT)])
HEIGHT, L1 = ttnn.TensorMemoryLayout.HEIGHT_SHARDED, ttnn.BufferType.L1
SHARDS = ttnn.ShardSpec(CORES, [1, 4], ttnn.ShardOrientation.ROW_MAJOR)
WORDS = ([2, 4], ttnn.uint32, ttnn.ROW_MAJOR_LAYOUT)
STORE = kernel_text("python/store.cpp")


def storer(**keys):
    return ttnn.KernelDescriptor(STORE, ttnn.KernelDescriptor.SourceType.SOURCE_CODE, CORES,
                                 config=ttnn.ReaderConfigDescriptor(), **keys)


@pytest.mark.parametrize("given", [
    [[[1, 2]], [[3]]], [(LEFT, [1, 2]), (RIGHT, [3])], [[LEFT, (1, 2)], [RIGHT, np.array([3])]],
    [((0, 0), [1, 2]), ((1, 0), [3])], {LEFT: [1, 2], RIGHT: [3]}])
def test_runtime_arguments_in_every_form(given):
    assert storer(runtime_args=given).runtime_args.to_list() == [(LEFT, [1, 2]), (RIGHT, [3])]


def test_a_column_of_two_cores_is_not_a_pair():
    assert storer(runtime_args=[[[1, 2], [3]]]).runtime_args[0][1] == [3]
    assert len(storer(runtime_args=[[]]).runtime_args) == 0


@pytest.mark.parametrize("given", [[1, 2], [[1, 2]], [(LEFT, [1]), [[2]]], None])
def test_other_runtime_arguments_are_refused(given):
    with pytest.raises(cradle.InputError, match="runtime_args must be"):
        storer(runtime_args=given)


def test_a_program_keeps_the_kernel_as_it_was_given(device):
    target = ttnn.allocate_tensor_on_device(ttnn.TensorSpec(*WORDS, HEIGHT, SHARDS, L1), device)
    kernel = storer(runtime_args=[[[1], []], [[2], []]], defines=[("N", "10")] * 2)
    cbs = [ttnn.cb_descriptor_from_sharded_tensor(0, target)]
    first = ttnn.ProgramDescriptor([kernel], [], cbs)
    kernel.runtime_args[1][0][0] = 5
    second = ttnn.ProgramDescriptor([kernel], [], cbs)
    for program, wanted in [(first, [11, 12]), (copy.deepcopy(second), [11, 15])]:
        ttnn.generic_op([target, copy.copy(target)], program)
        assert target.to_numpy()[:, 3].tolist() == wanted


def test_any_series_becomes_a_list():
    kernel = storer(defines={"N": "1"}.items(), compile_time_args=(n for n in range(2)))
    assert (kernel.defines, kernel.compile_time_args) == ([("N", "1")], [0, 1])


def test_a_name_with_two_values_is_refused(device):
    program = ttnn.ProgramDescriptor([storer(defines=[("N", "1"), ("N", "2")])])
    with pytest.raises(cradle.InputError, match="repeated name 'N'"):
        ttnn.generic_op([ttnn.empty(*WORDS, device)] * 2, program)


def test_stand_ins_find_the_copy_of_their_descriptor(device, tmp_path):
    compute = ttnn.KernelDescriptor("sum.cpp", core_ranges=CORES,
                                    config=ttnn.ComputeConfigDescriptor())
    device.stand_in(compute, cradle.Forward(0, to=16, pages=1))
    device.stand_in(storer(), cradle.Forward(0, to=17, pages=1))
    cbs = [ttnn.CBDescriptor(64, CORES, [ttnn.CBFormatDescriptor(index, ttnn.uint32, 64)])
           for index in (0, 16)]
    program = ttnn.ProgramDescriptor([storer(), compute], cbs=cbs)
    case = cradle.save_case([ttnn.empty(*WORDS, device)], program, tmp_path)
    assert [entry["to"] for entry in json.loads(case.read_text())["stand_ins"]] == [16]


def test_the_forms_of_a_tensor_spec():
    nd, tile = ttnn.NdShardSpec(ttnn.Shape([1, 4]), CORES), ttnn.Tile([16, 32])
    for spec, config in [
            (ttnn.TensorSpec(*WORDS, L1, tile), ttnn.L1_MEMORY_CONFIG),
            (ttnn.TensorSpec(*WORDS, nd, L1, tile), ttnn.MemoryConfig(HEIGHT, L1, SHARDS)),
            (ttnn.TensorSpec(*WORDS, HEIGHT, shard_spec=SHARDS, buffer_type=L1, tile=tile),
             ttnn.MemoryConfig(HEIGHT, L1, SHARDS))]:
        assert (spec.memory_config.shard_spec, spec.memory_config.buffer_type, spec.tile) == (
            config.shard_spec, L1, tile)


def test_the_cores_between_two_corners():
    assert ttnn.grid_to_cores(LEFT, ttnn.CoreCoord(1, 1), True)[:2] == [LEFT, RIGHT]
    assert ttnn.grid_to_cores(start=RIGHT, end=RIGHT) == [RIGHT]


def test_block_floats_become_bfloat16_in_rows():
    values = np.arange(1024, dtype=np.float32).reshape(32, 32) % 4
    rows = ttnn.to_layout(ttnn.from_torch(values, ttnn.bfloat8_b, mesh_mapper=None),
                          ttnn.ROW_MAJOR_LAYOUT)
    assert rows.dtype == ttnn.bfloat16 and np.array_equal(rows.to_numpy(), values)


@pytest.mark.parametrize("make, message", [
    (lambda: ttnn.DataMovementConfigDescriptor(noc=1), "noc must be a NOC, not 1"),
    (lambda: ttnn.KernelDescriptor(STORE, "SOURCE_CODE", CORES, config=None),
     "source_type must be a SourceType"),
    (lambda: ttnn.CBFormatDescriptor(0, np.float32, 4), "data_format must be a DataType"),
    (lambda: ttnn.zeros([2], memory_config=L1), "memory_config must be a MemoryConfig"),
    (lambda: ttnn.TensorSpec(*WORDS, ttnn.L1_MEMORY_CONFIG), "buffer_type must be a BufferType"),
    (lambda: ttnn.TensorSpec(*WORDS, L1, None, SHARDS), "takes only buffer_type, tile"),
    (lambda: ttnn.from_torch([1.0], mesh_mapper=object()), "mesh_mapper must be a TensorToMesh")])
def test_a_value_of_another_type_is_named(make, message):
    with pytest.raises(cradle.InputError, match=message):
        make()


def test_a_forked_child_leaves_the_tensors_of_its_parent(tmp_path):
    script = """if True:
        import os
        from cradle import ttnn
        tensor = ttnn.ones([2])
        if os.fork():
            os.wait()
            print(tensor.to_numpy())"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60,
        env={**os.environ, "PYTHONPATH": str(ROOT / "python"), "TMPDIR": str(tmp_path)})
    assert (result.stdout, result.stderr) == ("[1. 1.]\n", "")
    assert not list(tmp_path.iterdir())
