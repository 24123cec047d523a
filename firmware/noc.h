/*
 * The NOC engine: a DMA controller for each RISC, fed by the requests in its ring.
 *
 * A request is checked and queued as a transfer (noc_issue.c, noc_burst.c), and moves no data until
 * it lands (noc_land.c). It lands as late as the hardware may: at the wait that covers it, when the
 * RISC polls or is preempted, or when nobody can go on. Whether it is still open is a separate
 * matter, judged by the waits that the RISC executes (noc_wait.c).
 */
#pragma once

#include <stdbool.h>

#include "abi/launch.h"
#include "abi/op.h"

struct thread;

enum { QUEUE_TRANSFERS = 1280 };

/* What waits tell apart. */
enum transfer_class { CLASS_READ, CLASS_WRITE, CLASS_POSTED, CLASS_ATOMIC, CLASS_COUNT };

#define ALL_TRIDS ((1U << CRADLE_TRANSACTION_IDS) - 1)

enum direction { INWARDS, OUTWARDS, DIRECTIONS };

/* In order of issue. */
struct queue {
    struct transfer *transfers;
    uint32_t count;
    uint32_t traits; /* every trait that one of them has, and perhaps more */
};

struct command_state {
    uint32_t tile;
    uint32_t size;
    uint32_t address;
    uint32_t value;
};

enum { COMMAND_REGISTERS = 12 };

/* A command buffer as a kernel programs it by hand. Each set has a bit for each register. */
struct command_registers {
    uint32_t words[COMMAND_REGISTERS];
    uint32_t known;
    uint32_t by_hand;
    uint32_t replaced; /* of those, by a request of the API's */
    uint32_t set_at;   /* sites */
    uint32_t replaced_at;
    uint32_t ready_before; /* the serial before which its requests are known to have left */
    bool is_current;       /* the API has not used the buffer since */
};

/* Every request leaves its own fields in `held`, as it does in the hardware's registers. */
struct command_buffer {
    struct command_state held;
    struct command_state meant; /* what the stateful calls put there */
    uint32_t held_fields;       /* CRADLE_STATE_* */
    uint32_t meant_fields;
    uint32_t command; /* the op of the last plain request or set_state; a stateful one reuses it */
    uint32_t trid;
    uint32_t set_at; /* sites */
    uint32_t used_at;
    uint32_t command_at;
    uint32_t trid_at; /* 0 while the id is an earlier launch's */
    struct command_registers registers;
};

/* See noc_counts.h. */
struct noc_count {
    uint32_t total;      /* what the register will come to */
    int32_t excess;      /* the RISC's count, less that */
    uint32_t counted_at; /* the sites of the last store to it, and of the last uncounted request */
    uint32_t sent_at;
    uint32_t of_other_mode; /* a plain variable, which no barrier looks at */
};

struct open_transfers {
    uint32_t count;
    uint32_t last_site;
};

/* A transaction id's counter was last cleared while a response was on its way, and so has wrapped.
 */
struct early_clear {
    uint32_t by; /* an agent */
    uint32_t at; /* its site, or 0 if the counter is right */
    uint32_t sender;
    uint32_t sent_at;
};

/* One RISC's side of one NOC. */
struct noc_side {
    struct command_buffer buffers[CRADLE_COMMAND_BUFFERS];
    uint32_t foreign;    /* in dedicated mode, it is not the RISC's own NOC */
    uint32_t uncounted;  /* and the RISC's counts are not those of its registers */
    uint32_t irregular;  /* foreign, or a preset was changed: requests need a closer look */
    uint32_t miscounted; /* a bit for each count that has an excess */
    struct noc_count counts[CRADLE_NOC_COUNTERS];
    struct cradle_request chain;      /* the last request, if it was linked; else its op is 0 */
    uint32_t open_trids[CLASS_COUNT]; /* a bit for each id with open transfers */
    struct open_transfers open[CLASS_COUNT][CRADLE_TRANSACTION_IDS];
    uint32_t flushed_trids; /* see noc_responses.h */
    struct open_transfers flushed[CRADLE_TRANSACTION_IDS];
    struct early_clear early_clears[CRADLE_TRANSACTION_IDS];
};

struct noc_interface {
    struct queue reads;
    struct queue writes; /* and increments */
    uint32_t issued;
    uint32_t issued_at_last_poll;
    uint32_t follows_responses;             /* see noc_responses.h */
    uint32_t size_bound;                    /* the OR of all sizes so far */
    struct window near_windows[DIRECTIONS]; /* that the last read and the last write used */
    struct noc_side sides[CRADLE_NOCS];
    uint16_t writes_to[NODE_NONE + 1]; /* queued, so that most reads need not look for any */
};

/* The arguments of CRADLE_CALL_NOC_WAIT. */
struct awaited {
    uint32_t noc;
    uint32_t what;
    uint32_t trid;
};

static inline enum direction op_direction(uint32_t op) {
    return op_kind(op) == CRADLE_READ ? INWARDS : OUTWARDS;
}

static inline enum transfer_class op_class(uint32_t op) {
    if (op_kind(op) == CRADLE_READ)
        return CLASS_READ;
    if (op & CRADLE_POSTED)
        return CLASS_POSTED;
    return op_kind(op) == CRADLE_INCREMENT ? CLASS_ATOMIC : CLASS_WRITE;
}

/* A bit for each class, from CRADLE_AWAIT_* bits. */
static inline __attribute__((always_inline)) uint32_t classes_awaited(uint32_t what) {
    uint32_t classes = 0;
    if (what & CRADLE_AWAIT_READS)
        classes |= 1U << CLASS_READ;
    if (what & (CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_WRITES_ACKED))
        classes |= 1U << CLASS_WRITE;
    if (what & CRADLE_AWAIT_POSTED_SENT)
        classes |= 1U << CLASS_POSTED;
    if (what & CRADLE_AWAIT_ATOMICS)
        classes |= 1U << CLASS_ATOMIC;
    return classes;
}

static inline uint32_t trid_bits(uint32_t trid) {
    return trid == CRADLE_ANY_TRID ? ALL_TRIDS : 1U << trid;
}

/* Each argument is a set of bits. */
static inline uint32_t traits_of(uint32_t nocs, uint32_t classes, uint32_t trids) {
    return nocs << TRAIT_NOC_SHIFT | classes << TRAIT_CLASS_SHIFT | trids;
}

static inline struct command_buffer *buffer_of(struct noc_interface *noc, uint32_t op) {
    return &noc->sides[op_noc(op)].buffers[op_command_buffer(op)];
}

static inline struct queue *queue_of(struct noc_interface *noc, enum direction direction) {
    return direction == INWARDS ? &noc->reads : &noc->writes;
}

/* noc_burst.c: issues as many requests as need no closer look, and returns the first that does. */
struct cradle_request *noc_issue_burst(struct thread *thread, struct cradle_request *first,
                                       const struct cradle_request *end);

/* noc_issue.c */
void noc_init(struct thread *thread);
/* Whether another RISC of the core has that NOC for its own. */
bool noc_is_siblings(const struct thread *thread, uint32_t noc);
/* In dynamic mode, the core's other RISC that has NOCs; else NULL. */
struct thread *noc_dynamic_sibling(const struct thread *thread);
void noc_issue(struct thread *thread, struct cradle_request *request);

/* noc_land.c */
void noc_land_reads(struct thread *thread);
void noc_land_writes(struct thread *thread);
/* `classes` has a bit for each. */
void noc_land_awaited(struct thread *thread, uint32_t noc, uint32_t classes, uint32_t trid);
bool noc_holds_awaited(const struct thread *thread, uint32_t noc, uint32_t classes, uint32_t trid);
/* The most that the id's counter of responses may hold now. */
uint32_t noc_packets_in_flight(const struct thread *thread, uint32_t noc, uint32_t classes,
                               uint32_t trid);
/* Lands what was in flight at the RISC's previous poll already. Says whether any was in flight. */
bool noc_land_polled(struct thread *thread);
void noc_land_some(struct thread *thread);
void noc_make_room(struct thread *thread, struct queue *queue);

/* noc_wait.c */
/* Books `count` transfers like the request as open. */
void noc_note_open(struct thread *thread, const struct cradle_request *request, uint32_t trid,
                   uint32_t count);
void noc_take_counts(struct thread *thread, uint32_t noc, bool dynamic);
void noc_wait(struct thread *thread, struct awaited awaited);
bool noc_poll(struct thread *thread, struct awaited awaited);
/* Something has arrived in the RISC's core that may be the answer to what it sent. */
void noc_note_reply(struct thread *thread);
void noc_report_open(struct thread *thread);
