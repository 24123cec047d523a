"""Cases over the kernels of e2e/kernels/timing, and what to read from their estimates."""

from harness import ONE_CORE, TEST_KERNELS, cb, kernel

KERNELS = TEST_KERNELS / "timing"
WRITE, READ, READ_BANK, WRITE_BANK, MULTICAST, LINKED, FLUSHED, TAGGED, RANDOM = range(9)


def source(name):
    return str(KERNELS / name)


def copy_program(block=1, depth=2, cores=ONE_CORE, tiles=64, nocs=(0, 1)):
    args = [block, {"split_start": tiles}, {"split_count": tiles}]
    configs = [{"processor": risc, "noc": noc} for risc, noc in zip(("ncrisc", "brisc"), nocs)]
    return {"cbs": [{**cb(0, 2048, 1, cores, "bfloat16"), "total_size": f"2048 * {depth}"}],
            "kernels": [kernel(source("mover.cpp"), config, cores, [name], runtime_args=args,
                               compile_time_args=[name == "a"])
                        for config, name in zip(configs, "ab")]}


def copy_tensors(tiles=64):
    tensor = {"dtype": "bfloat16", "shape": [32, 32 * tiles], "layout": "tile"}
    return {"a": {**tensor, "data": {"random": 1}}, "b": {**tensor, "expect": {"tensor": "a"}}}


def copy(bench, tiles=64, device="p150", **program):
    return bench.case(device=device, tensors=copy_tensors(tiles),
                      **copy_program(tiles=tiles, **program))


def traffic(bench, pattern, count, size, peer=(1, 0), cores=ONE_CORE, configs=("reader",), flags=(),
            **keys):
    """The report. Its transfers race, and only their time matters."""
    args = [pattern, count, size, {"noc_xy": list(peer)}]
    case = bench.case(
        cbs=[cb(0, 32768, 1, "all")], **keys,
        tensors={"t": {"dtype": "uint32", "shape": [12, 2048], "data": {"fill": 0}}},
        kernels=[kernel(source("traffic.cpp"), config, cores, ["t"], runtime_args=args)
                 for config in configs])
    return estimated(bench, case, "--no-sanitize", *flags)


def estimated(bench, case, *flags):
    """The report of a clean run."""
    result = bench.run(case, "--estimate", *flags)
    result.assert_clean()
    return result.report


def zones(report, risc=0):
    return {zone["name"]: zone["cycles"] for zone in report["riscs"][risc]["zones"]}


def launch_of(report):
    [launch] = report["estimate"]["programs"]
    return launch
