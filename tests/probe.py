"""A launch on one core that moves the first page of one tensor to another's, or has a fault."""

import contextlib
import io
import signal
import threading

import numpy as np
import pytest

import harness
from cradle import ttnn

INLINE = ttnn.KernelDescriptor.SourceType.SOURCE_CODE
ONE_CORE = ttnn.CoreRangeSet([ttnn.CoreRange((0, 0), (0, 0))])
VALUES = np.arange(7 * 1024, dtype=np.uint32).reshape(-1, 32)

# The probe's verbs.
MOVE, LOAD, NO_BARRIER, LEFT_OPEN, SEMAPHORE = range(5)
PROBE = harness.kernel_text("python/probe.cpp")


def buffer(index, cores=ONE_CORE):
    return ttnn.CBDescriptor(8192, cores, [ttnn.CBFormatDescriptor(index, ttnn.uint32, 4096)])


def tile(device, values=None, **keys):
    if values is None:
        return ttnn.empty([32, 32], ttnn.uint32, ttnn.TILE_LAYOUT, device)
    return ttnn.from_torch(values, ttnn.uint32, layout=ttnn.TILE_LAYOUT, device=device, **keys)


def probe(verb, source, target, size=4096):
    args = ttnn.RuntimeArgs()
    args[0][0] = [verb, source.buffer_address()]
    config = ttnn.DataMovementConfigDescriptor(ttnn.DataMovementProcessor.RISCV_1)
    kernel = ttnn.KernelDescriptor(PROBE, INLINE, ONE_CORE, runtime_args=args, config=config)
    kernel.named_compile_time_args = [("n", np.int64(5))]
    kernel.defines = [("NOTHING", ""), ("SUM", "(1 + 2)")]
    kernel.runtime_args[0][0].extend([target.buffer_address(), size])
    semaphore = ttnn.SemaphoreDescriptor(id=1, core_ranges=ONE_CORE, initial_value=9)
    return [target, source, target], ttnn.ProgramDescriptor([kernel], [semaphore], [buffer(0)])


class Interrupter(io.StringIO):
    def write(self, text):
        if text.endswith("started"):
            signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)
        return super().write(text)


def interrupt_a_launch(device):
    """As Ctrl-C would, once its kernel has started. Returns what that printed."""
    io_tensors, program = probe(MOVE, tile(device), tile(device))
    program.kernels[0].kernel_source = harness.kernel_text("python/long_loop.cpp")
    device.settings.instruction_limit = 10**11
    usual = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with contextlib.redirect_stdout(Interrupter()) as printed, pytest.raises(KeyboardInterrupt):
        ttnn.generic_op(io_tensors, program)
    signal.signal(signal.SIGUSR1, usual)
    return printed.getvalue()
