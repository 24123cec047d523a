tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64]}
  seen: {dtype: uint32, shape: [1, 1024], memory: host}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 4096, total_size: 4096}
kernels:
  - kernel_source: partly_filled_tile_pushed.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
stand_ins:
  - {drain: 0, tensor: seen, core_ranges: [[0, 0, 0, 0]]}
expected_findings:
  - {kind: uninitialized, at: partly_filled_tile_pushed.cpp}
