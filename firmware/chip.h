/*
 * The simulated chip: its cores, and a thread for each RISC in use.
 *
 * Exactly one of those threads runs at a time, so nothing here needs a lock. Every pointer leads
 * into the arena, which all address spaces map alike.
 */
#pragma once

#include <stdbool.h>

#include "abi/launch.h"
#include "abi/memory_map.h"
#include "firmware/context.h"
#include "firmware/noc.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

/*
 * Under QEMU a call costs as much as a hundred instructions, and so does a jump to another page. So
 * what runs per transfer is inlined, into a few functions that each start a page.
 */
#define PER_TRANSFER inline __attribute__((always_inline))
#define OWN_PAGE __attribute__((noinline, aligned(CRADLE_PAGE_BYTES)))
#define RARE __attribute__((noinline, cold))
/* Only assembly or a debugger refers to it. */
#define ENTRY_POINT __attribute__((used))

enum { SPIN_SAMPLES = 8, REMEMBERED_FAULTS = 16, POLLED_WORDS = 16 };

static const struct launch *const launch = (const struct launch *)CRADLE_ARENA_BASE;
static volatile struct plugin_mailbox *const mailbox =
    &((struct launch *)CRADLE_ARENA_BASE)->mailbox;

#define ring_doorbell(doorbell) __asm__ volatile("slti zero, zero, %0" : : "i"(doorbell) : "memory")

enum thread_state {
    THREAD_READY,
    THREAD_WAITING,  /* for `wait` */
    THREAD_SPINNING, /* in a loop of its own that seems to go nowhere */
    THREAD_EXITED,
    THREAD_FAULTED,
};

/*
 * A call on a circular buffer (its index and pages), a semaphore (its address and value), a mailbox
 * (the other RISC's), a TRISC's queue (none, and how many commands may be left) or the requests
 * that the other RISC has counted ahead (the NOC, and the CRADLE_AWAIT_* set). CRADLE_CALL_YIELD
 * stands for a loop of the kernel's own that is known to be stuck.
 */
struct sync_call {
    enum cradle_call call;
    uint32_t object;
    uint32_t amount;
};

struct sent_fault {
    enum fault fault;
    uint32_t site;
    uint32_t callers;
};

struct thread {
    struct context context; /* first, for entry.S */
    uint32_t agent;
    uint32_t hart;
    struct core *core;
    const struct launch_risc *risc;
    struct cradle_port *port; /* these two are in the window while it is resident */
    uint8_t *local_ram;

    enum thread_state state;
    struct sync_call wait;
    bool may_give_up; /* on its queue, if nobody else can go on */
    uint32_t site;    /* of the call or trap that the engine is serving */

    struct cradle_request *ring;
    struct cradle_request *next_request;

    uint32_t activity; /* calls and polls, which tell when to look for a spin */
    uint32_t activity_when_sampled;
    uint32_t activity_when_interrupted;
    uint32_t polls;
    uint32_t loads_polled; /* since its last call */
    uint32_t polled_words[POLLED_WORDS];
    uint32_t polled_word_count;
    uint32_t spin_samples[SPIN_SAMPLES];
    uint32_t spin_sample_count;

    uint32_t slice_ticks;
    uint64_t time_used;
    uint64_t instructions;
    uint32_t return_cost; /* of the path by which it last left the engine */
    uint32_t lowest_sp;

    struct sent_fault sent_faults[REMEMBERED_FAULTS];
    uint32_t sent_fault_count;

    struct launch_tensix *tensix; /* of a TRISC */
    uint32_t commands_posted;

    struct noc_interface noc;
};

_Static_assert(offsetof(struct thread, context.registers) == THREAD_REGISTERS_OFFSET,
               "the debugger reads them there");

/* Pushes of one size, one after another. */
struct push_series {
    uint32_t start; /* the count before the first */
    uint32_t pages;
};

/* The two counters that the RISCs of a core share for each circular buffer. */
struct cb_counters {
    uint32_t pushed;
    uint32_t popped;
    uint32_t awaited;    /* the furthest page that anyone has waited for */
    uint32_t awaited_at; /* the site of that wait */
    uint16_t producer;
    uint16_t consumer;
    uint16_t waiter; /* the agent at `awaited_at` */
    uint16_t set_by; /* the agent that last stored to a counter by hand, and its site */
    uint32_t set_at;
    bool is_unchecked;             /* no call has come since */
    bool top_bit_differs[CB_ENDS]; /* between the count and its register, since such a store */
};

/* A push into a full buffer, or a pop from an empty one. */
struct overrun {
    struct thread *by;
    uint32_t site;
    uint32_t pages;
    uint32_t held;
};

/*
 * A TRISC's count of one end of a buffer. It waits by its own count, which its queue later stores
 * over the shared one.
 */
struct trisc_count {
    uint32_t posted;
    uint32_t stored;
    uint32_t granted; /* at the front: the end of the push that its last wait needed */
    uint32_t fifo_size, fifo_limit, fifo_page_size; /* as the coprocessor has them */
    uint32_t set_to;   /* what was last stored to the shared count by hand */
    bool is_unchecked; /* the TRISC has made no call since */
    bool has_overrun;
    struct overrun overrun; /* the first, until it is reported */
};

struct coprocessor {
    struct launch_tensix *shared;
    struct thread *triscs[CRADLE_TRISCS];
    bool has_new_commands;
    struct trisc_count pushes[CRADLE_MAX_CBS];
    struct trisc_count pops[CRADLE_MAX_CBS];
    struct push_series series[CRADLE_MAX_CBS][2]; /* whoever pushes; the latest first */
};

/* What one RISC has mailed, the oldest first. All its mailboxes share the room. */
struct outbox {
    uint32_t count;
    struct {
        uint32_t to;
        uint32_t value;
    } words[OUTBOX_WORDS];
};

struct core {
    uint32_t node;
    uint8_t *l1;
    uint32_t *l1_table;
    uint32_t thread_count;
    struct thread *threads[RISCS_PER_CORE];
    uint32_t stand_in_count;
    struct stand_in_state *stand_ins;
    uint32_t arrivals; /* writes and increments that have landed here */
    struct cb_counters cbs[CRADLE_MAX_CBS];
    struct coprocessor *coprocessor; /* NULL if it has no compute kernel */
    struct outbox outboxes[CRADLE_MAILBOXES];
};

extern struct thread *threads[MAX_RISCS];
extern struct core *cores[CRADLE_MAX_CORES]; /* NULL where nothing runs */
extern struct thread *volatile running;

/* Zeroed, and never freed. For boot only. */
void *heap_alloc(uint32_t bytes, uint32_t alignment);

/* Enters the kernel for the first time: on the thread's hart, stack and page table. */
_Noreturn void thread_start(struct thread *thread);

static inline bool logging(void) {
    return unlikely(launch->flags & LAUNCH_LOG);
}

static inline struct trisc_count *trisc_count_of(const struct core *core, uint32_t index,
                                                 enum cb_end end) {
    return end == CB_BACK ? &core->coprocessor->pushes[index] : &core->coprocessor->pops[index];
}

static inline bool is_noc_register(uint32_t address) {
    return address >= CRADLE_NOC_REGISTERS_BASE && address < CRADLE_NOC_REGISTERS_END;
}

static inline uint32_t local_ram_end(const struct thread *thread) {
    return CRADLE_LOCAL_RAM_BASE + thread->risc->local_ram_bytes;
}
