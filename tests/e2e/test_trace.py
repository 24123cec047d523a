"""--trace: RISCs side by side, each held up by what it waited for."""

import json

import pytest

from harness import cb, cradle, kernel, kernel_text

PAIR = [[0, 0, 1, 0]]
PAGES = 6

# Core 1's reader starts on a signal from core 0's. Every reader feeds its core's writer.
PIPELINE = kernel_text("trace/pipeline.cpp")


def pipeline(reader=(10, PAGES), writer=(10, PAGES)):
    return {"cbs": [cb(0, 64, 2, PAIR)],
            "semaphores": [{"id": 0, "core_ranges": PAIR, "initial_value": 0}],
            "kernels": [kernel("pipe.cpp", config, PAIR,
                               runtime_args=[{"core_ranges": PAIR, "args": args}])
                        for config, args in (("reader", reader), ("writer", writer))]}


class Trace:
    def __init__(self, bench, keys, *flags):
        [self.read_line] = bench.source("pipe.cpp", PIPELINE)
        path = bench.folder / "trace.json"
        self.result = bench.run(bench.case(**keys), "--trace", path, "--stats", *flags)
        self.records = json.loads(path.read_text())["traceEvents"]

    def number(self, key, name, among):
        return next(r[key] for r in among if r["ph"] == "M" and r["args"]["name"] == name)

    def core(self, x):
        process = self.number("pid", f"core ({x},0)", self.records)
        return [r for r in self.records if r["pid"] == process]

    def find(self, x, track, name):
        thread = self.number("tid", track, self.core(x))
        return [r for r in self.core(x) if r["tid"] == thread and r["name"] == name]


def end(record):
    return record["ts"] + record["dur"]


@pytest.mark.parametrize("seed", [0, 4])
@pytest.mark.quick
def test_a_slow_reader_holds_up_its_writer_and_its_neighbour(bench, seed):
    trace = Trace(bench, pipeline(reader=(1000, PAGES)), "--seed", seed)
    trace.result.assert_clean()
    assert any("not a cycle" in r["args"]["name"] for r in trace.records if r["ph"] == "M")
    for risc in trace.result.report["riscs"]:
        [whole] = trace.find(risc["core"][0], risc["risc"], "pipe.cpp")
        assert (whole["ts"], whole["dur"]) == (0, risc["instructions"] + whole["args"]["waited"])

    zones = trace.find(0, "ncrisc", 'fill "one"')
    waits = trace.find(0, "brisc", "waits for pages of CB 0")
    reads = trace.find(0, "ncrisc", "read")
    assert len(zones) == PAGES
    for zone, read, wait in zip(zones, reads, waits, strict=True):
        assert zone["ts"] + 2000 < read["ts"] < end(wait) < end(zone)
        assert (read["args"]["bytes"], read["args"]["line"]) == (64, f"pipe.cpp:{trace.read_line}")
    assert len(trace.find(0, "ncrisc: reads open on NOC 0", "1 read")) == PAGES
    assert trace.find(0, "brisc", "done")[0]["ts"] > end(waits[-1])

    [wait] = trace.find(1, "ncrisc", "waits for semaphore 0")
    assert end(wait) == trace.find(0, "ncrisc", "increment")[1]["ts"]


def test_a_slow_writer_fills_the_buffer(bench):
    trace = Trace(bench, pipeline(writer=(1000, PAGES)))
    levels = [(r["ts"], r["args"]["pages"]) for r in trace.core(0) if r["name"] == "CB 0"]
    assert levels == sorted(levels, key=lambda level: level[0])
    assert [pages for _, pages in levels] == [1, 2] * (PAGES - 1) + [1, 0]
    waits = trace.find(0, "ncrisc", "waits for room in CB 0")
    assert [end(wait) for wait in waits] == [time for time, _ in levels[2:-2:2]]


def test_programs_follow_one_another_and_a_deadlock_shows(bench):
    trace = Trace(bench, {"programs": [pipeline(), pipeline(writer=(10, PAGES + 1))]})
    assert trace.result.kinds == {"deadlock"}
    first, second = trace.find(1, "brisc", "pipe.cpp")
    [wait] = trace.find(1, "brisc", "waits for ever")
    assert end(first) < second["ts"] < wait["ts"] and end(wait) == end(second)


def test_a_long_run_keeps_each_riscs_start_and_whole_length(bench):
    grid = pipeline(reader=(0, 3000), writer=(0, 3000))
    grid["cbs"].append(cb(1, 64, 1, "all"))
    grid["stand_ins"] = [{"drain": 1, "core_ranges": "all"}]  # each takes a share of the records
    trace = Trace(bench, grid)
    assert 0 < len(trace.find(1, "ncrisc", "read")) < 3000
    [cut] = trace.find(1, "ncrisc", "later details are left out, to keep the trace small")
    [whole] = trace.find(1, "ncrisc", "pipe.cpp")
    assert cut["ts"] < whole["dur"] / 2


def test_a_trace_that_cannot_be_written_is_bad_input(bench):
    bench.source("pipe.cpp", PIPELINE)
    case = bench.case(**pipeline())
    done = cradle("run", case, "--trace", case / "trace.json")
    assert done.returncode == 2 and "trace.json" in done.stderr


def test_a_finding_is_marked_on_its_risc_when_it_occurs(bench):
    marks = bench.source("early.cpp", kernel_text("trace/early_store.cpp"))
    path = bench.folder / "trace.json"
    bench.run(bench.case(cbs=[cb(0, 64, 2)], kernels=[kernel("early.cpp")]), "--trace", path)
    records = {r["name"]: r for r in json.loads(path.read_text())["traceEvents"]}
    mark = records["finding 1: race"]
    assert mark["args"]["line"] == f"early.cpp:{min(marks)}"
    assert mark["tid"] == records["read"]["tid"]
    assert 0 < records["read"]["ts"] <= mark["ts"] <= records["NOC wait"]["ts"]
