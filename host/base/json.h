/* Helpers for writing JSON with jansson: strings from any bytes, and whole documents. */
#pragma once

#include <jansson.h>

#include "host/base/error.h"

/* Paths and a guest's words are any bytes, but JSON is UTF-8. NULL becomes null. */
json_t *json_of_text(const char *text);
json_t *json_of_texts(const GPtrArray *texts);

/* Takes `root`. The text ends with a newline. */
char *json_text(json_t *root);

/* Takes `root`. The file appears whole or not at all. */
bool json_write(const char *path, json_t *root, GError **error);
