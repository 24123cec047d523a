"""Kernels that would work on an ideal chip, but that a card or upstream's headers do not allow."""

import re
from pathlib import Path

import pytest

from harness import MARK, cradle, kernel

KERNELS = Path(__file__).parent / "card_rules"
ROW = [[0, 0, 2, 0]]


def lines_of(name):
    return enumerate((KERNELS / name).read_text().splitlines(), 1)


def marked(name):
    return {number for number, line in lines_of(name) if line.endswith(MARK)}


REFUSED = [(number, found[1]) for number, line in lines_of("refused.cpp")
           if (found := re.match(r" +WRONG_ONE .* // (.*)", line))]


@pytest.mark.parametrize("line, complaint", REFUSED)
def test_what_upstream_does_not_compile_is_refused_at_its_line(line, complaint):
    done = cradle("compile", KERNELS / "refused.cpp", f"-DWRONG={line}")
    output = done.stdout + done.stderr
    assert done.returncode != 0 and complaint in output and f"refused.cpp:{line}" in output, output


def test_the_corrected_statements_compile():
    done = cradle("compile", KERNELS / "refused.cpp")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_format_is_not_checked_when_printing_is_off():
    done = cradle("compile", KERNELS / "refused.cpp", f"-DWRONG={REFUSED[0][0]}",
                  "-DFORCE_DPRINT_OFF")
    assert done.returncode == 0, done.stdout + done.stderr


def run_inline_multicast(bench, *flags):
    return bench.run(bench.case(kernels=[kernel(str(KERNELS / "inline_multicast.cpp"), cores=ROW)],
                                semaphores=[{"id": 0, "core_ranges": ROW}]), *flags)


def test_blackhole_counts_one_acknowledgement_of_an_inline_multicast(bench):
    result = run_inline_multicast(bench)
    assert (result.status, result.lines("multicast")) == (1, marked("inline_multicast.cpp"))
    assert "reaches 2 cores, but counts on 1" in result.output and "num_dest" in result.output


@pytest.mark.parametrize("flag", ["-DPOSTED=true", "--device=n150"])
def test_an_inline_multicast_is_right_if_posted_or_on_wormhole(bench, flag):
    run_inline_multicast(bench, flag).assert_clean()
