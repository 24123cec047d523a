"""NumPy models of the whole programs in kernels/, each of which fits its case to a given shape.

Run as a script, this rewrites the data files in the programs' folders.
"""

from dataclasses import dataclass, field

import numpy as np
import yaml

from kernel_cases import KERNELS, noise


def integers(name, most, *shape):
    """From -most to most. Sums of a few hundred of them are exact in bfloat16."""
    return ((noise(name, *shape) >> 8) % (2 * most + 1)).astype(np.int64) - most


def fractions(name, most, *shape):
    """From -most to most, in steps that bfloat16 holds exactly if `most` is a power of two."""
    return integers(name, 128, *shape) * (most / 128)


def stored(dtype, **arrays):
    """In a type that keeps their files small, and changes no value."""
    assert all(np.array_equal(array.astype(dtype), array) for array in arrays.values())
    return {name: array.astype(dtype) for name, array in arrays.items()}


@dataclass
class Program:
    name: str
    arrays: dict
    constants: dict = field(default_factory=dict)

    def case(self):
        return yaml.safe_load((KERNELS / self.name / f"{self.name}.yaml").read_text())

    def write(self, bench, kernels=KERNELS, **keys):
        """The program's own case, with these constants and arrays."""
        for name, array in self.arrays.items():
            bench.array(name, array)
        case = self.case()
        case.setdefault("constants", {}).update(self.constants)
        return bench.case(**case, **keys, kernel_paths=[str(kernels / self.name)])


def add():
    a, b = integers("a", 60, 96, 128), integers("b", 60, 96, 128)
    return Program("add", stored(np.int8, a=a, b=b, sum=a + b))


def matmul(m, k, n, block_depth):
    a, b = integers("a", 1, m, k), integers("b", 1, k, n)
    return Program("matmul", stored(np.int8, a=a, b=b, c=a.astype(float) @ b),
                   {"M": m, "K": k, "N": n, "BLOCK_DEPTH": block_depth})


def softmax(height, width):
    """Every other row is fine-grained and near zero; the rest are far from it."""
    far = 8 * integers("offset", 15, height, 1) + integers("far", 6, height, width) / 2
    rows = np.where(np.arange(height)[:, None] % 2, far, fractions("near", 2, height, width))
    powers = np.exp(rows)
    output = (powers / powers.sum(axis=1, keepdims=True)).astype(np.float16)
    return Program("softmax", {**stored(np.float16, input=rows), "output": output},
                   {"HEIGHT": height, "WIDTH": width})


def layer_norm(height, width):
    """Each row has its own mean and spread. The second is constant."""
    spreads = 2.0 ** integers("spread", 3, height, 1)
    rows = spreads * (integers("mean", 16, height, 1) + integers("input", 32, height, width))
    rows[1] = 3
    gamma, beta = fractions("gamma", 2, 1, width), fractions("beta", 1, 1, width)
    centred = rows - rows.mean(axis=1, keepdims=True)
    output = centred / np.sqrt(rows.var(axis=1, keepdims=True) + 1e-5) * gamma + beta
    arrays = stored(np.float16, input=rows, gamma=gamma, beta=beta)
    return Program("layer_norm", {**arrays, "output": output.astype(np.float16)},
                   {"HEIGHT": height, "WIDTH": width})


def squeeze_excite(inputs, hidden, outputs, cores):
    """A layer's two terms are equally large, so that neither can go missing unnoticed."""
    def layer(number, row, tiles):
        weights = fractions(f"weights{number}", 1 / 4, 2 * row.size, 32 * tiles)
        bias = fractions(f"bias{number}", 1 / 2, 1, 32 * tiles)
        arrays.update(stored(np.float16, **{f"weights{number}": weights, f"bias{number}": bias}))
        return row @ sum(np.vsplit(weights, 2)) + bias

    means = (noise("input", 1, 32 * inputs) >> 8) / 2**24
    arrays = stored(np.float32, input=means)
    sums = layer(2, np.maximum(layer(1, means, hidden), 0), outputs)
    arrays["gates"] = (1 / (1 + np.exp(-sums))).astype(np.float16)
    return Program("squeeze_excite", arrays,
                   {"INPUTS": inputs, "HIDDEN": hidden, "OUTPUTS": outputs, "CORES": cores})


def shipped():
    """In the shapes that their cases have."""
    return [add(), matmul(320, 128, 352, 2), softmax(136, 72), layer_norm(72, 96),
            squeeze_excite(4, 1, 4, 3)]


def data_files():
    return {KERNELS / program.name / f"{name}.npy": array
            for program in shipped() for name, array in program.arrays.items()}


if __name__ == "__main__":
    for path, array in data_files().items():
        np.save(path, array)
