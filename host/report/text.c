/* The report as text, in the manner of a compiler. */
#include "host/base/text.h"
#include "host/analysis/stats/stats.h"
#include "host/base/text_buffer.h"
#include "host/report/report.h"

enum { MOST_FRAMES = 10, FRAMES_AT_EACH_END = 3 };

static struct origin origin_or_case(const cradle_report *report, struct origin origin) {
    return origin.file ? origin : (struct origin){report->case_path, 0};
}

static void write_headline(struct page *page, const cradle_report *report,
                           const struct finding *finding, unsigned number) {
    struct origin origin = finding->origin;
    if (finding->places->len > 0)
        origin = frame_origin(place_frame(finding->places->pdata[0], 0));
    page_write_origin(page, INK_BOLD, origin_or_case(report, origin));
    if (finding->expected)
        page_write(page, INK_GOOD, "expected:");
    else if (finding->warning)
        page_write(page, INK_WARNING, "warning:");
    else
        page_write(page, INK_ERROR, "error:");
    page_write(page, INK_BOLD, " %s: %s", KIND_NAMES[finding->kind], finding->message);
    if (number > 0)
        page_write(page, INK_PLAIN, " [finding %u]", number);
    page_end_line(page);
}

static void write_frame(struct page *page, const struct place *place, unsigned depth) {
    const struct frame *frame = place_frame(place, depth);
    page_write(page, INK_PLAIN, "  ");
    page_write_origin(page, INK_PLAIN, frame_origin(frame));
    if (depth > 0) {
        page_write(page, INK_PLAIN, "called from %s", frame->function ?: "here");
    } else {
        g_autofree char *cores = cores_name(&place->cores, place->grid_width);
        page_write(page, INK_PLAIN, "%s of %s%s%s", risc_name(place->risc), cores,
                   place->role ? ": " : "", place->role ?: "");
    }
    page_end_line(page);
    page_quote(page, frame_origin(frame));
}

/* Of a runaway recursion only the two ends are shown. */
static void write_place(struct page *page, const struct place *place) {
    unsigned count = place->frames->len;
    for (unsigned depth = 0; depth < count; depth++) {
        if (depth == FRAMES_AT_EACH_END && count > MOST_FRAMES) {
            page_write(page, INK_PLAIN, "  ... %u more calls", count - 2 * FRAMES_AT_EACH_END);
            page_end_line(page);
            depth = count - FRAMES_AT_EACH_END;
        }
        write_frame(page, place, depth);
    }
}

/* A remark that starts with a space is a row of a table, and goes without a label. */
static void write_remark(struct page *page, enum ink ink, const char *label, const char *remark) {
    page_write(page, ink, "  %s", *remark == ' ' ? "     " : label);
    page_write(page, INK_PLAIN, " %s", remark);
    page_end_line(page);
}

static void write_whose_figures(struct page *page, const struct place *place) {
    struct core_list first = {1, {place->cores.cores[0]}};
    g_autofree char *core = cores_name(&first, place->grid_width);
    g_autofree char *note = g_strdup_printf("the figures vary; these are the first, from %s", core);
    write_remark(page, INK_NOTE, "note:", note);
}

static void write_finding(struct page *page, const cradle_report *report,
                          const struct finding *finding, unsigned number) {
    write_headline(page, report, finding, number);
    for (unsigned i = 0; i < finding->places->len; i++)
        write_place(page, finding->places->pdata[i]);
    if (finding->varies)
        write_whose_figures(page, finding->places->pdata[0]);
    for (unsigned i = 0; i < finding->notes->len; i++)
        write_remark(page, INK_NOTE, "note:", finding->notes->pdata[i]);
    if (finding->mend)
        write_remark(page, INK_GOOD, "mend:", finding->mend);
    page_end_line(page);
}

static void write_missing(struct page *page, const cradle_report *report,
                          const struct missing_finding *missing) {
    page_write_origin(page, INK_BOLD, origin_or_case(report, missing->origin));
    page_write(page, INK_ERROR, "error:");
    page_write(page, INK_BOLD, " %s", missing->message);
    page_end_line(page);
    page_quote(page, missing->origin);
    page_end_line(page);
}

static void write_checked(struct page *page, const GPtrArray *names) {
    if (names->len == 0) {
        page_write(page, INK_PLAIN, "; no tensor was compared");
        return;
    }
    for (unsigned i = 0; i < names->len; i++) {
        const char *separator = i == 0 ? "; " : i + 1 == names->len ? " and " : ", ";
        page_write(page, INK_PLAIN, "%s%s", separator, (const char *)names->pdata[i]);
    }
    page_write(page, INK_PLAIN, " %s as expected", names->len == 1 ? "is" : "are");
}

static void write_count(struct page *page, unsigned count, const char *noun) {
    if (count > 0)
        page_write(page, INK_PLAIN, "; %u %s%s", count, noun, plural(count));
}

static void write_verdict(struct page *page, const cradle_report *report) {
    unsigned errors = report->missing->len, expected = 0;
    for (unsigned i = 0; i < report->findings->len; i++) {
        const struct finding *finding = report->findings->pdata[i];
        errors += finding_fails(finding);
        expected += finding->expected;
    }
    page_write_origin(page, INK_BOLD, (struct origin){report->case_path, 0});
    bool failed = cradle_report_status(report) != CRADLE_PASS;
    page_write(page, failed ? INK_ERROR : INK_GOOD, failed ? "fail:" : "pass:");
    page_write(page, INK_PLAIN, " %u RISC%s ran", report->risc_count, plural(report->risc_count));
    if (report->checked->len > 0 || errors + expected == 0)
        write_checked(page, report->checked);
    write_count(page, errors, "error");
    write_count(page, report_warning_count(report), "warning");
    write_count(page, expected, "expected finding");
    write_count(page, report->waived_count, "waived finding");
    page_end_line(page);
}

static void write_replacements(struct page *page, const GArray *replacements) {
    for (unsigned i = 0; i < replacements->len; i++) {
        const struct replacement *entry = &g_array_index(replacements, struct replacement, i);
        page_write_origin(page, INK_PLAIN, (struct origin){entry->replaced_path, 0});
        page_write(page, INK_NOTE, "note:");
        page_write(page, INK_PLAIN, " replaced by %s", entry->path);
        page_end_line(page);
    }
}

char *report_finding_text(const cradle_report *report, const struct finding *finding,
                          unsigned number) {
    struct page page;
    page_open(&page, false);
    write_finding(&page, report, finding, number);
    return page_close(&page);
}

char *cradle_report_text(const cradle_report *report, bool colour) {
    struct page page;
    page_open(&page, colour);
    write_replacements(&page, report->replacements);
    if (report->compiler_output)
        page_write_lines(&page, report->compiler_output);
    if (report->stats && !report->error)
        stats_write(&page, report->stats);
    for (unsigned i = 0; i < report->findings->len; i++)
        write_finding(&page, report, report->findings->pdata[i], i + 1);
    for (unsigned i = 0; i < report->missing->len; i++)
        write_missing(&page, report, report->missing->pdata[i]);
    if (report->error)
        page_write_lines(&page, report->error->message);
    else
        write_verdict(&page, report);
    return page_close(&page);
}
