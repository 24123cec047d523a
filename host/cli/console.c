#include "host/cli/console.h"

#include <stdio.h>
#include <unistd.h>

#include "host/cli/command.h"

/* In microseconds. A short run shows no progress at all. */
enum { FIRST_PROGRESS = 1000000, NEXT_PROGRESS = 200000 };

#define ERASE_LINE "\r\033[K"

void console_hide_progress(struct console *console) {
    if (console->showing_progress)
        fputs(ERASE_LINE, stderr);
    console->showing_progress = false;
}

static void show_progress(unsigned riscs_done, unsigned riscs, unsigned millions, void *context) {
    struct console *console = context;
    gint64 now = g_get_monotonic_time();
    if (now < console->next_progress)
        return;
    console->next_progress = now + NEXT_PROGRESS;
    console->showing_progress = true;
    fprintf(stderr, ERASE_LINE "running: %u of %u RISCs done, %u million instructions", riscs_done,
            riscs, millions);
}

static void show_print(const char *line, void *console) {
    console_hide_progress(console);
    puts(line);
    fflush(stdout);
}

void console_attach(struct console *console, cradle_options *options) {
    *console = (struct console){.next_progress = g_get_monotonic_time() + FIRST_PROGRESS};
    cradle_options_on_print(options, show_print, console);
    if (isatty(STDERR_FILENO))
        cradle_options_on_progress(options, show_progress, console);
}

int console_finish(struct console *console, const cradle_report *report) {
    enum cradle_status status = cradle_report_status(report);
    FILE *stream = status >= CRADLE_BAD_INPUT ? stderr : stdout;
    g_autofree char *text = cradle_report_text(report, command_wants_colour());
    console_hide_progress(console);
    fputs(text, stream);
    return (int)status;
}
