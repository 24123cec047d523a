#include "firmware/noc_counts.h"

#include "abi/noc_registers.h"
#include "firmware/fault.h"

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
        for (uint32_t ids = side->open_trids[group]; ids; ids &= ids - 1) {
            open += side->open[group][__builtin_ctz(ids)].count;
            count->sent_at = side->open[group][__builtin_ctz(ids)].last_site;
        }
        set_excess(side, counter, -(int32_t)open);
        count->counted_at = thread->site;
    }
}

struct counter_place {
    struct noc_side *side;
    uint32_t counter;
    bool is_heeded; /* the barriers of the RISC's mode go by it */
};

static bool locate(struct thread *thread, uint32_t address, struct counter_place *place) {
    uint32_t word = (address - CRADLE_NOC_COUNTER(0, 0, 0)) / sizeof(uint32_t);
    uint32_t dynamic = word / CRADLE_NOCS / CRADLE_NOC_COUNTERS;
    *place = (struct counter_place){&thread->noc.sides[word % CRADLE_NOCS],
                                    word / CRADLE_NOCS % CRADLE_NOC_COUNTERS,
                                    dynamic == thread->risc->dynamic_noc};
    return dynamic <= 1;
}

bool noc_counts_load(struct thread *thread, uint32_t address, uint32_t *value) {
    struct counter_place place;
    if (!locate(thread, address, &place))
        return false;
    const struct noc_count *count = &place.side->counts[place.counter];
    *value = place.is_heeded ? count->total + (uint32_t)count->excess : count->of_other_mode;
    return true;
}

bool noc_counts_store(struct thread *thread, uint32_t address, uint32_t value) {
    struct counter_place place;
    if (!locate(thread, address, &place))
        return false;
    struct noc_count *count = &place.side->counts[place.counter];
    count->counted_at = thread->site;
    if (place.is_heeded)
        set_excess(place.side, place.counter, (int32_t)(value - count->total));
    else
        count->of_other_mode = value;
    return true;
}
