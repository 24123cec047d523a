#include "host/analysis/sanitize/shadow_lines.h"

#include <string.h>
#include <xxhash.h>

#define VERY_MANY ((int64_t)1 << 48)

void lines_init(struct shadow_lines *lines) {
    memset(lines, 0, sizeof *lines);
    for (uint32_t i = 1; i < LINE_BYTES; i++) {
        lines->weights[i] = XXH32(&i, sizeof i, 0);
        lines->weights[0] -= lines->weights[i];
    }
    pool_init(&lines->splits, sizeof(struct split_line));
}

void lines_clear(struct shadow_lines *lines) {
    pool_clear(&lines->splits);
}

static inline void settle(struct shadow_lines *lines, const struct line_change *change) {
    line_add_references(lines, change->after, change->uses - VERY_MANY);
    line_add_references(lines, change->before, -change->uses - VERY_MANY);
}

void lines_forget(struct shadow_lines *lines) {
    for (size_t i = 0; i < G_N_ELEMENTS(lines->changes); i++)
        settle(lines, &lines->changes[i]);
    memset(lines->changes, 0, sizeof lines->changes);
}

size_t lines_visit(const struct shadow_lines *lines, void (*visit)(void *context, uint32_t number),
                   void *context) {
    for (uint32_t line = 1; line < lines->splits.end; line++) {
        const struct split_line *split = line_split(lines, line);
        for (unsigned i = 0; split->references && i < LINE_BYTES; i++)
            if (i == 0 || split->numbers[i] != split->numbers[i - 1])
                visit(context, split->numbers[i]);
    }
    return (size_t)lines->splits.count * LINE_BYTES;
}

/* A copy of the line that nothing refers to yet, and that may be changed. */
static inline uint32_t start_draft(struct shadow_lines *lines, uint32_t line) {
    uint32_t number = pool_take(&lines->splits);
    struct split_line *draft = line_split(lines, number);
    if (line & LINE_IS_SPLIT) {
        *draft = *line_split(lines, line);
    } else {
        for (unsigned i = 0; i < LINE_BYTES; i++)
            draft->numbers[i] = line;
        draft->hash = 0;
        draft->flagged = line / SHADOW_FLAG * LINE_BYTES;
    }
    draft->references = 0;
    return number;
}

static inline void put(const struct shadow_lines *lines, struct split_line *draft, uint32_t offset,
                       uint32_t before, uint32_t after) {
    draft->hash += (after - before) * lines->weights[offset];
    draft->flagged += after / SHADOW_FLAG - before / SHADOW_FLAG;
    draft->numbers[offset] = after;
}

/* The draft's own word, or that of an equal line. */
static inline uint32_t finish_draft(struct shadow_lines *lines, uint32_t number) {
    const struct split_line *draft = line_split(lines, number);
    const uint32_t *numbers = draft->numbers;
    uint32_t bits = LINE_IS_SPLIT | (draft->flagged == LINE_BYTES ? SHADOW_FLAG : 0), equal;
    struct recent_line *recent = &lines->recent[draft->hash >> (32 - RECENT_LINE_BITS)];
    const struct split_line *known = line_split(lines, recent->line);
    if (draft->hash == 0 && memcmp(numbers, numbers + 1, (LINE_BYTES - 1) * sizeof *numbers) == 0) {
        equal = numbers[0];
    } else if (recent->hash == draft->hash && known->references &&
               memcmp(known->numbers, numbers, sizeof draft->numbers) == 0) {
        equal = bits | recent->line;
    } else {
        *recent = (struct recent_line){draft->hash, number};
        return bits | number;
    }
    pool_release(&lines->splits, number);
    return equal;
}

void line_paste(struct shadow_lines *lines, uint32_t *holder, uint32_t offset, uint32_t size,
                uint32_t from, uint32_t from_offset) {
    if (size < LINE_BYTES) {
        uint32_t number = start_draft(lines, *holder);
        struct split_line *draft = line_split(lines, number);
        for (uint32_t i = 0; i < size; i++)
            put(lines, draft, offset + i, draft->numbers[offset + i],
                line_number(lines, from, from_offset + i));
        from = finish_draft(lines, number);
    }
    line_set(lines, holder, from);
}

void line_work_out(struct shadow_lines *lines, struct line_change *change, uint32_t line,
                   uint32_t address, uint32_t size, const struct shadow_rule *rule) {
    settle(lines, change);
    uint32_t number = start_draft(lines, line), offset = address % LINE_BYTES;
    struct split_line *draft = line_split(lines, number);
    uint32_t before = LINE_IS_SPLIT, after = 0, in_all = SHADOW_FLAG;
    for (uint32_t i = 0; i < line_part_bytes(address, size); i++) {
        if (draft->numbers[offset + i] != before) {
            before = draft->numbers[offset + i];
            after = rule->apply(rule->context, before, address + i, size - i);
            in_all &= before;
        }
        put(lines, draft, offset + i, before, after);
    }
    *change = (struct line_change){.key = rule->key,
                                   .before = line,
                                   .after = finish_draft(lines, number),
                                   .part = line_part(address, size),
                                   .flagged = in_all};
    line_add_references(lines, change->before, VERY_MANY);
    line_add_references(lines, change->after, VERY_MANY);
}
