# All 110 cores of a p150, eight units each: nine rows of cores write flat units, the last the image.
kernel_paths: [..]
tensors:
  flat_units: {dtype: bfloat16, shape: [25344, 96], layout: tile, memory: host, data: {random: 1}}
  image_units: {dtype: bfloat16, shape: [22, 128, 96], layout: tile, memory: host, data: {random: 2}}
  flat: {dtype: bfloat16, shape: [25344, 96], layout: tile, expect: {tensor: flat_units}}
  flat_rows: {dtype: bfloat16, shape: [25344, 96], expect: {tensor: flat_units}}
  image: {dtype: bfloat16, shape: [22, 128, 96], layout: tile, expect: {tensor: image_units}}
cbs:
  - {buffer_index: 3, core_ranges: all, data_format: bfloat16, page_size: 12288, total_size: 12288}
  - {buffer_index: 16, core_ranges: all, data_format: bfloat16, page_size: 2048, total_size: 12288}
kernels:
  - kernel_source: fout_writer.cpp
    config: writer
    core_ranges: all
    # flat units, image units, cores, grid width, units per line, image width, DRAM banks
    compile_time_args: [792, 88, 110, 11, 4, 128, 8, {accessor: flat}, {accessor: flat_rows}, {accessor: image}]
    common_runtime_args: [{address: flat}, {address: flat_rows}, {address: image}]
stand_ins:
  - {feed: 16, tensor: flat_units, core_ranges: [[0, 0, 10, 8]], block: 3}
  - {feed: 16, tensor: image_units, core_ranges: [[0, 9, 10, 9]], block: 3}
