# Two heads and two views of 3 x 7 pixels, on both RISCs of three cores. The fourth core is idle.
kernel_paths: [..]
tensors:
  values: {dtype: bfloat16, layout: tile, memory: l1, data: data/pairmap_values.npy}
  pairs: {dtype: bfloat16, shape: [96, 64], expect: data/pairmap_pairs.npy}
cbs:
  - {buffer_index: 0, core_ranges: &cores [[0, 0, 1, 1]], data_format: bfloat16, page_size: 128, total_size: 512}
  - {buffer_index: 1, core_ranges: *cores, data_format: bfloat16, page_size: 128, total_size: 512}
kernels:
  - kernel_source: pairmap.cpp
    config: reader
    core_ranges: *cores
    # slot, scratch CB, height, width, views, heads, pages, cores, grid width, scratch pages, tiles per batch
    compile_time_args: [0, 0, 3, 7, 2, 2, 96, 3, 2, 4, 4, {accessor: values}, {accessor: pairs}]
    common_runtime_args: [{address: values}, {address: pairs}]
  - kernel_source: pairmap.cpp
    config: writer
    core_ranges: *cores
    compile_time_args: [1, 1, 3, 7, 2, 2, 96, 3, 2, 4, 4, {accessor: values}, {accessor: pairs}]
    common_runtime_args: [{address: values}, {address: pairs}]
