"""Takes each barrier, wait, init and the like out of the kernels in kernels/ in turn. Cradle must
notice."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from kernel_cases import KERNELS, epi, epi_classes, fout, kpre, pairmap, sek
from program_cases import add, layer_norm, matmul, softmax, squeeze_excite

CALL = re.compile(r"""\b(noc_\w+_barrier | noc_\w+_flushed | \w+_wait\w* | cb_reserve_back
                       | tile_regs_\w+ | \w+_(?:un)?init\w* | \w+_hw_startup | \w*reconfig_\w+)
                      (?:<.*>)? \(.*\);""", re.VERBOSE)
FUNCTION = re.compile(r"\s*(?:FORCE_INLINE |static )?(?:void|uint32_t) (\w+)\(")

# The cases that a file's mutants face. Each goes round its buffers more than once.
CASES = {
    "fout_writer.cpp": [lambda: fout(7, 3, 40, 2, 2)],
    "epi_writer.cpp": [lambda: epi(5, 1, ["main"], 1, 1), lambda: epi_classes(3, 2, 1, 1)],
    "kpre_writer.cpp": [lambda: kpre(14, 9, 8, 20, "uint32", 1, 1),
                        lambda: kpre(14, 4, 3, 20, None, 1, 1)],
    "pairmap.cpp": [lambda: pairmap(1, 2, 1, 3, 7, 4, 1, 1)],
    "sek_reader.cpp": [lambda: sek(2, 1, 2, 1, 1)],
}

# The same for a folder's.
PROGRAMS = {
    "add": add,
    "layer_norm": lambda: layer_norm(32 * 9, 64),
    "matmul": lambda: matmul(64, 128, 64, 1),
    "softmax": lambda: softmax(160, 72),
    "squeeze_excite": lambda: squeeze_excite(1, 1, 3, 1),
}

ALREADY_SENT = "a flush has sent every write, which is all that a kernel's exit asks"
FILLED_ONCE = "the buffer is filled once, from empty"
IMPLIED = "the other side hands over another buffer after this one, and that one is waited for"
NO_CONSTANTS = "in this mode the function reads nothing that its init sets"
HARMLESS = {
    "epi_writer.cpp kernel_main noc_async_write_barrier": ALREADY_SENT,
    "pairmap.cpp kernel_main noc_async_write_barrier": ALREADY_SENT,
    "copy/writer.cpp kernel_main noc_async_write_barrier": ALREADY_SENT,
    "add/writer.cpp kernel_main noc_async_write_barrier": ALREADY_SENT,
    "sek_reader.cpp start_reading cb_reserve_back": FILLED_ONCE,
    "matmul/compute.cpp kernel_main cb_reserve_back": FILLED_ONCE,
    "softmax/reader.cpp push_scaler cb_reserve_back": FILLED_ONCE,
    "layer_norm/reader.cpp push_ones cb_reserve_back": FILLED_ONCE,
    "add/reader.cpp kernel_main cb_reserve_back": IMPLIED,
    "add/compute.cpp kernel_main cb_wait_front": IMPLIED,
    "layer_norm/compute.cpp kernel_main cb_wait_front": IMPLIED,
    "layer_norm/compute.cpp kernel_main cb_wait_front 2": IMPLIED,
    "layer_norm/compute.cpp kernel_main cb_wait_front 3": IMPLIED,
    "softmax/compute.cpp kernel_main cb_wait_front": IMPLIED,
    "squeeze_excite/compute.cpp run_layer cb_wait_front 2": IMPLIED,
    "layer_norm/compute.cpp push_means binop_with_scalar_tile_init": NO_CONSTANTS,
    "softmax/compute.cpp exponentiate exp_tile_init": NO_CONSTANTS,
    "softmax/compute.cpp normalize recip_tile_init": NO_CONSTANTS,
    "squeeze_excite/compute.cpp kernel_main relu_tile_init": NO_CONSTANTS,
    "matmul/compute.cpp kernel_main pack_reconfig_l1_acc 2": "no pack follows",
    "matmul/multicast.h send noc_async_write_barrier": "the semaphore takes the block's route, "
                                                       "which only --strict does not trust",
    "matmul/multicast.h finish noc_async_atomic_barrier": "each block shows that the sender had "
                                                          "the increment before it",
}

# These leave a legal kernel that computes something else.
ONLY_WRONG = {"matmul/compute.cpp kernel_main pack_reconfig_l1_acc"}


@dataclass
class Mutant:
    name: str
    file: Path
    text: str


def mutants():
    """A call that a function repeats is numbered from the second on."""
    for path in sorted([*KERNELS.rglob("*.cpp"), *KERNELS.rglob("*.h")]):
        file, lines = path.relative_to(KERNELS), path.read_text().splitlines(keepends=True)
        function, names = None, []
        for number, line in enumerate(lines):
            if opening := FUNCTION.match(line):
                function = opening[1]
            if call := CALL.search(line):
                names.append(name := f"{file} {function} {call[1]}")
                text = "".join([*lines[:number], CALL.sub(";", line), *lines[number + 1:]])
                yield Mutant(f"{name} {names.count(name)}".removesuffix(" 1"), file, text)


def findings_of(mutant, bench):
    folder = shutil.copytree(KERNELS, bench.folder / "kernels")
    (folder / mutant.file).write_text(mutant.text)
    if mutant.file.parent.name == "copy":
        runs = [[folder / "copy" / "copy.yaml"]]
    elif mutant.file.parent.name in PROGRAMS:
        runs = [[PROGRAMS[mutant.file.parent.name]().write(bench, folder)]]
    else:
        runs = ([build().write(bench), "--kernel-path", folder]
                for build in CASES[mutant.file.name])
    for arguments in runs:
        result = bench.run(*arguments)
        assert result.status in (0, 1), result.output
        if result.findings:
            return result.findings
    return []


@pytest.mark.parametrize("mutant", mutants(), ids=lambda mutant: mutant.name)
def test_a_mutant_is_caught_in_its_file_or_is_harmless(bench, mutant):
    findings = findings_of(mutant, bench)
    if mutant.name in HARMLESS:
        assert findings == []
    elif mutant.name in ONLY_WRONG:
        assert [finding["kind"] for finding in findings] == ["mismatch"]
    else:
        assert any(place["file"].endswith(str(mutant.file)) for finding in findings
                   if finding["kind"] != "mismatch" for place in finding["places"]), findings


@pytest.mark.parametrize("file", CASES)
def test_the_kernel_itself_is_clean(bench, file):
    for build in CASES[file]:
        bench.run(build().write(bench), "--kernel-path", KERNELS).assert_clean()


@pytest.mark.parametrize("folder", PROGRAMS)
def test_the_program_itself_is_clean(bench, folder):
    bench.run(PROGRAMS[folder]().write(bench)).assert_clean()


def test_every_kernel_has_mutants_and_every_excuse_its_mutant():
    made = list(mutants())
    unchanged = set(KERNELS.rglob("*.cpp")) - {KERNELS / mutant.file for mutant in made}
    assert unchanged == {KERNELS / "matmul/reader.cpp"}  # its waits are in multicast.h
    assert {*HARMLESS, *ONLY_WRONG} <= {mutant.name for mutant in made}
