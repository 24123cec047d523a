/*
 * The statements of a C++ file that would have code if they were compiled. What `#if`, `if
 * constexpr` or a constant removed, and a function that nothing calls, leave no trace in an image,
 * so this goes by the text alone, unpreprocessed.
 */
#pragma once

#include "host/base/list.h"

struct statement {
    unsigned first_line, last_line;
    unsigned block; /* shared by neighbours with no brace, branch or directive between them */
};

struct statement_list LIST_OF(struct statement);

/* In order of their ends. Declarations of constants, and constexpr functions, are left out. */
struct statement_list statements_read(const char *path);
