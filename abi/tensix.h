/*
 * The Tensix coprocessor, as the host, the firmware and the plugin share it.
 *
 * Each TRISC posts commands (abi/commands.h) to its ring, as the other RISCs post transfers. The
 * firmware passes them to the plugin, whose model (host/tensix/) checks each and keeps it in that
 * thread's queue. The queues run whenever a TRISC of the core gives up its turn. What they do comes
 * back as steps.
 */
#pragma once

#include "abi/commands.h"

enum {
    DST_TILES = 16,        /* of 16-bit values, in full sync */
    TILE_VALUES = 32 * 32, /* each is a word in the model's DST: see abi/tile.h */
    DST_BYTES = DST_TILES * TILE_VALUES * sizeof(uint32_t),
    SOURCE_BANKS = 2, /* of SrcA, and of SrcB */
    TENSIX_SEMAPHORES = 8,
    QUEUE_COMMANDS = 1024, /* far more than the card's, so that a TRISC seldom gives up its turn */
    FAULTS_PER_COMMAND = 4,
};

struct tensix_buffer {
    /* On this core. All three are 0 if it has no such buffer. */
    uint32_t address;
    uint32_t bytes;
    uint32_t page_bytes;
    /* As the kernel was compiled. */
    uint8_t format; /* a DataFormat */
    uint8_t tile_height;
    uint8_t tile_width;
    uint8_t unpacks_to_dst; /* UnpackToDestFp32 */
};

/* All that the model is told of one core and its compute kernel. */
struct tensix_setup {
    uint32_t l1_bytes;
    uint8_t is_wormhole;
    uint8_t dst_32_bit;
    uint8_t dst_full_sync;
    uint8_t bfp8_pack_precise;
    struct tensix_buffer buffers[CRADLE_MAX_CBS];
};

/* One queue lets another go on. Each STEP_AWAIT follows the oldest STEP_SIGNAL that none has. */
enum tensix_channel {
    CHANNEL_SOURCES,     /* unpack to maths: the source registers hold operands */
    CHANNEL_COMMITTED,   /* maths to pack: a section of DST is complete */
    CHANNEL_RELEASED,    /* pack to maths: a section of DST is free */
    CHANNEL_MATHS_READY, /* maths to unpack: it has got to the tile that is being unpacked */
    CHANNEL_FIRST_SEMAPHORE,
    TENSIX_CHANNELS = CHANNEL_FIRST_SEMAPHORE + TENSIX_SEMAPHORES,
};

enum step_kind {
    STEP_UNPACK, /* `memory`: reads L1 */
    STEP_PACK,   /* `memory`: writes L1 */
    STEP_MATH,   /* `math` */
    STEP_SIGNAL, /* `channel` */
    STEP_AWAIT,  /* `channel` */
    /* The firmware acts on these. */
    STEP_PUSH,  /* `pages` */
    STEP_POP,   /* `pages` */
    STEP_FAULT, /* `fault` */
    STEP_PRINT, /* `print` */
    STEP_KINDS,
};

/* `rows` runs of `bytes` each, `stride` apart. A tile is one run, unless it is being (un)tilized.
 */
struct step_memory {
    uint32_t address;
    uint32_t bytes;
    uint32_t stride;
    uint16_t rows;
    uint8_t cb;
    uint8_t source;          /* that an unpack fills: enum cradle_source */
    uint8_t dst;             /* the tile that a pack reads, counted through all of DST */
    uint8_t is_blank;        /* nothing has written that tile since it was cleared */
    uint8_t accumulates : 1; /* a pack adds to what L1 holds */
    uint8_t is_astray : 1;   /* the kernel has moved the pack's pointer out of its buffer */
    uint8_t continues;       /* it is more of the tile of the step before */
};

enum math_unit { MATH_COPY, MATH_ELTWISE, MATH_MATMUL, MATH_REDUCE, MATH_SFPU, MATH_UNITS };

/* One tile's work. Sets of tiles have a bit for each, counted through all of DST. */
struct step_math {
    uint16_t reads;
    uint16_t writes;
    uint8_t unit;        /* enum math_unit */
    uint8_t phases;      /* of fidelity; 1 where there is none */
    uint8_t multiplies;  /* in the matrix unit */
    uint8_t accumulates; /* the result is added to what it reads */
    /* Of a built-in function of the SFPU. Custom code has no vectors. */
    uint8_t function; /* enum cradle_sfpu_function */
    uint8_t vectors;
    uint8_t approximate;
};

struct step_pages {
    uint32_t cb;
    uint32_t count;
};

/* The body of a print (abi/print.h): bytes that lie within L1, or within DST. */
struct step_print {
    uint32_t offset;
    uint32_t bytes;
    uint32_t from_dst;
    uint32_t format; /* as in struct dst_content */
};

/* A broken rule: an enum fault of abi/events.h, and its details. */
struct tensix_fault {
    uint32_t fault;
    uint32_t detail[4];
};

struct tensix_step {
    uint32_t site;   /* of its command */
    uint32_t serial; /* how many commands its thread had posted before that one */
    uint16_t trisc;  /* enum cradle_trisc */
    uint16_t kind;   /* enum step_kind */
    union {
        struct step_memory memory;
        struct step_math math;
        uint32_t channel;
        struct step_pages pages;
        struct step_print print;
        struct tensix_fault fault;
    };
};

/* Why the command at the head of a queue cannot run. */
enum queue_wait {
    QUEUE_EMPTY,
    QUEUE_WAITS_FOR_SOURCES,      /* maths: nothing has been unpacked for it */
    QUEUE_WAITS_FOR_FREE_SOURCES, /* unpack: maths has not used the earlier operands */
    QUEUE_WAITS_FOR_RELEASE,      /* tile_regs_acquire() */
    QUEUE_WAITS_FOR_COMMIT,       /* tile_regs_wait() */
    QUEUE_WAITS_FOR_DST,          /* unpack to DST: maths has not got to that tile */
    QUEUE_WAITS_FOR_SEMAPHORE,
    QUEUE_WAITS,
};

struct queue_state {
    uint32_t length; /* commands that have not finished */
    uint32_t wait;   /* enum queue_wait, after the queues have run as far as they can */
    uint32_t site;   /* of the first */
    uint32_t serial; /* likewise */
};

/* What was last put in a tile of DST. All 0, and so floats, once it is cleared. */
struct dst_content {
    uint8_t format; /* the DataFormat that its values came from */
    uint8_t height;
    uint8_t width;
};

/* For a debugger. A section is given by its first tile, as of its thread's last post. */
struct dst_state {
    uint8_t section_tiles;
    uint8_t math_section;
    uint8_t pack_section;
    struct dst_content contents[DST_TILES];
};
