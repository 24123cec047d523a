# The layer norm of each row, on two cores. The rows differ in their mean and their spread, and one
# is constant, so that only epsilon keeps it finite.
constants:
  HEIGHT: 72
  WIDTH: 96  # in whole tiles
  DEPTH: 2  # of the buffers: rows of tiles in, tiles out
  ROWS: div_up(HEIGHT, 32)  # of tiles
  ROW_TILES: div_up(WIDTH, 32)
tensors:
  input: {dtype: bfloat16, shape: [HEIGHT, WIDTH], layout: tile, data: input.npy, padding: 0}
  gamma: {dtype: bfloat16, shape: [1, WIDTH], layout: tile, data: gamma.npy, padding: 0}
  beta: {dtype: bfloat16, shape: [1, WIDTH], layout: tile, data: beta.npy, padding: 0}
  output:
    {dtype: bfloat16, shape: [HEIGHT, WIDTH], layout: tile, expect: {file: output.npy, rtol: 0.01, atol: 0.03}}
anchors:
  - &bfloat16 {core_ranges: &cores [[0, 0, 1, 0]], data_format: bfloat16, page_size: 2048}
  - &float32 {core_ranges: *cores, data_format: float32, page_size: 4096}
cbs:
  - {<<: *bfloat16, buffer_index: 0, total_size: DEPTH * ROW_TILES * 2048}
  - {<<: *float32, buffer_index: 1, total_size: 4096}
  - {<<: *bfloat16, buffer_index: 2, total_size: ROW_TILES * 2048}
  - {<<: *bfloat16, buffer_index: 3, total_size: ROW_TILES * 2048}
  - {<<: *float32, buffer_index: 4, total_size: 4096}
  - {<<: *float32, buffer_index: 5, total_size: ROW_TILES * 4096}
  - {<<: *float32, buffer_index: 6, total_size: ROW_TILES * 4096}
  - {<<: *float32, buffer_index: 7, total_size: ROW_TILES * 4096}
  - {<<: *bfloat16, buffer_index: 16, total_size: DEPTH * 2048}
kernels:
  - kernel_source: reader.cpp
    config: reader
    core_ranges: *cores
    compile_time_args: [ROW_TILES, {accessor: input}, {accessor: gamma}, {accessor: beta}]
    common_runtime_args: [{address: input}, {address: gamma}, {address: beta}]
    runtime_args: [{split_start: ROWS}, {split_count: ROWS}]
  - kernel_source: compute.cpp
    config: {compute: {fp32_dest_acc_en: true}}
    core_ranges: *cores
    compile_time_args: [WIDTH]
    runtime_args: [{split_count: ROWS}]
  - kernel_source: ../add/writer.cpp
    config: writer
    core_ranges: *cores
    compile_time_args: [{accessor: output}]
    runtime_args: [{address: output}, {split_start: ROWS, times: ROW_TILES}, {split_count: ROWS, times: ROW_TILES}]
