tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64]}
  token: {dtype: uint32, shape: [1, 64], memory: host, data: {fill: 1}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
semaphores:
  - {id: 0, core_ranges: [[0, 0, 0, 0]]}
kernels:
  - kernel_source: two_consumers_of_one_buffer.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
  - kernel_source: two_consumers_of_one_buffer.cpp
    config: writer
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
stand_ins:
  - {feed: 0, tensor: token, core_ranges: [[0, 0, 0, 0]]}
expected_findings:
  - {kind: race, at: two_consumers_of_one_buffer.cpp}
