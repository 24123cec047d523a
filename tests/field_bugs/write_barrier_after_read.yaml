tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64]}
  seen: {dtype: uint32, shape: [1, 64], memory: host, expect: {fill: 0}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
kernels:
  - kernel_source: write_barrier_after_read.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
stand_ins:
  - {drain: 0, tensor: seen, core_ranges: [[0, 0, 0, 0]]}
expected_findings:
  - {kind: race, at: write_barrier_after_read.cpp}
