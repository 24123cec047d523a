# The case against which fuzz_events.c reads its input. The waiver lets the kernel go on to its
# deadlock, and an n150's small local RAM keeps fault events short.
device: n150
tensors:
  pages: {dtype: uint32, shape: [4, 16], data: {arange: 0}}
  seen: {dtype: uint32, shape: [2, 16], memory: host}
cbs:
  - &buffer {buffer_index: 0, core_ranges: &cores [[0, 0, 1, 0]], data_format: uint32, page_size: 64, total_size: 128}
  - {<<: *buffer, buffer_index: 1}
semaphores: [{id: 0, core_ranges: *cores}]
kernels:
  - kernel_source: events.cpp
    config: reader
    core_ranges: *cores
    compile_time_args: [{accessor: pages}]
    common_runtime_args: [{address: pages}]
    runtime_args: [{noc_x: [1 - x, 0]}, {noc_y: [0, 0]}]
stand_ins: [{drain: 0, tensor: seen, core_ranges: *cores}]
waivers: [{kind: noc-alignment, at: "events.cpp:1"}]
