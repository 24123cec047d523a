tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
kernels:
  - kernel_source: accessor_arguments_off_by_one.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}, 0, {accessor: src}]
    common_runtime_args: [0, {address: src}, {address: dst}]
expected_findings:
  - {kind: uninitialized, at: accessor_arguments_off_by_one.cpp}
