"""gdb on a compute kernel's three threads: stepping, DST, the queues, watchpoints and findings."""

import re

import numpy as np
import pytest

import debugging
from debugging import KERNELS, LEFT, RIGHT, add_case, debug, formats_case, source_lines
from harness import kernel

SUMS = LEFT + RIGHT


def line(label, file="add.cpp"):
    return debugging.line(label, file)


def table(answer):
    return np.array([row.split() for row in re.findall(r"^ *\d+:(.*)", answer, re.M)], float)


def values(session):
    return re.findall(r"^\$\d+ = (.*)", "".join(session.answers), re.MULTILINE)


@pytest.mark.parametrize("flags", [[], ["--device", "n150"], ["--optimized"], ["--seed", 3]])
def test_next_over_an_add_shows_the_sum_in_each_half_of_dst(bench, flags):
    turn = ["continue", "cradle dst", "next", "cradle dst 0"]
    session = debug(add_case(bench), flags, f"break {line('add')}", *turn * 4, "continue")
    assert "Stopped on 0,0 trisc1" in session.greeting and "trisc2 packs" in session.greeting
    for i, expected in enumerate(SUMS):
        _, before, _, after = session.answers[1 + 4 * i:][:4]
        assert not table(before).any() and np.array_equal(table(after), expected)
        assert f"tile {i % 2 * 8} of all DST: 32x32 floats" in after
    assert "sums is as expected" in session.answers[-1] and session.status == 0


def test_a_line_that_all_three_have_stops_one_thread_unless_all_are_asked_for(bench):
    session = debug(add_case(bench), ["--risc", "trisc2"], f"break {line('bug')} if turn == 1",
                    "continue", "print $_thread", "print turn", "delete", "cradle core trisc0",
                    f"tbreak {line('bug')}", "continue", "print $_thread",
                    f"cradle break-all {line('emit')} if turn == 3",
                    *["continue", "print $_thread"] * 3)
    assert values(session)[:3] == ["3", "1", "1"] and sorted(values(session)[3:]) == ["1", "2", "3"]


def test_the_pack_thread_steps_through_its_own_function_with_its_own_section(bench):
    session = debug(add_case(bench), ["--risc", "trisc2", "--device", "n150"],
                    f"break {line('emit')} if turn == 1", "continue", "step", "next", "next",
                    "backtrace", "cradle dst tile 1:3 ::16", f"until {line('release')}",
                    "cradle page cb 16", "cradle cbs")
    assert session.lines[:3] == [line("emit"), line("reserve"), line("await")]
    backtrace, dst, _, page, cbs = session.answers[5:]
    assert re.fullmatch(r"#0 +emit.*add.cpp:\d+\n#1 .* kernel_main.*add.cpp:\d+\n", backtrace)
    assert "of 0,0 trisc2, which is tile 8" in dst
    assert np.array_equal(table(dst), SUMS[1, 1:3, ::16]) and np.array_equal(table(page), SUMS[1])
    assert re.search(r"^16 +bfloat16 +2048 +2 +0 +1 +1 ", cbs, re.M) and "units of 16" in cbs


def test_a_breakpoint_on_a_template_of_the_api_stops_at_its_caller(bench):
    session = debug(add_case(bench), ["--risc", "trisc2"], "break pack_tile", "continue", "delete",
                    "continue", "cradle core trisc0")
    assert session.lines == [line("pack")] and "are not running" in session.answers[-1]


def test_an_image_that_fits_only_when_optimized_is_debugged_so(bench):
    case = bench.case(device="n150", kernels=[kernel(str(KERNELS / "table.cpp"), "compute")])
    session = debug(case, [], "continue")
    assert "[0,0 trisc1] 5 7" in session.answers[0] and session.status == 0


def test_the_older_entry_point_is_where_a_session_starts(bench):
    case = bench.case(kernels=[kernel(str(KERNELS / "older.cpp"), "compute")])
    session = debug(case, [], "next", "next", "print twice", "backtrace", "continue")
    assert source_lines(session.greeting) == [line("main", "older.cpp")]
    assert values(session) == ["2"] and session.answers[3].count("#") == 1 and session.status == 0


def test_dst_shows_integers_as_integers(bench):
    case, tiles = formats_case(bench)
    mistakes = {"4": "has 4 tiles here", "0 0:33": "the rows 0:32", "0 0 ::0": "the columns 0:32",
                "/q": "Usage", "nothing": 'No symbol "nothing"'}
    session = debug(case, [], f"tbreak {line('commit', 'formats.cpp')}", "continue",
                    *(f"cradle dst {tile}" for tile in range(4)), "cradle dst /x 0 0 0:2",
                    *(f"cradle dst {mistake}" for mistake in mistakes))
    for answer, expected in zip(session.answers[2:6], tiles, strict=True):
        assert np.array_equal(table(answer), expected)
    assert session.answers[6].endswith("0: 0xc0600000 0xc0200000\n")
    for complaint, answer in zip(mistakes.values(), session.answers[7:], strict=True):
        assert complaint in answer


def test_a_core_without_a_compute_kernel_has_no_dst(bench):
    bench.source("idle.cpp", "void kernel_main() {}")
    session = debug(bench.case(kernels=[kernel("idle.cpp")]), [], "cradle dst", "cradle queues")
    assert all("no compute kernel runs on core (0,0)" in answer for answer in session.answers)


def test_watchpoints_see_the_packer_and_the_unpacker(bench):
    word = "*(unsigned *)(cradle_own_port.cbs[{}].fifo_{}_ptr << 4)"
    session = debug(add_case(bench), ["--risc", "trisc0"], f"rwatch -l {word.format(1, 'rd')}",
                    "continue", "delete", "cradle core trisc2", f"tbreak {line('pack')}",
                    "continue", f"watch -l {word.format(16, 'wr')}", "continue", "delete",
                    "cradle watch cb 16 1", "continue", "cradle unwatch", "continue")
    assert f"trisc0 at add.cpp:{line('add')} unpacks 2048 bytes from CB 1" in session.answers[1]
    packs = f"0,0 trisc2 at add.cpp:{line('pack')} packs 2048 bytes to CB 16 page"
    first_two = SUMS[0, 0, :2].astype(np.float32).view(np.uint32) >> 16
    assert f"{packs} 0" in session.answers[7]
    assert f"New value = {first_two[1] << 16 | first_two[0]}" in session.answers[7]
    assert f"NOC watch 1: {packs} 1" in session.answers[10]
    assert session.status == 0 and "pass:" in session.answers[-1]


def test_a_deadlock_shows_what_each_queue_waits_for(bench):
    session = debug(add_case(bench, "no operands"), [], "continue", "cradle queues", "cradle cores",
                    "cradle dst 0 0 0", "cradle cbs")
    stop, queues, cores, dst, cbs = session.answers
    assert "error: deadlock" in stop
    assert re.search(rf"trisc0 +0 +-\ntrisc1 +2 +add.cpp:{line('add')} waits for operands\n"
                     rf"trisc2 +\d+ +add.cpp:{line('await')} waits for a tile_regs_commit", queues)
    assert re.search(r"trisc0 .* exited\n.* trisc1 .* has returned; in its queue, add.cpp", cores)
    assert "Its queue has yet to run 2 commands" in dst
    assert "CB 16: a push of 1 page is still queued" in cbs


def test_finding_shows_a_stuck_queue_once_the_others_have_done_all_they_can(bench):
    session = debug(add_case(bench, "no operands"), ["--finding", 1], "cradle cores")
    assert re.search(r"trisc0 .* exited\n\* .* trisc1 .* waits for operands", session.answers[0])


def test_a_wait_for_mail_is_named(bench):
    session = debug(add_case(bench, "no mail"), ["--finding", 1], "cradle cores")
    assert source_lines(session.greeting) == [line("mail")]
    assert re.search(r"\* .* trisc1 .* waits for a word from trisc2", session.answers[0])


@pytest.mark.parametrize("bug, risc, label", [
    ("wrong init", "trisc1", "multiply"), ("asserts", "trisc1", "assert"),
    ("race", "trisc2", "race"), ("empty tile", "trisc2", "pack"),
    ("late empty tile", "trisc2", "pack"), ("no operands", "trisc1", "add")])
def test_finding_stops_at_its_line_in_its_turn(bench, bug, risc, label):
    session = debug(add_case(bench, bug), ["--finding", 1], "frame function kernel_main",
                    "print turn")
    assert f"Stopped on 0,0 {risc}" in session.greeting and "[finding 1]" in session.greeting
    assert source_lines(session.greeting) == [line(label)]
    assert "optimized one" not in session.greeting
    assert values(session) == ["3" if bug == "no operands" else "2"]  # which took the next turn's
