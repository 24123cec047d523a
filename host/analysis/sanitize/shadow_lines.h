/*
 * The numbers of 32 bytes, in one word: their common number, or else a reference to a split line.
 *
 * Split lines are immutable and counted. A loop does the same to one line after another, so each
 * change is worked out once, and the lines that it leads to are shared.
 */
#pragma once

#include "host/analysis/sanitize/pool.h"

enum { LINE_BYTES = 32, LINE_CHANGE_BITS = 9, RECENT_LINE_BITS = 10 };

/* The top bit of a number, which is for its user to define. A line has it if all its bytes do. */
#define SHADOW_FLAG 0x40000000U
#define LINE_IS_SPLIT 0x80000000U

/*
 * What some bytes' number becomes. `size` is what is left of the range from `address` on. For the
 * same key and number the result must be the same until lines_forget(), and the call may be left
 * out. No key is 0.
 */
struct shadow_rule {
    uint64_t key;
    uint32_t (*apply)(void *context, uint32_t number, uint32_t address, uint32_t size);
    void *context;
};

struct split_line {
    uint32_t numbers[LINE_BYTES];
    uint32_t hash;    /* a weighted sum, which is quick to bring up to date */
    uint32_t flagged; /* how many of the numbers are */
    int64_t references;
};

/*
 * What a rule did to a part of a line. The references that it has moved from one line to the other
 * are settled only when it is dropped; until then it holds very many to both.
 */
struct line_change {
    uint64_t key;
    int64_t uses;
    uint32_t before;
    uint32_t after;
    uint32_t part;
    bool flagged; /* all of the part was, before */
};

/* So that equal lines that came about in different ways are shared too. It holds no reference. */
struct recent_line {
    uint32_t hash;
    uint32_t line;
};

struct shadow_lines {
    uint32_t weights[LINE_BYTES]; /* which add up to 0, so that 0 is the hash of equal numbers */
    struct pool splits;
    struct line_change changes[1 << LINE_CHANGE_BITS];
    struct recent_line recent[1 << RECENT_LINE_BITS];
};

void lines_init(struct shadow_lines *lines);
void lines_clear(struct shadow_lines *lines);

/* After this, a key may stand for another rule. */
void lines_forget(struct shadow_lines *lines);

/* Visits the numbers of every split line. Returns how many words it looked at. */
size_t lines_visit(const struct shadow_lines *lines, void (*visit)(void *context, uint32_t number),
                   void *context);

static inline struct split_line *line_split(const struct shadow_lines *lines, uint32_t line) {
    return pool_at(&lines->splits, line & (SHADOW_FLAG - 1));
}

static inline uint32_t line_number(const struct shadow_lines *lines, uint32_t line,
                                   uint32_t offset) {
    return line & LINE_IS_SPLIT ? line_split(lines, line)->numbers[offset] : line;
}

static inline void line_add_references(struct shadow_lines *lines, uint32_t line, int64_t count) {
    if (line & LINE_IS_SPLIT && (line_split(lines, line)->references += count) == 0)
        pool_release(&lines->splits, line & (SHADOW_FLAG - 1));
}

/* Moves the reference that `holder` has to that line. */
static inline void line_set(struct shadow_lines *lines, uint32_t *holder, uint32_t line) {
    line_add_references(lines, line, 1);
    line_add_references(lines, *holder, -1);
    *holder = line;
}

/* A tile covers some dozens of lines, so they are looked at a block at a time where they can be. */
enum { BLOCK_LINES = 8 };

static inline bool block_matches(const uint32_t *block, uint32_t mask, uint32_t bits) {
    uint32_t differences = 0;
    for (unsigned i = 0; i < BLOCK_LINES; i++)
        differences |= block[i] ^ bits;
    return (differences & mask) == 0;
}

/* How many of the first `most` words are like the first. */
static inline uint32_t lines_count_equal(const uint32_t *lines, uint32_t most) {
    uint32_t count = 0;
    while (most - count >= BLOCK_LINES && block_matches(lines + count, UINT32_MAX, *lines))
        count += BLOCK_LINES;
    while (count < most && lines[count] == *lines)
        count++;
    return count;
}

/* None of them is split. */
static inline void lines_fill(uint32_t *lines, uint32_t count, uint32_t number) {
    for (; count >= BLOCK_LINES; count -= BLOCK_LINES, lines += BLOCK_LINES)
        for (unsigned i = 0; i < BLOCK_LINES; i++)
            lines[i] = number;
    for (uint32_t i = 0; i < count; i++)
        lines[i] = number;
}

/* Gives `size` bytes from `offset` on the numbers that `from` has from `from_offset` on. */
void line_paste(struct shadow_lines *lines, uint32_t *holder, uint32_t offset, uint32_t size,
                uint32_t from, uint32_t from_offset);

/* How many of `size` bytes lie in the line of the first. */
static inline uint32_t line_part_bytes(uint32_t address, uint32_t size) {
    return MIN(size, LINE_BYTES - address % LINE_BYTES);
}

/* Puts another change in the place of that one. */
void line_work_out(struct shadow_lines *lines, struct line_change *change, uint32_t line,
                   uint32_t address, uint32_t size, const struct shadow_rule *rule);

static inline uint32_t line_part(uint32_t address, uint32_t size) {
    return line_part_bytes(address, size) * LINE_BYTES + address % LINE_BYTES;
}

/* Applies the rule to the range's bytes in its first line. Returns whether all were flagged. */
static inline bool line_change(struct shadow_lines *lines, uint32_t *holder, uint32_t address,
                               uint32_t size, const struct shadow_rule *rule) {
    uint32_t line = *holder, part = line_part(address, size);
    uint64_t hash = (rule->key + ((uint64_t)line << 11) + part) * 0x9E3779B97F4A7C15U;
    struct line_change *change = &lines->changes[hash >> (64 - LINE_CHANGE_BITS)];
    if (G_UNLIKELY((change->key ^ rule->key) | (change->before ^ line) | (change->part ^ part)))
        line_work_out(lines, change, line, address, size, rule);
    change->uses++;
    *holder = change->after;
    return change->flagged;
}
