"""--estimate: that a wait lasts until its hand-over, whichever RISC Cradle happens to run first."""

import pytest

from estimate_cases import estimated, launch_of, source, zones
from harness import ONE_CORE, cb, kernel, kernel_text, marked_lines

(STORED_SEMAPHORE, STORED_FLAG, STORED_FLAGS, ATOMIC_FLAG, FLAG_AT_HEAD_OF_DATA,
 FLAG_AT_TAIL_OF_DATA, FLAG_IN_MULTICAST, POLLED_PAGES, LOADED_COUNTER, FETCHED_FLAG) = range(10)
BETWEEN_CORES = {FLAG_AT_HEAD_OF_DATA, FLAG_AT_TAIL_OF_DATA, FLAG_IN_MULTICAST, FETCHED_FLAG}
BOTH_CORES = [[0, 0, 1, 0]]
WORK = 20_000


def hand_over(bench, way, giver):
    places = ([("reader", [0, 0]), ("reader", [1, 0])] if way in BETWEEN_CORES
              else [("reader", [0, 0]), ("writer", [0, 0])])
    zeros = {"dtype": "uint32", "shape": [2, 16], "memory": "l1", "data": {"fill": 0},
             "shard": {"strategy": "height", "core_ranges": BOTH_CORES, "shape": [1, 16]}}
    return launch_of(estimated(bench, bench.case(
        tensors={"zeros": zeros}, cbs=[cb(index, 64, 1, BOTH_CORES) for index in (0, 1)],
        semaphores=[{"id": 0, "core_ranges": ONE_CORE}],
        kernels=[kernel(source("hand_over.cpp"), config, [core],
                        runtime_args=[way, int(n == giver), {"noc_xy": places[1 - n][1]}],
                        common_runtime_args=[{"address": "zeros"}, WORK])
                 for n, (config, core) in enumerate(places)]), "--no-sanitize"))


@pytest.mark.parametrize("giver", [0, 1])
@pytest.mark.parametrize("way", range(FETCHED_FLAG + 1))
def test_the_taker_works_after_the_giver(bench, way, giver):
    assert hand_over(bench, way, giver)["cycles"] == pytest.approx(2 * WORK, abs=1000)


@pytest.mark.parametrize("giver", [0, 1])
def test_a_flag_that_is_fetched_over_the_noc_is_a_caveat(bench, giver):
    launch = hand_over(bench, FETCHED_FLAG, giver)
    assert any("NOC reads" in caveat for caveat in launch["caveats"]), launch


def test_a_buffer_has_the_pages_that_its_kernels_gave_it(bench):
    report = estimated(bench, bench.case(
        cbs=[cb(0, 256, 2)],
        kernels=[kernel(source("resized.cpp"), config, runtime_args=[delay])
                 for config, delay in [("reader", 0), ("writer", WORK)]]))
    assert [risc["cycles"] // WORK for risc in report["riscs"]] == [12, 4]


def test_in_dynamic_mode_a_barrier_covers_the_other_risc_s_reads(bench):
    report = estimated(bench, bench.case(
        cbs=[cb(0, 8192, 1, BOTH_CORES)], semaphores=[{"id": 0, "core_ranges": ONE_CORE}],
        kernels=[kernel(source("barrier_for_both.cpp"),
                        {"processor": risc, "noc": 0, "noc_mode": "dynamic"},
                        runtime_args=[reads, {"noc_xy": [1, 0]}])
                 for risc, reads in [("ncrisc", 4), ("brisc", 0)]]), "--no-sanitize")
    assert zones(report, 0)["barrier"] == pytest.approx(zones(report, 1)["barrier"], abs=50)
    assert zones(report, 0)["barrier"] > 4 * 100


def test_a_loop_over_flags_is_charged_to_its_line_and_a_print_is_a_caveat(bench):
    flags = {"dtype": "uint32", "shape": [1, 4096], "memory": "l1", "data": {"fill": 1},
             "shard": {"strategy": "height", "core_ranges": ONE_CORE, "shape": [1, 4096]}}
    launch = launch_of(estimated(bench, bench.case(
        tensors={"flags": flags},
        kernels=[kernel(source("scan.cpp"), common_runtime_args=[{"address": "flags"}])])))
    assert {launch["critical_path"][0]["line"]} == marked_lines(kernel_text("timing/scan.cpp"))
    assert launch["bound_kind"] == "instructions"
    assert any("a kernel prints" in caveat for caveat in launch["caveats"])


@pytest.mark.parametrize("cycles", [0, 5000])
def test_a_wait_on_the_wall_clock_is_a_caveat(bench, cycles):
    case = bench.case(kernels=[kernel(source("delay.cpp"), runtime_args=[cycles, 0])])
    caveats = launch_of(estimated(bench, case))["caveats"]
    assert any("wall clock" in caveat for caveat in caveats) == (cycles > 0)


def test_riscv_wait_takes_the_cycles_that_it_is_given(bench):
    case = bench.case(kernels=[kernel(source("delay.cpp"), runtime_args=[0, 10_000])])
    assert zones(estimated(bench, case))["wait"] == pytest.approx(10_020, abs=20)
