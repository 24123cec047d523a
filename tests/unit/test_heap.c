/* The heap against a model that has a flag for each address. */
#include "host/base/heap.h"

#include "tests/unit/tensor_bench.h"

enum { ADDRESSES = 96, STEPS = 400 };

/* Above 32 bits, and aligned to more than any size here. */
static const uint64_t BASE = UINT64_C(1) << 40;

struct range_list LIST_OF(struct heap_range);

struct model {
    struct heap heap;
    struct range_list taken;
    bool is_taken[ADDRESSES];
    unsigned unit; /* the bytes that one flag stands for */
};

static struct heap_range range_of(const struct model *model, uint64_t first, uint64_t count) {
    return (struct heap_range){BASE + first * model->unit, BASE + (first + count) * model->unit};
}

static unsigned free_from(const struct model *model, unsigned first) {
    unsigned end = first;
    while (end < ADDRESSES && !model->is_taken[end])
        end++;
    return end - first;
}

static void mark(struct model *model, struct heap_range range, bool is_taken) {
    for (uint64_t address = range.start; address < range.end; address += model->unit) {
        bool *flag = &model->is_taken[(address - BASE) / model->unit];
        assert_int_not_equal(*flag, is_taken);
        *flag = is_taken;
    }
    if (is_taken)
        list_add(&model->taken, range);
}

static void take_any(struct model *model, unsigned count, bool from_top) {
    int wanted = -1;
    for (unsigned first = 0; first < ADDRESSES; first++) {
        if (free_from(model, first) >= count && (from_top || wanted < 0))
            wanted = (int)first;
    }
    uint64_t start = 0;
    assert_int_equal(heap_take(&model->heap, (uint64_t)count * model->unit, from_top, &start),
                     wanted >= 0);
    if (wanted < 0)
        return;
    assert_int_equal(start % model->unit, 0);
    assert_int_equal(start, range_of(model, wanted, count).start);
    mark(model, range_of(model, wanted, count), true);
}

static void take_at(struct model *model, unsigned first, unsigned count) {
    bool fits = free_from(model, first) >= count;
    assert_int_equal(heap_take_range(&model->heap, range_of(model, first, count)), fits);
    if (fits)
        mark(model, range_of(model, first, count), true);
}

static void release(struct model *model, unsigned index) {
    heap_release(&model->heap, model->taken.items[index]);
    mark(model, model->taken.items[index], false);
    list_remove(&model->taken, index);
}

/* The heap has each longest run of free addresses as one range, and no other. */
static void assert_same_holes(const struct model *model) {
    unsigned holes = 0, largest = 0;
    for (unsigned first = 0, count; first < ADDRESSES; first += count + 1) {
        count = free_from(model, first);
        if (count == 0)
            continue;
        const struct heap_range wanted = range_of(model, first, count);
        assert_true(holes < model->heap.count);
        assert_memory_equal(&model->heap.items[holes++], &wanted, sizeof wanted);
        largest = MAX(largest, count);
    }
    assert_int_equal(model->heap.count, holes);
    assert_int_equal(heap_largest_free(&model->heap), largest * model->unit);
}

static void step(struct model *model, GRand *random) {
    unsigned choice = g_rand_int(random) % 5, count = 1 + g_rand_int(random) % 12;
    if (choice < 2)
        take_any(model, count, choice == 1);
    else if (choice == 2)
        take_at(model, g_rand_int(random) % (ADDRESSES + 4), count);
    else if (model->taken.count > 0)
        release(model, g_rand_int(random) % model->taken.count);
}

static void it_fits_first_and_joins_what_is_released(void **state G_GNUC_UNUSED) {
    for (uint32_t seed = 0; seed < 35; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        struct model model = {.unit = 1U << seed % 7};
        heap_release(&model.heap, range_of(&model, 0, ADDRESSES));
        for (unsigned i = 0; i < STEPS; i++) {
            step(&model, random);
            assert_same_holes(&model);
        }
        while (model.taken.count > 0)
            release(&model, 0);
        assert_same_holes(&model);
        list_clear(&model.heap);
        list_clear(&model.taken);
    }
}

static void an_empty_heap_gives_nothing(void **state G_GNUC_UNUSED) {
    struct heap heap = {0};
    uint64_t start = 0;
    assert_false(heap_take(&heap, 1, false, &start));
    assert_false(heap_take_range(&heap, (struct heap_range){0, 1}));
    assert_int_equal(heap_largest_free(&heap), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_fits_first_and_joins_what_is_released),
        cmocka_unit_test(an_empty_heap_gives_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
