"""--estimate: what it reports and suggests, in sweeps, in baselines and from Python."""

import re

import pytest

import cradle as package
from cradle import ttnn
from estimate_cases import (FLUSHED, READ, READ_BANK, WRITE, WRITE_BANK, copy, copy_program,
                            copy_tensors, estimated, launch_of, source, traffic)
from harness import ROOT, cb, cradle, kernel, kernel_text, marked_lines
from probe import MOVE, VALUES, probe, tile

ROW = [[0, 0, 7, 0]]


@pytest.mark.quick
@pytest.mark.parametrize("case", ["add/add.yaml", "matmul/matmul.yaml", "cases/pairmap.yaml"])
def test_the_parts_add_up_under_any_flags(bench, case):
    plain, *others = (estimated(bench, ROOT / "kernels" / case, *flags)
                      for flags in ([], ["--seed", "5"], ["--no-sanitize"], ["--stats"]))
    cycles = plain["estimate"]["cycles"]
    assert plain["estimate"]["nanoseconds"] == round(cycles / 1.35)
    assert max(risc["cycles"] for risc in plain["riscs"]) == cycles
    assert all(sum(risc["spent"].values()) == risc["cycles"] for risc in plain["riscs"])
    assert sum(line["cycles"] for line in launch_of(plain)["critical_path"]) == cycles
    assert all(other["estimate"] == plain["estimate"] for other in others)
    with_stats = others[-1]["riscs"]
    assert len(with_stats) == len(plain["riscs"])
    assert all(risc["instructions"] > 0 and risc["cycles"] > 0 for risc in with_stats)


def test_programs_are_summed(bench):
    programs = [copy_program(block=block, depth=8) for block in (4, 1)]
    whole = estimated(bench, bench.case(tensors=copy_tensors(), programs=programs))["estimate"]
    quick, slow = whole["programs"]
    assert (quick["program"], slow["program"]) == (0, 1) and quick["cycles"] < slow["cycles"]
    assert (whole["cycles"], whole["bound"]) == (quick["cycles"] + slow["cycles"], slow["bound"])


def test_a_launch_that_hangs_has_none(bench):
    bench.source("k.cpp", "void kernel_main() { cb_wait_front(0, 1); }")
    result = bench.run(bench.case(cbs=[cb(0, 64, 1)], kernels=[kernel("k.cpp")]), "--estimate")
    assert result.kinds == {"deadlock"} and "estimate" not in result.report
    assert "There is no estimate: not every kernel ran to its end." in result.output


def test_a_stand_in_kernel_takes_no_time(bench):
    bench.source("k.cpp", "void kernel_main() { cb_reserve_back(0, 1); cb_push_back(0, 1); }")
    bench.source("empty.cpp", "void kernel_main() {}")
    kernels = [kernel("k.cpp", "stand_in"), kernel("empty.cpp")]
    report = estimated(bench, bench.case(cbs=[cb(0, 64, 1)], kernels=kernels))
    assert [risc["cycles"] for risc in report["riscs"] if risc["kernel"] == "k.cpp"] == [0]
    assert launch_of(report)["caveats"][0].endswith("counts as none: k.cpp")
    alone = bench.run(bench.case(cbs=[cb(0, 64, 1)], kernels=kernels[:1]), "--estimate")
    assert "There is no estimate: nothing ran but stand-ins." in alone.output


def test_a_stray_store_that_ends_an_unchecked_launch_is_a_finding(bench):
    bench.source("k.cpp", "void kernel_main() { *(volatile uint32_t *)0x80F00000 = 1; }")
    result = bench.run(bench.case(kernels=[kernel("k.cpp")]), "--estimate", "--no-sanitize")
    assert (result.status, result.kinds) == (1, {"bad-access"}), result.output


def test_latency_is_named_at_its_barrier(bench):
    result = bench.run(copy(bench), "--estimate")
    [line] = marked_lines(kernel_text("timing/mover.cpp"))
    assert "bound by latency" in result.output
    assert re.search(rf"% +ncrisc +barrier +mover.cpp:{line} +noc_async_read_b", result.output)


@pytest.mark.parametrize("kind, start, run", [
    ("issue", "issue", lambda bench: traffic(bench, WRITE, 500, 32)),
    ("link", "NOC 0's link out of core (0,0)", lambda bench: traffic(bench, WRITE, 50, 8192)),
    ("buffer", "the depth of CB 0", lambda bench: estimated(bench, copy(bench, block=8, depth=8)))])
def test_bounds(bench, kind, start, run):
    whole = run(bench)["estimate"]
    assert whole["bound_kind"] == kind and whole["bound"].startswith(start)


@pytest.mark.parametrize("size, kind", [(64, "latency"), (16384, "transfers")])
def test_a_chain_of_cores_is_not_bound_by_one_link(bench, size, kind):
    args = ["x", size, {"noc_xy": ["(x + 1) % 8", 0]}]
    case = bench.case(cbs=[cb(0, size, 1, ROW)], semaphores=[{"id": 0, "core_ranges": ROW}],
                      kernels=[kernel(source("ring.cpp"), cores=ROW, runtime_args=args)])
    assert estimated(bench, case, "--no-sanitize")["estimate"]["bound_kind"] == kind


@pytest.mark.parametrize("words, before, after", [
    ("double the size of CB 0", dict(block=8, depth=8), dict(block=8, depth=16)),
    ("issue twice the transfers", dict(block=1, depth=2), dict(block=2, depth=4)),
    ("give each kernel the other NOC", dict(block=16, depth=32, cores=ROW, tiles=512, nocs=(1, 0)),
     dict(block=16, depth=32, cores=ROW, tiles=512))])
def test_a_suggestion_gives_what_it_promises(bench, words, before, after):
    suggestions = launch_of(estimated(bench, copy(bench, **before)))["suggestions"]
    [promised] = [each["cycles"] for each in suggestions if each["change"].startswith(words)]
    changed = estimated(bench, copy(bench, **after))["estimate"]["cycles"]
    assert changed == pytest.approx(promised, rel=0.1)


def test_nothing_is_suggested_where_nothing_helps(bench):
    report = traffic(bench, READ_BANK, 200, 8192)
    assert (launch_of(report)["suggestions"], launch_of(report)["caveats"]) == ([], [])


@pytest.mark.parametrize("words, pattern, keys", [
    ("cost of a call varies", (WRITE, 1000, 32), {}),
    ("many cores read one core's L1", (READ, 20, 8192), dict(cores=ROW)),
    ("short writes repeat one DRAM address", (WRITE_BANK, 1000, 32), dict(device="n150")),
    ("fused off", (READ_BANK, 9, 8192), dict(device="p100", cores=[[0, 0, 7, 1]])),
    ("the launch is short", (WRITE, 1, 32), {}),
    ("flushes", (FLUSHED, 2, 32768), {})])
def test_caveats(bench, words, pattern, keys):
    caveats = launch_of(traffic(bench, *pattern, **keys))["caveats"]
    assert any(words in caveat for caveat in caveats), caveats


def test_a_sweep_ends_with_a_table(bench):
    case = bench.case(constants={"BLOCK": 1}, tensors=copy_tensors(),
                      **copy_program(block="BLOCK", depth="2 * BLOCK"))
    done = cradle("test", case, "--set", "BLOCK=1,8,2", "--estimate")
    rows = re.findall(r"^  \S+ +(\d) +([\d,]+) +\S+ us +(\S+) +[\w-]+, ", done.stdout, re.MULTILINE)
    alone = estimated(bench, case, "--set", "BLOCK=2")["estimate"]["cycles"]
    assert [(block, rank[0]) for block, _, rank in rows] == [("1", "+"), ("8", "q"), ("2", "+")]
    assert rows[2][1] == f"{alone:,}"


def test_a_sweep_s_notes_cover_every_program(bench):
    programs = [copy_program(block=1), copy_program(block="BLOCK", depth="2 * BLOCK")]
    case = bench.case(constants={"BLOCK": 1}, tensors=copy_tensors(), programs=programs)
    output = cradle("test", case, "--set", "BLOCK=1,8", "--estimate").stdout
    assert "note: in some, the launch is short" in output
    assert "note: the launch is short" in cradle("test", case, "--set", "BLOCK=8",
                                                 "--estimate").stdout


def test_a_baseline_holds_the_estimate(bench):
    path = bench.folder / "baseline"
    assert cradle("test", copy(bench), "--baseline", path, "--update").returncode == 0
    assert cradle("test", copy(bench), "--baseline", path, "--estimate").returncode == 0
    assert "estimate:" not in path.read_text()
    for flags in ["--estimate"], []:
        assert cradle("test", copy(bench), "--baseline", path, "--update", *flags).returncode == 0
        assert "estimate:p150 cycles" in path.read_text()
    shallow = cradle("test", copy(bench, depth=1), "--baseline", path)
    assert shallow.returncode == 1 and re.search(r"estimate:p150 cycles: .* \(\+", shallow.stdout)


def test_python_gives_the_estimate_of_the_saved_case(bench, device):
    launch = probe(MOVE, tile(device, VALUES[:32]), tile(device))
    case = package.save_case(*launch, bench.folder / "saved")
    ttnn.generic_op(*launch)
    assert device.last_report.estimate is None
    device.settings.estimate = True
    ttnn.generic_op(*launch)
    assert device.last_report.estimate == package.run(case, estimate=True).estimate
    assert device.last_report.estimate.cycles == estimated(bench, case)["estimate"]["cycles"]


def test_an_error_starts_with_its_finding_and_not_with_figures(device):
    """pytest's summary shows only the first line."""
    device.settings.estimate = device.settings.stats = True
    with pytest.raises(package.KernelError) as raised:
        ttnn.generic_op(*probe(MOVE, tile(device, VALUES[:32]), tile(device), size=8192))
    message, report = str(raised.value), raised.value.report
    assert report.findings[0].message in message.splitlines()[0]
    assert set(report.text.splitlines()) <= {"", *message.splitlines()}


def test_a_measured_block_keeps_estimates_in_its_baseline(bench, device):
    launch, path = probe(MOVE, tile(device, VALUES[:32]), tile(device)), bench.folder / "baseline"
    with package.measure("move", baseline=path, update=True, estimate=True) as measurement:
        ttnn.generic_op(*launch)
    figure = f"cycles {measurement.estimates[0].cycles}"
    assert f"launch1/estimate:p150 {figure}" in path.read_text()
    path.write_text(path.read_text().replace(figure, "cycles 1"))
    with pytest.raises(package.KernelError, match="estimate:p150 cycles: 1 -> "):
        with package.measure("move", baseline=path):
            ttnn.generic_op(*launch)
