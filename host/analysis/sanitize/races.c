#include "host/analysis/sanitize/races.h"

#include "host/analysis/sanitize/buffers.h"
#include "host/analysis/sanitize/deferred.h"
#include "host/analysis/sanitize/race_help.h"
#include "host/analysis/sanitize/wording.h"
#include "host/report/consequences.h"

static const char *verb(enum effect effect) {
    static const char *const VERBS[] = {
        [EFFECT_READS] = "read", [EFFECT_WRITES] = "write", [EFFECT_UPDATES] = "change"};
    return VERBS[effect];
}

static const char *noun(const struct access *access) {
    return action_noun(access->action);
}

static const char *article(const struct access *access) {
    return access->action == ACTION_ATOMIC || access->action == ACTION_UNPACK ? "an" : "a";
}

/* What passed the bytes on while the transfer was still in flight, or NULL. */
static const struct handover *early_handover(const struct sanitizer *sanitizer,
                                             const struct race *race) {
    const struct access *transfer = race->earlier;
    const struct thread_state *sender = &sanitizer->threads[transfer->moment.agent];
    bool reads = race->earlier_effect == EFFECT_READS;
    enum action usual[] = {reads ? ACTION_CB_POP : ACTION_CB_PUSH,
                           reads ? ACTION_CB_PUSH : ACTION_CB_POP};
    for (unsigned i = 0; i < G_N_ELEMENTS(usual); i++) {
        const struct handover *handover =
            handover_of_buffer(sender, race->range, usual[i], transfer->start);
        if (handover)
            return handover;
    }
    bool own = transfer->moment.agent == race->later->moment.agent;
    return own ? NULL : handover_after(sender, transfer->start);
}

static void add_handover_place(struct finding *finding, const struct handover *handover,
                               const struct access *transfer) {
    g_autofree char *role = g_strdup_printf(
        "this %s hands the bytes over with the %s in flight",
        action_moves_pages(handover->action) ? action_noun(handover->action) : "signal",
        noun(transfer));
    call_site_add_place(handover->call_site, finding, role);
}

/* The later agent knows that the transfer was issued, but not that it is over. */
static struct finding *in_flight(struct sanitizer *sanitizer, const struct race *race,
                                 const char *name) {
    const struct access *earlier = race->earlier, *later = race->later;
    struct finding *finding = finding_new(
        KIND_RACE, "%s %s %ss %s, which %s %s may still %s", article(later), noun(later),
        verb(race->later_effect), name, earlier->action == later->action ? "an earlier" : "a",
        noun(earlier), verb(race->earlier_effect));
    access_add_place(finding, earlier);
    if (later->call_site != earlier->call_site)
        access_add_place(finding, later);
    const struct handover *handover = early_handover(sanitizer, race);
    if (handover)
        add_handover_place(finding, handover, earlier);
    race_help_suggest_wait(sanitizer, finding, race, handover);
    if (race->order == ORDER_NONE && handover && handover->action >= ACTION_READ &&
        earlier->action != ACTION_READ && race->earlier_effect == EFFECT_WRITES)
        finding_add_note(
            finding,
            "a signal is ordered only after writes with the same destination, NOC and channel, and multicasts have a channel of their own");
    return finding;
}

static struct finding *overtaken_store(const struct race *race, const char *name) {
    struct finding *finding =
        finding_new(KIND_RACE, "a %s reads %s, which the core's own %s may not have reached yet",
                    noun(race->later), name, noun(race->earlier));
    access_add_place(finding, race->later);
    access_add_place(finding, race->earlier);
    finding->cause = race_help_cause("load", race->earlier->call_site);
    finding_set_help(finding, "load the last stored word back, and use it, before the transfer");
    return finding;
}

static struct finding *overlapping(const struct race *race, const char *name) {
    struct finding *finding =
        finding_new(KIND_RACE, "the source and the destination of one %s overlap at %s",
                    noun(race->later), name);
    access_add_place(finding, race->later);
    finding_set_help(finding, "copy through other memory, with a barrier between the two steps");
    return finding;
}

static struct finding *shared_end(const struct race *race) {
    const struct access *earlier = race->earlier, *later = race->later;
    bool front = buffers_end_at(race->range.address) == CB_FRONT;
    struct finding *finding = finding_new(
        KIND_RACE, "CB %u has two %s, and nothing orders the %s of one against the other's %s",
        buffers_index_at(race->range.address), front ? "consumers" : "producers", noun(later),
        noun(earlier));
    access_add_place(finding, later);
    access_add_place(finding, earlier);
    const struct call_site *call_site = later->call_site;
    finding->cause = finding->brings_about[0] = condition_shared_buffer(
        program_cb(call_site->map->program, call_site_agent(call_site)->core,
                   buffers_index_at(race->range.address)));
    finding_set_help(finding, "give each a buffer of its own, or order them with a semaphore");
    return finding;
}

/* Only a signal can order two cores; within one, a buffer is the likelier means. */
static void add_sync_place(struct finding *finding, const struct race *race,
                           const struct access *access) {
    bool one_core = call_site_agent(race->earlier->call_site)->core ==
                    call_site_agent(race->later->call_site)->core;
    const struct call_site *likely = one_core ? access->last_sync.buffer : access->last_sync.signal;
    const struct call_site *other = one_core ? access->last_sync.signal : access->last_sync.buffer;
    const struct call_site *sync = likely ? likely : other;
    if (!sync || sync == race->earlier->call_site || sync == race->later->call_site)
        return;
    g_autofree char *role = g_strdup_printf("this lets the %s go ahead", noun(access));
    call_site_add_place(sync, finding, role);
}

/* Neither agent knows of the other's access. The run's order means nothing, so writers go first. */
static struct finding *unordered(struct sanitizer *sanitizer, const struct race *race,
                                 const char *name) {
    bool swap = race->later_effect == EFFECT_WRITES || race->earlier_effect == EFFECT_READS;
    const struct access *first = swap ? race->later : race->earlier;
    const struct access *second = swap ? race->earlier : race->later;
    struct finding *finding = finding_new(
        KIND_RACE, "%s %s %ss %s, and nothing orders that against %s %s that %ss it",
        article(first), noun(first), verb(swap ? race->later_effect : race->earlier_effect), name,
        article(second), noun(second), verb(swap ? race->earlier_effect : race->later_effect));
    access_add_place(finding, first);
    access_add_place(finding, second);
    const struct call_site *poll = sanitizer->threads[second->moment.agent].limited_poll;
    if (poll)
        call_site_add_place(poll, finding, "this poll may give up and go on, so it orders nothing");
    add_sync_place(finding, race, second);
    if (first->call_site->agent != second->call_site->agent)
        add_sync_place(finding, race, first);
    finding_set_help(finding, "%s", race_help_for_unordered(sanitizer, race));
    finding->cause = race_help_cause_of_unordered(first, second, finding->help);
    const struct region *region =
        launch_map_region_at(sanitizer->map, race->range.node, race->range.address);
    if (region && region->kind == REGION_CB)
        finding->shows[0] = condition_shared_buffer(region->cb);
    if (race->later_effect == EFFECT_WRITES && race->earlier_effect == EFFECT_READS)
        finding->brings_about[0] = call_site_reads_early(second->call_site);
    return finding;
}

static struct finding *describe(struct sanitizer *sanitizer, const struct race *race) {
    const struct access *earlier = race->earlier, *later = race->later;
    if (race->range.node == NODE_CB_ENDS)
        return shared_end(race);
    g_autofree char *name = address_name(sanitizer->map, race->range.node, race->range.address);
    if (earlier->moment.agent == later->moment.agent && earlier->start == later->start)
        return overlapping(race, name);
    if (race->order == ORDER_IN_PRACTICE && !access_is_transfer(earlier))
        return overtaken_store(race, name);
    const struct clock *clock = &sanitizer->threads[later->moment.agent].clock;
    if (clock->times[earlier->moment.agent] >= earlier->start)
        return in_flight(sanitizer, race, name);
    return unordered(sanitizer, race, name);
}

static struct finding *describe_with_hint(struct sanitizer *sanitizer, const struct race *race) {
    struct finding *finding = describe(sanitizer, race);
    finding_add_hint(finding, sanitizer->map, race->range.node, race->range.address);
    return finding;
}

static void defer(struct sanitizer *sanitizer, const struct race *race,
                  const struct region *region) {
    if (deferred_has(sanitizer, race, region))
        return;
    deferred_add(sanitizer, race, region, describe_with_hint(sanitizer, race));
    const struct call_site *call_site = race->later->call_site;
    if (!sanitizer->strict ||
        !sanitizer_is_new_finding(sanitizer, KIND_COUNT, call_site, race->earlier->call_site))
        return;
    struct finding *finding = describe_with_hint(sanitizer, race);
    finding->warning = true;
    finding_add_note(finding, "this has no effect as long as %s",
                     region->kind == REGION_CB ? "that core's buffer is not used afterwards"
                                               : "every write gives the same value");
    sanitizer_submit(sanitizer, finding, call_site, sanitizer->event);
}

void races_report(struct sanitizer *sanitizer, const struct race *race) {
    const struct region *region = deferred_region(sanitizer, race);
    if (region) {
        defer(sanitizer, race, region);
        return;
    }
    const struct call_site *call_site = race->later->call_site;
    /* A warning must not suppress an error at the same call sites. */
    enum finding_kind key = race->order == ORDER_NONE ? KIND_RACE : KIND_COUNT;
    sanitizer->threads[race->later->moment.agent].has_raced |= race->order == ORDER_NONE;
    if (race->range.node == NODE_CB_ENDS) /* either may be the one that moves too early */
        sanitizer->threads[race->earlier->moment.agent].has_raced = true;
    if (!sanitizer_is_new_finding(sanitizer, key, call_site, race->earlier->call_site))
        return;
    struct finding *finding = describe(sanitizer, race);
    finding->warning = race->order == ORDER_IN_PRACTICE;
    if (finding->warning)
        finding_add_note(finding, "production kernels rely on this order, but the hardware does "
                                  "not guarantee it");
    const struct access *reader = race->later_effect == EFFECT_READS ? race->later : race->earlier;
    if (reader->action == ACTION_LOAD)
        finding->brings_about[1] = condition_poisoned_value(call_site_agent(reader->call_site));
    finding_add_hint(finding, sanitizer->map, race->range.node, race->range.address);
    sanitizer_submit(sanitizer, finding, call_site, sanitizer->event);
}

void races_report_missed_value(struct sanitizer *sanitizer, const struct access *wait,
                               const struct access *change, struct range word, uint32_t wanted) {
    if (!sanitizer_is_new_finding(sanitizer, KIND_RACE, wait->call_site, change->call_site))
        return;
    g_autofree char *name = address_name(sanitizer->map, word.node, word.address);
    struct finding *finding = finding_new(
        KIND_RACE, "a wait for %s to equal %u can miss that value, as %s %s may change it first",
        name, wanted, article(change), noun(change));
    access_add_place(finding, wait);
    access_add_place(finding, change);
    finding_set_help(finding, "use noc_semaphore_wait_min(), or have the waiter answer before the "
                              "next update");
    sanitizer_submit(sanitizer, finding, change->call_site, change->event);
}

void races_report_shared_counter(struct sanitizer *sanitizer, const struct race *race,
                                 const struct early_wait *wait) {
    const struct access *earlier = race->earlier, *later = race->later;
    if (!sanitizer_is_new_finding(sanitizer, KIND_RACE, later->call_site, earlier->call_site))
        return;
    g_autofree char *name = address_name(sanitizer->map, race->range.node, race->range.address);
    g_autofree char *counter = address_name(sanitizer->map, wait->word.node, wait->word.address);
    struct finding *finding = finding_new(
        KIND_RACE,
        "%s %s %ss %s, and only the order in which increments land puts that after %s %s that %ss it",
        article(later), noun(later), verb(race->later_effect), name, article(earlier),
        noun(earlier), verb(race->earlier_effect));
    access_add_place(finding, later);
    access_add_place(finding, earlier);
    g_autofree char *role = g_strdup_printf("this waits for %s to reach %u", counter, wait->needed);
    call_site_add_place(wait->call_site, finding, role);
    call_site_add_place(wait->increment->call_site, finding,
                        "this increment may land first, and end that wait");
    finding_set_help(finding, "wait for every sender, or give each a semaphore of its own");
    sanitizer_submit(sanitizer, finding, later->call_site, later->event);
}
