"""Scripted sessions of `cradle debug`, and the case that most of them run."""

import re
import subprocess
from dataclasses import dataclass

import numpy as np

from harness import CRADLE, ONE_CORE, ROOT, cb, kernel

KERNELS = ROOT / "tests" / "e2e" / "debug"
BUGS = ["none", "short", "asserts", "stores", "jumps", "spins", "endless", "no barrier",
        "open read", "wrong page"]
# Core 3,2 is the 26th, and each core copies three tiles.
CHOSEN = ("--core", "3,2", "--risc", "ncrisc")
FIRST_PAGE = 75
TILES = np.arange(330 * 32 * 32, dtype=np.uint32).reshape(330, 32, 32)


def line(label, file="reader.cpp"):
    lines = (KERNELS / file).read_text().splitlines()
    return next(n for n, text in enumerate(lines, 1) if text.endswith(f"// {label}"))


def copy_case(bench, bug="none", cores="all"):
    """`bug` is planted on core 3,2 alone."""
    tensor = {"dtype": "uint32", "shape": list(TILES.shape), "layout": "tile"}
    arguments = [{"core_ranges": cores, "args": ["3 * (11 * y + x)", 0]},
                 {"core": [3, 2], "args": [FIRST_PAGE, BUGS.index(bug)]}]
    expectation = {"expect": {"tensor": "source"}} if cores == "all" else {}
    return bench.case(
        kernel_paths=[str(KERNELS)],
        tensors={"source": {**tensor, "data": {"arange": 0}}, "target": {**tensor, **expectation}},
        cbs=[cb(0, 4096, 1, cores), cb(1, 4096, 1, cores)],
        semaphores=[{"id": 2, "core_ranges": cores, "initial_value": 7}],
        kernels=[kernel("reader.cpp", "reader", cores, ["source"], runtime_args=arguments),
                 kernel("writer.cpp", "writer", cores, ["target"], runtime_args=arguments)])


def source_lines(text):
    """The numbers of the lines that gdb lists."""
    return [int(n) for n in re.findall(r"^(?:0x\w+\t)?(\d+)\t", text, re.MULTILINE)]


@dataclass
class Transcript:
    status: int
    greeting: str
    answers: list  # one for each command

    @property
    def lines(self):
        return source_lines("".join(self.answers))


def debug(case, flags, *commands, **options):
    script = [word for command in commands for word in ("-ex", r"echo \f", "-ex", command)]
    done = subprocess.run([CRADLE, "debug", case, *map(str, flags), "--", "-nx", "-batch", *script],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300,
                          **options)
    print(done.stdout)  # pytest shows it on failure
    assert "Python Exception" not in done.stdout and "Traceback" not in done.stdout
    greeting, *answers = done.stdout.split("\f")
    return Transcript(done.returncode, greeting, answers)


ADD_BUGS = ["none", "wrong init", "no operands", "race", "empty tile", "asserts", "no mail",
            "late empty tile"]
# Four tiles each, whose sums bfloat16 holds exactly.
LEFT, RIGHT = np.random.default_rng(1).integers(-60, 60, (2, 4, 32, 32))


def fed_tiles(bench, index, values, dtype="bfloat16", **more):
    """A host tensor, the buffer that it is fed into, and the stand-in that does so."""
    name, page_bytes = f"in{index}", values[0].size * (4 if "32" in dtype else 2)
    tensor = {"dtype": dtype, "layout": "tile", "memory": "host", **more,
              "data": bench.array(name, values)}
    return ({name: tensor}, cb(index, page_bytes, 2, data_format=dtype, **more),
            {"feed": index, "tensor": name, "core_ranges": ONE_CORE})


def compute_case(bench, source, inputs, arguments=(), expected=None, config="compute", **keys):
    """One core with nothing but a compute kernel, which packs into buffer 16."""
    tensors = {name: tensor for entry, _, _ in inputs for name, tensor in entry.items()}
    stand_ins = [feed for _, _, feed in inputs]
    if expected is not None:
        tensors["sums"] = {"dtype": "bfloat16", "layout": "tile", "memory": "host",
                           "shape": list(expected.shape), "expect": bench.array("sums", expected)}
        stand_ins.append({"drain": 16, "tensor": "sums", "core_ranges": ONE_CORE})
    return bench.case(
        tensors=tensors, stand_ins=stand_ins, **keys,
        cbs=[*(buffer for _, buffer, _ in inputs), cb(16, 2048, 2, data_format="bfloat16")],
        kernels=[kernel(str(source), config, runtime_args=list(arguments))])


def add_case(bench, bug="none", source=KERNELS / "add.cpp", **keys):
    inputs = [fed_tiles(bench, 0, LEFT), fed_tiles(bench, 1, RIGHT)]
    return compute_case(bench, source, inputs, [len(LEFT), ADD_BUGS.index(bug)], LEFT + RIGHT,
                        **keys)


def formats_case(bench):
    """Returns the case, and what it puts in each tile of DST."""
    values = np.arange(1024).reshape(1, 32, 32)
    floats, signed, unsigned = values % 128 - 3.5, (values - 500) * 4_000_001, values * 4_000_001
    inputs = [fed_tiles(bench, 0, floats, "float32"), fed_tiles(bench, 1, signed, "int32"),
              fed_tiles(bench, 2, unsigned, "uint32")]
    case = compute_case(bench, KERNELS / "formats.cpp", inputs,
                        config={"compute": {"fp32_dest_acc_en": True}})
    return case, [floats[0], signed[0], unsigned[0], floats[0].astype(int)]
