/* Gathers the waiters of a hang, puts the roots first, and tells each wait reason once. */
#include "host/analysis/faults/hang.h"

#include "host/analysis/faults/wait_reason.h"

struct waiter {
    unsigned agent;
    uint64_t event;
    struct place *place;
    struct wait_reason reason;
    unsigned distance; /* how many waiters lie between it and a root */
    bool varies;       /* it speaks for others, whose figures differ */
};

struct hang {
    struct final_state state_at_end;
    enum finding_kind kind;
    char **waypoints;   /* for each agent */
    unsigned *blockers; /* for each agent */
    GPtrArray *waiters;
};

static void waiter_free(void *entry) {
    struct waiter *waiter = entry;
    g_clear_pointer(&waiter->place, place_free);
    g_string_free(waiter->reason.text, true);
    g_free(waiter);
}

struct hang *hang_new(const struct launch_map *map) {
    struct hang *hang = g_new0(struct hang, 1);
    hang->state_at_end.map = map;
    hang->state_at_end.buffers = g_array_new(false, false, sizeof(struct cb_state_event));
    hang->state_at_end.exited = g_new0(bool, map->agent_count);
    hang->kind = KIND_DEADLOCK;
    hang->waypoints = g_new0(char *, map->agent_count);
    hang->blockers = g_new(unsigned, map->agent_count);
    for (unsigned agent = 0; agent < map->agent_count; agent++)
        hang->blockers[agent] = NO_AGENT;
    hang->waiters = g_ptr_array_new_with_free_func(waiter_free);
    return hang;
}

static void hang_free(struct hang *hang) {
    for (unsigned agent = 0; agent < hang->state_at_end.map->agent_count; agent++)
        g_free(hang->waypoints[agent]);
    g_free(hang->waypoints);
    g_free(hang->blockers);
    g_array_unref(hang->state_at_end.buffers);
    g_free(hang->state_at_end.exited);
    g_ptr_array_unref(hang->waiters);
    g_free(hang);
}

void hang_take_waypoint(struct hang *hang, unsigned agent, char *waypoint) {
    g_free(hang->waypoints[agent]);
    hang->waypoints[agent] = waypoint;
}

void hang_add_state(struct hang *hang, const struct event *event) {
    if (event->type == EVENT_CB_STATE)
        g_array_append_vals(hang->state_at_end.buffers, event, 1);
    else
        hang->state_at_end.exited[event->agent] =
            ((const struct summary_event *)event)->outcome == RISC_EXITED;
}

void hang_add_waiter(struct hang *hang, const struct fault_event *event, enum finding_kind kind,
                     uint64_t index) {
    struct waiter *waiter = g_new0(struct waiter, 1);
    waiter->agent = event->event.agent;
    waiter->event = index;
    waiter->place = place_of_fault(hang->state_at_end.map, event, NULL);
    waiter->reason = wait_reason_of(&hang->state_at_end, event);
    hang->blockers[waiter->agent] = waiter->reason.blocker;
    g_ptr_array_add(hang->waiters, waiter);
    if (kind != KIND_DEADLOCK)
        hang->kind = kind;
}

/* A root waits for no other waiter, or is part of a ring. Blockers never leave a core. */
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

static gboolean same_wait_reason(const void *left, const void *right) {
    const struct waiter *a = left, *b = right;
    return a->reason.cause == b->reason.cause && a->reason.object == b->reason.object &&
           a->place->risc == b->place->risc && place_same_lines(a->place, b->place);
}

/* The first waiter with each wait reason, whose place now has the cores of the others too. */
static GPtrArray *choose_speakers(const GPtrArray *waiters) {
    GPtrArray *speakers = g_ptr_array_new();
    for (unsigned i = 0; i < waiters->len; i++) {
        struct waiter *waiter = waiters->pdata[i];
        unsigned found;
        if (g_ptr_array_find_with_equal_func(speakers, waiter, same_wait_reason, &found)) {
            struct waiter *speaker = speakers->pdata[found];
            place_add_cores(speaker->place, waiter->place);
            speaker->varies |= !g_string_equal(speaker->reason.text, waiter->reason.text);
        } else {
            g_ptr_array_add(speakers, waiter);
        }
    }
    return speakers;
}

static char *speaker_role(const struct hang *hang, const struct waiter *speaker,
                          const char *reason) {
    const struct launch_map *map = hang->state_at_end.map;
    GString *role = g_string_new(reason);
    if (hang->waypoints[speaker->agent])
        g_string_append_printf(role, "; last waypoint %s", hang->waypoints[speaker->agent]);
    if (speaker->varies) {
        g_autofree char *core = node_name(map, map->agents[speaker->agent].core);
        g_string_append_printf(role, "; the figures are those of %s", core);
    }
    return g_string_free(role, false);
}

static void note_exits(const struct final_state *state_at_end, struct finding *finding) {
    for (enum risc risc = 0; risc < RISCS_PER_CORE; risc++) {
        struct core_list cores = {0};
        for (unsigned i = 0; i < state_at_end->map->risc_count; i++) {
            const struct agent *agent = &state_at_end->map->agents[i];
            if (state_at_end->exited[i] && agent->kernel->risc == risc)
                cores.cores[cores.count++] = (uint8_t)agent->core;
        }
        g_autofree char *name = cores_name(&cores, state_at_end->map->chip->width);
        if (cores.count > 0)
            finding_add_note(finding, "%s has exited on %s", risc_name(risc), name);
    }
}

static struct finding *tell(struct hang *hang) {
    g_autoptr(GPtrArray) speakers = choose_speakers(hang->waiters);
    const struct waiter *root = speakers->pdata[0];
    struct finding *finding =
        finding_new(hang->kind, "%s %s", risc_name(root->place->risc), root->reason.text->str);
    finding->fatal = true;
    finding->event = root->event;
    finding_set_help(finding, "%s", cause_help(root->reason.cause));
    for (unsigned i = 0; i < speakers->len; i++) {
        struct waiter *speaker = speakers->pdata[i];
        const char *reason = speaker == root ? "it stands here" : speaker->reason.text->str;
        speaker->place->role = speaker_role(hang, speaker, reason);
        finding_take_place(finding, hang->state_at_end.map, speaker->agent,
                           g_steal_pointer(&speaker->place));
    }
    note_exits(&hang->state_at_end, finding);
    return finding;
}

struct finding *hang_finish(struct hang *hang) {
    for (unsigned i = 0; i < hang->waiters->len; i++) {
        struct waiter *waiter = hang->waiters->pdata[i];
        waiter->distance = distance_to_root(hang, waiter->agent);
    }
    g_ptr_array_sort(hang->waiters, roots_first); /* stable */
    struct finding *finding = hang->waiters->len > 0 ? tell(hang) : NULL;
    hang_free(hang);
    return finding;
}
