# A float32 result and its two bfloat16 terms, 600 tiles each, on every core of the board.
kernel_paths: [..]
constants:
  HEIGHT: 640
  WIDTH: 960
  DEPTH: 2  # of the buffers, in tiles
  TILES: div_up(HEIGHT, 32) * div_up(WIDTH, 32)
tensors:
  fed_main: {dtype: float32, shape: [HEIGHT, WIDTH], layout: tile, memory: host, data: {random: 1}}
  fed_high: {dtype: bfloat16, shape: [HEIGHT, WIDTH], layout: tile, memory: host, data: {random: 2}}
  fed_low: {dtype: bfloat16, shape: [HEIGHT, WIDTH], layout: tile, memory: host, data: {random: 3}}
  main: {dtype: float32, shape: [HEIGHT, WIDTH], layout: tile, expect: {tensor: fed_main}}
  high: {dtype: bfloat16, shape: [HEIGHT, WIDTH], layout: tile, expect: {tensor: fed_high}}
  low: {dtype: bfloat16, shape: [HEIGHT, WIDTH], layout: tile, expect: {tensor: fed_low}}
cbs:
  - {buffer_index: 16, core_ranges: all, data_format: float32, page_size: 4096, total_size: DEPTH * 4096}
  - {buffer_index: 17, core_ranges: all, data_format: bfloat16, page_size: 2048, total_size: DEPTH * 2048}
  - {buffer_index: 18, core_ranges: all, data_format: bfloat16, page_size: 2048, total_size: DEPTH * 2048}
kernels:
  - kernel_source: epi_writer.cpp
    config: writer
    core_ranges: all
    # tiles, cores, grid width, main tile bytes, has main, split, unit tiles, classify
    compile_time_args: [TILES, grid_width * grid_height, grid_width, 4096, 1, 1, 1, 0,
                        {accessor: main}, {accessor: high}, {accessor: low}]
    common_runtime_args: [{address: main}, {address: high}, {address: low}]
stand_ins:
  - {feed: 16, tensor: fed_main, core_ranges: all}
  - {feed: 17, tensor: fed_high, core_ranges: all}
  - {feed: 18, tensor: fed_low, core_ranges: all}
