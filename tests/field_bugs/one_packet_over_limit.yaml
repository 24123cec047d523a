device: n150
tensors:
  src: {dtype: uint32, shape: [1, 4096], data: {arange: 1}}
  dst: {dtype: uint32, shape: [1, 4096], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 16384, total_size: 16384}
kernels:
  - kernel_source: one_packet_over_limit.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
expected_findings:
  - {kind: packet-size, at: one_packet_over_limit.cpp}
