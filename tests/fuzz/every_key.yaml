# A seed for fuzz_case.c, with the keys and forms that the cases in kernels/ do not use.
version: 1
grid: [13, 10]
constants: {N: 0x40, M: "div_up(N, 3) << 1"}
include_paths: [.]
instruction_limit: 1e6
tensors:
  b: {dtype: bfloat8_b, shape: [64, 64], layout: tile, tile: [16, 32], memory: l1, data: {fill: -1.5},
      shard: {strategy: block, shape: [32, 32], core_ranges: [0, 0, 1, 1], orientation: col_major}}
  d: {dtype: uint8, shape: [2, 3, 64], address: 4096, padding: poison, expect_padding: 0,
      shard: {strategy: nd, shape: [1, 2, 32], core_ranges: all}, expect: {random: 1, rtol: .1, pcc: 1}}
  h: {dtype: uint16, shape: [8, 16], memory: host}
programs:
  - cbs:
      - {tensor: b, address_offset: 0, format_descriptors: [{buffer_index: 2}, {buffer_index: 3}]}
      - &cb {buffer_index: 0, core_ranges: all, data_format: uint16, page_size: 32, total_size: 64}
      - {<<: *cb, buffer_index: 1}
    semaphores: [{id: 1, core_ranges: [[0, 0], [1, 1]], initial_value: -1}]
    kernels:
      - kernel_source: reader.cpp
        config: {processor: brisc, noc: 1, noc_mode: dynamic}
        core_ranges: [[0, 0, 1, 1]]
        defines: [[A, 1], ["F(x)", x]]
        compile_time_args: [{accessor: d, runtime: [num_banks, bank_coords]}, {accessor: null}]
        named_compile_time_args: {pages: {num_pages: b}, size: {aligned_page_size: d}}
        common_runtime_args: [{float: inf}, {bfloat16: [1, 2]}, {repeat: 2, of: [{noc_x: [k, 0]}]}]
        runtime_args:
          - {order: col_major, args: [{split_start: N, times: 2}, "x && y ? M % n : ~i"]}
          - {core: [0, 0], args: [{address: d, offset: 64}]}
      - kernel_source: reader.cpp
        config: reader
        core_ranges: [[0, 2, 1, 2]]
        include_paths: [.]
        named_runtime_args: {first: {per_core: [0, 4]}, pair: [x, y]}
        named_common_runtime_args: {count: 4}
        bindings:
          dfb: {out: 0}
          tensor: {source: {tensor: d, dynamic_tensor_shape: true}, other: b, both: [source, other]}
          sem: {ready: 1}
          scratch: {order: 256, tile: {size: 2048, data_format: bfloat16}}
    stand_ins:
      - {feed: 0, tensor: h, core_ranges: [0, 0, 1, 0], pages: [6, 2], block: 2}
      - {forward: 0, to: 1, core_ranges: all}
expected_findings: [deadlock, {kind: race, at: "reader.cpp:3", reason: none}]
