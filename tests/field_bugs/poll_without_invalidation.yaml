tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64]}
semaphores:
  - {id: 0, core_ranges: [[0, 0, 1, 0]]}
kernels:
  - kernel_source: poll_without_invalidation.cpp
    config: reader
    core_ranges: [[0, 0, 1, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
expected_findings:
  - {kind: instruction-limit, at: poll_without_invalidation.cpp}
