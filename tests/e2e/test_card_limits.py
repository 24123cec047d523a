"""What a card's command buffers, counters and memories allow, each with its corrected kernel."""

from pathlib import Path

import numpy as np
import pytest

from harness import ONE_CORE, cb, cradle, kernel, marked_lines

KERNELS = Path(__file__).parent / "card_rules"
PAIR = [[0, 0, 1, 0]]
SEMAPHORES = [{"id": n, "core_ranges": PAIR} for n in range(2)]
DYNAMIC = {"processor": "ncrisc", "noc": 0, "noc_mode": "dynamic"}


def source(name, *more, **keys):
    return kernel(str(KERNELS / name), *more, **keys)


def marked(name, label):
    lines = marked_lines((KERNELS / name).read_text(), f"// <- {label}")
    assert lines
    return lines


def assert_only(result, kind, severity, text, lines=()):
    found = [(finding["kind"], finding["severity"]) for finding in result.findings]
    assert found == [(kind, severity)], result.output
    assert result.status == (severity == "error")
    assert text in result.output and set(lines) <= result.lines(kind), result.output


def run_rule(bench, rule, fault, *flags, config="reader", others=()):
    entry = source("command_buffers.cpp", config, defines={"RULE": rule, "FAULT": fault})
    return bench.run(bench.case(cbs=[cb(0, 64, 2), cb(1, 64, 2)], semaphores=SEMAPHORES,
                                kernels=[entry, *others]), *flags)


@pytest.mark.parametrize("rule, config, kind, text", [
    ("POSTED_STATE", "reader", "noc-state", "would go out as the posted write"),
    ("POSTED_CALL", "reader", "noc-state", "would go out as the non-posted write"),
    ("AFTER_POSTED_WRITE", "reader", "noc-state", "would go out as the posted write"),
    ("AFTER_INCREMENT", DYNAMIC, "noc-state", "read on NOC 0 would go out as the increment"),
    ("OTHER_NOC", "reader", "noc-state", "keeps count only of its own NOC"),
    ("INLINE_STATE", "reader", "noc-address", "can hang a p150"),
    ("RELAY", "reader", "assert", "id != dst_sem.id"),
    ("RELAY_MULTICAST", "reader", "assert", "id != dst_sem.id"),
    ("UNSENT_WRITE", "reader", "pending-at-exit", "without waiting for 1 write"),
    ("UNSENT_POSTED_WRITE", "reader", "pending-at-exit", "without waiting for 1 write")])
def test_a_misused_command_buffer_is_an_error_at_its_line(bench, rule, config, kind, text):
    assert_only(run_rule(bench, rule, 1, config=config), kind, "error", text,
                marked("command_buffers.cpp", rule))
    run_rule(bench, rule, 0, config=config).assert_clean()


@pytest.mark.parametrize("rule, config, flags", [
    ("AFTER_INCREMENT", "reader", []), ("OTHER_NOC", DYNAMIC, []),
    ("INLINE_STATE", "reader", ["--device=n150"])])
def test_the_same_calls_are_right_in_the_other_mode_or_on_wormhole(bench, rule, config, flags):
    run_rule(bench, rule, 1, *flags, config=config).assert_clean()


def test_the_other_riscs_noc_is_an_error_even_with_its_counts_taken(bench):
    bench.source("idle.cpp", "void kernel_main() {}")
    result = run_rule(bench, "OTHER_NOC", 0, others=[kernel("idle.cpp", "writer")])
    assert_only(result, "noc-state", "error", "NOC 1, which in dedicated mode is the other RISC's",
                marked("command_buffers.cpp", "SIBLINGS_NOC"))


LEAVE, MULTICAST, CLEAR, IDLE = range(4)


def run_programs(bench, steps, fault, *flags):
    programs = [{"semaphores": SEMAPHORES,
                 "kernels": [source("left_trid.cpp", runtime_args=[step])]}
                for step in steps]
    return bench.run(bench.case(programs=programs), f"-DFAULT={fault}", *flags)


def test_a_transaction_id_that_is_left_set_reaches_later_programs(bench):
    [line] = marked("left_trid.cpp", "SET")
    assert_only(run_programs(bench, [LEAVE, IDLE, MULTICAST], 1), "multicast", "error",
                f"left_trid.cpp:{line}, and left it set", marked("left_trid.cpp", "USED"))
    run_programs(bench, [LEAVE, CLEAR, MULTICAST], 1).assert_clean()
    run_programs(bench, [LEAVE, MULTICAST], 0, "--strict").assert_clean()


def test_a_transaction_id_that_is_left_set_is_a_warning_under_strict(bench):
    run_programs(bench, [LEAVE], 1).assert_clean()
    assert_only(run_programs(bench, [LEAVE, IDLE], 1, "--strict"), "pending-at-exit", "warning",
                "transaction id 5 set on NOC 0", marked("left_trid.cpp", "SET"))


def run_pages(bench, *flags, **defines):
    defines = {"WAITED": 4, "POPPED": 4, "SIGNALLED": 0, "REFILLED": 0, **defines}
    kernels = [source("uncovered_pages.cpp", role, defines=defines)
               for role in ("reader", "writer")]
    buffers = [cb(0, 64, 4), cb(1, 64, 1), cb(2, 64, 1)]
    return bench.run(bench.case(cbs=buffers, kernels=kernels), *flags)


def test_a_pop_must_follow_the_push_of_its_last_page(bench):
    assert_only(run_pages(bench, WAITED=3), "cb-protocol", "error",
                "popping 4 pages of CB 0 can overtake the push",
                marked("uncovered_pages.cpp", "POP"))
    run_pages(bench, "--strict").assert_clean()
    run_pages(bench, "--strict", WAITED=3, SIGNALLED=1).assert_clean()


def test_a_push_must_follow_the_pop_that_frees_its_last_page(bench):
    assert_only(run_pages(bench, REFILLED=1), "cb-protocol", "error",
                "pushing 4 pages of CB 0 can overtake the pop",
                marked("uncovered_pages.cpp", "PUSH"))
    run_pages(bench, "--strict", REFILLED=5).assert_clean()


def test_pages_that_are_waited_for_and_never_popped_are_a_warning_under_strict(bench):
    run_pages(bench, POPPED=1).assert_clean()
    assert_only(run_pages(bench, "--strict", POPPED=1), "cb-protocol", "warning",
                "3 pages of CB 0 that nobody pops", marked("uncovered_pages.cpp", "WAIT"))


ROWS = {"dtype": "uint32", "shape": [12, 32], "layout": "row_major", "data": {"arange": 0}}


def assert_row_is_read(bench, device, config, bank, **defines):
    tensors = {"in": ROWS, "out": {"dtype": "uint32", "shape": [1, 32], "layout": "row_major"}}
    entry = source("reads.cpp", config, tensors=tensors, defines={"BANK": bank, **defines})
    result = bench.run(bench.case(device=device, tensors=tensors, cbs=[cb(0, 128, 1)],
                                  kernels=[entry]))
    result.assert_clean()
    assert np.array_equal(result.tensor("out")[0], np.arange(32) + 32 * bank)


@pytest.mark.parametrize("device, config, bank, x, y", [
    ("p150", "reader", 0, 17, 12), ("p150", "writer", 7, 18, 23), ("n150", "reader", 0, 0, 1),
    ("n150", "reader", 1, 0, 0), ("n150", "writer", 3, 9, 5)])
def test_every_endpoint_of_a_dram_channel_reaches_its_banks(bench, device, config, bank, x, y):
    assert_row_is_read(bench, device, config, bank, TILE_X=x, TILE_Y=y)


def test_a_plain_read_leaves_state_for_a_stateful_one(bench):
    assert_row_is_read(bench, "p150", "reader", 2)


def run_sizes(bench, device, roles, **sizes):
    defines = {"CODE": 4, "DATA": 4, "STACK": 4, **sizes}
    return bench.run(bench.case(device=device, kernels=[source("sizes.cpp", role, defines=defines)
                                                        for role in roles]))


def test_arguments_take_room_from_the_code(bench):
    entry = source("sizes.cpp", defines={"CODE": 50000, "DATA": 4, "STACK": 4})
    bench.run(bench.case(kernels=[entry])).assert_clean()
    entry["runtime_args"] = [{"repeat": 4096, "of": [0]}]
    assert_only(bench.run(bench.case(kernels=[entry])), "code-size", "warning", "their arguments")


@pytest.mark.parametrize("device, roles, part, fits, too_much, kind, text", [
    ("p150", ["writer"], "CODE", 60000, 66000, "code-size", "room for 70656"),
    ("p150", ["writer", "reader"], "CODE", 30000, 36000, "code-size", "the core's kernels take"),
    ("p150", ["writer"], "DATA", 4000, 5000, "stack-overflow", "leaves about 5088"),
    ("p150", ["writer"], "STACK", 4000, 5000, "stack-overflow", "leaves about 5088"),
    ("n150", ["reader"], "STACK", 1900, 2400, "stack-overflow", "leaves about 2352")])
def test_a_size_near_the_cards_limit_is_a_warning(bench, device, roles, part, fits, too_much,
                                                  kind, text):
    assert_only(run_sizes(bench, device, roles, **{part: too_much}), kind, "warning", text)
    run_sizes(bench, device, roles, **{part: fits}).assert_clean()


def run_idle(bench, **keys):
    bench.source("idle.cpp", "void kernel_main() {}")
    return bench.run(bench.case(kernels=[kernel("idle.cpp")], **keys))


@pytest.mark.parametrize("device, first_free, end", [
    ("p150", 0x1B300, 0x180000), ("n150", 0x19720, 0x16E000)])
def test_what_fits_only_an_older_map_of_l1_runs_and_fails(bench, device, first_free, end):
    def with_buffer(start):
        return run_idle(bench, device=device, cbs=[cb(0, end - start, 1)])

    def with_tensor(start):
        tensor = {**ROWS, "memory": "l1", "address": start}
        return run_idle(bench, device=device, tensors={"t": tensor})

    for run in (with_buffer, with_tensor):
        run(first_free).assert_clean()
        result = run(first_free - 0x100)
        assert_only(result, "out-of-bounds", "error", f"first free byte is {first_free:#x}")
        assert "1 RISC ran" in result.output
        assert run(first_free - 0x240).status == 2


@pytest.mark.parametrize("name", ["GLOBAL", "DESTRUCTOR", "THREAD", "LOCAL", "LOCAL_DESTRUCTOR"])
def test_a_static_that_needs_code_is_refused_at_its_line(bench, name):
    result = bench.run(bench.case(kernels=[source("statics.cpp", runtime_args=[1])]), f"-D{name}")
    [line] = marked("statics.cpp", name)
    assert result.status == 2 and "dynamic initialization" in result.output, result.output
    assert f"statics.cpp:{line}:" in result.output


def test_statics_with_constant_values_run(bench):
    bench.run(bench.case(kernels=[source("statics.cpp")])).assert_clean()


@pytest.mark.parametrize("helper, feature", [
    ("read_status", "the NOC's status registers"), ("write_stream", "stream registers"),
    ("move_remote_buffer", "remote buffers")])
def test_a_helper_is_refused_only_if_it_is_reached(helper, feature):
    assert cradle("compile", KERNELS / "raw_helpers.cpp").returncode == 0
    done = cradle("compile", KERNELS / "raw_helpers.cpp", f"-DCALL={helper}")
    assert f"Cradle does not model {feature}" in done.stdout, done.stdout


def run_address(bench, device, tensor, **defines):
    return bench.run(bench.case(
        device=device, tensors={"t": {**ROWS, "shape": [2, 16], "memory": "l1", **tensor}},
        cbs=[cb(0, 64, 1)], kernels=[source("upstream_bugs.cpp", tensors=["t"], defines=defines)]))


def test_a_shard_by_its_coordinates_is_a_warning_unless_it_is_the_first(bench):
    sharded = {"shard": {"strategy": "height", "shape": [1, 16], "core_ranges": PAIR}}
    assert_only(run_address(bench, "p150", sharded, SHARD=1, INDEX=1), "noc-address", "warning",
                "those of shard 1", marked("upstream_bugs.cpp", "SHARD"))
    run_address(bench, "p150", sharded, SHARD=1, INDEX=0).assert_clean()


def test_an_l1_page_that_upstream_misplaces_is_a_warning(bench):
    assert_only(run_address(bench, "n150", {}, INDEX=1), "noc-address", "warning",
                "the address of page 1", marked("upstream_bugs.cpp", "PAGE"))
    run_address(bench, "n150", {}, INDEX=0).assert_clean()
    run_address(bench, "p150", {}, INDEX=1).assert_clean()


@pytest.mark.parametrize("slip, kind, note", [
    ("NOC_AS_OFFSET", "noc-alignment", "as if NOC 1 had been passed for the offset"),
    ("PAGE_SIZE", "noc-alignment", "the pages of in have 128 bytes"),
    ("CB_PAGE_SIZE", "noc-alignment", "the page_size of CB 2 is 48"),
    ("PACKED_ROWS", "noc-alignment", "step through CB 0 by the transfer's 24 bytes"),
    ("CORNERS", "multicast", "in the order for NOC 0, but the call uses the kernel's own NOC 1"),
    ("NOC_AS_LINKED", "multicast", "NOC 1 in its place links the request"),
    ("SHARED", "race", "shares that memory with CB")])
def test_a_note_names_the_slip_behind_a_finding(bench, slip, kind, note):
    formats = [{"buffer_index": n, "data_format": "uint32", "page_size": 128} for n in range(2)]
    shared = {"total_size": 128, "core_ranges": ONE_CORE, "format_descriptors": formats}
    result = bench.run(bench.case(
        tensors={"in": ROWS}, cbs=[shared, cb(2, 48, 2)], semaphores=SEMAPHORES,
        kernels=[source("causes.cpp", "writer", tensors=["in"], defines={"SLIP": slip})]))
    assert_only(result, kind, "error", note)
    assert len(result.findings[0]["notes"]) == 1 + (kind == "noc-alignment")
