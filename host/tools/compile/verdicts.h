/* The smoke test's verdicts, for programs to read. docs/compiling.md has the formats. */
#pragma once

#include "host/tools/compile/smoke.h"

/* "compiles", "needs", "lacks", "skipped" and "error". */
extern const char *const SMOKE_OUTCOME_NAMES[SMOKE_OUTCOME_COUNT];

bool verdicts_write_json(const char *path, const struct smoke_verdict_list *verdicts,
                         const struct board *board, GError **error);

/* A compilation database, as clangd reads it. */
bool verdicts_write_commands(const char *path, const struct smoke_verdict_list *verdicts,
                             GError **error);

/* What --json holds when nothing could be compiled. */
char *verdicts_json_of_error(const GError *error);
