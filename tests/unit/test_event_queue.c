/* The estimate's clock: events near and far, which schedule more as they run. */
#include "host/analysis/estimate/event_queue.h"

#include "tests/unit/tensor_bench.h"

enum { EVENTS = 20000 };

struct bench {
    struct event_queue queue;
    GRand *random;
    unsigned added;
    millicycles last_tick;
};

struct timer {
    struct bench *bench;
    millicycles due;
    unsigned runs;
};

static struct timer timers[EVENTS];
static event_handler on_due;

/* Many fall on either side of the last near cycle, and some on the tick under way. */
static void add_timer(struct bench *bench) {
    static const int32_t LONGEST[] = {1, 2 * CYCLE, (NEAR_CYCLES + 2) * CYCLE, 5000 * CYCLE};
    if (bench->added == EVENTS)
        return;
    int32_t longest = LONGEST[g_rand_int_range(bench->random, 0, G_N_ELEMENTS(LONGEST))];
    int32_t delay = g_rand_int_range(bench->random, longest - longest / 16 - 1, longest);
    struct timer *timer = &timers[bench->added++];
    *timer = (struct timer){bench, .due = bench->queue.now + (millicycles)delay};
    event_queue_add(&bench->queue, (struct timed_event){timer->due, on_due, timer});
}

static void on_due(void *subject) {
    struct timer *timer = subject;
    struct bench *bench = timer->bench;
    assert_int_equal(bench->queue.now, (timer->due + CYCLE - 1) / CYCLE * CYCLE);
    assert_true(bench->queue.now >= bench->last_tick);
    bench->last_tick = bench->queue.now;
    timer->runs++;
    for (int32_t more = g_rand_int_range(bench->random, 0, 3); more > 0; more--)
        add_timer(bench);
}

static void each_runs_once_at_the_first_tick_that_is_not_early(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct bench bench = {.random = random};
    while (bench.added < EVENTS) {
        add_timer(&bench);
        event_queue_run(&bench.queue);
    }
    for (unsigned i = 0; i < EVENTS; i++)
        assert_int_equal(timers[i].runs, 1);
    assert_int_equal(bench.queue.handled, EVENTS);
    event_queue_clear(&bench.queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_runs_once_at_the_first_tick_that_is_not_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
