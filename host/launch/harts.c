#include "host/launch/harts.h"

#include "abi/launch.h"

enum { MOST_HARTS_PER_CORE = 2 };
_Static_assert(FIRST_RISC_HART + CRADLE_MAX_CORES * MOST_HARTS_PER_CORE <= MAX_HARTS,
               "QEMU would refuse a full grid");

/*
 * A hart adds about a millisecond to QEMU's start, and sharing one adds about 5 us to each page
 * that passes through a core. So sharing pays up to some 400 pages a core for three RISCs, but only
 * up to 150 for two.
 */
static bool shares_one_hart(struct risc_range core) {
    return core.end - core.first > MOST_HARTS_PER_CORE;
}

/* In ascending order, as the scheduler goes: any other order costs QEMU ten times as much. */
void harts_assign(struct launch_map *map) {
    map->hart_count = FIRST_RISC_HART;
    for (unsigned risc = 0; risc < map->risc_count; risc++) {
        struct risc_range core = launch_map_core_riscs(map, risc);
        bool joins = risc > core.first && shares_one_hart(core);
        map->agents[risc].hart = joins ? map->agents[core.first].hart : map->hart_count++;
    }
}
