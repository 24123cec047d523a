/* What a single run shows on the terminal: the kernels' prints, its progress, then its report. */
#pragma once

#include "host/base/options.h"

struct console {
    gint64 next_progress; /* on the monotonic clock */
    bool showing_progress;
};

void console_attach(struct console *console, cradle_options *options);

/* Makes way for other output. */
void console_hide_progress(struct console *console);

/* Prints the report, and returns the exit status. */
int console_conclude(struct console *console, const cradle_report *report);
