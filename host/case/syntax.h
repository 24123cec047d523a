/* libyaml's errors, in words that name the cause. */
#pragma once

#include <yaml.h>

#include "host/base/error.h"

/* `text` is what the parser was given. */
bool fail_syntax(const yaml_parser_t *parser, const char *path, const char *text, GError **error);
