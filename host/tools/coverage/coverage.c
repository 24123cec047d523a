/* The counts of all cases, by file and line, and the two ways to show them. */
#include "host/tools/coverage/coverage.h"

#include <inttypes.h>

#include "host/base/files.h"
#include "host/base/list.h"
#include "host/base/text.h"
#include "host/base/text_table.h"

struct line_count {
    unsigned line;
    uint64_t count;
};

struct covered_file {
    const char *path;                        /* absolute, without links; interned */
    struct LIST_OF(struct line_count) lines; /* in order */
};

struct coverage {
    GMutex lock;
    struct LIST_OF(struct covered_file *) files; /* by path */
    GHashTable *file_of_name;                    /* as compilers spelt it; interned */
};

struct coverage *coverage_new(void) {
    struct coverage *coverage = g_new0(struct coverage, 1);
    g_mutex_init(&coverage->lock);
    coverage->file_of_name = g_hash_table_new(NULL, NULL);
    return coverage;
}

static void covered_file_free(struct covered_file *file) {
    list_clear(&file->lines);
    g_free(file);
}

void coverage_free(struct coverage *coverage) {
    list_clear_with(&coverage->files, covered_file_free);
    g_hash_table_unref(coverage->file_of_name);
    g_mutex_clear(&coverage->lock);
    g_free(coverage);
}

static struct covered_file *find_or_add_file(struct coverage *coverage, const char *name) {
    g_autofree char *path = path_resolve(name);
    unsigned at = 0;
    while (at < coverage->files.count && strcmp(coverage->files.items[at]->path, path) < 0)
        at++;
    if (at == coverage->files.count || !g_str_equal(coverage->files.items[at]->path, path)) {
        list_insert(&coverage->files, at, g_new0(struct covered_file, 1));
        coverage->files.items[at]->path = g_intern_string(path);
    }
    return coverage->files.items[at];
}

void coverage_add_line(struct coverage *coverage, const char *file, unsigned line, uint64_t count) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&coverage->lock);
    char *name = (char *)g_intern_string(file);
    if (!g_hash_table_contains(coverage->file_of_name, name))
        g_hash_table_insert(coverage->file_of_name, name, find_or_add_file(coverage, name));
    struct covered_file *covered = g_hash_table_lookup(coverage->file_of_name, name);
    unsigned at = 0;
    while (at < covered->lines.count && covered->lines.items[at].line < line)
        at++;
    if (at == covered->lines.count || covered->lines.items[at].line != line)
        list_insert(&covered->lines, at, (struct line_count){line, 0});
    covered->lines.items[at].count += count;
}

static unsigned lines_hit(const struct covered_file *file) {
    unsigned hit = 0;
    FOR_EACH (line, file->lines)
        hit += line.count > 0;
    return hit;
}

char *coverage_lcov(const struct coverage *coverage) {
    GString *text = g_string_new(NULL);
    FOR_EACH (file, coverage->files) {
        g_autofree char *path = g_strdelimit(g_strdup(file->path), "\r\n", '?'); /* no escapes */
        g_string_append_printf(text, "TN:\nSF:%s\n", path);
        FOR_EACH (line, file->lines)
            g_string_append_printf(text, "DA:%u,%" PRIu64 "\n", line.line, line.count);
        g_string_append_printf(text, "LF:%u\nLH:%u\nend_of_record\n", file->lines.count,
                               lines_hit(file));
    }
    return g_string_free(text, FALSE);
}

/* "3, 10-14". A range runs on over lines that have no code. */
static void append_missed(GString *text, const struct covered_file *file) {
    const struct line_count *lines = file->lines.items;
    const char *separator = "";
    for (unsigned first = 0, last; first < file->lines.count; first = last + 1) {
        last = first;
        if (lines[first].count > 0)
            continue;
        while (last + 1 < file->lines.count && lines[last + 1].count == 0)
            last++;
        g_string_append_printf(text, "%s%u", separator, lines[first].line);
        if (last > first)
            g_string_append_printf(text, "-%u", lines[last].line);
        separator = ", ";
    }
}

char *coverage_summary(const struct coverage *coverage) {
    g_autofree char *here = path_resolve(".");
    g_autoptr(GString) missed = g_string_new(NULL);
    unsigned found = 0, hit = 0;
    FOR_EACH (file, coverage->files) {
        found += file->lines.count;
        hit += lines_hit(file);
        if (lines_hit(file) == file->lines.count)
            continue;
        g_autofree char *relative = path_relative(file->path, here);
        g_autofree char *name =
            text_printable(strlen(relative) < strlen(file->path) ? relative : file->path);
        g_string_append_printf(missed, "  %s: ", name);
        append_missed(missed, file);
        g_string_append_c(missed, '\n');
    }
    return g_strdup_printf("Coverage: %u of the %u line%s with code ran.%s\n%s", hit, found,
                           text_plural(found), hit < found ? " These did not:" : "", missed->str);
}
