#include "host/analysis/sanitize/shadow.h"

#include "host/base/list.h"

enum { BLOCK_BYTES = BLOCK_LINES * LINE_BYTES };

void shadow_clear(struct shadow *shadow) {
    for (uint32_t i = 0; i < shadow->chunk_count; i++)
        g_free(shadow->chunks[i].lines);
    g_free(shadow->chunks);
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

/* The block of lines that starts at that address, if it is in one chunk and `size` covers it. */
static inline uint32_t *block_at(const struct shadow *shadow, uint32_t address, uint32_t size) {
    if (size < BLOCK_BYTES || address % LINE_BYTES != 0 ||
        address % CHUNK_BYTES > CHUNK_BYTES - BLOCK_BYTES || !has_lines(shadow, address))
        return NULL;
    return &shadow->chunks[address / CHUNK_BYTES].lines[address % CHUNK_BYTES / LINE_BYTES];
}

/* How many of `size` bytes lie in lines whose word has those `bits` under the mask. */
static inline uint32_t lines_matching(const struct shadow *shadow, uint32_t address, uint32_t size,
                                      uint32_t mask, uint32_t bits) {
    uint32_t length = 0;
    while (length < size && (line_at(shadow, address + length) & mask) == bits) {
        const uint32_t *block = block_at(shadow, address + length, size - length);
        uint32_t step = has_lines(shadow, address + length) ? LINE_BYTES : CHUNK_BYTES;
        length += block && block_matches(block, mask, bits)
                      ? BLOCK_BYTES
                      : step - ((address + length) & (step - 1));
    }
    return MIN(length, size);
}

/* The same for the bytes' own numbers. */
static inline uint32_t bytes_matching(const struct shadow *shadow, uint32_t address, uint32_t size,
                                      uint32_t mask, uint32_t bits) {
    uint32_t length = 0;
    while ((length += lines_matching(shadow, address + length, size - length, mask, bits)) < size) {
        uint32_t line = line_at(shadow, address + length);
        for (uint32_t left = line_part_bytes(address + length, size - length); left--; length++)
            if ((line_number(shadow->lines, line, (address + length) % LINE_BYTES) & mask) != bits)
                return length;
    }
    return size;
}

uint32_t shadow_run(const struct shadow *shadow, uint32_t address, uint32_t size,
                    uint32_t *number) {
    const uint32_t *lines = shadow_plain_lines(shadow, address), count = size / LINE_BYTES;
    if (lines && size % LINE_BYTES == 0 && size <= CHUNK_BYTES - address % CHUNK_BYTES &&
        lines_count_equal(lines, count) == count) {
        *number = *lines;
        return size;
    }
    *number = line_number(shadow->lines, line_at(shadow, address), address % LINE_BYTES);
    return bytes_matching(shadow, address, size, UINT32_MAX, *number);
}

uint32_t shadow_flagged_run(const struct shadow *shadow, uint32_t address, uint32_t size) {
    return bytes_matching(shadow, address, size, SHADOW_FLAG, SHADOW_FLAG);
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
    uint32_t *lines = chunk->lines = g_new(uint32_t, CHUNK_LINES), number = chunk->number;
    for (uint32_t i = 0; i < CHUNK_LINES; i++)
        lines[i] = number;
}

static inline uint32_t *line_to_fill(struct shadow *shadow, uint32_t address) {
    if (G_UNLIKELY(!has_lines(shadow, address)))
        add_lines(chunk_to_fill(shadow, address));
    return &shadow->chunks[address / CHUNK_BYTES].lines[address % CHUNK_BYTES / LINE_BYTES];
}

static void fill_chunk(struct shadow *shadow, uint32_t address, uint32_t number) {
    if (number == 0 && address / CHUNK_BYTES >= shadow->chunk_count)
        return;
    struct shadow_chunk *chunk = chunk_to_fill(shadow, address);
    for (uint32_t i = 0; chunk->lines && i < CHUNK_LINES; i++)
        line_set(shadow->lines, &chunk->lines[i], number);
    g_free(chunk->lines);
    *chunk = (struct shadow_chunk){NULL, number};
}

/* Returns whether it could: a split line has a reference to give up. */
static inline bool fill_block(uint32_t *block, uint32_t number) {
    if (!block || !block_matches(block, LINE_IS_SPLIT, 0))
        return false;
    lines_fill(block, BLOCK_LINES, number);
    return true;
}

void shadow_fill(struct shadow *shadow, uint32_t address, uint32_t size, uint32_t number) {
    for (uint32_t length; size > 0; address += length, size -= length) {
        bool whole_chunk = size >= CHUNK_BYTES && address % CHUNK_BYTES == 0;
        length = whole_chunk ? CHUNK_BYTES : line_part_bytes(address, size);
        if (whole_chunk)
            fill_chunk(shadow, address, number);
        else if (fill_block(block_at(shadow, address, size), number))
            length = BLOCK_BYTES;
        else if (length == LINE_BYTES)
            line_set(shadow->lines, line_to_fill(shadow, address), number);
        else
            line_paste(shadow->lines, line_to_fill(shadow, address), address % LINE_BYTES, length,
                       number, 0);
    }
}

/* How many of `size` bytes fill whole lines that are not split, and equal to the first. */
static inline uint32_t plain_lines(const struct shadow *shadow, uint32_t address, uint32_t size) {
    uint32_t line = line_at(shadow, address);
    if (line & LINE_IS_SPLIT || address % LINE_BYTES != 0)
        return 0;
    return lines_matching(shadow, address, size - size % LINE_BYTES, UINT32_MAX, line);
}

uint32_t shadow_change_some(struct shadow *shadow, uint32_t address, uint32_t size,
                            const struct shadow_rule *rule, bool *flagged) {
    uint32_t length = plain_lines(shadow, address, size);
    if (length == 0) {
        *flagged &= line_change(shadow->lines, line_to_fill(shadow, address), address, size, rule);
        return line_part_bytes(address, size);
    }
    uint32_t before = line_at(shadow, address);
    uint32_t after = rule->apply(rule->context, before, address, size);
    *flagged &= (before & SHADOW_FLAG) != 0;
    if (after != before)
        shadow_fill(shadow, address, length, after);
    return length;
}

bool shadow_change_strided(struct shadow *shadow, uint32_t address, uint32_t size, int32_t stride,
                           uint32_t count, const struct shadow_rule *rule) {
    bool flagged = true;
    for (; count-- > 0; address += (uint32_t)stride)
        flagged &= line_change(shadow->lines, line_to_fill(shadow, address), address, size, rule);
    return flagged;
}

/* Bytes of one number, or a part of one split line, to which it holds a reference. */
struct piece {
    uint32_t size;
    uint32_t line;
};

struct piece_list LIST_OF(struct piece);

static struct piece read_piece(const struct shadow *source, uint32_t from, uint32_t size,
                               const struct shadow_rule *rule) {
    uint32_t line = line_at(source, from);
    if (!(line & LINE_IS_SPLIT))
        return (struct piece){lines_matching(source, from, size, UINT32_MAX, line),
                              rule->apply(rule->context, line, from, size)};
    struct piece piece = {line_part_bytes(from, size), 0};
    line_set(source->lines, &piece.line, line);
    line_change(source->lines, &piece.line, from, size, rule);
    return piece;
}

static void write_piece(struct shadow *shadow, uint32_t address, struct piece piece,
                        uint32_t from) {
    if (!(piece.line & LINE_IS_SPLIT)) {
        shadow_fill(shadow, address, piece.size, piece.line);
        return;
    }
    for (uint32_t done = 0, length; done < piece.size; done += length) {
        length = line_part_bytes(address + done, piece.size - done);
        line_paste(shadow->lines, line_to_fill(shadow, address + done),
                   (address + done) % LINE_BYTES, length, piece.line, (from + done) % LINE_BYTES);
    }
    line_set(shadow->lines, &piece.line, 0);
}

/* The source is read in full first. */
void shadow_copy(struct shadow *shadow, uint32_t address, const struct shadow *source,
                 uint32_t from, uint32_t size, const struct shadow_rule *rule) {
    AUTO_LIST struct piece_list pieces = {0};
    for (uint32_t done = 0; done < size; done += pieces.items[pieces.count - 1].size)
        list_add(&pieces, read_piece(source, from + done, size - done, rule));
    FOR_EACH (piece, pieces) {
        write_piece(shadow, address, piece, from);
        address += piece.size;
        from += piece.size;
    }
}

size_t shadow_visit(const struct shadow *shadow, void (*visit)(void *context, uint32_t number),
                    void *context) {
    size_t seen = 0;
    for (uint32_t i = 0; i < shadow->chunk_count; i++) {
        const struct shadow_chunk *chunk = &shadow->chunks[i];
        const uint32_t *lines = chunk->lines ?: &chunk->number;
        uint32_t count = chunk->lines ? CHUNK_LINES : 1;
        for (uint32_t j = 0; j < count; j += lines_count_equal(lines + j, count - j))
            if (!(lines[j] & LINE_IS_SPLIT))
                visit(context, lines[j]);
        seen += count;
    }
    return seen;
}
