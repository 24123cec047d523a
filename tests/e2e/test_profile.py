"""`cradle profile` and `cradle disasm`."""

import re

import pytest

from harness import cradle, kernel, kernel_text

pytestmark = pytest.mark.quick

CORES = [[0, 0, 1, 0]]
SOURCE = kernel_text("profile/sums.cpp")


def prepare(bench, *turns):
    lines = sorted(bench.source("my sums.cpp", SOURCE))
    bench.case(programs=[
        {"kernels": [kernel("my sums.cpp", cores=CORES,
                            runtime_args=[{"core_ranges": CORES, "args": [n]}])]} for n in turns])
    return lines


def profile(bench, *flags):
    return cradle("profile", "case.yaml", *flags, cwd=bench.folder)


def tables(text):
    """Each table by its last heading, as rows of cells."""
    blocks = [[re.split(r"  +", row.strip()) for row in block.splitlines()]
              for block in text.split("\n\n") if block.startswith("  instructions")]
    return {rows[0][-1]: rows[1:] for rows in blocks}


def number(cell):
    return int(cell.replace(",", ""))


def test_functions_lines_and_slow_operations(bench):
    spin, division, real, wide = (f"my sums.cpp:{line}" for line in prepare(bench, 100))
    done = profile(bench, "--top", 0, "--core", "all")
    assert done.returncode == 0, done.stderr
    total = number(re.search(r"ncrisc of 2 cores, ([\d,]+) instructions", done.stdout)[1])
    found = tables(done.stdout)
    functions = {row[3]: number(row[0]) for row in found["function"]}
    lines = {row[2]: number(row[0]) for row in found["source"]}
    assert sum(functions.values()) == total
    assert functions["spin"] == lines[spin] == 2 * 2 * 5000
    assert lines[real] > functions["__mulsf3"] > 200 * 20

    slow = {(row[2], row[4]): (number(row[0]), number(row[3]))
            for row in found["slow, and in a loop"]}
    assert set(slow) == {(division, "division (divu)"), (real, "soft float (__mulsf3)"),
                         (wide, "64-bit division (__udivdi3)")}
    assert slow[division, "division (divu)"] == (200, 200)
    assert slow[wide, "64-bit division (__udivdi3)"] == (functions["__udivdi3"], 200)


def test_the_callgrind_file_adds_up(bench):
    spin = prepare(bench, 100, 10)[0]
    done = profile(bench, "--top", 1)
    totals = [number(total) for total in re.findall(r"which have ([\d,]+) in all", done.stdout)]
    text = (bench.folder / "callgrind.out.cradle").read_text()
    own_costs = re.findall(r"^0x\w+ (\d+) (\d+)$", re.sub(r"calls=.*\n.*\n", "", text), re.M)
    assert len(totals) == 2 and len(tables(done.stdout)["source"]) == 1
    assert sum(int(cost) for _, cost in own_costs) == sum(totals)
    assert sum(int(cost) for line, cost in own_costs if int(line) == spin) == 2 * 2 * 5500
    assert text.endswith(f"totals: {sum(totals)}\n") and "cfn=__mulsf3\ncalls=200 " in text
    assert f"fl={bench.folder}/my sums.cpp\nfn=spin\n" in text


def test_the_slowest_core_leads_unless_another_is_chosen(bench):
    bench.source("my sums.cpp", SOURCE)
    turns = [{"core": [x, 0], "args": [n]} for x, n in enumerate([10, 100, 20])]
    bench.case(kernels=[
        kernel("my sums.cpp", config="writer", runtime_args=turns[:1]),
        kernel("my sums.cpp", cores=[[0, 0, 2, 0]], runtime_args=turns)])

    def leader(*flags):
        text = profile(bench, *flags).stdout
        functions = tables("\n\n".join(text.split("\n\n")[:2]))["function"]
        return text.splitlines()[0], {row[3]: number(row[0]) for row in functions}["spin"]

    title, spin = leader()
    assert re.search(r"ncrisc of core \(1,0\), .* the slowest of 3 cores", title) and spin == 10000
    title, spin = leader("--core", "2,0")
    total = number(re.search(r"ncrisc of core \(2,0\), ([\d,]+) instructions$", title)[1])
    assert spin == 2000
    assert (bench.folder / "callgrind.out.cradle").read_text().endswith(f"totals: {total}\n")
    assert leader("--core", "all")[1] == 13000
    for flags, message in [(["2,0", "--risc", "brisc"], "no kernel to profile runs on 2,0"),
                           (["99,0"], "there is no core"), (["left"], "--core needs X,Y")]:
        done = profile(bench, "--core", *flags)
        assert done.returncode == 2 and message in done.stderr


def test_a_run_that_fails_is_profiled_as_far_as_it_went(bench):
    prepare(bench, 300, 1)
    done = profile(bench, "--listing", "--callgrind", "other/name")
    assert done.returncode == 1 and "assert" in done.stdout
    assert len(re.findall(r"^ +15,000    1000\w{4}  bnez ", done.stdout, re.MULTILINE)) == 1
    assert (bench.folder / "other" / "name").exists()


def test_the_listing_has_the_users_lines_and_every_instruction(bench):
    division = prepare(bench, 1)[1]
    done = cradle("disasm", "case.yaml", "-D", "HUGE", cwd=bench.folder)
    assert done.returncode == 0, done.stderr
    under_line = rf"  my sums.cpp:{division}: whole = turns / i; +// <-\n(    .*\n)*?.*  divu "
    assert re.search(under_line, done.stdout)
    assert done.stdout.count("  nop\n") >= 30000 and "zero,zero,123" in done.stdout
    assert "\nkernel_main():\n" in done.stdout and "\n__mulsf3:\n" in done.stdout
    assert "# a call into the engine" in done.stdout and ".h:" not in done.stdout


def test_bad_input(bench):
    prepare(bench, 1)
    bench.source("my sums.cpp", "void kernel_main() { oops(); }")
    for command in ("profile", "disasm"):
        done = cradle(command, "case.yaml", cwd=bench.folder)
        assert done.returncode == 2 and "oops" in done.stderr
    assert not list(bench.folder.glob("callgrind*"))
