"""The kernels in kernels/, against their NumPy models: on awkward shapes, and on every board."""

import json
import re

import numpy as np
import pytest

from harness import cradle, kernel_text
from kernel_cases import KERNELS, data_files, epi, epi_classes, fout, kpre, pairmap, sek

SHAPES = {
    "fout, 7 banks, padding in all four faces": lambda: fout(5, 2, 37, 4, 3, "p100"),
    "fout, 12 banks, padding in the lower faces": lambda: fout(4, 3, 27, 2, 1, "n150"),
    "fout, rows in L1, cores without work": lambda: fout(1, 1, 48, 5, 2, rows_memory="l1"),
    "epi, units of three bfloat16 tiles": lambda: epi(7, 3, ["main"], 3, 2, "n150", "bfloat16"),
    "epi, only the terms": lambda: epi(4, 1, ["high", "low"], 5, 5, "p100"),
    "epi, classes in odd pages": lambda: epi_classes(9, 5, 4, 3),
    "epi, classes without Zbb": lambda: epi_classes(42, 1, 2, 1, "n150"),
    "pairmap, from DRAM": lambda: pairmap(2, 3, 2, 3, 11, 5, 5, 2, "n150", "dram"),
    "pairmap, one pixel wide, one page at a time": lambda: pairmap(3, 1, 1, 32, 1, 1, 3, 3, "p100"),
    "pairmap, fewer pages than RISCs": lambda: pairmap(1, 1, 1, 1, 2, 8, 4, 2),
    "sek, cores without columns": lambda: sek(5, 3, 2, 5, 2, "n150"),
    "sek, uneven columns": lambda: sek(3, 2, 11, 3, 3, "p100"),
    "kpre, shards within a row": lambda: kpre(61, 3, 2, 91, "uint16", 7, 3, "n150", swap=True),
    "kpre, enlarging": lambda: kpre(30, 21, 21, 13, "uint32", 2, 2, "p100", scale=(3, 1, 7)),
    "kpre, the widest rows": lambda: kpre(1364, 5, 4, 1706, "uint32", 3, 2, scale=(5, 0, 1)),
    "kpre, no feeding, an empty shard": lambda: kpre(3, 3, 3, 8, None, 4, 4),
}


def run(bench, case):
    return bench.run(case.write(bench), "--kernel-path", KERNELS)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_kernel_agrees_with_its_model(bench, shape):
    run(bench, SHAPES[shape]()).assert_clean()


def test_pairmap_refuses_what_blackhole_cannot_read(bench):
    result = run(bench, pairmap(1, 1, 1, 2, 2, 2, 1, 1, memory="dram"))
    assert result.status == 2 and "put the values in L1" in result.output


def test_kpre_feeds_the_rows_that_compute_is_waiting_for(bench):
    bench.source("compute.cpp", kernel_text("operations/kpre_compute.cpp"))
    case = kpre(8, 9, 9, 12, "uint16", 1, 1)
    case.arrays["output"][:] = 0
    del case.keys["stand_ins"], case.keys["tensors"]["wide"], case.keys["tensors"]["planes"]
    case.kernel("compute.cpp", "stand_in", [], [])
    run(bench, case).assert_clean()


@pytest.mark.quick
def test_the_cases_in_kernels_pass_and_keep_to_their_baseline(tmp_path):
    results = tmp_path / "results.json"
    done = cradle("test", KERNELS, "--baseline", KERNELS / "baseline", "--json", results)
    reports = [case["report"] for case in json.loads(results.read_text())["cases"]]
    assert len(reports) == len(list(KERNELS.rglob("*.yaml")))
    for report in (report for report in reports if report["status"] != "pass"):
        # Another compiler makes other code, but the same traffic and tensors.
        [finding] = report["findings"]
        assert "the baseline's compiler is" in finding["message"], done.stdout
        for note in finding["notes"]:
            assert re.match(r"\S+ (instructions|most_on_a_core|\w+_bytes|opcode\S+):", note)


def test_the_data_files_are_what_the_models_give():
    files = data_files()
    assert set(files) == set((KERNELS / "cases" / "data").iterdir())
    for path, array in files.items():
        np.testing.assert_array_equal(np.load(path), array, err_msg=path.name)
