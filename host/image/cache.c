#include "host/image/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "host/base/numbers.h"
#include "host/base/output.h"

#define DEFAULT_LIMIT (512 * MIB)
#define LOCK_FILE "locks"

enum {
    CHECKSUM_BYTES = sizeof(struct digest) - 1,
    LOCK_POLL_MICROSECONDS = 5000,
    LOCK_TIMEOUT_SECONDS = 30, /* its holder may have been suspended */
    TEMP_LIFE_SECONDS = 60,    /* an older temporary file was left by a killed run */
};

struct digest digest_of(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    struct digest digest;
    g_snprintf(digest.hex, sizeof digest.hex, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return digest;
}

static struct digest digest_of_bytes(GBytes *bytes) {
    return digest_of(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void digest_add(GString *text, const char *part) {
    g_string_append_len(text, part, (gssize)strlen(part) + 1);
}

void digest_add_bytes(GString *text, GBytes *bytes) {
    struct digest digest = digest_of_bytes(bytes);
    digest_add(text, digest.hex);
}

static bool read_limit(uint64_t *limit, GError **error) {
    static const char UNITS[] = "KMG";
    const char *text = g_getenv("CRADLE_CACHE_LIMIT");
    *limit = DEFAULT_LIMIT;
    if (!text || !*text)
        return true;
    char *end = NULL;
    uint64_t number = g_ascii_strtoull(text, &end, 10);
    const char *unit = *end ? strchr(UNITS, g_ascii_toupper(*end)) : NULL;
    unsigned shift = unit ? 10 * (unsigned)(unit - UNITS + 1) : 0;
    if (!g_ascii_isdigit(*text) || end[unit ? 1 : 0] || number > UINT64_MAX >> shift)
        return fail_input(error, "CRADLE_CACHE_LIMIT takes a size such as 500M or 2G, not '%s'",
                          text);
    *limit = number << shift;
    return true;
}

char *cache_root(void) {
    const char *chosen = g_getenv("CRADLE_CACHE_DIR");
    g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "cradle", NULL);
    return g_canonicalize_filename(chosen && *chosen ? chosen : usual, NULL);
}

struct cache *cache_open(GError **error) {
    struct cache cache = {0};
    if (!read_limit(&cache.limit, error))
        return NULL;
    g_autofree char *root = cache_root();
    cache.folder = g_build_filename(root, "images", NULL);
    clock_gettime(CLOCK_REALTIME_COARSE, &cache.opened); /* the clock that stamps files */
    return g_memdup2(&cache, sizeof cache);
}

char *cache_path(const struct cache *cache, struct digest key, const char *suffix) {
    return g_strconcat(cache->folder, "/", key.hex, suffix, NULL);
}

GBytes *cache_get(const struct cache *cache, struct digest key, const char *suffix) {
    g_autofree char *path = cache_path(cache, key, suffix);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file || g_mapped_file_get_length(file) < CHECKSUM_BYTES)
        return NULL;
    const char *bytes = g_mapped_file_get_contents(file);
    size_t size = g_mapped_file_get_length(file) - CHECKSUM_BYTES;
    struct digest checksum = digest_of(bytes, size);
    if (memcmp(bytes + size, checksum.hex, CHECKSUM_BYTES) != 0)
        return NULL;
    utimensat(AT_FDCWD, path, NULL, 0);
    g_autoptr(GBytes) whole = g_mapped_file_get_bytes(file);
    return g_bytes_new_from_bytes(whole, 0, size);
}

bool cache_put(struct cache *cache, struct digest key, const char *suffix, GBytes *bytes) {
    g_autofree char *path = cache_path(cache, key, suffix);
    g_autoptr(Output) output = output_open(path, NULL);
    if (!output)
        return false;
    g_atomic_int_set(&cache->grown, true);
    struct digest checksum = digest_of_bytes(bytes);
    if (g_bytes_get_size(bytes) > 0)
        fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), output->stream);
    fputs(checksum.hex, output->stream);
    return output_commit(output, NULL);
}

/* The lock is on one byte of one file, so it ends with its holder and leaves nothing. */
int cache_lock(const struct cache *cache, struct digest key) {
    g_autofree char *path = g_build_filename(cache->folder, LOCK_FILE, NULL);
    g_mkdir_with_parents(cache->folder, 0777);
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    struct flock range = {.l_type = F_WRLCK, .l_start = g_str_hash(key.hex), .l_len = 1};
    int64_t deadline = g_get_monotonic_time() + LOCK_TIMEOUT_SECONDS * G_TIME_SPAN_SECOND;
    while (lock >= 0 && fcntl(lock, F_OFD_SETLK, &range) != 0 && errno == EAGAIN &&
           g_get_monotonic_time() < deadline)
        g_usleep(LOCK_POLL_MICROSECONDS);
    return lock;
}

/* close() alone would leave the lock with any fork of this process. */
void cache_unlock(int lock) {
    if (lock < 0)
        return;
    fcntl(lock, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
    close(lock);
}

struct cache_entry {
    char *path;
    uint64_t size;
    int64_t used;
};

struct cache_entry_list LIST_OF(struct cache_entry);

static int by_use(const void *left, const void *right) {
    int64_t difference =
        ((const struct cache_entry *)left)->used - ((const struct cache_entry *)right)->used;
    return (difference > 0) - (difference < 0);
}

/* Only files that the cache made are listed. Stale temporary files are removed on the way. */
static struct cache_entry_list list_entries(const struct cache *cache) {
    struct cache_entry_list entries = {0};
    g_autoptr(GDir) folder = g_dir_open(cache->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(cache->folder, name, NULL);
        struct stat status;
        if (lstat(path, &status) != 0)
            continue;
        if (strspn(name, "0123456789abcdef") == CHECKSUM_BYTES) {
            struct cache_entry entry = {g_steal_pointer(&path), (uint64_t)status.st_size,
                                        nanoseconds(status.st_mtim)};
            list_add(&entries, entry);
        } else if (g_str_has_prefix(name, OUTPUT_TEMP_PREFIX) &&
                   status.st_mtime + TEMP_LIFE_SECONDS < cache->opened.tv_sec) {
            unlink(path);
        }
    }
    return entries;
}

static void evict(const struct cache *cache) {
    AUTO_LIST struct cache_entry_list entries = list_entries(cache);
    list_sort(&entries, by_use);
    uint64_t kept = 0;
    for (unsigned i = entries.count; i-- > 0;) {
        const struct cache_entry *entry = &entries.items[i];
        kept += entry->size;
        if (kept > cache->limit && entry->used < nanoseconds(cache->opened))
            unlink(entry->path);
        g_free(entry->path);
    }
}

void cache_close(struct cache *cache) {
    if (cache->grown)
        evict(cache);
    g_free(cache->folder);
    g_free(cache);
}
