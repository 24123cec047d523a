tensors:
  src: {dtype: uint32, shape: [2, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [2, 64], expect: {tensor: src}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
  - {buffer_index: 1, core_ranges: [[0, 0, 0, 0]], data_format: uint32, page_size: 256, total_size: 256}
semaphores:
  - {id: 0, core_ranges: [[0, 0, 0, 0]]}
  - {id: 1, core_ranges: [[0, 0, 0, 0]]}
kernels:
  - kernel_source: one_mailbox_for_two_messages.cpp
    config: reader
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
  - kernel_source: one_mailbox_for_two_messages.cpp
    config: writer
    core_ranges: [[0, 0, 0, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}]
expected_findings:
  - {kind: race, at: one_mailbox_for_two_messages.cpp}
