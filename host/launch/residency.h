/* Which tensors are in the guest for a launch, when not all of them fit. */
#pragma once

#include "host/launch/storage.h"

/*
 * Before a launch: brings into the guest all the tensors that fit, and first those that the program
 * names. The firmware poisons a blank one when it is first reached, unless `poison_now` is set.
 */
bool residency_arrange(struct guest *guest, const struct launch_map *map, bool poison_now,
                       GError **error);

/* Says that what stands at `origin` reached the map's tensor of that number, which was left out. */
bool residency_refuse(const struct launch_map *map, unsigned number, struct origin origin,
                      GError **error);
