"""Kernels that would work on an ideal chip, but that a card or upstream's headers do not allow."""

import re
from pathlib import Path

import pytest

from harness import MARK, cb, cradle, kernel, line_of

KERNELS = Path(__file__).parent / "card_rules"
ROW = [[0, 0, 2, 0]]


def lines_of(name):
    return enumerate((KERNELS / name).read_text().splitlines(), 1)


def marked(name, mark=MARK):
    return {number for number, line in lines_of(name) if line.endswith(mark)}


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
    assert "reaches 2 cores, but expects 1" in result.output and "num_dest" in result.output


@pytest.mark.parametrize("flag", ["-DPOSTED=true", "--device=n150"])
def test_an_inline_multicast_is_right_if_posted_or_on_wormhole(bench, flag):
    run_inline_multicast(bench, flag).assert_clean()


CALLS = ["read", "write", "polled read", "stateful read", "class read", "posted write",
         "untagged wait"]
PACKET = 16384


def run_tagged(bench, call, count, size, between_waits):
    arguments = [CALLS.index(call), count, size, between_waits]
    line = line_of((KERNELS / "trid_counter.cpp").read_text(), "Noc().async_read")
    overlap = {"kind": "race", "at": f"trid_counter.cpp:{line}",
               "reason": "256 long packets do not fit in L1 side by side"}
    return bench.run(bench.case(
        cbs=[cb(0, 2 * PACKET, 1), cb(1, 2 * PACKET, 1)], waivers=[overlap],
        kernels=[kernel(str(KERNELS / "trid_counter.cpp"), runtime_args=arguments)]))


@pytest.mark.parametrize("call, count, size", [
    ("read", 256, 16), ("write", 256, 16), ("polled read", 256, 16), ("write", 128, PACKET + 16)])
def test_a_wait_on_an_overflowed_transaction_id_is_named(bench, call, count, size):
    result = run_tagged(bench, call, count, size, count)
    assert (result.status, result.kinds) == (1, {"noc-state"}), result.output
    assert "id 3 can end early: 256 packets" in result.output
    for mark in (MARK, "// issued"):
        assert result.lines("noc-state") & marked("trid_counter.cpp", mark), result.output


@pytest.mark.parametrize("call, size, between_waits", [
    ("read", 16, 255), ("write", PACKET, 255), ("polled read", 16, 255), ("stateful read", 16, 600),
    ("class read", PACKET + 16, 600), ("posted write", 16, 600), ("untagged wait", 16, 600)])
def test_a_counter_that_fits_is_throttled_or_is_not_read_is_right(bench, call, size, between_waits):
    run_tagged(bench, call, 600, size, between_waits).assert_clean()


def run_poll(bench, *flags):
    pair = [[0, 0, 1, 0]]
    return bench.run(bench.case(kernels=[kernel(str(KERNELS / "cached_poll.cpp"), cores=pair)],
                                semaphores=[{"id": n, "core_ranges": pair} for n in range(5)]),
                     *flags)


MODES = pytest.mark.parametrize("mode", [[], ["--no-sanitize"]], ids=["checked", "unchecked"])


@MODES
def test_a_poll_that_the_data_cache_would_never_end_is_named(bench, mode):
    result = run_poll(bench, *mode)
    assert (result.status, result.kinds) == (1, {"instruction-limit"}), result.output
    assert result.lines("instruction-limit") == marked("cached_poll.cpp")
    assert "polls semaphore 0 with the data cache on" in result.output


def test_a_poll_of_as_many_lines_as_the_cache_holds_is_named(bench):
    result = run_poll(bench, "-DEACH_TURN=load_more_lines(answer, 3)")
    assert "with the data cache on" in result.output


@pytest.mark.parametrize("flag", [
    "-DEACH_TURN=invalidate_l1_cache()",
    "-DEACH_TURN=if (++turns % 5000 == 0) invalidate_l1_cache()",
    "-DEACH_TURN=noc_async_writes_flushed()",
    '-DEACH_TURN=asm volatile("fence")',
    "-DEACH_TURN=std::atomic_thread_fence(std::memory_order_seq_cst)",
    "-DEACH_TURN=load_more_lines(answer, 4)",
    "-DCACHE=false",
    "-DENABLE_HW_CACHE_INVALIDATION",
    "--device=n150"])
def test_a_poll_that_gets_past_the_data_cache_is_right(bench, flag):
    run_poll(bench, flag).assert_clean()


def run_responses(bench, rule, fault, mode, riscs=("ncrisc",)):
    return bench.run(bench.case(
        cbs=[cb(0, 64, 1), cb(1, 64, 1)],
        semaphores=[{"id": id, "core_ranges": ROW} for id in (0, 1)],
        kernels=[kernel(str(KERNELS / "responses.cpp"),
                        {"processor": risc, "noc": 0, "noc_mode": mode},
                        defines={"RULE": rule, "FAULT": fault}) for risc in riscs]))


BOTH = ("ncrisc", "brisc")
TOO_LOW = "write acknowledgements on NOC 0 is 1 too low"
WRAPPED = "transaction id 3 can end early or never"
SHARED = "both RISCs use command buffer 2 of NOC 0"


@pytest.mark.parametrize("rule, mode, riscs, sentence, places", [
    *[(rule, mode, BOTH[:1], sentence, places) for mode in ("dedicated", "dynamic")
      for rule, sentence, places in [
          ("COUNTS_AFTER_FLUSH", TOO_LOW, ["the write"]),
          ("COUNTS_AFTER_TAGGED_FLUSH", TOO_LOW, ["the write"]),
          ("RESET_IN_READ", WRAPPED, ["the read", "the reset"]),
          ("RESET_AFTER_FLUSH", WRAPPED, ["the write", "the reset"])]],
    ("RESET_OF_ANOTHER_ID", "dedicated", BOTH[:1], WRAPPED, ["the read", "the reset"]),
    ("RESET_AGAIN", "dedicated", BOTH[:1], WRAPPED, ["the read", "the reset"]),
    ("RESET_IN_INCREMENT", "dynamic", BOTH[:1], WRAPPED, ["the reset"]),
    ("RESET_BY_OTHER_RISC", "dynamic", BOTH, WRAPPED, ["the write", "the reset"]),
    ("SHARED_BY_CALL", "dynamic", BOTH, SHARED, ["the write"]),
    ("SHARED_BY_REGISTER", "dynamic", BOTH, SHARED, ["the write"])],
    ids=lambda value: value if value in ("dedicated", "dynamic") or str(value).isupper() else "")
def test_noc_state_that_a_card_would_spoil(bench, rule, mode, riscs, sentence, places):
    run_responses(bench, rule, 0, mode, riscs).assert_clean()
    result = run_responses(bench, rule, 1, mode, riscs)
    assert result.status == 1 and len(result.findings) == 1, result.output
    assert sentence in result.findings[0]["message"]
    for mark in [f"<- {rule}", *places]:
        assert marked("responses.cpp", f"// {mark}") & result.lines("noc-state"), result.output


@pytest.mark.parametrize("rule, riscs", [("FLUSH_AT_EXIT", BOTH[:1]),
                                         ("BARRIER_BY_OTHER_RISC", BOTH)])
def test_in_dynamic_mode_a_last_write_must_be_acknowledged(bench, rule, riscs):
    run_responses(bench, rule, 0, "dynamic", riscs).assert_clean()
    result = run_responses(bench, rule, 1, "dynamic", riscs)
    assert result.status == 0 and "flushed but not acknowledged" in result.output
    assert marked("responses.cpp", "// the write") <= result.lines("pending-at-exit")


@pytest.mark.parametrize("rule", ["FLUSH_AT_EXIT", "RESET_IN_INCREMENT"])
def test_some_of_that_is_harmless_in_dedicated_mode(bench, rule):
    run_responses(bench, rule, 1, "dedicated").assert_clean()
