/* A garbled size in the event stream must not set the sanitizer to work on gigabytes. */
#include "host/launch/stream.h"
#include "tests/unit/tensor_bench.h"

enum { RISC, STAND_IN, L1_BYTES = 0x180000 };

#define HEADER(type, agent, form)                                                                  \
    { type, agent, sizeof(form) / sizeof(uint32_t), 0 }

static bool is_accepted(const struct event *event) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    const struct launch_map map = {.chip = &bench->chip, .risc_count = 1, .agent_count = 2};
    g_autoptr(Stream) stream = stream_new(&map, (struct listener_list){0});
    return stream_feed(stream, (const uint8_t *)event, event->words * sizeof(uint32_t), NULL);
}

static void a_transfer_is_at_most_an_l1(void **state G_GNUC_UNUSED) {
    struct issue_event issue = {HEADER(EVENT_ISSUE, RISC, issue), .op = CRADLE_READ,
                                .size = L1_BYTES};
    assert_true(is_accepted(&issue.event));
    issue.size++;
    assert_false(is_accepted(&issue.event));
}

/* A kernel's own memcpy may have any size: that is a finding, not a garbled event. */
static void so_is_a_page_of_a_stand_in(void **state G_GNUC_UNUSED) {
    struct copy_event copy = {HEADER(EVENT_COPY, STAND_IN, copy), .size = L1_BYTES};
    assert_true(is_accepted(&copy.event));
    copy.size++;
    assert_false(is_accepted(&copy.event));
    copy.event.agent = RISC;
    assert_true(is_accepted(&copy.event));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transfer_is_at_most_an_l1),
        cmocka_unit_test(so_is_a_page_of_a_stand_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
