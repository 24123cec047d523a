#include "host/tools/suite/estimates.h"

#include "host/analysis/estimate/wording.h"
#include "host/base/text_table.h"

/* A wrong result may well be quick. */
static const struct estimate *estimate_of(const struct suite_case *item) {
    return cradle_report_status(item->report) == CRADLE_PASS ? report_estimate(item->report) : NULL;
}

/* The interned names of --set, after a first heading. */
static GPtrArray *varied_names(const struct suite *suite) {
    GPtrArray *names = g_ptr_array_new();
    g_ptr_array_add(names, "case");
    FOR_EACH (item, suite->cases) {
        FOR_EACH (override, item->overrides) {
            if (!g_ptr_array_find(names, override.name, NULL))
                g_ptr_array_add(names, (void *) override.name);
        }
    }
    return names;
}

static uint64_t quickest_variant(const struct suite *suite, const char *path) {
    uint64_t least = UINT64_MAX;
    FOR_EACH (item, suite->cases) {
        if (g_str_equal(item->path, path) && estimate_of(item))
            least = MIN(least, estimate_cycles(estimate_of(item)));
    }
    return least;
}

static void add_values(struct text_table *table, const struct suite_case *item,
                       const GPtrArray *headings, unsigned end) {
    text_table_add(table, "%s", item->path);
    for (unsigned i = 1; i < end; i++) {
        const struct override *override = overrides_find(item->overrides, headings->pdata[i]);
        if (override)
            text_table_add(table, "%" G_GINT64_FORMAT, override->value);
        else
            text_table_add(table, "%s", "");
    }
}

static void add_time(struct text_table *table, const struct suite *suite,
                     const struct suite_case *item) {
    const struct estimate *estimate = estimate_of(item);
    const struct bound *bound = &estimate_longest(estimate)->bound;
    uint64_t cycles = estimate_cycles(estimate), least = quickest_variant(suite, item->path);
    g_autofree char *duration = estimate_duration(estimate, cycles);
    text_table_add_count(table, cycles);
    text_table_add(table, "%s", duration);
    if (!*item->variant || cycles == least)
        text_table_add(table, "%s", *item->variant ? "quickest" : "");
    else
        text_table_add(table, "+%s",
                       digits_percentage((double)(cycles - least), (double)least).text);
    text_table_add(table, "%s, %s", BOUND_NAMES[bound->kind],
                   digits_percentage(bound->share, 1).text);
}

static bool has_caveat(const struct estimate *estimate, const char *text) {
    FOR_EACH (launch, estimate->launches) {
        FOR_EACH (caveat, launch->caveats) {
            if (g_str_equal(caveat, text))
                return true;
        }
    }
    return false;
}

static void write_caveat(struct text_buffer *out, const struct suite *suite, const char *text) {
    bool in_all = true;
    FOR_EACH (item, suite->cases)
        in_all &= !estimate_of(item) || has_caveat(estimate_of(item), text);
    text_write(out, COLOUR_PLAIN, "  note: %s%s", in_all ? "" : "in some, ", text);
    text_end_line(out);
}

/* A table with no room for the caveats must still say that there are some. */
static void write_caveats(struct text_buffer *out, const struct suite *suite) {
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (item, suite->cases) {
        if (!estimate_of(item))
            continue;
        FOR_EACH (launch, estimate_of(item)->launches) {
            FOR_EACH (caveat, launch->caveats) {
                if (g_hash_table_add(said, caveat))
                    write_caveat(out, suite, caveat);
            }
        }
    }
    if (g_hash_table_size(said) > 0)
        text_end_line(out);
}

char *suite_estimates_text(const struct suite *suite) {
    static const char *const LAST[] = {"cycles", "time", "", "bound"};
    g_autoptr(GPtrArray) headings = varied_names(suite);
    unsigned end_of_names = headings->len;
    for (unsigned i = 0; i < G_N_ELEMENTS(LAST); i++)
        g_ptr_array_add(headings, (void *)LAST[i]);
    g_autofree char *sides = g_strnfill(headings->len, 'r');
    sides[0] = sides[headings->len - 1] = 'l';
    struct text_table table = text_table_open(sides, (const char *const *)headings->pdata);
    FOR_EACH (item, suite->cases) {
        if (estimate_of(item)) {
            add_values(&table, item, headings, end_of_names);
            add_time(&table, suite, item);
        }
    }
    struct text_buffer out;
    text_open(&out, false);
    text_table_close(&table, &out);
    write_caveats(&out, suite);
    return text_close(&out);
}
