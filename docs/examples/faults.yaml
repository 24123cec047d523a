tensors:
  row: {dtype: uint32, shape: [1, 16], expect: {arange: 0}}
cbs:
  - {buffer_index: 0, core_ranges: all, data_format: uint32, page_size: 64, total_size: 128}
kernels:
  - kernel_source: faults.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: row}]
    runtime_args: [{address: row}]
