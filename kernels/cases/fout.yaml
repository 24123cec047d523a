# Three flat units and one image line of 40 pixels, on two cores. The line's last 24 rows are zeroed.
kernel_paths: [..]
tensors:
  units: {dtype: bfloat16, layout: tile, memory: host, data: data/fout_units.npy}
  flat: {dtype: bfloat16, shape: [96, 96], layout: tile, expect: data/fout_flat.npy}
  flat_rows: {dtype: bfloat16, shape: [96, 96], expect: data/fout_flat.npy}
  image: {dtype: bfloat16, shape: [1, 64, 96], layout: tile, expect: data/fout_image.npy}
cbs:
  - {buffer_index: 3, core_ranges: &cores [[0, 0, 1, 0]], data_format: bfloat16, page_size: 12288, total_size: 12288}
  - {buffer_index: 16, core_ranges: *cores, data_format: bfloat16, page_size: 2048, total_size: 12288}
kernels:
  - kernel_source: fout_writer.cpp
    config: writer
    core_ranges: *cores
    # flat units, image units, cores, grid width, units per line, image width, DRAM banks
    compile_time_args: [3, 2, 2, 2, 2, 40, 8, {accessor: flat}, {accessor: flat_rows}, {accessor: image}]
    common_runtime_args: [{address: flat}, {address: flat_rows}, {address: image}]
stand_ins:
  - {feed: 16, tensor: units, core_ranges: *cores, pages: [9, 6], block: 3}
