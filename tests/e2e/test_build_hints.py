"""A run that cannot build a kernel names the cause as `cradle compile` does, and is brief."""

import pytest

from cradle import CradleError, ttnn
from harness import cradle, kernel

CASCADE = "".join(f"    cb_push_back(0, later_{n});\n" for n in range(8))


def run_and_compile(bench, statement):
    bench.source("k.cpp", f"void kernel_main() {{\n    {statement};\n{CASCADE}}}\n")
    return (bench.run(bench.case(kernels=[kernel("k.cpp")])),
            cradle("compile", bench.folder / "k.cpp").stdout)


@pytest.mark.parametrize("statement, cause", [
    ("cb_push_back(CB_OUT, PAGES)", "the defines CB_OUT, PAGES"),
    ("noc_async_teleport(1)",
     "noc_async_teleport, which nothing declares (is an #include missing?)"),
    ('constexpr auto n = [] { static_assert(noc_index > 1, "MODE must be defined"); }',
     "defines: static assertion failed: MODE must be defined")])
def test_a_run_gives_the_first_error_and_its_cause(bench, statement, cause):
    result, compiled = run_and_compile(bench, statement)
    assert result.status == 2 and "k.cpp:2:" in result.output and "later_" not in result.output
    assert result.output.strip().endswith(cause) and cause in compiled.splitlines()[0]
    assert len(result.output.splitlines()) < 10 < len(compiled.splitlines())


@pytest.mark.parametrize("statement, hint", [
    ("cb_push_back(CB_OUT, 1)", "note: it needs the define CB_OUT"),
    ("NOC_STATUS_READ_REG(0, 0)", "k.cpp:1: Cradle does not model the NOC's status registers")])
def test_a_suite_and_python_give_the_same_hints(bench, device, statement, hint):
    bench.source("k.cpp", f"void kernel_main() {{ {statement}; }}")
    done = cradle("test", bench.case(kernels=[kernel("k.cpp")]))
    assert done.returncode == 2 and hint in done.stdout
    core = ttnn.CoreCoord(0, 0)
    program = ttnn.ProgramDescriptor([ttnn.KernelDescriptor(
        bench.folder / "k.cpp", core_ranges=ttnn.CoreRangeSet([ttnn.CoreRange(core, core)]),
        config=ttnn.ReaderConfigDescriptor())], [], [])
    tensor = ttnn.empty([32, 32], ttnn.uint32, ttnn.TILE_LAYOUT, device)
    with pytest.raises(CradleError, match=hint):
        ttnn.generic_op([tensor, tensor], program)


def test_a_kernel_s_own_errors_are_all_shown(bench):
    result, _ = run_and_compile(bench, "int x = ")
    assert result.status == 2 and "later_7" in result.output


def test_an_ethernet_core_s_call_is_named_as_such(bench):
    bench.source("k.cpp", """
        #include "internal/ethernet/dataflow_api.h"
        void kernel_main() { eth_send_bytes(0, 0, 16); }""")
    result = bench.run(bench.case(kernels=[kernel("k.cpp")]))
    assert result.status == 2 and "Cradle does not model Ethernet" in result.output


@pytest.mark.parametrize("use", ["MEM_TENSIX_ROUTING_TABLE_BASE", "MEM_PACKET_HEADER_POOL_BASE"])
def test_fabric_stops_only_a_run_that_gets_to_it(bench, use):
    bench.source("k.cpp", f"void kernel_main() {{ if (get_arg_val<int>(0)) WRITE_REG({use}, 1); }}")
    bench.run(bench.case(kernels=[kernel("k.cpp", runtime_args=[0])])).assert_clean()
    result = bench.run(bench.case(kernels=[kernel("k.cpp", runtime_args=[1])]))
    assert result.status == 2 and "k.cpp:1: Cradle does not model fabric" in result.output
