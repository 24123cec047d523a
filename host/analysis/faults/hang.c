/* Gathers the waiters of a standstill, puts the roots first, and tells each story once. */
#include "host/analysis/faults/hang.h"

#include "host/analysis/faults/wait_reason.h"

struct waiter {
    unsigned agent;
    uint64_t event;
    struct place *place;
    struct story story;
    unsigned distance; /* how many waiters lie between it and a root */
    bool varies;       /* it speaks for others, whose figures differ */
};

struct standstill {
    struct aftermath aftermath;
    enum finding_kind kind;
    char **waypoints;   /* for each agent */
    unsigned *blockers; /* for each agent */
    GPtrArray *waiters;
};

static void waiter_free(void *entry) {
    struct waiter *waiter = entry;
    g_clear_pointer(&waiter->place, place_free);
    g_string_free(waiter->story.text, true);
    g_free(waiter);
}

struct standstill *standstill_new(const struct launch_map *map) {
    struct standstill *standstill = g_new0(struct standstill, 1);
    standstill->aftermath.map = map;
    standstill->aftermath.buffers = g_array_new(false, false, sizeof(struct cb_state_event));
    standstill->aftermath.exited = g_new0(bool, map->agent_count);
    standstill->kind = KIND_DEADLOCK;
    standstill->waypoints = g_new0(char *, map->agent_count);
    standstill->blockers = g_new(unsigned, map->agent_count);
    for (unsigned agent = 0; agent < map->agent_count; agent++)
        standstill->blockers[agent] = NO_AGENT;
    standstill->waiters = g_ptr_array_new_with_free_func(waiter_free);
    return standstill;
}

static void standstill_free(struct standstill *standstill) {
    for (unsigned agent = 0; agent < standstill->aftermath.map->agent_count; agent++)
        g_free(standstill->waypoints[agent]);
    g_free(standstill->waypoints);
    g_free(standstill->blockers);
    g_array_unref(standstill->aftermath.buffers);
    g_free(standstill->aftermath.exited);
    g_ptr_array_unref(standstill->waiters);
    g_free(standstill);
}

void standstill_take_waypoint(struct standstill *standstill, unsigned agent, char *waypoint) {
    g_free(standstill->waypoints[agent]);
    standstill->waypoints[agent] = waypoint;
}

void standstill_add_state(struct standstill *standstill, const struct event *event) {
    if (event->type == EVENT_CB_STATE)
        g_array_append_vals(standstill->aftermath.buffers, event, 1);
    else
        standstill->aftermath.exited[event->agent] =
            ((const struct summary_event *)event)->outcome == RISC_EXITED;
}

void standstill_add_waiter(struct standstill *standstill, const struct fault_event *event,
                           enum finding_kind kind, uint64_t index) {
    struct waiter *waiter = g_new0(struct waiter, 1);
    waiter->agent = event->event.agent;
    waiter->event = index;
    waiter->place = place_of_fault(standstill->aftermath.map, event, NULL);
    waiter->story = story_of(&standstill->aftermath, event);
    standstill->blockers[waiter->agent] = waiter->story.blocker;
    g_ptr_array_add(standstill->waiters, waiter);
    if (kind != KIND_DEADLOCK)
        standstill->kind = kind;
}

/* A root waits for no other waiter, or is part of a ring. Blockers never leave a core. */
static unsigned distance_to_root(const struct standstill *standstill, unsigned agent) {
    unsigned distance = 0;
    for (unsigned at = standstill->blockers[agent]; at != NO_AGENT && distance < RISCS_PER_CORE;
         at = standstill->blockers[at], distance++) {
        if (at == agent)
            return 0;
    }
    return distance;
}

static int roots_first(const void *left, const void *right) {
    const struct waiter *a = *(struct waiter *const *)left, *b = *(struct waiter *const *)right;
    if (a->distance != b->distance)
        return (int)a->distance - (int)b->distance;
    return (int)a->story.cause - (int)b->story.cause;
}

static gboolean same_story(const void *left, const void *right) {
    const struct waiter *a = left, *b = right;
    return a->story.cause == b->story.cause && a->story.object == b->story.object &&
           a->place->risc == b->place->risc && place_same_lines(a->place, b->place);
}

/* The first waiter with each story, whose place now has the cores of the others too. */
static GPtrArray *choose_speakers(const GPtrArray *waiters) {
    GPtrArray *speakers = g_ptr_array_new();
    for (unsigned i = 0; i < waiters->len; i++) {
        struct waiter *waiter = waiters->pdata[i];
        unsigned found;
        if (g_ptr_array_find_with_equal_func(speakers, waiter, same_story, &found)) {
            struct waiter *speaker = speakers->pdata[found];
            place_add_cores(speaker->place, waiter->place);
            speaker->varies |= !g_string_equal(speaker->story.text, waiter->story.text);
        } else {
            g_ptr_array_add(speakers, waiter);
        }
    }
    return speakers;
}

static char *speaker_role(const struct standstill *standstill, const struct waiter *speaker,
                          const char *story) {
    const struct launch_map *map = standstill->aftermath.map;
    GString *role = g_string_new(story);
    if (standstill->waypoints[speaker->agent])
        g_string_append_printf(role, "; last waypoint %s", standstill->waypoints[speaker->agent]);
    if (speaker->varies) {
        g_autofree char *core = node_name(map, map->agents[speaker->agent].core);
        g_string_append_printf(role, "; the figures are those of %s", core);
    }
    return g_string_free(role, false);
}

static void note_exits(const struct aftermath *aftermath, struct finding *finding) {
    for (enum risc risc = 0; risc < RISCS_PER_CORE; risc++) {
        struct core_list cores = {0};
        for (unsigned i = 0; i < aftermath->map->risc_count; i++) {
            const struct agent *agent = &aftermath->map->agents[i];
            if (aftermath->exited[i] && agent->kernel->risc == risc)
                cores.cores[cores.count++] = (uint8_t)agent->core;
        }
        g_autofree char *name = cores_name(&cores, aftermath->map->chip->width);
        if (cores.count > 0)
            finding_add_note(finding, "%s has exited on %s", risc_name(risc), name);
    }
}

static struct finding *tell(struct standstill *standstill) {
    g_autoptr(GPtrArray) speakers = choose_speakers(standstill->waiters);
    const struct waiter *root = speakers->pdata[0];
    struct finding *finding =
        finding_new(standstill->kind, "%s %s", risc_name(root->place->risc), root->story.text->str);
    finding->fatal = true;
    finding->event = root->event;
    finding_set_mend(finding, "%s", cause_mend(root->story.cause));
    for (unsigned i = 0; i < speakers->len; i++) {
        struct waiter *speaker = speakers->pdata[i];
        const char *story = speaker == root ? "it stands here" : speaker->story.text->str;
        speaker->place->role = speaker_role(standstill, speaker, story);
        finding_take_place(finding, standstill->aftermath.map, speaker->agent,
                           g_steal_pointer(&speaker->place));
    }
    note_exits(&standstill->aftermath, finding);
    return finding;
}

struct finding *standstill_finish(struct standstill *standstill) {
    for (unsigned i = 0; i < standstill->waiters->len; i++) {
        struct waiter *waiter = standstill->waiters->pdata[i];
        waiter->distance = distance_to_root(standstill, waiter->agent);
    }
    g_ptr_array_sort(standstill->waiters, roots_first); /* stable */
    struct finding *finding = standstill->waiters->len > 0 ? tell(standstill) : NULL;
    standstill_free(standstill);
    return finding;
}
