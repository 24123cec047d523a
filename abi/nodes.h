/*
 * Names that the host and the firmware share for the parts of a chip.
 *
 * A node is a memory with addresses of its own. A core's node is its index, y * grid width + x.
 * An agent is whatever acts on memory: first every RISC in use, then every built-in stand-in on
 * each of its cores. A RISC in use is a thread: an image, registers, local RAM, a port and a ring.
 * Its number says nothing of the QEMU hart that runs it.
 */
#pragma once

#include "abi/port.h"

enum {
    NODE_FIRST_DRAM = CRADLE_MAX_CORES,
    NODE_HOST = NODE_FIRST_DRAM + CRADLE_MAX_DRAM_BANKS, /* tensors that only stand-ins reach */
    NODE_COUNT,
    NODE_NONE = 0xFF,
};

/* The TRISCs are in the order of enum cradle_trisc. */
enum risc {
    RISC_BRISC,
    RISC_NCRISC,
    RISC_TRISC0,
    RISC_TRISC1,
    RISC_TRISC2,
    RISC_STAND_IN,
    RISCS_PER_CORE,
};

static inline int risc_is_trisc(enum risc risc) {
    return risc >= RISC_TRISC0 && risc <= RISC_TRISC2;
}

/* Which of the three threads a TRISC runs: an enum cradle_trisc. */
static inline unsigned risc_trisc(enum risc risc) {
    return risc - RISC_TRISC0;
}

static inline int risc_has_noc(enum risc risc) {
    return risc <= RISC_NCRISC;
}

/* CRADLE_MAILBOXES for a RISC that has none. */
static inline enum cradle_mailbox risc_mailbox(enum risc risc) {
    if (risc_is_trisc(risc))
        return (enum cradle_mailbox)(CRADLE_MAILBOX_UNPACK + risc_trisc(risc));
    return risc == RISC_BRISC ? CRADLE_MAILBOX_BRISC : CRADLE_MAILBOXES;
}

static inline enum risc mailbox_risc(enum cradle_mailbox mailbox) {
    return mailbox == CRADLE_MAILBOX_BRISC
               ? RISC_BRISC
               : (enum risc)(RISC_TRISC0 + mailbox - CRADLE_MAILBOX_UNPACK);
}

/* That a RISC may have unread. The mailboxes hold four, and buffers of an unpublished depth more.
 */
enum { OUTBOX_WORDS = 8 };

/* Initialises a table by enum risc. With a new RISC, no table compiles until it has its entry. */
#define PER_RISC(brisc, ncrisc, trisc0, trisc1, trisc2, stand_in)                                  \
    { brisc, ncrisc, trisc0, trisc1, trisc2, stand_in }
_Static_assert(sizeof((char[])PER_RISC(0, 0, 0, 0, 0, 0)) == RISCS_PER_CORE, "one for each RISC");

enum { MAX_RISCS = CRADLE_MAX_CORES * RISCS_PER_CORE };

enum stand_in_verb { STAND_IN_FEED, STAND_IN_DRAIN, STAND_IN_FORWARD };

/* A stand-in's page count when it takes whatever comes. */
#define UNCOUNTED_PAGES 0xFFFFFFFFU

static inline int node_is_core(unsigned node) {
    return node < NODE_FIRST_DRAM;
}
