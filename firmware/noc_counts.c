#include "firmware/noc_counts.h"

#include "abi/noc_registers.h"
#include "firmware/fault.h"
#include "firmware/noc_responses.h"

/* A card's registers go on from earlier programs, so a count that is assigned is wrong. */
enum { EARLIER_REQUESTS = 1000000 };

static void set_excess(struct noc_side *side, uint32_t counter, int32_t excess) {
    side->counts[counter].excess = excess;
    side->miscounted = (side->miscounted & ~(1U << counter)) | (uint32_t)(excess != 0) << counter;
}

static PER_TRANSFER void add(struct noc_side *side, const struct cradle_request *request,
                             enum cradle_noc_counter counter, uint32_t amount) {
    struct noc_count *count = &side->counts[counter];
    count->total += amount;
    if (likely(!(request->op & CRADLE_UNCOUNTED)))
        return;
    set_excess(side, counter, (int32_t)((uint32_t)count->excess - amount));
    count->sent_at = request->site;
}

PER_TRANSFER void noc_counts_add(struct thread *thread, const struct cradle_request *request,
                                 uint32_t count, uint32_t receivers) {
    struct noc_side *side = &thread->noc.sides[op_noc(request->op)];
    uint32_t packets = count * packets_of(request->op, request->size);
    enum transfer_class group = op_class(request->op);
    if (group == CLASS_READ) {
        add(side, request, CRADLE_READS_ISSUED, packets);
    } else if (group == CLASS_WRITE) {
        add(side, request, CRADLE_WRITES_ISSUED, packets);
        add(side, request, CRADLE_WRITES_ACKED, packets * receivers);
    } else if (group == CLASS_ATOMIC) {
        add(side, request, CRADLE_ATOMICS_ACKED, packets * receivers);
    } else if (op_kind(request->op) != CRADLE_INCREMENT) {
        add(side, request, CRADLE_POSTED_ISSUED, packets);
    }
}

/* The registers may not yet hold what the RISC has not waited for. */
RARE void noc_counts_take(struct thread *thread, uint32_t noc) {
    struct noc_side *side = &thread->noc.sides[noc];
    for (uint32_t counter = 0; counter < CRADLE_NOC_COUNTERS; counter++) {
        enum transfer_class group = __builtin_ctz(classes_awaited(1U << counter));
        struct noc_count *count = &side->counts[counter];
        uint32_t open = 0;
        if (counter == CRADLE_WRITES_ACKED && side->flushed_trids) {
            const struct open_transfers flushed = noc_responses_after_flush(thread, noc);
            open = flushed.count;
            count->sent_at = flushed.last_site;
        }
        for (uint32_t ids = side->open_trids[group]; ids; ids &= ids - 1) {
            open += side->open[group][__builtin_ctz(ids)].count;
            count->sent_at = side->open[group][__builtin_ctz(ids)].last_site;
        }
        set_excess(side, counter, -(int32_t)open);
        count->counted_at = thread->site;
    }
}

static int32_t excess_of(const struct thread *thread, uint32_t noc, uint32_t counter) {
    return thread ? thread->noc.sides[noc].counts[counter].excess : 0;
}

RARE bool noc_counts_lag(const struct thread *thread, uint32_t noc, uint32_t awaited) {
    const struct thread *sibling = noc_dynamic_sibling(thread);
    awaited &= sibling && sibling->state != THREAD_EXITED ? sibling->noc.sides[noc].miscounted : 0;
    for (; awaited; awaited &= awaited - 1) {
        uint32_t counter = (uint32_t)__builtin_ctz(awaited);
        if (excess_of(thread, noc, counter) == 0 && excess_of(sibling, noc, counter) > 0)
            return true;
    }
    return false;
}

static struct detail detail_of(const struct thread *keeper, uint32_t noc, uint32_t counter) {
    const struct noc_count *count = &keeper->noc.sides[noc].counts[counter];
    return DETAIL(counter * CRADLE_NOCS + noc, (uint32_t)count->excess, keeper->agent,
                  count->counted_at, count->sent_at);
}

static bool find_wrong_count(const struct thread *thread, uint32_t noc, uint32_t awaited,
                             struct detail *detail) {
    const struct thread *sibling = noc_dynamic_sibling(thread);
    for (uint32_t counter = 0; counter < CRADLE_NOC_COUNTERS; counter++) {
        int64_t own = excess_of(thread, noc, counter);
        if (awaited >> counter & 1 && own + excess_of(sibling, noc, counter) != 0) {
            *detail = detail_of(own ? thread : sibling, noc, counter);
            return true;
        }
    }
    return false;
}

RARE void noc_counts_check(struct thread *thread, uint32_t noc, uint32_t awaited) {
    struct detail detail;
    if (find_wrong_count(thread, noc, awaited, &detail))
        fault_here(thread, FAULT_NOC_MISCOUNTED, detail);
}

void noc_counts_report_wait(const struct thread *thread) {
    struct detail detail;
    if (find_wrong_count(thread, thread->wait.object, thread->wait.amount, &detail))
        fault_report(thread, FAULT_NOC_MISCOUNTED, detail);
}

/* In dedicated mode upstream's watcher looks at all but the writes' acknowledgements. */
void noc_counts_report_at_exit(const struct thread *thread, uint32_t noc) {
    const struct noc_side *side = &thread->noc.sides[noc];
    uint32_t wrong =
        side->miscounted & (thread->risc->dynamic_noc ? ~0U : ~(uint32_t)CRADLE_AWAIT_WRITES_ACKED);
    if (!wrong || side->foreign)
        return;
    uint32_t counter = (uint32_t)__builtin_ctz(wrong);
    const struct noc_count *count = &side->counts[counter];
    uint32_t site = count->excess < 0 && count->sent_at ? count->sent_at : count->counted_at;
    fault_report_at(thread->agent, site, FAULT_MISCOUNTED_AT_EXIT, detail_of(thread, noc, counter));
}

struct counter_place {
    struct noc_side *side;
    uint32_t counter;
    uint32_t start;
    bool is_heeded; /* the barriers of the RISC's mode go by it */
};

/* In dynamic mode a card's firmware gives the earlier requests of NOC 0 to BRISC, and those of NOC
 * 1 to NCRISC. */
static uint32_t count_at_start(const struct thread *thread, uint32_t noc) {
    bool is_siblings =
        thread->risc->dynamic_noc && (noc == 0) != (thread->risc->kind == RISC_BRISC);
    return is_siblings ? 0 : EARLIER_REQUESTS;
}

static bool locate(struct thread *thread, uint32_t address, struct counter_place *place) {
    uint32_t word = (address - CRADLE_NOC_COUNTER(0, 0, 0)) / sizeof(uint32_t);
    uint32_t dynamic = word / CRADLE_NOCS / CRADLE_NOC_COUNTERS;
    *place = (struct counter_place){
        &thread->noc.sides[word % CRADLE_NOCS], word / CRADLE_NOCS % CRADLE_NOC_COUNTERS,
        count_at_start(thread, word % CRADLE_NOCS), dynamic == thread->risc->dynamic_noc};
    return dynamic <= 1;
}

bool noc_counts_load(struct thread *thread, uint32_t address, uint32_t *value) {
    struct counter_place place;
    if (!locate(thread, address, &place))
        return false;
    const struct noc_count *count = &place.side->counts[place.counter];
    *value = place.is_heeded ? place.start + count->total + (uint32_t)count->excess
                             : count->of_other_mode;
    return true;
}

bool noc_counts_store(struct thread *thread, uint32_t address, uint32_t value) {
    struct counter_place place;
    if (!locate(thread, address, &place))
        return false;
    struct noc_count *count = &place.side->counts[place.counter];
    count->counted_at = thread->site;
    if (place.is_heeded)
        set_excess(place.side, place.counter, (int32_t)(value - place.start - count->total));
    else
        count->of_other_mode = value;
    return true;
}
