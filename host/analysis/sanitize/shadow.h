/*
 * A number below 2^31 for each byte of a 32-bit address space, 0 at first. A line of bytes takes
 * one word (shadow_lines.h), and so does a chunk of lines that were filled at once.
 */
#pragma once

#include "host/analysis/sanitize/shadow_lines.h"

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

/* Returns whether all the bytes had SHADOW_FLAG before. */
bool shadow_change(struct shadow *shadow, uint32_t address, uint32_t size,
                   const struct shadow_rule *rule);

/* The same for `count` ranges at even distances, none of which leaves its line. */
bool shadow_change_strided(struct shadow *shadow, uint32_t address, uint32_t size, int32_t stride,
                           uint32_t count, const struct shadow_rule *rule);

/* Gives bytes what the rule makes of others' numbers. They may overlap, and must share `lines`. */
void shadow_copy(struct shadow *shadow, uint32_t address, const struct shadow *source,
                 uint32_t from, uint32_t size, const struct shadow_rule *rule);

/* Visits every number that lines_visit() does not. Returns how many words it looked at. */
size_t shadow_visit(const struct shadow *shadow, void (*visit)(void *context, uint32_t number),
                    void *context);
