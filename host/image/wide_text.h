/* Detects sources saved as UTF-16 or UTF-32, for which the compiler's errors name no cause. */
#pragma once

#include "host/base/error.h"

/* Fails, naming the file, if it is such text. One that cannot be read passes. */
bool wide_text_refuse(const char *path, GError **error);

/* If the compiler's `failure` complains of such a file, says so in its place. */
void wide_text_explain(GError *failure);
