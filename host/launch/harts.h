/*
 * Which of QEMU's harts runs which RISC. This is the only place that decides it: the firmware and
 * the debugger read the result. The firmware's scheduler relies on each core having one hart.
 */
#pragma once

#include "host/launch/map.h"

/* Sets each RISC's `hart`, and `hart_count`. RISCs that share a hart never share an image. */
void harts_assign(struct launch_map *map);

/*
 * How many the QEMU that runs the launch has. There are few such numbers, so that launches share
 * QEMUs, but a launch that is the only one is spared the start of idle harts.
 */
unsigned harts_of_machine(const struct launch_map *map, bool is_only_one);
