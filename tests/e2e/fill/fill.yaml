tensors:
  out: {dtype: uint32, shape: [1, 16], expect: {fill: 7}}
cbs:
  - {buffer_index: 0, core_ranges: [0, 0], data_format: uint32, page_size: 64, total_size: 64}
kernels:
  - kernel_source: fill.cpp
    config: writer
    core_ranges: [0, 0]
    compile_time_args: [{accessor: out}]
    common_runtime_args: [{address: out}]
