/* Tensors, buffers, semaphores and stand-ins, and the keys at the top of a case. */
#include "tests/unit/case_bench.h"

#define ONE_KERNEL "kernels: [" KERNEL "}]\n"
#define FIRST_FREE 0x1B300
#define CB "data_format: uint32, core_ranges: all, buffer_index: "

/* Three lines, after which a test adds its own. */
#define MEMORY                                                                                        \
    "tensors: {d: {dtype: uint32, shape: [9, 8]}, h: {dtype: uint32, shape: [9, 8], memory: host},\n" \
    "  s: {dtype: uint16, shape: [12, 10], memory: l1,\n"                                             \
    "      shard: {strategy: height, shape: [6, 10], core_ranges: [[2, 0, 3, 0]]}}}\n"

#define BUFFERS                                                                                    \
    "cbs: [&cb {" CB "0, page_size: 32, total_size: 96}, {<<: *cb, buffer_index: 1},"              \
    " {<<: *cb, buffer_index: 2, page_size: 96}, {<<: *cb, buffer_index: 3, data_format: int32}]\n"

struct refusal {
    const char *text;
    const char *words;
};

static void assert_all_refused(const char *before, const char *after, unsigned line,
                               const struct refusal *refusals) {
    for (; refusals->text; refusals++) {
        g_autofree char *text = g_strconcat(before, refusals->text, after, NULL);
        assert_refused(text, line, refusals->words);
    }
}

static void tensors_are_described_in_any_spelling(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        ONE_KERNEL
        "grid: [13, 10]\ntensors:\n"
        "  a: {dtype: ttnn.BFLOAT16, shape: [32, 64], layout: ttnn.TILE_LAYOUT, tile: [16, 32],\n"
        "      expect: {tensor: b, atol: 1e-2, pcc: .99}, expect_padding: -1, memory: L1, shard: {\n"
        "        strategy: BLOCK_SHARDED, shape: [16, 32], core_ranges: [[11, 0, 12, 1]],\n"
        "        orientation: ShardOrientation.COL_MAJOR}}\n"
        "  b: {dtype: 'tt::DataFormat::Float16_b', shape: [32, 64], data: {arange: 0x10}, address: 4096}\n"
        "  c: {dtype: uint8, shape: [2, 4, 64], data: {random: 7}, padding: poison, expect: none,\n"
        "      shard: {strategy: nd, shape: [1, 2, 64], core_ranges: [[5, 0, 7, 0]]}}\n");
    const struct case_tensor *a = test_case->tensors.items[0], *b = test_case->tensors.items[1],
                             *c = test_case->tensors.items[2];
    const struct tolerance *tolerance = &a->expected.tolerance;
    assert_int_equal(a->tensor->page_bytes, 1024);
    assert_memory_equal(a->tensor->shard.cores.cores, ((uint8_t[]){11, 24, 12, 25}), 4);
    assert_ptr_equal(a->expected.contents.elements.other, &b->initial);
    assert_true(tolerance->atol == 0.01 && tolerance->pcc == 0.99 && !tolerance->has_rtol);
    assert_true(a->initial.padding.kind == VALUES_NONE && a->expected.padding.number == -1);
    assert_true(b->tensor->dtype == FORMAT_BFLOAT16 && b->tensor->address == 4096 &&
                b->initial.elements.number == 16);
    assert_true(b->initial.padding.kind == VALUES_FILL && b->initial.padding.number == 0);
    assert_true(c->initial.padding.kind == VALUES_NONE &&
                c->expected.contents.elements.kind == VALUES_NONE);
    assert_int_equal(tensor_locate(c->tensor, 2).node, NODE_FIRST_DRAM + 6);
}

static void bad_tensors_are_refused(void **state G_GNUC_UNUSED) {
    assert_all_refused(
        ONE_KERNEL "tensors:\n  t: {shape: [4, 8], ", "}", 3,
        (struct refusal[]){
            {"layout: tile", "'dtype' is missing"},
            {"dtype: bfloat61", "did you mean 'bfloat16'"},
            {"dtype: uint8, layout: tiled", "did you mean 'tile'"},
            {"dtype: uint8, tile: [3, 32]", "no tile of 3 x 32"},
            {"dtype: uint8, expect: ", "expected a .npy file"},
            {"dtype: uint8, expect: {atol: 1}", "one of these keys"},
            {"dtype: uint8, expect: {fill: 0, pcc: 99}", "from 0 to 1"},
            {"dtype: uint8, expect: {fill: 0, atol: nan}", "0 or more"},
            {"dtype: uint8, expect: {tensor: t}", "data"},
            {"dtype: uint8, data: {fill: 1, arange: 1}", "cannot go together"},
            {"dtype: uint8, data: {fill: }", "'fill' is missing"},
            {"dtype: float32, data: {arange: nan}", "no counting"},
            {"dtype: uint8, data: {fill: 256}", "256"},
            {"dtype: uint8, data: {tensor: t}", "unknown key 'tensor'"},
            {"dtype: uint8, shard: {strategy: height, shape: [2, 8], core_ranges: [[0, 0, 0, 1]]}",
             "add 'memory: l1'"},
            {0}});
    assert_all_refused(ONE_KERNEL "tensors:\n  ", ": {dtype: uint8, shape: [4]}", 3,
                       (struct refusal[]){{"../up", "cannot name a tensor"},
                                          {"a/b", "cannot name a tensor"},
                                          {"..", "cannot name a tensor"},
                                          {"''", "cannot name a tensor"},
                                          {"\"a\\nb\"", "cannot name a tensor"},
                                          {0}});
}

static void buffers_go_upward_with_guards(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        ONE_KERNEL
        "cbs:\n"
        "- {buffer_index: 5, core_ranges: [0, 0], data_format: uint8, page_size: 16, total_size: 48}\n"
        "- {buffer_index: 5, core_ranges: [1, 0], data_format: uint8, page_size: 8192, total_size: 8192}\n"
        "- {buffer_index: 6, core_ranges: [0, 0], data_format: uint8, page_size: 16, total_size: 16}\n"
        "- {core_ranges: all, total_size: 2 * 2048, format_descriptors: [\n"
        "    {buffer_index: 0, data_format: bfloat16, page_size: 1024, tile: [9, 32]},\n"
        "    {buffer_index: 63, data_format: bfloat16, page_size: 2048}]}\n");
    assert_int_equal(cb_of(test_case, 0, 5)->address, FIRST_FREE);
    assert_int_equal(cb_of(test_case, 0, 5)->guard_bytes, 64);
    assert_int_equal(cb_of(test_case, 1, 5)->address, FIRST_FREE);
    assert_int_equal(cb_of(test_case, 0, 6)->address, FIRST_FREE + 128);
    assert_null(cb_of(test_case, 1, 6));
    for (unsigned index = 0; index < 64; index += 63) {
        assert_int_equal(cb_of(test_case, 109, index)->address, FIRST_FREE + 8192 + 4096);
        assert_int_equal(cb_of(test_case, 109, index)->guard_bytes, 2048);
        assert_int_equal(cb_of(test_case, 109, index)->tile.height, index ? 32 : 9);
    }
}

static void guards_give_way_to_the_last_byte(void **state G_GNUC_UNUSED) {
#define FILLING(more)                                                                              \
    ONE_KERNEL "cbs:\n- {" CB "0, page_size: 64, total_size: 64}\n"                                \
               "- {" CB "1, page_size: 64, total_size: 0x180000 - 0x1B300 - 64" more "}\n"
    g_autoptr(TestCase) test_case = case_bench_read(FILLING(""));
    assert_int_equal(cb_of(test_case, 0, 1)->address, FIRST_FREE + 64);
    assert_int_equal(cb_of(test_case, 0, 0)->guard_bytes, 0);
    g_autoptr(TestCase) older = case_bench_read(FILLING(" + 0x100"));
    assert_int_equal(cb_of(older, 0, 0)->address, FIRST_FREE - 0x100);
    assert_refused(FILLING(" + 0x140"), 4, "L1 ends");
    assert_refused(FILLING(" + 0x100") MEMORY, 4, "the tensors start");
}

static void a_shard_gives_its_buffer_all_that_is_left_out(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        MEMORY ONE_KERNEL
        "cbs: [{buffer_index: 0, tensor: s},\n"
        "  {buffer_index: 1, tensor: s, address_offset: 64, page_size: 64, core_ranges: [3, 0]}]");
    const struct tensor *shard = test_case->tensors.items[2]->tensor;
    const struct cb *whole = cb_of(test_case, 2, 0), *part = cb_of(test_case, 3, 1);
    assert_true(whole->tensor == shard && whole->format == FORMAT_UINT16 && !whole->guard_bytes);
    assert_true(whole->address == shard->address && part->address == shard->address + 64);
    assert_true(whole->page_bytes == 32 && whole->total_bytes == 192 && part->total_bytes == 128);
    assert_null(cb_of(test_case, 2, 1));
}

static void bad_buffers_are_refused(void **state G_GNUC_UNUSED) {
    assert_all_refused(
        MEMORY ONE_KERNEL "cbs:\n- {" CB "0, page_size: 4, total_size: 4}\n- {", "}", 7,
        (struct refusal[]){
            {CB "0, page_size: 4, total_size: 4", "core (0,0) already has CB 0, from line 6"},
            {CB "64, page_size: 4, total_size: 4", "0 to 63"},
            {CB "1, page_size: 0, total_size: 4", "outside the range"},
            {CB "1, page_size: 32, total_size: 48", "not a multiple"},
            {CB "1, page_size: 4, total_size: 4 * 65536", "at most 65535"},
            {CB "1, page_size: 1 << 20, total_size: 0xFFF00000", "does not fit"},
            {CB "1, page_size: 4, total_size: 4, tile: [17, 32]", "no tile of 17 x 32"},
            {CB "1, total_size: 4", "'page_size' is missing"},
            {CB "1, total_size: 4, format_descriptors: []", "belongs inside"},
            {CB "1, page_size: 4, total_size: 4, address_offset: 16", "there is none"},
            {"buffer_index: 1, tensor: d", "not in L1"},
            {"buffer_index: 1, tensor: s, address_offset: 8", "multiple of 16"},
            {"buffer_index: 1, tensor: s, address_offset: 32, total_size: 192", "overrun"},
            {0}});
    assert_refused("device: n150\ncbs: [{" CB "32, page_size: 4, total_size: 4}]", 2, "0 to 31");
}

static void stand_ins_count_their_pages(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        MEMORY BUFFERS
        "stand_ins:\n"
        "- {feed: 0, tensor: h, core_ranges: [0, 0, 1, 0]}\n"
        "- {drain: 1, tensor: h, core_ranges: [0, 0, 1, 0], pages: 3 * split_count(3), block: 3}\n"
        "- {forward: 0, to: 1, core_ranges: [0, 0, 1, 0], pages: [0, 7]}\n"
        "- {drain: 2, core_ranges: all}\n"
        "kernels: [" KERNEL "}]");
    static const uint32_t wanted[][2] = {
        {5, 4}, {6, 3}, {0, 7}, {UNCOUNTED_PAGES, UNCOUNTED_PAGES}};
    const struct program *program = test_case->programs.items[0];
    assert_int_equal(program->stand_ins.count, 4);
    for (unsigned i = 0; i < 4; i++) {
        const struct stand_in *stand_in = program->stand_ins.items[i];
        assert_memory_equal(stand_in->pages, wanted[i], sizeof wanted[i]);
        assert_int_equal(stand_in->block, i == 1 ? 3 : 1);
    }
}

static void bad_stand_ins_are_refused(void **state G_GNUC_UNUSED) {
    assert_all_refused(
        MEMORY BUFFERS "stand_ins:\n- {drain: 1, core_ranges: [1, 0]}\n- {",
        ", core_ranges: [0, 0, 1, 0]}", 7,
        (struct refusal[]){{"block: 1", "one of these keys"},
                           {"feed: 0, drain: 0", "cannot go together"},
                           {"feed: 0", "'tensor' is missing"},
                           {"feed: 0, tensor: d", "memory: host"},
                           {"feed: 9, tensor: h", "CB 9, which core (0,0) does not have"},
                           {"feed: 2, tensor: h", "must agree"},
                           {"feed: 3, tensor: h", "must agree"},
                           {"feed: 0, tensor: h, pages: 4", "8 in all, but 'h' has 9"},
                           {"feed: 0, tensor: h, pages: [9]", "1 count for 2 cores"},
                           {"feed: 0, tensor: h, block: 4", "which holds 3"},
                           {"drain: 0, to: 1", "only a forward"},
                           {"forward: 0, to: 0", "circle"},
                           {"forward: 0, to: 2", "must agree"},
                           {"forward: 0, to: 1, tensor: h", "no 'tensor'"},
                           {"forward: 1, to: 0", "line 6 already pops from CB 1 on core (1,0)"},
                           {0}});
}

static void forwards_cannot_close_a_circle(void **state G_GNUC_UNUSED) {
#define FORWARDS(core)                                                                                 \
    BUFFERS                                                                                            \
    "stand_ins:\n- {forward: 0, to: 1, core_ranges: [0, 0]}\n- {forward: 1, to: 0, core_ranges: " core \
    "}"
    assert_refused(FORWARDS("[0, 0]"), 4, "circle");
    case_free(case_bench_read(FORWARDS("[1, 0]") "\nkernels: [" KERNEL "}]"));
}

static void a_program_needs_a_kernel(void **state G_GNUC_UNUSED) {
    assert_refused(BUFFERS "stand_ins: [{drain: 0, core_ranges: [0, 0]}]", 1,
                   "'kernels' is missing");
    assert_refused("programs:\n- kernels: [" KERNEL "}]\n- kernels: []", 3,
                   "kernels: expected 1 to");
}

static void programs_and_patterns_are_read(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        "version: 1\ninstruction_limit: 1e10\n"
        "programs: [&p {kernels: [" KERNEL "}], semaphores: [{id: 15, core_ranges: all,"
        " initial_value: -1}]}, *p]\n"
        "expected_findings: [deadlock, {kind: CB_PROTOCOL, at: k.cpp}]\n"
        "waivers: [{kind: race, at: 'a/k.cpp:12', reason: harmless}]");
    assert_int_equal(test_case->instruction_limit, 10000000000);
    assert_int_equal(test_case->programs.count, 2);
    const struct program *second = test_case->programs.items[1];
    const struct semaphore *semaphore = second->semaphores.items[0];
    assert_true(semaphore->id == 15 && semaphore->initial_value == UINT32_MAX);
    const struct finding_pattern *any = &test_case->expected_findings.items[0],
                                 *in_file = &test_case->expected_findings.items[1],
                                 *waiver = &test_case->waivers.items[0];
    assert_true(any->kind == KIND_DEADLOCK && !any->file);
    assert_true(in_file->kind == KIND_CB_PROTOCOL && in_file->file && in_file->line == 0);
    assert_true(waiver->kind == KIND_RACE && waiver->line == 12);
    assert_string_equal(waiver->file, "a/k.cpp");
}

static void bad_keys_at_the_top_are_refused(void **state G_GNUC_UNUSED) {
    assert_all_refused(ONE_KERNEL, "", 2,
                       (struct refusal[]){{"tensor: {}", "did you mean 'tensors'"},
                                          {"version: 2\nnovelty: 1", "version 1, not 2"},
                                          {"device: wormhole", "p150, p100, n150"},
                                          {"grid: [15, 10]", "outside the range"},
                                          {"constants: {n: 1}", "already has a meaning"},
                                          {"constants: {A: B, B: 1}", "unknown name 'B'"},
                                          {"semaphores: [{id: 16, core_ranges: all}]", "0 to 15"},
                                          {"semaphores: [&s {id: 1, core_ranges: all}, *s]",
                                           "already has semaphore 1"},
                                          {"expected_findings: [races]", "did you mean 'race'"},
                                          {"waivers: [race]", "needs its place"},
                                          {"waivers: [{kind: race, at: k.cpp}]", "needs its place"},
                                          {"waivers: [{kind: race, at: 'k.cpp:x'}]", "not a place"},
                                          {0}});
    assert_refused(ONE_KERNEL "programs: [{}]", 1, "belongs inside each");
    assert_refused("device: p150", 1, "'kernels' is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tensors_are_described_in_any_spelling),
        cmocka_unit_test(bad_tensors_are_refused),
        cmocka_unit_test(buffers_go_upward_with_guards),
        cmocka_unit_test(guards_give_way_to_the_last_byte),
        cmocka_unit_test(a_shard_gives_its_buffer_all_that_is_left_out),
        cmocka_unit_test(bad_buffers_are_refused),
        cmocka_unit_test(stand_ins_count_their_pages),
        cmocka_unit_test(bad_stand_ins_are_refused),
        cmocka_unit_test(a_program_needs_a_kernel),
        cmocka_unit_test(forwards_cannot_close_a_circle),
        cmocka_unit_test(programs_and_patterns_are_read),
        cmocka_unit_test(bad_keys_at_the_top_are_refused),
    };
    return cmocka_run_group_tests(tests, case_bench_enter, case_bench_leave);
}
