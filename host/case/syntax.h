/*
 * Where the syntax of a case differs from libyaml's, and libyaml's errors in words that name the
 * cause. It is libyaml that turns a file's bytes into text.
 */
#pragma once

#include <yaml.h>

#include "host/base/error.h"

/* Takes the place of malformed characters. It is harmless in a comment, and refused elsewhere. */
#define SYNTAX_MALFORMED "\xEF\xBF\xBD"

/*
 * A copy of a file, with what a case allows and libyaml does not spelt in libyaml's way. Every line
 * keeps its number. From the first NUL byte on, and so in UTF-16, nothing changes.
 */
GString *syntax_respell(const char *bytes, size_t size);

/* `input` is what the parser was given. */
bool syntax_fail(const yaml_parser_t *parser, const char *path, const GString *input,
                 GError **error);
