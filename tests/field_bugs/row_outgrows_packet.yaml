tensors:
  src: {dtype: uint32, shape: [1, 4112], data: {arange: 1}}
  dst: {dtype: uint32, shape: [1, 4112], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 16448, total_size: 16448}
  - {buffer_index: 1, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 16448, total_size: 16448}
kernels:
  - kernel_source: row_outgrows_packet.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
    runtime_args: [{core_ranges: all, args: [{aligned_page_size: src}]}]
expected_findings:
  - {kind: packet-size, at: row_outgrows_packet.cpp}
