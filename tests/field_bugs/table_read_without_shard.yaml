tensors:
  src: {dtype: uint32, shape: [4, 64], data: {arange: 1}}
  dst: {dtype: uint32, shape: [4, 64], expect: {tensor: src}}
  count:
    {dtype: uint32, shape: [1, 4], memory: l1, data: {fill: 4},
     shard: {strategy: height, shape: [1, 4], core_ranges: [[0, 0, 0, 0]]}}
cbs:
  - {buffer_index: 0, core_ranges: [[0, 0, 1, 0]], data_format: uint32, page_size: 256, total_size: 256}
kernels:
  - kernel_source: table_read_without_shard.cpp
    config: reader
    core_ranges: [[0, 0, 1, 0]]
    compile_time_args: [{accessor: src}, {accessor: dst}]
    common_runtime_args: [0, {address: src}, {address: dst}, {address: count}]
expected_findings:
  - {kind: uninitialized, at: table_read_without_shard.cpp}
