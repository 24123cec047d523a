"""assert_close and assert_equal, and the launches that they save."""

import itertools
import re
import shlex

import numpy as np
import pytest

import cradle
import harness
from cradle import ttnn
from cradle.folders import launch_folder
from debugging import debug, source_lines
from page_copies import WRITE_LINE, copy_pages
from probe import ONE_CORE, VALUES

pytestmark = pytest.mark.quick

MEMORIES = pytest.mark.parametrize("memory", [ttnn.DRAM_MEMORY_CONFIG, ttnn.L1_MEMORY_CONFIG],
                                   ids=["dram", "l1"])
FLOATS = np.linspace(1, 2, 1024, dtype=np.float32).reshape(32, 32)


def tiles(device, values, dtype=ttnn.uint32, memory=ttnn.DRAM_MEMORY_CONFIG):
    return ttnn.from_torch(values, dtype, layout=ttnn.TILE_LAYOUT, device=device,
                           memory_config=memory if device else None)


def failure(tensor, expected, check=cradle.assert_equal, **keywords):
    with pytest.raises(cradle.MismatchError) as raised:
        check(tensor, expected, **keywords)
    assert isinstance(raised.value, AssertionError)
    return raised.value


def command(error, name):
    return shlex.split(re.search(rf": cradle ({name} .*)", str(error))[1])


def assert_repeats(error):
    """The saved case finds the same wrong elements, written at the same line."""
    done = harness.cradle(*command(error, "run"))
    finding = error.report.json["findings"][-1]
    assert done.returncode == 1, done.stderr
    assert finding["message"].partition("expected: ")[2] in done.stdout
    assert all(note in done.stdout for note in finding["notes"] if re.search("got|  tile", note))
    assert all(f":{place['line']}: " in done.stdout for place in finding["places"] if place["line"])


def test_a_wrong_tile_is_mapped_blamed_and_saved(device, tmp_path):
    device.settings.seed = 5
    target = copy_pages(tiles(device, VALUES), tiles(device, 0 * VALUES))
    cradle.assert_equal(target, VALUES)
    assert not list(tmp_path.iterdir())

    copy_pages(tiles(device, VALUES), target, misread=3)
    error = failure(target, VALUES, msg="the copy")
    assert str(error).startswith("the copy\n") and "...X..." in str(error)
    assert "[96, 0] in page 3, DRAM bank 3: got 0, wanted 3072" in str(error)
    assert error.report.findings[0].places[0].line == WRITE_LINE
    assert_repeats(error)
    _, case, *flags = command(error, "debug")
    assert flags == ["--seed", "5", "--finding", "1"] and case == error.report.json["saved"]
    session = debug(tmp_path / "launch1/case.json", flags, "print page")
    assert session.answers == ["$1 = 3\n"] and source_lines(session.greeting) == [WRITE_LINE]


@MEMORIES
@pytest.mark.parametrize("sanitize", [True, False])
@pytest.mark.parametrize("change", ["launch", "host", "free"])
def test_later_changes_to_inputs_do_not_reach_the_saved_launch(device, memory, sanitize, change):
    device.settings.sanitize = sanitize
    source, target, other = (tiles(device, VALUES + n, memory=memory) for n in (0, 50000, 90000))
    copy_pages(source, target, range(5), misread=2)
    if change == "launch":
        copy_pages(other, source, range(2))
        copy_pages(other, source)
    elif change == "host":
        ttnn.copy_host_to_device_tensor(tiles(None, VALUES + 7), source)
    else:
        source.deallocate()
        copy_pages(other, tiles(device, VALUES + 9, memory=memory))  # at the same address
    error = failure(target, VALUES)
    assert "3072 of 7168 elements differ" in str(error)
    assert ("cradle debug" in str(error), "--no-sanitize" in str(error)) == (sanitize, not sanitize)
    assert_repeats(error)


@MEMORIES
def test_a_launch_in_place_is_saved_as_it_found_its_tensor(device, memory, tmp_path):
    tensor = tiles(device, VALUES, memory=memory)
    assert_repeats(failure(copy_pages(tensor, tensor, misread=6), VALUES))
    saved = (tmp_path / "launch1/io_tensors[0].snapshot").read_bytes()
    assert np.array_equal(np.sort(np.frombuffer(saved[:VALUES.nbytes], np.uint32)), VALUES.ravel())


def test_a_pack_into_a_shard_is_saved_with_its_stand_in(device):
    memory = ttnn.create_sharded_memory_config([32, 32], ttnn.CoreGrid(x=1, y=1),
                                               ttnn.ShardStrategy.HEIGHT)
    target = tiles(device, 0 * FLOATS, ttnn.bfloat16, memory)
    source = harness.TEST_KERNELS / "python/pack_shard.cpp"
    kernels = [ttnn.KernelDescriptor(str(path), core_ranges=ONE_CORE,
                                     config=ttnn.ComputeConfigDescriptor())
               for path in (source, "feeder.cpp")]
    cbs = [ttnn.CBDescriptor(2048, ONE_CORE, [ttnn.CBFormatDescriptor(0, ttnn.bfloat16, 2048)]),
           ttnn.cb_descriptor_from_sharded_tensor(16, target)]
    for values in (FLOATS, 2 * FLOATS):
        device.stand_in("feeder.cpp", cradle.Feed(0, values))
        ttnn.generic_op([target, target], ttnn.ProgramDescriptor(kernels, [], cbs))
    error = failure(target, FLOATS)
    line = harness.line_of(source.read_text(), "pack_tile")
    assert error.report.findings[0].places[0].line == line and "cradle debug" in str(error)
    assert_repeats(error)


def test_an_earlier_launchs_write_is_named_but_not_promised_to_the_debugger(device):
    source, target = tiles(device, VALUES), tiles(device, 0 * VALUES)
    copy_pages(source, target, range(3), misread=1)
    error = failure(copy_pages(source, target, range(3, 7)), VALUES)
    assert error.report.findings[0].places[0].line == WRITE_LINE
    assert "an earlier one wrote" in str(error) and "cradle debug" not in str(error)
    assert "1024 of 7168 elements differ" in harness.cradle(*command(error, "run")).stdout


def test_an_output_that_was_left_alone_is_saved_and_one_that_the_host_wrote_is_not(device):
    source = tiles(device, VALUES)
    target = ttnn.empty(VALUES.shape, ttnn.uint32, ttnn.TILE_LAYOUT, device)
    error = failure(copy_pages(source, target, range(0)), VALUES)
    assert "were never written" in str(error)
    assert_repeats(error)

    ttnn.copy_host_to_device_tensor(tiles(None, VALUES + 1), copy_pages(source, target))
    error = failure(target, VALUES)
    assert "no kernel wrote" in str(error) and "saved" not in error.report.json
    assert error.report.text.partition(":")[0].endswith("test_python_asserts.py")


@MEMORIES
def test_listed_tensors_that_were_left_alone_are_saved_with_their_values(device, memory, tmp_path):
    source, target = (tiles(device, 0 * VALUES, memory=memory) for _ in range(2))
    copy_pages(tiles(device, VALUES, memory=memory), source)
    copy_pages(source, target, range(0))
    source.deallocate()
    assert_repeats(failure(target, VALUES))
    saved = (tmp_path / "launch1/io_tensors[0].snapshot").read_bytes()
    assert np.array_equal(np.sort(np.frombuffer(saved[:VALUES.nbytes], np.uint32)), VALUES.ravel())


def test_only_what_a_launch_read_is_kept_and_only_up_to_a_limit(device, tmp_path):
    def large():
        return tiles(device, np.ones([33 * 1024 * 32, 32], np.uint32))

    idle, source, target = large(), tiles(device, VALUES), tiles(device, 0 * VALUES)
    copy_pages(source, target)
    idle.deallocate()
    assert_repeats(failure(target, 5))
    assert sum(path.stat().st_size for path in tmp_path.rglob("*")) < 2**20

    source = large()
    copy_pages(source, target)
    source.deallocate()
    error = failure(target, 5)
    assert "its launch is not saved" in str(error) and "saved" not in error.report.json
    assert error.report.findings[0].places[0].line == WRITE_LINE


def test_a_device_with_nowhere_to_save_says_so():
    with ttnn.manage_device() as device:
        error = failure(copy_pages(tiles(device, VALUES), tiles(device, VALUES), misread=1), VALUES)
    assert "set device.settings.save_to" in str(error) and error.report.findings[0].places


@pytest.mark.parametrize("passes, fails", [
    ({}, {"rtol": 1e-7}), ({"atol": 3e-6}, {"atol": 1e-7}),
    ({"pcc": 0.999}, {"pcc": 1, "atol": 0})])
def test_tolerances_are_saved_with_the_launch(device, passes, fails):
    target = copy_pages(*(tiles(device, values, ttnn.float32) for values in (FLOATS, 0 * FLOATS)))
    near = FLOATS.astype(np.float64) * (1 + 1e-6)
    cradle.assert_close(target, near, **passes)
    assert_repeats(failure(target, near, cradle.assert_close, **fails))


def test_a_low_pcc_is_put_down_to_the_wrong_tile_and_not_to_rounding(device):
    values = np.random.default_rng(1).normal(size=[32, 256]).astype(np.float32)
    target = copy_pages(*(tiles(device, v, ttnn.float32) for v in (values, 0 * values)), misread=5)
    error = failure(target, values * 1.01, cradle.assert_close, pcc=0.99)
    assert "tile 0  .....X.." in str(error) and "by more than the 0.14" in str(error)
    assert_repeats(error)


def test_ways_of_comparing(device):
    rounded = tiles(device, FLOATS[:20], ttnn.bfloat16)
    cradle.assert_equal(rounded, FLOATS[None, :20], padding=0)
    cradle.assert_close(rounded, tiles(None, FLOATS[:20] * 1.005, ttnn.float32))
    cradle.assert_close(rounded.cpu(), 3 * FLOATS[:20], pcc=0.999)
    cradle.assert_equal(tiles(device, np.full([2, 2], 2**32 - 1)), np.full([2, 2], -1, np.int32))
    cradle.assert_equal(tiles(device, np.full([2, 2], 2**32 - 1)), np.int32(-1))
    cradle.assert_equal(tiles(device, FLOATS, ttnn.bfloat8_b), FLOATS)
    failure(rounded, FLOATS[:20] * 1.03, cradle.assert_close)
    failure(tiles(device, VALUES), VALUES + 1, cradle.assert_close)
    assert "384 padding elements" in str(failure(rounded, FLOATS[:20], padding=1))
    assert "its PCC is -" in str(failure(rounded, -FLOATS[:20], cradle.assert_close, pcc=0.9))
    with pytest.raises(AssertionError, match=r"shape \[20, 32\], but \[32, 20\]"):
        cradle.assert_close(rounded, FLOATS[:20].T)

    nans = np.full([1, 2], np.nan, np.float32)
    cradle.assert_close(tiles(device, nans, ttnn.float32), nans, equal_nan=True)
    with pytest.raises(AssertionError, match=r"NaN at \[0, 0\]"):
        cradle.assert_close(tiles(device, nans, ttnn.float32), nans)


@pytest.mark.parametrize("expected, keywords, message", [
    (VALUES, {"atol": -1}, "atol: -1 is not"), (VALUES, {"pcc": 2}, "from 0 to 1"),
    (VALUES, {"rtol": "1"}, "rtol must be a number"), (VALUES + 0.5, {}, r"0.5 at \[0, 0\]"),
    ("text", {}, "must hold numbers"), (VALUES, {"padding": -1}, "does not fit")])
def test_a_bad_expectation_is_refused(device, expected, keywords, message):
    with pytest.raises(cradle.InputError, match=message):
        cradle.assert_close(tiles(device, VALUES), expected, **keywords)


def test_slips_in_the_arguments_are_named(device):
    with pytest.raises(cradle.InputError, match="first argument .* ndarray. .* without to_torch"):
        cradle.assert_close(VALUES, tiles(device, VALUES))
    with pytest.raises(cradle.InputError, match="msg must be a str"):
        cradle.assert_close(tiles(device, VALUES), VALUES, msg=str.upper)
    with pytest.raises(cradle.InputError, match="does not fit"):
        cradle.assert_close(tiles(device, np.full([1, 1], np.inf), ttnn.float32), 1e39)


@pytest.mark.parametrize("dtype", [ttnn.bfloat16, ttnn.bfloat8_b, ttnn.bfloat4_b], ids=str)
@pytest.mark.parametrize("kind", [np.float64, np.float32, np.float16, np.int64, np.int32])
def test_a_tensor_equals_the_array_that_it_was_made_of(device, dtype, kind):
    values = (np.random.default_rng(0).normal(size=[512, 512]) * 1000).astype(kind)
    sharded = ttnn.create_sharded_memory_config(values.shape, ttnn.CoreGrid(x=2, y=1),
                                                ttnn.ShardStrategy.HEIGHT)
    memories = ttnn.DRAM_MEMORY_CONFIG, sharded
    for made, moved in itertools.product(memories, memories):
        tensor = ttnn.to_memory_config(tiles(device, values, dtype, made), moved)
        cradle.assert_equal(tensor, values)
        failure(tensor, values * kind(2))


def test_launches_side_by_side_are_given_different_folders(tmp_path):
    with launch_folder(tmp_path) as one, launch_folder(tmp_path) as other:
        assert one != other
    assert not list(tmp_path.iterdir())
