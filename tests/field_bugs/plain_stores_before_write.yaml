tensors:
  src: {dtype: uint32, shape: [1, 4], data: {arange: 1}}
  dst: {dtype: uint32, shape: [1, 4], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
kernels:
  - kernel_source: plain_stores_before_write.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
