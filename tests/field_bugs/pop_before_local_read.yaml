tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64], expect: {tensor: src}}
  fed: {dtype: uint32, shape: [4, 64], memory: host, data: {arange: 1}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
  - {buffer_index: 1, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
kernels:
  - kernel_source: pop_before_local_read.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
stand_ins:
  - {feed: 0, tensor: fed, core_ranges: [[0, 0, 0, 0]]}
expected_findings:
  - {kind: race, at: pop_before_local_read.cpp}
