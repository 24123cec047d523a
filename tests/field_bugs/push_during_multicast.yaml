tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
  - {buffer_index: 1, core_ranges: [[0, 0, 1, 0]], data_format: uint32, page_size: 256, total_size: 1024}
semaphores:
  - {id: 0, core_ranges: [[0, 0, 1, 0]]}
kernels:
  - kernel_source: push_during_multicast.cpp
    config: reader
    core_ranges: [[0, 0, 1, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
stand_ins:
  - {drain: 0, pages: 4, core_ranges: [[0, 0, 0, 0]]}
expected_findings:
  - {kind: race, at: push_during_multicast.cpp}
