/* NOC transfers, which touch both their ends from the moment of issue. */
#include "host/analysis/sanitize/chains.h"
#include "host/analysis/sanitize/fetched.h"
#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/signals.h"
#include "host/analysis/sanitize/wording.h"

enum { WORD_ENABLES = 0xF };

static enum action action_of(uint32_t op) {
    switch (op_kind(op)) {
    case CRADLE_READ:
        return ACTION_READ;
    case CRADLE_WRITE:
        return ACTION_WRITE;
    case CRADLE_INLINE_WRITE:
        return ACTION_INLINE_WRITE;
    default:
        return ACTION_INCREMENT;
    }
}

static struct noc_route route_of(const struct issue_event *issue, const struct board *board,
                                 unsigned core) {
    bool always_acknowledged =
        action_of(issue->op) == ACTION_INCREMENT && board->increments_always_acknowledged;
    return (struct noc_route){.noc = op_noc(issue->op),
                              .vc = op_vc(issue->op),
                              .node = issue->node,
                              .trid = issue->trid,
                              .posted = issue->op & CRADLE_POSTED && !always_acknowledged,
                              .multicast = issue->op & CRADLE_MULTICAST,
                              .loopback = issue->op & CRADLE_MULTICAST && issue->node == core};
}

static void set_ends(struct access *access, const struct issue_event *issue, unsigned core) {
    bool inward = access->action == ACTION_READ;
    access->from_node = (uint8_t)(inward ? issue->node : core);
    access->from = inward ? issue->remote : issue->local;
    access->to_node = (uint8_t)(inward ? core : issue->node);
    access->to = inward ? issue->local : issue->remote;
    access->size = access->action == ACTION_INCREMENT ? WORD_BYTES : issue->size;
    if (access->action == ACTION_INLINE_WRITE) {
        unsigned enables = issue->size & WORD_ENABLES;
        int first = MAX(g_bit_nth_lsf(enables, -1), 0);
        access->to += (uint32_t)first;
        access->size = (uint32_t)(g_bit_nth_msf(enables, -1) + 1 - first);
    }
}

/* The accesses of one multicast share the first one's time, and are chained to it. */
static void join_multicast(struct sanitizer *sanitizer, uint32_t first_number, uint32_t number) {
    struct access *first = access_at(sanitizer, first_number);
    struct access *access = access_at(sanitizer, number);
    access->start = first->start;
    access->sibling = first->sibling;
    first->sibling = number;
}

/* The firmware has checked a transfer that starts in a buffer, a tensor or a guard. */
static void check_owned(struct sanitizer *sanitizer, const struct access *access) {
    const struct launch_map *map = sanitizer->map;
    if (!node_is_core(access->to_node) || launch_map_region_at(map, access->to_node, access->to) ||
        !sanitizer_is_new_finding(sanitizer, KIND_OUT_OF_BOUNDS, access->call_site,
                                  access->call_site))
        return;
    g_autofree char *name = address_name(map, access->to_node, access->to);
    g_autofree char *core = node_name(map, access->to_node);
    struct finding *finding =
        finding_new(KIND_OUT_OF_BOUNDS,
                    "a %s changes %s of %s, which is in none of the program's buffers and tensors",
                    action_noun(access->action), name, core);
    finding->warning = true;
    access_add_place(finding, access);
    finding_add_hint(finding, map, access->to_node, access->to);
    finding_set_help(finding, "check the address and the core, or give the program a circular "
                              "buffer for these bytes");
    sanitizer_submit(sanitizer, finding, access->call_site, sanitizer->event);
}

/* Whether all that the bytes have to pass on is their values. */
static bool has_no_origin(const struct sanitizer *sanitizer, struct range source) {
    const struct history *history;
    return !node_is_core(source.node) ||
           (history_run(sanitizer, source, &history) == source.size && !history->writer);
}

/*
 * A loop fills memory by reading the same bytes again and again. If nothing happens in between,
 * those reads end together, so the first can stand for all. A debugger looks for one of them.
 */
static uint32_t first_of_fill(const struct sanitizer *sanitizer, const struct thread_state *thread,
                              const struct call_site *call_site, uint32_t number) {
    const struct access *read = access_at(sanitizer, number);
    if (read->action != ACTION_READ || call_site->interval != thread->interval ||
        read->start != thread->last_issue + 1 || sanitizer->request->flags & LAUNCH_PRECISE)
        return number;
    const struct access *first = access_at(sanitizer, call_site->access);
    bool repeats = first->action == ACTION_READ && first->from == read->from &&
                   first->size == read->size && first->route.node == read->route.node &&
                   first->route.noc == read->route.noc && first->route.vc == read->route.vc &&
                   first->route.trid == read->route.trid &&
                   read->to == first->to + (read->start - first->start) * read->size;
    return repeats ? call_site->access : number;
}

static void move_bytes(struct sanitizer *sanitizer, uint32_t number, bool first, uint32_t writer) {
    const struct access *access = access_at(sanitizer, number);
    bool written =
        first && !access->polls && history_read(sanitizer, access_source(access), number);

    /* A loopback onto its own source changes nothing. */
    if (access->from_node == access->to_node && access->from == access->to)
        return;
    if (written && has_no_origin(sanitizer, access_source(access)))
        history_write_as(sanitizer, access_destination(access), number, writer);
    else
        history_copy(sanitizer, number);
}

void transfers_on_issue(struct sanitizer *sanitizer, struct thread_state *thread,
                        const struct issue_event *issue) {
    if (action_of(issue->op) == ACTION_WRITE)
        fetched_use(sanitizer, thread,
                    (struct range){thread->agent->core, issue->local, issue->size});
    struct call_site *call_site = thread_call_site(sanitizer, thread, issue->event.site);
    uint32_t number = thread_new_access(sanitizer, thread, call_site, action_of(issue->op));
    struct access *access = access_at(sanitizer, number);
    access->route = route_of(issue, sanitizer->map->chip->board, thread->agent->core);
    set_ends(access, issue, thread->agent->core);
    bool polls = access->polls = signals_poll_remotely(sanitizer, call_site, access);
    thread->issuers[access->route.noc % CRADLE_NOCS][issue->trid % CRADLE_TRANSACTION_IDS]
                   [access->action - ACTION_READ] = call_site;
    call_site->access = polls ? number : first_of_fill(sanitizer, thread, call_site, number);
    thread->last_issue = access->start;
    thread_end_interval(thread);
    call_site->interval = thread->interval;

    uint32_t first = thread->multicast ? thread->multicast : number;
    if (first != number)
        join_multicast(sanitizer, first, number);
    else
        chains_on_request(sanitizer, thread, access, issue->op & CRADLE_LINKED);
    thread->multicast = issue->siblings ? first : 0;

    check_owned(sanitizer, access);
    signals_issue(sanitizer, thread, first, number, issue->serial);
    if (access->action == ACTION_INCREMENT)
        history_update(sanitizer, access_destination(access), number);
    else if (access->action == ACTION_INLINE_WRITE)
        history_write(sanitizer, access_destination(access), number);
    else
        move_bytes(sanitizer, number, first == number, call_site->access);
}
