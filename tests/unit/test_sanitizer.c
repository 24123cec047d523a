/* The sanitizer on made-up logs: long runs, and orders of events that a kernel cannot force. */
#include "abi/memory_map.h"
#include "tests/unit/log_bench.h"

enum { PAGE = 64, LONG_RUN = 100000 };

static struct range dram(uint32_t page) {
    return (struct range){NODE_FIRST_DRAM, LOG_DATA + page * PAGE, PAGE};
}

static size_t items_after_collection(LogBench *bench) {
    bench->sanitizer->collect_at = 0;
    log_noc_wait(bench, 0, 0, 0);
    return sanitizer_item_count(bench->sanitizer);
}

static void pass_a_page(LogBench *bench, uint32_t round) {
    uint32_t slot = LOG_DATA + round % LOG_CB_PAGES * PAGE;
    log_cb(bench, 0, CRADLE_CALL_CB_RESERVE, 1);
    log_issue(bench, 0, CRADLE_READ, slot, dram(0));
    log_noc_wait(bench, 0, 0, CRADLE_AWAIT_READS);
    log_cb(bench, 0, CRADLE_CALL_CB_PUSH, 1);
    log_cb(bench, 1, CRADLE_CALL_CB_WAIT, 1);
    log_access(bench, 1, ACCESS_LOAD, LOG_DATA + 9 * PAGE, 4);
    log_land(bench, 1, log_issue(bench, 1, CRADLE_WRITE, slot, dram(1)), 0);
    log_noc_wait(bench, 1, 1, CRADLE_AWAIT_WRITES_SENT);
    log_cb(bench, 1, CRADLE_CALL_CB_POP, 1);
    log_issue(bench, 2, CRADLE_READ, LOG_DATA, dram(0));
    log_noc_wait(bench, 2, 0, CRADLE_AWAIT_READS);
    log_signal(bench, 2, 0, round + 1);
    log_wait_min(bench, 0, 2, round + 1);
}

static void memory_does_not_grow_with_the_run(void **state G_GNUC_UNUSED) {
    g_autoptr(LogBench) bench = log_bench_new();
    for (uint32_t round = 0; round < LONG_RUN; round++)
        pass_a_page(bench, round);
    assert_int_equal(log_findings(bench), 0);
    assert_in_range(items_after_collection(bench), 1, LONG_RUN / 10);

    /* What is left still tells that the last write was flushed, and never acknowledged. */
    log_issue(bench, 0, CRADLE_READ, LOG_DATA + 4 * PAGE, dram(1));
    assert_int_equal(log_findings(bench), 1);
}

static void updates_that_were_seen_are_let_go(void **state G_GNUC_UNUSED) {
    g_autoptr(LogBench) bench = log_bench_new();
    for (uint32_t value = 1; value <= LONG_RUN; value++) {
        log_signal(bench, 0, 1, value);
        log_wait_min(bench, 2, 0, value);
    }
    assert_in_range(items_after_collection(bench), 1, LONG_RUN / 10);
}

static void a_waiter_may_lag_far_behind(void **state G_GNUC_UNUSED) {
    enum { COUNT = 15000, FOLLOWED = 3 };
    g_autoptr(LogBench) bench = log_bench_new();
    for (uint32_t i = 0; i < COUNT; i++) {
        struct range word = {1, LOG_DATA + i * WORD_BYTES, WORD_BYTES};
        log_land(bench, 0, log_issue(bench, 0, CRADLE_WRITE, LOG_DATA, word), 0);
        log_signal(bench, 0, 1, i + 1);
    }
    for (uint32_t i = 0; i < FOLLOWED; i++) {
        log_wait_min(bench, 2, 0, i + 1);
        log_access(bench, 2, ACCESS_LOAD, LOG_DATA + i * WORD_BYTES, WORD_BYTES);
    }
    assert_int_equal(log_findings(bench), 0);
    log_access(bench, 2, ACCESS_LOAD, LOG_DATA + FOLLOWED * WORD_BYTES, WORD_BYTES);
    assert_int_equal(log_findings(bench), 1);
}

/* Agents 0 and 1 each fill a word of core 1, and add to one counter there. */
static void send_word(LogBench *bench, unsigned sender, uint32_t value) {
    struct range word = {1, LOG_DATA + sender * WORD_BYTES, WORD_BYTES};
    log_land(bench, sender, log_issue(bench, sender, CRADLE_WRITE, LOG_DATA, word), 0);
    word.address = LOG_SEMAPHORES;
    log_land(bench, sender, log_issue(bench, sender, CRADLE_INCREMENT, 1, word), value);
}

static unsigned findings_of_gather(uint32_t awaited, bool second_is_late, bool uses_word) {
    g_autoptr(LogBench) bench = log_bench_new();
    send_word(bench, 0, 1);
    if (!second_is_late)
        send_word(bench, 1, 2);
    log_wait_min(bench, 2, 0, 1);
    log_wait_min(bench, 2, 0, awaited);
    if (uses_word)
        log_access(bench, 2, ACCESS_LOAD, LOG_DATA, WORD_BYTES);
    items_after_collection(bench);
    if (second_is_late)
        send_word(bench, 1, 2);
    return log_findings(bench);
}

static void a_lucky_order_of_increments_excuses_nothing(void **state G_GNUC_UNUSED) {
    assert_int_equal(findings_of_gather(1, false, true), 1);
    assert_int_equal(findings_of_gather(1, true, true), 1);
    assert_int_equal(findings_of_gather(1, true, false), 0);
    assert_int_equal(findings_of_gather(2, false, true), 0);
}

static void one_reader_among_many_is_remembered(void **state G_GNUC_UNUSED) {
    g_autoptr(LogBench) bench = log_bench_new();
    log_issue(bench, 3, CRADLE_READ, LOG_DATA, dram(0));
    for (uint32_t i = 0; i < 100; i++) {
        log_issue(bench, i % 2, CRADLE_READ, LOG_DATA + i * PAGE, dram(0));
        log_noc_wait(bench, i % 2, i % 2, CRADLE_AWAIT_READS);
    }
    log_cb(bench, 0, CRADLE_CALL_CB_PUSH, 1);
    log_cb(bench, 1, CRADLE_CALL_CB_WAIT, 1);
    assert_int_equal(log_findings(bench), 0);
    log_issue(bench, 1, CRADLE_WRITE, LOG_DATA, dram(0));
    assert_int_equal(log_findings(bench), 1);
}

static unsigned findings_after_the_other_riscs_barrier(bool dynamic) {
    g_autoptr(LogBench) bench = log_bench_new();
    bench->kernels[0].dynamic_noc = bench->kernels[1].dynamic_noc = dynamic;
    log_issue(bench, 0, CRADLE_READ, LOG_DATA, dram(0));
    log_cb(bench, 0, CRADLE_CALL_CB_PUSH, 1);
    log_cb(bench, 1, CRADLE_CALL_CB_WAIT, 1);
    log_noc_wait(bench, 1, 0, CRADLE_AWAIT_READS);
    log_access(bench, 1, ACCESS_LOAD, LOG_DATA, WORD_BYTES);
    return log_findings(bench);
}

static void dynamic_mode_waits_for_both_riscs(void **state G_GNUC_UNUSED) {
    assert_int_equal(findings_after_the_other_riscs_barrier(true), 0);
    assert_int_equal(findings_after_the_other_riscs_barrier(false), 1);
}

static void landing_early_excuses_nothing(void **state G_GNUC_UNUSED) {
    g_autoptr(LogBench) bench = log_bench_new();
    log_land(bench, 0, log_issue(bench, 0, CRADLE_READ, LOG_DATA, dram(0)), 0);
    log_access(bench, 0, ACCESS_LOAD, LOG_DATA, WORD_BYTES);
    assert_int_equal(log_findings(bench), 1);
    const struct finding *finding = bench->report->findings.items[0];
    assert_int_equal(finding->event, bench->events - 1);
    assert_int_equal(finding->agent, 0);
}

static void wild_ranges_are_survived(void **state G_GNUC_UNUSED) {
    g_autoptr(LogBench) bench = log_bench_new();
    log_access(bench, 0, ACCESS_STORE, UINT32_MAX - 3, 4);
    log_access(bench, 0, ACCESS_STORE, CRADLE_LOCAL_RAM_BASE - 4, 4); /* a stack overflow */
    assert_int_equal(log_findings(bench), 0); /* the firmware reports the traps */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_does_not_grow_with_the_run),
        cmocka_unit_test(updates_that_were_seen_are_let_go),
        cmocka_unit_test(a_waiter_may_lag_far_behind),
        cmocka_unit_test(a_lucky_order_of_increments_excuses_nothing),
        cmocka_unit_test(one_reader_among_many_is_remembered),
        cmocka_unit_test(dynamic_mode_waits_for_both_riscs),
        cmocka_unit_test(landing_early_excuses_nothing),
        cmocka_unit_test(wild_ranges_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
