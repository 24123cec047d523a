/* What a single run shows on the terminal: the kernels' prints, its progress, then its report. */
#pragma once

#include "host/base/options.h"

struct console {
    gint64 next_progress; /* on the monotonic clock */
    bool showing_progress;
};

void console_attach(struct console *console, cradle_options *options);

/* Erases the progress line. Call it before printing anything else. */
void console_hide_progress(struct console *console);

/* Prints the report, and returns the exit status. */
int console_finish(struct console *console, const cradle_report *report);
