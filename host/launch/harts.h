/*
 * Which of QEMU's harts runs which RISC. This is the only place that decides it: the firmware and
 * the debugger read the result, and nothing may assume it.
 */
#pragma once

#include "host/launch/map.h"

/* Sets each RISC's `hart`, and `hart_count`. RISCs that share a hart never share an image. */
void harts_assign(struct launch_map *map);
