cbs:
  - {buffer_index: 0, core_ranges: all, data_format: float32, page_size: 4096, total_size: 4096}
kernels:
  - {kernel_source: scale.cpp, config: reader, core_ranges: [[0, 0, 0, 0]], runtime_args: [100]}
