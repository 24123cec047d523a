# An output of 14 x 3 pixels and one row of padding, in two shards. The kernel also feeds source
# rows, with red and blue swapped, through the tables.
kernel_paths: [..]
tensors:
  source: {dtype: uint8, data: data/kpre_source.npy}
  tables: {dtype: uint32, data: data/kpre_tables.npy}
  planes: {dtype: bfloat16, memory: host, data: data/kpre_planes.npy}
  wide: {dtype: uint32, shape: [10, 1024], memory: host, expect: data/kpre_wide.npy}
  output:
    dtype: bfloat16
    shape: [56, 8]
    memory: l1
    shard: {strategy: height, shape: [28, 8], core_ranges: &cores [[0, 0, 1, 0]]}
    expect: data/kpre_output.npy
cbs:
  - {buffer_index: 5, core_ranges: *cores, data_format: uint32, page_size: 4096, total_size: 40960}
  - {buffer_index: 6, core_ranges: *cores, data_format: uint8, page_size: 3200, total_size: 3200}
  - {buffer_index: 16, core_ranges: *cores, data_format: bfloat16, page_size: 2048, total_size: 16384}
kernels:
  - kernel_source: kpre_writer.cpp
    config: writer
    core_ranges: *cores
    compile_time_args: [56, 28, 14, 3, 2, 2,  # pixels, shard pixels, width, real height, cores, grid width
                        6, 1, 4,              # output row y starts at source row (6 y + 1) / 4
                        1, 1, 60, 5, 0,       # feeds rows, swaps, source row bytes, source width / 4, no tables
                        {accessor: source}, {accessor: tables}]
    common_runtime_args: [{address: source}, {address: tables}, 0, 0, {address: output}]
stand_ins:
  - {feed: 16, tensor: planes, core_ranges: *cores, pages: [8, 4], block: 4}
  - {drain: 5, tensor: wide, core_ranges: *cores, pages: 5, block: 5}
