# `cradle doctor` runs this case to see that compute kernels work.
tensors:
  left: {dtype: bfloat16, shape: [32, 32], layout: tile, memory: host, data: {fill: 1.5}}
  right: {dtype: bfloat16, shape: [32, 32], layout: tile, memory: host, data: {fill: -3}}
  product: {dtype: bfloat16, shape: [32, 32], layout: tile, memory: host, expect: {fill: -144}}
cbs:
  - {buffer_index: 0, core_ranges: &core [[0, 0, 0, 0]], data_format: bfloat16, page_size: 2048, total_size: 2048}
  - {buffer_index: 1, core_ranges: *core, data_format: bfloat16, page_size: 2048, total_size: 2048}
  - {buffer_index: 16, core_ranges: *core, data_format: bfloat16, page_size: 2048, total_size: 2048}
kernels:
  - {kernel_source: product.cpp, config: compute, core_ranges: *core}
stand_ins:
  - {feed: 0, tensor: left, core_ranges: *core}
  - {feed: 1, tensor: right, core_ranges: *core}
  - {drain: 16, tensor: product, core_ranges: *core}
