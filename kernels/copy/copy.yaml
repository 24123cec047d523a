# Four cores copy the tiles of one DRAM tensor to another.
constants:
  HEIGHT: 256
  WIDTH: 256
  DEPTH: 2  # of the buffer, in tiles
  TILES: div_up(HEIGHT, 32) * div_up(WIDTH, 32)
tensors:
  source: {dtype: bfloat16, shape: [HEIGHT, WIDTH], layout: tile, data: {random: 1}}
  target: {dtype: bfloat16, shape: [HEIGHT, WIDTH], layout: tile, expect: {tensor: source}}
cbs:
  - {buffer_index: 0, core_ranges: &cores [[0, 0, 1, 1]], data_format: bfloat16, page_size: 2048, total_size: DEPTH * 2048}
kernels:
  - kernel_source: reader.cpp
    config: reader
    core_ranges: *cores
    compile_time_args: [{accessor: source}]
    runtime_args:
      - {core_ranges: *cores, args: [{address: source}, {split_start: TILES}, {split_count: TILES}]}
  - kernel_source: writer.cpp
    config: writer
    core_ranges: *cores
    compile_time_args: [{accessor: target}]
    runtime_args:
      - {core_ranges: *cores, args: [{address: target}, {split_start: TILES}, {split_count: TILES}]}
