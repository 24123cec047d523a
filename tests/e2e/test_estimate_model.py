"""--estimate: that the times follow from the figures of docs/timing-model.md."""

import pytest

from estimate_cases import (FLUSHED, LINKED, MULTICAST, RANDOM, READ, READ_BANK, TAGGED, WRITE,
                            WRITE_BANK, estimated, launch_of, source, traffic, zones)
from harness import ONE_CORE, cb, kernel, kernel_text, marked_lines

HOP, FLIT = 9, 1.025
COUNT_UP, TAKE_DOWN, POLL_COUNT, FLAG_WITH_PLAIN_RESET = range(4)


def time_of(bench, *pattern, **keys):
    return zones(traffic(bench, *pattern, **keys))["traffic"]


def time_of_each(bench, pattern, size, **keys):
    short, long = (time_of(bench, pattern, count, size, **keys) for count in (50, 150))
    return (long - short) / 100


@pytest.mark.parametrize("device, pattern, size, cycles", [
    ("p150", WRITE, 8192, 129 * FLIT), ("p150", WRITE, 32768, 2 * 257 * FLIT),
    ("n150", WRITE, 8192, 257 * FLIT), ("n150", READ, 8192, 257 * 1.115),
    ("p150", READ_BANK, 8192, 8192 / 47), ("n150", READ_BANK, 8192, 8192 / 22.2),
    ("n150", WRITE_BANK, 8192, 8192 / 22.2)])
def test_a_stream_goes_at_the_pace_of_its_slowest_part(bench, device, pattern, size, cycles):
    assert time_of_each(bench, pattern, size, device=device) == pytest.approx(cycles, rel=0.002)


@pytest.mark.parametrize("device, pattern, cycles", [("p150", READ, 28), ("p150", WRITE, 25),
                                                     ("n150", READ, 20), ("n150", WRITE, 22)])
def test_short_transfers_go_at_the_pace_of_the_command_buffer(bench, device, pattern, cycles):
    assert time_of_each(bench, pattern, 64, device=device) == cycles
    report = traffic(bench, pattern, 500, 64, device=device)
    assert report["estimate"]["bound_kind"] == "issue"


@pytest.mark.parametrize("device, width, height", [("p150", 17, 12), ("n150", 10, 12)])
def test_a_round_trip_is_a_whole_ring_for_each_axis(bench, device, width, height):
    times = [time_of(bench, READ, 1, 64, peer=peer, device=device)
             for peer in [(0, 0), (1, 0), (7, 0), (0, 3), (5, 6)]]
    assert [(time - times[0]) / HOP for time in times] == [0, width, width, height, width + height]


def test_a_linked_multicast_keeps_its_tree(bench):
    linked, apart = (time_of_each(bench, way, 8192, peer=(4, 0)) for way in (LINKED, MULTICAST))
    assert linked == pytest.approx(129 * FLIT, rel=0.002)
    assert apart - linked == pytest.approx(6 + 16 * 4, abs=0.1)


def test_a_flush_does_not_wait_for_the_acknowledgement(bench):
    assert time_of(bench, WRITE, 1, 64) - time_of(bench, FLUSHED, 1, 64) > 17 * HOP


def test_a_wait_for_one_transaction_id_leaves_the_others(bench):
    times = zones(traffic(bench, TAGGED, 8, 8192))
    assert times["other id"] < 20 and times["traffic"] > 8 * 129


def test_cores_share_a_bank(bench):
    report = traffic(bench, READ_BANK, 50, 8192, cores=[[0, 0, 3, 1]])
    assert report["estimate"]["cycles"] == pytest.approx(8 * 50 * 8192 / 47, rel=0.02)
    assert report["estimate"]["bound"].startswith("DRAM bank 0, which is busy for 9")
    assert launch_of(report)["dram_gb_per_second"] == pytest.approx(47 * 1.35, rel=0.02)
    assert launch_of(report)["dram_peak_gb_per_second"] == 512


@pytest.mark.parametrize("device, seed", [("p150", 1), ("p100", 2), ("n150", 3)])
def test_random_traffic_of_all_cores_on_both_nocs_drains(bench, device, seed):
    report = traffic(bench, RANDOM, 40, seed, cores="all", configs=("reader", "writer"),
                     device=device)
    launch = launch_of(report)
    assert all(40 * 20 < risc["zones"][0]["cycles"] < risc["cycles"] <= launch["cycles"]
               for risc in report["riscs"])
    assert 0 < launch["dram_gb_per_second"] < launch["dram_peak_gb_per_second"]


@pytest.mark.parametrize("device, multiply", [("p150", 1), ("n150", 2)])
def test_instructions_are_weighed_by_class(bench, device, multiply):
    report = estimated(bench, bench.case(
        device=device, cbs=[cb(0, 64, 1)],
        kernels=[kernel(source("instructions.cpp"), runtime_args=[7])]))
    times = zones(report)
    assert {name: round((time - times["none"]) / 100) for name, time in times.items()} == {
        "none": 0, "add": 1, "multiply": multiply, "divide": 14,
        "divide by a constant": 1 + multiply + 1, "store to L1": 5, "load from L1, and use": 9,
        "load from the stack, and use": 3}
    longest = launch_of(report)["critical_path"][0]
    assert {longest["line"]} == marked_lines(kernel_text("timing/instructions.cpp"))
    assert report["estimate"]["bound_kind"] == "instructions"


def signals(bench, way, delays):
    cores = [[x, 0] for x in range(len(delays) + 1)]
    args = [{"core_ranges": [core], "args": [way, delay, {"noc_xy": [int(delay == 0), 0]}]}
            for core, delay in zip(cores, [0, *delays])]
    return bench.case(semaphores=[{"id": 0, "core_ranges": cores}],
                      kernels=[kernel(source("signals.cpp"), cores=cores, runtime_args=args)])


@pytest.mark.parametrize("way", [COUNT_UP, TAKE_DOWN, POLL_COUNT])
@pytest.mark.parametrize("delays", [(10_000, 30_000, 90_000), (90_000, 30_000, 10_000)])
def test_a_wait_needs_only_the_earliest_increments(bench, way, delays):
    times = zones(estimated(bench, signals(bench, way, delays)))
    assert times == pytest.approx({"first": 10_000, "second": 20_000}, abs=300)


def test_a_flag_that_a_plain_store_resets_is_waited_for_again(bench):
    report = estimated(bench, signals(bench, FLAG_WITH_PLAIN_RESET, [10_000]))
    assert zones(report) == pytest.approx({"first": 10_200, "second": 10_300}, abs=200)


@pytest.mark.parametrize("flags", [["--seed", "1"], ["--seed", "2", "--no-sanitize"], ["--stats"]])
def test_polls_do_not_make_it_depend_on_the_schedule(bench, flags):
    case = signals(bench, POLL_COUNT, (3000, 1000))
    plain, other = estimated(bench, case), estimated(bench, case, *flags)
    assert other["estimate"] == plain["estimate"] and zones(other) == zones(plain)
    assert any("polls by hand" in caveat for caveat in launch_of(plain)["caveats"])


def products(bench, count, exponentials=0, fidelity="LoFi", drain_cycles=1, **feed):
    tile = {"dtype": "bfloat16", "shape": [32, 32], "layout": "tile", "memory": "host"}
    return estimated(bench, bench.case(
        tensors={"t": {**tile, "data": {"fill": 0}}},
        cbs=[cb(index, 2048, 1, data_format="bfloat16") for index in (0, 16)],
        kernels=[kernel(source("products.cpp"), {"compute": {"math_fidelity": fidelity}},
                        runtime_args=[count, exponentials])],
        stand_ins=[{"feed": 0, "tensor": "t", "core_ranges": ONE_CORE, **feed},
                   {"drain": 16, "core_ranges": ONE_CORE, "cycles": drain_cycles}]))


def test_each_phase_of_a_product_takes_16_cycles(bench):
    low, high = (products(bench, 2000, fidelity=fidelity) for fidelity in ("HiFi3", "HiFi4"))
    assert high["estimate"]["cycles"] - low["estimate"]["cycles"] == 2000 * 16
    assert high["estimate"]["bound_kind"] == "compute"
    longest = launch_of(high)["critical_path"][0]
    assert (longest["risc"], longest["spent_on"]) == ("trisc1", "tiles")
    assert {longest["line"]} == marked_lines(kernel_text("timing/products.cpp"))


def test_an_sfpu_function_costs_by_its_class(bench):
    few, many = (products(bench, 1, count)["riscs"][1]["spent"]["tiles"] for count in (1, 11))
    assert many - few == 10 * 32 * 24


def test_a_stand_in_takes_the_cycles_that_it_states(bench):
    unknown, stated = launch_of(products(bench, 1)), launch_of(products(bench, 1, cycles=50_000))
    assert stated["cycles"] == pytest.approx(unknown["cycles"] + 50_000, abs=500)
    assert [any("stand-in's time is unknown" in caveat for caveat in launch["caveats"])
            for launch in (unknown, stated)] == [True, False]


def test_a_launch_lasts_until_its_drain_is_done(bench):
    quick, slow = (launch_of(products(bench, 1, cycles=1, drain_cycles=cycles))
                   for cycles in (1, 50_000))
    assert slow["cycles"] == pytest.approx(quick["cycles"] + 50_000, abs=100)
    assert sum(line["cycles"] for line in slow["critical_path"]) == slow["cycles"]
    assert (slow["bound_kind"], slow["caveats"]) == ("stand-in", [])
