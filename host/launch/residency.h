/* Which tensors are in the guest for a launch, when not all of them fit. */
#pragma once

#include "host/launch/storage.h"

/*
 * Before a launch: brings into the guest all the tensors that fit, and first those that the program
 * names. The firmware poisons a blank one when it is first reached, unless `poison_now` is set.
 */
bool residency_arrange(struct guest *guest, const struct launch_map *map, bool poison_now,
                       GError **error);

/* Fails because the code at `origin` accessed tensor `number`, which is not in the guest. */
bool residency_fail_not_resident(const struct launch_map *map, unsigned number,
                                 struct origin origin, GError **error);
