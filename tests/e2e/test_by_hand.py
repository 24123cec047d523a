"""Kernels that program the NOC's registers, and keep its counts and the buffers', themselves."""

import re

import numpy as np
import pytest

from harness import ONE_CORE, TEST_KERNELS, cb, cradle, kernel, line_of, marked_lines

FOLDER = TEST_KERNELS / "by_hand"
ROWS = np.arange(48, dtype=np.uint32).reshape(3, 16)
SETTINGS = [("p150", "dedicated"), ("p150", "dynamic"), ("n150", "dedicated")]
SEMAPHORE = [{"id": 0, "core_ranges": ONE_CORE}]


def sharded(shape, cores, **more):
    return {"dtype": "uint32", "shape": shape, "memory": "l1", **more,
            "shard": {"strategy": "height", "core_ranges": cores, "shape": [1, shape[1]]}}


def run_noc(bench, label, device="p150", mode="dedicated", flags=()):
    """The result, and the first marked line of that scenario."""
    text = (FOLDER / "noc.cpp").read_text()
    case = re.search(rf"case (\d+): +// {label}\n", text)
    result = bench.run(bench.case(
        device=device,
        tensors={"data": sharded([3, 16], [[0, 0, 2, 0]], data=bench.array("rows", ROWS))},
        kernels=[kernel(str(FOLDER / "noc.cpp"),
                        {"processor": "ncrisc", "noc": 0, "noc_mode": mode},
                        common_runtime_args=[int(case[1]), {"address": "data"}])]), *flags)
    start = line_of(text, case[0].strip())
    return result, min(line for line in marked_lines(text) if line > start)


@pytest.mark.parametrize("device, mode", SETTINGS)
@pytest.mark.parametrize("label, rows", [
    ("write", ROWS[[0, 0, 2]]),
    ("multicast", ROWS[[0, 0, 0]]),
    ("read", ROWS[[2, 1, 2]]),
    ("increment", ROWS + 100 * (ROWS == 18)),
    ("registers after the API", ROWS[[0, 0, 0]]),
    ("the API after registers", ROWS[[0, 1, 0]]),
    ("sent again when ready", ROWS[[0, 0, 0]]),
    ("preset put back", ROWS[[0, 1, 0]]),
    ("reads counted afterwards", ROWS[[1, 1, 2]])],
    ids=lambda value: value if type(value) is str else "")
def test_a_request_made_by_hand_moves_its_data(bench, label, rows, device, mode):
    result, _ = run_noc(bench, label, device, mode)
    result.assert_clean()
    assert np.array_equal(result.tensor("data"), rows)


@pytest.mark.parametrize("mode", ["dedicated", "dynamic"])
@pytest.mark.parametrize("label, kind, sentence", [
    ("write never counted", "noc-state", "write acknowledgements on NOC 0 is 1 too low"),
    ("multicast counted as one acknowledgement", "noc-state", "acknowledgements .* 1 too low"),
    ("write counted twice", "noc-state", "non-posted writes .* 1 too high.* never ends"),
    ("reads never counted", "noc-state", "reads .* 1 too low.* ends early"),
    ("counted as in the other mode", "noc-state", "non-posted writes .* 1 too low"),
    ("sent by a call for the other mode", "noc-state", "reads .* 1 too low"),
    ("counts taken in flight", "noc-state", "reads .* 1 too low"),
    ("registers replaced", "noc-state", "another call has replaced"),
    ("registers never set", "noc-state", "never set"),
    ("sent again at once", "noc-state", "a request that has yet to leave"),
    ("programmed straight after the API", "noc-state", "a request that has yet to leave"),
    ("preset changed", "noc-state", "relies on NOC_TARG_ADDR_COORDINATE"),
    ("preset left changed", "pending-at-exit", "returns with NOC_RET_ADDR_COORDINATE changed"),
    ("multicast on a unicast channel", "noc-state", "channel 1, but multicasts"),
    ("source changed in flight", "race", "NOC write"),
    ("left uncounted", "pending-at-exit", "returns while the count of reads .* 1 too low")])
def test_a_slip_is_one_finding_at_its_line(bench, label, kind, sentence, mode):
    result, line = run_noc(bench, label, mode=mode)
    assert [finding["kind"] for finding in result.findings] == [kind], result.output
    assert result.status == (label != "left uncounted")
    assert re.search(sentence, result.findings[0]["message"]) and line in result.lines(kind)


def test_a_count_goes_on_from_earlier_programs(bench):
    result, line = run_noc(bench, "count assigned")
    assert line in result.lines("noc-state") and "1000000 too low" in result.output, result.output


@pytest.mark.parametrize("mode", ["dedicated", "dynamic"])
def test_a_poll_for_the_other_mode_is_refused(bench, mode):
    result, _ = run_noc(bench, "polled as in the other mode", mode=mode)
    assert result.status == 2 and "Cradle does not model a poll of the counts" in result.output


@pytest.mark.parametrize("flag", ["--stats", "--estimate", "--no-sanitize"])
def test_a_request_made_by_hand_can_be_measured(bench, flag):
    result, _ = run_noc(bench, "multicast", flags=[flag])
    result.assert_clean()
    assert np.array_equal(result.tensor("data"), ROWS[[0, 0, 0]])


def test_an_increment_needs_its_return_address_where_reads_share_its_buffer(bench):
    run_noc(bench, "increment after a read")[0].assert_clean()
    result, line = run_noc(bench, "increment after a read", mode="dynamic")
    assert line in result.lines("noc-state"), result.output


def test_an_inline_write_stores_the_bytes_that_it_enables(bench):
    result, _ = run_noc(bench, "inline write", "n150")
    result.assert_clean()
    assert np.array_equal(result.tensor("data"), ROWS + 100 * (ROWS == 22))


@pytest.mark.parametrize("label", ["increment that wraps", "increment that fetches",
                                   "inline write with another word's enables"])
def test_a_request_that_is_not_modelled_is_refused(bench, label):
    result, _ = run_noc(bench, label, "n150")
    assert result.status == 2 and "does not model this use of the NOC register" in result.output


def test_compile_names_the_refusal_that_only_some_runs_reach(bench):
    result, line = run_noc(bench, "status register")
    assert result.status == 2 and f"noc.cpp:{line}: Cradle does not model" in result.output
    done = cradle("compile", FOLDER / "noc.cpp")
    assert done.returncode == 2 and done.stdout.startswith("lacks")
    assert f"noc.cpp:{line}: error: Cradle does not model the NOC's status registers" in done.stdout


def run_pair(bench, source, argument, *flags, mode="dedicated"):
    return bench.run(bench.case(
        cbs=[cb(0, 64, 4), cb(1, 256, 1)], semaphores=SEMAPHORE,
        kernels=[kernel(str(FOLDER / source), {"processor": risc, "noc": noc, "noc_mode": mode},
                        common_runtime_args=[argument])
                 for noc, risc in enumerate(["ncrisc", "brisc"])]), *flags)


def test_in_dynamic_mode_a_wait_lasts_until_the_other_risc_sends_what_it_counted(bench):
    run_pair(bench, "shared_counts.cpp", 0, mode="dynamic").assert_clean()
    result = run_pair(bench, "shared_counts.cpp", 1, mode="dynamic")
    assert "the other RISC's count of posted writes on NOC 0 is 1 too high" in result.output
    assert set(marked_lines((FOLDER / "shared_counts.cpp").read_text())) < result.lines("noc-state")


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_buffer_may_be_pushed_reset_and_moved_by_hand(bench, seed):
    result = run_pair(bench, "buffers.cpp", 0, "--seed", seed)
    result.assert_clean()
    assert result.printed() == ["324"]


@pytest.mark.parametrize("slip, kind, sentence, place", [
    (1, "race", "store to its counter", "the reset of pops"),
    (2, "cb-protocol", "0 pages were pushed and 3 popped", "the reset of pushes"),
    (3, "cb-protocol", "it has room for 8", "the first call after it"),
    (4, "race", "CB 0", "the first pages' store")])
def test_a_buffer_s_counter_that_is_kept_wrongly_is_a_finding(bench, slip, kind, sentence, place):
    result = run_pair(bench, "buffers.cpp", slip)
    assert result.status == 1 and sentence in result.output, result.output
    assert line_of((FOLDER / "buffers.cpp").read_text(), place) in result.lines(kind), result.output


def run_counters(bench, argument):
    return bench.run(bench.case(
        cbs=[cb(0, 16, 4)], stand_ins=[{"drain": 0, "core_ranges": ONE_CORE}],
        kernels=[kernel(str(FOLDER / "counters.cpp"), common_runtime_args=[argument])]))


def test_a_buffer_s_counter_wraps_at_17_bits(bench):
    result = run_counters(bench, 0)
    result.assert_clean()
    assert result.printed() == ["65539", "3"]


def test_a_stand_in_takes_nothing_from_a_buffer_that_is_half_reset(bench):
    run_counters(bench, 1).assert_clean()


def run_reset(bench, slip):
    tiles = np.repeat(np.arange(1, 6, dtype=np.float32), 32 * 32).reshape(-1, 32)
    return bench.run(bench.case(
        tensors={"flags": sharded([1, 4], ONE_CORE, data={"fill": 0}),
                 "out": {"dtype": "bfloat16", "shape": [160, 32], "layout": "tile",
                         "memory": "host", "expect": bench.array("tiles", tiles)}},
        cbs=[cb(index, 2048, pages, data_format="bfloat16")
             for index, pages in [(0, 2), (1, 8), (16, 2)]],
        kernels=[kernel(str(FOLDER / "reset_compute.cpp"), config, defines={"SLIP": slip},
                        common_runtime_args=[{"address": "flags"}])
                 for config in ["reader", "compute"]],
        stand_ins=[{"drain": 16, "tensor": "out", "core_ranges": ONE_CORE}]))


def test_a_compute_kernel_s_buffer_may_be_reset_and_moved(bench):
    run_reset(bench, 0).assert_clean()


@pytest.mark.parametrize("slip, kind, sentence", [
    (1, "cb-protocol", "the TRISC counts 1 page popped from CB 0, but the core's counter has 0"),
    (3, "cb-protocol", "the TRISC counts 1 page popped from CB 0, but the core's counter has 0"),
    (2, "race", "a store to a counter of CB 0 can overtake a pop")])
def test_a_reset_that_the_unpacker_takes_no_part_in_is_a_finding(bench, slip, kind, sentence):
    result = run_reset(bench, slip)
    assert result.status == 1 and sentence in result.output, result.output
    assert line_of((FOLDER / "reset_compute.cpp").read_text(), "// the reset") in result.lines(kind)
