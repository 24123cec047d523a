"""The data-movement API, run by the kernels of api/. api/checks.h says how a check works."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from harness import cb, kernel

KERNELS = Path(__file__).parent / "api"
ROWS, ROW_WORDS, MOVED_WORDS = 32, 32, 16
FILLER = 0xF111F111
SOURCE = np.random.default_rng(1).integers(1, 1 << 31, (ROWS, ROW_WORDS), dtype=np.uint32)
CORE = [[2, 1, 2, 1]]
GROUP = [[5, 1, 7, 1]]  # on Blackhole, these straddle the columns that have no Tensix cores


@dataclass
class Setting:
    device: str
    processor: str
    noc: int
    noc_mode: str

    def __str__(self):
        return f"{self.device}-{self.processor}-noc{self.noc_under_test}-{self.noc_mode}"

    @property
    def noc_under_test(self):
        return 1 - self.noc if self.noc_mode == "dynamic" else self.noc


P150 = Setting("p150", "ncrisc", 0, "dedicated")
P100_DYNAMIC = Setting("p100", "ncrisc", 0, "dynamic")
N150 = Setting("n150", "brisc", 1, "dedicated")
N150_DYNAMIC = Setting("n150", "brisc", 1, "dynamic")

# Each kernel's number of checks, and its cores.
CHECKS = {
    "reads": (11, CORE),
    "writes": (20, CORE),
    "pages": (19, CORE),
    "multicast": (8, GROUP),
    "classes_april": (11, CORE),
    "classes_later": (7, CORE),
    "classes_multicast": (2, GROUP),
    "core": (5, CORE),
}
ARGUMENTS = {
    "core": [-7, {"float": 0.5}, {"noc_x": [2, 1]}, {"noc_y": [2, 1]}],
    "group": ["i", f"{ROWS} * i", *({"noc_x": [x, 1]} for x in (5, 6, 7)), {"noc_y": [5, 1]}],
}


def write_case(bench, name, setting, cores, arguments):
    members = cores[0][2] - cores[0][0] + 1
    tensors = {
        "source": {"dtype": "uint32", "data": bench.array("source", SOURCE)},
        "result": {"dtype": "uint32", "shape": [members * ROWS, ROW_WORDS],
                   "data": {"fill": FILLER}},
        "in_l1": {"dtype": "uint32", "shape": [300, 6], "memory": "l1", "data": {"arange": 0}},
        "sharded": {"dtype": "uint32", "shape": [4, ROW_WORDS], "memory": "l1", "data": {"fill": 0},
                    "shard": {"strategy": "height", "shape": [2, ROW_WORDS],
                              "core_ranges": [[2, 1, 3, 1]]}},
    }
    config = {"processor": setting.processor, "noc": setting.noc, "noc_mode": setting.noc_mode}
    return bench.case(
        device=setting.device, tensors=tensors,
        cbs=[*(cb(index, size, 1, cores) for index, size in enumerate([128] * 3 + [20000] * 2)),
             cb(16, 64, 3, cores, "bfloat16", tile=[16, 32])],
        semaphores=[{"id": n, "core_ranges": cores, "initial_value": 0} for n in range(4)],
        kernels=[kernel(str(KERNELS / f"{name}.cpp"), config, cores, tensors,
                        named_compile_time_args={"noc": setting.noc_under_test, "answer": 42},
                        runtime_args=[{"core_ranges": cores, "args": arguments}])])


def run_checks(bench, name, setting, *flags):
    count, cores = CHECKS[name]
    arguments = ARGUMENTS["group" if cores is GROUP else "core"]
    result = bench.run(write_case(bench, name, setting, cores, arguments), *flags)
    result.assert_clean()
    wanted = np.full_like(SOURCE, FILLER)
    wanted[:count, :MOVED_WORDS] = SOURCE[:count, :MOVED_WORDS]
    for rows in result.tensor("result").reshape(-1, ROWS, ROW_WORDS):
        failed_checks = np.flatnonzero((rows != wanted).any(axis=1))
        assert failed_checks.tolist() == []


@pytest.mark.parametrize("setting", [P150, P100_DYNAMIC, N150], ids=str)
@pytest.mark.parametrize("name", CHECKS)
def test_calls_move_the_right_bytes(bench, name, setting):
    run_checks(bench, name, setting)
    run_checks(bench, name, setting, "--seed", 7)


@pytest.mark.parametrize("name", CHECKS)
def test_calls_move_the_right_bytes_in_wormholes_dynamic_mode(bench, name):
    run_checks(bench, name, N150_DYNAMIC)


def run_misuse(bench, label, setting):
    """Runs the case of misuse.cpp that has this comment. Returns the result, and that line."""
    lines = (KERNELS / "misuse.cpp").read_text().splitlines()
    [line] = [n for n, text in enumerate(lines, 1) if text.endswith(f"// {label}")]
    choice = sum(text.lstrip().startswith("case ") for text in lines[:line]) - 1
    return bench.run(write_case(bench, "misuse", setting, CORE, [choice, ROWS])), line


@pytest.mark.parametrize("label, kind", [
    ("argument", "arg-range"),
    ("negative argument", "arg-range"),
    ("common argument", "arg-range"),
    ("semaphore", "arg-range"),
    ("semaphore object", "arg-range"),
    ("buffer", "cb-protocol"),
    ("buffer past the last", "cb-protocol"),
    ("page", "out-of-bounds"),
    ("page of a moved generator", "out-of-bounds"),
    ("page object", "out-of-bounds"),
    ("bank", "noc-address"),
    ("long read", "packet-size"),
    ("long write", "packet-size"),
])
def test_misuse_is_placed_at_the_kernels_line(bench, label, kind):
    result, line = run_misuse(bench, label, P150)
    assert (result.status, result.kinds, result.lines(kind)) == (1, {kind}, {line}), result.output


@pytest.mark.parametrize("label, shared, apart", [
    ("read after increment", N150_DYNAMIC, P150),
    ("write after semaphore set", N150_DYNAMIC, P150),
    ("write after inline write", P150, N150_DYNAMIC),
], ids=str)
def test_state_is_lost_only_where_a_command_buffer_is_shared(bench, label, shared, apart):
    result, line = run_misuse(bench, label, shared)
    assert result.kinds == {"noc-state"} and line in result.lines("noc-state"), result.output
    run_misuse(bench, label, apart)[0].assert_clean()


@pytest.mark.parametrize("setting", [P150, N150_DYNAMIC], ids=str)
def test_an_inline_write_to_a_register_is_refused(bench, setting):
    result, line = run_misuse(bench, "register", setting)
    assert result.status == 2
    assert "does not model inline writes to registers" in result.output
    assert f"misuse.cpp:{line}" in result.output


def run_statement(bench, statement, config="reader"):
    bench.source("kernel.cpp", f"void kernel_main() {{\n    {statement};\n}}\n")
    return bench.run(bench.case(kernels=[kernel("kernel.cpp", config,
                                                named_compile_time_args={"given": 1})]))


@pytest.mark.parametrize("statement, config, complaint", [
    ("noc_async_read(NOC_XY_PCIE_ENCODING(1, 2), 0, 64)", "reader", "does not model PCIe"),
    ("NOC_STATUS_READ_REG(0, 0)", "reader", "does not model the NOC's status registers"),
    ("get_semaphore<ProgrammableCoreType::ACTIVE_ETH>(0)", "reader", "does not model Ethernet"),
    ("noc_async_read_barrier()", "stand_in", "does not model NOC calls in a stand-in"),
    ("get_compile_time_arg_val(0)", "reader", "too few compile_time_args"),
    ('constexpr auto n = get_named_compile_time_arg_val("other")', "reader", "no_such_named"),
])
def test_what_cannot_work_is_refused_at_its_line(bench, statement, config, complaint):
    result = run_statement(bench, statement, config)
    assert result.status == 2
    assert complaint in result.output and "kernel.cpp:2" in result.output


def test_a_refused_call_may_stand_in_an_untaken_branch(bench):
    run_statement(bench, "if (noc_index == 1) get_system_memory_noc_addr(0, 0, 0)").assert_clean()
