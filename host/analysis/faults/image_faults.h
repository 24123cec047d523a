/* Checks a launch's images before they run, for instructions that the board lacks, and size. */
#pragma once

#include "host/report/report.h"

/* Returns whether the launch may run: each such instruction is waived at its own line. */
bool image_faults_find(const struct launch_map *map, struct pattern_list waivers,
                       struct pattern_list expected, cradle_report *report);

/* Warns if a RISC's data, with that much stack, nearly fills what a card leaves of local RAM. */
void image_faults_check_local_ram(const struct launch_map *map, unsigned risc, uint32_t stack_bytes,
                                  cradle_report *report);
