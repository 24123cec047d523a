/* The report as text, in the manner of a compiler. */
#include "host/base/text.h"
#include "host/base/text_buffer.h"
#include "host/report/report.h"

enum { MOST_FRAMES = 10, FRAMES_AT_EACH_END = 3 };

static struct origin origin_or_case(const cradle_report *report, struct origin origin) {
    return origin.file ? origin : (struct origin){report->case_path, 0};
}

static void write_headline(struct text_buffer *out, const cradle_report *report,
                           const struct finding *finding, unsigned number) {
    struct origin origin = finding->origin;
    if (finding->places.count > 0)
        origin = frame_origin(place_frame(finding->places.items[0], 0));
    text_write_origin(out, COLOUR_BOLD, origin_or_case(report, origin));
    if (finding->expected)
        text_write(out, COLOUR_GOOD, "expected:");
    else if (finding->warning)
        text_write(out, COLOUR_WARNING, "warning:");
    else
        text_write(out, COLOUR_ERROR, "error:");
    text_write(out, COLOUR_BOLD, " %s: %s", KIND_NAMES[finding->kind], finding->message);
    if (number > 0)
        text_write(out, COLOUR_PLAIN, " [finding %u]", number);
    text_end_line(out);
}

static void write_frame(struct text_buffer *out, const struct place *place, unsigned depth) {
    const struct frame *frame = place_frame(place, depth);
    text_write(out, COLOUR_PLAIN, "  ");
    text_write_origin(out, COLOUR_PLAIN, frame_origin(frame));
    if (depth > 0) {
        text_write(out, COLOUR_PLAIN, "called from %s", frame->function ?: "here");
    } else {
        g_autofree char *cores = cores_name(&place->cores, place->grid_width);
        text_write(out, COLOUR_PLAIN, "%s of %s%s%s", risc_name(place->risc), cores,
                   place->role ? ": " : "", place->role ?: "");
    }
    text_end_line(out);
    text_quote(out, frame_origin(frame));
}

/* Of a runaway recursion only the two ends are shown. */
static void write_place(struct text_buffer *out, const struct place *place) {
    unsigned count = place->frames.count;
    for (unsigned depth = 0; depth < count; depth++) {
        if (depth == FRAMES_AT_EACH_END && count > MOST_FRAMES) {
            text_write(out, COLOUR_PLAIN, "  ... %u more calls", count - 2 * FRAMES_AT_EACH_END);
            text_end_line(out);
            depth = count - FRAMES_AT_EACH_END;
        }
        write_frame(out, place, depth);
    }
}

/* A remark that starts with a space is a row of a table, and goes without a label. */
static void write_remark(struct text_buffer *out, enum colour colour, const char *label,
                         const char *remark) {
    text_write(out, colour, "  %s", *remark == ' ' ? "     " : label);
    text_write(out, COLOUR_PLAIN, " %s", remark);
    text_end_line(out);
}

static void write_whose_figures(struct text_buffer *out, const struct place *place) {
    struct core_list first = {1, {place->cores.cores[0]}};
    g_autofree char *core = cores_name(&first, place->grid_width);
    g_autofree char *note = g_strdup_printf("the figures vary; these are the first, from %s", core);
    write_remark(out, COLOUR_NOTE, "note:", note);
}

static void write_finding(struct text_buffer *out, const cradle_report *report,
                          const struct finding *finding, unsigned number) {
    write_headline(out, report, finding, number);
    for (unsigned i = 0; i < finding->places.count; i++)
        write_place(out, finding->places.items[i]);
    if (finding->varies)
        write_whose_figures(out, finding->places.items[0]);
    for (unsigned i = 0; i < finding->notes->len; i++)
        write_remark(out, COLOUR_NOTE, "note:", finding->notes->pdata[i]);
    if (finding->help)
        write_remark(out, COLOUR_GOOD, "help:", finding->help);
    text_end_line(out);
}

static void write_missing(struct text_buffer *out, const cradle_report *report,
                          const struct missing_finding *missing) {
    text_write_origin(out, COLOUR_BOLD, origin_or_case(report, missing->origin));
    text_write(out, COLOUR_ERROR, "error:");
    text_write(out, COLOUR_BOLD, " %s", missing->message);
    text_end_line(out);
    text_quote(out, missing->origin);
    text_end_line(out);
}

static void write_checked(struct text_buffer *out, const GPtrArray *names) {
    if (names->len == 0) {
        text_write(out, COLOUR_PLAIN, "; no tensor was compared");
        return;
    }
    for (unsigned i = 0; i < names->len; i++) {
        const char *separator = i == 0 ? "; " : i + 1 == names->len ? " and " : ", ";
        text_write(out, COLOUR_PLAIN, "%s%s", separator, (const char *)names->pdata[i]);
    }
    text_write(out, COLOUR_PLAIN, " %s as expected", names->len == 1 ? "is" : "are");
}

static void write_count(struct text_buffer *out, unsigned count, const char *noun) {
    if (count > 0)
        text_write(out, COLOUR_PLAIN, "; %u %s%s", count, noun, text_plural(count));
}

static void write_verdict(struct text_buffer *out, const cradle_report *report) {
    unsigned errors = report->missing.count, expected = 0;
    FOR_EACH (finding, report->findings) {
        errors += finding_fails(finding);
        expected += finding->expected;
    }
    if (*report->case_path)
        text_write_origin(out, COLOUR_BOLD, (struct origin){report->case_path, 0});
    bool failed = cradle_report_status(report) != CRADLE_PASS;
    text_write(out, failed ? COLOUR_ERROR : COLOUR_GOOD, failed ? "fail:" : "pass:");
    text_write(out, COLOUR_PLAIN, " %u RISC%s ran", report->risc_count,
               text_plural(report->risc_count));
    if (report->checked->len > 0 || errors + expected == 0)
        write_checked(out, report->checked);
    write_count(out, errors, "error");
    write_count(out, report_warning_count(report), "warning");
    write_count(out, expected, "expected finding");
    write_count(out, report->waived_count, "waived finding");
    text_end_line(out);
}

static void write_replacements(struct text_buffer *out, struct replacement_list replacements) {
    for (unsigned i = 0; i < replacements.count; i++) {
        const struct replacement *entry = &replacements.items[i];
        text_write_origin(out, COLOUR_PLAIN, (struct origin){entry->replaced_path, 0});
        text_write(out, COLOUR_NOTE, "note:");
        text_write(out, COLOUR_PLAIN, " replaced by %s", entry->path);
        text_end_line(out);
    }
}

char *report_finding_text(const cradle_report *report, const struct finding *finding,
                          unsigned number) {
    struct text_buffer out;
    text_open(&out, false);
    write_finding(&out, report, finding, number);
    return text_close(&out);
}

static void write_context(struct text_buffer *out, const cradle_report *report) {
    write_replacements(out, report->replacements);
    if (report->compiler_output)
        text_write_lines(out, report->compiler_output);
    FOR_EACH (section, report->sections) {
        if (!report->error)
            section.class->write_text(out, section.data);
    }
}

static void write_outcome(struct text_buffer *out, const cradle_report *report) {
    for (unsigned i = 0; i < report->findings.count; i++)
        write_finding(out, report, report->findings.items[i], i + 1);
    for (unsigned i = 0; i < report->missing.count; i++)
        write_missing(out, report, &report->missing.items[i]);
    if (report->error)
        text_write_lines(out, report->error->message);
    else if (!report->is_of_read)
        write_verdict(out, report);
}

char *cradle_report_text(const cradle_report *report, bool colour) {
    struct text_buffer out;
    text_open(&out, colour);
    write_context(&out, report);
    write_outcome(&out, report);
    return text_close(&out);
}

char *cradle_report_message(const cradle_report *report) {
    struct text_buffer out;
    text_open(&out, false);
    write_outcome(&out, report);
    write_context(&out, report);
    return text_close(&out);
}
