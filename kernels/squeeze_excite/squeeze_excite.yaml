# The gates of 128 channels, from their means. Of three cores, the first makes two tiles of them.
constants:
  INPUTS: 4  # in tiles, like the next two
  HIDDEN: 1
  OUTPUTS: 4
  CORES: 3  # in one row
  MOST_COLUMNS: div_up(OUTPUTS, CORES)
tensors:
  input: {dtype: float32, layout: tile, data: input.npy}
  weights1: {dtype: bfloat16, layout: tile, data: weights1.npy}
  bias1: {dtype: float32, layout: tile, data: bias1.npy}
  weights2: {dtype: bfloat16, layout: tile, data: weights2.npy}
  bias2: {dtype: float32, layout: tile, data: bias2.npy}
  gates: {dtype: float32, layout: tile, expect: {file: gates.npy, atol: 0.002}}
anchors:
  - &float32 {core_ranges: &cores [[0, 0, CORES - 1, 0]], data_format: float32, page_size: 4096}
  - &bfloat16 {core_ranges: *cores, data_format: bfloat16, page_size: 2048}
cbs:
  - {<<: *float32, buffer_index: 0, total_size: INPUTS * 4096}
  - {<<: *bfloat16, buffer_index: 1, total_size: 2 * INPUTS * HIDDEN * 2048}
  - {<<: *float32, buffer_index: 2, total_size: HIDDEN * 4096}
  - {<<: *bfloat16, buffer_index: 3, total_size: 2 * HIDDEN * MOST_COLUMNS * 2048}
  - {<<: *float32, buffer_index: 4, total_size: MOST_COLUMNS * 4096}
  - {<<: *float32, buffer_index: 5, total_size: HIDDEN * 4096}
  - {<<: *float32, buffer_index: 16, total_size: 2 * 4096}
kernels:
  - kernel_source: ../sek_reader.cpp
    config: reader
    core_ranges: *cores
    compile_time_args: [INPUTS, HIDDEN, OUTPUTS, CORES, CORES,
                        {accessor: input}, {accessor: weights1}, {accessor: bias1}, {accessor: weights2}, {accessor: bias2}]
    common_runtime_args: [{address: input}, {address: weights1}, {address: bias1}, {address: weights2}, {address: bias2}]
  - kernel_source: compute.cpp
    config: {compute: {fp32_dest_acc_en: true}}
    core_ranges: *cores
    compile_time_args: [INPUTS, HIDDEN]
    runtime_args: [{split_count: OUTPUTS}]
  - kernel_source: ../add/writer.cpp
    config: writer
    core_ranges: *cores
    compile_time_args: [{accessor: gates}]
    runtime_args: [{address: gates}, {split_start: OUTPUTS}, {split_count: OUTPUTS}]
