tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64]}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 1280}
kernels:
  - kernel_source: capacity_not_multiple_of_block.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
stand_ins:
  - {drain: 0, pages: 6, block: 2, core_ranges: [[0, 0, 0, 0]]}
expected_findings:
  - {kind: cb-protocol, at: capacity_not_multiple_of_block.cpp}
