#include "host/image/file_memo.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/base/numbers.h"

enum {
    /* A newer time may not change with the next edit, since some file systems round theirs. */
    SETTLED_SECONDS = 3,
    MOST_PATHS = 50000,
};

enum presence { UNKNOWN, ABSENT, REGULAR, OTHER };

/* All zeros if it is not to be trusted. */
struct stamp {
    uint64_t device, inode;
    int64_t size, modified, changed;
};

struct file_entry {
    uint64_t generation; /* in which it was last checked */
    enum presence presence;
    struct stamp stamp;        /* its folder's, if it is absent */
    struct file_entry *folder; /* once it has been absent */
    struct digest content;
    char path[];
};

struct file_memo {
    GMutex lock;
    GHashTable *entries;
    uint64_t generation;
    time_t settled_before;
};

struct file_memo *file_memo_new(void) {
    struct file_memo *memo = g_new0(struct file_memo, 1);
    g_mutex_init(&memo->lock);
    memo->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    file_memo_expire(memo);
    return memo;
}

void file_memo_free(struct file_memo *memo) {
    g_hash_table_unref(memo->entries);
    g_mutex_clear(&memo->lock);
    g_free(memo);
}

void file_memo_expire(struct file_memo *memo) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
    if (g_hash_table_size(memo->entries) > MOST_PATHS)
        g_hash_table_remove_all(memo->entries);
    memo->generation++;
    memo->settled_before = time(NULL) - SETTLED_SECONDS;
}

static struct file_entry *find_or_add_entry(const struct file_memo *memo, const char *path) {
    struct file_entry *entry = g_hash_table_lookup(memo->entries, path);
    if (entry)
        return entry;
    size_t bytes = strlen(path) + 1;
    entry = g_malloc0(sizeof *entry + bytes);
    g_hash_table_insert(memo->entries, memcpy(entry->path, path, bytes), entry);
    return entry;
}

static struct stamp stamp_of(const struct file_memo *memo, const struct stat *status) {
    if (MAX(status->st_ctime, status->st_mtime) >= memo->settled_before)
        return (struct stamp){0};
    return (struct stamp){status->st_dev, status->st_ino, status->st_size,
                          nanoseconds(status->st_mtim), nanoseconds(status->st_ctim)};
}

static bool is_unchanged(const struct stamp *then, struct stamp now) {
    return then->changed != 0 && memcmp(then, &now, sizeof now) == 0;
}

/* A network's file system may give old times for a file that is not opened. */
static bool is_same_file(const struct file_memo *memo, const struct file_entry *entry) {
    struct stat status;
    int file = open(entry->path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_same =
        fstat(file, &status) == 0 && is_unchanged(&entry->stamp, stamp_of(memo, &status));
    close(file);
    return is_same;
}

static void read_present(const struct file_memo *memo, struct file_entry *entry,
                         const struct stat *status) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    bool is_read =
        S_ISREG(status->st_mode) && g_file_get_contents(entry->path, &bytes, &size, NULL);
    entry->presence = is_read ? REGULAR : OTHER;
    entry->stamp = stamp_of(memo, status);
    if (is_read)
        entry->content = digest_of(bytes, size);
}

/* `folder` is that one's stamp from before. A link's target can appear with no change there. */
static void read_status(const struct file_memo *memo, struct file_entry *entry,
                        struct stamp folder) {
    struct stat status;
    bool has_entry = lstat(entry->path, &status) == 0, has_none = !has_entry && errno == ENOENT;
    if (has_entry && (!S_ISLNK(status.st_mode) || stat(entry->path, &status) == 0)) {
        read_present(memo, entry, &status);
    } else {
        entry->presence = ABSENT;
        entry->stamp = has_none ? folder : (struct stamp){0};
    }
}

static void refresh(const struct file_memo *memo, struct file_entry *entry);

static struct stamp folder_stamp(const struct file_memo *memo, struct file_entry *entry) {
    if (!entry->folder) {
        g_autofree char *path = g_path_get_dirname(entry->path);
        entry->folder = find_or_add_entry(memo, path);
    }
    refresh(memo, entry->folder);
    return entry->folder->presence == OTHER ? entry->folder->stamp : (struct stamp){0};
}

static void refresh(const struct file_memo *memo, struct file_entry *entry) {
    if (entry->generation == memo->generation)
        return;
    entry->generation = memo->generation;
    struct stamp folder = entry->presence == ABSENT ? folder_stamp(memo, entry) : (struct stamp){0};
    bool is_valid = entry->presence == ABSENT
                        ? is_unchanged(&entry->stamp, folder)
                        : entry->presence == REGULAR && is_same_file(memo, entry);
    if (!is_valid)
        read_status(memo, entry, folder);
}

void file_memo_add_content(struct file_memo *memo, GString *text, const char *path) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
    struct file_entry *entry = find_or_add_entry(memo, path);
    refresh(memo, entry);
    digest_add(text, entry->presence == REGULAR ? entry->content.hex
                     : entry->presence == OTHER ? "no file"
                                                : "absent");
}
