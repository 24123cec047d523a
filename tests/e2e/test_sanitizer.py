"""The sanitizer on real kernels: each rule both ways, and what its findings say."""

import os
import re
import zlib

import pytest
from harness import ONE_CORE, TEST_KERNELS, cb, kernel, kernel_text, marked_lines

pytestmark = pytest.mark.quick

# Each rule runs under one seed, unless this names some: CRADLE_SEEDS="0 1 2 3".
SEEDS = os.environ.get("CRADLE_SEEDS", "").split()

SOURCE = TEST_KERNELS / "sanitizer/scenarios.cpp"
ROW = [[0, 0, 2, 0]]
PAGE = 256
ROWS = {"dtype": "uint32", "shape": [8, PAGE // 4]}
TENSORS = {
    "src": {**ROWS, "data": {"arange": 1}},
    "dst": ROWS,
    "padded": {"dtype": "bfloat16", "shape": [3, 3], "layout": "tile", "data": {"fill": 1},
               "padding": "poison"},
    "shard": {"dtype": "uint32", "shape": [1, PAGE // 4], "memory": "l1", "data": {"fill": 1},
              "shard": {"strategy": "height", "shape": [1, PAGE // 4],
                        "core_ranges": [[0, 0, 0, 0]]}},
}


def read_rules(text):
    """The kind of finding and the marked lines of each rule, by its name."""
    def marks(function):
        return {text.count("\n", 0, function.start()) + n for n in marked_lines(function[0])}

    shared = {function[1]: marks(function) for function in
              re.finditer(r"^SHORTHAND void (\w+).*?^}", text, re.DOTALL | re.MULTILINE)}
    kinds, lines = {}, {}
    for rule in re.finditer(r'^RULE\((\w+), "(.*?)"\).*?^}', text, re.DOTALL | re.MULTILINE):
        kinds[rule[1]] = rule[2]
        lines[rule[1]] = marks(rule).union(*(shared[name] for name in shared if name in rule[0]))
    return kinds, lines


def listed_rules(source):
    return re.findall(r"\w+", re.search(r"SCENARIOS\[\].*{([^}]*)}", source.read_text())[1])


KINDS, MARKS, SCENARIOS = {}, {}, {}
for path in map(SOURCE.with_name, ["scenarios.cpp", "bytes.cpp", "machine_code.cpp"]):
    for table, more in zip([KINDS, MARKS], read_rules(path.read_text())):
        table.update(more)
    SCENARIOS |= {name: (path, number) for number, name in enumerate(listed_rules(path))}


def run_source(bench, source, number, faulty, *flags, configs=("reader", "writer"),
               tensors=TENSORS):
    args = [number, int(faulty), *({"address": t} for t in TENSORS),
            {"noc_y": [0, 0]}, *({"noc_x": [x, 0]} for x in range(3))]
    case = bench.case(
        tensors=tensors, cbs=[cb(0, PAGE, 2, ROW), cb(1, PAGE, 8, ROW)],
        semaphores=[{"id": n, "core_ranges": ROW, "initial_value": 0} for n in range(4)],
        kernels=[kernel(str(source), config, ROW, common_runtime_args=args) for config in configs])
    return bench.run(case, *flags)


def run_rule(bench, name, faulty, *flags):
    return run_source(bench, *SCENARIOS[name], faulty, *flags)


@pytest.mark.parametrize("name", SCENARIOS)
def test_rule(bench, name):
    for seed in SEEDS or [zlib.crc32(name.encode()) % 4]:
        run_rule(bench, name, False, "--seed", seed).assert_clean()
        result = run_rule(bench, name, True, "--seed", seed)
        assert result.status == 1 and MARKS[name] <= result.lines(KINDS[name]), result.output


POLLS = SOURCE.with_name("polls.cpp")


@pytest.mark.parametrize("late", [0, 1])
@pytest.mark.parametrize("number, name", enumerate(listed_rules(POLLS)))
def test_a_poll_has_one_verdict_whenever_it_comes(bench, number, name, late):
    run_source(bench, POLLS, number, False, f"-DLATE={late}").assert_clean()
    result = run_source(bench, POLLS, number, True, f"-DLATE={late}")
    assert read_rules(POLLS.read_text())[1][name] <= result.lines("race"), result.output


def test_every_rule_is_run_and_has_a_marked_line():
    assert sorted(SCENARIOS) == sorted(KINDS) and all(MARKS.values())


def test_the_help_names_the_barrier_and_the_line(bench):
    result = run_rule(bench, "push_before_barrier", True)
    push = sorted(MARKS["push_before_barrier"])[1]
    assert len(result.findings) == 1
    assert f"call noc_async_read_barrier() before line {push} of scenarios.cpp" in result.output
    assert "CB 0 page 0" in result.findings[0]["message"]


@pytest.mark.parametrize("name, words", [
    ("increment_follows_unicast_data_only", "multicasts have a channel of their own"),
    ("shard_that_another_core_holds", "shard has that address on other cores"),
    ("pointer_past_the_arguments", "argument 10 is loaded through a pointer, but the list has 10"),
    ("barrier_for_another_id", "call noc_async_read_barrier_with_trid(2) before"),
    ("shares_that_overlap", "give each writer bytes of its own"),
    ("page_used_after_its_pop", "from wait to pop, at get_read_ptr()"),
    ("read_past_the_topmost_shard", "past the end of shard, of which the core holds 256 bytes"),
])
def test_wording(bench, name, words):
    output = run_rule(bench, name, True).output
    assert words in output, output


def test_an_open_read_has_the_callers_of_its_own_issue(bench):
    marks = bench.source("k.cpp", kernel_text("sanitizer/open_read.cpp"))
    result = bench.run(bench.case(cbs=[cb(0, PAGE, 1)], kernels=[kernel("k.cpp")]))
    assert result.lines("pending-at-exit") == marks, result.output


def test_places_have_their_callers(bench):
    result = run_rule(bench, "load_needs_read_barrier", True)
    assert result.output.count("SCENARIOS[arg(SCENARIO)](arg(FAULTY));") == 2, result.output


def test_strict_warns_of_data_that_only_a_flag_orders(bench):
    result = run_rule(bench, "increment_follows_unicast_data_only", False, "--strict")
    assert result.status == 0
    assert {(f["kind"], f["severity"]) for f in result.findings} == {("race", "warning")}
    assert "may still write" in result.output
    result = run_rule(bench, "flush_does_not_deliver", False, "--strict")
    assert result.status == 0 and "may still write" not in result.output


@pytest.mark.parametrize("number, name", enumerate(["two_writes_on_one_path",
                                                    "transfer_overtakes_stores"]))
def test_strict_rule(bench, number, name):
    source = SOURCE.with_name("strict.cpp")
    marks = read_rules(source.read_text())[1][name]
    run_source(bench, source, number, False, "--strict").assert_clean()
    run_source(bench, source, number, True).assert_clean()
    result = run_source(bench, source, number, True, "--strict")
    assert [f["severity"] for f in result.findings] == ["warning"], result.output
    assert marks <= result.lines("race")


@pytest.mark.parametrize("seed", [0, 1])
def test_no_request_may_fall_inside_the_other_riscs_chain(bench, seed):
    source = SOURCE.with_name("beside_a_chain.cpp")
    configs = [{"processor": risc, "noc": noc, "noc_mode": "dynamic"}
               for noc, risc in enumerate(["ncrisc", "brisc"])]
    run_source(bench, source, 0, False, "--seed", seed, configs=configs).assert_clean()
    result = run_source(bench, source, 0, True, "--seed", seed, configs=configs)
    assert result.status == 1, result.output
    assert marked_lines(source.read_text()) <= result.lines("multicast")
    run_source(bench, source, 1, True, "--seed", seed, configs=configs).assert_clean()
    result = run_source(bench, source, 1, True, "--seed", seed, "--strict", configs=configs)
    assert result.status == 0 and "multicast" in result.kinds, result.output


def test_a_transfer_into_l1_that_nobody_owns_is_a_warning(bench):
    source = SOURCE.with_name("unowned.cpp")
    run_source(bench, source, 0, False).assert_clean()
    result = run_source(bench, source, 0, True)
    assert [f["severity"] for f in result.findings] == ["warning"] * 2, result.output
    assert marked_lines(source.read_text()) <= result.lines("out-of-bounds")
    assert "shard has that address on other cores" in result.output


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_flag_that_the_last_program_left_up_orders_nothing(bench, seed):
    marks = bench.source("k.cpp", kernel_text("sanitizer/two_launches.cpp"))
    pair = [[0, 0, 1, 0]]
    flags = {"dtype": "uint32", "shape": [2, 4], "memory": "l1", "data": {"fill": 0},
             "shard": {"strategy": "height", "shape": [1, 4], "core_ranges": pair}}

    def run(lowers_flag):
        args = [lowers_flag, {"address": "flags"}, {"noc_xy": [1, 0]}]
        program = {"cbs": [cb(0, 64, 1, pair)],
                   "kernels": [kernel("k.cpp", "reader", pair, common_runtime_args=args)]}
        case = bench.case(tensors={"flags": flags}, programs=[program, program])
        return bench.run(case, "--sanitize", "--seed", seed)

    run(1).assert_clean()
    result = run(0)
    assert result.status == 1 and marks <= result.lines("race"), result.output


def test_one_missing_wait_is_one_finding_and_two_are_two(bench):
    result = run_rule(bench, "one_flush_ahead_of_three_reads", True)
    first_read = sorted(MARKS["one_flush_ahead_of_three_reads"])[3]
    assert len(result.findings) == 1, result.output
    assert f"call noc_async_writes_flushed() before line {first_read} of" in result.output
    assert len(run_rule(bench, "two_missing_barriers", True).findings) == 2


ONE_BUG = SOURCE.with_name("one_bug.cpp")


@pytest.mark.parametrize("number, name", enumerate(listed_rules(ONE_BUG)))
def test_a_finding_takes_in_its_consequences(bench, number, name):
    kinds, marks = read_rules(ONE_BUG.read_text())
    run_source(bench, ONE_BUG, number, False).assert_clean()
    for seed in range(4):
        result = run_source(bench, ONE_BUG, number, True, "--seed", seed)
        found = [f["kind"] for f in result.findings if f["kind"] != "deadlock"]
        assert found == [kinds[name]] and marks[name] <= result.lines(kinds[name]), result.output


def test_the_barrier_is_suggested_to_the_sender(bench):
    write = min(MARKS["flag_in_dram"])
    output = run_rule(bench, "flag_in_dram", True).output
    assert f"call noc_async_write_barrier() after line {write} of" in output, output


@pytest.mark.parametrize("name", ["wrong_page.cpp", "wrong_fill.cpp"])
def test_mismatch_follows_copies_back_to_the_read(bench, name):
    source = SOURCE.with_name(name)
    dst = {"dtype": "uint32", "shape": [1, PAGE // 4], "expect": {"arange": 1}}
    result = run_source(bench, source, 0, True, tensors={**TENSORS, "dst": dst})
    assert marked_lines(source.read_text()) <= result.lines("mismatch"), result.output
    assert "the first wrong element comes from src page 1, +80, in DRAM bank 1" in result.output


def test_stand_ins_take_part_and_cores_merge(bench):
    marks = bench.source("writer.cpp", kernel_text("sanitizer/early_pop.cpp"))

    def run(faulty):
        return bench.run(bench.case(
            tensors={"tiles": {"dtype": "uint32", "shape": [12, 64], "memory": "host",
                               "data": {"arange": 0}}},
            cbs=[cb(0, PAGE, 2, ROW), cb(1, PAGE, 4, ROW)],
            stand_ins=[{"feed": 0, "tensor": "tiles", "core_ranges": ROW}],
            kernels=[kernel("writer.cpp", "writer", ROW, common_runtime_args=[faulty])]),
            "--sanitize")

    run(0).assert_clean()
    result = run(1)
    assert len(result.findings) == 1 and marks <= result.lines("race"), result.output


def test_later_program_sees_earlier_writes_and_mismatch_names_the_writer(bench):
    marks = bench.source("steps.cpp", kernel_text("sanitizer/two_steps.cpp"))
    programs = [{"kernels": [kernel("steps.cpp", common_runtime_args=[step, {"address": "out"}])]}
                for step in range(2)]
    out = {**TENSORS["shard"], "expect": {"fill": 7}}
    result = bench.run(bench.case(tensors={"out": out}, programs=programs))
    assert result.kinds == {"mismatch"} and marks <= result.lines("mismatch"), result.output


def test_mismatch_names_the_kernel_behind_the_stand_ins(bench):
    marks = bench.source("producer.cpp", kernel_text("sanitizer/wrong_word.cpp"))
    out = {"dtype": "uint32", "shape": [1, 64], "memory": "host", "expect": {"fill": 7}}
    result = bench.run(bench.case(
        tensors={"out": out}, cbs=[cb(0, PAGE, 1), cb(1, PAGE, 1)],
        kernels=[kernel("producer.cpp")],
        stand_ins=[{"forward": 0, "to": 1, "core_ranges": ONE_CORE},
                   {"drain": 1, "tensor": "out", "core_ranges": ONE_CORE}]))
    assert result.kinds == {"mismatch"} and marks <= result.lines("mismatch"), result.output
