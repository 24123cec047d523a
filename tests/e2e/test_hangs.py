"""Deadlocks and endless loops: who waits, where, for what, and what the other side did."""

import pytest

from harness import ONE_CORE, ROOT, TEST_KERNELS, cb, kernel, kernel_text, marked_lines

pytestmark = pytest.mark.quick

SOURCE = TEST_KERNELS / "hangs/waiter.cpp"
NOTHING, PUSH, POP, WAIT_THEN_PUSH, WAIT_FOR_FLAG, SPIN, COUNT = range(7)
VERB_AT = {line: verb for verb, line in enumerate(sorted(marked_lines(SOURCE.read_text())), PUSH)}
PAGES = {"pages": {"dtype": "uint32", "shape": [8, 16], "memory": "host", "data": {"fill": 1}}}


@pytest.fixture
def run(bench):
    def run_waiters(ncrisc, brisc=(NOTHING, 0, 0), cores=ONE_CORE, **keys):
        kernels = [kernel(str(SOURCE), config, cores,
                          runtime_args=[{"core_ranges": cores, "args": args}])
                   for config, args in (("reader", ncrisc), ("writer", brisc))]
        result = bench.run(bench.case(
            cbs=[cb(0, 64, 2, cores), cb(1, 64, 2, cores)], kernels=kernels,
            semaphores=[{"id": 0, "core_ranges": cores, "initial_value": 2}], **keys))
        assert (result.status, len(result.findings)) == (1, 1), result.output
        return result
    return run_waiters


def waiters(result):
    return [(place["risc"], VERB_AT[place["line"]])
            for place in result.findings[0]["places"]]


def stand_in(verb, index, **keys):
    return {verb: index, "core_ranges": ONE_CORE, **keys}


@pytest.mark.parametrize("ncrisc, brisc, keys, message", [
    ((POP, 0, 17), (PUSH, 0, 16), {},
     "1 page in CB 0, which holds 0 of 2: brisc exited after pushing 16 pages"),
    ((PUSH, 0, 6), (POP, 0, 3), {},
     "1 free page in CB 0, which holds 2 of 2: brisc exited after popping 3 pages"),
    ((POP, 1, 1), (PUSH, 0, 1), {}, "1 page in CB 1, which holds 0 of 2: nothing pushes to CB 1"),
    ((PUSH, 0, 3), (NOTHING, 0, 0), {},
     "1 free page in CB 0, which holds 2 of 2: nothing pops from CB 0"),
    ((POP, 0, 9), (NOTHING, 0, 0),
     {"tensors": PAGES, "stand_ins": [stand_in("feed", 0, tensor="pages")]},
     "1 page in CB 0, which holds 0 of 2: a stand-in fed all its 8 pages"),
    ((POP, 1, 5), (PUSH, 0, 4), {"stand_ins": [stand_in("forward", 0, to=1)]},
     "1 page in CB 1, which holds 0 of 2: a stand-in forwarded 4 pages from CB 0, and brisc exited "
     "after pushing 4 pages"),
    ((WAIT_FOR_FLAG, 0, 3), (NOTHING, 0, 0), {}, "semaphore 0 to equal 3, but it holds 2"),
])
def test_a_deadlock_tells_what_the_other_side_did(run, ncrisc, brisc, keys, message):
    result = run(ncrisc, brisc, **keys)
    assert result.kinds == {"deadlock"}
    assert result.findings[0]["message"] == f"ncrisc waits for {message}"
    assert waiters(result) == [("ncrisc", ncrisc[0])]


def test_the_root_comes_first_with_its_waypoint(run):
    result = run((WAIT_FOR_FLAG, 0, 1), (POP, 0, 1))
    assert waiters(result) == [("ncrisc", WAIT_FOR_FLAG), ("brisc", POP)]
    assert "last waypoint FLAG" in result.findings[0]["places"][0]["role"]
    assert "ncrisc is stuck after pushing 0 pages" in result.findings[0]["places"][1]["role"]
    assert "noc_semaphore_wait_min" in result.findings[0]["mend"]


def test_a_second_consumer_is_named(bench):
    result = bench.run(ROOT / "tests" / "field_bugs" / "two_consumers_of_one_buffer.yaml")
    assert any(f["message"].endswith("brisc is a second consumer") for f in result.findings)


def test_a_stand_in_can_be_the_second_consumer(bench):
    bench.source("k.cpp", kernel_text("hangs/own_consumer.cpp"))
    result = bench.run(bench.case(cbs=[cb(0, 64, 2)], kernels=[kernel("k.cpp")],
                                  stand_ins=[{"drain": 0, "core_ranges": ONE_CORE}]))
    [deadlock] = [finding for finding in result.findings if finding["kind"] == "deadlock"]
    assert deadlock["message"].endswith("a stand-in is a second consumer")


def test_a_cycle_names_both_sides(run):
    result = run((WAIT_THEN_PUSH, 0, 1), (WAIT_THEN_PUSH, 1, 0))
    assert waiters(result) == [("brisc", WAIT_THEN_PUSH), ("ncrisc", WAIT_THEN_PUSH)]
    assert "same order" in result.findings[0]["mend"]


def test_the_whole_grid_is_reported_once(run):
    result = run((POP, 0, "x + 2"), (PUSH, 0, "x + 1"), cores="all")
    assert len({tuple(place["core"]) for place in result.findings[0]["places"]}) == 110
    assert result.output.count("waits for") == 1
    assert "ncrisc of 110 cores (0,0)-(10,9)" in result.output
    assert "the figures are those of core (0,0)" in result.output


def test_a_spin_and_its_waiter_are_one_finding(run):
    result = run((SPIN, 0, 7), (POP, 0, 1))
    assert result.kinds == {"instruction-limit"}
    assert waiters(result) == [("ncrisc", SPIN), ("brisc", POP)]


def test_a_loop_that_makes_progress_meets_the_limit(run):
    result = run((COUNT, 0, 0), instruction_limit=1000000)
    assert result.kinds == {"instruction-limit"}
    assert waiters(result) == [("ncrisc", COUNT)]


def test_pages_left_over_are_placed_at_the_stand_in(run, bench):
    cores = [[0, 0, 1, 0]]
    result = run((POP, 0, 1), cores=cores, tensors=PAGES,
                 stand_ins=[stand_in("feed", 0, tensor="pages", core_ranges=cores)])
    finding = result.findings[0]
    assert finding["kind"] == "mismatch"
    assert "fed 3 of its 4 pages, and CB 0 holds 2" in finding["message"]
    assert [place["core"] for place in finding["places"]] == [[0, 0], [1, 0]]
    lines = (bench.folder / "case.yaml").read_text().splitlines()
    line = finding["places"][0]["line"]
    assert '"feed"' in lines[line - 1] + lines[line]
