# The class of each row of six tiles. The scores include ties, zeros, subnormals and infinities.
kernel_paths: [..]
tensors:
  scores: {dtype: float32, layout: tile, memory: host, data: data/epi_scores.npy}
  classes: {dtype: uint8, shape: [3, 64], expect: data/epi_classes.npy}
cbs:
  - {buffer_index: 16, core_ranges: &cores [[0, 0, 1, 0]], data_format: float32, page_size: 4096, total_size: 8192}
  - {buffer_index: 19, core_ranges: *cores, data_format: uint8, page_size: 64, total_size: 64}
kernels:
  - kernel_source: epi_writer.cpp
    config: writer
    core_ranges: *cores
    # tiles, cores, grid width, main tile bytes, has main, split, unit tiles, classify
    compile_time_args: [6, 2, 2, 4096, 1, 0, 2, 1, {accessor: classes}, {accessor: classes}, {accessor: classes}]
    common_runtime_args: [{address: classes}, {address: classes}, {address: classes}]
stand_ins:
  - {feed: 16, tensor: scores, core_ranges: *cores, pages: [4, 2]}
