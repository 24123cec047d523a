/* Works out why a RISC waits, from the last state of its core's buffers and agents. */
#include "host/analysis/faults/wait_reason.h"

#include "host/base/text.h"

/* The side of a buffer that a waiter depends on. */
struct side {
    unsigned core;
    unsigned index;
    bool produces;
};

const char *cause_mend(enum cause cause) {
    static const char *const MENDS[] = {
        [CAUSE_BUDGET] = "check the loop's bound; if the work is real, raise instruction_limit",
        [CAUSE_NO_PEER] = "check the buffer's index; if compute serves it, add a stand-in",
        [CAUSE_RIVAL] = "give each a buffer of its own, or order them with a semaphore",
        [CAUSE_PEER_ENDED] = "make both sides move the same number of pages",
        [CAUSE_VALUE_PASSED] = "use noc_semaphore_wait_min() on a value that can move on",
        [CAUSE_SPIN] = "check the loop's condition, and who should write the word that it reads",
        [CAUSE_VALUE_SHORT] =
            "check who signals, how often, and that no reset can wipe a signal out",
        [CAUSE_PEER_WAITS] = "use the buffers in the same order on both sides, or make them larger",
    };
    return MENDS[cause];
}

static struct cb_state_event buffer_state(const struct aftermath *aftermath, struct side side) {
    for (unsigned i = 0; i < aftermath->buffers->len; i++) {
        struct cb_state_event state = g_array_index(aftermath->buffers, struct cb_state_event, i);
        if (state.core == side.core && state.index == side.index)
            return state;
    }
    return (struct cb_state_event){.producer = NO_AGENT, .consumer = NO_AGENT};
}

static uint32_t pages_moved(const struct aftermath *aftermath, struct side side) {
    struct cb_state_event state = buffer_state(aftermath, side);
    return side.produces ? state.pushed : state.popped;
}

static bool serves(const struct stand_in *stand_in, struct side side) {
    if (!side.produces)
        return stand_in->verb != STAND_IN_FEED && stand_in->cb == side.index;
    if (stand_in->verb == STAND_IN_FORWARD)
        return stand_in->to_cb == side.index;
    return stand_in->verb == STAND_IN_FEED && stand_in->cb == side.index;
}

/* The agent that last worked that side, else a stand-in that is meant to, else NO_AGENT. */
static unsigned agent_of(const struct aftermath *aftermath, struct side side) {
    const struct launch_map *map = aftermath->map;
    struct cb_state_event state = buffer_state(aftermath, side);
    unsigned last = side.produces ? state.producer : state.consumer;
    if (last < map->agent_count)
        return last;
    for (unsigned agent = map->risc_count; agent < map->agent_count; agent++) {
        if (map->agents[agent].core == side.core && serves(map->agents[agent].stand_in, side))
            return agent;
    }
    return NO_AGENT;
}

static unsigned stuck_neighbour(const struct aftermath *aftermath, unsigned waiter) {
    const struct agent *agents = aftermath->map->agents;
    for (unsigned agent = 0; agent < aftermath->map->risc_count; agent++) {
        if (agent != waiter && agents[agent].core == agents[waiter].core &&
            !aftermath->exited[agent])
            return agent;
    }
    return NO_AGENT;
}

static void tell_of_nobody(const struct aftermath *aftermath, unsigned waiter, struct side side,
                           struct story *story) {
    story->blocker = stuck_neighbour(aftermath, waiter);
    story->cause = story->blocker == NO_AGENT ? CAUSE_NO_PEER : CAUSE_PEER_WAITS;
    const char *now = side.produces ? "pushes to" : "pops from";
    const char *yet = side.produces ? "has pushed to" : "has popped from";
    g_string_append_printf(story->text, "nothing %s CB %u", story->blocker == NO_AGENT ? now : yet,
                           side.index);
}

static void tell_of_risc(const struct aftermath *aftermath, unsigned waiter, unsigned peer,
                         struct side side, struct story *story) {
    uint32_t moved = pages_moved(aftermath, side);
    const char *name = risc_name(aftermath->map->agents[peer].kernel->risc);
    bool stuck = !aftermath->exited[peer] && peer != waiter;
    story->cause = stuck ? CAUSE_PEER_WAITS : CAUSE_PEER_ENDED;
    story->blocker = stuck ? peer : NO_AGENT;
    const char *state = peer == waiter ? "itself stopped" : stuck ? "is stuck" : "exited";
    g_string_append_printf(story->text, "%s %s after %s %u page%s", name, state,
                           side.produces ? "pushing" : "popping", moved, plural(moved));
}

/* Returns whether it is a forward that is held up by its other buffer, which `side` then names. */
static bool tell_of_stand_in(const struct aftermath *aftermath, unsigned peer, struct side *side,
                             struct story *story) {
    const struct agent *agent = &aftermath->map->agents[peer];
    const struct stand_in *stand_in = agent->stand_in;
    const char *verb = stand_in_verb_past(stand_in->verb);
    uint32_t moved = pages_moved(aftermath, *side);
    story->cause = CAUSE_PEER_ENDED;
    if (moved >= stand_in->pages[agent->position]) {
        g_string_append_printf(story->text, "a stand-in %s %sits %u page%s", verb,
                               moved > 1 ? "all " : "", moved, plural(moved));
        return false;
    }
    g_string_append_printf(story->text, "a stand-in %s %u page%s", verb, moved, plural(moved));
    if (stand_in->block > 1)
        g_string_append_printf(story->text, " and moves %u at a time", stand_in->block);
    if (stand_in->verb != STAND_IN_FORWARD)
        return false;
    side->index = side->produces ? stand_in->cb : stand_in->to_cb;
    g_string_append_printf(story->text, " %s CB %u, and ", side->produces ? "from" : "to",
                           side->index);
    return true;
}

/* Follows forwards to the agent behind them. They may form a ring, hence the bound. */
static void tell_of_other_side(const struct aftermath *aftermath, unsigned waiter, struct side side,
                               struct story *story) {
    for (unsigned hops = 0; hops < CRADLE_MAX_CBS; hops++) {
        unsigned peer = agent_of(aftermath, side);
        if (peer == NO_AGENT)
            tell_of_nobody(aftermath, waiter, side, story);
        else if (peer < aftermath->map->risc_count)
            tell_of_risc(aftermath, waiter, peer, side, story);
        else if (tell_of_stand_in(aftermath, peer, &side, story))
            continue;
        return;
    }
    g_string_append(story->text, "so on in a ring");
}

/* Another RISC that works the waiter's own side, and so may have taken what it waits for. */
static void tell_of_rival(const struct aftermath *aftermath, unsigned waiter, struct side side,
                          struct story *story) {
    side.produces = !side.produces;
    unsigned rival = agent_of(aftermath, side);
    if (rival == waiter || rival == NO_AGENT)
        return;
    const struct kernel *kernel = aftermath->map->agents[rival].kernel;
    g_string_append_printf(story->text, "; %s is a second %s",
                           kernel ? risc_name(kernel->risc) : "a stand-in",
                           side.produces ? "producer" : "consumer");
    if (story->blocker == NO_AGENT)
        story->cause = CAUSE_RIVAL;
}

static void tell_of_buffer(const struct aftermath *aftermath, const struct fault_event *event,
                           struct story *story) {
    const struct launch_map *map = aftermath->map;
    uint32_t pages = event->detail[1], call = event->detail[2];
    bool wants_room = call == CRADLE_CALL_CB_RESERVE || call == CRADLE_CALL_CB_POLL_SPACE;
    struct side side = {map->agents[event->event.agent].core, event->detail[0], !wants_room};
    struct cb_state_event state = buffer_state(aftermath, side);
    const struct cb *cb = program_cb(map->program, side.core, side.index);
    g_string_printf(story->text, "waits for %u %spage%s in CB %u, which holds %u of %u: ", pages,
                    wants_room ? "free " : "", plural(pages), side.index,
                    state.pushed - state.popped, cb ? cb->total_bytes / cb->page_bytes : 0);
    tell_of_other_side(aftermath, event->event.agent, side, story);
    tell_of_rival(aftermath, event->event.agent, side, story);
}

static void tell_of_semaphore(const struct aftermath *aftermath, const struct fault_event *event,
                              struct story *story) {
    const struct launch_map *map = aftermath->map;
    uint32_t wanted = event->detail[1], held = event->detail[3];
    bool exact = event->detail[2] == CRADLE_CALL_SEMAPHORE_WAIT;
    g_autofree char *name =
        address_name(map, map->agents[event->event.agent].core, event->detail[0]);
    story->cause = exact && held > wanted && wanted > 0 ? CAUSE_VALUE_PASSED : CAUSE_VALUE_SHORT;
    g_string_printf(story->text, "waits for %s to %s %u, but it holds %u", name,
                    exact ? "equal" : "reach", wanted, held);
}

struct story story_of(const struct aftermath *aftermath, const struct fault_event *event) {
    struct story story = {CAUSE_SPIN, 0, NO_AGENT, g_string_new(NULL)};
    if (event->fault == FAULT_WAITS_FOR_CB) {
        story.object = event->detail[0];
        tell_of_buffer(aftermath, event, &story);
    } else if (event->fault == FAULT_WAITS_FOR_SEMAPHORE) {
        story.object = event->detail[0];
        tell_of_semaphore(aftermath, event, &story);
    } else if (event->fault == FAULT_SPINS) {
        g_string_assign(story.text, "spins in a loop that nothing can end");
    } else {
        story.cause = CAUSE_BUDGET;
        g_string_assign(story.text, "is still running when the instruction limit is reached");
    }
    return story;
}
