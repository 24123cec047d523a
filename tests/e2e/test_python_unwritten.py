"""Tensors that kernels have written only in part: reading, copying and comparing them."""

import numpy as np
import pytest

import cradle
from cradle import ttnn
from page_copies import copy_pages
from probe import LOAD, MOVE, VALUES, probe, tile

pytestmark = pytest.mark.quick

SHARDED = ttnn.create_sharded_memory_config([32, 32], ttnn.CoreGrid(x=2, y=1),
                                            ttnn.ShardStrategy.HEIGHT)
COPIES = {
    "itself": lambda tensor: tensor,
    "host": lambda tensor: tensor.cpu().to(tensor.device()),
    "shards": lambda tensor: ttnn.to_memory_config(
        ttnn.to_layout(tensor, ttnn.ROW_MAJOR_LAYOUT, memory_config=SHARDED),
        ttnn.DRAM_MEMORY_CONFIG).to(ttnn.TILE_LAYOUT)}


def first_face_only(device):
    return ttnn.generic_op(*probe(MOVE, tile(device, VALUES[:32]), tile(device), size=1024))


def test_the_written_part_can_be_read(device):
    assert np.array_equal(first_face_only(device).to_numpy()[:16, :16], VALUES[:16, :16])


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_a_kernel_may_load_only_the_written_part_of_a_copy(device, copy):
    tensor = copy(first_face_only(device))
    ttnn.generic_op(*probe(LOAD, tensor, tensor, size=1024))
    with pytest.raises(cradle.KernelError, match="uninitialized") as raised:
        ttnn.generic_op(*probe(LOAD, tensor, tensor, size=1028))
    with pytest.raises(cradle.KernelError, match="uninitialized"):
        cradle.run(raised.value.report.json["saved"])


@pytest.mark.parametrize("copy", [*COPIES.values(), ttnn.from_device], ids=[*COPIES, "on_host"])
def test_poison_does_not_equal_poison(device, copy):
    one, other = copy(first_face_only(device)), copy(first_face_only(device))
    gap = r"768 of its 1024 elements were never written, the first at \[0, 16\]"
    with pytest.raises(cradle.InputError, match=f"`expected` is .*{gap}"):
        cradle.assert_equal(one, other)
    with pytest.raises(AssertionError, match=gap):
        cradle.assert_close(one, other.to_numpy())


def test_a_tensor_that_was_never_written_equals_nothing(device):
    with pytest.raises(AssertionError, match="1024 of its 1024"):
        cradle.assert_equal(tile(device), tile(device).to_numpy())


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("dtype, header, bits", [
    (ttnn.uint8, 0, 8), (ttnn.bfloat16, 0, 16), (ttnn.bfloat8_b, 64, 8), (ttnn.bfloat4_b, 64, 4)])
def test_the_elements_of_every_format_are_told_apart(device, dtype, header, bits, transposed):
    spec = ttnn.TensorSpec([20, 20], dtype, ttnn.TILE_LAYOUT, tile=ttnn.Tile([32, 32], transposed))
    source = ttnn.from_torch(np.ones([20, 20]), spec=spec, device=device)
    target = ttnn.allocate_tensor_on_device(spec, device)
    ttnn.generic_op(*probe(MOVE, source, target, size=header + 2 * 256 * bits // 8))
    two_faces = np.indices([20, 20])[int(transposed)] < 16
    for tensor in target, target.cpu():
        assert np.array_equal(tensor.contents().unwritten, ~two_faces)


def test_padding_and_later_writes_leave_no_gap(device):
    padded = ttnn.empty([16, 16], ttnn.uint32, ttnn.TILE_LAYOUT, device)
    ttnn.generic_op(*probe(MOVE, tile(device, VALUES[:32]), padded, size=1024))
    cradle.assert_equal(padded, VALUES[:16, :16])
    whole = copy_pages(tile(device, VALUES[:32]), COPIES["host"](first_face_only(device)))
    cradle.assert_equal(whole, VALUES[:32])


def test_waived_elements_count_as_written(device):
    with pytest.raises(cradle.KernelError) as raised:
        ttnn.generic_op(*probe(MOVE, tile(device), tile(device))).to_numpy()
    place = raised.value.report.findings[0].places[0]
    device.settings.waivers = [{"kind": "uninitialized", "at": f"{place.file}:{place.line}"}]
    waived = ttnn.generic_op(*probe(MOVE, tile(device), tile(device)))
    cradle.assert_equal(waived.cpu(), waived)
