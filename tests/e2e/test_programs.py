"""The whole programs in kernels/, against their NumPy models: on awkward shapes, on every board."""

import numpy as np
import pytest

from kernel_cases import KERNELS
from program_cases import data_files, layer_norm, matmul, shipped, softmax, squeeze_excite

SHAPES = {
    "matmul, uneven parts and a short last block": (lambda: matmul(600, 150, 330, 2), "n150"),
    "matmul, cores without work": (lambda: matmul(96, 96, 64, 1), "p100"),
    "matmul, one column of cores": (lambda: matmul(64, 32, 32, 4), "p150"),
    "softmax, whole tiles": (lambda: softmax(64, 64), "p100"),
    "softmax, narrower than a face, a core without work": (lambda: softmax(30, 5), "n150"),
    "softmax, ragged in the right faces": (lambda: softmax(200, 347), "p150"),
    "layer_norm, one tile, a core without work": (lambda: layer_norm(20, 32), "n150"),
    "layer_norm, wide rows": (lambda: layer_norm(100, 1024), "p100"),
    "squeeze_excite, cores without columns": (lambda: squeeze_excite(3, 2, 2, 4), "n150"),
    "squeeze_excite, uneven columns": (lambda: squeeze_excite(2, 3, 7, 2), "p100"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_program_agrees_with_its_model(bench, shape):
    build, device = SHAPES[shape]
    bench.run(build().write(bench, device=device)).assert_clean()


@pytest.mark.parametrize("name", [program.name for program in shipped()])
def test_a_program_is_clean_under_a_seed_and_strict(bench, name):
    bench.run(KERNELS / name / f"{name}.yaml", "--seed", 1, "--strict").assert_clean()


def test_matmul_cuts_a_large_part_into_subblocks(bench):
    case = matmul(160, 224, 352, 3).write(bench, grid=[2, 2])
    bench.run(case, "--seed", 3).assert_clean()


@pytest.mark.parametrize("device, cores", [("p150", 110), ("p100", 110), ("n150", 64)])
def test_matmul_multicasts_to_the_whole_board(bench, device, cores):
    result = bench.run(KERNELS / "matmul" / "matmul.yaml", "--device", device)
    result.assert_clean()
    assert f"{5 * cores} RISCs ran" in result.output


def test_the_data_files_and_constants_are_what_the_models_give():
    files = data_files()
    assert set(files) == set(KERNELS.glob("*/*.npy"))
    for path, array in files.items():
        rtol = 2**-10 if path.stem in ("output", "gates") else 0  # exp() differs between machines
        np.testing.assert_allclose(np.load(path), array, rtol=rtol, err_msg=path.name)
    for program in shipped():
        assert program.constants.items() <= program.case().get("constants", {}).items()
