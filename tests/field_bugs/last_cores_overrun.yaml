tensors:
  src: {dtype: uint32, shape: [5, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [5, 64], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 3, 0]], data_format: uint32, page_size: 256, total_size: 256}
kernels:
  - kernel_source: last_cores_overrun.cpp
    config: reader
    core_ranges: [[0, 0, 3, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
expected_findings:
  - {kind: out-of-bounds, at: last_cores_overrun.cpp}
