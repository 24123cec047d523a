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

/* The rule of each key adds another amount. Every second number is flagged. */
static uint32_t add_key(void *key, uint32_t number, uint32_t address G_GNUC_UNUSED,
                        uint32_t size G_GNUC_UNUSED) {
    uint32_t sum = ((number & ~SHADOW_FLAG) + GPOINTER_TO_UINT(key)) % VALUES;
    return sum % 2 ? sum | SHADOW_FLAG : sum;
}

static struct shadow_rule adding(uint32_t amount) {
    return (struct shadow_rule){amount, add_key, GUINT_TO_POINTER(amount)};
}

/* Returns whether all were flagged. */
static bool change_model(uint32_t *numbers, uint32_t size, const struct shadow_rule *rule) {
    bool flagged = true;
    for (uint32_t i = 0; i < size; i++) {
        flagged &= (numbers[i] & SHADOW_FLAG) != 0;
        numbers[i] = add_key(rule->context, numbers[i], 0, 0);
    }
    return flagged;
}

static void compare_runs(const struct shadow *shadow, const uint32_t *model, uint32_t offset,
                         uint32_t size) {
    uint32_t number, equal = 1, flagged = 0;
    while (equal < size && model[offset + equal] == model[offset])
        equal++;
    while (flagged < size && model[offset + flagged] & SHADOW_FLAG)
        flagged++;
    assert_int_equal(shadow_run(shadow, BASE + offset, size, &number), equal);
    assert_int_equal(number, model[offset]);
    assert_int_equal(shadow_flagged_run(shadow, BASE + offset, size), flagged);
}

static void change_both(GRand *random, struct shadow *shadow, uint32_t *model, uint32_t offset,
                        uint32_t size) {
    const struct shadow_rule rule = adding(1 + g_rand_int(random) % VALUES);
    uint32_t from = g_rand_int(random) % (SPAN - size + 1), stride = 1 + g_rand_int(random) % 70;
    bool flagged = true;
    switch (g_rand_int(random) % 4) {
    case 0:
        shadow_fill(shadow, BASE + offset, size, add_key(rule.context, 0, 0, 0));
        memset(model + offset, 0, size * sizeof *model);
        change_model(model + offset, size, &rule);
        break;
    case 1:
        assert_int_equal(shadow_change(shadow, BASE + offset, size, rule),
                         change_model(model + offset, size, &rule));
        break;
    case 2:
        for (uint32_t i = 0; i < size / stride; i++)
            flagged &= change_model(model + offset + (size_t)i * stride, 1, &rule);
        assert_int_equal(
            shadow_change_strided(shadow, BASE + offset, 1, (int32_t)stride, size / stride, &rule),
            flagged);
        break;
    default:
        shadow_copy(shadow, BASE + offset, shadow, BASE + from, size, &rule);
        memmove(model + offset, model + from, size * sizeof *model);
        change_model(model + offset, size, &rule);
    }
}

static void shadow_agrees_with_an_array(void **state G_GNUC_UNUSED) {
    g_autofree struct shadow_lines *lines = g_new(struct shadow_lines, 1);
    lines_init(lines);
    struct shadow shadow = {.lines = lines};
    g_autofree uint32_t *model = g_new0(uint32_t, SPAN);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < 40000; round++) {
        uint32_t offset = g_rand_int(random) % SPAN, size = random_size(random, offset);
        compare_runs(&shadow, model, offset, size);
        change_both(random, &shadow, model, offset, size);
    }
    shadow_fill(&shadow, BASE - BASE % LINE_BYTES, SPAN + 2 * LINE_BYTES, 0);
    lines_forget(lines);
    assert_int_equal(lines->splits.count, 0);
    shadow_clear(&shadow);
    lines_clear(lines);
}

static void note_number(void *seen, uint32_t number) {
    *(uint32_t *)seen |= 1U << number % SHADOW_FLAG;
}

static void lines_are_joined_or_shared(void **state G_GNUC_UNUSED) {
    g_autofree struct shadow_lines *lines = g_new(struct shadow_lines, 1);
    lines_init(lines);
    struct shadow shadow = {.lines = lines};
    for (uint32_t address = 0; address < 4096; address += 4)
        shadow_fill(&shadow, address, 4, 3);
    assert_int_equal(lines->splits.count, 0);

    for (uint32_t address = 13; address < 4096; address += LINE_BYTES)
        shadow_fill(&shadow, address, 1, 5);
    uint32_t seen = 0;
    shadow_visit(&shadow, note_number, &seen);
    lines_visit(lines, note_number, &seen);
    assert_int_equal(seen, 1 << 0 | 1 << 3 | 1 << 5);
    assert_int_equal(lines->splits.count, 1);
    shadow_clear(&shadow);
    lines_clear(lines);
}

static void pool_reclaims_only_the_unmarked(void **state G_GNUC_UNUSED) {
    enum { COUNT = 3 * POOL_BLOCK_ITEMS };
    struct pool pool;
    pool_init(&pool, sizeof(uint32_t));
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
        cmocka_unit_test(lines_are_joined_or_shared),
        cmocka_unit_test(pool_reclaims_only_the_unmarked),
        cmocka_unit_test(clocks_pass_on_what_they_acquired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
