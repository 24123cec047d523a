"""The five operations of kernels/, launched as on a card and compared with torch.

Only the import and the `stand_in` calls know of Cradle. The compute kernels are named, but never
opened. `--cradle-kernel-path` runs this file on other sources with the same contracts.
"""

import pytest
import torch

import cradle
from cradle import ttnn

TILE = 32
pytestmark = pytest.mark.usefixtures("in_kernels_folder")


@pytest.fixture
def in_kernels_folder(monkeypatch, request):
    monkeypatch.chdir(request.path.parents[2] / "kernels")
    torch.manual_seed(0)


def div_up(a, b):
    return -(-a // b)


def shares(total, count):
    return torch.arange(total).tensor_split(count)


def first_cores(device, count):
    grid = device.compute_with_storage_grid_size()
    return ttnn.num_cores_to_corerangeset(count, grid, row_wise=True), grid.x


def tiled(device, values, memory_config=ttnn.DRAM_MEMORY_CONFIG):
    return ttnn.from_torch(values, layout=ttnn.TILE_LAYOUT, device=device,
                           memory_config=memory_config)


def output(device, shape, dtype, layout, memory_config=ttnn.DRAM_MEMORY_CONFIG):
    return ttnn.allocate_tensor_on_device(ttnn.Shape(shape), dtype, layout, device, memory_config)


def buffer(index, cores, dtype, pages, page_size=None):
    page_size = page_size or ttnn.tile_size(dtype)
    page = ttnn.CBFormatDescriptor(buffer_index=index, data_format=dtype, page_size=page_size)
    return ttnn.CBDescriptor(total_size=pages * page_size, core_ranges=cores,
                             format_descriptors=[page])


def mover(source, config, cores, numbers, tensors, more_common=()):
    for tensor in tensors:
        numbers = numbers + ttnn.TensorAccessorArgs(tensor).get_compile_time_args()
    return ttnn.KernelDescriptor(
        kernel_source=source, source_type=ttnn.KernelDescriptor.SourceType.FILE_PATH,
        core_ranges=cores, compile_time_args=numbers, config=config,
        common_runtime_args=[tensor.buffer_address() for tensor in tensors] + list(more_common))


def compute(source, cores):
    config = ttnn.ComputeConfigDescriptor(math_fidelity=ttnn.MathFidelity.HiFi4)
    return ttnn.KernelDescriptor(kernel_source=source, core_ranges=cores, config=config)


def test_fout(device):
    flat_units, lines, width, count = 9, 3, 50, 13
    line_units = div_up(width, TILE)
    flat = torch.randn(1, 1, flat_units * TILE, 96).bfloat16()
    image = torch.randn(1, lines, line_units * TILE, 96).bfloat16()
    cores, across = first_cores(device, count)
    outputs = [output(device, flat.shape, ttnn.bfloat16, ttnn.TILE_LAYOUT),
               output(device, flat.shape, ttnn.bfloat16, ttnn.ROW_MAJOR_LAYOUT),
               output(device, image.shape, ttnn.bfloat16, ttnn.TILE_LAYOUT)]
    numbers = [flat_units, lines * line_units, count, across, line_units, width,
               device.dram_grid_size().x]
    program = ttnn.ProgramDescriptor(
        kernels=[mover("fout_writer.cpp", ttnn.WriterConfigDescriptor(), cores, numbers, outputs),
                 compute("fout_compute.cpp", cores)],
        semaphores=[],
        cbs=[buffer(3, cores, ttnn.bfloat16, 1, 12288), buffer(16, cores, ttnn.bfloat16, 6)])

    units = torch.cat([flat.view(-1, 96), image.view(-1, 96)])
    pages = [3 * len(share) for share in shares(len(units) // TILE, count)]
    device.stand_in("fout_compute.cpp", cradle.Feed(16, units, pages=pages, block=3))
    ttnn.generic_op(outputs, program)

    image[:, :, width:] = 0
    for result, expected in zip(outputs, [flat, flat, image]):
        assert torch.equal(ttnn.to_torch(result), expected)


def test_epi(device):
    tiles, count = 23, 5
    main = torch.randn(tiles * TILE, TILE)
    high = main.bfloat16()
    low = (main - high.float()).bfloat16()
    cores, across = first_cores(device, count)
    outputs = [output(device, main.shape, dtype, ttnn.TILE_LAYOUT)
               for dtype in (ttnn.float32, ttnn.bfloat16, ttnn.bfloat16)]
    program = ttnn.ProgramDescriptor(
        kernels=[mover("epi_writer.cpp", ttnn.WriterConfigDescriptor(), cores,
                       [tiles, count, across, 4096, 1, 1, 1, 0], outputs),
                 compute("epi_compute.cpp", cores)],
        cbs=[buffer(16 + i, cores, tensor.dtype, 2) for i, tensor in enumerate(outputs)])

    device.stand_in("epi_compute.cpp",
                    cradle.Feed(16, main), cradle.Feed(17, high), cradle.Feed(18, low))
    ttnn.generic_op(outputs, program)

    for result, expected in zip(outputs, [main, high, low]):
        assert torch.equal(ttnn.to_torch(result), expected)


def test_epi_classes(device):
    units, unit_tiles, count = 11, 3, 4
    scores = torch.randn(units * unit_tiles * TILE, TILE)
    cores, across = first_cores(device, count)
    classes = output(device, [units, unit_tiles * TILE], ttnn.uint8, ttnn.ROW_MAJOR_LAYOUT)
    numbers = [units * unit_tiles, count, across, 4096, 1, 0, unit_tiles, 1]
    program = ttnn.ProgramDescriptor(
        kernels=[mover("epi_writer.cpp", ttnn.WriterConfigDescriptor(), cores, numbers,
                       [classes] * 3),
                 compute("epi_compute.cpp", cores)],
        cbs=[buffer(16, cores, ttnn.float32, 2),
             buffer(19, cores, ttnn.uint8, 1, unit_tiles * TILE)])

    pages = [unit_tiles * len(share) for share in shares(units, count)]
    device.stand_in("epi_compute.cpp", cradle.Feed(16, scores, pages=pages))
    result = ttnn.to_torch(ttnn.generic_op([classes, classes], program))

    assert torch.equal(result, scores[:, :3].argmax(1).view(units, -1).to(torch.uint8))


def test_pairmap(device):
    batches, views, height, width, heads, count = 2, 3, 5, 7, 2, 12
    values = torch.randn(batches, 1, views * height * width, heads * TILE).bfloat16()
    maps = values.view(batches, views * height, width, heads, TILE).permute(0, 3, 1, 2, 4)
    padded = torch.nn.functional.pad(maps, (0, 0, 1, 1))
    expected = torch.cat([padded[..., :-1, :], padded[..., 1:, :]], dim=-1).view(-1, 2 * TILE)

    cores, across = first_cores(device, count)
    source = tiled(device, values, ttnn.L1_MEMORY_CONFIG)
    pairs = output(device, expected.shape, ttnn.bfloat16, ttnn.ROW_MAJOR_LAYOUT)
    numbers = [height, width, views, heads, len(expected), count, across, 16,
               source.padded_shape[-2] // TILE * heads]
    configs = [ttnn.ReaderConfigDescriptor(), ttnn.WriterConfigDescriptor()]
    program = ttnn.ProgramDescriptor(
        kernels=[mover("pairmap.cpp", config, cores, [slot, slot] + numbers, [source, pairs])
                 for slot, config in enumerate(configs)],
        cbs=[buffer(slot, cores, ttnn.bfloat16, 16, 128) for slot in range(2)])

    assert torch.equal(ttnn.to_torch(ttnn.generic_op([source, pairs], program)), expected)


def test_sek(device):
    inputs, hidden, outputs, count = 3, 2, 7, 3
    whole = [torch.randn(TILE, inputs * TILE),
             torch.randn(2 * inputs * TILE, hidden * TILE).bfloat16(),
             torch.randn(TILE, hidden * TILE)]
    split = [torch.randn(2 * hidden * TILE, outputs * TILE).bfloat16(),
             torch.randn(TILE, outputs * TILE)]
    columns = [TILE * len(share) for share in shares(outputs, count)]
    parts = [[matrix] * count for matrix in whole] + [matrix.split(columns, 1) for matrix in split]
    pages = [[part.numel() // TILE**2 for part in operand] for operand in parts]

    cores, across = first_cores(device, count)
    operands = [tiled(device, matrix) for matrix in whole + split]
    program = ttnn.ProgramDescriptor(
        kernels=[mover("sek_reader.cpp", ttnn.ReaderConfigDescriptor(), cores,
                       [inputs, hidden, outputs, count, across], operands),
                 compute("sek_compute.cpp", cores)],
        cbs=[buffer(i, cores, tensor.dtype, max(pages[i])) for i, tensor in enumerate(operands)])

    drains = [cradle.Drain(index, pages=counts) for index, counts in enumerate(pages)]
    device.stand_in("sek_compute.cpp", *drains)
    ttnn.generic_op(operands, program)

    for drain, operand in zip(drains, parts):
        rows = [row for part in operand for row in part.split(TILE)]
        tiles = [tile for row in rows for tile in row.split(TILE, 1)]
        assert torch.equal(ttnn.to_torch(drain.tensor), torch.cat(tiles))


def test_kpre(device):
    width, height, real_height, source_width, count = 64, 12, 9, 100, 5
    shard = div_up(width * height, count)
    lower = (6 * torch.arange(real_height) + 1) // 4 + 1
    image = torch.randint(256, (int(lower[-1]) + 1, source_width * 3), dtype=torch.uint8)
    tables = torch.randint(-2**31, 2**31, (1, 3 * 256), dtype=torch.int32)
    colours = torch.randn(real_height, width, 3).bfloat16()

    cores, across = first_cores(device, count)
    sharded = ttnn.MemoryConfig(ttnn.TensorMemoryLayout.HEIGHT_SHARDED, ttnn.BufferType.L1,
                                ttnn.ShardSpec(cores, [shard, 8], ttnn.ShardOrientation.ROW_MAJOR))
    inputs = [ttnn.from_torch(image, dtype=ttnn.uint8, device=device),
              ttnn.from_torch(tables, dtype=ttnn.uint32, device=device)]
    pixels = output(device, [height * width, 8], ttnn.bfloat16, ttnn.ROW_MAJOR_LAYOUT, sharded)
    numbers = [width * height, shard, width, real_height, count, across, 6, 1, 4, 1, 1,
               source_width * 3, source_width // 4, 0]
    program = ttnn.ProgramDescriptor(
        kernels=[mover("kpre_writer.cpp", ttnn.WriterConfigDescriptor(), cores, numbers, inputs,
                       [0, 0, pixels.buffer_address()]),
                 compute("kpre_compute.cpp", cores)],
        cbs=[buffer(16, cores, ttnn.bfloat16, 8), buffer(5, cores, ttnn.uint32, 10),
             buffer(6, cores, ttnn.uint8, 1, 3072 + 64 * div_up(source_width * 3, 64) + 64)])

    rows = [(own[own < real_height * width] // width).unique()
            for own in torch.arange(height * width).split(shard)]
    taken = [torch.arange(lower[own[0]], lower[own[-1]] + 1, 2) if len(own) else own
             for own in rows]
    planes = torch.zeros(real_height, 4, 1024, dtype=torch.bfloat16)
    planes[..., :width // 4 * 3] = colours.view(real_height, -1, 4, 3).transpose(1, 2).flatten(2)
    widened = cradle.Drain(5, pages=[5 * len(own) for own in taken], block=5,
                           layout=ttnn.ROW_MAJOR_LAYOUT)
    device.stand_in("kpre_compute.cpp", widened,
                    cradle.Feed(16, planes[torch.cat(rows)], pages=[4 * len(own) for own in rows],
                                block=4, layout=ttnn.ROW_MAJOR_LAYOUT))
    result = ttnn.to_torch(ttnn.generic_op([*inputs, pixels], program))

    expected = torch.nn.functional.pad(colours, (0, 5, 0, 0, 0, height - real_height))
    assert torch.equal(result, expected.view(-1, 8))
    swapped = image[torch.cat(taken)].view(-1, source_width, 3).flip(2).long()
    looked_up = tables[0, swapped + 256 * torch.arange(3)].flatten(1)
    assert torch.equal(ttnn.to_torch(widened.tensor, torch.int32).view(len(swapped), -1),
                       torch.nn.functional.pad(looked_up, (0, 5120 - source_width * 3)))
