"""What an image brings along: start-up, the C library, the user's lines, and the audit."""

import numpy as np
import pytest

from harness import MARK, kernel, kernel_text, marked_lines


def run(bench, *flags, args=(), device="p150", source="k.cpp", **keys):
    entry = kernel(source, tensors=keys.get("tensors", ()), common_runtime_args=list(args))
    return bench.run(bench.case(device=device, kernels=[entry], **keys), *flags)


def test_globals_are_laid_out_and_initialized(bench):
    bench.source("k.cpp", kernel_text("runtime/globals.cpp"))
    shard = {"strategy": "height", "shape": [1, 8], "core_ranges": [[0, 0, 0, 0]]}
    result = run(bench, tensors={"out": {"dtype": "uint32", "shape": [1, 8], "memory": "l1",
                                         "shard": shard}})
    result.assert_clean()
    np.testing.assert_array_equal(result.tensor("out"), [[11, 0, 22, 7, 24, 0, 4, 0]])


FAULTS = kernel_text("runtime/library_faults.cpp")


@pytest.mark.parametrize("how, mark, kind", [
    (0, "abort", "assert"), (1, "at", "assert"), (2, "value", "assert"), (3, "assert", "assert"),
    (4, "copy", "bad-access"), (5, "trap", "illegal-instruction"), (6, "exit", "assert"),
    (7, "jump", "bad-access"),
])
def test_a_fault_in_a_library_is_placed_at_the_users_calls(bench, how, mark, kind):
    marked = FAULTS.replace(f"// {mark}\n", MARK + "\n").replace("// always", MARK)
    lines = bench.source("k.cpp", marked)
    result = run(bench, args=[how])
    [finding] = result.findings
    assert (result.status, finding["kind"]) == (1, kind)
    assert [place["line"] for place in finding["places"]] == sorted(lines)


def test_a_trap_that_is_never_reached_is_no_finding(bench):
    bench.source("k.cpp", FAULTS)
    run(bench, args=[8]).assert_clean()


@pytest.mark.parametrize("statement, feature", [
    ('printf("%d", 1)', "standard input and output"),
    ("cb_push_back(0, time(nullptr))", "the time of day"),
    ("cb_push_back(0, uintptr_t(malloc(4)))", "the heap"),
])
def test_what_needs_a_system_is_refused_at_its_line(bench, statement, feature):
    [line] = bench.source("k.cpp", kernel_text("runtime/needs_system.cpp"))
    result = run(bench, f"-DSTATEMENT={statement}")
    assert result.status == 2 and "__wrap_" not in result.output
    assert f"Cradle does not model {feature}" in result.output and f"k.cpp:{line}:" in result.output


@pytest.mark.parametrize("how", range(3))
def test_the_sanitizer_stops_a_store_before_it_wrecks_the_firmware(bench, how):
    lines = bench.source("k.cpp", kernel_text("runtime/wild_stores.cpp"))
    result = run(bench, args=[how])
    assert (result.status, result.lines("bad-access")) == (1, {sorted(lines)[how]}), result.output


def test_a_caller_is_named_without_its_template_arguments(bench):
    bench.source("k.cpp", kernel_text("runtime/template_caller.cpp"))
    assert "called from pass_on\n" in run(bench).output


def test_identical_kernels_in_two_folders_each_report_their_own_path(bench):
    for folder in "left", "right":
        (bench.folder / folder).mkdir()
        bench.source(f"{folder}/k.cpp", "void kernel_main() { ASSERT(false); }")
        [finding] = run(bench, source=f"{folder}/k.cpp").findings
        assert finding["places"][0]["file"].endswith(f"{folder}/k.cpp")


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_the_audit_names_each_line_that_the_board_cannot_run(bench, device):
    source = kernel_text("runtime/unreached_instructions.cpp")
    lines = bench.source("k.cpp", source)
    if device == "n150":
        lines |= marked_lines(source, "// <- n150")
    result = run(bench, args=[0], device=device)
    assert (result.status, result.lines("illegal-instruction")) == (1, lines), result.output


def test_code_past_the_boards_limit_is_a_warning(bench):
    bench.source("k.cpp", r"""void kernel_main() { asm volatile(".rept 4200; nop; .endr"); }""")
    result = run(bench, device="n150")
    assert (result.status, result.kinds) == (0, {"code-size"}), result.output
