/* Fills in what the guest reads about an agent's core, its program and the chip. */
#pragma once

#include "abi/launch.h"
#include "host/launch/map.h"

/* `port` starts out zeroed. */
void port_fill(struct cradle_port *port, const struct launch_map *map, const struct agent *risc);

void port_describe_tensix(struct tensix_setup *setup, const struct launch_map *map,
                          const struct agent *trisc);

struct launch_stand_in port_describe_stand_in(const struct launch_map *map,
                                              const struct agent *agent);

void port_fill_tile_nodes(uint8_t nodes[CRADLE_NOCS][TILE_COUNT], const struct chip *chip);
