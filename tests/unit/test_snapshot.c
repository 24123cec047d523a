/* Snapshots of both versions, whole and damaged. */
#include "host/case/snapshot.h"

#include <unistd.h>

#include "abi/memory_map.h"
#include "tests/unit/case_bench.h"

#define PATH "t.snapshot"
#define P CRADLE_POISON

enum { BANK = NODE_FIRST_DRAM, ADDRESS = 64 };

/* Three pages of 24 bytes, in slots of 64. */
static const struct tensor_spec ROWS = {.dtype = FORMAT_UINT32, .shape = SHAPE(3, 6)};

/* As libcradle.so.0 saved ROWS, after a kernel had written one page and the start of the next. */
static const uint32_t VERSION_1[3][16] = {
    {1, 2, P, 4, 5, 6, P, P, P, P, P, P, P, P, P, P},
    {1, 2, P, P, P, P, P, P, P, P, P, P, P, P, P, P},
    {P, P, P, P, P, P, P, P, P, P, P, P, P, P, P, P},
};

typedef struct snapshot Snapshot;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Snapshot, snapshot_clear)

static GError *open_saved(struct snapshot *snapshot, const struct tensor *tensor) {
    GError *error = NULL;
    snapshot->path = g_strdup(PATH);
    bool opened = snapshot_open(snapshot, tensor, &error);
    assert_int_equal(opened, error == NULL);
    return error;
}

static void write_file(const void *bytes, size_t size) {
    unlink(PATH); /* without a flag, some versions of GLib do not truncate */
    assert_true(
        g_file_set_contents_full(PATH, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void assert_damaged(const struct tensor *tensor, const void *bytes, size_t size) {
    g_auto(Snapshot) snapshot = {0};
    write_file(bytes, size);
    g_autofree char *words = g_strdup_printf("case.yaml:3: snapshot: " PATH " has %zu bytes", size);
    assert_user_error(open_saved(&snapshot, tensor), words);
}

static void assert_gaps(const struct written *written, const struct written_gap *gaps,
                        unsigned count) {
    assert_int_equal(written->gaps.count, count);
    assert_memory_equal(written->gaps.items, gaps, count * sizeof *gaps);
}

static struct written invent_written(const struct tensor *tensor, GRand *random) {
    struct written written = {.kind = g_rand_int(random) % (WRITTEN_ALL_BUT_GAPS + 1)};
    for (unsigned node = 0; written.kind == WRITTEN_ALL_BUT_GAPS && node < NODE_COUNT; node++) {
        uint32_t extent = tensor_extent(tensor, node);
        if (extent == 0)
            continue;
        uint32_t offset = g_rand_int(random) % extent,
                 size = 1 + g_rand_int(random) % (extent - offset);
        list_add(&written.gaps, (struct written_gap){node, tensor->address + offset, size,
                                                     g_rand_boolean(random)});
    }
    return written;
}

static void bytes_and_gaps_survive_a_round_trip(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < 60; round++) {
        g_autoptr(TensorBench) bench = tensor_bench_new(board_names()[round % 3]);
        struct tensor_spec spec = tensor_bench_invent(bench, random);
        spec.data = (struct tensor_values)RANDOM(round);
        const struct tensor *tensor = tensor_bench_place(bench, spec);
        const struct tensor_view *view = tensor_bench_load(bench, tensor);
        struct written written = invent_written(tensor, random);
        assert_true(snapshot_save(tensor, view, &written, PATH, NULL));

        g_auto(Snapshot) snapshot = {0};
        assert_null(open_saved(&snapshot, tensor));
        const struct tensor_view saved = snapshot_view(&snapshot, tensor);
        for (unsigned node = 0; node < NODE_COUNT; node++)
            assert_memory_equal(saved.nodes[node], view->nodes[node], tensor_extent(tensor, node));
        assert_int_equal(snapshot.written.kind, written.kind);
        assert_gaps(&snapshot.written, written.gaps.items, written.gaps.count);
        list_clear(&written.gaps);
    }
}

/* One word of poison among values is a value. */
static void version_1_has_its_gaps_where_it_has_poison(void **state G_GNUC_UNUSED) {
    static const struct written_gap gaps[] = {
        {BANK, ADDRESS + 24, 40, true},     {BANK + 1, ADDRESS + 8, 16, false},
        {BANK + 1, ADDRESS + 24, 40, true}, {BANK + 2, ADDRESS, 24, false},
        {BANK + 2, ADDRESS + 24, 40, true},
    };
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    const struct tensor *tensor = tensor_bench_place(bench, ROWS);
    write_file(VERSION_1, sizeof VERSION_1);
    g_auto(Snapshot) snapshot = {0};
    assert_null(open_saved(&snapshot, tensor));
    const struct tensor_view view = snapshot_view(&snapshot, tensor);
    for (uint32_t page = 0; page < 3; page++)
        assert_memory_equal(tensor_bench_page(tensor, &view, page), VERSION_1[page],
                            sizeof *VERSION_1);
    assert_int_equal(snapshot.written.kind, WRITTEN_ALL_BUT_GAPS);
    assert_gaps(&snapshot.written, gaps, G_N_ELEMENTS(gaps));
}

static void version_1_has_no_values_in_the_rest_of_an_edge_shard(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    const struct tensor *tensor =
        tensor_bench_place(bench, (struct tensor_spec){.dtype = FORMAT_UINT32,
                                                       .shape = SHAPE(3, 4),
                                                       .memory = MEMORY_L1,
                                                       .shard = {.strategy = SHARD_HEIGHT,
                                                                 .shape = SHAPE(2, 4),
                                                                 .cores = CORES(0, 1)}});
    const uint32_t slots[4][4] = {[3] = {P, P, P, P}};
    write_file(slots, sizeof slots);
    g_auto(Snapshot) snapshot = {0};
    assert_null(open_saved(&snapshot, tensor));
    assert_gaps(&snapshot.written, &(struct written_gap){1, tensor->address + 16, 16, true}, 1);
}

/* Spelt out, so that a change to the format shows. */
static const struct version_2 {
    uint32_t extents[3][16];
    uint32_t node, address, size, is_padding;
    uint32_t kind, gap_count;
    char magic[16];
} VERSION_2 = {{{0}}, BANK + 2, ADDRESS + 8, 56, 1, 3, 1, "cradle-snapshot2"};

static void version_2_keeps_its_format(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    write_file(&VERSION_2, sizeof VERSION_2);
    g_auto(Snapshot) snapshot = {0};
    assert_null(open_saved(&snapshot, tensor_bench_place(bench, ROWS)));
    assert_int_equal(snapshot.written.kind, WRITTEN_ALL_BUT_GAPS);
    assert_gaps(&snapshot.written, &(struct written_gap){BANK + 2, ADDRESS + 8, 56, true}, 1);
}

/* Cut just after its extents, a file is one of version 1. */
static void a_truncated_file_is_refused(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    const struct tensor *tensor = tensor_bench_place(bench, ROWS);
    for (size_t size = 0; size < sizeof VERSION_2; size++) {
        if (size != sizeof VERSION_2.extents)
            assert_damaged(tensor, &VERSION_2, size);
    }
}

static void a_corrupt_trailer_is_refused(void **state G_GNUC_UNUSED) {
#define FIELD(name) offsetof(struct version_2, name)
    static const struct {
        size_t offset;
        uint32_t value;
    } vectors[] = {
        {FIELD(node), BANK + 3},         {FIELD(node), NODE_COUNT},
        {FIELD(node), UINT32_MAX},       {FIELD(address), ADDRESS - 1},
        {FIELD(address), UINT32_MAX},    {FIELD(size), 57},
        {FIELD(size), UINT32_MAX},       {FIELD(kind), 4},
        {FIELD(gap_count), 0},           {FIELD(gap_count), 2},
        {FIELD(gap_count), 1 << 28 | 1}, {FIELD(magic), 0},
        {FIELD(magic) + 12, 0},
    };
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    const struct tensor *tensor = tensor_bench_place(bench, ROWS);
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        struct version_2 file = VERSION_2;
        memcpy((char *)&file + vectors[i].offset, &vectors[i].value, sizeof vectors[i].value);
        assert_damaged(tensor, &file, sizeof file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_and_gaps_survive_a_round_trip),
        cmocka_unit_test(version_1_has_its_gaps_where_it_has_poison),
        cmocka_unit_test(version_1_has_no_values_in_the_rest_of_an_edge_shard),
        cmocka_unit_test(version_2_keeps_its_format),
        cmocka_unit_test(a_truncated_file_is_refused),
        cmocka_unit_test(a_corrupt_trailer_is_refused),
    };
    return cmocka_run_group_tests(tests, case_bench_enter, case_bench_leave);
}
