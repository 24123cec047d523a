/*
 * What gdb's Python (python/cradle/gdb) asks beyond the protocol. Both sides speak JSON.
 *
 * A request has a "verb", and gdb's selected "thread". The reply has "text" or "error", or for the
 * verbs "describe" and "callers" the facts that were asked for.
 */
#pragma once

#include "host/tools/debug/server.h"

char *queries_answer(const struct server *server, const char *request);
