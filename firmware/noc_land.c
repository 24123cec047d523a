/*
 * Landing: the moment at which a transfer takes its source and changes its destination.
 *
 * The NOC's one promise of order is kept here: a transfer never overtakes an earlier write or
 * increment on its path.
 */
#include "firmware/dma.h"
#include "firmware/events.h"
#include "firmware/multicast.h"
#include "firmware/noc_counts.h"
#include "firmware/random.h"
#include "firmware/scheduler.h"

enum { LANDED_WHEN_FULL = QUEUE_TRANSFERS - RING_REQUESTS };

/* The `count` transfers from serial number `first` on, but for those with any trait in `unwanted`.
 */
struct selection {
    uint32_t first;
    uint32_t count;
    uint32_t unwanted;
};

static const struct selection EVERYTHING = {0, UINT32_MAX, 0};

/* Nonzero if so, and without a branch. */
static PER_TRANSFER uint32_t left_out(struct selection selection, const struct transfer *transfer) {
    return (transfer->serial - selection.first >= selection.count) |
           (transfer->traits & selection.unwanted);
}

/* A short transfer may end where the mapped memory does, so nothing past its word is read. */
static PER_TRANSFER void log_landing(const struct thread *thread, const struct transfer *transfer,
                                     const uint8_t *destination) {
    if (!logging())
        return;
    const uint32_t *word = (const uint32_t *)((uint32_t)destination & -sizeof(uint32_t));
    const struct land_event event = {.serial = transfer->serial, .value = *word};
    SEND(EVENT_LAND, thread->agent, 0, &event);
}

static void apply_value(const struct transfer *transfer, uint8_t *to) {
    if (op_kind(transfer->op) == CRADLE_INCREMENT) {
        *(uint32_t *)to += transfer->from;
        return;
    }
    for (uint32_t byte = 0; byte < sizeof(uint32_t); byte++) {
        if (transfer->size >> byte & 1)
            to[byte] = (uint8_t)(transfer->from >> 8 * byte);
    }
}

static PER_TRANSFER void write_to_node(const struct transfer *transfer, uint32_t node,
                                       uint8_t *to) {
    if (likely(op_kind(transfer->op) == CRADLE_WRITE))
        dma_copy((uint32_t)to, transfer->from, transfer->size);
    else
        apply_value(transfer, to);
    if (node_is_core(node) && cores[node]) {
        cores[node]->arrivals++;
        scheduler_recheck(cores[node]);
    }
}

RARE static void land_multicast(const struct thread *thread, const struct transfer *transfer) {
    struct receivers receivers;
    uint8_t *to = NULL;
    multicast_receivers(thread, transfer->op, transfer->tile, &receivers);
    for (uint32_t i = 0; i < receivers.count; i++) {
        to = launch->nodes[receivers.nodes[i]].l1.memory + transfer->to;
        write_to_node(transfer, receivers.nodes[i], to);
    }
    if (to)
        log_landing(thread, transfer, to);
}

static PER_TRANSFER void land_write(struct thread *thread, const struct transfer *transfer) {
    uint32_t node = transfer_node(transfer);
    thread->noc.writes_to[node]--;
    if (unlikely(node == NODE_NONE)) {
        land_multicast(thread, transfer);
        return;
    }
    write_to_node(transfer, node, (uint8_t *)transfer->to);
    log_landing(thread, transfer, (const uint8_t *)transfer->to);
}

static bool goes_before(const struct transfer *write, const struct transfer *transfer) {
    return write->tile == transfer->tile &&
           (write->op ^ transfer->op) >> CRADLE_OP_NOC_SHIFT == 0 &&
           (int32_t)(write->serial - transfer->serial) < 0;
}

/* Lands those of the first `count` queued writes that `transfer` must follow; returns the rest. */
__attribute__((noinline)) static uint32_t clear_path(struct thread *thread, uint32_t count,
                                                     const struct transfer *transfer) {
    struct transfer *writes = thread->noc.writes.transfers;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (goes_before(&writes[i], transfer))
            land_write(thread, &writes[i]);
        else
            writes[kept++] = writes[i];
    }
    return kept;
}

OWN_PAGE static void land_selected_writes(struct thread *thread, struct selection selection) {
    struct queue *queue = &thread->noc.writes;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        const struct transfer *write = &queue->transfers[i];
        if (unlikely(left_out(selection, write))) {
            queue->transfers[kept++] = *write;
            continue;
        }
        if (unlikely(kept > 0))
            kept = clear_path(thread, kept, write);
        land_write(thread, write);
        scheduler_note_progress();
    }
    queue->count = kept;
}

/* The usual case: every read is wanted, none has a write to follow, and nobody steps. */
static PER_TRANSFER void land_all_reads(struct thread *thread) {
    struct queue *reads = &thread->noc.reads;
    dma_copy_all(reads->transfers, reads->count);
    reads->count = 0;
    reads->traits = 0;
    if (logging())
        SEND(EVENT_LAND, thread->agent, 0, &(struct land_event){.serial = EVERY_READ});
}

OWN_PAGE static void land_some_reads(struct thread *thread, struct selection selection) {
    struct noc_interface *noc = &thread->noc;
    uint32_t kept = 0;
    noc->reads.traits = 0;
    for (uint32_t i = 0; i < noc->reads.count; i++) {
        const struct transfer *read = &noc->reads.transfers[i];
        if (unlikely(left_out(selection, read))) {
            noc->reads.traits |= read->traits;
            noc->reads.transfers[kept++] = *read;
            continue;
        }
        if (unlikely(noc->writes_to[transfer_node(read)] > 0))
            noc->writes.count = clear_path(thread, noc->writes.count, read);
        dma_copy(read->to, read->from, read->size);
        log_landing(thread, read, (const uint8_t *)read->to);
    }
    noc->reads.count = kept;
}

OWN_PAGE static void land_selected_reads(struct thread *thread, struct selection selection) {
    struct noc_interface *noc = &thread->noc;
    if ((noc->reads.traits & selection.unwanted) | (selection.count ^ EVERYTHING.count) |
        noc->writes.count | (launch->flags & LAUNCH_PRECISE))
        land_some_reads(thread, selection);
    else
        land_all_reads(thread);
}

static PER_TRANSFER void land_selected(struct thread *thread, struct selection selection) {
    const uint32_t reads = traits_of(0, 1U << CLASS_READ, 0);
    const uint32_t others = traits_of(0, (1U << CLASS_COUNT) - 1, 0) & ~reads;
    if (thread->noc.reads.count > 0 && reads & ~selection.unwanted)
        land_selected_reads(thread, selection);
    if (thread->noc.writes.count > 0 && others & ~selection.unwanted)
        land_selected_writes(thread, selection);
}

/* A read may have brought the word that this RISC or its sibling waits for. */
void noc_land_reads(struct thread *thread) {
    if (thread->noc.reads.count == 0)
        return;
    land_selected_reads(thread, EVERYTHING);
    scheduler_recheck(thread->core);
}

void noc_land_writes(struct thread *thread) {
    land_selected_writes(thread, EVERYTHING);
}

static PER_TRANSFER struct selection awaited_selection(uint32_t noc, uint32_t classes,
                                                       uint32_t trid) {
    struct selection selection = EVERYTHING;
    selection.unwanted =
        ~traits_of(1U << noc, classes, trid_bits(trid)) & ((1U << TRAIT_NODE_SHIFT) - 1);
    return selection;
}

PER_TRANSFER void noc_land_awaited(struct thread *thread, uint32_t noc, uint32_t classes,
                                   uint32_t trid) {
    land_selected(thread, awaited_selection(noc, classes, trid));
}

static bool holds_selected(const struct queue *queue, struct selection selection) {
    for (uint32_t i = 0; i < queue->count; i++) {
        if (!left_out(selection, &queue->transfers[i]))
            return true;
    }
    return false;
}

bool noc_holds_awaited(const struct thread *thread, uint32_t noc, uint32_t classes, uint32_t trid) {
    struct selection selection = awaited_selection(noc, classes, trid);
    return holds_selected(&thread->noc.reads, selection) ||
           holds_selected(&thread->noc.writes, selection);
}

static uint32_t count_packets(const struct queue *queue, struct selection selection) {
    uint32_t packets = 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        const struct transfer *transfer = &queue->transfers[i];
        if (!left_out(selection, transfer))
            packets += packets_of(transfer->op, transfer->size);
    }
    return packets;
}

/* The last throttled read was not sent until the counter had fallen to half. */
static uint32_t throttle_limit(const struct noc_interface *noc, struct selection selection) {
    for (uint32_t i = noc->reads.count; i-- > 0;) {
        const struct transfer *read = &noc->reads.transfers[i];
        if (left_out(selection, read) || !(read->op & CRADLE_THROTTLED))
            continue;
        const struct selection since = {read->serial, UINT32_MAX / 2, selection.unwanted};
        return (CRADLE_MAX_TRID_PACKETS + 1) / 2 + count_packets(&noc->reads, since) +
               count_packets(&noc->writes, since);
    }
    return UINT32_MAX;
}

RARE uint32_t noc_packets_in_flight(const struct thread *thread, uint32_t noc, uint32_t classes,
                                    uint32_t trid) {
    struct selection selection = awaited_selection(noc, classes, trid);
    uint32_t packets = count_packets(&thread->noc.reads, selection) +
                       count_packets(&thread->noc.writes, selection);
    uint32_t limit = throttle_limit(&thread->noc, selection);
    return packets < limit ? packets : limit;
}

/* Serial numbers wrap round, so "before" means within half their range. */
static struct selection issued_before(uint32_t serial) {
    struct selection selection = EVERYTHING;
    selection.count = UINT32_MAX / 2;
    selection.first = serial - selection.count;
    return selection;
}

bool noc_land_polled(struct thread *thread) {
    bool any = thread->noc.reads.count > 0 || thread->noc.writes.count > 0;
    land_selected(thread, issued_before(thread->noc.issued_at_last_poll));
    thread->noc.issued_at_last_poll = thread->noc.issued;
    return any;
}

/* A random run of the transfers in flight, so that later ones can overtake earlier ones. */
void noc_land_some(struct thread *thread) {
    uint32_t in_flight = thread->noc.reads.count + thread->noc.writes.count;
    if (in_flight == 0)
        return;
    uint32_t pick = random_below(in_flight);
    const struct queue *reads = &thread->noc.reads;
    struct selection selection = EVERYTHING;
    selection.first = pick < reads->count
                          ? reads->transfers[pick].serial
                          : thread->noc.writes.transfers[pick - reads->count].serial;
    selection.count = 1 + random_below(in_flight);
    land_selected(thread, selection);
}

RARE void noc_make_room(struct thread *thread, struct queue *queue) {
    struct selection oldest = issued_before(queue->transfers[LANDED_WHEN_FULL].serial);
    if (queue == &thread->noc.reads)
        land_selected_reads(thread, oldest);
    else
        land_selected_writes(thread, oldest);
}
