#include "host/launch/budget.h"

/* A few seconds of QEMU's time, and more for more data. The engine's work counts, too. */
#define BASE_BUDGET UINT64_C(4000000000)
#define LARGEST_BUDGET UINT64_C(1000000000000000)

enum {
    BUDGET_PER_TENSOR_BYTE = 64,
    SANITIZER_SLOWDOWN = 4,
    /* So that a loop on every core does not take a hundred times as long to show as on one. */
    RISCS_PER_EXTRA_BUDGET = 16,
};

void budget_set(struct launch_request *request, const struct launch_map *map,
                const cradle_options *options) {
    const struct test_case *test_case = map->test_case;
    uint64_t chosen =
        options->instruction_limit ? options->instruction_limit : test_case->instruction_limit;
    uint64_t usual = BASE_BUDGET + BUDGET_PER_TENSOR_BYTE * test_case->allocator.total_bytes;
    uint64_t budget = MIN(chosen ? chosen : usual, LARGEST_BUDGET);
    if (test_case->sanitize)
        budget *= SANITIZER_SLOWDOWN;
    request->risc_budget = budget;
    request->chip_budget = chosen ? budget * map->risc_count
                                  : budget + budget / RISCS_PER_EXTRA_BUDGET * map->risc_count;
}
