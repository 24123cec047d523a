tensors:
  src: {dtype: uint32, shape: [2, 136], data: {arange: 1}}
  dst: {dtype: uint32, shape: [2, 136], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 544, total_size: 1088}
  - {buffer_index: 1, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 576, total_size: 576}
kernels:
  - kernel_source: page_size_breaks_alignment.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
expected_findings:
  - {kind: noc-alignment, at: page_size_breaks_alignment.cpp}
