# C = A x B on every core of the board. shape.h says how the work is divided.
# The inputs are -1, 0 and 1, so the result is exact.
constants:
  M: 320
  K: 128
  N: 352
  BLOCK_DEPTH: 2
  DEPTH: 2  # of the buffers for A and B, in blocks
  M_TILES: div_up(M, 32)
  N_TILES: div_up(N, 32)
  HEIGHT: min(grid_height, M_TILES)  # of the cores that have work
  WIDTH: min(grid_width, N_TILES)
  MOST_ROWS: div_up(M_TILES, HEIGHT)
  MOST_COLUMNS: div_up(N_TILES, WIDTH)
tensors:
  a: {dtype: bfloat16, shape: [M, K], layout: tile, data: a.npy}
  b: {dtype: bfloat16, shape: [K, N], layout: tile, data: b.npy}
  c: {dtype: bfloat16, shape: [M, N], layout: tile, expect: c.npy}
anchors:
  - &tiles {core_ranges: all, data_format: bfloat16, page_size: 2048}
  - &shape
    k_tiles: div_up(K, 32)
    n_tiles: N_TILES
    block_depth: BLOCK_DEPTH
    most_rows: MOST_ROWS
    most_columns: MOST_COLUMNS
  - &row split_start(M_TILES, y, grid_height)
  - &rows split_count(M_TILES, y, grid_height)
  - &column split_start(N_TILES, x, grid_width)
  - &columns split_count(N_TILES, x, grid_width)
cbs:
  - {<<: *tiles, buffer_index: 0, total_size: DEPTH * MOST_ROWS * BLOCK_DEPTH * 2048}
  - {<<: *tiles, buffer_index: 1, total_size: DEPTH * BLOCK_DEPTH * MOST_COLUMNS * 2048}
  - {<<: *tiles, buffer_index: 16, total_size: MOST_ROWS * MOST_COLUMNS * 2048}
semaphores:
  - {id: 0, core_ranges: all, initial_value: 0}
  - {id: 1, core_ranges: all, initial_value: 0}
  - {id: 2, core_ranges: all, initial_value: 0}
  - {id: 3, core_ranges: all, initial_value: 0}
kernels:
  - kernel_source: reader.cpp
    config: reader
    core_ranges: all
    named_compile_time_args: *shape
    compile_time_args: [{accessor: a}]
    common_runtime_args: [{address: a}]
    runtime_args: [*row, *rows, *column, *columns, x, WIDTH, {noc_xy: [0, y]}, {noc_xy: [WIDTH - 1, y]}]
  - kernel_source: compute.cpp
    config: {compute: {math_fidelity: HiFi2}}
    core_ranges: all
    named_compile_time_args: *shape
    runtime_args: [*row, *rows, *column, *columns]
  - kernel_source: writer.cpp
    config: writer
    core_ranges: all
    named_compile_time_args: *shape
    compile_time_args: [{accessor: b}, {accessor: c}]
    common_runtime_args: [{address: b}, {address: c}]
    runtime_args: [*row, *rows, *column, *columns, y, HEIGHT, {noc_xy: [x, 0]}, {noc_xy: [x, HEIGHT - 1]}]
