/*
 * The port: how a kernel's HAL talks to the engine.
 *
 * Transfers are posted. The HAL fills the request at `head` and advances `head`; if that reaches
 * `limit` it calls CRADLE_CALL_DRAIN. Nothing else is needed: the engine processes the posted
 * requests, in order, at the start of every call.
 *
 * Everything that may wait, or that another RISC may be waiting for, is a call: its number goes in
 * t1 and its arguments in a0 to a2, and `jalr` leads to CRADLE_ENGINE_ENTRY. The engine keeps every
 * register but ra, t0 and t1; a call that has results leaves them in a0 and a1. It uses none of the
 * kernel's stack.
 *
 * Kernels see these names, hence the prefixes.
 */
#pragma once

#include <stdint.h>

#define CRADLE_NOCS 2
#define CRADLE_MAX_CORES 140
#define CRADLE_MAX_GRID_SIDE 20
#define CRADLE_MAX_DRAM_BANKS 12
#define CRADLE_MAX_CBS 64
#define CRADLE_SEMAPHORES 16
#define CRADLE_SEMAPHORE_STRIDE 16
#define CRADLE_COMMAND_BUFFERS 4
#define CRADLE_READ_BUFFER 1 /* in no mode does a write leave by it */
#define CRADLE_TRANSACTION_IDS 16
#define CRADLE_MAX_TRID_PACKETS 255 /* that an id's counter can hold */

enum cradle_request_kind {
    CRADLE_READ,         /* `size` bytes from `remote` to `local` */
    CRADLE_WRITE,        /* `size` bytes from `local` to `remote` */
    CRADLE_INLINE_WRITE, /* the value `local` to `remote`; `size` has the byte enables */
    CRADLE_INCREMENT,    /* add the value `local` to the word at `remote` */
    CRADLE_SET_STATE,    /* keep the fields that the CRADLE_STATE_* flags name */
    /* The same, and make the buffer's command a read, a write or an inline write, posted or not. */
    CRADLE_SET_READ_STATE,
    CRADLE_SET_WRITE_STATE,
    CRADLE_SET_INLINE_STATE,
    CRADLE_SET_TRID, /* tag what this command buffer sends from now on with `local` */
};

/* A request's `op`: its kind, its command buffer, these flags, its NOC and its virtual channel. */
enum {
    CRADLE_OP_KIND_MASK = 0xF,
    CRADLE_OP_BUFFER_SHIFT = 4,
    CRADLE_ONE_PACKET = 1 << 6, /* the caller promises that one packet holds it */
    CRADLE_POSTED = 1 << 7,
    CRADLE_MULTICAST = 1 << 8,
    CRADLE_LOOPBACK = 1 << 9,
    CRADLE_LINKED = 1 << 10,
    /* Fields that come from the command buffer, not from the request. */
    CRADLE_STATE_TILE = 1 << 11,    /* remote_high, and the virtual channel */
    CRADLE_STATE_SIZE = 1 << 12,    /* size */
    CRADLE_STATE_ADDRESS = 1 << 13, /* remote_low */
    CRADLE_STATE_VALUE = 1 << 14,   /* local */
    /* A read that first waits until its transaction id's counter is no more than half full. */
    CRADLE_THROTTLED = 1 << 15,
    CRADLE_OP_NOC_SHIFT = 16,
    CRADLE_OP_VC_SHIFT = 24,
};
#define CRADLE_UNCOUNTED 0x80000000U /* the kernel adds it to the barriers' counts itself */

/*
 * `remote_high` is the upper half of a NOC address: four bits of offset, then six each of x and y,
 * then the same for a multicast's start corner. An accessor that is asked for a page past its
 * tensor adds the mark that CRADLE_CALL_TENSOR_EXTENT gave it: CRADLE_PAST_TENSOR, with the
 * tensor's number where a start corner would be. Computing such an address is harmless; using it
 * is a fault, wherever it happens to point.
 */
#define CRADLE_COORDINATE_BITS 6
#define CRADLE_TILE_SHIFT 4
#define CRADLE_START_TILE_SHIFT 16
#define CRADLE_TILE_MASK 0xFFFU
#define CRADLE_PAST_TENSOR 0x80000000U

struct cradle_request {
    uint32_t op;
    uint32_t site; /* an address inside the code that posted it */
    uint32_t local;
    uint32_t remote_low;
    uint32_t remote_high;
    uint32_t size;
    uint32_t destinations; /* how many the kernel counts on; set only for a multicast */
};

enum cradle_call {
    CRADLE_CALL_DRAIN,
    CRADLE_CALL_EXIT,
    CRADLE_CALL_NOC_WAIT,        /* (noc, CRADLE_AWAIT_* set, transaction id or CRADLE_ANY_TRID) */
    CRADLE_CALL_NOC_POLL,        /* the same -> whether that wait would be over */
    CRADLE_CALL_NOC_COUNT,       /* (noc, is dynamic): sets that mode's counts from the registers */
    CRADLE_CALL_NOC_CLEAR_TRIDS, /* (noc, a bit for each id): zeroes their counters of responses */
    CRADLE_CALL_CB_RESERVE,      /* (index, pages) */
    CRADLE_CALL_CB_PUSH,         /* (index, pages) */
    CRADLE_CALL_CB_WAIT,         /* (index, pages) */
    CRADLE_CALL_CB_POP,          /* (index, pages) */
    CRADLE_CALL_CB_POLL_SPACE,   /* (index, pages) -> whether they could be reserved */
    CRADLE_CALL_CB_POLL_PAGES,   /* (index, pages) -> whether they are there */
    CRADLE_CALL_SEMAPHORE_WAIT,  /* (address, value) */
    CRADLE_CALL_SEMAPHORE_WAIT_MIN, /* (address, value) */
    CRADLE_CALL_SEMAPHORE_SET,      /* (address, value) */
    CRADLE_CALL_YIELD,              /* the kernel may be polling L1 */
    /*
     * (is DRAM, base address, page stride) -> how many pages fit in one bank from there to the end
     * of the tensor, and the mark for an address past them. With no tensor there: UINT32_MAX and 0.
     * It depends on its arguments alone, so the compiler may move or drop it.
     */
    CRADLE_CALL_TENSOR_EXTENT,
    CRADLE_CALL_NOTE,   /* (enum cradle_note, address, bytes): pass bytes to the host */
    CRADLE_CALL_MISUSE, /* (enum cradle_misuse, index); returns if it is waived, or a warning */
    CRADLE_CALL_TENSIX_SYNC,   /* a TRISC waits until its queue is empty */
    CRADLE_CALL_MAILBOX_WRITE, /* (enum cradle_mailbox of the receiver, value) */
    CRADLE_CALL_MAILBOX_READ,  /* (enum cradle_mailbox of the sender) -> the value */
    CRADLE_CALL_MAILBOX_POLL,  /* (enum cradle_mailbox of the sender) -> whether one is there */
    /*
     * (address, bytes) of the name of what is not modelled; it does not return. `lui`, `addi` and
     * `li` set those just before the call, so that the host can find them in an image.
     */
    CRADLE_CALL_REFUSE,
};

/* The counts that a RISC keeps of each NOC, in packets. An untagged wait goes by one or more. */
enum cradle_noc_counter {
    CRADLE_READS_ISSUED,
    CRADLE_WRITES_ISSUED,
    CRADLE_WRITES_ACKED,
    CRADLE_POSTED_ISSUED,
    CRADLE_ATOMICS_ACKED,
    CRADLE_NOC_COUNTERS,
};

enum {
    CRADLE_AWAIT_READS = 1 << CRADLE_READS_ISSUED,
    CRADLE_AWAIT_WRITES_SENT = 1 << CRADLE_WRITES_ISSUED,
    CRADLE_AWAIT_WRITES_ACKED = 1 << CRADLE_WRITES_ACKED,
    CRADLE_AWAIT_POSTED_SENT = 1 << CRADLE_POSTED_ISSUED,
    CRADLE_AWAIT_ATOMICS = 1 << CRADLE_ATOMICS_ACKED,
};
#define CRADLE_ANY_TRID 0xFFFFFFFFU

/* The RISCs that have mailboxes, in the order of upstream's ThreadId. */
enum cradle_mailbox {
    CRADLE_MAILBOX_BRISC,
    CRADLE_MAILBOX_UNPACK,
    CRADLE_MAILBOX_MATH,
    CRADLE_MAILBOX_PACK,
    CRADLE_MAILBOXES,
};

enum cradle_note {
    CRADLE_NOTE_PRINT,        /* an item of abi/print.h */
    CRADLE_NOTE_WAYPOINT,     /* its text */
    CRADLE_NOTE_ZONE_BEGIN,   /* the zone's name */
    CRADLE_NOTE_ZONE_END,     /* nothing */
    CRADLE_NOTE_MARK,         /* the name of a moment in the profile */
    CRADLE_NOTE_ASSERT,       /* the condition that failed; stops the RISC */
    CRADLE_NOTE_NOT_MODELLED, /* the feature's name; stops the RISC */
    CRADLE_NOTE_BODY_QUEUED,  /* these two belong to a TRISC's print: abi/print.h */
    CRADLE_NOTE_BODY,
};
#define CRADLE_MAX_NOTE_BYTES 8192

enum cradle_misuse {
    CRADLE_NO_SUCH_ARG,
    CRADLE_NO_SUCH_COMMON_ARG,
    CRADLE_NO_SUCH_SEMAPHORE,
    CRADLE_NO_SUCH_CB,
    /* Calls that upstream's headers get wrong. They only warn. */
    CRADLE_SHARD_BY_COORDINATES, /* the index is the shard's */
    CRADLE_L1_PAGE_MISPLACED,    /* the index is the page's */
    CRADLE_MISUSES,
};

/*
 * One RISC's view of a circular buffer: upstream's LocalCBInterface. All zero if undeclared. A
 * TRISC counts its sizes and pointers in units of 1 << CRADLE_TRISC_CB_SHIFT bytes.
 */
#define CRADLE_TRISC_CB_SHIFT 4
struct cradle_cb_view {
    uint32_t fifo_size;
    uint32_t fifo_limit;
    uint32_t fifo_page_size;
    uint32_t fifo_num_pages : 16;
    union { /* only a TRISC counts here, and only at its own end */
        uint16_t tiles_acked;
        uint16_t tiles_received;
        uint16_t tiles_acked_received_init;
    };
    uint32_t fifo_rd_ptr;
    uint32_t fifo_wr_ptr;
    uint32_t fifo_wr_tile_ptr; /* from there to the packer's next tile; a push resets it */
};

/* At CRADLE_PORT_BASE. The host fills all but `head`, `limit` and `caches_l1`. A kernel's own code
 * may store to the fields from `cbs` on. */
struct cradle_port {
    uint32_t head;
    uint32_t limit;

    uint32_t args; /* L1 addresses, and counts of words */
    uint32_t arg_count;
    uint32_t common_args;
    uint32_t common_arg_count;
    uint32_t semaphores;
    uint32_t declared_semaphores; /* a bit for each id */

    uint8_t noc_x[CRADLE_NOCS];
    uint8_t noc_y[CRADLE_NOCS];
    uint8_t logical_x;
    uint8_t logical_y;

    /* Tiles as y << CRADLE_COORDINATE_BITS | x. */
    uint16_t dram_bank_tiles[CRADLE_NOCS][CRADLE_MAX_DRAM_BANKS];
    uint16_t l1_bank_tiles[CRADLE_NOCS][CRADLE_MAX_CORES];
    int32_t dram_bank_offsets[CRADLE_MAX_DRAM_BANKS];

    /* The NOC coordinate of each logical column and row. */
    uint8_t column_tiles[CRADLE_MAX_GRID_SIDE];
    uint8_t row_tiles[CRADLE_MAX_GRID_SIDE];

    struct cradle_cb_view cbs[CRADLE_MAX_CBS];

    uint32_t caches_l1; /* the HAL's: loads may be stale until the next invalidation */
};
