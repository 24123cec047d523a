#include "host/launch/harts.h"

#include "abi/launch.h"

_Static_assert(FIRST_RISC_HART + CRADLE_MAX_CORES <= MAX_HARTS, "QEMU would refuse a full grid");

/* In ascending order, as the scheduler goes: any other order costs QEMU ten times as much. */
void harts_assign(struct launch_map *map) {
    map->hart_count = FIRST_RISC_HART;
    for (unsigned risc = 0; risc < map->risc_count; risc++) {
        struct risc_range core = launch_map_core_riscs(map, risc);
        map->agents[risc].hart =
            risc > core.first ? map->agents[core.first].hart : map->hart_count++;
    }
}

/*
 * One large QEMU would not do for all: an idle hart slows every switch and tick, and newer QEMUs
 * share out time by the number of harts, so a launch would depend on those before it.
 */
unsigned harts_of_machine(const struct launch_map *map, bool is_only_one) {
    static const unsigned SIZES[] = {4, 16, 32, 64};
    unsigned needed = map->hart_count - FIRST_RISC_HART, size = map->chip->core_count;
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        if (SIZES[i] >= needed)
            size = MIN(size, SIZES[i]);
    }
    return FIRST_RISC_HART + (is_only_one ? needed : size);
}
