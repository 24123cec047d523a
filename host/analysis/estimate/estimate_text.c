/* The estimate for a terminal. */
#include "host/analysis/estimate/wording.h"
#include "host/base/text_table.h"

enum { PATH_LINES = 6 };

static void write_line(struct text_buffer *out, enum colour colour, const char *label,
                       const char *text) {
    text_write(out, colour, "  %s", label);
    text_write(out, COLOUR_PLAIN, " %s", text);
    text_end_line(out);
}

static void add_identity(struct text_table *table, const struct estimate *estimate,
                         const struct risc_estimate *risc) {
    struct xy core = chip_logical(&estimate->chip, risc->core);
    text_table_add(table, "%s", risc->kernel_name);
    text_table_add(table, "%s", risc_name(risc->risc));
    text_table_add(table, "(%u,%u)", core.x, core.y);
}

/* A column for each kind of time that some row has. */
static void write_riscs(struct text_buffer *out, const struct estimate *estimate,
                        const struct launch_estimate *launch) {
    enum { FIXED = 4 };
    const char *headings[FIXED + TIME_KINDS] = {"kernel", "RISC", "slowest", "cycles"};
    char sides[FIXED + TIME_KINDS + 1] = "lllr";
    unsigned shown = 0, columns = FIXED;
    for (unsigned kind = 0; kind < TIME_KINDS; kind++) {
        FOR_EACH (group, launch->groups)
            shown |= (unsigned)(group.slowest->spent[kind] > 0) << kind;
        if (shown >> kind & 1) {
            headings[columns] = TIME_NAMES[kind].key;
            sides[columns++] = 'r';
        }
    }
    struct text_table table = text_table_open(sides, headings);
    FOR_EACH (group, launch->groups) {
        const struct risc_estimate *risc = group.slowest;
        add_identity(&table, estimate, risc);
        text_table_add_count(&table, risc->cycles);
        for (unsigned left = shown; left; left &= left - 1) {
            double spent = (double)risc->spent[__builtin_ctz(left)];
            text_table_add(&table, "%s",
                           spent > 0 ? digits_percentage(spent, (double)risc->cycles).text : "");
        }
    }
    text_table_close(&table, out);
}

static void write_zones(struct text_buffer *out, const struct estimate *estimate,
                        const struct launch_estimate *launch) {
    static const char *const HEADINGS[] = {"zone", "kernel", "RISC", "slowest", "times", "cycles"};
    struct text_table table = text_table_open("llllrr", HEADINGS);
    FOR_EACH (group, launch->groups) {
        FOR_EACH (row, group.zones) {
            text_table_add(&table, "%s", row.zone.name);
            add_identity(&table, estimate, row.risc);
            text_table_add_count(&table, row.zone.count);
            text_table_add_count(&table, row.zone.cycles);
        }
    }
    text_table_close(&table, out);
}

static void write_path(struct text_buffer *out, const struct launch_estimate *launch) {
    static const char *const HEADINGS[] = {"critical path", "RISC", "spent on", "line", "source"};
    struct text_table table = text_table_open("rllll", HEADINGS);
    for (unsigned i = 0; i < MIN(launch->path.count, PATH_LINES); i++) {
        const struct path_line *line = &launch->path.items[i];
        g_autofree char *place = estimate_line_name(line->origin);
        g_autofree char *source = estimate_line_source(out, line->origin);
        text_table_add(&table, "%s",
                       digits_percentage((double)line->cycles, (double)launch->cycles).text);
        text_table_add(&table, "%s", risc_name(line->risc));
        text_table_add(&table, "%s", TIME_NAMES[line->kind].phrase);
        text_table_add(&table, "%s", place);
        text_table_add(&table, "%s", source);
    }
    text_table_close(&table, out);
}

static void write_remarks(struct text_buffer *out, const struct launch_estimate *launch) {
    FOR_EACH (suggestion, launch->suggestions) {
        g_autofree char *text = estimate_suggestion_text(launch, suggestion);
        write_line(out, COLOUR_GOOD, "help:", text);
    }
    FOR_EACH (caveat, launch->caveats)
        write_line(out, COLOUR_NOTE, "note:", caveat);
    if (launch->suggestions.count + launch->caveats.count > 0)
        text_end_line(out);
}

static void write_time(struct text_buffer *out, const struct estimate *estimate,
                       const char *of_what, uint64_t cycles) {
    g_autofree char *duration = estimate_duration(estimate, cycles);
    text_write(out, COLOUR_BOLD, "%s: %s cycles, %s", of_what, digits_grouped(cycles).text,
               duration);
    text_end_line(out);
}

static void write_launch(struct text_buffer *out, const struct estimate *estimate,
                         const struct launch_estimate *launch) {
    write_line(out, COLOUR_PLAIN, "bound by", launch->bound.text);
    AUTO_LIST struct bandwidth_text_list bandwidths = estimate_bandwidth_texts(estimate, launch);
    FOR_EACH (text, bandwidths) {
        text_write(out, COLOUR_PLAIN, "  %s: %s; %s", text.label, text.reached, text.peak);
        text_end_line(out);
    }
    text_end_line(out);
    write_riscs(out, estimate, launch);
    write_zones(out, estimate, launch);
    write_path(out, launch);
    write_remarks(out, launch);
}

void estimate_write(struct text_buffer *out, const struct estimate *estimate) {
    g_autofree char *absence = estimate_absence_text(estimate);
    if (absence) {
        text_write(out, COLOUR_NOTE, "%s", absence);
        text_end_line(out);
        return text_end_line(out);
    }
    g_autofree char *heading = g_strconcat("Estimate for the ", estimate->chip.board->name, NULL);
    write_time(out, estimate, heading, estimate_cycles(estimate));
    FOR_EACH (launch, estimate->launches) {
        g_autofree char *program = g_strdup_printf("Program %u", launch->program);
        if (estimate->launches.count > 1)
            write_time(out, estimate, program, launch->cycles);
        write_launch(out, estimate, launch);
    }
}
