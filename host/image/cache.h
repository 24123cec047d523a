/*
 * The cache on disk: files named after digests, each ended by a checksum.
 *
 * It only saves time. An entry that is missing or damaged is built again, and a failure to write
 * one is ignored.
 */
#pragma once

#include <stdint.h>
#include <time.h>

#include "host/base/error.h"
#include "host/base/list.h"

struct bytes_list LIST_OF(GBytes *);

struct digest {
    char hex[33];
};

struct digest digest_of(const void *bytes, size_t size);

/* Adds a part to a text that is to be digested, so that no two lists of parts give one text. */
void digest_add(GString *text, const char *part);
void digest_add_bytes(GString *text, GBytes *bytes);

struct cache {
    char *folder;
    uint64_t limit;
    struct timespec opened;
    int grown; /* whether anything was stored; atomic */

    /* Borrowed, or NULL. With them, entries are found sooner. */
    struct file_memo *files;
    struct step_memo *steps;
};

/* Follows CRADLE_CACHE_DIR. The images are in a folder under it. */
char *cache_root(void);

/* Follows CRADLE_CACHE_LIMIT. */
struct cache *cache_open(GError **error);

/* Evicts down to the limit, oldest first, but nothing that was used since cache_open(). */
void cache_close(struct cache *cache);

typedef struct cache Cache;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_close)

/* The file holds the entry's bytes and then its checksum, which tools ignore. */
char *cache_path(const struct cache *cache, struct digest key, const char *suffix);

/* NULL if it is missing or damaged. */
GBytes *cache_get(const struct cache *cache, struct digest key, const char *suffix);
bool cache_put(struct cache *cache, struct digest key, const char *suffix, GBytes *bytes);

/*
 * Waits, but not for ever, until nobody else is building `key`. Returns a lock for
 * cache_unlock(); it is negative if the cache cannot be written.
 */
int cache_lock(const struct cache *cache, struct digest key);
void cache_unlock(int lock);
