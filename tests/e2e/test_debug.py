"""gdb on a full grid: stepping, breakpoints, watchpoints, the commands, and stops at faults."""

import json
import os
import re
import shutil

import numpy as np
import pytest

from debugging import CHOSEN, FIRST_PAGE, KERNELS, TILES, copy_case, debug, line, source_lines
from harness import cb, kernel, kernel_text


def writer_line(label):
    return line(label, "writer.cpp")


def numbers(page):
    return [row.split()[1:] for row in page.splitlines()[1:]]


@pytest.mark.quick
def test_step_enters_the_kernels_own_functions_and_no_others(bench):
    way = ["source", "first", "bug", "pages", "sort", "clear", "chosen", "print", "loop", "fetch"]
    inside = ["reserve", "pointer", "read", "choice", "barrier", "push"]
    steps = len(way) + len(inside) + 1
    session = debug(copy_case(bench), CHOSEN, *["step"] * steps, "backtrace", "finish", "continue")
    assert source_lines(session.greeting) == [line("main")]
    visited = [n for n in session.lines[:steps] if n != line("reserve") - 1]
    assert visited[:steps - 1] == [line(label) for label in way + inside]
    assert "[3,2 ncrisc] first is 75\n" in session.answers[way.index("print") + 1]
    backtrace, finish, end = session.answers[steps:]
    assert re.findall(r"^#(\d).* at .*/reader.cpp", backtrace, re.MULTILINE) == ["0", "1"]
    assert "Value returned is" in finish and "kernel_main ()" in finish
    assert "target is as expected" in end and session.status == 0


@pytest.mark.parametrize("build", [[], ["--optimized"]])
def test_next_crosses_calls_that_block_in_a_writer(bench, build):
    session = debug(copy_case(bench), ["--core", "3,2", "--risc", "brisc", *build],
                    f"tbreak {writer_line('wait')}", "continue", *["next"] * 10, "print page",
                    "print $_thread")
    turn = [writer_line(label) for label in ("write", "barrier", "pop", "loop", "wait")]
    assert session.lines == [writer_line("wait"), *turn, *turn]
    assert session.answers[-2:] == [f"$1 = {FIRST_PAGE + 2}\n", "$2 = 51\n"]


def test_next_crosses_calls_that_block_in_a_reader_and_in_any_other_thread(bench):
    session = debug(copy_case(bench), CHOSEN, f"tbreak {line('fetch')}", "continue", *["next"] * 6,
                    "print i", "cradle core 5,1 brisc", *["next"] * 3, "print page", "next",
                    "next")
    turn = [line(label) for label in ("count", "loop", "fetch")]
    assert session.lines[:7] == [line("fetch"), *turn, *turn]
    assert session.answers[8] == "$1 = 2\n"
    assert session.lines[7:] == [writer_line(label) for label in
                                 ("wait", "write", "barrier", "pop", "loop", "end")]
    assert session.answers[-3] == f"$2 = {3 * 16 + 2}\n"


def test_a_call_into_the_engine_is_one_instruction_and_costs_no_budget(bench):
    flags = [*CHOSEN, "--instruction-limit", 2_000_000_000]
    session = debug(copy_case(bench), flags, f"tbreak {line('push')}", "continue",
                    *["print/x $pc", "stepi"] * 150, "continue")
    addresses = [int(answer.split()[-1], 16) for answer in session.answers[2:-1:2]]
    assert len(set(addresses)) > 50 and len({address >> 22 for address in addresses}) == 1
    assert session.status == 0 and "pass:" in session.answers[-1]


def test_optimized_steps_the_image_that_run_uses(bench):
    case = copy_case(bench)
    bench.run(case, "--emit", bench.folder / "kept").assert_clean()
    dump = f"dump binary memory {bench.folder}/code kernel_main (char*)kernel_main+200"
    for flags, is_same in (["--optimized"], True), ([], False):
        debug(case, [*CHOSEN, *flags], dump)
        code = (bench.folder / "code").read_bytes()
        kept = [elf.read_bytes() for elf in bench.folder.glob("kept/**/*.elf")]
        assert any(code in image for image in kept) == is_same


@pytest.mark.parametrize("calls, value", [(1, "42"), (50, "<optimized out>")])
def test_every_variable_shows_unless_the_stack_is_too_small_for_that(bench, calls, value):
    source = re.sub(r".*noc_semaphore_inc.*\n", lambda call: call[0] * calls,
                    kernel_text("debug/many_calls.cpp"))
    last, = bench.source("many.cpp", source)
    case = bench.case(semaphores=[{"id": 0, "core_ranges": "all", "initial_value": 0}],
                      kernels=[kernel("many.cpp", runtime_args=[{"core": [0, 0], "args": [41]}])])
    session = debug(case, [], f"break {last}", "continue", "print unused", "continue")
    assert session.answers[2] == f"$1 = {value}\n" and session.status == 0


def test_breakpoints_stop_one_risc_unless_all_are_asked_for(bench):
    session = debug(copy_case(bench), CHOSEN, f"break {line('barrier')}", "continue", "continue",
                    "delete", "tbreak cb_pop_front", "continue",
                    f"cradle break-all reader.cpp:{line('misbehave')}", "continue", "continue",
                    "delete", f"break reader.cpp:{line('flag')} thread 220", "continue")
    stops = re.findall(r'Thread \d+ "(.*)" hit', "".join(session.answers))
    assert stops[:3] == ["3,2 ncrisc", "3,2 ncrisc", "3,2 brisc"]
    assert stops[3] != stops[4] and stops[5:] == ["10,9 ncrisc"]
    assert session.lines == [line("barrier"), line("barrier"), writer_line("pop"),
                             line("misbehave"), line("misbehave"), line("flag")]


def test_show_hal_lets_gdb_into_the_hal(bench):
    session = debug(copy_case(bench), [*CHOSEN, "--show-hal"], "break cb_push_back", "continue",
                    "backtrace")
    assert re.search(r"#0 .*cb_push_back.*/hal/.*\n#1 .*fetch", session.answers[2])


def test_each_thread_has_its_name_its_stack_and_its_l1(bench):
    session = debug(copy_case(bench), CHOSEN, f"tbreak {line('push')}", "continue",
                    "set $page = (unsigned *)address", "info threads", "print *$page",
                    "cradle core 1,0 brisc", "print *$page", "backtrace", "cradle core 10,9 ncrisc",
                    "print/x *$page", "set var *$page = 5", "print *$page", "cradle cores")
    _, _, _, threads, own, _, other, backtrace, _, unstarted, _, changed, cores = session.answers
    assert len(re.findall(r'Thread \d+ "\d+,\d n?[bc]risc"', threads)) == 220
    assert (own, other) == (f"$1 = {TILES[FIRST_PAGE, 0, 0]}\n", f"$2 = {TILES[5, 0, 0]}\n")
    assert re.search(rf"kernel_main.*writer.cpp:{writer_line('wait')}\n", backtrace)
    assert (unstarted, changed) == ("$3 = 0xffa5ffa5\n", "$4 = 5\n")
    rows = {" ".join(row.split()) for row in cores.splitlines()}
    assert {f"3 1,0 brisc writer.cpp:{writer_line('wait')} ready", "4 1,0 ncrisc reader.cpp exited",
            f"51 3,2 brisc writer.cpp:{writer_line('wait')} waits for 1 page in CB 0, which has 0",
            f"52 3,2 ncrisc reader.cpp:{line('push')} running",
            "* 220 10,9 ncrisc reader.cpp not started"} <= rows


def test_watchpoints_see_only_their_own_risc_and_core(bench):
    session = debug(copy_case(bench), CHOSEN, f"tbreak {line('read')}", "continue",
                    "watch -l *(unsigned *)address", "continue", "continue", "delete",
                    "watch fetched", "continue", "continue")
    values = re.findall(r"New value = (\d+)", "".join(session.answers))
    assert list(map(int, values)) == [TILES[FIRST_PAGE, 0, 0], TILES[FIRST_PAGE + 1, 0, 0], 2, 3]
    assert session.lines[1:3] == [line("barrier")] * 2


def test_watchpoints_on_a_register_and_on_a_neighbours_store(bench):
    case = copy_case(bench)
    address = re.search(r"0x\w+", debug(case, CHOSEN, "cradle semaphores").answers[0])[0]
    session = debug(case, CHOSEN, f"tbreak {line('fetch')}", "continue", "watch i", "continue",
                    "delete", "cradle core brisc", f"watch *(unsigned *){address}", "continue")
    assert "Old value = 0\nNew value = 1\n" in session.answers[3]
    assert "Old value = 7\nNew value = 8\n" in session.answers[-1]
    assert f"The access was by 3,2 ncrisc at reader.cpp:{line('flag')}." in session.answers[-1]


@pytest.mark.quick
def test_commands_show_buffers_transfers_and_pages(bench):
    session = debug(copy_case(bench), CHOSEN, f"tbreak {line('barrier')}", "continue",
                    "cradle transfers", "cradle page cb 0", "next", "cradle transfers all",
                    "cradle page address", "next", "cradle cbs", "cradle semaphores",
                    "cradle page tensor source 329", "cradle page address+4 8",
                    f"cradle watch tensor target {FIRST_PAGE + 1}", "continue",
                    "cradle page tensor target page", "cradle unwatch", "continue")
    (_, _, flying, unwritten, _, landed, tile, _, cbs, semaphores, last, words, _, watched, written,
     _, end) = session.answers
    assert re.fullmatch(rf"3,2 ncrisc at reader.cpp:{line('read')} reads 4096 bytes from source "
                        r"page 75 in DRAM bank \d to CB 0 page 0 \(NOC0\)\n", flying)
    assert numbers(unwritten) == [["."] * 32] * 32
    assert landed == "There are no transfers in flight.\n"
    for text, index in (tile, FIRST_PAGE), (last, 329), (written, FIRST_PAGE + 1):
        assert numbers(text) == TILES[index].astype(str).tolist()
    assert numbers(words) == [TILES[FIRST_PAGE, 0, 1:3].astype(str).tolist()]
    assert [row.split()[:7] for row in cbs.splitlines()[1:]] == [
        ["0", "uint32", "4096", "1", "1", "1", "0"], ["1", "uint32", "4096", "1", "0", "0", "0"]]
    assert re.fullmatch(r"semaphore 2 at 0x\w+ is 7\n", semaphores)
    assert f"landed: 3,2 brisc at writer.cpp:{writer_line('write')} writes 4096 bytes" in watched
    assert source_lines(watched) == [writer_line("barrier")] and "pass:" in end


def test_a_noc_watch_sees_a_multicast_from_another_core(bench):
    sends, = bench.source("signal.cpp", kernel_text("debug/signal.cpp"))
    row = [[0, 0, 2, 0]]
    case = bench.case(semaphores=[{"id": 0, "core_ranges": row, "initial_value": 0}],
                      kernels=[kernel("signal.cpp", cores=row,
                                      runtime_args=[{"core_ranges": row, "args": ["x"]}])])
    session = debug(case, [], "cradle watch semaphore 0", f"tbreak {sends + 1} thread 3",
                    "continue", "cradle cores", "cradle core 1,0", "cradle transfers", "continue",
                    "continue")
    cores, _, flying, landed, end = session.answers[3:]
    assert cores.count("waits in a loop of its own") == 2
    sent = f"2,0 ncrisc at signal.cpp:{sends} writes 4 bytes from semaphore 0 to semaphore 0"
    assert flying == f"{sent} on core (1,0) (NOC0, multicast)\n"
    assert f"landed: {sent} on core (0,0)" in landed and "pass:" in end


def test_pages_of_every_kind_of_format(bench):
    values = (np.arange(32 * 32).reshape(32, 32) % 15 - 7).astype(np.float32)
    data = bench.array("values", values)
    tiled = ["bfloat16", "bfloat8_b", "bfloat4_b", "float32", "int32"]
    tensors = {dtype: {"dtype": dtype, "layout": "tile", "data": data} for dtype in tiled}
    tensors["rows"] = {"dtype": "bfloat16", "memory": "l1", "data": data}
    bench.source("idle.cpp", "void kernel_main() {}")
    case = bench.case(tensors=tensors, cbs=[cb(3, 16, 2, data_format="float16")],
                      kernels=[kernel("idle.cpp")])
    mistakes = {"page cb 4": "no CB 4", "page cb 3 2": "CB 3 has 2 pages", "page": "WHAT",
                "page tensor row": "did you mean 'rows'", "page tensor rows -1": "has 32 pages",
                "watch 0x17fffc 8": "L1 has no 8 bytes", "watch semaphore 0": "no semaphore 0",
                "core 1,0": "No kernel runs there", "page nothing": 'No symbol "nothing"'}
    session = debug(case, [], *(f"cradle page tensor {name}" for name in tiled),
                    "cradle page tensor rows 3", "cradle page cb 3 1",
                    *(f"cradle {mistake}" for mistake in mistakes))
    for answer in session.answers[:5]:
        assert np.array_equal(np.array(numbers(answer), float), values)
    assert np.array_equal(np.array(numbers(session.answers[5]), float).ravel(), values[3])
    assert "16 bytes of uint8" in session.answers[6]
    for complaint, answer in zip(mistakes.values(), session.answers[7:], strict=True):
        assert complaint in answer


@pytest.mark.parametrize("bug, words, file, label", [
    ("asserts", "ASSERT(bug != ASSERTS) failed", "reader.cpp", "assert"),
    ("stores", "bad-access: the store", "reader.cpp", "store"),
    ("jumps", "bad-access: the RISC jumps", "reader.cpp", "jump"),
    ("spins", "deadlock: ncrisc waits for semaphore 2", "reader.cpp", "spin"),
    ("short", "deadlock: brisc waits for 1 page in CB 0", "writer.cpp", "wait"),
])
def test_faults_stop_at_the_kernels_line(bench, bug, words, file, label):
    session = debug(copy_case(bench, bug), [], "continue", "backtrace", "cradle cores", "continue")
    stop, backtrace, cores, end = session.answers
    assert words in stop and source_lines(stop) == [line(label, file)]
    assert re.search(r"#\d .*kernel_main", backtrace)
    assert re.search(rf"^\* +\d+ +3,2 \w+ +{file}:{line(label, file)} +(fault|wait)", cores, re.M)
    assert "[finding 1]" in end and "exited with code 01" in end and session.status == 1


def test_one_fault_on_many_cores_stops_only_the_risc_that_is_followed(bench):
    fails, = bench.source("fails.cpp", kernel_text("debug/fails.cpp"))
    session = debug(bench.case(kernels=[kernel("fails.cpp", "stand_in", "all")]),
                    ["--core", "3,2", "--risc", "stand_in"], "continue", "continue")
    assert session.greeting.count("error: assert") == 1 and "of core (0,0)" in session.greeting
    assert "of core (3,2)" in session.answers[0] and session.lines == [fails]
    assert "of 110 cores" in session.answers[1] and session.status == 1


@pytest.mark.parametrize("bug, flags, kind, file, label", [
    ("no barrier", [], "race", "writer.cpp", "write"),
    ("stores", ["--seed", 5], "bad-access", "reader.cpp", "store"),
    ("short", ["--optimized"], "deadlock", "writer.cpp", "wait"),
    ("open read", [], "pending-at-exit", "reader.cpp", "open"),
])
def test_finding_stops_where_it_happens(bench, bug, flags, kind, file, label):
    session = debug(copy_case(bench, bug, [[0, 0, 3, 2]]), ["--finding", 1, *flags])
    assert re.search(rf"Stopped on 3,2 .*\n.*error: {kind}: .*\[finding 1\]", session.greeting)
    assert source_lines(session.greeting) == [line(label, file)] and session.status == 1


ACCESS_BUGS = ["race", "unwritten", "stray", "misaligned"]


def access_case(bench, bug):
    return bench.case(kernel_paths=[str(KERNELS)], cbs=[cb(0, 256, 1)],
                      tensors={"source": {"dtype": "uint32", "shape": [16], "data": {"fill": 1}}},
                      kernels=[kernel("accesses.cpp", tensors=["source"],
                                      compile_time_args=[ACCESS_BUGS.index(bug)])])


@pytest.mark.parametrize("build", [[], ["--optimized"]])
@pytest.mark.parametrize("bug, kind, instruction, turn", [
    ("race", "race", "sw", 32), ("unwritten", "uninitialized", "lw", 21),
    ("stray", "bad-access", "sw", 5), ("misaligned", "misaligned-access", "lw", 7),
])
def test_finding_stops_ahead_of_its_access_in_the_right_turn(bench, bug, kind, instruction, turn,
                                                             build):
    session = debug(access_case(bench, bug), ["--finding", 1, *build], "x/i $pc", "print turn",
                    "print words[turn] == turn", "continue")
    site = line(bug, "accesses.cpp")
    assert f"error: {kind}" in session.greeting and f"accesses.cpp:{site}: " in session.greeting
    assert build or source_lines(session.greeting) == [site]  # optimized lines share instructions
    assert f"\t{instruction}\t" in session.answers[0]
    assert session.answers[1] == f"$1 = {turn}\n"
    assert instruction == "lw" or session.answers[2] == "$2 = false\n"  # it is yet to be stored
    assert "[finding 1]" in session.answers[3] and session.status == 1


@pytest.mark.parametrize("flags, command", [([], "continue"), (["--finding", 1], "stepi")])
def test_a_store_to_cradles_own_memory_ends_the_session_with_the_report(bench, flags, command):
    session = debug(access_case(bench, "stray"), flags, command)
    assert f"accesses.cpp:{line('stray', 'accesses.cpp')}: error: bad-access" in session.answers[0]
    assert "exited with code 01" in session.answers[0] and session.status == 1


def poll_case(bench):
    return bench.case(kernel_paths=[str(KERNELS)],
                      semaphores=[{"id": n, "core_ranges": [[0, 0, 0, 0]], "initial_value": 0}
                                  for n in (0, 1)],
                      kernels=[kernel("polls.cpp", "writer", compile_time_args=[1]),
                               kernel("polls.cpp", "reader", compile_time_args=[0])])


@pytest.mark.parametrize("build", [[], ["--optimized"]])
def test_the_load_of_a_spin_loop_is_a_load_like_any_other(bench, build):
    spin, after, raises = (line(label, "polls.cpp") for label in ("spin", "after", "raise"))
    session = debug(poll_case(bench), build, f"tbreak {spin}", "continue", "rwatch -l *other",
                    "rwatch -l *flag", "continue", "continue", "delete 3", "x/i $pc-4",
                    "break *$pc-4", "continue", "set $load = $pc", "stepi", "print $pc - $load",
                    "delete 4", "watch -l *flag", "continue", "cradle cores", "delete 5",
                    "continue", "continue")
    answers = session.answers
    assert all("*flag\n\nValue = 0\n" in answer for answer in answers[4:6])
    assert "\tlw\t" in answers[7] and "hit Breakpoint 4" in answers[9]
    assert answers[12] == "$1 = 4\n"
    assert f"by 0,0 ncrisc at polls.cpp:{raises}" in answers[15] and "New value = 1" in answers[15]
    assert re.search(rf"brisc +polls.cpp:{spin} +waits in a loop of its own", answers[16])
    assert "*other\n\nValue = 0\n" in answers[18] and source_lines(answers[18])[0] >= after
    assert "pass:" in answers[19]


def test_next_leaves_a_spin_loop(bench):
    spin = line("spin", "polls.cpp")
    session = debug(poll_case(bench), [], f"tbreak {spin}", "continue", "next")
    assert session.lines == [spin, line("after", "polls.cpp")]


def test_a_mismatch_stops_at_the_last_write_of_its_first_wrong_element(bench):
    session = debug(copy_case(bench, "wrong page"), ["--finding", 1], "print page")
    assert "mismatch" in session.greeting and session.answers == [f"$1 = {FIRST_PAGE}\n"]
    assert source_lines(session.greeting) == [writer_line("write")]


def test_an_unchecked_mismatch_stops_at_the_end_with_the_tensors_in_view(bench):
    session = debug(copy_case(bench, "wrong page"), ["--finding", 1, "--no-sanitize"],
                    f"cradle page tensor target {FIRST_PAGE}")
    assert "mismatch" in session.greeting and "Every kernel has ended" in session.greeting
    assert numbers(session.answers[0]) == TILES[0].astype(str).tolist()


def test_program_picks_the_launch_and_the_others_still_run(bench):
    bench.source("says.cpp", kernel_text("debug/says.cpp"))
    case = bench.case(programs=[{"kernels": [kernel("says.cpp", common_runtime_args=[n])]}
                                for n in (1, 2, 3)])
    session = debug(case, ["--program", 2], "continue")
    assert re.findall(r"\] (\d)", session.greeting) == ["1"]
    assert re.findall(r"\] (\d)", session.answers[0]) == ["2", "3"] and session.status == 0


def test_paths_and_names_reach_gdb_as_plain_text(bench):
    folder = bench.folder / "a b,é'\"$(touch x);<&>*"
    shutil.copytree(KERNELS, folder)
    name = "it's $x"
    case = bench.case(tensors={name: {"dtype": "uint8", "shape": [2], "data": {"fill": 9}}},
                      cbs=[cb(0, 64, 1)],
                      kernels=[kernel(str(folder / "writer.cpp"), tensors=[name])])
    environment = {**os.environ, "TMPDIR": str(folder)}
    session = debug(case, [], "next", f'cradle page tensor "{name}"', cwd=folder, env=environment)
    assert "TensorAccessor(" in session.answers[0] and numbers(session.answers[1]) == [["9", "9"]]
    assert sorted(path.name for path in folder.iterdir()) == sorted(os.listdir(KERNELS))


def test_gdb_calls_a_function_of_the_kernel_and_goes_on(bench):
    session = debug(copy_case(bench), CHOSEN, f"tbreak {line('loop')}", "continue",
                    "call misbehave(0)", "cradle semaphores", "print first", "next", "continue")
    _, _, call, semaphores, first, step, end = session.answers
    assert call == "" and semaphores.endswith(" is 8\n")
    assert first == f"$1 = {FIRST_PAGE}\n" and source_lines(step) == [line("fetch")]
    assert "target is as expected" in end and session.status == 0


def test_stops_do_not_disturb_the_figures_or_the_trace(bench):
    case = copy_case(bench, cores=[[0, 0, 3, 2]])
    report, trace, undisturbed = (bench.folder / name for name in ("r.json", "t.json", "u.json"))
    session = debug(case, [*CHOSEN, "--stats", "--json", report, "--trace", trace],
                    *["next"] * 12, "continue")
    run = bench.run(case, "--stats", "--trace", undisturbed)
    assert session.status == 0 and len(run.report["riscs"]) == 24
    assert json.loads(report.read_text())["riscs"] == run.report["riscs"]
    assert trace.read_text() == undisturbed.read_text()


@pytest.mark.parametrize("flags, complaint", [
    (["--core", "3"], "--core needs X,Y"),
    (["--core", "11,0"], "the grid is 11x10"),
    (["--core", "5,5"], "ncrisc of 12 cores (0,0)-(3,2)"),
    (["--risc", "trisc"], "--risc needs brisc, ncrisc, trisc0, trisc1, trisc2 or stand_in"),
    (["--program", 2], "the case has 1"),
    (["--program", 0], "--program takes a whole number from 1 on"),
    (["--finding", 0], "--finding takes a whole number from 1 on"),
    (["--port", 0], "--port takes a whole number from 1 on"),
    (["--finding", 1], "the run has 0"),
    (["--finding", 1, "--core", "0,0"], "--finding chooses"),
    (["--listen"], "starts no gdb"),
    (["--gdb", "no-such-gdb"], "no program 'no-such-gdb'"),
    (["--gdb", "false"], "gdb ended before it had connected"),
])
def test_bad_requests_are_refused(bench, flags, complaint):
    session = debug(copy_case(bench, cores=[[0, 0, 3, 2]]), flags)
    assert session.status == 2 and complaint in session.greeting
