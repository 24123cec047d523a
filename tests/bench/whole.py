"""The benchmark's whole programs and endless loops. Each section yields the arguments of rows."""

import json
import time

import numpy as np

import program_cases
from harness import CRADLE, ONE_CORE, cb, kernel
from meters import HERE, peak_bytes, seconds

CORES = 110
TTSIM_PRODUCT_SECONDS = 473e-6  # of two tiles at HiFi4
COUNTER, READS, PAGES, L1_COUNTER = range(4)


def on_every_core(bench, program, **tolerance):
    """With its arrays in float32, as a model has them."""
    program.arrays = {name: array.astype(np.float32) for name, array in program.arrays.items()}
    case = json.loads(program.write(bench).read_text())
    for entry in case["cbs"] + case["kernels"]:
        entry["core_ranges"] = "all"
        if "compute" in entry.get("config", {}):
            entry["config"]["compute"]["math_fidelity"] = "HiFi4"
    if tolerance:
        case["tensors"]["output"]["expect"].update(tolerance)
    return [CRADLE, "run", bench.case(**case)]


def matmul(bench, m=1024):
    return on_every_core(bench, program_cases.matmul(m, 1024, 1024, 2))


def softmax(bench, rows=1):
    """In rows this wide, some elements are just over 1% off."""
    return on_every_core(bench, program_cases.softmax(32 * CORES * rows, 1024), rtol=0.02)


def layer_norm(bench, rows=1):
    return on_every_core(bench, program_cases.layer_norm(32 * CORES * rows, 1024))


def programs(bench):
    for name, make in [("matmul, 1024 cubed", matmul), ("softmax, 3520 x 1024", softmax),
                       ("layer norm, 3520 x 1024", layer_norm)]:
        command = make(bench)
        checked, unchecked = seconds(command, 3), seconds([*command, "--no-sanitize"], 3)
        yield name, f"{checked:.2f} s", f"{unchecked:.2f} s", checked / unchecked, 2
        if make is matmul:
            ttsim = 32**3 * TTSIM_PRODUCT_SECONDS
            yield "  against ttsim", f"{checked:.2f} s", f"{ttsim:.1f} s", checked / ttsim, 0.1


def scale(bench):
    for name, make, once in ("matmul", matmul, 1024), ("layer norm", layer_norm, 1):
        commands = (make(bench, once * times) for times in (1, 10))
        (time1, peak1), (time10, peak10) = ((seconds(c, 1), peak_bytes(c)) for c in commands)
        yield f"10x the {name}", f"{time10:.2f} s", f"{time1:.2f} s", time10 / time1, 11
        yield "  peak memory", f"{peak10 / 1e6:.0f} MB", f"{peak1 / 1e6:.0f} MB", peak10 / peak1, 11


def endless_case(bench, loop, cores):
    if loop is None:
        return bench.case(cbs=[cb(index, 2048, 1, cores, "bfloat16") for index in (0, 1, 16)],
                          kernels=[kernel(str(HERE / "endless_tiles.cpp"), "compute", cores),
                                   kernel(str(HERE / "two_tiles.cpp"), "reader", cores)])
    return bench.case(cbs=[cb(0, 64, 1, cores)],
                      kernels=[kernel(str(HERE / "endless.cpp"), "reader", cores,
                                      compile_time_args=[loop], runtime_args=[1])])


def seconds_to_limit(bench, case):
    bench.run(case, "--instruction-limit", 10**6)  # fills the caches
    start = time.perf_counter()
    result = bench.run(case)
    assert result.kinds == {"instruction-limit"}, result.output
    return time.perf_counter() - start


def endless(bench):
    for name, loop in [("counter", COUNTER), ("counter in L1", L1_COUNTER), ("reads", READS),
                       ("pushes and pops", PAGES), ("add_tiles", None)]:
        one, every = (seconds_to_limit(bench, endless_case(bench, loop, cores))
                      for cores in (ONE_CORE, "all"))
        yield name, f"{every:.1f} s", f"{one:.1f} s", every / one, 1.5
