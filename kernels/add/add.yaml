# Four cores add two tensors of 12 tiles.
tensors:
  a: {dtype: bfloat16, layout: tile, data: a.npy}
  b: {dtype: bfloat16, layout: tile, data: b.npy}
  sum: {dtype: bfloat16, layout: tile, expect: sum.npy}
cbs:
  - {buffer_index: 0, core_ranges: &cores [[0, 0, 1, 1]], data_format: bfloat16, page_size: 2048, total_size: 4096}
  - {buffer_index: 1, core_ranges: *cores, data_format: bfloat16, page_size: 2048, total_size: 4096}
  - {buffer_index: 16, core_ranges: *cores, data_format: bfloat16, page_size: 2048, total_size: 4096}
kernels:
  - kernel_source: reader.cpp
    config: reader
    core_ranges: *cores
    compile_time_args: [{accessor: a}, {accessor: b}]
    runtime_args: [{address: a}, {address: b}, {split_start: 12}, {split_count: 12}]
  - kernel_source: compute.cpp
    config: compute
    core_ranges: *cores
    runtime_args: [{split_count: 12}]
  - kernel_source: writer.cpp
    config: writer
    core_ranges: *cores
    compile_time_args: [{accessor: sum}]
    runtime_args: [{address: sum}, {split_start: 12}, {split_count: 12}]
