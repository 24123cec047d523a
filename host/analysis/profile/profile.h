/* Profiles: how often each instruction ran, and what that says of functions and lines. */
#pragma once

#include "host/analysis/profile/listing.h"
#include "host/launch/observer.h"

/* Gives counters to the listings of each launch. Its maker sets the first two fields. */
struct profiler {
    struct listing_list listings; /* of all the launches, in order */
    int core;                     /* a core's number, EVERY_CORE or SLOWEST_CORE */

    /* Of the launch under way. */
    const struct launch_map *map;
    unsigned first; /* its listings */
    unsigned end;
    int file;
    char *path;
};

struct observer profiler_observer(struct profiler *profiler);

/* Of `counters`, and of `shown`. */
uint64_t profile_total(const struct listing *listing);
uint64_t profile_shown_total(const struct listing *listing);

/* The user's innermost function, inlined or not; or the library's routine. Interned. */
static inline const char *profile_function(const struct listing_entry *entry) {
    return entry->line.file ? entry->line.function : entry->symbol;
}

enum { PROFILE_DEFAULT_ROWS = 15 };

/*
 * For each chosen listing that ran, the slowest first: its code if `with_code`, and then functions,
 * lines and slow operations, at most `most_rows` of each.
 */
void profile_write(struct text_buffer *out, struct listing_list listings, uint64_t most_rows,
                   bool with_code);

/* For KCachegrind and callgrind_annotate. */
bool profile_save_callgrind(struct listing_list listings, const char *case_path, const char *path,
                            GError **error);
