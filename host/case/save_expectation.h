/* Gives a tensor of a saved launch what it was expected to hold. */
#pragma once

#include <jansson.h>

#include "host/model/tensor/contents.h"

/* Writes its array as a .npy file in the folder, and adds `expect` to its entry in `tensors`. */
bool expectation_save(const struct expectation *expected, const char *folder, json_t *tensors,
                      GError **error);
