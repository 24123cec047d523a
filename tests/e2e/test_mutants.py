"""Takes each barrier, flush and wait out of the kernels in kernels/ in turn. Cradle must notice."""

import re
import shutil
from dataclasses import dataclass

import pytest

from kernel_cases import KERNELS, epi, epi_classes, fout, kpre, pairmap, sek

WAIT = re.compile(r"\b(noc_\w+_barrier|noc_\w+_flushed|\w+_wait\w*|cb_reserve_back)\(.*\);")
FUNCTION = re.compile(r"\s*(?:FORCE_INLINE )?(?:void|uint32_t) (\w+)\(")

# The cases that a file's mutants face. Each goes round its buffers more than once.
CASES = {
    "fout_writer.cpp": [lambda: fout(7, 3, 40, 2, 2)],
    "epi_writer.cpp": [lambda: epi(5, 1, ["main"], 1, 1), lambda: epi_classes(3, 2, 1, 1)],
    "kpre_writer.cpp": [lambda: kpre(14, 9, 8, 20, "uint32", 1, 1),
                        lambda: kpre(14, 4, 3, 20, None, 1, 1)],
    "pairmap.cpp": [lambda: pairmap(1, 2, 1, 3, 7, 4, 1, 1)],
    "sek_reader.cpp": [lambda: sek(2, 1, 2, 1, 1)],
}

ALREADY_SENT = "a flush has sent every write, which is all that a kernel's exit asks"
HARMLESS = {
    "epi_writer.cpp kernel_main noc_async_write_barrier": ALREADY_SENT,
    "pairmap.cpp kernel_main noc_async_write_barrier": ALREADY_SENT,
    "writer.cpp kernel_main noc_async_write_barrier": ALREADY_SENT,
    "sek_reader.cpp start_reading cb_reserve_back": "each buffer is filled once, from empty",
}


@dataclass
class Mutant:
    name: str
    file: str
    text: str


def mutants():
    for path in sorted([*KERNELS.rglob("*.cpp"), *KERNELS.rglob("*.h")]):
        lines = path.read_text().splitlines(keepends=True)
        function = None
        for number, line in enumerate(lines):
            if opening := FUNCTION.match(line):
                function = opening[1]
            if wait := WAIT.search(line):
                text = "".join([*lines[:number], WAIT.sub(";", line), *lines[number + 1:]])
                yield Mutant(f"{path.name} {function} {wait[1]}", path.relative_to(KERNELS), text)


def findings_of(mutant, bench):
    folder = shutil.copytree(KERNELS, bench.folder / "kernels")
    (folder / mutant.file).write_text(mutant.text)
    if mutant.file.parent.name == "copy":
        cases = [folder / "copy" / "copy.yaml"]
    else:
        cases = (build().write(bench) for build in CASES[mutant.file.name])
    for case in cases:
        result = bench.run(case, "--kernel-path", folder)
        assert result.status in (0, 1), result.output
        if result.findings:
            return result.findings
    return []


@pytest.mark.parametrize("mutant", mutants(), ids=lambda mutant: mutant.name)
def test_a_mutant_is_caught_in_its_file_or_is_harmless(bench, mutant):
    findings = findings_of(mutant, bench)
    if mutant.name in HARMLESS:
        assert findings == []
    else:
        assert any(place["file"].endswith(mutant.file.name) for finding in findings
                   if finding["kind"] != "mismatch" for place in finding["places"]), findings


@pytest.mark.parametrize("file", CASES)
def test_the_kernel_itself_is_clean(bench, file):
    for build in CASES[file]:
        bench.run(build().write(bench), "--kernel-path", KERNELS).assert_clean()


def test_every_kernel_has_mutants_and_every_excuse_its_mutant():
    names = [mutant.name for mutant in mutants()]
    assert {name.split()[0] for name in names} >= {path.name for path in KERNELS.rglob("*.cpp")}
    assert all(names.count(name) == 1 for name in HARMLESS)
