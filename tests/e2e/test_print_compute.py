"""What a compute kernel's threads print: their labels, tiles in L1, and DST."""

import re

import pytest

from debugging import LEFT, RIGHT, add_case, compute_case, fed_tiles, formats_case
from harness import TEST_KERNELS, kernel

KERNELS = TEST_KERNELS / "print"


def lines_of(result, risc):
    return re.findall(rf"^\[0,0 {risc}\] (.*)$", result.output, re.MULTILINE)


def words(numbers):
    return " ".join(f"{number:.10g}" for number in numbers)


def faces(tile):
    return tile.reshape(2, 16, 2, 16).swapaxes(1, 2).reshape(4, 16, 16)


def test_each_thread_prints_what_is_meant_for_it(bench):
    result = bench.run(bench.case(kernels=[kernel(str(KERNELS / "threads.cpp"), "compute")]))
    result.assert_clean()
    assert [lines_of(result, f"trisc{n}") for n in range(3)] == [
        ["all", "unpack 0", "device 0"], ["all", "math", "device 1"],
        ["all", "pack 2", "in a block", "device 2"]]


@pytest.mark.parametrize("flags", [[], ["--seed", 3], ["--device", "n150"]])
def test_a_print_shows_what_the_calls_before_it_did(bench, flags):
    result = bench.run(add_case(bench, source=KERNELS / "sums.cpp"), *flags)
    result.assert_clean()
    assert lines_of(result, "trisc0") == [f"left {words(tile[1, 15:18])}" for tile in LEFT]
    maths, packs = [], []
    for turn, tile in enumerate(LEFT + RIGHT):
        rows = [row for face in faces(tile) for row in (*map(words, face), "")]
        maths += [words([0] * 16), "Tile ID = 1", *rows, f"after {turn}"]
        packs += [f"sum {words(tile[1, 15:18])}", f"0: {words(tile[0, :2])}"]
    assert lines_of(result, "trisc1") == maths and lines_of(result, "trisc2") == packs


@pytest.mark.parametrize("bug, kind", [(1, "deadlock"), (2, "race")])
def test_prints_do_not_change_a_verdict(bench, bug, kind):
    case = add_case(bench, source=KERNELS / "sums.cpp")
    loud, quiet = (bench.run(case, f"-DBUG={bug}", *off) for off in ([], ["-DFORCE_DPRINT_OFF"]))
    assert kind in loud.kinds and loud.kinds == quiet.kinds and not quiet.printed()
    assert loud.lines(kind) == quiet.lines(kind)


def test_what_follows_a_print_that_a_stuck_queue_holds_is_not_lost(bench):
    maths = lines_of(bench.run(add_case(bench, source=KERNELS / "sums.cpp"), "-DBUG=1"), "trisc1")
    assert maths[1:3] == ["Tile ID = 1", "<the thread's queue never got to this print>"]
    assert maths[-1] == "after 3"


def test_integers_in_dst_print_as_integers(bench):
    case, tiles = formats_case(bench)
    assert bench.run(case).printed() == [
        row for index, tile in enumerate(tiles)
        for row in (f"Tile ID = {index}", *map(words, faces(tile).reshape(64, 16)))]


def test_whole_tiles_and_what_is_not_there(bench):
    tile = LEFT[0]
    result = bench.run(compute_case(bench, KERNELS / "whole_tiles.cpp",
                                    [fed_tiles(bench, 0, LEFT[:1])]))
    result.assert_clean()
    assert lines_of(result, "trisc0") == [
        "======", *(f"{y}: {words(row)}" for y, row in enumerate(tile)), "++++++",
        "cb_idx: 0 tile_idx: 0", "======", *(f"{y}: {words(tile[y, 30:])}" for y in (17, 18)),
        "++++++", "<no tile of buffer 9>", "<no tile of buffer 0>"]
    assert lines_of(result, "trisc1") == ["<the maths thread has no pointer into buffer 0>",
                                          "<outside this section of DST>"]
    assert lines_of(result, "trisc2") == ["1073758080 -16320", "1 2",
                                          "<elements of format 77 cannot be printed>"]
