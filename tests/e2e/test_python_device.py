"""What a device keeps from launch to launch, and what that costs."""

import gc
import os
import shutil

import numpy as np
import pytest

import cradle
import harness
from cradle import ttnn
from probe import LOAD, MOVE, PROBE, VALUES, interrupt_a_launch, probe, tile

pytestmark = pytest.mark.quick

POISON = 0xFFA5FFA5
MIB = 2**20


def big(device, mebibytes):
    return ttnn.empty([mebibytes * 256, 1024], ttnn.uint32, ttnn.TILE_LAYOUT, device)


def kinds_of(launch):
    try:
        ttnn.generic_op(*launch)
    except cradle.KernelError as error:
        return error.report.kinds
    return set()


def held_bytes():
    """By this process's files in memory."""
    paths = [f"/proc/self/fd/{name}" for name in os.listdir("/proc/self/fd")]
    return sum(os.stat(path).st_blocks * 512 for path in paths
               if os.path.exists(path) and "memfd" in os.readlink(path))


def test_tensors_last_with_their_padding_and_need_not_be_listed(device):
    source, whole = tile(device, VALUES[:3, :5], pad_value=7), tile(device)
    padded = ttnn.empty([1, 1], ttnn.uint32, ttnn.TILE_LAYOUT, device)
    ttnn.generic_op(*probe(MOVE, source, padded))
    ttnn.generic_op(*probe(MOVE, padded, whole))
    assert np.array_equal(whole.to_numpy(),
                          np.pad(VALUES[:3, :5], [(0, 29), (0, 27)], constant_values=7))
    assert np.array_equal(source.to_numpy(), VALUES[:3, :5])


def test_what_was_never_written_stays_so(device):
    like_poison = np.full([32, 32], 0xFFA5, np.uint32)
    like_poison[0, ::2] = 0xFFA5FFA5
    source, half = tile(device, like_poison), tile(device)
    ttnn.generic_op(*probe(MOVE, source, half, size=64))
    for size in 4, 64:
        ttnn.generic_op(*probe(LOAD, half, half, size))
    with pytest.raises(cradle.KernelError) as raised:
        ttnn.generic_op(*probe(LOAD, half, half, size=68))
    assert raised.value.report.kinds == {"uninitialized"}


def test_poison_that_was_written_is_a_value_and_a_short_gap_is_none(device):
    source = tile(device, np.full([32, 32], POISON, np.uint32))
    copy, part = tile(device), tile(device)
    ttnn.generic_op(*probe(MOVE, source, copy))
    ttnn.generic_op(*probe(MOVE, source, part, size=4092))
    assert kinds_of(probe(LOAD, copy, copy)) == set()
    assert kinds_of(probe(LOAD, part, part, size=4092)) == set()
    assert kinds_of(probe(LOAD, part, part)) == {"uninitialized"}


def test_never_written_elements_are_a_finding_when_they_are_read(device):
    source, blank, target = tile(device, VALUES[:32]), tile(device), tile(device)
    ttnn.generic_op(*probe(MOVE, blank, target))
    with pytest.raises(cradle.KernelError) as raised:
        target.to_numpy()
    [finding] = raised.value.report.findings
    assert finding.kind == "uninitialized" and finding.places[0].risc == "ncrisc"
    ttnn.generic_op(*probe(MOVE, source, target))
    assert np.array_equal(target.to_numpy(), VALUES[:32])


def test_a_read_has_the_waivers_of_the_launch_that_wrote(device):
    source, blank, waived, plain = tile(device, VALUES[:32]), *[tile(device) for _ in range(3)]
    ttnn.generic_op(*probe(MOVE, blank, plain))
    with pytest.raises(cradle.KernelError) as raised:
        plain.to_numpy()
    place = raised.value.report.findings[0].places[0]
    device.settings.waivers = [{"kind": "uninitialized", "at": f"{place.file}:{place.line}"}]
    ttnn.generic_op(*probe(MOVE, blank, waived))
    with pytest.raises(cradle.KernelError, match="uninitialized"):
        plain.to_numpy()
    device.settings.waivers = []
    ttnn.generic_op(*probe(LOAD, source, source))
    assert np.all(waived.to_numpy() == POISON)


def test_an_interrupted_launch_erases_no_finding(device):
    blank, target = tile(device), tile(device)
    ttnn.generic_op(*probe(MOVE, blank, target))
    interrupt_a_launch(device)
    for _ in range(2):
        with pytest.raises(cradle.KernelError, match="uninitialized"):
            target.to_numpy()


def test_a_launch_finds_nothing_in_the_buffers_of_the_last(device):
    source, target = tile(device, VALUES[:32]), tile(device)
    ttnn.generic_op(*probe(MOVE, source, target))
    io_tensors, program = probe(MOVE, source, target)
    program.kernels[0].kernel_source = PROBE.replace("arg(1)), l1, size)", "arg(1)), l1, 64)")
    ttnn.generic_op(io_tensors, program)
    with pytest.raises(cradle.KernelError, match="uninitialized"):
        target.to_numpy()


def test_an_unchecked_launch_that_only_reads_a_tensor_does_not_write_it(device):
    blank, target = tile(device), tile(device)
    device.settings.sanitize = False
    ttnn.generic_op(*probe(MOVE, blank, target))
    device.settings.sanitize = True
    assert kinds_of(probe(LOAD, blank, blank)) == {"uninitialized"}


def test_poisoning_a_tensor_is_on_no_riscs_budget(device):
    source, target = tile(device, VALUES[:32]), big(device, 64)
    device.settings.instruction_limit = 1_000_000
    assert kinds_of(probe(MOVE, source, target)) == set()


def test_a_new_tensor_has_nothing_of_the_one_that_had_its_address(device):
    old = tile(device, VALUES[:32])
    address = old.buffer_address()
    assert kinds_of(probe(LOAD, old, old)) == set()
    old.deallocate()
    new = tile(device)
    assert new.buffer_address() == address
    assert kinds_of(probe(LOAD, new, new)) == {"uninitialized"}
    assert np.all(new.to_numpy() == POISON)


def test_the_sanitizer_may_start_after_some_launches(device):
    source, target, blank = tile(device, VALUES[:32]), tile(device), tile(device)
    device.settings.sanitize = False
    ttnn.generic_op(*probe(MOVE, source, target))
    device.settings.sanitize = True
    assert kinds_of(probe(LOAD, target, target)) == set()
    assert kinds_of(probe(LOAD, blank, blank)) == {"uninitialized"}


@pytest.mark.parametrize("sanitize", [False, True])
def test_tensors_that_nothing_touches_take_no_memory(device, sanitize):
    device.settings.sanitize = sanitize
    gc.collect()
    before = held_bytes()
    idle = [big(device, 2400), big(device, 256)]
    source, target = tile(device, VALUES[:32]), tile(device)
    assert source.buffer_address() > idle[1].buffer_address()
    assert np.array_equal(ttnn.generic_op(*probe(MOVE, source, target)).to_numpy(), VALUES[:32])
    assert 0 < held_bytes() - before < 16 * MIB


def test_a_launch_that_needs_too_much_names_the_tensor(device):
    huge, line = big(device, 2400), big.__code__.co_firstlineno + 1
    source = tile(device, VALUES[:32])
    with pytest.raises(cradle.InputError, match="limit of 1[67].. MiB") as raised:
        ttnn.generic_op(*probe(MOVE, source, huge))
    assert "614400" in str(raised.value) and f"test_python_device.py:{line}" in str(raised.value)
    assert kinds_of(probe(LOAD, source, source)) == set()


def test_tensors_take_turns_in_the_guest_and_keep_their_bytes(device):
    first, second = big(device, 900), big(device, 900)
    source, target = tile(device, VALUES[:32]), tile(device)
    for launch in (source, first), (source, second), (first, target):
        ttnn.generic_op(*probe(MOVE, *launch))
    assert np.array_equal(target.to_numpy(), VALUES[:32])


@pytest.mark.parametrize("size, status", [(64, 0), (68, 1)])
def test_a_launch_in_the_first_format_opens(tmp_path, size, status):
    """Its kernel loads the last word of `size` bytes, of which an earlier launch wrote 64."""
    folder = shutil.copytree(harness.ROOT / "tests/e2e/stored/launch_v1", tmp_path / "launch")
    case = folder / "case.json"
    case.write_text(case.read_text().replace(", 68]", f", {size}]"))
    done = harness.cradle("run", case, "--out", tmp_path)
    assert done.returncode == status and ("uninitialized" in done.stdout) == bool(status)
    assert np.array_equal(np.load(tmp_path / "io_tensors[0].npy")[0, :16], VALUES[0, :16])


def test_a_saved_launch_knows_what_was_written(device, tmp_path):
    source, part = tile(device, np.full([32, 32], POISON, np.uint32)), tile(device)
    ttnn.generic_op(*probe(MOVE, source, part, size=4092))
    cradle.run(cradle.save_case(*probe(LOAD, part, part, size=4092), tmp_path))
    with pytest.raises(cradle.KernelError, match="uninitialized"):
        cradle.run(cradle.save_case(*probe(LOAD, part, part), tmp_path))


def test_saving_replaces_no_other_case(device, tmp_path):
    (tmp_path / "case.json").write_text("{}")
    with pytest.raises(cradle.InputError, match="no saved launch"):
        cradle.save_case(*probe(MOVE, tile(device), tile(device)), tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("case.json", "{}")]
