#include "host/analysis/estimate/page/page.h"

#include "host/analysis/estimate/page/chip_map.h"
#include "host/analysis/estimate/page/html.h"
#include "host/analysis/estimate/page/risc_times.h"
#include "host/analysis/estimate/wording.h"

enum { PATH_LINES = 12 };

extern const char PAGE_STYLE[] __attribute__((visibility("hidden")));
__asm__(".pushsection .rodata\n"
        "PAGE_STYLE:\n"
        ".incbin \"host/analysis/estimate/page/page.css\"\n"
        ".byte 0\n"
        ".popsection");

static void write_time(FILE *out, const char *label, const struct estimate *estimate,
                       uint64_t cycles) {
    g_autofree char *duration = estimate_duration(estimate, cycles);
    fprintf(out, "<div><dt>%s</dt><dd><strong>%s</strong>%s cycles</dd></div>\n", label, duration,
            digits_grouped(cycles).text);
}

static void write_figures(FILE *out, const struct estimate *estimate,
                          const struct launch_estimate *launch) {
    fputs("<dl class='figures'>", out);
    write_time(out, "Time", estimate, launch->cycles);
    fprintf(out, "<div class='bound'><dt>Bound</dt><dd><strong>%s</strong>",
            BOUND_NAMES[launch->bound.kind]);
    html_text(out, "%s", launch->bound.text);
    fputs("</dd></div>\n", out);
    AUTO_LIST struct bandwidth_text_list bandwidths = estimate_bandwidth_texts(estimate, launch);
    FOR_EACH (text, bandwidths)
        fprintf(out, "<div><dt>%s</dt><dd><strong>%s</strong>%s</dd></div>\n", text.label,
                text.reached, text.peak);
    fputs("</dl>\n", out);
}

static void write_remarks(FILE *out, const struct launch_estimate *launch) {
    FOR_EACH (suggestion, launch->suggestions) {
        g_autofree char *text = estimate_suggestion_text(launch, suggestion);
        fputs("<p class='help'><b>Try</b> ", out);
        html_text(out, "%s", text);
        fputs("</p>\n", out);
    }
    FOR_EACH (caveat, launch->caveats) {
        fputs("<p class='note'><b>Note</b> ", out);
        html_text(out, "%s", caveat);
        fputs("</p>\n", out);
    }
}

static void write_path_line(FILE *out, struct text_buffer *sources, struct path_line line,
                            uint64_t cycles) {
    g_autofree char *place = estimate_line_name(line.origin);
    g_autofree char *source = estimate_line_source(sources, line.origin);
    fputs("<tr>", out);
    html_share_cell(out, TIME_NAMES[line.kind].key, line.cycles, cycles);
    html_count_cell(out, line.cycles);
    fprintf(out, "<td>%s</td><td>%s</td>", TIME_NAMES[line.kind].phrase, risc_name(line.risc));
    html_element(out, "td", "%s", place);
    html_element(out, "td class='source'", "%s", source);
    fputs("</tr>\n", out);
}

static void write_path(FILE *out, struct text_buffer *sources,
                       const struct launch_estimate *launch) {
    static const char *const HEADINGS[] = {"of the launch", "cycles", "spent on",
                                           "RISC",          "line",   "source"};
    fputs("<section><h2>The critical path</h2><p class='hint'>The chain of work and waits that "
          "ends last, by source line.</p>\n",
          out);
    html_table_open(out, "path", "lrllll", HEADINGS);
    uint64_t rest = 0;
    for (unsigned i = 0; i < launch->path.count; i++) {
        if (i < PATH_LINES)
            write_path_line(out, sources, launch->path.items[i], launch->cycles);
        else
            rest += launch->path.items[i].cycles;
    }
    if (launch->path.count > PATH_LINES) {
        fputs("<tr>", out);
        html_share_cell(out, "plain", rest, launch->cycles);
        html_count_cell(out, rest);
        fprintf(out, "<td colspan='4'>%u more</td></tr>", launch->path.count - PATH_LINES);
    }
    html_table_close(out);
    fputs("</section>\n", out);
}

static void write_launch(FILE *out, struct text_buffer *sources, const struct estimate *estimate,
                         const struct launch_estimate *launch) {
    write_figures(out, estimate, launch);
    write_remarks(out, launch);
    write_path(out, sources, launch);
    risc_times_write(out, &estimate->chip, launch);
    chip_map_write(out, estimate, launch);
}

/* Each folds up to one line, and the longest starts open. */
static void write_programs(FILE *out, struct text_buffer *sources,
                           const struct estimate *estimate) {
    fputs("<dl class='figures'>", out);
    write_time(out, "All programs", estimate, estimate_cycles(estimate));
    fputs("</dl>\n", out);
    FOR_EACH (launch, estimate->launches) {
        g_autofree char *duration = estimate_duration(estimate, launch->cycles);
        const struct digits share = html_share(launch->cycles, estimate_cycles(estimate));
        fprintf(out,
                "<details%s><summary><b>Program %u</b><span class='meter'><i class='plain' "
                "style='width:%s'></i></span>%s, %s of the whole; bound: %s</summary>\n",
                launch == estimate_longest(estimate) ? " open" : "", launch->program, share.text,
                duration, share.text, BOUND_NAMES[launch->bound.kind]);
        write_launch(out, sources, estimate, launch);
        fputs("</details>\n", out);
    }
}

static void write_estimate(FILE *out, const struct estimate *estimate) {
    const struct chip *chip = &estimate->chip;
    fprintf(out,
            "<p class='hint'>Cradle's estimate for the %s, with %u&times;%u cores at %u MHz. It "
            "comes from a model, not from a card.</p>\n",
            chip->board->name, chip->width, chip->height, board_timing(chip->board)->megahertz);
    struct text_buffer sources;
    text_open(&sources, false);
    if (estimate->launches.count > 1)
        write_programs(out, &sources, estimate);
    else
        write_launch(out, &sources, estimate, estimate->launches.items[0]);
    g_free(text_close(&sources));
}

/* A page may be passed on without the report, and a wrong kernel's time means little. */
static void write_findings(FILE *out, const cradle_report *report) {
    FOR_EACH (finding, report->findings) {
        if (!finding_fails(finding))
            continue;
        fputs("<p class='fails'><b>Error</b> ", out);
        html_text(out, "%s: %s", KIND_NAMES[finding->kind], finding->message);
        fputs("</p>\n", out);
    }
}

void page_write(FILE *out, const cradle_report *report) {
    const struct estimate *estimate = report_section(report, &ESTIMATE_SECTION);
    g_autofree char *name = g_path_get_basename(report->case_path ?: "A launch");
    fputs("<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
          "<meta http-equiv='Content-Security-Policy' "
          "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
          out);
    html_element(out, "title", "%s: Cradle's estimate", name);
    fprintf(out, "\n<style>\n%s</style></head><body>\n", PAGE_STYLE);
    html_element(out, "h1", "%s", name);
    write_findings(out, report);
    g_autofree char *absence = estimate_absence_text(estimate);
    if (absence)
        html_element(out, "p class='note'", "%s", absence);
    else
        write_estimate(out, estimate);
    fputs("</body></html>\n", out);
}
