tensors:
  src: {dtype: uint32, shape: [1, 512], data: {arange: 1}}
  dst: {dtype: uint32, shape: [1, 512]}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 1024, total_size: 1024}
  - {buffer_index: 1, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 1024, total_size: 1024}
kernels:
  - kernel_source: full_tile_into_half_by_noc.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
expected_findings:
  - {kind: out-of-bounds, at: full_tile_into_half_by_noc.cpp}
