/*
 * The running RISC's accesses and calls, from its last entry into the engine until the firmware
 * fetches them (abi/plugin.h). The entries since its last transfer are open: runs.h may still add
 * accesses to them.
 */
#pragma once

#include "abi/events.h"
#include "host/base/list.h"
#include "qemu/plugin/plugin.h"

struct watched_risc {
    uint32_t number;
    const uint32_t *head; /* of its ring */
    const uint8_t *l1;
    uint32_t semaphores; /* their address in L1 */
    uint32_t call_chain; /* a hash of the calls that it is in */
};

struct log_entry {
    struct access_event event;
    uint32_t head;
    uint32_t last; /* the address of its last access */
};

struct log_entry_list LIST_OF(struct log_entry);

/* Entries are numbered from 1 through the whole launch. */
extern struct access_log {
    struct log_entry_list entries;
    uint64_t first; /* the number of entries.items[0] */
    uint64_t first_open;
    uint32_t open_head;
} access_log;

void log_open(void);

/* Nothing may join an entry that is there now. */
void log_close_entries(const struct watched_risc *risc);

/* Whether the RISC has posted a transfer or entered the engine since the last access. */
static inline bool log_must_close(const struct watched_risc *risc) {
    return G_UNLIKELY(*risc->head != access_log.open_head || !launch->mailbox.pending_at);
}

/* The entry of that number, if it is open. Heed log_must_close() first. */
static inline struct log_entry *log_entry_if_open(uint64_t number) {
    return number >= access_log.first_open ? &access_log.entries.items[number - access_log.first]
                                           : NULL;
}

static inline struct log_entry *log_open_entry(const struct watched_risc *risc, uint64_t number) {
    if (log_must_close(risc))
        log_close_entries(risc);
    return log_entry_if_open(number);
}

static inline uint64_t log_last_number(void) {
    return access_log.first + access_log.entries.count - 1;
}

/* A new last entry with its header and address, or NULL if a very long log has it already. */
struct log_entry *log_add_access(const struct watched_risc *risc, uint32_t pc, uint32_t address);

void log_enter(const struct watched_risc *risc, uint32_t pc);
void log_leave(const struct watched_risc *risc, uint32_t pc);

/* At DOORBELL_LOG. */
void log_hand_over(void);

/*
 * After a store to `address` that may have broken the firmware: sends the host all that is not yet
 * sent, and ends QEMU.
 */
_Noreturn void log_end_launch(uint32_t address);
