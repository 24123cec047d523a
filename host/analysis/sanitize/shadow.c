#include "host/analysis/sanitize/shadow.h"

enum { LINE_BYTES = 32, CHUNK_LINES = 512, CHUNK_BYTES = CHUNK_LINES * LINE_BYTES };

/* A line holds its bytes' number, or this bit and the number of a split. */
#define SPLIT 0x80000000U

void shadow_splits_init(struct pool *splits) {
    pool_init(splits, LINE_BYTES * sizeof(uint32_t), NULL);
}

void shadow_clear(struct shadow *shadow) {
    for (uint32_t i = 0; i < shadow->chunk_count; i++)
        g_free(shadow->chunks[i].lines);
    g_free(shadow->chunks);
}

static inline uint32_t *split_of(const struct shadow *shadow, uint32_t line) {
    return pool_at(shadow->splits, line & ~SPLIT);
}

static inline uint32_t line_at(const struct shadow *shadow, uint32_t address) {
    if (address / CHUNK_BYTES >= shadow->chunk_count)
        return 0;
    const struct shadow_chunk *chunk = &shadow->chunks[address / CHUNK_BYTES];
    return chunk->lines ? chunk->lines[address % CHUNK_BYTES / LINE_BYTES] : chunk->number;
}

static inline bool has_lines(const struct shadow *shadow, uint32_t address) {
    return address / CHUNK_BYTES < shadow->chunk_count &&
           shadow->chunks[address / CHUNK_BYTES].lines;
}

uint32_t shadow_run(const struct shadow *shadow, uint32_t address, uint32_t size,
                    uint32_t *number) {
    uint32_t line = line_at(shadow, address);
    uint32_t first = line & SPLIT ? split_of(shadow, line)[address % LINE_BYTES] : line;
    *number = first;
    for (uint32_t length = 0;; line = line_at(shadow, address + length)) {
        uint32_t offset = (address + length) % LINE_BYTES;
        if (line == first) {
            uint32_t step = has_lines(shadow, address + length) ? LINE_BYTES : CHUNK_BYTES;
            length += step - ((address + length) & (step - 1));
        } else if (line & SPLIT) {
            const uint32_t *bytes = split_of(shadow, line);
            for (; offset < LINE_BYTES && length < size; offset++, length++)
                if (bytes[offset] != first)
                    return length;
        } else {
            return length;
        }
        if (length >= size)
            return size;
    }
}

static inline void fill_words(uint32_t *words, uint32_t count, uint32_t number) {
    for (uint32_t i = 0; i < count; i++)
        words[i] = number;
}

static struct shadow_chunk *chunk_to_fill(struct shadow *shadow, uint32_t address) {
    uint32_t index = address / CHUNK_BYTES;
    if (index >= shadow->chunk_count) {
        shadow->chunks = g_renew(struct shadow_chunk, shadow->chunks, index + 1);
        while (shadow->chunk_count <= index)
            shadow->chunks[shadow->chunk_count++] = (struct shadow_chunk){0};
    }
    return &shadow->chunks[index];
}

static void add_lines(struct shadow_chunk *chunk) {
    chunk->lines = g_new(uint32_t, CHUNK_LINES);
    fill_words(chunk->lines, CHUNK_LINES, chunk->number);
}

static inline uint32_t *line_to_fill(struct shadow *shadow, uint32_t address) {
    if (!has_lines(shadow, address))
        add_lines(chunk_to_fill(shadow, address));
    return &shadow->chunks[address / CHUNK_BYTES].lines[address % CHUNK_BYTES / LINE_BYTES];
}

static inline void fill_line(struct shadow *shadow, uint32_t *line, uint32_t number) {
    if (*line & SPLIT)
        pool_release(shadow->splits, *line & ~SPLIT);
    *line = number;
}

static inline uint32_t *split_line(struct shadow *shadow, uint32_t *line) {
    if (G_UNLIKELY(!(*line & SPLIT))) {
        uint32_t split = pool_take(shadow->splits);
        fill_words(split_of(shadow, split), LINE_BYTES, *line);
        *line = split | SPLIT;
    }
    return split_of(shadow, *line);
}

uint32_t *shadow_bytes(struct shadow *shadow, uint32_t address) {
    return split_line(shadow, line_to_fill(shadow, address)) + address % LINE_BYTES;
}

static void fill_part(struct shadow *shadow, uint32_t *line, uint32_t offset, uint32_t size,
                      uint32_t number) {
    if (*line == number)
        return;
    uint32_t *bytes = split_line(shadow, line);
    fill_words(bytes + offset, size, number);
    /* Loops mostly walk upward, so this is when a line's bytes may agree again. */
    if (offset + size == LINE_BYTES &&
        memcmp(bytes, bytes + 1, (LINE_BYTES - 1) * sizeof *bytes) == 0)
        fill_line(shadow, line, number);
}

static void fill_chunk(struct shadow *shadow, uint32_t address, uint32_t number) {
    if (number == 0 && address / CHUNK_BYTES >= shadow->chunk_count)
        return;
    struct shadow_chunk *chunk = chunk_to_fill(shadow, address);
    for (uint32_t i = 0; chunk->lines && i < CHUNK_LINES; i++)
        fill_line(shadow, &chunk->lines[i], number);
    g_free(chunk->lines);
    *chunk = (struct shadow_chunk){NULL, number};
}

void shadow_fill(struct shadow *shadow, uint32_t address, uint32_t size, uint32_t number) {
    for (uint32_t length; size > 0; address += length, size -= length) {
        uint32_t offset = address % LINE_BYTES;
        bool whole_chunk = size >= CHUNK_BYTES && address % CHUNK_BYTES == 0;
        length = whole_chunk ? CHUNK_BYTES : MIN(size, LINE_BYTES - offset);
        if (whole_chunk)
            fill_chunk(shadow, address, number);
        else if (length == LINE_BYTES)
            fill_line(shadow, line_to_fill(shadow, address), number);
        else
            fill_part(shadow, line_to_fill(shadow, address), offset, length, number);
    }
}

static size_t visit_words(const struct shadow *shadow, const uint32_t *words, size_t count,
                          void (*visit)(void *context, uint32_t number), void *context) {
    size_t seen = count;
    for (size_t i = 0; i < count; i++) {
        if (words[i] & SPLIT)
            seen += visit_words(shadow, split_of(shadow, words[i]), LINE_BYTES, visit, context);
        else if (words[i] && (i == 0 || words[i] != words[i - 1]))
            visit(context, words[i]);
    }
    return seen;
}

size_t shadow_visit(const struct shadow *shadow, void (*visit)(void *context, uint32_t number),
                    void *context) {
    size_t seen = 0;
    for (uint32_t i = 0; i < shadow->chunk_count; i++) {
        const struct shadow_chunk *chunk = &shadow->chunks[i];
        seen += chunk->lines ? visit_words(shadow, chunk->lines, CHUNK_LINES, visit, context)
                             : visit_words(shadow, &chunk->number, 1, visit, context);
    }
    return seen;
}
