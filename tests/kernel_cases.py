"""NumPy models of the kernels in kernels/, each of which returns a whole case for a given shape.

Run as a script, this rewrites the data files of kernels/cases/.
"""

import zlib
from pathlib import Path

import numpy as np

KERNELS = Path(__file__).resolve().parent.parent / "kernels"
DRAM_BANKS = {"p150": 8, "p100": 7, "n150": 12}
TILE_BYTES = {"bfloat16": 2048, "float32": 4096}


def noise(name, *shape):
    """32 bits of hash for each element. NumPy's generators may change between its versions."""
    bits = np.arange(np.prod(shape), dtype=np.uint32) + np.uint32(zlib.crc32(name.encode()))
    for factor in (0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35):
        bits = (bits ^ bits >> np.uint32(15)) * np.uint32(factor)
    return bits.reshape(shape)


def values(name, dtype, *shape):
    """Finite numbers other than zero; those of bfloat16 as raw bits."""
    bits = noise(name, *shape) & np.uint32(0x87FFFFFF) | np.uint32(0x38000000)
    return bits.view(np.float32) if dtype == "float32" else (bits >> 16).astype(np.uint16)


def shares(total, cores):
    return np.array_split(np.arange(total), cores)


class Case:
    """On the first `cores` cores of a grid `across` wide. Kernels get all of its last row."""

    def __init__(self, cores, across, device):
        self.cores, self.across = cores, across
        self.busy = [[i % across, i // across] * 2 for i in range(cores)]
        self.launched = [[0, 0, across - 1, self.busy[-1][1]]]
        self.arrays = {}
        self.keys = {"device": device, "tensors": {}, "cbs": [], "kernels": [], "stand_ins": []}

    def add(self, role, name, array, dtype, layout="row_major", memory="dram", **more):
        self.arrays[name] = array
        self.keys["tensors"][name] = {role: f"{name}.npy", "dtype": dtype, "layout": layout,
                                      "memory": memory, "shape": array.shape, **more}

    def buffer(self, index, dtype, pages, page_size=None):
        page_size = page_size or TILE_BYTES[dtype]
        self.keys["cbs"].append({"buffer_index": index, "core_ranges": self.launched,
                                 "data_format": dtype, "page_size": page_size,
                                 "total_size": pages * page_size})

    def stand_in(self, counts, block=1, **keys):
        self.keys["stand_ins"].append({**keys, "core_ranges": self.busy, "block": block,
                                       "pages": [count * block for count in counts]})

    def kernel(self, source, config, numbers, tensors, more_common=()):
        self.keys["kernels"].append({
            "kernel_source": source, "config": config, "core_ranges": self.launched,
            "compile_time_args": [*map(int, numbers), *({"accessor": t} for t in tensors)],
            "common_runtime_args": [*({"address": t} for t in tensors), *more_common]})

    def write(self, bench):
        for name, array in self.arrays.items():
            bench.array(name, array)
        return bench.case(**self.keys)


def fout(flat_units, lines, width, cores, across, device="p150", rows_memory="dram"):
    case = Case(cores, across, device)
    line_units = (width + 31) // 32
    flat = values("flat", "bfloat16", flat_units * 32, 96)
    padded = values("image", "bfloat16", lines, line_units * 32, 96)
    is_real = np.arange(line_units * 32)[:, None] < width
    case.add("data", "units", np.vstack([flat, *padded]), "bfloat16", "tile", "host")
    case.add("expect", "flat", flat, "bfloat16", "tile")
    case.add("expect", "flat_rows", flat, "bfloat16", memory=rows_memory)
    case.add("expect", "image", padded * is_real, "bfloat16", "tile")
    case.buffer(3, "bfloat16", 1, page_size=12288)
    case.buffer(16, "bfloat16", 6)
    case.stand_in(map(len, shares(flat_units + lines * line_units, cores)), 3, feed=16,
                  tensor="units")
    case.kernel("fout_writer.cpp", "writer",
                [flat_units, lines * line_units, cores, across, line_units, width,
                 DRAM_BANKS[device]], ["flat", "flat_rows", "image"])
    return case


def epi(units, unit_tiles, outputs, cores, across, device="p150", main_dtype="float32"):
    """`outputs` names those of main, high and low that are written."""
    case = Case(cores, across, device)
    slots = {"main": (16, main_dtype), "high": (17, "bfloat16"), "low": (18, "bfloat16")}
    for name in outputs:
        index, dtype = slots[name]
        tiles = values(name, dtype, units * unit_tiles * 32, 32)
        case.add("data", f"fed_{name}", tiles, dtype, "tile", "host")
        case.add("expect", name, tiles, dtype, "tile")
        case.buffer(index, dtype, 2)
        case.stand_in([unit_tiles * len(share) for share in shares(units, cores)], feed=index,
                      tensor=f"fed_{name}")
    case.kernel("epi_writer.cpp", "writer",
                [units * unit_tiles, cores, across, TILE_BYTES[main_dtype], "main" in outputs,
                 "high" in outputs, unit_tiles, 0],
                [name if name in outputs else outputs[0] for name in slots])
    return case


def epi_classes(units, unit_tiles, cores, across, device="p150"):
    """The first 1,000 rows hold every triple of the floats at which a comparison may go wrong."""
    case = Case(cores, across, device)
    scores = values("scores", "float32", units * unit_tiles * 32, 32)
    magnitudes = np.array([0, 0x7FFFFF, 0x800000, 0x3F800000, 0x7F800000], np.uint32)
    edges = np.concatenate([magnitudes, magnitudes | np.uint32(1 << 31)]).view(np.float32)
    triples = noise("order", 1000).argsort(kind="stable")[:len(scores) * 3 // 4]
    scores[:len(triples), :3] = edges[np.stack(np.unravel_index(triples, (10, 10, 10)), axis=1)]
    has_exponent = scores.view(np.uint32) & np.uint32(0x7F800000) != 0
    classes = np.argmax(np.where(has_exponent, scores, 0)[:, :3], axis=1)
    case.add("data", "scores", scores, "float32", "tile", "host")
    case.add("expect", "classes", classes.astype(np.uint8).reshape(units, -1), "uint8")
    case.buffer(16, "float32", 2)
    case.buffer(19, "uint8", 1, page_size=unit_tiles * 32)
    case.stand_in([unit_tiles * len(share) for share in shares(units, cores)], feed=16,
                  tensor="scores")
    case.kernel("epi_writer.cpp", "writer",
                [units * unit_tiles, cores, across, 4096, 1, 0, unit_tiles, 1], ["classes"] * 3)
    return case


def pairmap(batches, heads, views, height, width, scratch_pages, cores, across, device="p150",
            memory="l1"):
    case = Case(cores, across, device)
    lines = views * height
    source = values("values", "bfloat16", batches, lines * width, heads * 32)
    pairs = np.zeros((batches, heads, lines, width + 1, 2, 32), np.uint16)
    for head in range(heads):
        pixels = source[:, :, 32 * head:32 * head + 32].reshape(batches, lines, width, 32)
        pairs[:, head, :, 1:, 0] = pairs[:, head, :, :-1, 1] = pixels
    pairs = pairs.reshape(-1, 64)
    case.add("data", "values", source, "bfloat16", "tile", memory)
    case.add("expect", "pairs", pairs, "bfloat16")
    for slot, config in ((0, "reader"), (1, "writer")):
        case.buffer(slot, "bfloat16", scratch_pages, page_size=128)
        case.kernel("pairmap.cpp", config,
                    [slot, slot, height, width, views, heads, len(pairs), cores, across,
                     scratch_pages, (lines * width + 31) // 32 * heads], ["values", "pairs"])
    return case


def sek(inputs, hidden, outputs, cores, across, device="p150"):
    case = Case(cores, across, device)
    operands = [("input", "float32", 1, inputs), ("weights1", "bfloat16", 2 * inputs, hidden),
                ("bias1", "float32", 1, hidden), ("weights2", "bfloat16", 2 * hidden, outputs),
                ("bias2", "float32", 1, outputs)]
    for index, (name, dtype, rows, columns) in enumerate(operands):
        matrix = values(name, dtype, rows * 32, columns * 32)
        taken = shares(columns, cores) if name.endswith("2") else [range(columns)] * cores
        seen = [matrix[32 * row:32 * row + 32, 32 * column:32 * column + 32]
                for share in taken for row in range(rows) for column in share]
        case.add("data", name, matrix, dtype, "tile")
        case.add("expect", f"seen_{name}", np.vstack(seen), dtype, "tile", "host")
        case.buffer(index, dtype, rows * len(taken[0]))
        case.stand_in([rows * len(share) for share in taken], drain=index, tensor=f"seen_{name}")
    case.kernel("sek_reader.cpp", "reader", [inputs, hidden, outputs, cores, across],
                [operand[0] for operand in operands])
    return case


def kpre(width, height, real_height, source_width, widen, cores, across, device="p150", swap=False,
         scale=(6, 1, 4)):
    """`widen` is the type of the source rows that the kernel feeds, or None if it feeds none."""
    case = Case(cores, across, device)
    shard = (width * height + cores - 1) // cores
    lower = (scale[0] * np.arange(real_height) + scale[1]) // scale[2] + 1
    source = (noise("source", lower[-1] + 1, source_width * 3) >> 24).astype(np.uint8)
    tables = noise("tables", 1, 768)
    case.add("data", "source", source, "uint8")
    case.add("data", "tables", tables, "uint32")

    y, x, colour = np.indices((real_height, width, 3))
    planes = np.zeros((real_height, 4, 1024), np.uint16)
    output = np.zeros((height * width, 8), np.uint16)
    colours = values("colours", "bfloat16", real_height, width, 3)
    planes[y, x % 4, x // 4 * 3 + colour] = output[y * width + x, colour] = colours
    rows = [np.unique(y[(y * width + x) // shard == core]) for core in range(cores)]
    case.add("data", "planes", planes[np.hstack(rows)].reshape(-1, 1024), "bfloat16", memory="host")
    case.add("expect", "output", output, "bfloat16", memory="l1",
             shard={"strategy": "height", "shape": [shard, 8], "core_ranges": case.busy})
    case.buffer(16, "bfloat16", 8)
    case.stand_in(map(len, rows), 4, feed=16, tensor="planes")

    if widen:
        fed = [np.arange(lower[own[0]], lower[own[-1]] + 1, 2) if own.size else own for own in rows]
        pixel, colour = np.divmod(np.arange(source_width * 3), 3)
        picked = source[np.hstack(fed)][:, 3 * pixel + (2 - colour if swap else colour)]
        wide = np.zeros((len(picked), 5120), widen)
        wide[:, :len(pixel)] = tables[0, 256 * colour + picked] if widen == "uint32" else picked
        case.add("expect", "wide", wide.reshape(-1, 1024), widen, memory="host")
        case.buffer(5, widen, 10, page_size=1024 * wide.itemsize)
        case.buffer(6, "uint8", 1, page_size=3072 + (source_width * 3 + 127) // 64 * 64)
        case.stand_in(map(len, fed), 5, drain=5, tensor="wide")
    case.kernel("kpre_writer.cpp", "writer",
                [width * height, shard, width, real_height, cores, across, *scale, bool(widen),
                 swap, source_width * 3, source_width // 4, widen == "uint16"],
                ["source", "tables"], [0, 0, {"address": "output"}])
    return case


def data_files():
    """What each file under kernels/cases/data/ holds."""
    cases = {
        "fout": fout(flat_units=3, lines=1, width=40, cores=2, across=2),
        "epi": epi_classes(units=3, unit_tiles=2, cores=2, across=2),
        "pairmap": pairmap(1, 2, views=2, height=3, width=7, scratch_pages=4, cores=3, across=2),
        "sek": sek(inputs=1, hidden=1, outputs=3, cores=2, across=2),
        "kpre": kpre(14, 4, 3, source_width=20, widen="uint32", cores=2, across=2, swap=True),
    }
    del cases["fout"].arrays["flat_rows"]  # the same as flat
    return {KERNELS / "cases" / "data" / f"{kernel}_{name}.npy": array
            for kernel, case in cases.items() for name, array in case.arrays.items()}


if __name__ == "__main__":
    for path, array in data_files().items():
        np.save(path, array)
