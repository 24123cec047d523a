"""Runs one scenario of tests/e2e/kernels/compute/ on a core, between built-in stand-ins."""

from dataclasses import dataclass

import numpy as np

from harness import ONE_CORE, TEST_KERNELS, cb, kernel

A, B, OUT, SECOND_OUT, OWN = 0, 1, 16, 17, 24
BITS = {"bfloat16": 16, "float32": 32, "int32": 32, "uint32": 32, "uint16": 16, "uint8": 8}
BFLOAT8_TILE_BYTES = 1088


@dataclass
class Stream:
    """A tensor that passes through a buffer, which has room for all of it. An input has values,
    and an output a shape. In rows, each row is a page."""

    values: np.ndarray | tuple
    dtype: str = "bfloat16"
    in_rows: bool = False
    tile: tuple = (32, 32)

    @property
    def shape(self):
        return self.values if isinstance(self.values, tuple) else self.values.shape

    def buffer(self, index):
        page = self.shape[1] if self.in_rows else self.tile[0] * self.tile[1]
        size = BFLOAT8_TILE_BYTES if self.dtype == "bfloat8_b" else page * BITS[self.dtype] // 8
        pages = self.shape[0] * self.shape[1] // page
        return cb(index, size, pages, data_format=self.dtype, tile=self.tile)

    def tensor(self, bench, name):
        layout = {"layout": "row_major"} if self.in_rows else {"layout": "tile", "tile": self.tile}
        data = {} if isinstance(self.values, tuple) else {"data": bench.array(name, self.values)}
        return {"dtype": self.dtype, "shape": self.shape, "memory": "host", **layout, **data}


def run_scenario(bench, source, scenario, streams, *flags, buffers=(), kernels=(), defines=None,
                 device="p150", **config):
    """`streams` is by buffer index. The tensor of buffer 16 is named cb16."""
    streams = {index: s if isinstance(s, Stream) else Stream(s) for index, s in streams.items()}
    compute = kernel(str(TEST_KERNELS / "compute" / source), {"compute": config},
                     defines={"SCENARIO": f"({scenario})", **(defines or {})})
    return bench.run(bench.case(
        device=device,
        tensors={f"cb{index}": s.tensor(bench, f"cb{index}") for index, s in streams.items()},
        cbs=[*(s.buffer(index) for index, s in streams.items()), *buffers],
        kernels=[compute, *kernels],
        stand_ins=[{"drain" if isinstance(s.values, tuple) else "feed": index,
                    "tensor": f"cb{index}", "core_ranges": ONE_CORE}
                   for index, s in streams.items()]), *flags)


def small_integers(*shape, seed=0, most=3):
    """Sums and products of these are exact in every float format."""
    return np.random.default_rng(seed).integers(-most, most + 1, shape).astype(np.float32)
