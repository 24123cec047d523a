/*
 * What QEMU's plugin (qemu/plugin/) shares with the host and the firmware.
 *
 * Under LAUNCH_WATCH the plugin logs a kernel's loads, stores and calls, each with the head that
 * its ring then had. The firmware fetches them when it has processed the ring that far, and so they
 * take their place among its own events.
 */
#pragma once

#include "abi/guest.h"
#include "abi/rv32.h"
#include "abi/tensix.h"

/*
 * The firmware calls the plugin with `slti zero, zero, DOORBELL`, a hint that does nothing else.
 * That costs QEMU far less than a jump would.
 */
enum doorbell {
    DOORBELL_START,    /* a launch begins: the plugin forgets any earlier one */
    DOORBELL_IDLE,     /* it returns when the memory is that of the next launch */
    DOORBELL_LOG,      /* struct plugin_mailbox */
    DOORBELL_CYCLES,   /* it appends an EVENT_CYCLES to the unsent events */
    DOORBELL_WINDOW,   /* the running RISC becomes resident: struct launch_window */
    DOORBELL_TENSIX,   /* struct tensix_exchange */
    DOORBELL_COPY,     /* struct dma_exchange: `bytes` from `from` to `to` */
    DOORBELL_COPY_ALL, /* `count` `transfers` */
    DOORBELL_POISON,   /* `bytes` at `to` */
    DOORBELL_DISCARD,  /* `bytes` at `to` have been dumped, and are not read again */
    DOORBELL_BURST,    /* `burst`; the answer is `count` */
    DOORBELLS,
};
enum { DOORBELL_INSTRUCTION = 0x2013, DOORBELL_SHIFT = 20 };

/* What is logged of one instruction of an image. The host works it out. */
enum instruction_role {
    ROLE_NONE,
    ROLE_LOAD,
    ROLE_STORE,
    ROLE_COPY, /* a store of what a load has just fetched */
    ROLE_ATOMIC,
    ROLE_CALL,
    ROLE_RETURN,
    ROLE_POLL, /* the load of a spin loop; the guest's copy of it has OP_POLL */
};

/*
 * No plugin can read registers in every version of QEMU, and a poll cannot be judged without them.
 * With this opcode, which RISC-V leaves free, the load traps and the firmware carries it out.
 */
enum { OP_POLL = 0x0B };

static inline bool is_plain_or_polled_load(uint32_t word) {
    return rv32_opcode(word) == OP_LOAD || (uint32_t)rv32_opcode(word) == OP_POLL;
}

/*
 * QEMU's `cycle` and `instret` run on from launch to launch. So in the guest's copy of a kernel a
 * read of either has this opcode, also a free one, and the firmware answers with the wall clock.
 */
enum { OP_COUNTER = 0x2B, COUNTER_UPPER_HALF = 1 << 27 };

/* `opcode` is OP_SYSTEM or OP_COUNTER. */
static inline bool reads_counter(uint32_t word, uint32_t opcode) {
    return (word & 0xF7DFF07FU) == (0xC0002000U | opcode);
}

/* What one instruction of an image would take on the card. The host works it out. */
struct instruction_cost {
    uint8_t cycles;
    uint8_t more_in_l1; /* if its access goes there */
    uint8_t posts;      /* it is the store that advances the ring's head */
};

enum { PLUGIN_BATCH_EVENTS = 512, PLUGIN_BATCH_SAMPLES = 300 };
#define PLUGIN_MAGIC 0x43524144U

/*
 * At DOORBELL_LOG the plugin appends its oldest events, which all have the head `pending_at`, to
 * the firmware's unsent ones. Each is as long as struct access_event.
 */
struct plugin_mailbox {
    uint32_t magic;   /* from the host, so that the plugin can tell that it has found the RAM */
    uint32_t running; /* the RISC whose turn it is */
    uint32_t started; /* set by the plugin, so that the firmware can tell that it is there */
    GUEST(uint32_t) unsent_events;
    GUEST(uint32_t) unsent_words;
    uint32_t pending_at; /* 0 if the log is empty; the firmware may empty it so */
    uint32_t appended;   /* how many, at the last doorbell */
};

enum { PLUGIN_BATCH_STEPS = 768 };

enum tensix_request {
    TENSIX_POST,       /* the commands from `next` to `end`; it stops after one that has faults */
    TENSIX_END_THREAD, /* the kernel has returned */
    /*
     * The queues run up to a step that the firmware must act on. Under LAUNCH_LOG each step is
     * appended to the unsent events.
     */
    TENSIX_RUN,
};

/* A request of the running TRISC to its coprocessor, which the plugin answers at the doorbell. */
struct tensix_exchange {
    uint32_t request;
    GUEST(const struct cradle_command) next; /* the plugin advances it */
    GUEST(const struct cradle_command) end;

    uint32_t fault_count;
    struct tensix_fault faults[FAULTS_PER_COMMAND];
    uint32_t step_count;
    uint32_t cost; /* of those steps, in instructions that would take as long */
    struct tensix_step last_step;
};
