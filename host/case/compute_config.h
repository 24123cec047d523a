/* The map under a kernel's `config: {compute: ...}`, which has the fields of ComputeConfig. */
#pragma once

#include "host/base/json.h"
#include "host/case/reader.h"

/* Changes only what the map gives. */
bool read_compute_config(const struct reader *reader, const struct item *map,
                         struct compute_config *config);

json_t *compute_config_json(const struct compute_config *config);
