/* A RISC's counts of the packets that a barrier would wait for. */
#pragma once

#include "host/analysis/estimate/network.h"

enum packet_stage { PACKET_SENT /* its data has left L1 */, PACKET_ANSWERED, PACKET_STAGES };

struct packet_count {
    uint32_t count;
    uint16_t latency;    /* of the last to be done, in cycles: its round trip with no traffic */
    millicycles done_at; /* that one; it may be later than now */
};

enum { AWAIT_KINDS = 5, ALL_IDS = CRADLE_TRANSACTION_IDS };
_Static_assert(CRADLE_AWAIT_ATOMICS == 1 << (AWAIT_KINDS - 1), "the last");

/* For each bit of CRADLE_AWAIT_*: by transaction id, and in all. A zeroed one has none. */
struct outstanding {
    struct packet_count counts[CRADLE_NOCS][AWAIT_KINDS][ALL_IDS + 1];
};

/* One packet of that transfer. */
void outstanding_add(struct outstanding *outstanding, const struct send_action *send);

/* The packet reaches that stage at that time. Returns whether that may end a barrier. */
bool outstanding_remove(struct outstanding *outstanding, const struct packet *packet,
                        enum packet_stage stage, millicycles time);

/* The sum of those that it waits for. */
struct packet_count outstanding_at_barrier(const struct outstanding *outstanding,
                                           const struct barrier_action *barrier);
