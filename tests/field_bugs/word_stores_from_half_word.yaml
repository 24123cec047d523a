tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64]}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
kernels:
  - kernel_source: word_stores_from_half_word.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
    runtime_args: [{core_ranges: all, args: [7]}]
expected_findings:
  - {kind: misaligned-access, at: word_stores_from_half_word.cpp}
