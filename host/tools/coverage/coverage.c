/* The counts of all cases, by file and line, and the two ways to show them. */
#include "host/tools/coverage/coverage.h"

#include <inttypes.h>

#include "host/base/files.h"
#include "host/base/list.h"
#include "host/base/text.h"
#include "host/tools/coverage/statements.h"

struct line_count {
    unsigned line;
    uint64_t count;
    bool has_code;
};

struct covered_file {
    const char *path;                        /* absolute, without links; interned */
    struct LIST_OF(struct line_count) lines; /* in order */
    bool counts_compiled_out;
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

/* The caller holds the lock. */
static struct covered_file *file_named(struct coverage *coverage, const char *file) {
    char *name = (char *)g_intern_string(file);
    if (!g_hash_table_contains(coverage->file_of_name, name))
        g_hash_table_insert(coverage->file_of_name, name, find_or_add_file(coverage, name));
    return g_hash_table_lookup(coverage->file_of_name, name);
}

static struct line_count *find_or_add_line(struct covered_file *file, unsigned line) {
    unsigned at = 0;
    while (at < file->lines.count && file->lines.items[at].line < line)
        at++;
    if (at == file->lines.count || file->lines.items[at].line != line)
        list_insert(&file->lines, at, (struct line_count){.line = line});
    return &file->lines.items[at];
}

void coverage_add_source(struct coverage *coverage, const char *file) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&coverage->lock);
    file_named(coverage, file)->counts_compiled_out = true;
}

void coverage_add_line(struct coverage *coverage, const char *file, unsigned line, uint64_t count) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&coverage->lock);
    struct line_count *counted = find_or_add_line(file_named(coverage, file), line);
    counted->count += count;
    counted->has_code = true;
}

static bool has_code(const struct covered_file *file, struct statement statement) {
    FOR_EACH (line, file->lines) {
        if (line.has_code && line.line >= statement.first_line && line.line <= statement.last_line)
            return true;
    }
    return false;
}

/* One statement may have no code and still be compiled, as a macro for the profiler has none. */
static void add_compiled_out(struct covered_file *file) {
    AUTO_LIST struct statement_list statements = statements_read(file->path);
    const struct statement *all = statements.items;
    for (unsigned first = 0, end; first < statements.count; first = end) {
        bool is_compiled = false;
        for (end = first; end < statements.count && all[end].block == all[first].block; end++)
            is_compiled |= has_code(file, all[end]);
        for (unsigned i = first; i < end && !is_compiled; i++)
            find_or_add_line(file, all[i].first_line);
    }
}

void coverage_finish(struct coverage *coverage) {
    FOR_EACH (file, coverage->files) {
        if (file->counts_compiled_out)
            add_compiled_out(file);
    }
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
        if (file->lines.count == 0)
            continue;
        g_autofree char *path = g_strdelimit(g_strdup(file->path), "\r\n", '?'); /* no escapes */
        g_string_append_printf(text, "TN:\nSF:%s\n", path);
        FOR_EACH (line, file->lines)
            g_string_append_printf(text, "DA:%u,%" PRIu64 "\n", line.line, line.count);
        g_string_append_printf(text, "LF:%u\nLH:%u\nend_of_record\n", file->lines.count,
                               lines_hit(file));
    }
    return g_string_free(text, FALSE);
}

static bool is_missed(struct line_count line, bool with_code) {
    return line.count == 0 && line.has_code == with_code;
}

/* "3, 10-14". A range runs on over lines that are not counted. */
static char *missed_ranges(const struct covered_file *file, bool with_code) {
    const struct line_count *lines = file->lines.items;
    GString *text = g_string_new(NULL);
    for (unsigned first = 0, last; first < file->lines.count; first = last + 1) {
        last = first;
        if (!is_missed(lines[first], with_code))
            continue;
        while (last + 1 < file->lines.count && is_missed(lines[last + 1], with_code))
            last++;
        g_string_append_printf(text, "%s%u", text->len ? ", " : "", lines[first].line);
        if (last > first)
            g_string_append_printf(text, "-%u", lines[last].line);
    }
    return g_string_free(text, FALSE);
}

static void append_missed(GString *text, const struct coverage *coverage, bool with_code) {
    const char *heading = with_code ? "Not reached:\n" : "Compiled out, or never called:\n";
    g_autofree char *here = path_resolve(".");
    FOR_EACH (file, coverage->files) {
        g_autofree char *ranges = missed_ranges(file, with_code);
        if (!*ranges)
            continue;
        g_autofree char *relative = path_relative(file->path, here);
        g_autofree char *name =
            text_printable(strlen(relative) < strlen(file->path) ? relative : file->path);
        g_string_append_printf(text, "%s  %s: %s\n", heading, name, ranges);
        heading = "";
    }
}

char *coverage_summary(const struct coverage *coverage) {
    unsigned found = 0, hit = 0;
    FOR_EACH (file, coverage->files) {
        found += file->lines.count;
        hit += lines_hit(file);
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Coverage: %u of %u line%s ran.\n", hit, found, text_plural(found));
    append_missed(text, coverage, true);
    append_missed(text, coverage, false);
    return g_string_free(text, FALSE);
}
