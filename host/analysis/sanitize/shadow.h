/*
 * A number below 2^31 for each byte of a 32-bit address space, 0 at first. A line of bytes takes
 * one word (shadow_lines.h), and so does a chunk of lines that were filled at once.
 */
#pragma once

#include "host/analysis/sanitize/shadow_lines.h"

enum { CHUNK_LINES = 512, CHUNK_BYTES = CHUNK_LINES * LINE_BYTES };

struct shadow_chunk {
    uint32_t *lines;
    uint32_t number; /* of every byte, if it has no lines */
};

struct shadow {
    struct shadow_chunk *chunks;
    uint32_t chunk_count;
    struct shadow_lines *lines; /* several shadows may share them */
};

void shadow_clear(struct shadow *shadow);

/* Gives the number at `address`, and how many of `size` bytes from there on have it; size > 0. */
uint32_t shadow_run(const struct shadow *shadow, uint32_t address, uint32_t size, uint32_t *number);

/* How many of `size` bytes from there on have SHADOW_FLAG. */
uint32_t shadow_flagged_run(const struct shadow *shadow, uint32_t address, uint32_t size);

void shadow_fill(struct shadow *shadow, uint32_t address, uint32_t size, uint32_t number);

/* The words from that address to the end of its chunk, if a line that is not split starts there. */
static inline uint32_t *shadow_plain_lines(const struct shadow *shadow, uint32_t address) {
    uint32_t chunk = address / CHUNK_BYTES;
    if (address % LINE_BYTES != 0 || chunk >= shadow->chunk_count || !shadow->chunks[chunk].lines)
        return NULL;
    uint32_t *lines = &shadow->chunks[chunk].lines[address % CHUNK_BYTES / LINE_BYTES];
    return *lines & LINE_IS_SPLIT ? NULL : lines;
}

/* Changes the first bytes of the range, and returns how many. */
uint32_t shadow_change_some(struct shadow *shadow, uint32_t address, uint32_t size,
                            const struct shadow_rule *rule, bool *flagged);

/* Returns whether all the bytes had SHADOW_FLAG before. It is inlined, with the caller's rule. */
static inline __attribute__((always_inline)) bool
shadow_change(struct shadow *shadow, uint32_t address, uint32_t size, struct shadow_rule rule) {
    bool flagged = true;
    for (uint32_t length; size > 0; address += length, size -= length) {
        uint32_t *lines = shadow_plain_lines(shadow, address);
        if (!lines || size < LINE_BYTES) {
            const struct shadow_rule copy = rule;
            length = shadow_change_some(shadow, address, size, &copy, &flagged);
            continue;
        }
        uint32_t count =
            lines_count_equal(lines, MIN(size, CHUNK_BYTES - address % CHUNK_BYTES) / LINE_BYTES);
        flagged &= (*lines & SHADOW_FLAG) != 0;
        lines_fill(lines, count, rule.apply(rule.context, *lines, address, size));
        length = count * LINE_BYTES;
    }
    return flagged;
}

/* The same for `count` ranges at even distances, none of which leaves its line. */
bool shadow_change_strided(struct shadow *shadow, uint32_t address, uint32_t size, int32_t stride,
                           uint32_t count, const struct shadow_rule *rule);

/* Gives bytes what the rule makes of others' numbers. They may overlap, and must share `lines`. */
void shadow_copy(struct shadow *shadow, uint32_t address, const struct shadow *source,
                 uint32_t from, uint32_t size, const struct shadow_rule *rule);

/* Visits every number that lines_visit() does not. Returns how many words it looked at. */
size_t shadow_visit(const struct shadow *shadow, void (*visit)(void *context, uint32_t number),
                    void *context);
