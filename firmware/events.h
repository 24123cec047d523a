/* Sends events and dumps to the host, by semihosting. abi/events.h has the format. */
#pragma once

#include "firmware/chip.h"

void events_open(void);

/* Sends `event`, a whole structure of abi/events.h whose header is left to this function. */
#define SEND(type, agent, site, event) events_send(type, agent, site, event, sizeof *(event), 0, 0)

void events_send(enum event_type type, uint32_t agent, uint32_t site, const void *event,
                 uint32_t bytes, const void *payload, uint32_t payload_bytes);

/* Sends an event that is nothing but its header. */
void events_mark(enum event_type type, uint32_t agent, uint32_t site);

/* Sends the oldest events of the plugin's log (abi/plugin.h). */
void events_fetch_from_plugin(void);

/* For many events at once: room for a ring's worth at most, and then how many were put there. */
void *events_reserve(uint32_t bytes);
void events_commit(uint32_t count, uint32_t bytes_each);

static inline struct event event_header(enum event_type type, uint32_t agent, uint32_t site,
                                        uint32_t bytes) {
    return (struct event){
        .type = type, .agent = agent, .words = bytes / sizeof(uint32_t), .site = site};
}

/* Events are buffered until this, or until there are many. */
void events_flush(void);

/* Writes the dumps and the last event. Ends QEMU, unless that stays for another launch. */
_Noreturn void events_close(void);

/* Does nothing. A debugger breaks here: at each fault that stops a RISC, and at a hang. */
void debugger_stop(uint32_t agent);

/* Likewise, after an event that it has asked to see. */
void debugger_see_event(void);
