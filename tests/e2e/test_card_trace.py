"""--trace with --estimate: the same timeline in a card's time."""

import json
from collections import Counter, defaultdict

import pytest

from harness import ROOT, cb, cradle, kernel, kernel_text
from test_trace import PAGES, Trace, pipeline

MEGAHERTZ = {"p150": 1350, "n150": 1000}


def span(record):
    """In nanoseconds, as Perfetto reads them."""
    start = round(record["ts"] * 1000)
    return start, start + int(record.get("dur", 0) * 1000)


def assert_nested(records):
    """Perfetto cannot show slices of one track that overlap in part."""
    tracks = defaultdict(list)
    for record in records:
        if record["ph"] == "X":
            tracks[record["tid"]].append(span(record))
    for spans in tracks.values():
        open_until = []
        for start, end in sorted(spans, key=lambda times: (times[0], -times[1])):
            open_until = [other for other in open_until if other > start]
            assert all(end <= other for other in open_until)
            open_until.append(end)


def levels(records, name):
    return [(span(r)[0], r["args"]["pages"]) for r in records if r["name"] == name]


@pytest.mark.parametrize("board", MEGAHERTZ)
def test_its_times_are_the_estimates(bench, board):
    trace = Trace(bench, pipeline(reader=(1000, PAGES)), "--estimate", "--device", board)
    trace.result.assert_clean()
    assert_nested(trace.records)

    def cycles(records):
        return sum(record["dur"] for record in records) * MEGAHERTZ[board]

    for risc in trace.result.report["riscs"]:
        def find(name):
            return trace.find(risc["core"][0], risc["risc"], name)

        for name, expected in [("pipe.cpp", risc["cycles"]),
                               ("NOC wait", risc["spent"]["barriers"]),
                               ("waits for pages of CB 0", risc["spent"]["pages"]),
                               ("waits for semaphore 0", risc["spent"]["signals"]),
                               *((zone["name"], zone["cycles"]) for zone in risc["zones"])]:
            assert cycles(find(name)) == pytest.approx(expected, abs=2 * len(find(name)))

    reads = trace.find(0, "ncrisc", "read")
    assert [read["args"] for read in reads] == PAGES * [
        {"line": f"pipe.cpp:{trace.read_line}", "bytes": 64, "peer": "core (0,0)"}]
    [wait] = trace.find(1, "ncrisc", "waits for semaphore 0")
    assert 10 < span(wait)[1] - span(trace.find(0, "ncrisc", "increment")[1])[0] < 200
    assert len(trace.find(0, "brisc", "done")) == 1


def test_a_slow_writer_fills_the_buffer(bench):
    trace = Trace(bench, pipeline(writer=(1000, PAGES)), "--estimate")
    changes = levels(trace.core(0), "CB 0")
    assert [pages for _, pages in changes] == [1, 2] * (PAGES - 1) + [1, 0]
    waits = trace.find(0, "ncrisc", "waits for room in CB 0")
    assert [span(wait)[1] for wait in waits] == [time for time, _ in changes[2:-2:2]]


def test_a_buffer_that_a_stand_in_refills_at_once_stays_within_its_size(bench):
    keys = pipeline(writer=(1000, PAGES))
    del keys["kernels"][0]
    keys["tensors"] = {"fed": {"dtype": "uint32", "shape": [PAGES, 16], "layout": "row_major",
                               "memory": "host", "data": {"fill": 1}}}
    keys["stand_ins"] = [{"feed": 0, "tensor": "fed", "core_ranges": [[x, 0, x, 0]]}
                         for x in (0, 1)]
    changes = levels(Trace(bench, keys, "--estimate").core(0), "CB 0")
    assert [pages for _, pages in changes] == [2] * (PAGES - 1) + [1, 0]


def test_programs_follow_one_another_and_one_that_hangs_is_said_to_be_missing(bench):
    programs = [pipeline(), pipeline(), pipeline(writer=(10, PAGES + 1))]
    trace = Trace(bench, {"programs": programs}, "--estimate")
    assert trace.result.kinds == {"deadlock"}
    first, second = map(span, trace.find(1, "brisc", "pipe.cpp"))
    assert first[0] == 0 and first[1] == second[0]
    [remark] = [r for r in trace.records if "not every kernel ran to its end" in r["name"]]
    assert span(remark)[0] == second[1]


def test_a_long_run_says_where_its_details_end(bench):
    short = {"kernels": [kernel("pipe.cpp", "writer", runtime_args=[0, 0])], "cbs": [cb(0, 64, 2)]}
    programs = [pipeline(reader=(0, 4000), writer=(0, 4000)), *[short] * 9]
    trace = Trace(bench, {"programs": programs}, "--estimate")
    assert_nested(trace.records)
    cut = "later details are left out, to keep the trace small"
    [mark], [whole] = trace.find(1, "ncrisc", cut), trace.find(1, "ncrisc", "pipe.cpp")
    assert trace.find(1, "ncrisc", "read")[-1]["ts"] <= mark["ts"] < whole["dur"]
    [remark] = [r for r in trace.records if r["name"] == f"buffers: {cut}"]
    assert levels(trace.records, "CB 0")[-1][0] <= span(remark)[0] < span(whole)[1]


@pytest.mark.parametrize("seed", [0, 3])
def test_a_finding_is_marked_when_it_occurs_if_that_is_known(bench, seed):
    marks = bench.source("early.cpp", kernel_text("trace/early_store.cpp"))
    path = bench.folder / "trace.json"
    bench.run(bench.case(cbs=[cb(0, 64, 2)], kernels=[kernel("early.cpp")]), "--trace", path,
              "--estimate", "--seed", seed)
    records = {r["name"]: r for r in json.loads(path.read_text())["traceEvents"]}
    mark = records["finding 1: race (time unknown)" if seed else "finding 1: race"]
    assert (mark["args"]["line"], mark["tid"]) == (f"early.cpp:{min(marks)}",
                                                   records["read"]["tid"])
    if seed:
        assert mark["ts"] == 0
    else:
        assert 0 < records["read"]["ts"] <= mark["ts"] <= records["NOC wait"]["ts"]


def test_a_whole_chip_with_compute_nests_and_repeats(tmp_path):
    case = ROOT / "kernels" / "matmul" / "matmul.yaml"
    for name, flags in [("card", ["--estimate"]), ("plain", []),
                        ("again", ["--html", "page.html", "--seed", 2, "--no-sanitize"])]:
        assert cradle("run", case, "--trace", name, *flags, cwd=tmp_path).returncode == 0
    assert (tmp_path / "card").read_bytes() == (tmp_path / "again").read_bytes()
    card, plain = (json.loads((tmp_path / name).read_text())["traceEvents"]
                   for name in ("card", "plain"))
    assert_nested(card)
    assert_nested(plain)
    names, plain_names = (Counter(r["name"] for r in records) for records in (card, plain))
    for name in ("read", "write", "increment", "matmul", "compute.cpp"):
        assert names[name] == plain_names[name] > 0
    assert names["waits for operands"] > 0 and names["waits for a commit of DST"] > 0
