"""The measuring tools, `--emit` and `cradle new`, on the three threads of a compute kernel."""

import json
import re
import subprocess

import pytest
import yaml

from harness import ONE_CORE, cb, cradle, kernel, kernel_text, line_of

PAIR = [[0, 0, 1, 0]]
THREADS = ["trisc0", "trisc1", "trisc2"]
UNITS = kernel_text("compute_tools/units.cpp")
MAIL = kernel_text("compute_tools/mail.cpp")
ROUNDS = 8


def buffers(cores=ONE_CORE):
    return [cb(index, 2048, 2, cores, "bfloat16") for index in (0, 16)]


def pipeline(bench, rounds=ROUNDS, reader=0, maths=0, writer=0, cores=ONE_CORE, fidelity="HiFi2"):
    """`reader`, `maths` and `writer` are the turns that each spins for in a round."""
    bench.source("units.cpp", UNITS)
    bench.source("ends.cpp", kernel_text("compute_tools/ends.cpp"))
    stages = [("ends.cpp", "reader", reader),
              ("units.cpp", {"compute": {"math_fidelity": fidelity}}, maths),
              ("ends.cpp", "writer", writer)]
    return bench.case(cbs=buffers(cores), kernels=[
        kernel(source, config, cores, runtime_args=[rounds, turns])
        for source, config, turns in stages])


def figures(bench, case, *flags):
    result = bench.run(case, "--stats", *flags)
    result.assert_clean()
    return result.report["riscs"]


def counts(riscs):
    return [sum(risc["instructions"] for risc in riscs if risc["risc"] == name) for name in THREADS]


@pytest.mark.quick
def test_tiles_are_counted_by_unit_and_thread(bench):
    result = bench.run(pipeline(bench, rounds=3, cores=PAIR), "--stats")
    result.assert_clean()
    tiles = {risc["risc"]: {name: count for name, count in risc["tiles"].items() if count}
             for risc in result.report["riscs"] if "tiles" in risc}
    assert tiles == {
        "trisc0": {"unpacked": 3 * (2 * 5 + 2 * 3 + 2 + 2 * 1)},
        "trisc1": {"matmul": 15, "eltwise": 9, "copy": 6, "sfpu": 12, "reduce": 3,
                   "phases": 3 * (2 * 5 + 3 + 2 + 2 * 1)},
        "trisc2": {"packed": 3}}
    rows = [line.split() for line in result.output.splitlines() if line.startswith("  units.cpp")]
    assert [len(row) for row in rows[:3]] == [8] * 3  # nothing under the NOC's columns
    assert rows[3] == "units.cpp 120 12 18 30 6 102 24 6".split()
    assert " \n" not in result.output


def test_each_threads_count_is_exact(bench):
    one, two, many = (counts(figures(bench, pipeline(bench, rounds=n))) for n in (1, 2, 1001))
    assert many == [first + 1000 * (second - first) for first, second in zip(one, two, strict=True)]
    spun = counts(figures(bench, pipeline(bench, rounds=1, maths=30_000_001)))
    assert spun == [one[0], one[1] + 60_000_002, one[2]]


def test_seeds_traces_and_profiles_agree(bench):
    case = pipeline(bench, rounds=150, maths="40000 * i", writer=300, cores=PAIR)
    plain = figures(bench, case)
    for flags in (["--no-sanitize"], ["--seed", 1], ["--seed", 2, "--trace", bench.folder / "t"]):
        assert figures(bench, case, *flags) == plain
    done = cradle("profile", case, "--core", "all", cwd=bench.folder)
    totals = sorted(re.findall(r"(trisc\d) of 2 cores, ([\d,]+) instructions", done.stdout))
    assert [int(total.replace(",", "")) for _, total in totals] == counts(plain)


def test_a_baseline_notices_another_fidelity(bench):
    command = ["test", pipeline(bench), "--baseline", bench.folder / "baseline"]
    assert cradle(*command, "--update").returncode == 0
    assert "  units.cpp:trisc1 tiles.matmul 40\n" in (bench.folder / "baseline").read_text()
    assert cradle(*command).returncode == 0
    pipeline(bench, fidelity="HiFi4")
    done = cradle(*command)
    assert done.returncode == 1
    assert "units.cpp:trisc1 tiles.phases: 136 -> 232" in done.stdout


def test_a_profile_of_one_thread(bench):
    done = cradle("profile", pipeline(bench, maths=500), "--risc", "trisc1", cwd=bench.folder)
    [(thread, total)] = re.findall(r"(\w+) of 1 core, ([\d,]+) instructions", done.stdout)
    assert thread == "trisc1"
    assert re.search(rf"  8,0\d\d .* units.cpp:{line_of(UNITS, 'bnez')} ", done.stdout)
    callgrind = (bench.folder / "callgrind.out.cradle").read_text()
    assert callgrind.endswith(f"totals: {total.replace(',', '')}\n")


def test_a_listing_names_the_call_that_each_post_is(bench):
    case = pipeline(bench)
    calls = {}
    for thread in THREADS:
        listing = cradle("disasm", case, "--risc", thread).stdout
        assert re.findall(r"(\w+) of 1 core", listing) == [thread]
        calls[thread] = set(re.findall(r"# (?:a post|a call into the engine), for (\w+)", listing))
    assert calls["trisc2"] >= {"tile_regs_wait", "pack_tile", "cb_reserve_back", "cb_push_back"}
    assert calls["trisc0"] & calls["trisc1"] >= {"matmul_tiles", "reduce_tile", "copy_tile"}
    assert "exp_tile" in calls["trisc1"] - calls["trisc0"]
    assert not any(name.startswith("llk_") for names in calls.values() for name in names)


@pytest.mark.parametrize("command", ["profile", "disasm"])
def test_a_risc_that_the_case_lacks_is_bad_input(bench, command):
    done = cradle(command, pipeline(bench), "--risc", "trisc3", cwd=bench.folder)
    assert done.returncode == 2 and "ncrisc, trisc0, trisc1, trisc2, brisc" in done.stderr


class Trace:
    def __init__(self, bench, case, *flags):
        path = bench.folder / "trace.json"
        self.result = bench.run(case, "--trace", path, *flags)
        self.records = json.loads(path.read_text())["traceEvents"]

    def find(self, track, name):
        [number] = [r["tid"] for r in self.records
                    if r["name"] == "thread_name" and r["args"]["name"] == track]
        return [r for r in self.records if r.get("tid") == number and r["name"] == name]

    def levels(self, index):
        return [(r["ts"], r["args"]["pages"]) for r in self.records if r["name"] == f"CB {index}"]


def end(record):
    return record["ts"] + record["dur"]


@pytest.mark.parametrize("seed", [0, 4])
def test_a_slow_reader_holds_up_each_thread_in_turn(bench, seed):
    trace = Trace(bench, pipeline(bench, reader=5000), "--seed", seed)
    trace.result.assert_clean()
    stages = [trace.find("trisc0", "waits for pages of CB 0"),
              trace.find("trisc0: queue", "unpack CB 0")[::20],
              trace.find("trisc1: queue", "matmul")[::5],
              trace.find("trisc1: queue", "reduce"),
              trace.find("trisc2: queue", "pack CB 16"),
              trace.find("brisc", "waits for pages of CB 16")]
    assert [len(stage) for stage in stages] == [ROUNDS] * len(stages)
    times = [end(record) for one_round in zip(*stages, strict=True) for record in one_round]
    assert times == sorted(times)
    assert stages[2][0]["args"]["line"] == f"units.cpp:{line_of(UNITS, 'matmul_tiles')}"
    assert trace.find("trisc1: queue", "waits for operands")
    assert len(trace.find("trisc2: queue", "waits for a commit of DST")) == ROUNDS
    [wait] = trace.find("trisc1", "waits for its queue")
    assert end(wait) >= end(stages[3][-1])
    assert [pages for _, pages in trace.levels(0)] == [1, 0] * ROUNDS


def test_a_slow_writer_holds_up_each_thread_and_the_reader(bench):
    trace = Trace(bench, pipeline(bench, rounds=12, writer=20_000))
    pops = [time for (_, before), (time, pages) in zip(trace.levels(16), trace.levels(16)[1:],
                                                       strict=False) if pages < before]
    assert [end(wait) for wait in trace.find("trisc2", "waits for room in CB 16")] == pops[:-2]
    assert trace.find("trisc1: queue", "waits for a release of DST")
    assert end(trace.find("ncrisc", "waits for room in CB 0")[-1]) > pops[3]
    for index in (0, 16):
        assert {pages for _, pages in trace.levels(index)} == {0, 1, 2}


def test_mail_and_a_queue_that_is_stuck(bench):
    bench.source("mail.cpp", MAIL)
    case = bench.case(cbs=buffers(), kernels=[kernel("mail.cpp", "compute")])
    trace = Trace(bench, case, "-D", "COMMIT")
    trace.result.assert_clean()
    assert all(end(trace.find(thread, "waits for mail")[0]) > 2000 for thread in THREADS[1:])
    assert "waits for ever" not in {record["name"] for record in trace.records}
    [wait] = Trace(bench, case).find("trisc2: queue", "waits for ever")
    assert wait["args"]["line"] == f"mail.cpp:{line_of(MAIL, 'tile_regs_wait')}"


def test_an_emitted_launch_has_three_images_and_repeats_the_run(bench):
    folder = bench.folder / "emitted"
    bench.run(pipeline(bench), "--emit", folder, "--no-sanitize").assert_clean()
    images = {path.name: path.read_bytes() for path in folder.glob("units.*.elf")}
    assert sorted(images) == [f"units.{thread}.elf" for thread in THREADS]
    assert len(set(images.values())) == 3
    done = subprocess.run(["sh", folder / "qemu.sh"], stdin=subprocess.DEVNULL, timeout=120)
    assert done.returncode == 0 and (folder / "events.bin").stat().st_size > 0


def test_a_new_case_feeds_and_drains_a_compute_kernel(bench):
    bench.source("sum.cpp", kernel_text("compute_tools/old_sum.cpp"))
    assert cradle("new", "sum.cpp", cwd=bench.folder).returncode == 0
    case = yaml.safe_load((bench.folder / "sum.yaml").read_text())
    assert (case["kernels"][0]["config"], case["kernels"][0]["runtime_args"]) == ("compute",
                                                                                  ["PAGES"])
    assert sorted(next(iter(stand_in.items())) for stand_in in case["stand_ins"]) == [
        ("drain", 2), ("feed", 0), ("feed", 1)]
    assert figures(bench, bench.folder / "sum.yaml")[2]["tiles"]["packed"] == 4
