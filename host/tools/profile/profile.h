/* `cradle profile`: how often each instruction ran, and what that says of functions and lines. */
#pragma once

#include "host/case/case_run.h"
#include "host/case/run.h"
#include "host/tools/profile/listing.h"

/* Runs the build, and gives counters to the listings of the programs that were launched. */
void profile_run(const struct case_run *run, struct listing_list listings);

uint64_t profile_total(const struct listing *listing);

/* The user's innermost function, inlined or not; or the library's routine. Interned. */
static inline const char *profile_function(const struct listing_entry *entry) {
    return entry->line.file ? entry->line.function : entry->symbol;
}

/* Functions, lines and slow operations; at most `most_rows` of each. */
void profile_write(struct text_buffer *out, const struct listing *listing, uint64_t most_rows);

/* For KCachegrind and callgrind_annotate. */
bool profile_save_callgrind(struct listing_list listings, const char *case_path, const char *path,
                            GError **error);
