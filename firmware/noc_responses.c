#include "firmware/noc_responses.h"

#include "firmware/fault.h"

enum { RESPONSE_CLASSES = 1 << CLASS_READ | 1 << CLASS_WRITE | 1 << CLASS_ATOMIC };

static void note_flush(struct noc_side *side, uint32_t trids) {
    for (trids &= side->open_trids[CLASS_WRITE]; trids; trids &= trids - 1) {
        uint32_t trid = (uint32_t)__builtin_ctz(trids);
        struct open_transfers writes = side->open[CLASS_WRITE][trid];
        if (side->flushed_trids >> trid & 1)
            writes.count += side->flushed[trid].count;
        side->flushed[trid] = writes;
        side->flushed_trids |= 1U << trid;
    }
}

/* A core's RISCs share its NOCs' counters, so in dynamic mode a wait is for the other's too. */
RARE void noc_responses_note_wait(struct thread *thread, struct awaited awaited) {
    struct noc_side *side = &thread->noc.sides[awaited.noc];
    struct thread *sibling = noc_dynamic_sibling(thread);
    uint32_t trids = trid_bits(awaited.trid);
    if (!(awaited.what & CRADLE_AWAIT_WRITES_ACKED)) {
        note_flush(side, awaited.what & CRADLE_AWAIT_WRITES_SENT ? trids : 0);
        return;
    }
    side->flushed_trids &= ~trids;
    if (sibling)
        sibling->noc.sides[awaited.noc].flushed_trids &= ~trids;
    if (awaited.trid != CRADLE_ANY_TRID && side->early_clears[awaited.trid].at) {
        const struct early_clear *clear = &side->early_clears[awaited.trid];
        fault_here(thread, FAULT_TRID_CLEARED,
                   DETAIL(awaited.trid, clear->by, clear->at, clear->sender, clear->sent_at));
    }
}

struct open_transfers noc_responses_after_flush(const struct thread *thread, uint32_t noc) {
    const struct noc_side *side = &thread->noc.sides[noc];
    struct open_transfers all = {0};
    for (uint32_t trids = side->flushed_trids; trids; trids &= trids - 1) {
        all.count += side->flushed[__builtin_ctz(trids)].count;
        all.last_site = side->flushed[__builtin_ctz(trids)].last_site;
    }
    return all;
}

/* The site of a request with that id whose response the RISC has not waited for, or 0. */
static uint32_t unanswered_site(const struct thread *thread, uint32_t noc, uint32_t trid,
                                uint32_t classes) {
    const struct noc_side *side = &thread->noc.sides[noc];
    for (uint32_t group = 0; group < CLASS_COUNT; group++) {
        if (classes >> group & side->open_trids[group] >> trid & 1)
            return side->open[group][trid].last_site;
    }
    return side->flushed_trids >> trid & 1 ? side->flushed[trid].last_site : 0;
}

/* Of the other RISC's open requests, this one's waits may have covered those that have landed. */
static struct early_clear clear_of(const struct thread *thread, uint32_t noc, uint32_t trid) {
    const struct thread *sender = thread, *sibling = noc_dynamic_sibling(thread);
    uint32_t site = unanswered_site(thread, noc, trid, RESPONSE_CLASSES);
    if (!site && sibling) {
        bool in_flight = noc_holds_awaited(sibling, noc, RESPONSE_CLASSES, trid);
        site = unanswered_site(sibling, noc, trid, in_flight ? RESPONSE_CLASSES : 0);
        sender = sibling;
    }
    return (struct early_clear){thread->agent, site ? thread->site : 0, sender->agent, site};
}

RARE void noc_responses_clear_trids(struct thread *thread, uint32_t noc, uint32_t trids) {
    if (noc >= CRADLE_NOCS) {
        fault_here(thread, FAULT_NO_SUCH_NOC, DETAIL(noc));
        return;
    }
    struct thread *sibling = noc_dynamic_sibling(thread);
    for (trids &= ALL_TRIDS; trids; trids &= trids - 1) {
        uint32_t trid = (uint32_t)__builtin_ctz(trids);
        const struct early_clear clear = clear_of(thread, noc, trid);
        thread->noc.sides[noc].early_clears[trid] = clear;
        if (sibling)
            sibling->noc.sides[noc].early_clears[trid] = clear;
    }
}

void noc_responses_report_at_exit(const struct thread *thread, uint32_t noc) {
    struct open_transfers writes = noc_responses_after_flush(thread, noc);
    if (writes.count)
        fault_report_at(thread->agent, writes.last_site, FAULT_UNACKED_AT_EXIT,
                        DETAIL(noc, writes.count));
}
