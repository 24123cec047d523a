"""`make bench`: each figure beside its baseline from the same run. Arguments pick sections."""

import itertools
import os
import shutil
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np

import kernel_cases
import relaunch
import whole
from cradle import ttnn
from harness import CRADLE, ROOT, Workbench, cb, kernel
from meters import HERE, bare_qemu, peak_bytes, seconds
from probe import MOVE, VALUES, probe, tile

MB = 1e6
UNCHECKED = "--no-sanitize"
CORES = 110
INTEGER, SMALL_READS, TILE_READS, HAND_OVER = range(4)
MATMUL, ADD, EXPONENTIAL = range(3)
BLOCK = 8
FULL_SIZE = {
    "fout": lambda: kernel_cases.fout(2500, 200, 200, CORES, 11),
    "kpre": lambda: kernel_cases.kpre(1280, 736, 720, 1600, "uint32", CORES, 11, swap=True),
    "epi-split": lambda: kernel_cases.epi(6400, 1, ["main", "high", "low"], CORES, 11),
    "epi-classes": lambda: kernel_cases.epi_classes(320, 20, CORES, 11),
    "pairmap": lambda: kernel_cases.pairmap(1, 8, 6, 58, 100, 32, CORES, 11),
    "sek": lambda: kernel_cases.sek(36, 2, 36, 36, 11),
}


def row(work, measured, baseline, figure, most=None, least=None):
    """Returns whether the target, if there is one, is met."""
    met = (most is None or figure <= most) and (least is None or figure >= least)
    target = f"at most {most:g}" if most else f"at least {least:g}" if least else ""
    print(f"{work:<38}{measured:>10}{baseline:>11}{figure:>9.2f}   {target:<14}"
          f"{'' if met else 'MISSED'}".rstrip(), flush=True)
    return met


def run(case, *flags):
    folder = HERE if "loops.cpp" in case.read_text() else ROOT / "kernels"
    return [CRADLE, "run", case, "--kernel-path", folder, *flags]


def loop_case(bench, loop, rounds, cores="all"):
    tiles = {"dtype": "uint32", "shape": [64, 512], "data": {"random": 1}}
    configs = ["reader", "writer"] if loop == HAND_OVER else ["reader"]
    args = [{"core_ranges": cores, "args": [loop, rounds, "i"]}]
    return bench.case(
        tensors={"in_l1": {**tiles, "memory": "l1"}, "in_dram": tiles,
                 "out": {"dtype": "uint32", "shape": [CORES, 512]}},
        cbs=[cb(0, 2048, 2 if loop == HAND_OVER else 64, cores)],
        kernels=[kernel("loops.cpp", config, cores, ["in_l1", "in_dram", "out"], runtime_args=args)
                 for config in configs])


def bare_seconds(bench, rounds, work):
    return (bare_qemu(bench.folder, rounds, work=work) - bare_qemu(bench.folder, 1)) / rounds


def round_seconds(bench):
    return bare_seconds(bench, 100_000_000, "integer_rounds")


def loops(bench):
    """Cost of a round, in rounds of the integer loop on bare QEMU; start-up is subtracted."""
    unit, copy = round_seconds(bench), bare_seconds(bench, 1_000_000, "tile_copies")
    yield row("2 KiB copy on bare QEMU", f"{copy * 1e9:.1f} ns", f"{unit * 1e9:.1f} ns",
              copy / unit)
    for work, loop, rounds, cores, targets in [
            ("integer round, 110 cores", INTEGER, 1_000_000, CORES, (4, 1.2)),
            ("32 B L1 read, 110 cores", SMALL_READS, 128_000, CORES, (35, 8)),
            ("2 KiB DRAM read, 110 cores", TILE_READS, 19_200, CORES, (53, 25)),
            ("tile, reader to writer, 110 cores", HAND_OVER, 2_000, CORES, (700, None)),
            ("tile, reader to writer, 1 core", HAND_OVER, 200_000, 1, (None, None))]:
        grid = "all" if cores == CORES else [[0, 0, 0, 0]]
        for name, flags, target in zip((work, f"  with {UNCHECKED}"), ([], [UNCHECKED]), targets):
            short, long = (seconds(run(loop_case(bench, loop, 64 + n, grid), *flags), 3)
                           for n in (0, rounds))
            each = (long - short) / (rounds * cores)
            yield row(name, f"{each * 1e9:.1f} ns", f"{unit * 1e9:.1f} ns", each / unit, target)


def tile_case(bench, work, fidelity, rounds):
    operands = {"dtype": "bfloat16", "shape": [CORES * BLOCK * 32, 32], "layout": "tile",
                "memory": "host", "data": {"random": 1}}
    return bench.case(
        tensors={"cb0": operands, "cb1": operands},
        cbs=[cb(index, 2048, pages, "all", "bfloat16")
             for index, pages in [(0, BLOCK), (1, BLOCK), (16, 2 * BLOCK)]],
        kernels=[kernel(str(HERE / "tiles.cpp"), {"compute": {"math_fidelity": fidelity}}, "all",
                        compile_time_args=[work], runtime_args=[rounds])],
        stand_ins=[{"feed": index, "tensor": f"cb{index}", "core_ranges": "all"}
                   for index in (0, 1)])


def add_case(bench, tiles):
    """The program of kernels/add, on every core."""
    tensor = {"dtype": "bfloat16", "shape": [32, 32 * tiles], "layout": "tile"}
    share = [{"split_start": tiles}, {"split_count": tiles}]

    def mover(role, *names):
        return {"kernel_source": f"{role}.cpp", "config": role, "core_ranges": "all",
                "compile_time_args": [{"accessor": name} for name in names],
                "runtime_args": [*({"address": name} for name in names), *share]}

    return bench.case(
        kernel_paths=[str(ROOT / "kernels" / "add")],
        tensors={"a": {**tensor, "data": {"fill": 1}}, "b": {**tensor, "data": {"fill": 2}},
                 "sum": tensor},
        cbs=[cb(index, 2048, 2, "all", "bfloat16") for index in (0, 1, 16)],
        kernels=[mover("reader", "a", "b"), mover("writer", "sum"),
                 kernel("compute.cpp", "compute", "all", runtime_args=share[1:])])


def tiles(bench):
    """Cost of a bfloat16 tile on 110 cores, in the same rounds."""
    unit = round_seconds(bench)

    def cost(name, case_of, count, most=None):
        for label, flags, target in (name, [], most), (f"  with {UNCHECKED}", [UNCHECKED], None):
            short, long = (seconds([CRADLE, "run", case_of(1 + n), *flags], 3) for n in (0, count))
            each = (long - short) / (count * BLOCK * CORES)
            yield row(label, f"{each * 1e6:.2f} us", f"{unit * 1e9:.1f} ns", each / unit, target)

    for name, work, fidelity, rounds, most in [
            ("matmul, LoFi", MATMUL, "LoFi", 200, 1470),
            ("matmul, HiFi4", MATMUL, "HiFi4", 100, 5500),
            ("add", ADD, "HiFi4", 400, 580), ("copy and exp", EXPONENTIAL, "HiFi4", 100, None)]:
        yield from cost(name, partial(tile_case, bench, work, fidelity), rounds, most)
    yield from cost("reader, add and writer", lambda n: add_case(bench, n * BLOCK * CORES), 40)


def edit_seconds(command, source):
    """Unchanged, and after an edit."""
    edits = itertools.count()

    def change():
        with open(source, "a") as text:
            text.write(f"// {next(edits)}\n")

    return seconds(command, 10), seconds(command, before=change)


def edit(bench):
    """One core: as a multiple of bare QEMU's start and exit, then the seconds that an edit adds."""
    command = run(kernel_cases.fout(9, 3, 50, 1, 1).write(bench))
    sources = shutil.copytree(ROOT / "kernels", bench.folder / "kernels")
    command[-1] = sources
    bare = bare_qemu(bench.folder, 1)
    cached, edited = edit_seconds(command, sources / "fout_writer.cpp")
    yield row("nothing changed", f"{cached:.3f} s", f"{bare:.3f} s", cached / bare, 2)
    yield row("kernel just edited", f"{edited:.3f} s", f"{cached:.3f} s", edited - cached, 0.4)
    cached, edited = edit_seconds([CRADLE, "run", sources / "softmax" / "softmax.yaml"],
                                  sources / "softmax" / "compute.cpp")
    yield row("compute kernel just edited", f"{edited:.3f} s", f"{cached:.3f} s",
              edited - cached, 0.9)


def tensor_bytes(case):
    return sum(array.nbytes for array in case.arrays.values())


def full(bench):
    """Full-size cases: against an unchecked run, the memory allowed, and 220 bare harts."""
    bare = bare_qemu(bench.folder, 1, harts=220)
    for name, make in FULL_SIZE.items():
        case = make()
        command = run(case.write(bench))
        checked, unchecked = seconds(command, 3), seconds([*command, UNCHECKED], 3)
        peak, allowed = peak_bytes(command), 200 * MB + 3 * tensor_bytes(case)
        yield row(name, f"{checked:.2f} s", f"{unchecked:.2f} s", checked / unchecked, 2)
        yield row("  peak memory", f"{peak / MB:.0f} MB", f"{allowed / MB:.0f} MB",
                  peak / allowed, 1)
        yield row(f"  with {UNCHECKED}", f"{unchecked:.2f} s", f"{bare:.2f} s",
                  unchecked / bare, 4)


def scale(bench):
    """Ten times the work, against once."""
    def data(times):
        return kernel_cases.epi(2500 * times, 1, ["main", "high", "low"], CORES, 11).write(bench)

    def transfers(times):
        return loop_case(bench, SMALL_READS, 6400 * times)

    for make, flags in itertools.product([data, transfers], [[], [UNCHECKED]]):
        commands = (run(make(times), *flags) for times in (1, 10))
        (time1, peak1), (time10, peak10) = ((seconds(c, 1), peak_bytes(c)) for c in commands)
        work = " ".join([f"10x the {make.__name__}", *flags])
        yield row(work, f"{time10:.2f} s", f"{time1:.2f} s", time10 / time1, 11)
        yield row("  peak memory", f"{peak10 / MB:.0f} MB", f"{peak1 / MB:.0f} MB",
                  peak10 / peak1, 11)
    yield from itertools.starmap(row, whole.scale(bench))


def estimate(bench):
    """--estimate, against a plain run; and with ten times the packets, against once."""
    for name, make in FULL_SIZE.items():
        command = run(make().write(bench))
        plain, estimated = seconds(command, 3), seconds([*command, "--estimate"], 3)
        yield row(name, f"{estimated:.2f} s", f"{plain:.2f} s", estimated / plain, 3)
    once, tenfold = (seconds(run(loop_case(bench, TILE_READS, 1920 * times), "--estimate"), 1)
                     for times in (1, 10))
    yield row("10x the packets", f"{tenfold:.2f} s", f"{once:.2f} s", tenfold / once, 11)


def programs(bench):
    """From command to verdict on 110 cores: against an unchecked run, and ttsim's tile work."""
    return itertools.starmap(row, whole.programs(bench))


def endless(bench):
    """The time until an endless loop is reported on 110 cores, against one core."""
    return itertools.starmap(row, whole.endless(bench))


def parallel(bench):
    """`cradle test` on two processors, against one."""
    processors = sorted(os.sched_getaffinity(0))
    if len(processors) < 2:
        print("not measured: this machine has one processor")
        return
    for copy in range(4):
        shutil.copytree(ROOT / "kernels", bench.folder / str(copy))
    one, two = (seconds(["taskset", "-c", ",".join(map(str, processors[:n])),
                         CRADLE, "test", bench.folder], 2) for n in (1, 2))
    yield row("speed-up", f"{two:.2f} s", f"{one:.2f} s", one / two, least=1.7)


def best(work, runs=5):
    return min(timeit.repeat(work, number=1, repeat=runs))


def python(bench):
    """Allocation, against a tenth as many tensors; a launch, against one with no idle tensor."""
    def allocate(count):
        with ttnn.manage_device() as device:
            return [tile(device) for _ in range(count)]

    few, many = (best(lambda: allocate(count)) for count in (200, 2000))
    yield row("allocate 2,000 tensors", f"{many:.3f} s", f"{few:.3f} s", many / few, 13)
    for sanitize in True, False:
        with ttnn.manage_device(sanitize=sanitize) as device:
            source = tile(device, VALUES[:32])
            launch = probe(MOVE, source, tile(device))
            alone = best(lambda: ttnn.generic_op(*launch), 20)
            idle = tile(device, np.ones([8192, 8192], np.uint32))
            beside = best(lambda: ttnn.generic_op(*launch), 20)
            idle.deallocate()
        yield row("launch beside 256 MiB" + " (unchecked)" * (not sanitize), f"{beside:.3f} s",
                  f"{alone:.3f} s", beside / alone, 1.3)


def launches(bench):
    """A launch on an open device, as a multiple of bare QEMU's start and exit."""
    return (row(*figures) for figures in relaunch.measure(bench))


def main(names):
    sections = {each.__name__: each
                for each in (loops, tiles, edit, full, programs, scale, endless, parallel, python,
                             launches, estimate)}
    if unknown := set(names) - set(sections):
        sys.exit(f"no such section: {', '.join(unknown)}; there are {', '.join(sections)}")
    print(f"{'':<38}{'measured':>10}{'baseline':>11}{'figure':>9}   target")
    results = []
    for name in names or sections:
        print(f"\n{name}: {sections[name].__doc__}")
        with tempfile.TemporaryDirectory() as folder:
            results += sections[name](Workbench(Path(folder)))
    print(f"\n{results.count(False)} of the targets missed")


if __name__ == "__main__":
    main(sys.argv[1:])
