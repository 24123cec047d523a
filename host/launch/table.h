/* Writes the firmware, the launch table and all that it points to into the guest. */
#pragma once

#include "host/launch/launch.h"

/* Under share/cradle. */
#define FIRMWARE_FILE "firmware.elf"

bool table_write(struct guest *guest, const struct launch_map *map,
                 const struct launch_request *request, GError **error);
