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

struct fact {
    uint64_t round; /* in which it was last checked */
    enum presence presence;
    struct stamp stamp;  /* its folder's, if it is absent */
    struct fact *folder; /* once it has been absent */
    struct digest content;
    char path[];
};

struct file_memo {
    GMutex lock;
    GHashTable *facts;
    uint64_t round;
    time_t settled_before;
};

struct file_memo *file_memo_new(void) {
    struct file_memo *memo = g_new0(struct file_memo, 1);
    g_mutex_init(&memo->lock);
    memo->facts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    file_memo_expire(memo);
    return memo;
}

void file_memo_free(struct file_memo *memo) {
    g_hash_table_unref(memo->facts);
    g_mutex_clear(&memo->lock);
    g_free(memo);
}

void file_memo_expire(struct file_memo *memo) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
    if (g_hash_table_size(memo->facts) > MOST_PATHS)
        g_hash_table_remove_all(memo->facts);
    memo->round++;
    memo->settled_before = time(NULL) - SETTLED_SECONDS;
}

static struct fact *fact_of(const struct file_memo *memo, const char *path) {
    struct fact *fact = g_hash_table_lookup(memo->facts, path);
    if (fact)
        return fact;
    size_t bytes = strlen(path) + 1;
    fact = g_malloc0(sizeof *fact + bytes);
    g_hash_table_insert(memo->facts, memcpy(fact->path, path, bytes), fact);
    return fact;
}

static struct stamp stamp_of(const struct file_memo *memo, const struct stat *status) {
    if (MAX(status->st_ctime, status->st_mtime) >= memo->settled_before)
        return (struct stamp){0};
    return (struct stamp){status->st_dev, status->st_ino, status->st_size,
                          nanoseconds(status->st_mtim), nanoseconds(status->st_ctim)};
}

static bool still_holds(const struct stamp *then, struct stamp now) {
    return then->changed != 0 && memcmp(then, &now, sizeof now) == 0;
}

/* A network's file system may give old times for a file that is not opened. */
static bool is_same_file(const struct file_memo *memo, const struct fact *fact) {
    struct stat status;
    int file = open(fact->path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_same = fstat(file, &status) == 0 && still_holds(&fact->stamp, stamp_of(memo, &status));
    close(file);
    return is_same;
}

static void read_present(const struct file_memo *memo, struct fact *fact,
                         const struct stat *status) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    bool is_read = S_ISREG(status->st_mode) && g_file_get_contents(fact->path, &bytes, &size, NULL);
    fact->presence = is_read ? REGULAR : OTHER;
    fact->stamp = stamp_of(memo, status);
    if (is_read)
        fact->content = digest_of(bytes, size);
}

/* `folder` is that one's stamp from before. A link's target can appear with no change there. */
static void look_at(const struct file_memo *memo, struct fact *fact, struct stamp folder) {
    struct stat status;
    bool has_entry = lstat(fact->path, &status) == 0, has_none = !has_entry && errno == ENOENT;
    if (has_entry && (!S_ISLNK(status.st_mode) || stat(fact->path, &status) == 0)) {
        read_present(memo, fact, &status);
    } else {
        fact->presence = ABSENT;
        fact->stamp = has_none ? folder : (struct stamp){0};
    }
}

static void check(const struct file_memo *memo, struct fact *fact);

static struct stamp folder_stamp(const struct file_memo *memo, struct fact *fact) {
    if (!fact->folder) {
        g_autofree char *path = g_path_get_dirname(fact->path);
        fact->folder = fact_of(memo, path);
    }
    check(memo, fact->folder);
    return fact->folder->presence == OTHER ? fact->folder->stamp : (struct stamp){0};
}

static void check(const struct file_memo *memo, struct fact *fact) {
    if (fact->round == memo->round)
        return;
    fact->round = memo->round;
    struct stamp folder = fact->presence == ABSENT ? folder_stamp(memo, fact) : (struct stamp){0};
    bool holds = fact->presence == ABSENT ? still_holds(&fact->stamp, folder)
                                          : fact->presence == REGULAR && is_same_file(memo, fact);
    if (!holds)
        look_at(memo, fact, folder);
}

void file_memo_add_content(struct file_memo *memo, GString *text, const char *path) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
    struct fact *fact = fact_of(memo, path);
    check(memo, fact);
    digest_add(text, fact->presence == REGULAR ? fact->content.hex
                     : fact->presence == OTHER ? "no file"
                                               : "absent");
}
