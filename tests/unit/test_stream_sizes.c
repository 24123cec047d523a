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

static void so_is_a_page_of_a_stand_in(void **state G_GNUC_UNUSED) {
    struct copy_event copy = {HEADER(EVENT_COPY, STAND_IN, copy), .size = L1_BYTES};
    assert_true(is_accepted(&copy.event));
    copy.size++;
    assert_false(is_accepted(&copy.event));
}

static void and_so_is_a_run_of_accesses_with_its_source(void **state G_GNUC_UNUSED) {
    const struct access_event whole = {HEADER(EVENT_ACCESS, RISC, whole), .count = L1_BYTES / 4,
                                       .stride = 4, .size = 4, .form = FORM_COPY};
    struct access_event wrong[] = {whole, whole, whole, whole, whole, whole};
    wrong[0].count++;
    wrong[1].detail = 4;
    wrong[2].stride = -4;
    wrong[3].stride = 0;
    wrong[4].size = 0;
    wrong[5].form = FORM_COUNT;
    assert_true(is_accepted(&whole.event));
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_false(is_accepted(&wrong[i].event));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transfer_is_at_most_an_l1),
        cmocka_unit_test(so_is_a_page_of_a_stand_in),
        cmocka_unit_test(and_so_is_a_run_of_accesses_with_its_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
