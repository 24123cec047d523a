tensors:
  src: {dtype: uint32, shape: [8, 6], data: {arange: 1}, memory: l1}
  dst: {dtype: uint32, shape: [8, 6], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 24, total_size: 192}
kernels:
  - kernel_source: buffer_sized_from_unpadded_row.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
expected_findings:
  - {kind: out-of-bounds, at: buffer_sized_from_unpadded_row.cpp}
