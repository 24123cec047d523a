/*
 * Upstream has hundreds of headers for what Cradle does not model. Those of fabric and sockets
 * compile against the HAL. One that is missing, or fails, is known here by its path.
 */
#pragma once

#include "host/base/error.h"

/* The feature that one of these headers, a path a line, belongs to; or NULL. */
const char *unmodelled_feature(const char *paths);

/* If such a header or an instruction's name is missing, adds a line that names the feature. */
void unmodelled_explain(GError *error);
