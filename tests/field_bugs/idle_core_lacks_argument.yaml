tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 1, 0]], data_format: uint32, page_size: 256, total_size: 256}
kernels:
  - kernel_source: idle_core_lacks_argument.cpp
    config: reader
    core_ranges: [[0, 0, 1, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
    runtime_args:
      - {core: [0, 0], args: [4, 0, 0, 0]}
      - {core: [1, 0], args: [0, 0, 0]}
expected_findings:
  - {kind: arg-range, at: idle_core_lacks_argument.cpp}
