"""Every fault that is checked without --sanitize: its kind, its sentence and its line."""

import re

import pytest

from harness import cb, kernel

SQUARE = [[0, 0, 1, 1]]
PROLOGUE = """\
constexpr auto SRC = TensorAccessorArgs<0>();
[[gnu::noinline]] uint32_t recurse(uint32_t n) { volatile uint32_t a[4] = {n}; \
return n ? recurse(n - 1) + a[0] : 0; }
void kernel_main() {
    if (get_absolute_logical_x() || get_absolute_logical_y()) return;
    const auto src = TensorAccessor(SRC, get_common_arg_val<uint32_t>(1));
    const uint32_t l1 = get_write_ptr(0), flag = get_semaphore(0), x = my_x[0], y = my_y[0];
    const uint64_t page = src.get_noc_addr(0), peer = get_noc_addr(x + 1, y, l1);
    const uint64_t square = get_noc_multicast_addr(x, y, x + 1, y + 1, l1);
    const uint32_t zero = get_arg_val<uint32_t>(0);
    uint32_t variable[4];
    switch (get_common_arg_val<uint32_t>(0)) {
"""
EPILOGUE = """\
    }
    asm volatile("" : : "r"(variable) : "memory");
}
"""

# The statements, the kind of finding, and a pattern for its sentence.
ERRORS = {
    "no such NOC": ("noc_async_read(page, l1, 64, zero + 2)", "noc-address", "neither 0 nor 1"),
    "no such transaction id": ("noc_async_read_barrier_with_trid(zero + 16)", "noc-state",
                               "no transaction id 16: the last is 15"),
    "no such tile": ("noc_async_write(l1, get_noc_addr(40, 41, l1), 64)", "noc-address",
                     r"write names tile \(40,41\) of NOC 0"),
    "read from a rectangle": ("noc_async_read(square, l1, 64)", "noc-address",
                              "read is given the multicast address"),
    "past L1": ("noc_async_write(l1, get_noc_addr(x + 1, y, 0x17fff0), 64)", "noc-address",
                r"64 bytes at 0x17fff0 does not fit in core \(1,0\), .* 0x180000"),
    "local RAM": ("noc_async_read(page, (uintptr_t)variable, 16)", "noc-address", "in local RAM"),
    "firmware's L1": ("noc_async_write(l1, get_noc_addr(x + 1, y, 0x100), 64)", "noc-address",
                      r"lands at 0x100 of core \(1,0\), where the firmware"),
    "increment of DRAM": ("noc_semaphore_inc(page, 1)", "noc-address",
                          "increment goes to DRAM bank 0"),
    "misaligned read": ("noc_async_read(page + 32, l1 + 256, 32)", "noc-alignment",
                        r"from src page 0, \+32 to CB 0 page 1 .* modulo 64, but are 32 and 0"),
    "misaligned increment": ("noc_semaphore_inc(get_noc_addr(flag + 2), 1)", "noc-alignment",
                             r"semaphore 0, \+2, whose address is no multiple of 4"),
    "empty": ("noc_async_read(page, l1, zero)", "packet-size", "length of 0 bytes"),
    "long packet": ("noc_async_write_one_packet(l1, peer, 16400)", "packet-size",
                    "16400 bytes, but a packet of the p150 holds 16384"),
    "state not set": ("noc_async_read_one_packet_with_state(l1, l1 + 256)", "noc-state",
                      "stateful read on NOC 0 .* never set"),
    "state replaced": ("noc_async_read_one_packet_set_state(peer, 32);"
                       "noc_async_read(page, l1, 64);"
                       "noc_async_read_one_packet_with_state(l1, l1 + 256)", "noc-state",
                       "another call has replaced"),
    "multicast count": ("noc_async_write_multicast(l1, square, 64, 4)", "multicast",
                        r"\(1,2\)-\(2,3\) reaches 3 cores, but counts on 4"),
    "multicast to nobody": ("noc_async_write_multicast(l1, get_noc_multicast_addr(x, y, x, y, l1),"
                            "64, 0)", "multicast", "reaches no core"),
    "multicast corners": ("noc_async_write_multicast(l1, get_noc_multicast_addr(x + 1, y + 1, x, y,"
                          "l1), 64, 3)", "multicast", "no rectangle that NOC 0 can follow"),
    "multicast to a stranger": ("noc_async_write_multicast(l1, get_noc_multicast_addr(x, y, x + 2,"
                                "y, l1), 64, 2)", "multicast", r"also reaches core \(2,0\)"),
    "tagged multicast": ("noc_async_write_set_trid(3);"
                         "noc_async_write_multicast(l1, square, 64, 3)", "multicast", "id 3"),
    "broken chain": ("noc_async_write_multicast(l1, square, 64, 3, true);"
                     "noc_async_write(l1, peer, 64)", "multicast", "write follows a linked"),
    "open chain": ("noc_async_write_multicast(l1, square, 64, 3, true); noc_async_write_barrier()",
                   "multicast", "ends after a linked request"),
    "page past tensor": ("noc_async_read(src.get_noc_addr(11), l1, 256)", "out-of-bounds",
                         "read uses page 11 of src, which has 4 pages"),
    "leaves tensor": ("noc_async_read(page + 128, l1, 256)", "out-of-bounds",
                      r"src page 0, \+128 \(DRAM bank 0\) runs 128 bytes past the end of src"),
    "leaves buffer": ("noc_async_read(page, l1 + 896, 256)", "out-of-bounds",
                      r"CB 0 page 3, \+128 runs 128 bytes past the end of CB 0"),
    "starts past buffer": ("noc_async_read(page, l1 + 1024, 64)", "out-of-bounds",
                           "starts out of bounds, at the end of CB 0"),
    "open reads": ("noc_async_read(page, l1, 64); noc_async_read(page, l1 + 64, 64)",
                   "pending-at-exit", "2 reads on NOC 0"),
    "argument": ("variable[0] = get_arg_val<uint32_t>(5)", "arg-range",
                 "^runtime argument 5 .* this core has 1 argument"),
    "common argument": ("variable[0] = get_common_arg_val<uint32_t>(2)", "arg-range",
                        "^common runtime argument 2 .* has 2 arguments"),
    "semaphore": ("variable[0] = get_semaphore(3)", "arg-range", "semaphore 3 is not declared"),
    "undeclared buffer": ("cb_reserve_back(9, 1)", "cb-protocol", "CB 9 is not declared"),
    "undeclared pointer": ("variable[0] = get_read_ptr(8)", "cb-protocol", "CB 8 is not declared"),
    "buffer too small": ("cb_wait_front(0, 5)", "cb-protocol",
                         "waiting for 5 pages of CB 0 can never succeed: it has room for 4"),
    "straddle": ("cb_push_back(0, 3); cb_pop_front(0, 3); cb_push_back(0, 2)", "cb-protocol",
                 "pushing 2 pages of CB 0 steps across its end, from page 3 of 4"),
    "overflow": ("cb_push_back(0, 4); cb_push_back(0, 1)", "cb-protocol", "already holds 4 of 4"),
    "underflow": ("cb_push_back(0, 1); cb_pop_front(0, 2)", "cb-protocol",
                  "popping 2 pages of CB 0 takes more than was pushed: it holds 1"),
    "stack": ("variable[0] = recurse(zero + 1000)", "stack-overflow", r"needs 8\d\d\d bytes"),
    "wild store": ("*(volatile uint32_t *)(zero + 0x200000) = 1", "bad-access",
                   "store to 0x200000 is outside L1"),
    "wild load": ("variable[0] = **(volatile uint8_t *volatile *)l1", "bad-access",
                  "load from 0xffa5ffa5"),
    "wild jump": ("((void (*)())(zero + 0x400000))()", "bad-access", "jumps to 0x400000"),
    "illegal instruction": ("__builtin_trap()", "illegal-instruction", "0x00100073"),
    "assert": ("ASSERT(zero == 1)", "assert", r"^ASSERT\(zero == 1\) failed"),
}
WARNINGS = {
    "open writes": ("noc_async_write(l1, peer, 64)", "pending-at-exit", "1 write on NOC 0"),
    "open increments": ("noc_semaphore_inc(get_noc_addr(x + 1, y, flag), 1)", "pending-at-exit",
                        "1 increment on NOC 0"),
}
REFUSED = {
    "store to a register": ("*(volatile uint32_t *)0xffb20040 = 1", "raw NOC registers"),
    "inline write to a register": ("noc_inline_dw_write(get_noc_addr(x + 1, y, 0xffb40000), 1)",
                                   "raw NOC registers"),
    "PCIe": ("noc_async_read(get_noc_addr(PCIE_NOC_X, PCIE_NOC_Y, 0) | 1ULL << 60, l1, 64)",
             "PCIe"),
}
FAULTS = {**ERRORS, **WARNINGS, **REFUSED}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("faults") / "faults.cpp"
    cases = "".join(f"    case {number}: {fault[0]}; break;\n"
                    for number, fault in enumerate(FAULTS.values()))
    path.write_text(PROLOGUE + cases + EPILOGUE)
    return path


def run_fault(bench, source, name):
    """The result, and the line of the fault."""
    number = list(FAULTS).index(name)
    result = bench.run(bench.case(
        tensors={"src": {"dtype": "uint32", "shape": [4, 64], "data": {"arange": 1}}},
        cbs=[cb(0, 256, 4, SQUARE)], semaphores=[{"id": 0, "core_ranges": SQUARE}],
        kernels=[kernel(str(source), cores=SQUARE, tensors=["src"], common_runtime_args=[number],
                        runtime_args=[{"core_ranges": SQUARE, "args": [0]}])]))
    return result, PROLOGUE.count("\n") + 1 + number


@pytest.mark.parametrize("name", [*ERRORS, *WARNINGS])
def test_a_fault_is_one_finding_at_its_line(bench, source, name):
    result, line = run_fault(bench, source, name)
    _, kind, sentence = FAULTS[name]
    assert len(result.findings) == 1, result.output
    finding = result.findings[0]
    outcome = (1, "error") if name in ERRORS else (0, "warning")
    assert (result.status, finding["severity"]) == outcome
    assert finding["kind"] == kind and re.search(sentence, finding["message"]), result.output
    assert line in result.lines(kind) and finding["mend"], result.output


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_not_modelled_is_refused_by_name_and_line(bench, source, name):
    result, line = run_fault(bench, source, name)
    assert (result.status, result.report["status"]) == (2, "error")
    assert f"faults.cpp:{line}: Cradle does not model {REFUSED[name][1]}" in result.report["error"]


def test_a_runaway_recursion_is_shown_by_its_ends(bench, source):
    result, line = run_fault(bench, source, "stack")
    assert len(result.findings[0]["places"]) > 64
    assert result.findings[0]["places"][-1]["line"] == line
    assert result.output.count("called from") == 5 and "more calls" in result.output
