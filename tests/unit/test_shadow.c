/* The sanitizer's containers, against plain models. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "host/analysis/sanitize/clock.h"
#include "host/analysis/sanitize/shadow.h"

enum { SPAN = 40000, BASE = 0x7FFF0010, VALUES = 4 };

static uint32_t random_size(GRand *random, uint32_t offset) {
    uint32_t size = (uint32_t)g_rand_int_range(random, 1, g_rand_boolean(random) ? 6 : 3000);
    return MIN(size, SPAN - offset);
}

static void shadow_agrees_with_an_array(void **state G_GNUC_UNUSED) {
    struct pool splits;
    shadow_splits_init(&splits);
    struct shadow shadow = {.splits = &splits};
    g_autofree uint32_t *model = g_new0(uint32_t, SPAN);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < 20000; round++) {
        uint32_t offset = g_rand_int(random) % SPAN, size = random_size(random, offset);
        uint32_t number, run = shadow_run(&shadow, BASE + offset, size, &number), want = 1;
        while (want < size && model[offset + want] == model[offset])
            want++;
        assert_int_equal(number, model[offset]);
        assert_int_equal(run, want);

        number = g_rand_int(random) % VALUES;
        shadow_fill(&shadow, BASE + offset, size, number);
        for (uint32_t i = 0; i < size; i++)
            model[offset + i] = number;
    }
    shadow_clear(&shadow);
    pool_clear(&splits);
}

static void note_number(void *seen, uint32_t number) {
    *(uint32_t *)seen |= 1U << number;
}

static void lines_that_agree_again_are_joined(void **state G_GNUC_UNUSED) {
    struct pool splits;
    shadow_splits_init(&splits);
    struct shadow shadow = {.splits = &splits};
    for (uint32_t address = 0; address < 4096; address += 4)
        shadow_fill(&shadow, address, 4, 3);
    assert_int_equal(splits.count, 0);

    shadow_fill(&shadow, 77, 1, 5);
    uint32_t seen = 0;
    shadow_visit(&shadow, note_number, &seen);
    assert_int_equal(seen, 1 << 3 | 1 << 5);
    assert_int_equal(splits.count, 1);
    shadow_clear(&shadow);
    pool_clear(&splits);
}

static void pool_reclaims_only_the_unmarked(void **state G_GNUC_UNUSED) {
    enum { COUNT = 3 * POOL_BLOCK_ITEMS };
    struct pool pool;
    pool_init(&pool, sizeof(uint32_t), NULL);
    for (uint32_t number = 1; number <= COUNT; number++) {
        assert_int_equal(pool_take(&pool), number);
        *(uint32_t *)pool_at(&pool, number) = number;
        if (number % 2 == 0)
            assert_true(pool_mark(&pool, number) && !pool_mark(&pool, number));
    }
    pool_sweep(&pool);
    assert_int_equal(pool.count, COUNT / 2);
    for (uint32_t number = 2; number <= COUNT; number += 2) {
        assert_int_equal(pool_take(&pool), number - 1);
        assert_int_equal(*(uint32_t *)pool_at(&pool, number), number);
    }
    pool_clear(&pool);
}

static void clocks_pass_on_what_they_acquired(void **state G_GNUC_UNUSED) {
    struct clock clocks[3];
    struct moment moments[3];
    for (unsigned i = 0; i < 3; i++) {
        clock_init(&clocks[i], i, 3);
        clock_tick(&clocks[i]);
        if (i > 0)
            assert_true(clock_join(&clocks[i], &moments[i - 1], 0));
        moments[i] = clock_moment(&clocks[i]);
    }
    assert_true(moment_follows(&moments[2], &moments[0]));
    assert_false(moment_follows(&moments[0], &moments[2]));
    assert_false(clock_join(&clocks[2], &moments[0], 0));
    assert_false(clock_follows(&clocks[2], &(struct moment){0, clock_tick(&clocks[0]), NULL}));
    for (unsigned i = 0; i < 3; i++) {
        moment_clear(&moments[i]);
        clock_clear(&clocks[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadow_agrees_with_an_array),
        cmocka_unit_test(lines_that_agree_again_are_joined),
        cmocka_unit_test(pool_reclaims_only_the_unmarked),
        cmocka_unit_test(clocks_pass_on_what_they_acquired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
