#include "host/analysis/baseline/baseline.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "host/analysis/baseline/format.h"
#include "host/base/files.h"
#include "host/base/options.h"
#include "host/base/output.h"
#include "host/base/text.h"

struct baseline {
    const char *path; /* interned */
    char *folder;     /* absolute, without links */
    bool update;
    double tolerance;
    struct baseline_entry_list entries;

    struct baseline_entry_list updated; /* for --update */
    GHashTable *seen;                   /* the entries whose cases were seen */
    unsigned failed;                    /* cases that have no figures to give */
};

static char *real_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return realpath(folder, NULL) ?: g_canonicalize_filename(folder, NULL);
}

static bool read_entries(const struct baseline *baseline, struct baseline_entry_list *entries,
                         GError **error) {
    const struct origin origin = {baseline->path, 0};
    g_autofree char *text = NULL;
    size_t size = 0;
    g_autoptr(GError) cause = NULL;
    if (!g_file_test(baseline->path, G_FILE_TEST_EXISTS)) {
        if (baseline->update)
            return true;
        fail_at(error, origin, "there is no such baseline; --update writes one");
    } else if (!g_file_test(baseline->path, G_FILE_TEST_IS_REGULAR)) {
        fail_at(error, origin, "a baseline must be a regular file");
    } else if (!g_file_get_contents(baseline->path, &text, &size, &cause)) {
        fail_input(error, "%s", cause->message);
    }
    return text && baseline_parse(baseline->path, text, size, entries, error);
}

static bool read_tolerance(const char *text, double *fraction, GError **error) {
    char *end = NULL;
    *fraction = g_ascii_strtod(text, &end) / 100;
    if ((g_ascii_isdigit(*text) || *text == '.') && end > text && (!*end || g_str_equal(end, "%")))
        return true;
    return fail_input(error, "--tolerance takes a percentage, such as 0.5 or 2%%, not '%s'", text);
}

struct baseline *baseline_open(const char *path, bool update, const char *tolerance,
                               GError **error) {
    g_autoptr(Baseline) baseline = g_new0(struct baseline, 1);
    baseline->path = g_intern_string(path);
    baseline->folder = real_folder_of(path);
    baseline->update = update;
    baseline->seen = g_hash_table_new(NULL, NULL);
    if (!read_tolerance(tolerance ?: "0", &baseline->tolerance, error))
        return NULL;
    return read_entries(baseline, &baseline->entries, error) ? g_steal_pointer(&baseline) : NULL;
}

void baseline_free(struct baseline *baseline) {
    baseline_entry_list_clear(&baseline->entries);
    baseline_entry_list_clear(&baseline->updated);
    g_hash_table_unref(baseline->seen);
    g_free(baseline->folder);
    g_free(baseline);
}

bool baseline_has_estimates(const struct baseline *baseline) {
    FOR_EACH (entry, baseline->entries) {
        if (baseline_entry_has_estimate(entry))
            return true;
    }
    return false;
}

static bool file_exists(const struct baseline *baseline, const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, baseline->folder);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* A variant or a test's name may follow the file's. */
static bool case_exists(const struct baseline *baseline, const struct baseline_entry *entry) {
    g_auto(GStrv) parts =
        g_regex_split_simple(BASELINE_TEST_MARK "|\\[[^][/]*\\]$", entry->name, G_REGEX_RAW, 0);
    return file_exists(baseline, entry->name) || file_exists(baseline, parts[0] ?: "");
}

static const struct baseline_entry *find_named(struct baseline_entry_list entries,
                                               const char *name) {
    FOR_EACH (entry, entries) {
        if (g_str_equal(entry->name, name))
            return entry;
    }
    return NULL;
}

static bool ends_with_name(const char *path, const char *name) {
    while (g_str_has_prefix(name, "../"))
        name += strlen("../");
    g_autofree char *ending = g_strconcat("/", name, NULL);
    return g_str_has_suffix(path, ending);
}

/* In a baseline that was copied elsewhere, the names lead nowhere, but still end as they should. */
static const struct baseline_entry *entry_for(const struct baseline *baseline, const char *name,
                                              const char *real_path) {
    const struct baseline_entry *best = find_named(baseline->entries, name);
    if (best)
        return best;
    FOR_EACH (entry, baseline->entries) {
        if (ends_with_name(real_path, entry->name) && !case_exists(baseline, entry) &&
            (!best || strlen(entry->name) > strlen(best->name)))
            best = entry;
    }
    return best;
}

static struct finding *compare(const struct baseline *baseline, const struct baseline_entry *old,
                               const struct baseline_entry *now) {
    g_autoptr(GPtrArray) changes = baseline_entry_changes(old, now, baseline->tolerance);
    if (changes->len == 0)
        return NULL;
    struct finding *finding = finding_new(KIND_BASELINE, "%u figure%s of %s moved", changes->len,
                                          text_plural(changes->len), old->name);
    if (!g_str_equal(old->compiler, now->compiler))
        finding_set_message(finding, "%s; the baseline's compiler is %s, and this run's is %s",
                            finding->message, old->compiler, now->compiler);
    g_ptr_array_extend_and_steal(finding->notes, g_steal_pointer(&changes));
    return finding;
}

static void check_entry(struct baseline *baseline, const struct baseline_entry *old,
                        const struct baseline_entry *now, cradle_report *report) {
    struct finding *finding =
        old ? compare(baseline, old, now)
            : finding_new(KIND_BASELINE, "%s is not in the baseline", now->name);
    if (!finding)
        return;
    finding->origin = (struct origin){baseline->path, old ? old->line : 0};
    finding_set_help(finding, "if that is as it should be, run this again with --update");
    report_add(report, finding);
}

/* Gives the name for a file and what follows it, and marks the entry that there is as seen. */
static const struct baseline_entry *look_up(struct baseline *baseline, const char *path,
                                            const char *ending, char **name) {
    g_autofree char *folder = real_folder_of(path);
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *real_path = g_build_filename(folder, file, NULL);
    g_autofree char *relative = path_relative(real_path, baseline->folder);
    g_autofree char *whole = g_strconcat(real_path, ending, NULL);
    *name = g_strconcat(relative, ending, NULL);
    const struct baseline_entry *old = entry_for(baseline, *name, whole);
    g_hash_table_add(baseline->seen, (void *)old);
    return old;
}

/* Takes `now`. */
static void add_entry(struct baseline *baseline, const struct baseline_entry *old,
                      struct baseline_entry *now, cradle_report *report) {
    if (baseline->update) {
        for (unsigned i = baseline->updated.count; i-- > 0;) { /* a test may be run again */
            if (g_str_equal(baseline->updated.items[i]->name, now->name)) {
                baseline_entry_free(baseline->updated.items[i]);
                list_remove(&baseline->updated, i);
            }
        }
        list_add(&baseline->updated, now);
        return;
    }
    check_entry(baseline, old, now, report);
    baseline_entry_free(now);
}

void baseline_add_report(struct baseline *baseline, cradle_report *report, const char *variant) {
    g_autofree char *name = NULL;
    const struct baseline_entry *old = look_up(baseline, report->case_path, variant, &name);
    if (cradle_report_status(report) == CRADLE_PASS)
        add_entry(baseline, old, baseline_entry_of_report(name, report), report);
    else
        baseline->failed++;
}

void baseline_add_series(struct baseline *baseline, const char *file, const char *test,
                         const struct baseline_series *series, cradle_report *report) {
    g_autofree char *ending = g_strconcat(BASELINE_TEST_MARK, test, NULL);
    g_autofree char *name = NULL;
    const struct baseline_entry *old =
        file ? look_up(baseline, file, ending, &name) : find_named(baseline->entries, ending);
    if (!old && series->launch_count == 0)
        return;
    if (series->entry->figures.count > BASELINE_MOST_FIGURES) {
        fail_input(&report->error,
                   "the launches of %s have %u figures, and a baseline holds at most %d for one "
                   "name: split them up",
                   test, series->entry->figures.count, BASELINE_MOST_FIGURES);
        return;
    }
    struct baseline_entry *now = baseline_entry_new(name ?: ending);
    now->compiler = g_strdup(series->launch_count ? series->entry->compiler : old->compiler);
    FOR_EACH (figure, series->entry->figures)
        baseline_entry_add(now, figure.subject, figure.metric, figure.value);
    add_entry(baseline, old, now, report);
}

static bool merge_and_write(struct baseline *baseline, GString *remarks, GError **error) {
    g_auto(BaselineEntryList) present = {0};
    if (!read_entries(baseline, &present, error))
        return false;
    struct baseline_entry_list merged = {0};
    FOR_EACH (entry, baseline->updated) {
        if (entry->figures.count > 0)
            list_add(&merged, entry);
    }
    unsigned updated = merged.count;
    FOR_EACH (entry, present) {
        if (!case_exists(baseline, entry))
            g_string_append_printf(remarks, "Removed %s, which no longer exists.\n", entry->name);
        else if (!find_named(baseline->updated, entry->name))
            list_add(&merged, entry);
    }
    g_string_append_printf(remarks, "Updated %u of the %u case%s in %s.\n", updated, merged.count,
                           text_plural(merged.count), baseline->path);
    if (baseline->failed)
        g_string_append(remarks, "Cases that failed keep the figures that they had.\n");
    g_autofree char *text = baseline_format(&merged);
    list_clear(&merged);
    return output_write(baseline->path, text, strlen(text), error);
}

/* Shards may update one file at the same time, so it is read again, under a lock. */
static bool update(struct baseline *baseline, GString *remarks, GError **error) {
    g_mkdir_with_parents(baseline->folder, 0777);
    int folder = open(baseline->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0)
        flock(folder, LOCK_EX);
    bool written = merge_and_write(baseline, remarks, error);
    if (folder >= 0)
        close(folder);
    return written;
}

static void warn_of_stale_entries(const struct baseline *baseline, GString *remarks) {
    FOR_EACH (entry, baseline->entries) {
        if (!g_hash_table_contains(baseline->seen, entry) && !case_exists(baseline, entry))
            g_string_append_printf(remarks,
                                   "%s:%u: warning: %s no longer exists; --update removes it\n",
                                   baseline->path, entry->line, entry->name);
    }
}

char *baseline_finish(struct baseline *baseline, GError **error) {
    g_autoptr(GString) remarks = g_string_new(NULL);
    if (!baseline->update)
        warn_of_stale_entries(baseline, remarks);
    else if (!update(baseline, remarks, error))
        return NULL;
    return g_string_free(g_steal_pointer(&remarks), FALSE);
}
