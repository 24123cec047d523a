"""A launch from Python that copies pages of 4,096 bytes, and may misread one."""

import harness
from cradle import ttnn
from probe import INLINE, ONE_CORE, buffer

SOURCE = harness.TEST_KERNELS / "python/copy_pages.cpp"
READ_LINE, WRITE_LINE = (harness.line_of(SOURCE.read_text(), call)
                         for call in ("noc_async_read(", "noc_async_write("))


def copy_pages(source, target, pages=None, misread=-1, nops=0, listed=None, edit=None):
    """With `edit`, the source is given as text, which ends with that."""
    pages = range(target.buffer_num_pages()) if pages is None else pages
    in_dram = source.memory_config().buffer_type == ttnn.BufferType.DRAM
    args = [source.buffer_address(), target.buffer_address(), pages.start, len(pages), misread]
    kernel = ttnn.KernelDescriptor(
        str(SOURCE), core_ranges=ONE_CORE, config=ttnn.ReaderConfigDescriptor(),
        defines=[("USES_DRAM", str(int(in_dram))), ("PADDING", str(nops))],
        runtime_args=[(ttnn.CoreCoord(0, 0), args)])
    if edit:
        kernel.kernel_source, kernel.source_type = SOURCE.read_text() + edit, INLINE
    ttnn.generic_op(listed or [source, target],
                    ttnn.ProgramDescriptor(kernels=[kernel], semaphores=[], cbs=[buffer(0)]))
    return target
