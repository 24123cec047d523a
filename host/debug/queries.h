/*
 * What gdb's Python (python/cradle/gdb) asks beyond the protocol. Both sides speak JSON.
 *
 * A request has a "verb", and gdb's selected "thread". The reply has "text" or "error", or for the
 * verb "describe" the facts of the launch.
 */
#pragma once

#include "host/debug/control.h"

char *queries_answer(struct control *control, bool show_hal, const char *request);
