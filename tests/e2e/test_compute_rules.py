"""Each bug of a compute kernel gives one finding, at its lines; production's idioms give none."""

import re
from pathlib import Path

import pytest

from compute_cases import OUT, OWN, SECOND_OUT
from harness import TEST_KERNELS, cb, kernel, kernel_text, marked_lines

ERROR, WARNING, STRICT = "error", "warning", "strict"

BUGS = {
    "index_past_section": ("dst-protocol", ERROR, "DST index 4 is past the 4 tiles"),
    "words_past_16_bit_section": ("dst-protocol", ERROR, "8 tiles of 32-bit values"),
    "block_past_section": ("dst-protocol", ERROR, "DST index 4 is past the 4 tiles"),
    "pack_ahead_of_wait": ("dst-protocol", ERROR, "packs from DST without having waited"),
    "semaphore_ahead_of_work": ("dst-protocol", ERROR, "packs from DST without having waited"),
    "work_after_commit": ("dst-protocol", ERROR, "works on DST without having acquired"),
    "acquire_twice": ("dst-protocol", ERROR, "acquired again"),
    "no_commit": ("dst-protocol", ERROR, "returns without committing"),
    "no_release": ("dst-protocol", ERROR, "returns without releasing"),
    "no_release_between_sections": ("dst-protocol", ERROR, "has not released the section"),
    "commit_unanswered": ("dst-protocol", ERROR, "returns without releasing"),
    "full_init_in_second_half": ("dst-protocol", ERROR, "goes back to DST's first half"),
    "full_init_ahead_of_release": ("dst-protocol", ERROR, "the pack thread is in the other"),
    "sfpu_without_copy": ("dst-protocol", WARNING, "the SFPU reads DST tile 1"),
    "pack_of_cleared_tile": ("dst-protocol", STRICT, "the packer reads DST tile 0"),
    "no_start_up": ("compute-init", ERROR, "before any start-up"),
    "start_up_second": ("compute-init", WARNING, "comes after an init"),
    "start_up_ends_transposition": ("compute-init", ERROR, "this undoes the last init"),
    "full_init_again": ("compute-init", STRICT, "all three units again"),
    "no_sfpu_init": ("compute-init", STRICT, "before any SFPU init"),
    "no_maths_init": ("compute-init", ERROR, "add_tiles_init()"),
    "matmul_under_other_init": ("compute-init", ERROR, "a matmul runs while"),
    "other_broadcast": ("compute-init", ERROR, "with a row broadcast"),
    "copy_under_transposition": ("compute-init", ERROR, "set up for a transposition"),
    "copy_after_transposition_in_dst": ("compute-init", ERROR, "for a transposition in DST"),
    "block_of_other_form": ("compute-init", ERROR, "has ct_dim 1 and rt_dim 2"),
    "block_of_no_tiles": ("compute-init", ERROR, "ct_dim must be from 1 to 16, but is 0"),
    "row_past_tile": ("compute-init", ERROR, "bcast_row_idx must be from 0 to 31"),
    "too_many_rows": ("compute-init", ERROR, "num_rows must be from 1 to 64"),
    "init_of_other_shape": ("compute-init", ERROR, "set up for tiles of 16 x 32"),
    "halves_of_two_operations": ("compute-init", ERROR, "unpacked for a matmul"),
    "mask_left_on": ("compute-init", ERROR, "keeps only its first row"),
    "tilize_left_on": ("compute-init", ERROR, "call tilize_uninit()"),
    "plain_pack_in_tilize_mode": ("compute-init", ERROR, "still in the mode of a tilize"),
    "tilize_left_on_under_another": ("compute-init", ERROR, "call tilize_uninit()"),
    "untilize_left_on": ("compute-init", ERROR, "call pack_untilize_uninit()"),
    "format_after_untilize_init": ("compute-init", ERROR, "has undone the packer's init"),
    "accumulation_left_on": ("compute-init", ERROR, "holds no partial sum"),
    "sums_with_no_hand_over": ("race", STRICT, "may not have landed"),
    "packer_keeps_format": ("data-format", ERROR, "call pack_reconfig_data_format(17)"),
    "matmul_in_regular_order": ("data-format", ERROR, "first operand goes to SrcB"),
    "wrong_old_buffer": ("data-format", ERROR, "name CB 2 as the old buffer"),
    "source_keeps_shape": ("data-format", ERROR, "8 x 32, but SrcA is set to tiles of 32 x 32"),
    "bytes_after_floats": ("data-format", ERROR, "still set for floats"),
    "floats_after_words": ("data-format", ERROR, "still set for integers"),
    "unsigned_after_signed": ("data-format", ERROR, "still set for signed bytes"),
    "init_ahead_of_format": ("data-format", STRICT, "at this init CB 0 holds bfloat16"),
    "start_up_with_absent_buffer": ("data-format", WARNING, "CB 10, which is not declared"),
    "init_with_absent_buffer": ("data-format", WARNING, "CB 10, which is not declared"),
    "whole_float_as_operand": ("data-format", ERROR, "UnpackToDestFp32"),
    "index_past_wait": ("cb-protocol", ERROR, "page 2 of CB 1, but only 1 page"),
    "index_past_wait_in_its_push": ("cb-protocol", STRICT, "while one push brings all"),
    "second_odd_page": ("cb-protocol", ERROR, "2056 bytes, which a TRISC takes to be 2048 apart"),
    "pointer_in_bytes": ("cb-protocol", ERROR, "a tile outside L1"),
    "pointer_shifted_twice": ("bad-access", ERROR, "in the firmware's memory"),
    "index_past_buffer": ("cb-protocol", ERROR, "leaves the buffer"),
    "tilize_past_reservation": ("cb-protocol", ERROR, "only 1 page is reserved"),
}

# Index: format, bytes of a tile, its height.
INPUTS = {0: ("bfloat16", 2048, 32), 1: ("bfloat16", 2048, 32), 2: ("bfloat8_b", 1088, 32),
          3: ("float32", 4096, 32), 4: ("bfloat16", 1024, 16), 5: ("bfloat16", 512, 8),
          6: ("uint8", 1024, 32), 7: ("int8", 1024, 32), 8: ("int32", 4096, 32),
          9: ("bfloat16", 2056, 32)}


def scenarios(source):
    """The numbers of the lines of each."""
    text = kernel_text(f"compute/{source}")
    functions = re.finditer(r"^void (\w+)\(\) \{$.*?^\}", text, re.MULTILINE | re.DOTALL)
    found = {match[1]: range(*(text.count("\n", 0, place) + 1 for place in match.span()))
             for match in functions}
    del found["kernel_main"]
    return found


def run(bench, source, scenario, *flags, faulty=False, **keys):
    """Every input is full from the start, and every output has room for all that it gets."""
    config = {"fp32_dest_acc_en": "16_bit" not in scenario,
              "unpack_to_dest_mode": ["Default"] * 3 + ["UnpackToDestFp32"]}
    return bench.run(bench.case(
        cbs=[*(cb(index, size, 4, data_format=dtype, tile=[height, 32])
               for index, (dtype, size, height) in INPUTS.items()),
             cb(OUT, 2048, 4, data_format="bfloat16"), cb(OWN, 2048, 1, data_format="bfloat16"),
             cb(SECOND_OUT, 4096, 4, data_format="float32")],
        kernels=[kernel(str(TEST_KERNELS / "compute" / source), {"compute": config},
                        defines={"SCENARIO": scenario, "FAULTY": int(faulty)}),
                 kernel(str(TEST_KERNELS / "beside_compute/fill_inputs.cpp"))],
        **keys), *flags)


def marked_in(scenario):
    return marked_lines(kernel_text("compute/bugs.cpp")) & set(scenarios("bugs.cpp")[scenario])


def lines_of(finding):
    return {place["line"] for place in finding["places"] if Path(place["file"]).name == "bugs.cpp"}


def test_every_bug_is_listed():
    assert list(scenarios("bugs.cpp")) == list(BUGS)


@pytest.mark.parametrize("scenario", BUGS)
def test_a_bug_gives_one_finding_at_its_lines(bench, scenario):
    kind, level, words = BUGS[scenario]
    flags = ["--strict"] if level == STRICT else []
    run(bench, "bugs.cpp", scenario, *flags).assert_clean()
    result = run(bench, "bugs.cpp", scenario, *flags, faulty=True)
    assert [(f["kind"], f["severity"]) for f in result.findings] == [
        (kind, ERROR if level == ERROR else WARNING)], result.output
    assert words in result.output
    own = set(scenarios("bugs.cpp")[scenario])
    assert lines_of(result.findings[0]) & own == marked_in(scenario), result.output
    if level == STRICT:
        run(bench, "bugs.cpp", scenario, faulty=True).assert_clean()


@pytest.mark.parametrize("scenario", ["matmul_under_other_init", "tilize_left_on"])
def test_wormhole_has_the_rules_too(bench, scenario):
    assert len(run(bench, "bugs.cpp", scenario, faulty=True, device="n150").findings) == 1


def test_wormhole_keeps_its_strides(bench):
    run(bench, "bugs.cpp", "format_after_untilize_init", faulty=True, device="n150").assert_clean()


@pytest.mark.parametrize("scenario", ["pack_ahead_of_wait", "other_broadcast", "wrong_old_buffer"])
def test_a_kernel_goes_on_past_a_waived_bug(bench, scenario):
    waiver = {"kind": BUGS[scenario][0], "at": f"bugs.cpp:{max(marked_in(scenario))}"}
    run(bench, "bugs.cpp", scenario, faulty=True, waivers=[waiver]).assert_clean()


@pytest.mark.parametrize("scenario", scenarios("idioms.cpp"))
def test_an_idiom_is_quiet(bench, scenario):
    run(bench, "idioms.cpp", scenario).assert_clean()


def test_strict_warns_of_a_push_that_no_reserve_covers_in_a_kernel_s_own_buffer(bench):
    result = run(bench, "idioms.cpp", "update_in_place_with_no_reserve", "--strict")
    assert [(f["kind"], f["severity"]) for f in result.findings] == [("cb-protocol", WARNING)]
    assert "can overtake the pop" in result.output
