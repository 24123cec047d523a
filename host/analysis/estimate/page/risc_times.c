/*
 * A bar shows the slowest RISC of each group, and a column each of its members, so a whole chip
 * takes a few rows. All are on the scale of the launch's time.
 */
#include "host/analysis/estimate/page/risc_times.h"

#include "host/analysis/estimate/page/html.h"

/* In the SVG's units. The columns of a small group are no wider than those of FEWEST_COLUMNS. */
enum { COLUMN_PITCH = 10, COLUMN_WIDTH = 9, COLUMN_HEIGHT = 1000, FEWEST_COLUMNS = 16 };

struct risc_times {
    FILE *out;
    const struct chip *chip;
    uint64_t cycles;
};

static struct digits core_of(const struct risc_times *times, const struct risc_estimate *risc) {
    const struct xy core = chip_logical(times->chip, risc->core);
    struct digits name;
    g_snprintf(name.text, sizeof name.text, "(%u,%u)", core.x, core.y);
    return name;
}

static void write_bar(const struct risc_times *times, const struct risc_estimate *risc) {
    fprintf(times->out, "<div class='meter bar'><div style='width:%s'>",
            html_share(risc->cycles, times->cycles).text);
    for (unsigned kind = 0; kind < TIME_KINDS; kind++) {
        if (risc->spent[kind] > 0)
            fprintf(times->out, "<i class='%s' style='width:%s' title='%s: %s cycles'></i>",
                    TIME_NAMES[kind].key, html_share(risc->spent[kind], risc->cycles).text,
                    TIME_NAMES[kind].phrase, digits_grouped(risc->spent[kind]).text);
    }
    fputs("</div></div><ul class='legend'>", times->out);
    for (unsigned kind = 0; kind < TIME_KINDS; kind++) {
        if (risc->spent[kind] > 0)
            fprintf(times->out, "<li><i class='%s'></i>%s <b>%s</b></li>", TIME_NAMES[kind].key,
                    TIME_NAMES[kind].phrase, html_share(risc->spent[kind], risc->cycles).text);
    }
    fputs("</ul>\n", times->out);
}

static void draw_column(const struct risc_times *times, const struct risc_estimate *risc,
                        unsigned position) {
    fprintf(times->out, "<g class='risc'><title>core %s %s: %s cycles", core_of(times, risc).text,
            risc_name(risc->risc), digits_grouped(risc->cycles).text);
    for (unsigned kind = 0; kind < TIME_KINDS; kind++) {
        if (risc->spent[kind] > 0)
            fprintf(times->out, "\n%s %s", html_share(risc->spent[kind], risc->cycles).text,
                    TIME_NAMES[kind].phrase);
    }
    fputs("</title>", times->out);
    uint64_t sum = 0;
    for (unsigned kind = 0, bottom = 0; kind < TIME_KINDS; kind++) {
        sum += risc->spent[kind];
        unsigned top = (unsigned)(sum * COLUMN_HEIGHT / MAX(times->cycles, 1));
        if (top > bottom)
            fprintf(times->out, "<rect class='%s' x='%u' y='%u' width='%d' height='%u'/>",
                    TIME_NAMES[kind].key, position * COLUMN_PITCH, COLUMN_HEIGHT - top,
                    COLUMN_WIDTH, top - bottom);
        bottom = top;
    }
    fputs("</g>\n", times->out);
}

static void write_columns(const struct risc_times *times, struct risc_group group) {
    fprintf(times->out,
            "<div class='columns' style='width:%s'><svg viewBox='0 0 %u %d' "
            "preserveAspectRatio='none' role='img' aria-label='The time on each core'>\n",
            html_share(MIN(group.members.count, FEWEST_COLUMNS), FEWEST_COLUMNS).text,
            group.members.count * COLUMN_PITCH, COLUMN_HEIGHT);
    for (unsigned i = 0; i < group.members.count; i++)
        draw_column(times, group.members.items[i], i);
    fprintf(times->out, "</svg><small><span>%s</span><span>%s</span></small></div>\n",
            core_of(times, group.members.items[0]).text,
            core_of(times, group.members.items[group.members.count - 1]).text);
}

static void write_group(const struct risc_times *times, struct risc_group group) {
    const struct risc_estimate *slowest = group.slowest;
    fputs("<div class='group'><div>", times->out);
    html_element(times->out, "h3", "%s", slowest->kernel_name);
    fprintf(times->out, "<small>%s", risc_name(slowest->risc));
    if (group.members.count > 1)
        fprintf(times->out, " of %u cores<br>slowest:", group.members.count);
    else
        fputs(" of core", times->out);
    fprintf(times->out, " %s, %s cycles</small></div><div>", core_of(times, slowest).text,
            digits_grouped(slowest->cycles).text);
    write_bar(times, slowest);
    if (group.members.count > 1)
        write_columns(times, group);
    fputs("</div></div>\n", times->out);
}

static void write_zones(const struct risc_times *times, struct longest_zone_list rows) {
    static const char *const HEADINGS[] = {"of the launch", "cycles", "times",  "zone",
                                           "kernel",        "RISC",   "slowest"};
    FILE *out = times->out;
    fputs("<section><h2>Zones</h2>", out);
    html_table_open(out, "zones", "lrrllll", HEADINGS);
    FOR_EACH (row, rows) {
        fputs("<tr>", out);
        html_share_cell(out, "plain", row.zone.cycles, times->cycles);
        html_count_cell(out, row.zone.cycles);
        html_count_cell(out, row.zone.count);
        html_element(out, "td", "%s", row.zone.name);
        html_element(out, "td", "%s", row.risc->kernel_name);
        fprintf(out, "<td>%s</td><td>%s</td></tr>\n", risc_name(row.risc->risc),
                core_of(times, row.risc).text);
    }
    html_table_close(out);
    fputs("</section>\n", out);
}

static void write_legend(FILE *out, const struct launch_estimate *launch) {
    fputs("<ul class='legend'>", out);
    for (unsigned kind = 0; kind < TIME_KINDS; kind++) {
        bool occurs = false;
        FOR_EACH (risc, launch->riscs)
            occurs |= risc.spent[kind] > 0;
        if (occurs)
            fprintf(out, "<li><i class='%s'></i>%s</li>", TIME_NAMES[kind].key,
                    TIME_NAMES[kind].phrase);
    }
    fputs("</ul>\n", out);
}

void risc_times_write(FILE *out, const struct chip *chip, const struct launch_estimate *launch) {
    const struct risc_times times = {out, chip, launch->cycles};
    AUTO_LIST struct longest_zone_list zones = {0};
    fputs("<section><h2>Each RISC's time</h2><p class='hint'>Work is blue, and the rest is "
          "waiting. A full bar is the whole launch. Where a kernel runs on several cores, the bar "
          "is the slowest, and each has a column, row by row.</p>\n",
          out);
    write_legend(out, launch);
    FOR_EACH (group, launch->groups) {
        write_group(&times, group);
        list_extend(&zones, group.zones.items, group.zones.count);
    }
    fputs("</section>\n", out);
    if (zones.count > 0)
        write_zones(&times, zones);
}
