#include "host/image/inputs.h"

#include <sys/stat.h>

#include "host/base/files.h"
#include "host/base/numbers.h"

/* A header's name as it is spelt out after #include, __has_include or their _next forms. */
#define LITERAL_NAME "[ \\t(]*([\"<])([^\">\\n]+)[\">]"

/*
 * What makes an output depend on something that the compiler does not list: the time, a file that
 * the assembler reads, or the presence of a header whose name is not spelt out.
 */
#define UNTRACKED                                                                                  \
    "__(DATE|TIME|TIMESTAMP)__|__has_embed|(?i:incbin|\\.include\\b)|"                             \
    "(?<!ifdef |ifndef |define\\s|defined\\s|defined\\()__has_include(_next)?+(?!" LITERAL_NAME    \
    ")"

struct input_collector {
    GString *paths;
    GHashTable *seen;
    GHashTable *names;  /* by which a header may have been sought */
    GHashTable *places; /* the folders where it may have been sought */
    GRegex *mention;
    GRegex *untracked;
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

static void add_path(struct input_collector *collector, const char *path) {
    if (g_hash_table_add(collector->seen, g_strdup(path)))
        digest_add(collector->paths, path);
}

static bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* One missing folder stands for everything below it, which keeps the list short. */
static void add_candidate(struct input_collector *collector, const char *folder, const char *name) {
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_strconcat(folder, "/", name, NULL);
    char *start = path + strlen(path) - strlen(name);
    for (char *slash = start; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (!is_folder(path))
            break;
    }
    add_path(collector, path);
}

/* However an #include was spelt, the name that it sought is a tail of the path that it found. */
static void add_tails(struct input_collector *collector, const char *path) {
    for (const char *tail = path; *(tail += strspn(tail, "/")); tail += strcspn(tail, "/"))
        g_hash_table_add(collector->names, g_strdup(tail));
}

/* The compiler does not list a header that was only asked about, or that it had read already. */
static void add_mentions(struct input_collector *collector, GBytes *source, const char *folder) {
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size) ?: "";
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(collector->mention, text, (gssize)size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *opening = g_match_info_fetch(match, 1);
        char *name = g_match_info_fetch(match, 2);
        if (folder && *opening == '"')
            add_candidate(collector, folder, name);
        g_hash_table_add(collector->names, name);
    }
}

static bool can_track(const struct input_collector *collector, GBytes *source) {
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size) ?: "";
    return !g_regex_match_full(collector->untracked, text, (gssize)size, 0, 0, NULL, NULL);
}

static bool add_file(struct input_collector *collector, const char *path,
                     const GPtrArray *libraries) {
    g_autoptr(GBytes) bytes = read_file(path);
    if (!bytes)
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    add_path(collector, path);
    add_tails(collector, path);
    add_mentions(collector, bytes, folder);
    if (path_is_under_any(path, libraries))
        return true;
    g_hash_table_add(collector->places, g_steal_pointer(&folder));
    return can_track(collector, bytes);
}

static void add_candidates(struct input_collector *collector) {
    g_autofree const char **places =
        (const char **)g_hash_table_get_keys_as_array(collector->places, NULL);
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(collector->names, NULL);
    for (const char **place = places; *place; place++) {
        for (const char **name = names; *name; name++)
            add_candidate(collector, *place, *name);
    }
}

static GHashTable *string_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

GBytes *inputs_list(GBytes *rule, struct bytes_list operands, const GPtrArray *folders,
                    const GPtrArray *libraries) {
    g_autoptr(GPtrArray) files = prerequisites(rule);
    g_autoptr(GString) paths = g_string_new("");
    g_autoptr(GHashTable) seen = string_set_new();
    g_autoptr(GHashTable) names = string_set_new();
    g_autoptr(GHashTable) places = string_set_new();
    g_autoptr(GRegex) mention = g_regex_new("include(?:_next)?" LITERAL_NAME, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) untracked = g_regex_new(UNTRACKED, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    struct input_collector collector = {paths, seen, names, places, mention, untracked};
    FOR_EACH (operand, operands) {
        add_mentions(&collector, operand, NULL);
        if (!can_track(&collector, operand))
            return NULL;
    }
    for (unsigned i = 0; i < files->len; i++) {
        if (!add_file(&collector, files->pdata[i], libraries))
            return NULL;
    }
    for (unsigned i = 0; i < folders->len; i++)
        g_hash_table_add(places, g_strdup(folders->pdata[i]));
    add_candidates(&collector);
    return g_bytes_new(paths->str, paths->len);
}

GPtrArray *inputs_of_user(GBytes *rule, const GPtrArray *libraries) {
    g_autoptr(GPtrArray) files = prerequisites(rule);
    GPtrArray *own = g_ptr_array_new();
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *plain = g_canonicalize_filename(files->pdata[i], NULL);
        if (!path_is_under_any(plain, libraries))
            g_ptr_array_add(own, (char *)g_intern_string(files->pdata[i]));
    }
    return own;
}

/* The path after `path`, or the first if that is NULL. */
static const char *next_input(GBytes *inputs, const char *path) {
    size_t size = 0;
    const char *first = g_bytes_get_data(inputs, &size);
    size_t offset = path ? (size_t)(path - first) + strlen(path) + 1 : 0;
    return offset < size && first[size - 1] == '\0' ? first + offset : NULL;
}

struct digest inputs_digest(GBytes *inputs, struct digest key, struct file_memo *memo) {
    g_autoptr(FileMemo) blank = memo ? NULL : file_memo_new();
    g_autoptr(GString) text = g_string_new(key.hex);
    for (const char *path = NULL; (path = next_input(inputs, path));) {
        digest_add(text, path);
        file_memo_add_content(memo ?: blank, text, path);
    }
    return digest_of(text->str, text->len);
}

/* Files are stamped by a clock that lags by up to a tick, so this waits for it to catch up. */
int64_t inputs_timestamp(void) {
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
