"""Every fault that the firmware finds: its kind, its sentence and its line."""

import re

import pytest

from harness import TEST_KERNELS, cb, kernel, line_of, marked_lines

pytestmark = pytest.mark.quick

SQUARE = [[0, 0, 1, 1]]
SOURCE = TEST_KERNELS / "faults/faults.cpp"

# By the name of a case in SOURCE: the kind of finding, and a pattern for its sentence.
ERRORS = {
    "no such NOC": ("noc-address", "neither 0 nor 1"),
    "no such transaction id": ("noc-state", "no transaction id 16: the last is 15"),
    "no such tile": ("noc-address", r"write names tile \(40,41\) of NOC 0"),
    "read from a rectangle": ("noc-address", "read is given the multicast address"),
    "past L1": ("noc-address", r"64 bytes at 0x17fff0 does not fit in core \(1,0\), .* 0x180000"),
    "local RAM": ("noc-address", "in local RAM"),
    "firmware's L1": ("noc-address", r"lands at 0x100 of core \(1,0\), but memory below 0x"),
    "increment of DRAM": ("noc-address", "increment goes to DRAM bank 0"),
    "misaligned read": ("noc-alignment",
                        r"from src page 0, \+32 to CB 0 page 1 .* modulo 64, but are 32 and 0"),
    "misaligned increment": ("noc-alignment",
                             r"semaphore 0, \+2, whose address is no multiple of 4"),
    "empty": ("packet-size", "length of 0 bytes"),
    "long packet": ("packet-size", "16400 bytes, but a packet of the p150 holds 16384"),
    "state not set": ("noc-state", "stateful read on NOC 0 .* never set"),
    "state replaced": ("noc-state", "another call has replaced"),
    "multicast count": ("multicast", r"\(1,2\)-\(2,3\) reaches 3 cores, but expects 4"),
    "multicast to nobody": ("multicast", "reaches no core"),
    "multicast corners": ("multicast", "no rectangle that NOC 0 can follow"),
    "multicast past the program": ("multicast", r"also reaches core \(2,0\)"),
    "tagged multicast": ("multicast", "id 3"),
    "broken chain": ("multicast", "write follows a linked"),
    "open chain": ("multicast", "ends after a linked request"),
    "page past tensor": ("out-of-bounds", "read uses page 11 of src, which has 4 pages"),
    "leaves tensor": ("out-of-bounds",
                      r"src page 0, \+128 \(DRAM bank 0\) runs 128 bytes past the end of src"),
    "leaves buffer": ("out-of-bounds", r"CB 0 page 3, \+128 runs 128 bytes past the end of CB 0"),
    "starts past buffer": ("out-of-bounds", "starts just past the end of CB 0"),
    "open reads": ("pending-at-exit", "2 reads on NOC 0"),
    "argument": ("arg-range", "^runtime argument 5 .* this core has 1 argument"),
    "common argument": ("arg-range", "^common runtime argument 2 .* has 2 arguments"),
    "semaphore": ("arg-range", "semaphore 3 is not declared"),
    "undeclared buffer": ("cb-protocol", "CB 9 is not declared"),
    "undeclared pointer": ("cb-protocol", "CB 8 is not declared"),
    "buffer too small": ("cb-protocol",
                         "waiting for 5 pages of CB 0 can never succeed: it has room for 4"),
    "straddle": ("cb-protocol", "pushing 2 pages of CB 0 steps across its end, from page 3 of 4"),
    "overflow": ("cb-protocol", "already holds 4 of 4"),
    "underflow": ("cb-protocol", "popping 2 pages of CB 0 takes more than was pushed: it holds 1"),
    "stack": ("stack-overflow", r"needs 8\d\d\d bytes"),
    "wild store": ("bad-access", "store to 0x200000 is outside L1"),
    "wild load": ("bad-access", "load from 0x200000 is outside L1"),
    "wild jump": ("bad-access", "jumps to 0x400000"),
    "illegal instruction": ("illegal-instruction", "0x00100073"),
    "assert": ("assert", r"^ASSERT\(zero == 1\) failed"),
    "open writes": ("pending-at-exit", "1 write on NOC 0"),
}
WARNINGS = {
    "open increments": ("pending-at-exit", "1 increment on NOC 0"),
}
REFUSED = {
    "store to a register": "this use of the NOC register at 0xffb20100",
    "inline write to a register": "inline writes to registers",
    "PCIe": "PCIe",
}


def run_fault(bench, name):
    """The result, and the line of the fault."""
    text = SOURCE.read_text()
    label = re.search(rf"case (\d+): +// {name}\n", text)
    number, start = int(label[1]), line_of(text, label[0].strip())
    result = bench.run(bench.case(
        tensors={"src": {"dtype": "uint32", "shape": [4, 64], "data": {"arange": 1}}},
        cbs=[cb(0, 256, 4, SQUARE)], semaphores=[{"id": 0, "core_ranges": SQUARE}],
        kernels=[kernel(str(SOURCE), cores=SQUARE, tensors=["src"], common_runtime_args=[number],
                        runtime_args=[{"core_ranges": SQUARE, "args": [0]}])]))
    return result, min(line for line in marked_lines(text) if line > start)


@pytest.mark.parametrize("name", [*ERRORS, *WARNINGS])
def test_a_fault_is_one_finding_at_its_line(bench, name):
    result, line = run_fault(bench, name)
    kind, sentence = (ERRORS | WARNINGS)[name]
    assert len(result.findings) == 1, result.output
    finding = result.findings[0]
    outcome = (1, "error") if name in ERRORS else (0, "warning")
    assert (result.status, finding["severity"]) == outcome
    assert finding["kind"] == kind and re.search(sentence, finding["message"]), result.output
    assert line in result.lines(kind) and finding["mend"], result.output


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_not_modelled_is_refused_by_name_and_line(bench, name):
    result, line = run_fault(bench, name)
    assert (result.status, result.report["status"]) == (2, "error")
    assert f"faults.cpp:{line}: Cradle does not model {REFUSED[name]}" in result.report["error"]


def test_a_runaway_recursion_is_shown_by_its_ends(bench):
    result, line = run_fault(bench, "stack")
    assert len(result.findings[0]["places"]) > 64
    assert result.findings[0]["places"][-1]["line"] == line
    assert result.output.count("called from") == 5 and "more calls" in result.output
