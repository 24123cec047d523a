"""The warning for a tensor that a kernel uses and io_tensors does not list."""

import numpy as np
import pytest

import cradle
import harness
from cradle import ttnn
from debugging import debug, source_lines
from page_copies import READ_LINE, WRITE_LINE, copy_pages
from probe import ONE_CORE, VALUES, tile

pytestmark = [pytest.mark.quick, pytest.mark.filterwarnings("error::cradle.KernelWarning")]

TOUCH = harness.TEST_KERNELS / "python/touch.cpp"


def shard(device):
    config = ttnn.create_sharded_memory_config([32, 32], ttnn.CoreGrid(x=1, y=1),
                                               ttnn.ShardStrategy.HEIGHT)
    return tile(device, np.zeros([32, 32], np.uint32), memory_config=config)


def touch(listed, how, address, cbs=()):
    kernel = ttnn.KernelDescriptor(str(TOUCH), core_ranges=ONE_CORE,
                                   config=ttnn.ReaderConfigDescriptor(),
                                   runtime_args=[(ttnn.CoreCoord(0, 0), [how, address])])
    ttnn.generic_op([listed, listed], ttnn.ProgramDescriptor([kernel], [], list(cbs)))


def lines(device):
    assert device.last_report.kinds == {"unlisted-tensor"}
    return [finding.places[0].line for finding in device.last_report.findings]


def test_transfers_warn_at_their_lines_until_they_are_waived(device, tmp_path):
    source, target, other = (tile(device, VALUES) for _ in range(3))
    with pytest.warns(cradle.KernelWarning, match=r"a write changes tensor .* of .*probe.py:\d+"):
        copy_pages(source, target, listed=[other, other])
    assert lines(device) == [READ_LINE, WRITE_LINE]
    session = debug(tmp_path / "launch1/case.json", ["--finding", 2])
    assert "unlisted-tensor" in session.greeting and source_lines(session.greeting) == [WRITE_LINE]

    device.settings.waivers = [{"kind": "unlisted-tensor", "at": f"copy_pages.cpp:{READ_LINE}"}]
    copy_pages(source, target, listed=[other, target])
    assert device.last_report.json["waived"] == 1
    with pytest.warns(cradle.KernelWarning):
        copy_pages(source, target, listed=[other, other])
    assert lines(device) == [WRITE_LINE]


@pytest.mark.parametrize("how, text", list(enumerate(
    ["= 7", "(void)", "noc_semaphore_inc", "noc_semaphore_wait", "noc_async_read("])))
def test_each_use_of_l1_warns_unless_the_program_has_the_tensor(device, how, text):
    above, tensor, below = shard(device), shard(device), shard(device)
    address = tensor.buffer_address()
    touch(tensor, how, address + 4080)
    touch(above, how, address + 16, [ttnn.cb_descriptor_from_sharded_tensor(0, tensor)])
    semaphore = ttnn.create_global_semaphore(device, ONE_CORE, 0)
    if text != "noc_async_read(":  # it is longer than a semaphore
        touch(below, how, ttnn.get_global_semaphore_address(semaphore))
    with pytest.warns(cradle.KernelWarning, match=f"{address:#x}"):
        touch(below, how, address)
    source = TOUCH.read_text()
    assert lines(device) == [harness.line_of(source, text)]
    callers = [place.line for place in device.last_report.findings[0].places[1:]]
    assert callers == ([] if how else [harness.line_of(source, " store(address)")])
