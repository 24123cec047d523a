#include "host/launch/harts.h"

#include "abi/launch.h"
#include "host/base/numbers.h"

enum { MOST_HARTS_PER_CORE = RISCS_PER_CORE - CRADLE_TRISCS };
_Static_assert(FIRST_RISC_HART + CRADLE_MAX_CORES * MOST_HARTS_PER_CORE <= MAX_HARTS,
               "QEMU would refuse a full grid");

/* A switch within a hart needs the plugin, which data movement alone can do without. */
static bool shares_one_hart(const struct launch_map *map, unsigned risc) {
    return launch_map_sibling(map, risc, RISC_TRISC0) != NO_AGENT;
}

/* In ascending order, as the scheduler goes: any other order costs QEMU ten times as much. */
void harts_assign(struct launch_map *map) {
    map->hart_count = FIRST_RISC_HART;
    for (unsigned risc = 0; risc < map->risc_count; risc++) {
        struct risc_range core = launch_map_core_riscs(map, risc);
        bool joins = risc > core.first && shares_one_hart(map, risc);
        map->agents[risc].hart = joins ? map->agents[core.first].hart : map->hart_count++;
    }
}

/*
 * One large QEMU would not do for all: an idle hart slows every switch and tick, and newer QEMUs
 * share out time by the number of harts, so a launch would depend on those before it.
 */
unsigned harts_of_machine(const struct launch_map *map, bool is_only_one) {
    static const unsigned SIZES[] = {4, 16, 32, 64};
    unsigned needed = map->hart_count - FIRST_RISC_HART, cores = map->chip->core_count;
    unsigned size = (unsigned)round_up(needed, cores);
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        if (SIZES[i] >= needed)
            size = MIN(size, SIZES[i]);
    }
    return FIRST_RISC_HART + (is_only_one ? needed : size);
}
