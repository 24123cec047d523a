"""Launches from Python on any number of cores, for the tests and the benchmark of a kept QEMU."""

import numpy as np

import harness
from cradle import ttnn

ADD = harness.ROOT / "kernels" / "add"
WIDTH = 11


def first_cores(count):
    """Their set, and each one's coordinates."""
    cores = [ttnn.CoreCoord(i % WIDTH, i // WIDTH) for i in range(count)]
    rows = [cores[i:i + WIDTH] for i in range(0, count, WIDTH)]
    return ttnn.CoreRangeSet([ttnn.CoreRange(row[0], row[-1]) for row in rows]), cores


def buffers(ranges, indices):
    return [ttnn.CBDescriptor(8192, ranges, [ttnn.CBFormatDescriptor(index, ttnn.float32, 4096)])
            for index in indices]


def addition(device, count=1, addend=1):
    """kernels/add, a tile on each core. The last tensor is to hold `addend` + 2."""
    ranges, cores = first_cores(count)
    tensors = [ttnn.from_torch(np.full([32 * count, 32], value), ttnn.float32,
                               layout=ttnn.TILE_LAYOUT, device=device) for value in (addend, 2, 0)]

    def mover(name, own, config):
        words = [word for tensor in own
                 for word in ttnn.TensorAccessorArgs(tensor).get_compile_time_args()]
        addresses = [tensor.buffer_address() for tensor in own]
        return ttnn.KernelDescriptor(
            ADD / name, core_ranges=ranges, compile_time_args=words, config=config,
            runtime_args=[(core, [*addresses, i, 1]) for i, core in enumerate(cores)])

    kernels = [mover("reader.cpp", tensors[:2], ttnn.ReaderConfigDescriptor()),
               mover("writer.cpp", tensors[2:], ttnn.WriterConfigDescriptor()),
               ttnn.KernelDescriptor(ADD / "compute.cpp", core_ranges=ranges,
                                     runtime_args=[(core, [1]) for core in cores],
                                     config=ttnn.ComputeConfigDescriptor())]
    return tensors, ttnn.ProgramDescriptor(kernels, cbs=buffers(ranges, [0, 1, 16]))
