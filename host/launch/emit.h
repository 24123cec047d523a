/* --emit: writes out a launch's images, its RAM and the QEMU command that runs it by hand. */
#pragma once

#include "host/launch/guest.h"

/* When the guest is ready to run. A case with several programs gets a subfolder for each. */
bool emit_launch(const char *folder, const struct guest *guest, const struct launch_map *map,
                 GError **error);

/* The files that it would write. */
GPtrArray *emit_paths(const char *folder, const struct launch_map *map);
