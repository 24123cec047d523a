"""The sanitizer on real kernels: each rule both ways, and what its findings say."""

import os
from pathlib import Path

import pytest
from harness import MARK, ONE_CORE, Workbench, cb, kernel
from sanitizer_scenarios import SCENARIOS

# Each rule runs under one seed, unless this names some: CRADLE_SEEDS="0 1 2 3".
SEEDS = os.environ.get("CRADLE_SEEDS", "").split()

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


class Stage:
    """All scenarios in one source, so that two images serve every test."""

    def __init__(self, folder):
        self.bench = Workbench(folder)
        self.marks = {}
        lines = ['#include "sanitizer_scenarios.h"']
        for name, (_, code) in SCENARIOS.items():
            start = len(lines)
            lines += f"__attribute__((noinline)) void {name}(bool faulty) {{{code}}}".splitlines()
            self.marks[name] = {n + 1 for n in range(start, len(lines)) if lines[n].endswith(MARK)}
        lines += [f"void (*const SCENARIOS[])(bool) = {{{', '.join(SCENARIOS)}}};",
                  "void kernel_main() {",
                  "    SCENARIOS[arg(SCENARIO)](arg(FAULTY));",
                  "    noc_async_full_barrier();",
                  "}"]
        self.bench.source("scenarios.cpp", "\n".join(lines))

    def run(self, name, faulty, *flags):
        args = [list(SCENARIOS).index(name), int(faulty), *({"address": t} for t in TENSORS),
                {"noc_y": [0, 0]}, *({"noc_x": [x, 0]} for x in range(3))]
        case = self.bench.case(
            include_paths=[str(Path(__file__).parent)], tensors=TENSORS,
            cbs=[cb(0, PAGE, 2, ROW), cb(1, PAGE, 8, ROW)],
            semaphores=[{"id": n, "core_ranges": ROW, "initial_value": 0} for n in range(4)],
            kernels=[kernel("scenarios.cpp", config, ROW, common_runtime_args=args)
                     for config in ("reader", "writer")])
        return self.bench.run(case, "--sanitize", *flags)


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    return Stage(tmp_path_factory.mktemp("scenarios"))


@pytest.mark.parametrize("name", SCENARIOS)
def test_rule(stage, name):
    kind = SCENARIOS[name][0]
    for seed in SEEDS or [list(SCENARIOS).index(name) % 4]:
        stage.run(name, False, "--seed", seed).assert_clean()
        result = stage.run(name, True, "--seed", seed)
        assert result.status == 1 and stage.marks[name] <= result.lines(kind), result.output


def test_mend_names_the_barrier_and_the_line(stage):
    result = stage.run("push_before_barrier", True)
    push = sorted(stage.marks["push_before_barrier"])[1]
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
def test_wording(stage, name, words):
    output = stage.run(name, True).output
    assert words in output, output


def test_an_open_read_has_the_callers_of_its_own_issue(bench):
    marks = bench.source("k.cpp", """
        __attribute__((noinline)) void clear(uint32_t offset, uint32_t trid) {
            noc_async_read_set_trid(trid);
            noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0) + offset, 64);  // <-
        }
        void kernel_main() {
            clear(0, 1);  // <-
            clear(64, 2);
            noc_async_read_barrier_with_trid(2);
        }""")
    result = bench.run(bench.case(cbs=[cb(0, PAGE, 1)], kernels=[kernel("k.cpp")]), "--sanitize")
    assert result.lines("pending-at-exit") == marks, result.output


def test_places_have_their_callers(stage):
    result = stage.run("load_needs_read_barrier", True)
    assert result.output.count("SCENARIOS[arg(SCENARIO)](arg(FAULTY));") == 2, result.output


def test_strict_warns_of_data_that_only_a_flag_orders(stage):
    result = stage.run("increment_follows_unicast_data_only", False, "--strict")
    assert result.status == 0
    assert [(f["kind"], f["severity"]) for f in result.findings] == [("race", "warning")]
    stage.run("flush_does_not_deliver", False, "--strict").assert_clean()


def test_stand_ins_take_part_and_cores_merge(bench):
    marks = bench.source("writer.cpp", """
        void kernel_main() {
            for (uint32_t page = 0; page < 4; page++) {
                cb_wait_front(0, 1);
                uint32_t to = get_write_ptr(1) + page * 256;
                noc_async_read(get_noc_addr(get_read_ptr(0)), to, 256);  // <-
                if (!get_common_arg_val<uint32_t>(0)) noc_async_read_barrier();
                cb_pop_front(0, 1);  // <-
            }
            noc_async_read_barrier();
        }""")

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
    marks = bench.source("steps.cpp", """
        void kernel_main() {
            auto out = reinterpret_cast<volatile uint32_t *>(get_common_arg_val<uint32_t>(1));
            if (get_common_arg_val<uint32_t>(0) == 0) {
                for (uint32_t i = 0; i < 64; i++)
                    out[i] = i == 5 ? 9 : 7;  // <-
            } else {
                out[0] = out[1];
            }
        }""")
    programs = [{"kernels": [kernel("steps.cpp", common_runtime_args=[step, {"address": "out"}])]}
                for step in range(2)]
    out = {**TENSORS["shard"], "expect": {"fill": 7}}
    result = bench.run(bench.case(tensors={"out": out}, programs=programs), "--sanitize")
    assert result.kinds == {"mismatch"} and marks <= result.lines("mismatch"), result.output


def test_mismatch_names_the_kernel_behind_the_stand_ins(bench):
    marks = bench.source("producer.cpp", """
        void kernel_main() {
            auto page = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
            for (uint32_t i = 0; i < 64; i++)
                page[i] = 7;
            page[5] = 9;  // <-
            cb_push_back(0, 1);
        }""")
    out = {"dtype": "uint32", "shape": [1, 64], "memory": "host", "expect": {"fill": 7}}
    result = bench.run(bench.case(
        tensors={"out": out}, cbs=[cb(0, PAGE, 1), cb(1, PAGE, 1)],
        kernels=[kernel("producer.cpp")],
        stand_ins=[{"forward": 0, "to": 1, "core_ranges": ONE_CORE},
                   {"drain": 1, "tensor": "out", "core_ranges": ONE_CORE}]), "--sanitize")
    assert result.kinds == {"mismatch"} and marks <= result.lines("mismatch"), result.output
