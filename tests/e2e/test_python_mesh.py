"""The mesh of one chip, and the program cache's methods."""

import numpy as np
import pytest

import cradle
from cradle import ttnn
from probe import MOVE, VALUES, probe, tile

pytestmark = pytest.mark.quick

FIRST, SECOND = ttnn.MeshCoordinate(0, 0), ttnn.MeshCoordinate([0, 1])
PAGE = VALUES[:32]


def run_on(device, *ranges):
    source, target = tile(device, PAGE), tile(device)
    mesh_program = ttnn.MeshProgramDescriptor()
    for chips in ranges:
        mesh_program[ttnn.MeshCoordinateRange(*chips)] = probe(MOVE, source, target)[1]
    return ttnn.generic_op([source, target], mesh_program)


@pytest.mark.parametrize("mesh_device", [1, (1, 1)], indirect=True)
def test_a_mesh_program_runs_on_the_one_chip(mesh_device):
    submesh = mesh_device.create_submesh(ttnn.MeshShape(1, 1))
    [part] = ttnn.get_device_tensors(run_on(submesh, [submesh.shape]))
    assert np.array_equal(part.to_numpy(), PAGE)


def test_coordinates_are_values_and_a_range_lists_them_by_rows():
    shape = ttnn.MeshShape(2, 3)
    assert (shape.mesh_size(), shape.dims(), shape[-1], tuple(shape)) == (6, 2, 3, (2, 3))
    assert shape == ttnn.MeshShape((2, 3)) != ttnn.MeshCoordinate(2, 3)
    chips = list(ttnn.MeshCoordinateRange(shape))
    assert len(set(chips)) == 6 and chips[:2] == [FIRST, SECOND]


@pytest.mark.parametrize("mapper", [
    ttnn.ReplicateTensorToMesh, lambda mesh: ttnn.ShardTensorToMesh(mesh, dim=-1),
    lambda mesh: ttnn.ShardTensor2dMesh(mesh, mesh.shape, (None, 0)),
    lambda mesh: ttnn.create_mesh_mapper(
        mesh, ttnn.MeshMapperConfig([ttnn.PlacementShard(1), ttnn.PlacementReplicate()]))])
def test_mappers_and_composers_leave_a_tensor_whole(device, mapper):
    tensor = tile(device, VALUES, mesh_mapper=mapper(device))
    for composer in (ttnn.ConcatMeshToTensor(device, 0),
                     ttnn.ConcatMesh2dToTensor(device, (1, 1), dims=(0, 1))):
        assert np.array_equal(ttnn.to_torch(tensor, mesh_composer=composer), VALUES)


@pytest.mark.parametrize("attempt, need", [
    (lambda device: ttnn.open_mesh_device(ttnn.MeshShape(1, 2)), r"a mesh of shape \[1, 2\]"),
    (lambda device: ttnn.open_mesh_device(physical_device_ids=[0, 1]), "a mesh of the chips"),
    (lambda device: device.create_submesh(ttnn.MeshShape(4, 2)), "a submesh"),
    (lambda device: device.create_submesh(device.shape, SECOND), r"a chip at \[0, 1\]"),
    (lambda device: ttnn.ShardTensor2dMesh(device, (4, 2), (0, 1)), "a mesh"),
    (lambda device: run_on(device, [FIRST, SECOND]), "a program for the chip"),
    (lambda device: ttnn.set_fabric_config(ttnn.FabricConfig.FABRIC_2D), "fabric"),
    (lambda device: ttnn.SocketConfig([]), "fabric"),
    (lambda device: device.get_fabric_node_id(FIRST), "fabric")])
def test_what_needs_more_chips_says_so(device, attempt, need):
    with pytest.raises(cradle.MultiChipError, match=f"one chip, and this needs {need}"):
        attempt(device)


@pytest.mark.parametrize("attempt, message", [
    (lambda device: run_on(device), "has 0 programs"),
    (lambda device: run_on(device, [FIRST, FIRST], [device.shape]), "has 2 programs"),
    (lambda device: ttnn.MeshCoordinateRange(SECOND, FIRST), "no range"),
    (lambda device: ttnn.open_mesh_device(ttnn.MeshShape(0, 4)), "has no chip"),
    (lambda device: tile(device, PAGE, mesh_mapper=ttnn.ShardTensorToMesh(device, 2)),
     "no dimension 2"),
    (lambda device: ttnn.H2DSocket(), "does not model ttnn.H2DSocket"),
    (lambda device: ttnn.empty([32, 32], ttnn.fp8_e4m3, device=device), "fp8_e4m3")])
def test_a_mistake_is_an_error_that_skips_no_test(device, attempt, message):
    with pytest.raises(cradle.InputError, match=message) as raised:
        attempt(device)
    assert not isinstance(raised.value, cradle.MultiChipError)


def test_the_cache_counts_programs_that_differ_in_more_than_runtime_arguments(device):
    def entries_after(**defines):
        source, target = tile(device, PAGE), tile(device)
        kept.append(source)
        _, program = probe(MOVE, source, target)
        program.kernels[0].defines += defines.items()
        ttnn.generic_op([source, target], program)
        return device.num_program_cache_entries()

    kept = []
    assert [entries_after(), entries_after(), entries_after(OTHER="1")] == [1, 1, 2]
    device.disable_and_clear_program_cache()
    assert entries_after() == 0
    device.enable_program_cache()
    assert entries_after() == 1
    device.set_program_cache_misses_allowed(False)
    with pytest.raises(cradle.InputError, match="not in the program cache"):
        entries_after(OTHER="1")
