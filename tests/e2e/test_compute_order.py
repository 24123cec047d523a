"""The order among a compute kernel's threads: what may run ahead, what races, and what hangs."""

import pytest

from harness import ONE_CORE, TEST_KERNELS, cb, cradle, kernel, kernel_text, line_of

SCENARIOS = ["reserve_before_pop", "update_in_place", "unpack_own_tile", "pack_unreserved",
             "load_on_maths_thread", "load_beside_a_copy", "load_own_result", "pop_unwaited",
             "use_first_tile_throughout", "await_mail", "skip_commit", "never_end"]
HANGS = SCENARIOS[-3:]
TILE_BYTES = 2048


def line(fragment):
    return line_of(kernel_text("compute/order.cpp"), f"// {fragment}")


def run(bench, scenario, *flags, correct=False):
    tensor = {"dtype": "bfloat16", "shape": [32, 128], "layout": "tile", "memory": "host"}
    shared = {"core_ranges": ONE_CORE, "total_size": 2 * TILE_BYTES, "format_descriptors": [
        {"buffer_index": index, "data_format": "bfloat16", "page_size": TILE_BYTES}
        for index in (24, 26)]}
    moves = scenario not in [*HANGS, "load_on_maths_thread"]
    drain = [{"drain": 16, "tensor": "out", "core_ranges": ONE_CORE}]
    return bench.run(bench.case(
        tensors={"in": {**tensor, "data": {"arange": 1}},
                 "out": {**tensor, "expect": {"tensor": "in"}} if moves else tensor},
        cbs=[shared, *(cb(index, TILE_BYTES, 2, data_format="bfloat16") for index in (0, 16, 25))],
        kernels=[kernel(str(TEST_KERNELS / "compute" / "order.cpp"), "compute",
                        runtime_args=[SCENARIOS.index(scenario), correct])],
        stand_ins=[{"feed": 0, "tensor": "in", "core_ranges": ONE_CORE}] + drain * moves), *flags)


@pytest.mark.quick
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("scenario", [name for name in SCENARIOS if name not in HANGS])
def test_correct_order(bench, scenario, seed):
    run(bench, scenario, "--seed", seed, correct=True).assert_clean()


@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize("scenario, fragment, remedy", [
    ("update_in_place", "packs over it", "after its cb_push_back()"),
    ("unpack_own_tile", "unpacks it at once", "after its cb_push_back()"),
    ("pack_unreserved", "needs room", "from reserve to push"),
    ("load_on_maths_thread", "loads from the page", "mailbox"),
    ("load_beside_a_copy", "may come after the pop", "mailbox"),
    ("load_own_result", "reads back", "tensix_sync()")])
def test_race(bench, scenario, fragment, remedy, seed):
    result = run(bench, scenario, "--seed", seed)
    assert result.status == 1 and line(fragment) in result.lines("race"), result.output
    assert remedy in result.output


def test_pop_ahead_of_a_producer(bench):
    result = run(bench, "pop_unwaited")
    assert line("pops at once") in result.lines("cb-protocol"), result.output


def test_missing_pop_is_named_under_strict(bench):
    result = run(bench, "use_first_tile_throughout", "--strict")
    assert line("finds the same tile") in result.lines("cb-protocol"), result.output


@pytest.mark.parametrize("scenario, fragment, message", [
    ("skip_commit", "awaits a commit", "waits for a tile_regs_commit(): trisc1 has exited"),
    ("await_mail", "awaits mail", "waits for a word in its mailbox: brisc runs no kernel")])
def test_wait_that_nothing_answers(bench, scenario, fragment, message):
    [finding] = run(bench, scenario).findings
    assert finding["message"] == f"trisc2 {message}"
    assert finding["places"][0]["line"] == line(fragment)


@pytest.mark.parametrize("flags", [[], ["--no-sanitize"]])
def test_tile_work_counts_against_the_budget(bench, flags):
    result = run(bench, "never_end", "--instruction-limit", 5_000_000, *flags)
    assert result.kinds == {"instruction-limit"}, result.output


def test_a_compute_kernel_has_no_noc(bench):
    bench.source("noc.cpp", '#include "api/dataflow/dataflow_api.h"\nvoid kernel_main() {}\n')
    done = cradle("run", bench.case(kernels=[kernel("noc.cpp", "compute")]))
    assert done.returncode == 2 and "noc.cpp:1" in done.stderr
    assert "has no NOC" in done.stderr and "NOC_INDEX" not in done.stderr
