# Four cores copy 64 tiles from one DRAM tensor to another.
tensors:
  source: {dtype: bfloat16, shape: [256, 256], layout: tile, data: {random: 1}}
  target: {dtype: bfloat16, shape: [256, 256], layout: tile, expect: {tensor: source}}
cbs:
  - {buffer_index: 0, core_ranges: &cores [[0, 0, 1, 1]], data_format: bfloat16, page_size: 2048, total_size: 4096}
kernels:
  - kernel_source: reader.cpp
    config: reader
    core_ranges: *cores
    compile_time_args: [{accessor: source}]
    runtime_args:
      - {core_ranges: *cores, args: [{address: source}, {split_start: 64}, {split_count: 64}]}
  - kernel_source: writer.cpp
    config: writer
    core_ranges: *cores
    compile_time_args: [{accessor: target}]
    runtime_args:
      - {core_ranges: *cores, args: [{address: target}, {split_start: 64}, {split_count: 64}]}
