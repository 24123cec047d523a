/* How figures are worded, and the trace's model of time. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "host/analysis/timeline/buffer_times.h"
#include "host/analysis/timeline/signal_times.h"
#include "host/base/text_table.h"

static void numbers_are_grouped_and_abridged(void **state) {
    (void)state;
    assert_string_equal(digits_grouped(0).text, "0");
    assert_string_equal(digits_grouped(100000).text, "100,000");
    assert_string_equal(digits_grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
    assert_string_equal(digits_abridged(9999).text, "9999");
    assert_string_equal(digits_abridged(99960).text, "100k");
    assert_string_equal(digits_abridged(999600).text, "1.00M");
    assert_string_equal(digits_abridged(UINT64_MAX).text, "18.4E");
    for (uint64_t count = 1; count < UINT64_MAX / 2; count += count / 3000 + 1)
        assert_in_range(strlen(digits_abridged(count).text), 1, 5);
}

enum { CAPACITY = 6, PAGES = 600 };

static void take_changes(struct buffer_times *times, bool all_over, struct occupancy *last) {
    for (struct occupancy change; buffer_times_next(times, all_over, &change); *last = change) {
        assert_true(change.time >= last->time);
        assert_in_range(change.pages, 0, CAPACITY);
    }
}

/* The two sides act in any legal order, while their clocks run at very different rates. */
static void occupancy_comes_in_order_and_within_the_buffer(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 200; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        struct buffer_times *times = buffer_times_new(CAPACITY);
        const uint32_t blocks[2] = {1 + seed % 3, 1 + seed / 3 % 3};
        uint64_t moved[2] = {0}, clocks[2] = {0};
        struct occupancy last = {0};
        while (moved[1] < PAGES) {
            unsigned side = g_rand_boolean(random);
            uint64_t limit = side == 0 ? MIN(PAGES, moved[1] + CAPACITY) : moved[0];
            const struct cb_event call = {.call = side ? CRADLE_CALL_CB_POP : CRADLE_CALL_CB_PUSH,
                                          .pages = blocks[side]};
            if (moved[side] + call.pages > limit)
                continue;
            clocks[side] += (uint64_t)g_rand_int_range(random, 0, side == seed % 2 ? 100 : 2);
            clocks[side] = buffer_times_note(times, &call, false, clocks[side]);
            moved[side] += call.pages;
            take_changes(times, false, &last);
        }
        take_changes(times, true, &last);
        assert_int_equal(last.pages, 0);
        assert_int_equal(last.time, clocks[1]);
        buffer_times_free(times);
    }
}

enum { CORE = 3, WORD = 0x9000 };

static void increment(struct signal_times *times, unsigned agent, uint64_t now, uint32_t result) {
    const struct issue_event issue = {
        .event.agent = agent, .op = CRADLE_INCREMENT, .node = CORE, .remote = WORD};
    signal_times_send(times, &issue, now);
    signal_times_land(times, &(struct land_event){.event.agent = agent, .value = result});
}

static uint64_t call_at(struct signal_times *times, enum cradle_call call, uint32_t value,
                        uint64_t now) {
    const struct semaphore_event event = {.call = call, .address = WORD, .value = value};
    return signal_times_note(times, CORE, &event, now);
}

static void a_count_is_reached_with_its_latest_increment(void **state) {
    (void)state;
    struct signal_times *times = signal_times_new();
    increment(times, 0, 500, 1);
    increment(times, 1, 20, 2);
    increment(times, 2, 900, 3);
    assert_int_equal(call_at(times, CRADLE_CALL_SEMAPHORE_WAIT_MIN, 2, 10), 500);
    assert_int_equal(call_at(times, CRADLE_CALL_SEMAPHORE_WAIT, 3, 510), 900);
    assert_int_equal(call_at(times, CRADLE_CALL_SEMAPHORE_SET, 0, 910), 910);
    increment(times, 0, 2000, 1);
    assert_int_equal(call_at(times, CRADLE_CALL_SEMAPHORE_WAIT_MIN, 1, 920), 2000);
    assert_int_equal(call_at(times, CRADLE_CALL_SEMAPHORE_WAIT, 77, 2010), 2010);
    signal_times_free(times);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_grouped_and_abridged),
        cmocka_unit_test(occupancy_comes_in_order_and_within_the_buffer),
        cmocka_unit_test(a_count_is_reached_with_its_latest_increment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
