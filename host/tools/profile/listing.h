/* An image's instructions in order: as the toolchain's objdump words them, with their lines. */
#pragma once

#include "host/base/text_buffer.h"
#include "host/image/opcodes.h"
#include "qemu/plugin/counters.h"

struct listing_entry {
    struct instruction instruction;
    char *text;
    const char *symbol; /* of the function that holds it; interned */
    struct frame line;  /* the user's innermost; it has no file in the library's code */
};

struct listing {
    const struct kernel *kernel;
    const struct image *image;
    GArray *entries;          /* struct listing_entry, by address */
    struct counter *counters; /* one for each word of the code; NULL unless it was profiled */
};

/* A struct listing for each kernel of each program. The build must outlive them. */
struct build;
GPtrArray *listing_list_build(const struct build *build, const cradle_options *options,
                              GError **error);

/* The entry at that address, or the last before it. */
const struct listing_entry *listing_at(const struct listing *listing, uint32_t address);

static inline const struct listing_entry *listing_entry(const struct listing *listing,
                                                        unsigned index) {
    return &g_array_index(listing->entries, struct listing_entry, index);
}

static inline size_t listing_word(const struct listing *listing,
                                  const struct listing_entry *entry) {
    return (entry->instruction.address - listing->image->code.address) / INSTRUCTION_BYTES;
}

static inline const struct counter *listing_counter(const struct listing *listing,
                                                    const struct listing_entry *entry) {
    return &listing->counters[listing_word(listing, entry)];
}

/* "reader.cpp: ncrisc of 4 cores", to be followed by more. */
void listing_write_title(struct text_buffer *out, const struct listing *listing);

/* The code under its source lines, with each instruction's count if it was profiled. */
void listing_write(struct text_buffer *out, const struct listing *listing);
