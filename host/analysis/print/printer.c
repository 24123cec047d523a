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

struct print_value_list LIST_OF(struct print_value);

/* One RISC. Many kernels print everything in both styles, so each style has a line of its own. */
struct risc_output {
    char *label;
    GString *stream_line;
    GString *format_line;

    /* Its notes, from the first body that its queue has yet to send. Each such body is NULL. */
    GQueue held;

    struct cradle_print_item item; /* the last */
    bool awaits_body;
    struct print_value_list message; /* a format and its arguments so far, or nothing */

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
    struct risc_output *outputs; /* one for each RISC */
};

/* Control characters would reach the user's terminal, so they are escaped. */
static void emit_line(struct printer *printer, const struct risc_output *output, const char *text,
                      size_t length) {
    g_autoptr(GString) line = g_string_new(output->label);
    text_append_printable(line, text, length);
    printer->handler(line->str, printer->context);
}

/* Passes the whole lines in `text` to the handler, and with `all` the rest as well. */
static void emit_lines(struct printer *printer, const struct risc_output *output, GString *text,
                       bool all) {
    size_t start = 0;
    for (const char *end; (end = memchr(text->str + start, '\n', text->len - start));) {
        size_t length = (size_t)(end - text->str) - start;
        emit_line(printer, output, text->str + start, length);
        start += length + 1;
    }
    if (text->len - start > (all ? 0 : LONGEST_LINE)) {
        emit_line(printer, output, text->str + start, text->len - start);
        start = text->len;
    }
    g_string_erase(text, 0, (gssize)start);
}

static bool apply_manipulator(struct risc_output *output, const struct cradle_print_item *item) {
    uint8_t setting = (uint8_t)item->value;
    switch (item->type) {
    case CRADLE_PRINT_END_LINE:
        if (!output->tile_ended_line)
            g_string_append_c(output->stream_line, '\n');
        return true;
    case CRADLE_PRINT_WIDTH:
        output->width = setting;
        return true;
    case CRADLE_PRINT_PRECISION:
        output->precision = setting;
        return true;
    case CRADLE_PRINT_FIXED:
        output->fixed = setting;
        return true;
    case CRADLE_PRINT_BASE:
        output->integer_type = (char)(setting == 16 ? 'x' : setting == 8 ? 'o' : 0);
        return true;
    default:
        return false;
    }
}

static void add_to_stream(struct risc_output *output, const struct print_value *value) {
    if (!apply_manipulator(output, &value->item)) {
        struct print_style style = {
            .fill = ' ',
            .align = '>',
            .width = output->width,
            .precision = output->precision,
            .type = output->integer_type,
            .stream = true,
            .fixed = output->fixed,
        };
        print_value(output->stream_line, value, &style);
        output->width = 0;
    }
    output->tile_ended_line = value->item.type == CRADLE_PRINT_TILE && value->item.slice.end_rows;
}

static void finish_message(struct risc_output *output) {
    const struct print_value *values = output->message.items;
    if (output->message.count > 0 && values->body)
        print_format(output->format_line, values->body, values + 1, output->message.count - 1);
    FOR_EACH (value, output->message)
        g_bytes_unref(value.body);
    output->message.count = 0;
}

/* Takes ownership of the value's body. */
static void add_value(struct risc_output *output, struct print_value value) {
    struct print_value_list *message = &output->message;
    if (message->count == 0 && value.item.type != CRADLE_PRINT_FORMAT) {
        add_to_stream(output, &value);
        g_bytes_unref(value.body);
        return;
    }
    list_add(message, value);
    if (message->count > MIN(message->items[0].item.value, MAX_ARGUMENTS))
        finish_message(output);
}

/* NULL stands for a body that never came. */
static void take_note(const struct launch_map *map, const struct agent *agent,
                      struct risc_output *output, GBytes *note) {
    struct print_value value = {.item = output->item, .risc = agent->kernel->risc};
    if (output->awaits_body) {
        output->awaits_body = false;
        value.body = note ? g_bytes_ref(note) : NULL;
        if (value.item.type == CRADLE_PRINT_TILE)
            value.cb = program_cb(map->program, agent->core, value.item.detail);
    } else {
        if (!note || g_bytes_get_size(note) != sizeof value.item)
            return;
        memcpy(&value.item, g_bytes_get_data(note, NULL), sizeof value.item);
        if (value.item.type >= CRADLE_PRINT_TYPES)
            return;
        output->item = value.item;
        output->awaits_body = value.item.type >= CRADLE_PRINT_FIRST_WITH_BODY;
    }
    if (!output->awaits_body)
        add_value(output, value);
}

/* Up to the first body that has not come, or with `all` to the end. */
static void take_held_notes(struct printer *printer, unsigned risc, bool all) {
    struct risc_output *output = &printer->outputs[risc];
    while (output->held.head && (all || output->held.head->data)) {
        g_autoptr(GBytes) note = g_queue_pop_head(&output->held);
        take_note(printer->map, &printer->map->agents[risc], output, note);
        emit_lines(printer, output, output->stream_line, false);
        emit_lines(printer, output, output->format_line, false);
    }
}

static void output_init(struct risc_output *output, const struct chip *chip,
                        const struct agent *agent) {
    struct xy core = chip_logical(chip, agent->core);
    *output = (struct risc_output){
        .label = g_strdup_printf("[%u,%u %s] ", core.x, core.y, risc_name(agent->kernel->risc)),
        .stream_line = g_string_new(""),
        .format_line = g_string_new(""),
        .precision = STREAM_PRECISION,
    };
}

static void hear(void *context, const struct event *event, uint64_t index G_GNUC_UNUSED) {
    struct printer *printer = context;
    const struct note_event *note = (const void *)event;
    size_t size = event->words * sizeof(uint32_t);
    if (size < sizeof *note || note->bytes > size - sizeof *note ||
        event->agent >= printer->map->risc_count)
        return;

    GQueue *held = &printer->outputs[event->agent].held;
    if (note->note == CRADLE_NOTE_PRINT)
        g_queue_push_tail(held, g_bytes_new(note + 1, note->bytes));
    else if (note->note == CRADLE_NOTE_BODY_QUEUED)
        g_queue_push_tail(held, NULL);
    else if (note->note == CRADLE_NOTE_BODY && held->head)
        held->head->data = g_bytes_new(note + 1, note->bytes);
    take_held_notes(printer, event->agent, false);
}

struct printer *printer_new(const struct launch_map *map, cradle_print_handler *handler,
                            void *context) {
    struct printer *printer = g_new(struct printer, 1);
    *printer = (struct printer){map, handler, context, g_new(struct risc_output, map->risc_count)};
    for (unsigned i = 0; i < map->risc_count; i++)
        output_init(&printer->outputs[i], map->chip, &map->agents[i]);
    return printer;
}

struct listener printer_listener(struct printer *printer) {
    return (struct listener){printer->handler ? EVENT_BIT(EVENT_NOTE) : 0, hear, printer};
}

void printer_free(struct printer *printer) {
    if (!printer)
        return;
    for (unsigned i = 0; i < printer->map->risc_count; i++) {
        struct risc_output *output = &printer->outputs[i];
        take_held_notes(printer, i, true);
        finish_message(output);
        emit_lines(printer, output, output->stream_line, true);
        emit_lines(printer, output, output->format_line, true);
        g_free(output->label);
        g_string_free(output->stream_line, true);
        g_string_free(output->format_line, true);
        list_clear(&output->message);
    }
    g_free(printer->outputs);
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
