#include "host/launch/budget.h"

/* A few seconds of QEMU's time, and more for more data. The engine's work counts, too. */
#define BASE_BUDGET UINT64_C(4000000000)
#define LARGEST_BUDGET UINT64_C(1000000000000000)

enum {
    BUDGET_PER_TENSOR_BYTE = 64,
    /* So that an endless loop on every core is not found a hundred times later than on one. */
    RISCS_PER_EXTRA_BUDGET = 16,
};

static uint64_t usual_budget(const struct launch_map *map) {
    uint64_t bytes = 0;
    FOR_EACH (tensor, map->tensors)
        bytes += tensor_bytes(tensor);
    const struct heap_range room = guest_tensor_room(map->chip);
    return BASE_BUDGET + BUDGET_PER_TENSOR_BYTE * MIN(bytes, room.end - room.start);
}

struct budget budget_of(const struct launch_map *map, const struct launch_request *request) {
    uint64_t chosen = request->instruction_limit;
    uint64_t risc = MIN(chosen ?: usual_budget(map), LARGEST_BUDGET);
    return (struct budget){risc, chosen ? risc * map->risc_count
                                        : risc + risc / RISCS_PER_EXTRA_BUDGET * map->risc_count};
}
