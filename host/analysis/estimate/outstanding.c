#include "host/analysis/estimate/outstanding.h"

/* The CRADLE_AWAIT_* that waits for a packet to reach that stage, or 0. */
static uint32_t awaited_at(uint32_t op, enum packet_stage stage) {
    bool is_posted = op & CRADLE_POSTED;
    if (op_kind(op) == CRADLE_READ)
        return stage == PACKET_ANSWERED ? CRADLE_AWAIT_READS : 0;
    if (op_kind(op) == CRADLE_INCREMENT)
        return stage == PACKET_ANSWERED && !is_posted ? CRADLE_AWAIT_ATOMICS : 0;
    if (stage == PACKET_SENT)
        return is_posted ? CRADLE_AWAIT_POSTED_SENT : CRADLE_AWAIT_WRITES_SENT;
    return is_posted ? 0 : CRADLE_AWAIT_WRITES_ACKED;
}

/* By transaction id. NULL if no barrier waits for that stage. */
static struct packet_count *counts_of(struct outstanding *outstanding, uint32_t op,
                                      enum packet_stage stage) {
    uint32_t awaited = awaited_at(op, stage);
    return awaited ? outstanding->counts[op_noc(op)][__builtin_ctz(awaited)] : NULL;
}

void outstanding_add(struct outstanding *outstanding, const struct send_action *send) {
    for (enum packet_stage stage = 0; stage < PACKET_STAGES; stage++) {
        struct packet_count *counts = counts_of(outstanding, send->op, stage);
        if (counts) {
            counts[send->trid].count++;
            counts[ALL_IDS].count++;
        }
    }
}

static void remove_one(struct packet_count *packets, const struct packet *packet,
                       millicycles time) {
    packets->count--;
    if (time > packets->done_at)
        *packets =
            (struct packet_count){packets->count, (uint16_t)whole_cycles(packet->latency), time};
}

bool outstanding_remove(struct outstanding *outstanding, const struct packet *packet,
                        enum packet_stage stage, millicycles time) {
    const struct send_action *send = &packet->action->send;
    struct packet_count *counts = counts_of(outstanding, send->op, stage);
    if (!counts)
        return false;
    remove_one(&counts[send->trid], packet, time);
    remove_one(&counts[ALL_IDS], packet, time);
    return counts[send->trid].count == 0;
}

struct packet_count outstanding_at_barrier(const struct outstanding *outstanding,
                                           const struct barrier_action *barrier) {
    struct packet_count sum = {0};
    for (unsigned kind = 0; kind < AWAIT_KINDS; kind++) {
        if (!(barrier->awaited >> kind & 1))
            continue;
        const struct packet_count *packets =
            &outstanding->counts[barrier->noc][kind][MIN(barrier->trid, ALL_IDS)];
        sum.count += packets->count;
        if (packets->done_at > sum.done_at)
            sum = (struct packet_count){sum.count, packets->latency, packets->done_at};
    }
    return sum;
}
