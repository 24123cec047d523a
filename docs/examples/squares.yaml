tensors:
  x: {dtype: bfloat16, shape: [32, 128], layout: tile, memory: host, data: {fill: 3}}
  narrow: {dtype: bfloat16, shape: [32, 128], layout: tile, memory: host, expect: {fill: 9}}
  wide: {dtype: float32, shape: [32, 128], layout: tile, memory: host, expect: {fill: 9}}
cbs:
  - {buffer_index: 0, core_ranges: all, data_format: bfloat16, page_size: 2048, total_size: 4096}
  - {buffer_index: 16, core_ranges: all, data_format: bfloat16, page_size: 2048, total_size: 4096}
  - {buffer_index: 17, core_ranges: all, data_format: float32, page_size: 4096, total_size: 8192}
kernels:
  - {kernel_source: squares.cpp, config: compute, core_ranges: [[0, 0, 0, 0]], runtime_args: [4]}
stand_ins:
  - {feed: 0, tensor: x, core_ranges: [[0, 0, 0, 0]]}
  - {drain: 16, tensor: narrow, core_ranges: [[0, 0, 0, 0]]}
  - {drain: 17, tensor: wide, core_ranges: [[0, 0, 0, 0]]}
