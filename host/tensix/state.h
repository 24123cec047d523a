/*
 * The model's state, for its own files. There are two parts. Each thread's settings change as it
 * posts, and most rules are checked then (post.h). The registers change as the queues run (run.h).
 */
#pragma once

#include <glib.h>

#include "abi/events.h"
#include "host/tensix/job.h"
#include "host/tensix/tensix.h"

enum { DST_HALVES = 2, TRACKED_PAGES = 64 };

struct format_setting {
    struct buffer_view view;
    uint32_t site;      /* 0 before the start-up */
    uint32_t skip_site; /* of a reconfiguration since, which did nothing */
};

/* What a start-up sets for a source register, and a plain reconfiguration leaves as it was. */
struct source_setting {
    struct tile shape; /* 0 by 0 if it is not known */
    uint32_t shape_site;
    bool is_unsigned;
    uint32_t sign_site;
};

struct init {
    uint32_t site;
    uint32_t block; /* columns and rows, as in a command's `op` */
    uint32_t flags;
    uint8_t operation;
};

/* A thread's end of a buffer. */
struct buffer_end {
    uint32_t offset; /* where its pointer is, unless the kernel has moved it */
    uint32_t claim;  /* pages from there that it has waited for or reserved */
    uint32_t claim_site;
    uint32_t granted; /* pages from there that are sure to have been pushed, if that is more */
    uint64_t moved;   /* pages pushed or popped */
};

/* What the packer has done to the pages from its pointer on, a bit for each. */
struct packed_pages {
    uint64_t replaced;
    uint64_t accumulated;
    uint32_t accumulated_site;
    bool ever_replaced;
    bool untracked; /* the bits do not tell all */
};

/* The maths or the pack thread's place in DST. */
struct section {
    unsigned half;
    bool open;
    uint32_t site; /* of the call that last opened or closed it */
    uint32_t start_site;
};

struct unpack_thread {
    struct format_setting formats[CRADLE_SOURCES];
    struct source_setting sources[CRADLE_SOURCES];
    bool integer_mode; /* the matrix unit's */
    uint32_t integer_mode_site;
    struct init init;
    struct tile shapes[CRADLE_SOURCES]; /* the init's; 0 by 0 if it named no buffer */
    bool init_to_dst;
    bool shares_pages; /* the other threads' RISCs may load from them */
    struct init mode;  /* a tilize's or an untilize's init, until its uninit */
    struct buffer_end ends[CRADLE_MAX_CBS];
};

struct math_thread {
    struct section section;
    struct init init;
    unsigned phases;
    uint32_t first_init_site;
    uint32_t operation_site; /* of the last */
    bool section_used;
};

struct pack_thread {
    struct section section;
    bool section_packed;
    bool follows_semaphore; /* it has waited for one since its last release */
    struct format_setting format;
    struct init init;
    uint32_t strides_site; /* of a reconfiguration that has reset the init's strides */
    struct tile shape;
    uint32_t count, full_width, narrow_width; /* as in CRADLE_COMMAND_PACK_INIT */
    struct pack_job options;                  /* the ReLU, the mask and the accumulation */
    uint32_t accumulation_site;
    struct buffer_end ends[CRADLE_MAX_CBS];
    struct packed_pages packed[CRADLE_MAX_CBS];
};

/* What an unpack has left for its maths step. */
struct operands {
    struct maths_source *sources[CRADLE_SOURCES];
    uint8_t formats[CRADLE_SOURCES];
    uint8_t operation;
    uint8_t loads; /* a bit for each source that holds one */
    uint8_t banks;
    bool broken;
};

struct commit {
    uint32_t site;
    uint32_t serial;
    unsigned section; /* its first tile */
};

struct semaphore {
    unsigned value;
    unsigned maximum;
    unsigned signals; /* that no wait has followed */
};

struct early_pack {
    uint32_t site; /* 0 if the tile has had none since its release */
    uint32_t serial;
};

/* For early_packs.h. The counts are of each semaphore's posts. */
struct early_packs {
    bool may_occur; /* the kernel has used a semaphore */
    uint8_t posted_by_others;
    uint32_t posts[TENSIX_SEMAPHORES];
    uint32_t awaited[TENSIX_SEMAPHORES];
    uint32_t seen_by_packer[TENSIX_SEMAPHORES];
    uint32_t posts_at_write[DST_TILES][TENSIX_SEMAPHORES];
    struct early_pack packs[DST_TILES];
};

struct registers {
    struct maths_source banks[CRADLE_SOURCES][SOURCE_BANKS];
    unsigned newest_bank[CRADLE_SOURCES];
    struct operands waiting[SOURCE_BANKS]; /* the oldest first */
    unsigned waiting_count;

    struct dst_content contents[DST_TILES];

    uint64_t written_rows[DST_TILES];    /* since the tile was cleared: see maths_reduce() */
    uint16_t reduced;                    /* tiles that hold a reduction's result */
    uint16_t tilized;                    /* and those that a tilize's unpack filled */
    struct commit committed[DST_HALVES]; /* and not released, the oldest first */
    unsigned committed_count;
    bool commit_awaited;      /* the oldest of them */
    unsigned release_signals; /* that no acquire has followed */
    bool has_sfpu_init;
    struct semaphore semaphores[TENSIX_SEMAPHORES];
    struct early_packs early;
};

struct tensix {
    struct registers registers;
    struct tensix_setup setup;
    struct maths_mode mode;
    unsigned section_tiles;
    uint8_t *l1;
    struct tensix_tile *dst;
    struct sfpu *sfpu;
    struct custom_code *custom;

    struct unpack_thread unpack;
    struct math_thread math;
    struct pack_thread pack;
    struct queue queues[CRADLE_TRISCS];
    uint32_t posted[CRADLE_TRISCS];
    bool pack_ended;
    struct fault_set advised; /* see is_first_advice() */
};

static inline unsigned dst_sections(const struct tensix *tensix) {
    return tensix->setup.dst_full_sync ? 1 : DST_HALVES;
}

/* Correct kernels break some rules in their inner loops. Each of those is reported once a core. */
static inline bool is_first_advice(struct tensix *tensix, enum fault fault) {
    bool first = !fault_set_has(&tensix->advised, fault);
    fault_set_add(&tensix->advised, fault);
    return first;
}
