# Two cores each take the whole first layer; of the second layer's three columns, two and one.
kernel_paths: [..]
tensors:
  input: {dtype: float32, layout: tile, data: data/sek_input.npy}
  weights1: {dtype: bfloat16, layout: tile, data: data/sek_weights1.npy}
  bias1: {dtype: float32, layout: tile, data: data/sek_bias1.npy}
  weights2: {dtype: bfloat16, layout: tile, data: data/sek_weights2.npy}
  bias2: {dtype: float32, layout: tile, data: data/sek_bias2.npy}
  seen_input: {dtype: float32, shape: [64, 32], layout: tile, memory: host, expect: data/sek_seen_input.npy}
  seen_weights1: {dtype: bfloat16, shape: [128, 32], layout: tile, memory: host, expect: data/sek_seen_weights1.npy}
  seen_bias1: {dtype: float32, shape: [64, 32], layout: tile, memory: host, expect: data/sek_seen_bias1.npy}
  seen_weights2: {dtype: bfloat16, shape: [192, 32], layout: tile, memory: host, expect: data/sek_seen_weights2.npy}
  seen_bias2: {dtype: float32, shape: [96, 32], layout: tile, memory: host, expect: data/sek_seen_bias2.npy}
cbs:
  - {buffer_index: 0, core_ranges: &cores [[0, 0, 1, 0]], data_format: float32, page_size: 4096, total_size: 4096}
  - {buffer_index: 1, core_ranges: *cores, data_format: bfloat16, page_size: 2048, total_size: 4096}
  - {buffer_index: 2, core_ranges: *cores, data_format: float32, page_size: 4096, total_size: 4096}
  - {buffer_index: 3, core_ranges: *cores, data_format: bfloat16, page_size: 2048, total_size: 8192}
  - {buffer_index: 4, core_ranges: *cores, data_format: float32, page_size: 4096, total_size: 8192}
kernels:
  - kernel_source: sek_reader.cpp
    config: reader
    core_ranges: *cores
    # inputs, hidden, outputs, cores, grid width
    compile_time_args: [1, 1, 3, 2, 2,
                        {accessor: input}, {accessor: weights1}, {accessor: bias1}, {accessor: weights2}, {accessor: bias2}]
    common_runtime_args: [{address: input}, {address: weights1}, {address: bias1}, {address: weights2}, {address: bias2}]
stand_ins:
  - {drain: 0, tensor: seen_input, core_ranges: *cores, pages: 1}
  - {drain: 1, tensor: seen_weights1, core_ranges: *cores, pages: 2}
  - {drain: 2, tensor: seen_bias1, core_ranges: *cores, pages: 1}
  - {drain: 3, tensor: seen_weights2, core_ranges: *cores, pages: [4, 2]}
  - {drain: 4, tensor: seen_bias2, core_ranges: *cores, pages: [2, 1]}
