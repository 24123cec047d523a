/*
 * What has happened to each byte: its last write, and the reads and increments since. Histories
 * are immutable lists that all bytes with the same past share, so a transfer is checked once for
 * each different past among its bytes, and a loop of loads hits a cache.
 */
#pragma once

#include "host/analysis/sanitize/state.h"

enum byte_content {
    CONTENT_UNWRITTEN,
    CONTENT_PADDING, /* of a tensor whose case gives it no value */
    CONTENT_WRITTEN,
};

/* The access that fetched some bytes from a tensor, or the store that made them. */
struct byte_origin {
    uint32_t access;
    uint32_t shift; /* from a byte's present address to that from which it was fetched */
};

struct history {
    uint32_t writer;        /* an access, or 0 */
    uint32_t first_copy;    /* the first copy or transfer that moved these bytes unwritten, or 0 */
    uint32_t kernel_writer; /* if a stand-in is the writer: the kernel's access that it passed on */
    struct byte_origin origin; /* if the writer passed on what this launch had fetched or made */
    uint32_t latest;           /* a read or an increment, or 0 if there is none since the write */
    uint32_t before;           /* the history without `latest` */
    uint32_t depth;            /* how many there are */
    uint32_t prune_at;         /* the depth at which the list is next pruned */
    uint8_t effect;            /* of `latest` */
    uint8_t content;
    bool updated; /* whether any of them is an increment */
};

/* The bytes of a range that hold no value. */
struct history_gaps {
    uint32_t size;
    uint32_t address;              /* of one of them: never-written rather than padding */
    const struct history *history; /* of that one, or NULL if there are none */
};

struct histories *histories_new(void);
void histories_free(struct histories *histories);
uint32_t histories_count(const struct histories *histories);

/* Like shadow_run(). */
uint32_t history_run(const struct sanitizer *sanitizer, struct range range,
                     const struct history **history);

/* Drops the bytes that hold values from the start of the range. Returns whether any are left. */
bool history_skip_written(const struct sanitizer *sanitizer, struct range *range);
struct history_gaps history_gaps(const struct sanitizer *sanitizer, struct range range);

/* Of bytes that have a writer. */
struct byte_origin history_origin(const struct sanitizer *sanitizer, const struct history *history);

/* What the case puts there ahead of a launch. */
void history_reset(struct sanitizer *sanitizer, struct range range, enum byte_content content);

/* Each reports the access's races, and records it. The first returns whether all held values. */
bool history_read(struct sanitizer *sanitizer, struct range range, uint32_t access);
void history_update(struct sanitizer *sanitizer, struct range range, uint32_t access);
void history_write(struct sanitizer *sanitizer, struct range range, uint32_t access);

/* As history_write(), but the bytes remember `writer` in the access's place. */
void history_write_as(struct sanitizer *sanitizer, struct range range, uint32_t access,
                      uint32_t writer);

/* A write of what was computed from never-written bytes, which `first_copy` first moved. */
void history_write_undefined(struct sanitizer *sanitizer, struct range range, uint32_t access,
                             uint32_t first_copy);

/* Aligned accesses of up to a word, at even distances. */
struct strided_range {
    struct range first;
    int32_t stride;
    uint32_t count;
};

/* As history_read() and history_write() for each of them, but quicker. */
bool history_read_strided(struct sanitizer *sanitizer, struct strided_range run, uint32_t access);
void history_write_strided(struct sanitizer *sanitizer, struct strided_range run, uint32_t access);

/* A poll races only with a NOC read that is filling the word. It is not recorded. */
void history_poll(struct sanitizer *sanitizer, struct range range, uint32_t access);

/* A store of the value that is already there, which no reader can tell from none. */
void history_rewrite(struct sanitizer *sanitizer, struct range range, uint32_t access);

/* Writes the access's destination, which inherits its source's gaps, kernel writers and origins. */
void history_copy(struct sanitizer *sanitizer, uint32_t access);

/* Whether the launch may still spend a history on the origin of one small copy. Counts it. */
bool history_may_follow_copy(struct sanitizer *sanitizer);

/* Calls `keep` on each access in a byte's history. Returns a measure of the work that took. */
size_t histories_collect(struct sanitizer *sanitizer,
                         void (*keep)(struct sanitizer *sanitizer, uint32_t access));
