#include "host/cli/console.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "host/cli/command.h"

/* In microseconds. A short run shows no progress at all. */
enum { FIRST_PROGRESS = 1000000, NEXT_PROGRESS = 200000 };

enum { USUAL_COLUMNS = 80 };

#define ERASE_LINE "\r\033[K"

void console_hide_progress(struct console *console) {
    if (console->showing_progress)
        fputs(ERASE_LINE, stderr);
    console->showing_progress = false;
}

/* All but the last column, since a line that wraps could not be erased. */
static size_t bytes_that_fit(const char *line) {
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    int room = (size.ws_col ?: USUAL_COLUMNS) - 1;
    const char *end = line;
    while (*end && (room -= 1 + g_unichar_iswide(g_utf8_get_char(end))) >= 0)
        end = g_utf8_next_char(end);
    return (size_t)(end - line);
}

static void show_status(const char *status, void *context) {
    struct console *console = context;
    gint64 now = g_get_monotonic_time();
    if (now < console->next_progress)
        return;
    console->next_progress = now + NEXT_PROGRESS;
    console->showing_progress = true;
    g_autofree char *line = g_strconcat("running: ", status, NULL);
    fprintf(stderr, ERASE_LINE "%.*s", (int)bytes_that_fit(line), line);
}

static void show_print(const char *line, void *console) {
    console_hide_progress(console);
    puts(line);
    fflush(stdout);
}

void console_attach(struct console *console, cradle_options *options) {
    *console = (struct console){.next_progress = g_get_monotonic_time() + FIRST_PROGRESS};
    cradle_options_on_print(options, show_print, console);
    if (isatty(STDERR_FILENO)) {
        options->on_status = show_status;
        options->status_context = console;
    }
}

int console_finish(struct console *console, const cradle_report *report) {
    enum cradle_status status = cradle_report_status(report);
    FILE *stream = status >= CRADLE_BAD_INPUT ? stderr : stdout;
    g_autofree char *text = cradle_report_text(report, command_wants_colour());
    console_hide_progress(console);
    fputs(text, stream);
    return (int)status;
}
