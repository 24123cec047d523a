#include "host/image/inputs.h"

#include <sys/stat.h>

#include "host/base/numbers.h"

struct listing {
    GString *paths;
    GHashTable *seen;
    GRegex *mention;
    const GPtrArray *folders;
};

static bool is_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static GBytes *read_file(const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    if (!is_file(path) || !g_file_get_contents(path, &bytes, &size, NULL))
        return NULL;
    return g_bytes_new_take(bytes, size);
}

/* Undoes make's quoting. Returns where the word ends. */
static const char *read_word(const char *next, const char *end, GString *word) {
    for (; next < end && !strchr(" \t\n", *next); next++) {
        bool escape = next + 1 < end && ((next[0] == '\\' && strchr(" \t#\n", next[1])) ||
                                         (next[0] == '$' && next[1] == '$'));
        if (escape && *++next == '\n')
            break;
        g_string_append_c(word, *next);
    }
    return next;
}

static GPtrArray *prerequisites(GBytes *rule) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    size_t size = 0;
    const char *text = g_bytes_get_data(rule, &size);
    for (const char *next = size ? memchr(text, ':', size) : NULL; next && next < text + size;) {
        g_autoptr(GString) word = g_string_new("");
        next = read_word(next + 1, text + size, word);
        if (word->len > 0 && !g_str_has_prefix(word->str, "/dev/fd/"))
            g_ptr_array_add(paths, g_strdup(word->str));
    }
    return paths;
}

static void add_path(struct listing *listing, const char *path) {
    if (g_hash_table_add(listing->seen, g_strdup(path)))
        digest_add(listing->paths, path);
}

/* Returns whether the search ends there. */
static bool add_candidate(struct listing *listing, const char *folder, const char *name) {
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    add_path(listing, path);
    return is_file(path);
}

/* Retraces the search for a header, since a new file anywhere on its way would be found first. */
static void add_search(struct listing *listing, const char *includer, bool quoted,
                       const char *name) {
    g_autofree char *beside = g_path_get_dirname(includer);
    bool found = quoted && add_candidate(listing, beside, name);
    for (unsigned i = 0; !found && i < listing->folders->len; i++)
        found = add_candidate(listing, listing->folders->pdata[i], name);
}

static bool add_file(struct listing *listing, const char *path) {
    g_autoptr(GBytes) bytes = read_file(path);
    if (!bytes)
        return false;
    add_path(listing, path);
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(listing->mention, text, (gssize)size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *opening = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        add_search(listing, path, *opening == '"', name);
    }
    return true;
}

GBytes *inputs_list(GBytes *rule, const GPtrArray *folders) {
    g_autoptr(GPtrArray) files = prerequisites(rule);
    g_autoptr(GString) paths = g_string_new("");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* Both #include and __has_include. */
    g_autoptr(GRegex) mention =
        g_regex_new("include[ \t(]*([\"<])([^\">\n]+)[\">]", G_REGEX_RAW, 0, NULL);
    struct listing listing = {paths, seen, mention, folders};
    for (unsigned i = 0; i < files->len; i++) {
        if (!add_file(&listing, files->pdata[i]))
            return NULL;
    }
    return g_bytes_new(paths->str, paths->len);
}

/* The path after `path`, or the first if that is NULL. */
static const char *next_input(GBytes *inputs, const char *path) {
    size_t size = 0;
    const char *first = g_bytes_get_data(inputs, &size);
    size_t offset = path ? (size_t)(path - first) + strlen(path) + 1 : 0;
    return offset < size && first[size - 1] == '\0' ? first + offset : NULL;
}

struct digest inputs_digest(GBytes *inputs, struct digest key) {
    g_autoptr(GString) text = g_string_new(key.hex);
    for (const char *path = NULL; (path = next_input(inputs, path));) {
        g_autoptr(GBytes) bytes = read_file(path);
        digest_add(text, path);
        if (bytes)
            digest_add_bytes(text, bytes);
        else
            digest_add(text, "absent");
    }
    return digest_of(text->str, text->len);
}

/* Files are stamped by a clock that lags by up to a tick, so this waits for it to catch up. */
int64_t inputs_moment(void) {
    struct timespec now;
    struct timespec stamp;
    clock_gettime(CLOCK_REALTIME, &now);
    clock_getres(CLOCK_REALTIME_COARSE, &stamp);
    nanosleep(&stamp, NULL);
    return nanoseconds(now);
}

bool inputs_changed_since(GBytes *inputs, int64_t moment) {
    for (const char *path = NULL; (path = next_input(inputs, path));) {
        struct stat status;
        if (stat(path, &status) == 0 && nanoseconds(status.st_ctim) >= moment)
            return true;
    }
    return false;
}
