/* An image's instructions in order: as the toolchain's objdump words them, with their lines. */
#pragma once

#include "host/base/list.h"
#include "host/base/text_buffer.h"
#include "host/image/opcodes.h"
#include "host/launch/map.h"
#include "qemu/plugin/counters.h"

struct listing_entry {
    struct instruction instruction;
    char *text;
    const char *symbol; /* of the function that holds it; interned */
    struct frame line;  /* the user's innermost; it has no file in the library's code */
};

struct listing_entry_list LIST_OF(struct listing_entry);

/* In place of a core's number. */
enum { EVERY_CORE = -1, SLOWEST_CORE = -2 };

struct listing {
    const struct chip *chip;
    const struct kernel *kernel;
    const struct image *image;
    struct listing_entry_list entries; /* by address */
    bool chosen;                       /* to be shown */

    /* One counter for each word of the code. NULL unless it ran on a core that was profiled. */
    struct counter *counters; /* summed over those cores */
    struct counter *shown;    /* of `core`, or a copy of the sum */
    int core;                 /* or EVERY_CORE */
    unsigned core_count;      /* in the sum */
};

/* Owns its listings. */
struct listing_list LIST_OF(struct listing *);
void listing_list_clear(struct listing_list *listings);
typedef struct listing_list ListingList;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ListingList, listing_list_clear)

/* Adds a listing for each kernel of each program. The maps must outlive them. */
bool listing_list_build(struct listing_list *listings, struct launch_map_list maps,
                        const cradle_options *options, GError **error);

/* Chooses the listings of the RISC of that name, or all if it is NULL. To find none is an error. */
bool listing_list_choose(struct listing_list listings, const char *risc, GError **error);

#define LISTING_RISC_FLAG(offset)                                                                  \
    { "risc", 0, FLAG_TEXT, offset, "NAME", "only brisc, ncrisc, trisc0 to trisc2, or stand_in" }

/* The entry at that address, or the last before it. */
const struct listing_entry *listing_at(const struct listing *listing, uint32_t address);

static inline const struct listing_entry *listing_entry(const struct listing *listing,
                                                        unsigned index) {
    return &listing->entries.items[index];
}

static inline size_t listing_word(const struct listing *listing,
                                  const struct listing_entry *entry) {
    return (entry->instruction.address - listing->image->code.address) / INSTRUCTION_BYTES;
}

static inline const struct counter *listing_counter(const struct listing *listing,
                                                    const struct listing_entry *entry) {
    return &listing->shown[listing_word(listing, entry)];
}

/* "reader.cpp: ncrisc of 4 cores" or "... of core (1,0)", to be followed by more. */
void listing_write_title(struct text_buffer *out, const struct listing *listing);

/* The code under its source lines, with each instruction's count if it was profiled. */
void listing_write(struct text_buffer *out, const struct listing *listing);
