/*
 * What went into each computed tile. It is followed from the unpacks through the source registers
 * and DST to the pack, and on through any buffer that is unpacked again.
 *
 * Padding may hold anything, so never-written bytes in an operand are only remembered, to explain a
 * wrong output. But a result that rests on a wholly never-written operand is packed as never
 * written.
 */
#pragma once

#include "host/analysis/sanitize/state.h"

/* Any call site may be NULL. */
struct lineage {
    const struct call_site *unwritten; /* the first to take in bytes that have no value */
    const struct call_site *product;   /* the first that was added to another line's result */
    const struct call_site *earlier;   /* that line */
    const struct call_site *stale;     /* the first pack to add to a result that had been read */
    uint32_t unwritten_address;
    uint32_t unwritten_core;
    uint32_t additions;     /* the most that one tile had in 16-bit DST */
    uint8_t phases;         /* the fewest of any product, or 0 if there is none */
    uint8_t format;         /* the coarsest of any buffer */
    bool unwritten_padding; /* those bytes were a tensor's padding */
    bool has_16_bit_dst;
};

struct lineages *lineages_new(const struct launch_map *map);
void lineages_free(struct lineages *lineages);

/* Each records a step of that queue. The first two also check it against the bytes' histories. */
void lineage_on_unpack(struct sanitizer *sanitizer, struct thread_state *queue,
                       const struct tensix_step *step);
void lineage_on_pack(struct sanitizer *sanitizer, struct thread_state *queue,
                     const struct tensix_step *step);
void lineage_on_math(struct sanitizer *sanitizer, struct thread_state *queue,
                     const struct tensix_step *step);

/* A STEP_SIGNAL or STEP_AWAIT on CHANNEL_SOURCES. */
void lineage_on_sources(struct sanitizer *sanitizer, const struct thread_state *queue,
                        const struct tensix_step *step);

/* NULL unless the access is a pack of the latest launch. */
const struct lineage *lineage_of(const struct sanitizer *sanitizer, const struct access *access);

void lineages_collect(struct sanitizer *sanitizer,
                      void (*keep)(struct sanitizer *sanitizer, uint32_t access));
