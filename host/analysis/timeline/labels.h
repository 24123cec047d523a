/* What both kinds of trace, in instructions and in a card's time, call the same things. */
#pragma once

#include "host/analysis/stats/stats.h"
#include "host/analysis/timeline/records.h"
#include "host/launch/map.h"

#define LABEL_NOC_WAIT "NOC wait"
#define LABEL_BANK_WAIT "waits for a free source register"
#define LABEL_MAIL_WAIT "waits for mail"

const char *label_flow(enum flow_kind kind);
const char *label_channel_wait(enum tensix_channel channel);

/* These two are the caller's. */
char *label_buffer_wait(bool for_room, unsigned index);
char *label_word_wait(const struct launch_map *map, unsigned core, uint32_t address);

/* Names the track of a RISC, and its core. The numbers up to the next RISC's are free for it. */
struct trace_track label_risc(FILE *stream, const struct launch_map *map,
                              const struct agent *agent);

/* A record's details: the user's line at that site, if it has one. */
json_t *label_site(const struct agent *agent, uint32_t site);

/* Adds those of a transfer. */
void label_peer(json_t *details, const struct launch_map *map, uint32_t op, unsigned node,
                uint32_t bytes);
