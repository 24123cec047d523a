/* Wording that the debugger's views and messages share. Each string is the caller's. */
#pragma once

#include "host/tools/debug/chip_state.h"
#include "host/tools/debug/target.h"

/* "3,2 ncrisc". */
char *describe_risc(const struct launch_map *map, unsigned risc);

/* "reader.cpp:11", for an address in the RISC's code. */
char *describe_line(const struct launch_map *map, unsigned risc, uint32_t pc);

/* "CB 0 page 1 on core (3,2)". */
char *describe_location(const struct launch_map *map, unsigned node, uint32_t address);

/* Who issued what, at which line, from where to where. */
char *describe_transfer(const struct launch_map *map, const struct issue_event *transfer);

/* "add.cpp:14 waits for operands", for the first command of a TRISC's queue; NULL if it has none.
 */
char *describe_queue(const struct launch_map *map, unsigned risc, const struct queue_state *queue);

/* Who unpacked or packed what, at which line. */
char *describe_memory_step(const struct launch_map *map, const struct step_event *event);

/* "running", "exited", "waits for 2 pages in CB 0, which has 1". */
char *describe_state(struct target *target, const struct chip_state *state, unsigned risc);
