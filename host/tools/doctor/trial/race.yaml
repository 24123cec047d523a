# `cradle doctor` runs this case to see that its race is found.
tensors:
  source: {dtype: uint32, shape: [16], data: {fill: 0}}
cbs:
  - {buffer_index: 0, core_ranges: &cores [[0, 0, 1, 1]], data_format: uint32, page_size: 64, total_size: 64}
kernels:
  - kernel_source: race.cpp
    config: reader
    core_ranges: *cores
    compile_time_args: [{accessor: source}]
    common_runtime_args: [{address: source}]
