/* Gathers the waiters of a hang, puts the roots first, and reports each wait reason once. */
#include "host/analysis/faults/hang.h"

#include "host/analysis/faults/wait_reason.h"

struct waiter {
    unsigned agent;
    uint64_t event;
    struct place *place;
    struct wait_reason reason;
    unsigned distance; /* how many waiters lie between it and a root */
    bool varies;       /* it is shown for others too, whose figures differ */
};

struct waiter_list LIST_OF(struct waiter *);

struct hang {
    struct final_state final;
    enum finding_kind kind;
    char **waypoints;           /* for each agent */
    unsigned *blockers;         /* for each agent */
    struct waiter_list waiters; /* owned */
};

static void waiter_free(struct waiter *waiter) {
    g_clear_pointer(&waiter->place, place_free);
    g_string_free(waiter->reason.text, true);
    g_free(waiter);
}

struct hang *hang_new(const struct launch_map *map) {
    struct hang *hang = g_new0(struct hang, 1);
    hang->final.map = map;
    hang->final.exited = g_new0(bool, map->agent_count);
    hang->kind = KIND_DEADLOCK;
    hang->waypoints = g_new0(char *, map->agent_count);
    hang->blockers = g_new(unsigned, map->agent_count);
    for (unsigned agent = 0; agent < map->agent_count; agent++)
        hang->blockers[agent] = NO_AGENT;
    return hang;
}

static void hang_free(struct hang *hang) {
    for (unsigned agent = 0; agent < hang->final.map->agent_count; agent++)
        g_free(hang->waypoints[agent]);
    g_free(hang->waypoints);
    g_free(hang->blockers);
    list_clear(&hang->final.buffers);
    g_free(hang->final.exited);
    list_clear_with(&hang->waiters, waiter_free);
    g_free(hang);
}

void hang_take_waypoint(struct hang *hang, unsigned agent, char *waypoint) {
    g_free(hang->waypoints[agent]);
    hang->waypoints[agent] = waypoint;
}

void hang_add_state(struct hang *hang, const struct event *event) {
    if (event->type == EVENT_CB_STATE)
        list_add(&hang->final.buffers, *(const struct cb_state_event *)event);
    else
        hang->final.exited[event->agent] =
            ((const struct summary_event *)event)->outcome == RISC_EXITED;
}

void hang_add_waiter(struct hang *hang, const struct fault_event *event, enum finding_kind kind,
                     uint64_t index) {
    struct waiter *waiter = g_new0(struct waiter, 1);
    waiter->agent = event->event.agent;
    waiter->event = index;
    waiter->place = place_of_fault(hang->final.map, event, NULL);
    waiter->reason = wait_reason_of(&hang->final, event);
    hang->blockers[waiter->agent] = waiter->reason.blocker;
    list_add(&hang->waiters, waiter);
    if (kind != KIND_DEADLOCK)
        hang->kind = kind;
}

/* A root waits for no other waiter, or is part of a cycle. Blockers never leave a core. */
static unsigned distance_to_root(const struct hang *hang, unsigned agent) {
    unsigned distance = 0;
    for (unsigned at = hang->blockers[agent]; at != NO_AGENT && distance < RISCS_PER_CORE;
         at = hang->blockers[at], distance++) {
        if (at == agent)
            return 0;
    }
    return distance;
}

static int roots_first(const void *left, const void *right) {
    const struct waiter *a = *(struct waiter *const *)left, *b = *(struct waiter *const *)right;
    if (a->distance != b->distance)
        return (int)a->distance - (int)b->distance;
    return (int)a->reason.cause - (int)b->reason.cause;
}

static bool same_wait_reason(const struct waiter *a, const struct waiter *b) {
    return a->reason.cause == b->reason.cause && a->reason.object == b->reason.object &&
           a->place->risc == b->place->risc && place_same_lines(a->place, b->place);
}

static struct waiter *find_same_reason(struct waiter_list waiters, const struct waiter *waiter) {
    FOR_EACH (other, waiters)
        if (same_wait_reason(other, waiter))
            return other;
    return NULL;
}

/* The first waiter with each wait reason, whose place now has the cores of the others too. */
static struct waiter_list group_waiters(struct waiter_list waiters) {
    struct waiter_list groups = {0};
    FOR_EACH (waiter, waiters) {
        struct waiter *first = find_same_reason(groups, waiter);
        if (first) {
            place_add_cores(first->place, waiter->place);
            first->varies |= !g_string_equal(first->reason.text, waiter->reason.text);
        } else {
            list_add(&groups, waiter);
        }
    }
    return groups;
}

/* The message already has the root's wait reason. */
static const char *root_role(enum wait_cause cause) {
    if (cause == CAUSE_BUDGET)
        return "it is stopped here";
    return cause == CAUSE_SPIN ? "it spins here" : "it waits here";
}

static char *waiter_role(const struct hang *hang, const struct waiter *waiter, const char *reason) {
    const struct launch_map *map = hang->final.map;
    GString *role = g_string_new(reason);
    if (hang->waypoints[waiter->agent])
        g_string_append_printf(role, "; last waypoint %s", hang->waypoints[waiter->agent]);
    if (waiter->varies) {
        g_autofree char *core = node_name(map, map->agents[waiter->agent].core);
        g_string_append_printf(role, "; the figures are those of %s", core);
    }
    return g_string_free(role, false);
}

static void note_exits(const struct final_state *final, struct finding *finding) {
    for (enum risc risc = 0; risc < RISCS_PER_CORE; risc++) {
        struct core_list cores = {0};
        for (unsigned i = 0; i < final->map->risc_count; i++) {
            const struct agent *agent = &final->map->agents[i];
            if (final->exited[i] && agent->kernel->risc == risc)
                cores.cores[cores.count++] = (uint8_t)agent->core;
        }
        g_autofree char *name = cores_name(&cores, final->map->chip->width);
        if (cores.count > 0)
            finding_add_note(finding, "%s has exited on %s", risc_name(risc), name);
    }
}

static struct finding *hang_finding(struct hang *hang) {
    AUTO_LIST struct waiter_list groups = group_waiters(hang->waiters);
    const struct waiter *root = hang->waiters.items[0];
    struct finding *finding =
        finding_new(hang->kind, "%s %s", risc_name(root->place->risc), root->reason.text->str);
    finding->fatal = true;
    finding->event = root->event;
    finding_set_help(finding, "%s", wait_cause_help(root->reason.cause));
    FOR_EACH (waiter, groups) {
        const char *reason =
            waiter == root ? root_role(root->reason.cause) : waiter->reason.text->str;
        waiter->place->role = waiter_role(hang, waiter, reason);
        finding_take_place(finding, hang->final.map, waiter->agent,
                           g_steal_pointer(&waiter->place));
    }
    note_exits(&hang->final, finding);
    return finding;
}

struct finding *hang_finish(struct hang *hang) {
    FOR_EACH (waiter, hang->waiters)
        waiter->distance = distance_to_root(hang, waiter->agent);
    list_sort(&hang->waiters, roots_first);
    struct finding *finding = hang->waiters.count > 0 ? hang_finding(hang) : NULL;
    hang_free(hang);
    return finding;
}
