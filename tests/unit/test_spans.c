/* The bounds that the engine checks transfers against, as they follow from a node's regions. */
#include "host/launch/spans.h"

#include "tests/unit/tensor_bench.h"

static struct span_bounds_list spans_of(struct region *regions, unsigned count, uint32_t free_to) {
    return spans_from_regions((struct region_list){.items = regions, .count = count}, free_to);
}

/* Frees them. */
static void assert_spans(struct span_bounds_list spans, const struct span_bounds *wanted,
                         unsigned count) {
    assert_int_equal(spans.count, count);
    for (unsigned i = 0; i < count; i++) {
        assert_int_equal(spans.items[i].start, wanted[i].start);
        assert_int_equal(spans.items[i].end, wanted[i].end);
        assert_int_equal(spans.items[i].limit, wanted[i].limit);
        assert_ptr_equal(spans.items[i].region, wanted[i].region);
    }
    list_clear(&spans);
}

static void free_memory_surrounds_a_buffer_but_not_its_guard(void **state G_GNUC_UNUSED) {
    struct region regions[] = {{REGION_CB, 100, 200, {0}}, {REGION_PAST_CB, 200, 264, {0}}};
    const struct span_bounds wanted[] = {
        {0, 100, 1000, NULL}, {100, 200, 200, &regions[0]}, {264, 1000, 1000, NULL}};
    assert_spans(spans_of(regions, G_N_ELEMENTS(regions), 1000), wanted, G_N_ELEMENTS(wanted));
}

static void dram_has_nothing_but_its_tensors(void **state G_GNUC_UNUSED) {
    struct region regions[] = {{REGION_TENSOR, 64, 128, {0}}, {REGION_TENSOR, 128, 256, {0}}};
    const struct span_bounds wanted[] = {{64, 128, 128, &regions[0]}, {128, 256, 256, &regions[1]}};
    assert_spans(spans_of(regions, G_N_ELEMENTS(regions), 0), wanted, G_N_ELEMENTS(wanted));
    assert_spans(spans_of(regions, 0, 0), NULL, 0);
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

static int by_start(const void *left, const void *right) {
    return (int)((const struct region *)left)->start - (int)((const struct region *)right)->start;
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
        qsort(regions, REGIONS, sizeof *regions, by_start);
        struct span_bounds_list spans = spans_of(regions, REGIONS, free_to);
        FOR_EACH (span, spans) {
            assert_true(span.start >= reached);
            for (reached = span.start; reached < span.end; reached++)
                limits[reached] = span.limit;
        }
        list_clear(&spans);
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
