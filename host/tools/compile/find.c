/* Finds the kernels in a tree. */
#include <errno.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/image/wide_text.h"
#include "host/tools/compile/scan.h"
#include "host/tools/compile/smoke.h"

void smoke_verdict_free(struct smoke_verdict *verdict) {
    smoke_guess_clear(&verdict->guess);
    g_free(verdict->path);
    g_free(verdict->cause);
    g_free(verdict->messages);
    g_clear_pointer(&verdict->sources, g_ptr_array_unref);
    g_clear_pointer(&verdict->editor_command, g_ptr_array_unref);
    g_free(verdict);
}

void smoke_verdict_list_clear(struct smoke_verdict_list *verdicts) {
    list_clear_with(verdicts, smoke_verdict_free);
}

/* Loose, since a kernel whose first line is wrong must fail and not be passed over. */
#define KERNEL_MAIN "(?:void|int|auto)\\s+kernel_main\\b(?!\\s*\\([^)]*\\)\\s*;)"
#define OUTSIDE_STRINGS "^[^\"\\n]*(?:\"[^\"\\n]*\"[^\"\\n]*)*"
#define DEFINITION OUTSIDE_STRINGS "\\b(?:" KERNEL_MAIN "|TT_KERNEL\\s+void|" SCAN_OLD_MAIN ")"
#define UTF16_MARK "\\A(?:\\xFF\\xFE|\\xFE\\xFF)"

static bool may_be_kernel(const char *path) {
    if (!g_regex_match_simple("\\.(cpp|cc|cxx)$", path, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return false;
    if (!wide_text_refuse(path, NULL))
        return true; /* it may, so it gets a verdict */
    g_autofree char *text = scan_read(path);
    return !*text ? access(path, R_OK) != 0
                  : g_regex_match_simple(DEFINITION "|" UTF16_MARK, text,
                                         G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static void add_once(struct smoke_verdict_list *verdicts, GHashTable *seen, const char *path,
                     bool named) {
    if (!g_hash_table_add(seen, g_canonicalize_filename(path, NULL)))
        return;
    struct smoke_verdict verdict = {.path = g_strdup(path), .named = named};
    list_add(verdicts, g_memdup2(&verdict, sizeof verdict));
}

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static bool search(char *root, struct smoke_verdict_list *verdicts, GHashTable *seen,
                   GError **error) {
    FTS *tree = fts_open((char *[]){root, NULL}, FTS_LOGICAL, by_name);
    if (!tree)
        return fail_at(error, (struct origin){root, 0}, "cannot read it: %s", g_strerror(errno));
    bool fine = true;
    for (FTSENT *entry; fine && (entry = fts_read(tree));) {
        bool named = entry->fts_level == FTS_ROOTLEVEL;
        int type = entry->fts_info;
        if (!named && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (type == FTS_DNR || type == FTS_ERR || (named && type == FTS_NS))
            fine = fail_at(error, (struct origin){entry->fts_path, 0}, "cannot read it: %s",
                           g_strerror(entry->fts_errno));
        else if (type == FTS_F && (named || may_be_kernel(entry->fts_path)))
            add_once(verdicts, seen, entry->fts_path, named);
        else if (named && type != FTS_D && type != FTS_DP)
            fine = fail_input(error, "%s: it is neither a file nor a folder", root);
    }
    fts_close(tree);
    return fine;
}

bool smoke_find(const GPtrArray *paths, struct smoke_verdict_list *verdicts, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < paths->len; i++) {
        if (!search(paths->pdata[i], verdicts, seen, error))
            return false;
    }
    return verdicts->count > 0 ||
           fail_input(
               error,
               "found no kernels: a kernel is a .cpp file that defines void kernel_main() or a TT_KERNEL");
}
