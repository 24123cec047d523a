/*
 * The launch table: all that the host tells the firmware. It lies at CRADLE_ARENA_BASE, and points
 * to the rest of the arena. The host has checked everything in it.
 */
#pragma once

#include "abi/dma.h"
#include "abi/events.h"
#include "abi/memory_map.h"
#include "abi/nodes.h"
#include "abi/plugin.h"

/* Hart 0 boots the chip and then keeps time. Each of the others runs one thread or more. */
enum { WATCHDOG_HART, FIRST_RISC_HART, MAX_HARTS = 512 /* of QEMU's `virt` machine */ };

/*
 * For a debugger: the firmware's `threads` has a pointer for each RISC of the table, and `running`
 * is one of them. At this offset from each lie its kernel's registers, as it last entered the
 * engine.
 */
enum { THREAD_REGISTERS_OFFSET = 0 };

enum {
    TILE_COUNT = CRADLE_TILE_MASK + 1,
    RING_REQUESTS = 1024,
    PATH_BYTES = 32,
    MILLION = 1000000,
    L1_PAGES = CRADLE_MEGAPAGE_BYTES / CRADLE_PAGE_BYTES, /* at most */
    /* A page table entry for every page from CRADLE_NODES_BASE on. */
    NODE_TABLE_BYTES =
        (CRADLE_ARENA_END - CRADLE_NODES_BASE) / CRADLE_PAGE_BYTES * sizeof(uint32_t),
    /* Zeroed memory that the firmware needs for each RISC, and once more for itself. */
    HEAP_BYTES_PER_RISC = 136 * 1024,
    HEAP_BYTES_PER_STAND_IN = 2560, /* it may be all that runs on its core */
};

enum launch_flag {
    LAUNCH_LOG = 1 << 0,     /* send every transfer, wait, push and pop */
    LAUNCH_COUNT = 1 << 1,   /* count each RISC's instructions */
    LAUNCH_CLOCK = 1 << 2,   /* and send the count at every call */
    LAUNCH_PRECISE = 1 << 3, /* process each request before its RISC moves on */
    LAUNCH_WATCH = 1 << 4,   /* send the kernels' own accesses and calls too: abi/plugin.h */
    LAUNCH_CYCLES = 1 << 5,  /* with LAUNCH_COUNT: send the cycles at every call and post */
};

/* Whole pages of the guest that hold one L1, or all the banks of one other tensor. */
struct launch_area {
    GUEST(uint8_t) memory; /* 0 if the guest had no room for it */
    uint32_t bytes;
    uint32_t blank;  /* it is to be poisoned when it is first reached */
    uint32_t mapped; /* set by the firmware then */
};

/* A transfer that starts in [start, start + length) may reach up to `limit`. */
struct span {
    uint32_t start;
    uint32_t length;
    uint32_t limit;
    uint32_t declared;     /* something of the program lies here */
    GUEST(uint8_t) memory; /* of `start` */
    GUEST(struct launch_area) area;
};

/* Addresses are as on the NOC: from `origin` on. */
struct launch_node {
    struct launch_area l1; /* of no bytes, unless it is a core */
    uint32_t origin;
    uint32_t twin; /* the DRAM bank that its tiles also reach, or the node itself */
    uint32_t read_alignment;
    GUEST(const struct span) spans; /* in order; no transfer may start between them */
    uint32_t span_count;
};

struct launch_image {
    uint32_t entry;
    uint32_t code_address;
    uint32_t code_bytes;
    GUEST(const uint8_t) code;  /* on a page of its own */
    GUEST(const uint8_t) roles; /* under LAUNCH_WATCH: each instruction's enum instruction_role */
    GUEST(const struct instruction_cost) costs; /* under LAUNCH_CYCLES */
    uint32_t data_address; /* the data goes from here to the top of local RAM */
    GUEST(const uint8_t) data;
    uint32_t
        sets_noc_counters; /* it has a CRADLE_CALL_NOC_COUNT or a CRADLE_CALL_NOC_CLEAR_TRIDS */
};

/* The coprocessor of a core that has a compute kernel. The plugin keeps what follows `dst` up to
 * date. */
struct launch_tensix {
    struct tensix_setup setup;
    uint32_t is_watched; /* set by a debugger, which then sees each batch of steps */
    GUEST(uint32_t) dst; /* DST_BYTES, here so that a debugger can read them */
    struct queue_state queues[CRADLE_TRISCS];
    struct dst_state dst_state; /* under LAUNCH_PRECISE */
};

/* Each part starts a page. The firmware fills local RAM. */
struct private_memory {
    GUEST(struct cradle_port) port;
    GUEST(uint8_t) local_ram;
};

/*
 * The threads of one hart have one page table, since QEMU flushes its TLB when that changes. It
 * maps this memory, and at a switch the plugin copies one thread's own out of it and the next one's
 * in.
 */
struct launch_window {
    struct private_memory memory;
    uint32_t local_ram_bytes;
    uint32_t resident; /* the RISC whose memory it holds, or NO_AGENT */
};

/* One thread: a RISC in use. */
struct launch_risc {
    uint32_t hart;
    uint32_t core;
    uint32_t kind; /* enum risc */
    uint32_t noc;  /* its own, or CRADLE_NOCS if it has none */
    uint32_t dynamic_noc;
    uint8_t trids[CRADLE_NOCS][CRADLE_COMMAND_BUFFERS]; /* that earlier launches left */
    GUEST(const struct launch_image) image;
    struct private_memory own;
    GUEST(struct launch_window) window; /* if it shares its hart */
    uint32_t local_ram_bytes;
    GUEST(struct launch_tensix) tensix; /* of a TRISC */
};

/* One built-in stand-in on one core. They come in the order of their cores. */
struct launch_stand_in {
    uint32_t verb;
    uint32_t core;
    uint32_t pages;
    uint32_t block;
    uint32_t from_cb; /* of a drain or a forward */
    uint32_t to_cb;   /* of a feed or a forward */
    struct cradle_cb_view from;
    struct cradle_cb_view to;
    uint32_t page_bytes;
    GUEST(struct launch_area) host_area; /* of its tensor, if it has one */
    uint32_t host_address;               /* of that tensor, in NODE_HOST */
    uint32_t host_offset;                /* of its own first page there */
    uint32_t host_stride;                /* 0 if it has no tensor */
    uint32_t fills_tensor; /* a feed into a tensor's own memory, which nothing need consume */
};

/* What a tensor takes up in every bank of its memory; nothing for a host tensor. */
struct launch_tensor {
    struct launch_area area; /* of no bytes for one in L1 */
    uint32_t is_dram;
    uint32_t start;
    uint32_t length;
};

/* When all is over, each run of pages that changed goes to `dump_path`, after one of these. */
struct dump_header {
    uint32_t address;
    uint32_t bytes;
};

struct launch {
    uint32_t flags;
    uint32_t seed;           /* 0 for the latest delivery and the plainest schedule */
    struct fault_set waived; /* those after which a RISC goes on */
    uint32_t risc_budget;    /* in millions of instructions, the engine's included */
    uint32_t chip_budget;    /* likewise */
    uint32_t stop_at_event;  /* a debugger sees each event from this index plus one; 0 for none */

    uint32_t l1_writable_base;
    uint32_t packet_bytes;
    uint32_t write_alignment;
    uint32_t increments_always_acknowledged;
    uint32_t inline_writes_hang; /* if aimed at L1 */

    uint32_t arena_end;
    GUEST(uint32_t) page_tables; /* NODE_TABLE_BYTES of zeros */
    GUEST(uint8_t) heap;
    uint32_t tables_end; /* from the next megapage to CRADLE_NODES_BASE there are only images */

    uint32_t hart_count;    /* in use, with the watchdog's */
    uint32_t machine_harts; /* QEMU may have more */
    uint32_t risc_count;
    uint32_t stand_in_count;
    uint32_t tensor_count;
    GUEST(const struct launch_risc) riscs;
    GUEST(const struct launch_stand_in) stand_ins;
    GUEST(struct launch_tensor) tensors;

    struct plugin_mailbox mailbox;
    struct tensix_exchange exchange;
    struct dma_exchange dma;
    uint32_t qemu_stays; /* the plugin clears it in a QEMU that cannot */

    char event_path[PATH_BYTES];
    char dump_path[PATH_BYTES];

    struct launch_node nodes[NODE_HOST];
    uint8_t routes[CRADLE_NOCS][TILE_COUNT]; /* the node at each tile, or NODE_NONE */
};
