/* The bounds that the engine checks transfers against, as they follow from a node's regions. */
#include "host/launch/spans.h"

#include "abi/launch.h"
#include "tests/unit/tensor_bench.h"

static GArray *spans_of(const struct region *list, unsigned count, uint32_t free_to) {
    g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(struct region));
    g_array_append_vals(regions, list, count);
    return spans_from_regions(regions, free_to);
}

static void assert_spans(const GArray *spans, const struct span *wanted, unsigned count) {
    assert_int_equal(spans->len, count);
    assert_memory_equal(spans->data, wanted, count * sizeof *wanted);
}

static void free_memory_surrounds_a_buffer_but_not_its_guard(void **state G_GNUC_UNUSED) {
    const struct region regions[] = {{REGION_CB, 100, 200, {0}}, {REGION_PAST_CB, 200, 264, {0}}};
    const struct span wanted[] = {{0, 100, 1000, 0}, {100, 100, 200, 1}, {264, 736, 1000, 0}};
    g_autoptr(GArray) spans = spans_of(regions, G_N_ELEMENTS(regions), 1000);
    assert_spans(spans, wanted, G_N_ELEMENTS(wanted));
}

static void dram_has_nothing_but_its_tensors(void **state G_GNUC_UNUSED) {
    const struct region regions[] = {{REGION_TENSOR, 64, 128, {0}}, {REGION_TENSOR, 128, 256, {0}}};
    const struct span wanted[] = {{64, 64, 128, 1}, {128, 128, 256, 1}};
    g_autoptr(GArray) spans = spans_of(regions, G_N_ELEMENTS(regions), 0);
    assert_spans(spans, wanted, G_N_ELEMENTS(wanted));
    g_autoptr(GArray) none = spans_of(regions, 0, 0);
    assert_int_equal(none->len, 0);
}

/* How far a transfer from there may go, or 0: the rule of spans.h, one address at a time. */
static uint32_t limit_by_rule(const struct region *regions, unsigned count, uint32_t free_to,
                              uint32_t address) {
    uint32_t limit = 0;
    bool is_free = address < free_to;
    for (const struct region *region = regions; region < regions + count; region++) {
        bool holds = region->start <= address && address < region->end;
        is_free = is_free && !holds;
        if (holds && !region_is_guard(region))
            limit = MAX(limit, region->end);
    }
    return is_free ? free_to : limit;
}

static void overlapping_regions_keep_the_rule(void **state G_GNUC_UNUSED) {
    enum { ROUNDS = 200, REGIONS = 5, HALF = 32, ADDRESSES = 2 * HALF };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct region regions[REGIONS];
        for (unsigned i = 0; i < REGIONS; i++) {
            uint32_t start = g_rand_int(random) % HALF;
            regions[i] = (struct region){g_rand_boolean(random) ? REGION_CB : REGION_PAST_CB,
                                         start,
                                         start + 1 + g_rand_int(random) % HALF,
                                         {0}};
        }
        uint32_t free_to = round % 2 ? ADDRESSES : 0, limits[ADDRESSES] = {0}, reached = 0;
        g_autoptr(GArray) spans = spans_of(regions, REGIONS, free_to);
        for (unsigned i = 0; i < spans->len; i++) {
            struct span span = g_array_index(spans, struct span, i);
            assert_true(span.start >= reached);
            for (reached = span.start; reached < span.start + span.length; reached++)
                limits[reached] = span.limit;
        }
        for (uint32_t address = 0; address < ADDRESSES; address++)
            assert_int_equal(limits[address], limit_by_rule(regions, REGIONS, free_to, address));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_memory_surrounds_a_buffer_but_not_its_guard),
        cmocka_unit_test(dram_has_nothing_but_its_tensors),
        cmocka_unit_test(overlapping_regions_keep_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
