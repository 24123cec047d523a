/* Gathers each RISC's notes into items, its items into text, and its text into lines. */
#include "host/analysis/print/printer.h"

#include <string.h>

#include "host/analysis/print/value.h"
#include "host/base/text.h"

enum {
    MAX_ARGUMENTS = 256,
    LONGEST_LINE = 1 << 16, /* a longer one is broken */
    STREAM_PRECISION = 6,
};

/* One RISC. Many kernels say everything in both styles, so each style has a line of its own. */
struct speaker {
    char *label;
    GString *stream_line;
    GString *format_line;

    struct cradle_print_item item; /* the last */
    bool awaits_body;
    GArray *message; /* struct print_value: a format and its arguments so far, or nothing */

    unsigned width;
    int precision;
    char integer_type;
    bool fixed;
    bool tile_ended_line;
};

struct printer {
    const struct launch_map *map;
    cradle_print_handler *handler;
    void *context;
    struct speaker *speakers; /* one for each RISC */
};

/* Control characters would reach the user's terminal, so they are spelled out. */
static void hand_over(struct printer *printer, const struct speaker *speaker, const char *text,
                      size_t length) {
    g_autoptr(GString) line = g_string_new(speaker->label);
    append_printable(line, text, length);
    printer->handler(line->str, printer->context);
}

/* Hands over the whole lines in `text`, and with `all` the rest as well. */
static void hand_over_lines(struct printer *printer, const struct speaker *speaker, GString *text,
                            bool all) {
    size_t start = 0;
    for (const char *end; (end = memchr(text->str + start, '\n', text->len - start));) {
        size_t length = (size_t)(end - text->str) - start;
        hand_over(printer, speaker, text->str + start, length);
        start += length + 1;
    }
    if (text->len - start > (all ? 0 : LONGEST_LINE)) {
        hand_over(printer, speaker, text->str + start, text->len - start);
        start = text->len;
    }
    g_string_erase(text, 0, (gssize)start);
}

static bool manipulate(struct speaker *speaker, const struct cradle_print_item *item) {
    uint8_t setting = (uint8_t)item->value;
    switch (item->type) {
    case CRADLE_PRINT_END_LINE:
        if (!speaker->tile_ended_line)
            g_string_append_c(speaker->stream_line, '\n');
        return true;
    case CRADLE_PRINT_WIDTH:
        speaker->width = setting;
        return true;
    case CRADLE_PRINT_PRECISION:
        speaker->precision = setting;
        return true;
    case CRADLE_PRINT_FIXED:
        speaker->fixed = setting;
        return true;
    case CRADLE_PRINT_BASE:
        speaker->integer_type = (char)(setting == 16 ? 'x' : setting == 8 ? 'o' : 0);
        return true;
    default:
        return false;
    }
}

static void add_to_stream(struct speaker *speaker, const struct print_value *value) {
    if (!manipulate(speaker, &value->item)) {
        struct print_style style = {
            .fill = ' ',
            .align = '>',
            .width = speaker->width,
            .precision = speaker->precision,
            .type = speaker->integer_type,
            .stream = true,
            .fixed = speaker->fixed,
        };
        print_value(speaker->stream_line, value, &style);
        speaker->width = 0;
    }
    speaker->tile_ended_line = value->item.type == CRADLE_PRINT_TILE && value->item.slice.end_rows;
}

static void finish_message(struct speaker *speaker) {
    const struct print_value *values = (const void *)speaker->message->data;
    if (speaker->message->len > 0)
        print_format(speaker->format_line, values->body, values + 1, speaker->message->len - 1);
    g_array_set_size(speaker->message, 0);
}

/* Takes over the value's body. */
static void add_value(struct speaker *speaker, struct print_value value) {
    GArray *message = speaker->message;
    if (message->len == 0 && value.item.type != CRADLE_PRINT_FORMAT) {
        add_to_stream(speaker, &value);
        g_bytes_unref(value.body);
        return;
    }
    g_array_append_val(message, value);
    if (message->len > MIN(g_array_index(message, struct print_value, 0).item.value, MAX_ARGUMENTS))
        finish_message(speaker);
}

static void take_note(const struct launch_map *map, const struct agent *agent,
                      struct speaker *speaker, const void *bytes, size_t size) {
    struct print_value value = {.item = speaker->item};
    if (speaker->awaits_body) {
        speaker->awaits_body = false;
        value.body = g_bytes_new(bytes, size);
        if (value.item.type == CRADLE_PRINT_TILE)
            value.cb = program_cb(map->program, agent->core, value.item.detail);
    } else {
        if (size != sizeof value.item)
            return;
        memcpy(&value.item, bytes, size);
        if (value.item.type >= CRADLE_PRINT_TYPES)
            return;
        speaker->item = value.item;
        speaker->awaits_body = value.item.type >= CRADLE_PRINT_FIRST_WITH_BODY;
    }
    if (!speaker->awaits_body)
        add_value(speaker, value);
}

static void clear_value(void *value) {
    g_bytes_unref(((struct print_value *)value)->body);
}

static void speaker_init(struct speaker *speaker, const struct chip *chip,
                         const struct agent *agent) {
    struct xy core = chip_logical(chip, agent->core);
    *speaker = (struct speaker){
        .label = g_strdup_printf("[%u,%u %s] ", core.x, core.y, risc_name(agent->kernel->risc)),
        .stream_line = g_string_new(""),
        .format_line = g_string_new(""),
        .message = g_array_new(false, false, sizeof(struct print_value)),
        .precision = STREAM_PRECISION,
    };
    g_array_set_clear_func(speaker->message, clear_value);
}

static void hear(void *context, const struct event *event, uint64_t index G_GNUC_UNUSED) {
    struct printer *printer = context;
    const struct note_event *note = (const void *)event;
    size_t size = event->words * sizeof(uint32_t);
    if (size < sizeof *note || note->note != CRADLE_NOTE_PRINT ||
        note->bytes > size - sizeof *note || event->agent >= printer->map->risc_count)
        return;

    struct speaker *speaker = &printer->speakers[event->agent];
    take_note(printer->map, &printer->map->agents[event->agent], speaker, note + 1, note->bytes);
    hand_over_lines(printer, speaker, speaker->stream_line, false);
    hand_over_lines(printer, speaker, speaker->format_line, false);
}

struct printer *printer_new(const struct launch_map *map, cradle_print_handler *handler,
                            void *context) {
    struct printer *printer = g_new(struct printer, 1);
    *printer = (struct printer){map, handler, context, g_new(struct speaker, map->risc_count)};
    for (unsigned i = 0; i < map->risc_count; i++)
        speaker_init(&printer->speakers[i], map->chip, &map->agents[i]);
    return printer;
}

struct listener printer_listener(struct printer *printer) {
    return (struct listener){printer->handler ? EVENT_BIT(EVENT_NOTE) : 0, hear, printer};
}

void printer_free(struct printer *printer) {
    if (!printer)
        return;
    for (unsigned i = 0; i < printer->map->risc_count; i++) {
        struct speaker *speaker = &printer->speakers[i];
        finish_message(speaker);
        hand_over_lines(printer, speaker, speaker->stream_line, true);
        hand_over_lines(printer, speaker, speaker->format_line, true);
        g_free(speaker->label);
        g_string_free(speaker->stream_line, true);
        g_string_free(speaker->format_line, true);
        g_array_unref(speaker->message);
    }
    g_free(printer->speakers);
    g_free(printer);
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    struct print_analysis *analysis = context;
    analysis->printer = printer_new(map, analysis->handler, analysis->context);
    launch_request_listen(request, printer_listener(analysis->printer));
    return true;
}

static void end(void *context) {
    g_clear_pointer(&((struct print_analysis *)context)->printer, printer_free);
}

struct observer print_observer(struct print_analysis *analysis) {
    return (struct observer){begin, end, analysis};
}
