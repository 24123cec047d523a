/* Barriers, flushes and their polls; and what a RISC leaves open by skipping them. */
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/noc_counts.h"
#include "firmware/noc_registers.h"
#include "firmware/noc_responses.h"
#include "firmware/wait.h"

PER_TRANSFER void noc_note_open(struct thread *thread, const struct cradle_request *request,
                                uint32_t trid, uint32_t count) {
    struct noc_side *side = &thread->noc.sides[op_noc(request->op)];
    enum transfer_class group = op_class(request->op);
    side->open_trids[group] |= 1U << trid;
    side->open[group][trid].count += count;
    side->open[group][trid].last_site = request->site;
    thread->noc.size_bound |= request->size;
}

static PER_TRANSFER void close_transfers(struct noc_side *side, uint32_t classes, uint32_t trids) {
    for (; classes; classes &= classes - 1) {
        int group = __builtin_ctz(classes);
        for (uint32_t ids = side->open_trids[group] & trids; ids; ids &= ids - 1)
            side->open[group][__builtin_ctz(ids)].count = 0;
        side->open_trids[group] &= ~trids;
    }
}

RARE static void report_overflow(struct thread *thread, struct awaited awaited, uint32_t packets) {
    const struct noc_side *side = &thread->noc.sides[awaited.noc];
    const struct open_transfers *most = &side->open[CLASS_READ][awaited.trid];
    for (uint32_t group = CLASS_WRITE; group < CLASS_COUNT; group++) {
        if (group != CLASS_POSTED && side->open[group][awaited.trid].count > most->count)
            most = &side->open[group][awaited.trid];
    }
    fault_here(thread, FAULT_TRID_OVERFLOW, DETAIL(awaited.trid, packets, most->last_site));
}

/* A counter that has wrapped passes through 0 too early. Only a wait for that id looks at it. */
RARE static void check_trid_counter(struct thread *thread, struct awaited awaited) {
    if (awaited.what & CRADLE_AWAIT_WRITES_SENT)
        return; /* a flush reads another counter */
    uint32_t packets =
        noc_packets_in_flight(thread, awaited.noc, classes_awaited(awaited.what), awaited.trid);
    if (unlikely(packets > CRADLE_MAX_TRID_PACKETS))
        report_overflow(thread, awaited, packets);
}

/* Spares nearly every wait the count. */
static PER_TRANSFER bool may_overflow(const struct noc_interface *noc) {
    uint32_t most_packets_each = noc->size_bound / launch->packet_bytes + 1;
    return (noc->reads.count + noc->writes.count) * most_packets_each > CRADLE_MAX_TRID_PACKETS;
}

/* An untagged wait compares the RISC's count with a register that all of the NOC's users move. */
RARE static void report_uncounted(struct thread *thread, uint32_t noc) {
    fault_here(thread, FAULT_NOC_NOT_COUNTED, DETAIL(noc));
}

RARE void noc_take_counts(struct thread *thread, uint32_t noc, bool dynamic) {
    if (noc >= CRADLE_NOCS)
        fault_here(thread, FAULT_NO_SUCH_NOC, DETAIL(noc));
    if (noc >= CRADLE_NOCS || dynamic != thread->risc->dynamic_noc || noc_is_siblings(thread, noc))
        return;
    thread->noc.sides[noc].uncounted = false;
    noc_counts_take(thread, noc);
}

RARE static void check_counts(struct thread *thread, struct awaited awaited) {
    if (noc_counts_lag(thread, awaited.noc, awaited.what))
        wait_until_over(thread,
                        (struct sync_call){CRADLE_CALL_NOC_WAIT, awaited.noc, awaited.what});
    noc_counts_check(thread, awaited.noc, awaited.what);
}

static PER_TRANSFER bool check_awaited(struct thread *thread, struct awaited awaited) {
    bool noc_exists = awaited.noc < CRADLE_NOCS;
    if (likely(noc_exists && awaited.trid == CRADLE_ANY_TRID)) {
        if (unlikely(thread->noc.sides[awaited.noc].uncounted))
            report_uncounted(thread, awaited.noc);
        else if (unlikely(thread->noc.sides[awaited.noc].miscounted | thread->risc->dynamic_noc))
            check_counts(thread, awaited);
        return true;
    }
    if (noc_exists && awaited.trid < CRADLE_TRANSACTION_IDS) {
        if (unlikely(may_overflow(&thread->noc)))
            check_trid_counter(thread, awaited);
        return true;
    }
    fault_here(thread, noc_exists ? FAULT_NO_SUCH_TRID : FAULT_NO_SUCH_NOC,
               DETAIL(noc_exists ? awaited.trid : awaited.noc));
    return false;
}

static PER_TRANSFER void complete(struct thread *thread, struct awaited awaited) {
    uint32_t classes = classes_awaited(awaited.what);
    noc_land_awaited(thread, awaited.noc, classes, awaited.trid);
    struct noc_side *side = &thread->noc.sides[awaited.noc];
    /* An increment's acknowledgement also answers the writes ahead of it on its path. */
    if (unlikely(classes & 1U << CLASS_ATOMIC) && side->open_trids[CLASS_ATOMIC])
        noc_note_reply(thread);
    close_transfers(side, classes, trid_bits(awaited.trid));
}

/* In dynamic mode the RISCs of a core count their transfers together. */
RARE static void follow_responses(struct thread *thread, struct awaited awaited) {
    struct thread *sibling = noc_dynamic_sibling(thread);
    if (sibling && awaited.trid == CRADLE_ANY_TRID)
        noc_land_awaited(sibling, awaited.noc, classes_awaited(awaited.what), awaited.trid);
    noc_responses_note_wait(thread, awaited);
}

PER_TRANSFER void noc_wait(struct thread *thread, struct awaited awaited) {
    if (!check_awaited(thread, awaited))
        return;
    if (unlikely(thread->noc.follows_responses))
        follow_responses(thread, awaited);
    complete(thread, awaited);
    if (logging()) {
        const struct noc_wait_event event = {
            .noc = awaited.noc, .awaited = awaited.what, .trid = awaited.trid};
        SEND(EVENT_NOC_WAIT, thread->agent, thread->site, &event);
    }
}

RARE bool noc_poll(struct thread *thread, struct awaited awaited) {
    if (awaited.noc < CRADLE_NOCS && awaited.trid == CRADLE_ANY_TRID &&
        noc_counts_lag(thread, awaited.noc, awaited.what))
        return false;
    if (check_awaited(thread, awaited) &&
        noc_holds_awaited(thread, awaited.noc, classes_awaited(awaited.what), awaited.trid))
        return false;
    noc_wait(thread, awaited);
    return true;
}

/*
 * A kernel need not wait for a signal that has been answered. Whether this arrival is the answer
 * cannot be known here, so it is assumed to be.
 */
void noc_note_reply(struct thread *thread) {
    for (uint32_t noc = 0; noc < CRADLE_NOCS; noc++) {
        struct noc_side *side = &thread->noc.sides[noc];
        side->flushed_trids = 0;
        for (uint32_t group = CLASS_WRITE; group < CLASS_COUNT; group++) {
            if (side->open_trids[group] &&
                !noc_holds_awaited(thread, noc, 1U << group, CRADLE_ANY_TRID))
                close_transfers(side, 1U << group, ALL_TRIDS);
        }
    }
}

static void report_open_on(struct thread *thread, uint32_t noc) {
    static const enum fault FAULTS[CLASS_COUNT] = {
        [CLASS_READ] = FAULT_OPEN_READS,
        [CLASS_WRITE] = FAULT_OPEN_WRITES,
        [CLASS_POSTED] = FAULT_OPEN_WRITES,
        [CLASS_ATOMIC] = FAULT_OPEN_INCREMENTS,
    };
    const struct noc_side *side = &thread->noc.sides[noc];
    if (side->chain.op & CRADLE_LINKED)
        fault_report_at(thread->agent, side->chain.site, FAULT_CHAIN_OPEN, NO_DETAIL);
    for (uint32_t group = 0; group < CLASS_COUNT; group++) {
        for (uint32_t ids = side->open_trids[group]; ids; ids &= ids - 1) {
            uint32_t trid = (uint32_t)__builtin_ctz(ids);
            const struct open_transfers *open = &side->open[group][trid];
            fault_report_at(thread->agent, open->last_site, FAULTS[group],
                            DETAIL(noc, open->count, trid));
        }
    }
}

/* A card's firmware does not clear the ids, so the host passes them on to the next launch. */
static void report_trids_on(const struct thread *thread, uint32_t noc) {
    for (uint32_t i = 0; i < CRADLE_COMMAND_BUFFERS; i++) {
        const struct command_buffer *buffer = &thread->noc.sides[noc].buffers[i];
        if (i != CRADLE_READ_BUFFER && buffer->trid_at &&
            (buffer->trid || thread->risc->trids[noc][i]))
            fault_report_at(thread->agent, buffer->trid_at, FAULT_TRID_LEFT,
                            DETAIL(noc, i, buffer->trid));
    }
}

/* What the two RISCs of a core leave together is known only when the second returns. */
static void report_dynamic_core(const struct thread *thread, uint32_t noc) {
    const struct thread *sibling = noc_dynamic_sibling(thread);
    if (sibling && sibling->state != THREAD_EXITED)
        return;
    noc_responses_report_at_exit(thread, noc);
    if (!sibling)
        return;
    noc_responses_report_at_exit(sibling, noc);
    noc_registers_report_shared(thread, sibling, noc);
    noc_registers_report_shared(sibling, thread, noc);
}

void noc_report_open(struct thread *thread) {
    for (uint32_t noc = 0; noc < CRADLE_NOCS; noc++) {
        report_open_on(thread, noc);
        report_trids_on(thread, noc);
        noc_registers_report_at_exit(thread, noc);
        noc_counts_report_at_exit(thread, noc);
        if (thread->risc->dynamic_noc)
            report_dynamic_core(thread, noc);
    }
}
