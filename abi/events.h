/*
 * The event stream: all that the firmware tells the host, apart from the dumps.
 *
 * Events come in the order in which things happened; only one agent acts at a time. Each starts
 * with struct event and fills a whole number of words. An event's index in the stream is the same
 * in every repeat of a run, which is how a debugger finds it again.
 *
 * The firmware reports numbers. Names, lines and sentences are the host's business.
 */
#pragma once

#include "abi/compute_faults.h"
#include "abi/nodes.h"
#include "abi/op.h"
#include "abi/rv32.h"
#include "abi/tensix.h"

enum event_type {
    /* Always sent. */
    EVENT_FAULT,    /* struct fault_event */
    EVENT_NOTE,     /* struct note_event */
    EVENT_PROGRESS, /* struct progress_event: now and then, as a heartbeat */
    EVENT_CB_STATE, /* struct cb_state_event: every buffer, ahead of a hang's faults */
    EVENT_SUMMARY,  /* struct summary_event: every RISC, after those and ahead of those faults */
    EVENT_END,      /* struct event alone: the last, sent after the dumps */

    /* Sent under LAUNCH_LOG. */
    EVENT_ISSUE,      /* struct issue_event */
    EVENT_LAND,       /* struct land_event */
    EVENT_NOC_WAIT,   /* struct noc_wait_event: a barrier, flush or successful poll is over */
    EVENT_CB,         /* struct cb_event: the call is over; polls are sent only on success */
    EVENT_CB_COUNTER, /* struct cb_counter_event */
    EVENT_SEMAPHORE,  /* struct semaphore_event: the call is over */
    EVENT_COPY,       /* struct copy_event */
    EVENT_BLOCK,      /* struct event alone: the RISC starts to wait at `site` */
    EVENT_YIELD,      /* struct event alone: the RISC polls, or is preempted, at `site` */
    EVENT_EXIT,       /* struct event alone */
    EVENT_POST,       /* struct post_event */
    EVENT_STEP,       /* struct step_event */
    EVENT_SYNC,       /* struct event alone: a TRISC has waited until its queue was empty */
    EVENT_MAIL,       /* struct mail_event: the call is over */

    /* Sent under LAUNCH_WATCH. */
    EVENT_ACCESS, /* struct access_event */
    EVENT_POLL,   /* struct poll_event */
    EVENT_ENTER,  /* a function starts; `site` is the call. Only struct event has a meaning */
    EVENT_LEAVE,  /* likewise */

    /* Sent under LAUNCH_CLOCK. */
    EVENT_CLOCK, /* struct clock_event: ahead of all that a call into the engine causes */

    /* Sent under LAUNCH_CYCLES. */
    EVENT_CYCLES,     /* struct cycles_event: likewise, and ahead of the requests that it lists */
    EVENT_WALL_CLOCK, /* struct event alone: the RISC has read it */
};

struct event {
    uint32_t type : 5;
    uint32_t agent : 15;
    uint32_t words : 12; /* of the whole event */
    uint32_t site;       /* inside the agent's instruction or call; 0 for a built-in stand-in */
};

/* What `request` and `detail` hold is given with each. */
enum fault {
    /* `request` is the transfer, with its command buffer's state filled in. */
    FAULT_NO_SUCH_NOC,
    FAULT_NO_SUCH_TRID,     /* detail: the id. No request, if a wait named it */
    FAULT_NO_SUCH_TILE,     /* also a multicast address in a unicast call, and PCIe */
    FAULT_NO_SUCH_ADDRESS,  /* detail: node, address. Past L1, or in local RAM */
    FAULT_RESERVED_ADDRESS, /* detail: node, address. A write to the firmware's part of L1 */
    FAULT_NOT_L1,           /* detail: node. An increment or inline write to DRAM */
    FAULT_INLINE_TO_L1,     /* detail: node, address. On a board that this can hang */
    FAULT_MISALIGNED,       /* detail: node, the modulus */
    FAULT_EMPTY_TRANSFER,
    FAULT_PACKET_TOO_LONG,
    FAULT_STATE_NOT_SET,
    FAULT_STATE_REPLACED,    /* detail: the site that set it, the site that replaced it */
    FAULT_STATE_COMMAND,     /* detail: the op that its buffer holds, the site that put it there */
    FAULT_PRESET_CHANGED,    /* detail: the register's address, the site that changed it */
    FAULT_WRONG_CHANNEL,     /* not of the class for a multicast, or for a unicast */
    FAULT_SIBLINGS_NOC,      /* in dedicated mode */
    FAULT_MULTICAST_COUNT,   /* detail: how many it reaches */
    FAULT_MULTICAST_EMPTY,   /* it reaches nobody */
    FAULT_MULTICAST_CORNERS, /* in the wrong order for its NOC, or a unicast address */
    FAULT_MULTICAST_OUTSIDE, /* detail: a core with no kernel, and nothing at that address */
    FAULT_MULTICAST_TAGGED,  /* detail: the transaction id, the site that set it or 0 */
    FAULT_CHAIN_BROKEN,      /* detail: the site of the linked request before it */
    FAULT_PAST_TENSOR,       /* detail: node, address (both may be nonsense), tensor's number */
    FAULT_OUT_OF_BOUNDS,     /* detail: node, address. It starts in a guard, or leaves its region */

    /* No request from here on. */
    FAULT_CHAIN_OPEN,      /* the RISC ended after the linked request at `site` */
    FAULT_OPEN_READS,      /* at exit; `site` issued the last. detail: NOC, how many, their id */
    FAULT_OPEN_WRITES,     /* likewise */
    FAULT_OPEN_INCREMENTS, /* likewise */
    FAULT_TRID_LEFT,       /* at exit; `site` set it. detail: NOC, buffer, the id, which may be 0 */
    FAULT_PRESET_LEFT, /* at exit; `site` changed it. detail: its address, NOC and buffer as an op
                        */
    FAULT_BUFFER_BUSY, /* a store to a register. detail: likewise */
    FAULT_MISCOUNTED_AT_EXIT, /* detail: as for FAULT_NOC_MISCOUNTED */
    FAULT_UNACKED_AT_EXIT, /* in dynamic mode; `site` issued the last write. detail: NOC, how many
                            */
    /* At exit, in dynamic mode; `site` used the other RISC's command buffer. detail: that agent,
     * NOC and buffer as an op, its own site that used it. */
    FAULT_BUFFER_SHARED,
    FAULT_NEVER_POPPED, /* when all have ended; `site` waited. detail: index, pages */

    FAULT_NOC_NOT_COUNTED, /* in a wait. detail: NOC */
    FAULT_TRID_OVERFLOW,   /* in a wait. detail: the id, its packets in flight, a site that sent one
                            */
    FAULT_TRID_CLEARED,    /* in a wait. detail: the id; the agent and site of the clear, and of a
                              request that was then unanswered */
    FAULT_CACHED_POLL,     /* detail: an address that the loop loads */

    /*
     * In a wait. detail: enum cradle_noc_counter * CRADLE_NOCS + NOC; the count less the true one;
     * the agent that keeps it; its sites that last stored to it and last sent uncounted, or 0.
     */
    FAULT_NOC_MISCOUNTED,

    FAULT_NO_SUCH_ARG,          /* detail: index. These six follow enum cradle_misuse */
    FAULT_NO_SUCH_COMMON_ARG,   /* detail: index */
    FAULT_NO_SUCH_SEMAPHORE,    /* detail: id */
    FAULT_NO_SUCH_CB,           /* detail: index */
    FAULT_SHARD_BY_COORDINATES, /* detail: the shard */
    FAULT_L1_PAGE_MISPLACED,    /* detail: the page */
    FAULT_CB_TOO_SMALL,         /* detail: index, pages, enum cradle_call, capacity */
    FAULT_CB_STRADDLE,          /* detail: index, pages, enum cradle_call, capacity, the page */
    FAULT_CB_OVERFLOW,          /* detail: index, pages, pages held, capacity */
    FAULT_CB_UNDERFLOW,         /* detail: index, pages, pages held */

    /* detail: index, two counts, and the agent and site that last stored to a counter, or 0. */
    FAULT_CB_MISCOUNTED,     /* pushes and pops */
    FAULT_OWN_PUSHES_DIFFER, /* the TRISC's and the core's */
    FAULT_OWN_POPS_DIFFER,   /* likewise */

    /*
     * detail: the function and its slot (host/tensix/sfpu/uses.h); then the op of the command that
     * overwrote that, or 0; that command's site; its TRISC less this one.
     */
    FAULT_SFPU_STATE,

    FAULT_STACK_OVERFLOW,      /* detail: the stack pointer */
    FAULT_BAD_ACCESS,          /* detail: address, enum access_kind */
    FAULT_RAW_REGISTER,        /* detail: address. Not modelled */
    FAULT_ILLEGAL_INSTRUCTION, /* detail: its bits */
    FAULT_ASSERT,              /* the note just before has the condition */
    FAULT_NOT_MODELLED,        /* the note just before has the name */

    /*
     * The coprocessor's rules (host/tensix/). The first detail is always the site of the earlier
     * call that bears on it, in the same thread, or 0. Operations are those of abi/commands.h,
     * views are struct buffer_view, and the other enums are in abi/compute_faults.h.
     */
    FAULT_DST_ORDER,          /* then: the kind of the command that is out of order */
    FAULT_DST_INDEX,          /* then: the index, a section's tiles, whether DST has 32 bits */
    FAULT_DST_LEFT,           /* at exit. Then: the kind of the command that nothing answered */
    FAULT_DST_MOVED,          /* a full init leaves the section's tiles in the other half */
    FAULT_DST_OTHER_HALF,     /* a wait, for a section that was committed in the other half */
    FAULT_DST_NOT_LOADED,     /* for the SFPU. Then: the index */
    FAULT_DST_NOT_WRITTEN,    /* for a pack. Then: the index */
    FAULT_NO_START_UP,        /* then: the command's kind */
    FAULT_LATE_START_UP,      /* after an init */
    FAULT_REPEATED_START_UP,  /* after an operation */
    FAULT_WRONG_INIT,         /* then: the operation, the init's or 0 */
    FAULT_INIT_DIFFERS,       /* then: enum init_difference, the call's value, the init's */
    FAULT_OPERANDS_DIFFER,    /* then: the maths step's operation, the unpack's */
    FAULT_MODE_LEFT_ON,       /* then: the operation, the mode's */
    FAULT_STRIDES_RESET,      /* then: the operation */
    FAULT_MASK_LEFT_ON,       /* then: the DST index, enum cradle_along */
    FAULT_STILL_ACCUMULATES,  /* then: the buffer, the page */
    FAULT_PACK_OVERTAKES,     /* then: the buffer, the page */
    FAULT_STALE_FORMAT,       /* then: the view wanted, that set, the site that skipped it or 0 */
    FAULT_INIT_BEFORE_FORMAT, /* likewise */
    FAULT_STALE_SHAPE,        /* then: a view, its shape, the one that is set */
    FAULT_STALE_INTEGERS,     /* then: a view, enum integer_setting */
    FAULT_FORMAT_OF_NO_CB,    /* then: the buffer */
    FAULT_INIT_OF_NO_CB,      /* likewise */
    FAULT_FORMAT_UNUSABLE,    /* then: enum format_problem, a view */
    FAULT_TILE_PAST_BUFFER,   /* then: a view, the tile */
    FAULT_TILE_PAST_CLAIM,    /* then: a view, the tile, the pages waited for or reserved */
    FAULT_SFPU_WIDTH,         /* of a load or a store. Then: whether DST has 32 bits */
    FAULT_SFPU_FLAGS,         /* then: enum flags_problem */
    FAULT_TILE_AHEAD_OF_WAIT, /* likewise, but it came in the same push */
    FAULT_TILE_PAST_L1,       /* then: a view, the thread's pointer */
    FAULT_ODD_PAGES,          /* then: a view, the bytes of a page */
    FAULT_COMPUTE_ARGUMENT,   /* no site, but: enum compute_argument, its value, least, most */
    FAULT_SFPU_NO_INIT,
    FAULT_TENSIX_NOT_MODELLED, /* then: enum format_problem, a view */

    /* A hang: one for each RISC that has not ended. Not sent if a fault stopped any RISC. */
    FAULT_WAITS_FOR_CB,        /* detail: index, pages, enum cradle_call */
    FAULT_WAITS_FOR_SEMAPHORE, /* detail: address, value wanted, enum cradle_call, value held */
    FAULT_WAITS_FOR_MAIL,      /* detail: the other enum cradle_mailbox, enum cradle_call */
    FAULT_QUEUE_WAITS, /* `site` posted its first command. detail: enum queue_wait, serial */
    FAULT_SPINS,       /* a loop of its own that nothing can end */
    FAULT_OUT_OF_INSTRUCTIONS, /* it was running when the budget ran out; waiters are not sent */

    /* A built-in stand-in, when every RISC has ended. detail: pages moved, pages in its buffer. */
    FAULT_PAGES_LEFT_OVER,

    FAULT_TENSOR_NOT_HELD, /* detail: its number. A transfer reached it, but the guest had no room
                            */
    FAULT_FIRMWARE,        /* Cradle's own. detail: cause, pc, value */
    FAULT_COUNT,
};

struct fault_set {
    uint32_t bits[(FAULT_COUNT + 31) / 32];
};

static inline void fault_set_add(struct fault_set *set, enum fault fault) {
    set->bits[fault / 32] |= 1U << fault % 32;
}

static inline bool fault_set_has(const struct fault_set *set, enum fault fault) {
    return set->bits[fault / 32] >> fault % 32 & 1;
}

enum access_kind { ACCESS_LOAD, ACCESS_STORE, ACCESS_FETCH };

enum { FAULT_DETAILS = 5 };

/* A RISC sends a fault once for each site and chain of callers, unless it has very many. */
struct fault_event {
    struct event event;
    uint32_t fault;
    uint32_t detail[FAULT_DETAILS];
    struct cradle_request request;
    /*
     * If the RISC is still at `site`: its registers, with the pc in place of x0 (after a call,
     * the address to return to), and after this structure all of local RAM. Otherwise all zero,
     * and nothing follows.
     */
    uint32_t registers[REGISTER_COUNT];
};

struct note_event {
    struct event event;
    uint32_t note;  /* enum cradle_note */
    uint32_t bytes; /* how many follow */
};

enum { SITE_NOT_STARTED, SITE_ENDED };

struct progress_event {
    struct event event;
    uint32_t riscs_done;
    uint32_t millions;  /* of instructions so far, the engine's and tile work included */
    uint32_t has_sites; /* if so, a word follows for each RISC: where it was last seen */
};

struct cb_state_event {
    struct event event; /* no agent */
    uint32_t core;
    uint32_t index;
    uint32_t pushed;
    uint32_t popped;
    uint32_t producer; /* the agent that last pushed, else the first to reserve, or NO_AGENT */
    uint32_t consumer; /* likewise for pops and waits */
};
#define NO_AGENT 0x7FFFU

enum risc_outcome { RISC_EXITED, RISC_FAULTED, RISC_UNFINISHED };

struct summary_event {
    struct event event;
    uint32_t outcome;
    uint32_t instructions_low; /* retired in its own image; only under LAUNCH_COUNT */
    uint32_t instructions_high;
    uint32_t stack_bytes;
};

/* A transfer that passed its checks. A multicast is one event for each core that it reaches. */
struct issue_event {
    struct event event;
    uint32_t serial; /* counts the agent's transfers; a multicast's events share one */
    uint32_t op;     /* as in the request, with its command buffer's state filled in */
    uint32_t local;  /* an address in the agent's L1, or the value */
    uint32_t remote; /* an address in `node` */
    uint32_t size;   /* bytes; for an inline write, the byte enables */
    uint8_t node;
    uint8_t trid;
    uint16_t siblings; /* how many more events of this multicast follow */
};

/* The agent's transfer took its source and reached all its destinations. */
struct land_event {
    struct event event;
    uint32_t serial;
    uint32_t value; /* the aligned word in which the (last) destination starts, afterwards */
};

/* In place of a serial: all that the agent had in flight, which were reads. Never if PRECISE. */
#define EVERY_READ UINT32_MAX

/* In dynamic NOC mode an untagged wait also covers the core's other RISCs in that mode. */
struct noc_wait_event {
    struct event event;
    uint32_t noc;
    uint32_t awaited; /* CRADLE_AWAIT_* */
    uint32_t trid;
};

/* A TRISC's push or pop is only queued then. It takes effect at its step. */
struct cb_event {
    struct event event;
    uint32_t call; /* enum cradle_call */
    uint32_t index;
    uint32_t pages;
    uint32_t pointer;  /* the agent's own read or write pointer before the call, in bytes */
    uint32_t capacity; /* in pages, as the agent now has it */
};

enum cb_end { CB_BACK, CB_FRONT, CB_ENDS };
enum counter_access { COUNTER_LOADED, COUNTER_STORED, COUNTER_OWN_STORED /* a TRISC's count */ };

/* A kernel's own access to the counter of one end. A store that pushes or pops is a cb_event. */
struct cb_counter_event {
    struct event event;
    uint32_t access;
    uint32_t index;
    uint32_t end;
    int32_t change;
};

struct semaphore_event {
    struct event event;
    uint32_t call; /* enum cradle_call */
    uint32_t address;
    uint32_t value; /* the call's argument */
    uint32_t held;  /* by the word, afterwards */
};

/* A TRISC has posted commands, from the one with this serial on. */
struct post_event {
    struct event event;
    uint32_t serial;
    uint32_t count;
};

/* `agent` is the TRISC whose queue took the step. It need not be the one that is running. */
struct step_event {
    struct event event;
    struct tensix_step step;
};

struct mail_event {
    struct event event;
    uint32_t call; /* CRADLE_CALL_MAILBOX_WRITE or CRADLE_CALL_MAILBOX_READ */
    uint32_t from; /* enum cradle_mailbox */
    uint32_t to;
};

enum access_form {
    FORM_LOAD,
    FORM_STORE,     /* detail: the aligned word that holds the last, afterwards */
    FORM_ATOMIC,    /* a load and a store in one */
    FORM_COPY,      /* a store of what was loaded from L1; detail: where from, for the first */
    FORM_COPY_OUT,  /* the same, into local RAM; `size` is 1, whatever the instruction's */
    FORM_BLOCK_OUT, /* likewise, by several instructions, as for a structure */
    FORM_STRAY,     /* a store to Cradle's own memory; nothing follows but EVENT_END */
    FORM_COUNT,
};

/* A run of accesses by one instruction. Addresses are the RISC's own (abi/memory_map.h). */
struct access_event {
    struct event event;
    uint32_t address; /* of the first */
    uint32_t count;
    int32_t stride;
    uint32_t detail;
    uint16_t size; /* of each */
    uint16_t form;
};

/* How far past a poll its test may lie. */
enum { POLL_LOADS = 8, POLL_STEPS = 32 };

/* One load of a spin loop, from L1, with all that decides where the code goes next. */
struct poll_event {
    struct event event;
    uint32_t address;
    uint32_t word; /* the aligned one that holds it */
    uint32_t registers[REGISTER_COUNT];
    uint32_t load_count;
    uint32_t loads[POLL_LOADS]; /* what this load gets, and those after it if nothing changes */
};

/* A stand-in's page. */
struct copy_event {
    struct event event;
    uint32_t from;
    uint32_t to;
    uint32_t size;
    uint16_t from_node;
    uint16_t to_node; /* NODE_NONE if a drain discards it */
};

struct clock_event {
    struct event event;
    uint32_t instructions_low; /* that the agent has retired so far */
    uint32_t instructions_high;
};

/* A RISC's cycles as it posted a request or a command; or a sample, in a long run of instructions.
 */
#define STAMP_SAMPLE UINT32_MAX
struct cycle_stamp {
    uint32_t op; /* or STAMP_SAMPLE */
    uint32_t site;
    uint32_t cycles;
};

/* What the RISC's instructions would take on the card, modulo 2^32. Its waits are not counted. */
struct cycles_event {
    struct event event;
    uint32_t cycles;
    uint32_t stamp_count; /* so many struct cycle_stamp follow: all since its last such event */
};
