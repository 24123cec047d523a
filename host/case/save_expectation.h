/* Gives a tensor of a saved launch what it was expected to hold. */
#pragma once

#include <jansson.h>

#include "host/model/tensor/contents.h"

/* Its values are an array, which goes into a .npy file in the folder. Its entry in `tensors` gets
 * the keys. */
bool expectation_save(const struct expectation *expected, const char *folder, json_t *tensors,
                      GError **error);
