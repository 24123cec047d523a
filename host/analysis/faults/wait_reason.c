/* Works out why a RISC waits, from the last state of its core's buffers and agents. */
#include "host/analysis/faults/wait_reason.h"

#include "host/base/text.h"

/* The side of a buffer that a waiter depends on. */
struct cb_side {
    unsigned core;
    unsigned index;
    bool produces;
};

const char *wait_cause_help(enum wait_cause cause) {
    static const char *const HELP[] = {
        [CAUSE_BUDGET] = "check the loop's bound; if the work is real, raise instruction_limit",
        [CAUSE_NO_PEER] = "check the buffer's index; add the kernel that serves it, or a stand-in",
        [CAUSE_SHARED_SIDE] = "give each a buffer of its own, or order them with a semaphore",
        [CAUSE_PEER_ENDED] = "make both sides move the same number of pages",
        [CAUSE_SECTION_UNANSWERED] =
            "on every path, give each section an acquire, a commit, a wait and a release",
        [CAUSE_OPERANDS_UNMATCHED] =
            "make each unpack and its maths step on both threads or on neither",
        [CAUSE_MAIL_UNMATCHED] =
            "give each mailbox_write() one mailbox_read(), on the RISC that it names",
        [CAUSE_THREAD_WAITS] = "check that the three threads take the same path through the kernel",
        [CAUSE_VALUE_PASSED] = "use noc_semaphore_wait_min() on a value that can move on",
        [CAUSE_SPIN] = "check the loop's condition, and who should write the word that it reads",
        [CAUSE_VALUE_SHORT] =
            "check who signals, how often, and that no reset can wipe a signal out",
        [CAUSE_PEER_WAITS] = "use the buffers in the same order on both sides, or make them larger",
    };
    return HELP[cause];
}

static struct cb_state_event buffer_state(const struct final_state *final, struct cb_side side) {
    FOR_EACH (state, final->buffers) {
        if (state.core == side.core && state.index == side.index)
            return state;
    }
    return (struct cb_state_event){.producer = NO_AGENT, .consumer = NO_AGENT};
}

static uint32_t pages_moved(const struct final_state *final, struct cb_side side) {
    struct cb_state_event state = buffer_state(final, side);
    return side.produces ? state.pushed : state.popped;
}

static bool serves(const struct stand_in *stand_in, struct cb_side side) {
    if (!side.produces)
        return stand_in->verb != STAND_IN_FEED && stand_in->cb == side.index;
    if (stand_in->verb == STAND_IN_FORWARD)
        return stand_in->to_cb == side.index;
    return stand_in->verb == STAND_IN_FEED && stand_in->cb == side.index;
}

/* The agent that last used that side, else a stand-in that is meant to, else NO_AGENT. */
static unsigned agent_of(const struct final_state *final, struct cb_side side) {
    const struct launch_map *map = final->map;
    struct cb_state_event state = buffer_state(final, side);
    unsigned last = side.produces ? state.producer : state.consumer;
    if (last < map->agent_count)
        return last;
    for (unsigned agent = map->risc_count; agent < map->agent_count; agent++) {
        if (map->agents[agent].core == side.core && serves(map->agents[agent].stand_in, side))
            return agent;
    }
    return NO_AGENT;
}

/* Of a compute kernel's threads, only unpack pops and only pack pushes. */
static bool might_serve(enum risc risc, struct cb_side side) {
    return !risc_is_trisc(risc) || risc == (side.produces ? RISC_TRISC2 : RISC_TRISC0);
}

static unsigned stuck_neighbour(const struct final_state *final, unsigned waiter,
                                struct cb_side side) {
    struct risc_range riscs = launch_map_core_riscs(final->map, waiter);
    for (unsigned agent = riscs.first; agent < riscs.end; agent++) {
        if (agent != waiter && !final->exited[agent] &&
            might_serve(final->map->agents[agent].kernel->risc, side))
            return agent;
    }
    return NO_AGENT;
}

static void describe_no_peer(const struct final_state *final, unsigned waiter, struct cb_side side,
                             struct wait_reason *reason) {
    reason->blocker = stuck_neighbour(final, waiter, side);
    reason->cause = reason->blocker == NO_AGENT ? CAUSE_NO_PEER : CAUSE_PEER_WAITS;
    const char *now = side.produces ? "pushes to" : "pops from";
    const char *yet = side.produces ? "has pushed to" : "has popped from";
    g_string_append_printf(reason->text, "nothing %s CB %u",
                           reason->blocker == NO_AGENT ? now : yet, side.index);
}

static void describe_risc(const struct final_state *final, unsigned waiter, unsigned peer,
                          struct cb_side side, struct wait_reason *reason) {
    uint32_t moved = pages_moved(final, side);
    const char *name = risc_name(final->map->agents[peer].kernel->risc);
    bool stuck = !final->exited[peer] && peer != waiter;
    reason->cause = stuck ? CAUSE_PEER_WAITS : CAUSE_PEER_ENDED;
    reason->blocker = stuck ? peer : NO_AGENT;
    const char *state = peer == waiter ? "itself stopped" : stuck ? "is stuck" : "exited";
    g_string_append_printf(reason->text, "%s %s after %s %u page%s", name, state,
                           side.produces ? "pushing" : "popping", moved, text_plural(moved));
}

/* Returns whether it is a forward that is held up by its other buffer, which `side` then names. */
static bool describe_stand_in(const struct final_state *final, unsigned peer, struct cb_side *side,
                              struct wait_reason *reason) {
    const struct agent *agent = &final->map->agents[peer];
    const struct stand_in *stand_in = agent->stand_in;
    const char *verb = stand_in_verb_past(stand_in->verb);
    uint32_t moved = pages_moved(final, *side);
    reason->cause = CAUSE_PEER_ENDED;
    if (moved >= stand_in->pages[agent->position]) {
        g_string_append_printf(reason->text, "a stand-in %s %sits %u page%s", verb,
                               moved > 1 ? "all " : "", moved, text_plural(moved));
        return false;
    }
    g_string_append_printf(reason->text, "a stand-in %s %u page%s", verb, moved,
                           text_plural(moved));
    if (stand_in->block > 1)
        g_string_append_printf(reason->text, " and moves %u at a time", stand_in->block);
    if (stand_in->verb != STAND_IN_FORWARD)
        return false;
    side->index = side->produces ? stand_in->cb : stand_in->to_cb;
    g_string_append_printf(reason->text, " %s CB %u, and ", side->produces ? "from" : "to",
                           side->index);
    return true;
}

/* Follows forwards to the agent behind them. They may form a ring, hence the bound. */
static void describe_other_side(const struct final_state *final, unsigned waiter,
                                struct cb_side side, struct wait_reason *reason) {
    for (unsigned hops = 0; hops < CRADLE_MAX_CBS; hops++) {
        unsigned peer = agent_of(final, side);
        if (peer == NO_AGENT)
            describe_no_peer(final, waiter, side, reason);
        else if (peer < final->map->risc_count)
            describe_risc(final, waiter, peer, side, reason);
        else if (describe_stand_in(final, peer, &side, reason))
            continue;
        return;
    }
    g_string_append(reason->text, "so on in a cycle");
}

/* Another RISC that uses the waiter's own side, and so may have taken what it waits for. */
static void describe_shared_side(const struct final_state *final, unsigned waiter,
                                 struct cb_side side, struct wait_reason *reason) {
    side.produces = !side.produces;
    unsigned other = agent_of(final, side);
    if (other == waiter || other == NO_AGENT)
        return;
    const struct kernel *kernel = final->map->agents[other].kernel;
    g_string_append_printf(reason->text, "; %s is a second %s",
                           kernel ? risc_name(kernel->risc) : "a stand-in",
                           side.produces ? "producer" : "consumer");
    if (reason->blocker == NO_AGENT)
        reason->cause = CAUSE_SHARED_SIDE;
}

static void describe_buffer(const struct final_state *final, const struct fault_event *event,
                            struct wait_reason *reason) {
    const struct launch_map *map = final->map;
    uint32_t pages = event->detail[1], call = event->detail[2];
    bool wants_room = call == CRADLE_CALL_CB_RESERVE || call == CRADLE_CALL_CB_POLL_SPACE;
    struct cb_side side = {map->agents[event->event.agent].core, event->detail[0], !wants_room};
    struct cb_state_event state = buffer_state(final, side);
    const struct cb *cb = program_cb(map->program, side.core, side.index);
    g_string_printf(reason->text, "waits for %u %spage%s in CB %u, which holds %u of %u: ", pages,
                    wants_room ? "free " : "", text_plural(pages), side.index,
                    state.pushed - state.popped, cb ? cb->total_bytes / cb->page_bytes : 0);
    describe_other_side(final, event->event.agent, side, reason);
    describe_shared_side(final, event->event.agent, side, reason);
}

static void describe_semaphore(const struct final_state *final, const struct fault_event *event,
                               struct wait_reason *reason) {
    const struct launch_map *map = final->map;
    uint32_t wanted = event->detail[1], held = event->detail[3];
    bool exact = event->detail[2] == CRADLE_CALL_SEMAPHORE_WAIT;
    g_autofree char *name =
        address_name(map, map->agents[event->event.agent].core, event->detail[0]);
    reason->cause = exact && held > wanted && wanted > 0 ? CAUSE_VALUE_PASSED : CAUSE_VALUE_SHORT;
    g_string_printf(reason->text, "waits for %s to %s %u, but it holds %u", name,
                    exact ? "equal" : "reach", wanted, held);
}

/* Goes on with what became of the RISC of that core which could have ended the wait. */
static void describe_sibling(const struct final_state *final, unsigned waiter, enum risc risc,
                             enum wait_cause if_ended, struct wait_reason *reason) {
    unsigned peer = launch_map_sibling(final->map, waiter, risc);
    bool stuck = peer != NO_AGENT && peer != waiter && !final->exited[peer];
    reason->cause = stuck ? CAUSE_THREAD_WAITS : if_ended;
    reason->blocker = stuck ? peer : NO_AGENT;
    g_string_append_printf(reason->text, ": %s %s", risc_name(risc),
                           peer == NO_AGENT      ? "runs no kernel"
                           : final->exited[peer] ? "has exited"
                                                 : "is stuck");
}

static const struct {
    const char *text;
    enum risc peer;
    enum wait_cause cause;
} WAITS[QUEUE_WAITS] = {
    [QUEUE_WAITS_FOR_SOURCES] = {"waits for operands", RISC_TRISC0, CAUSE_OPERANDS_UNMATCHED},
    [QUEUE_WAITS_FOR_FREE_SOURCES] = {"waits for its earlier operands to be used", RISC_TRISC1,
                                      CAUSE_OPERANDS_UNMATCHED},
    [QUEUE_WAITS_FOR_DST] = {"waits to unpack into DST", RISC_TRISC1, CAUSE_OPERANDS_UNMATCHED},
    [QUEUE_WAITS_FOR_RELEASE] = {"waits for a tile_regs_release()", RISC_TRISC2,
                                 CAUSE_SECTION_UNANSWERED},
    [QUEUE_WAITS_FOR_COMMIT] = {"waits for a tile_regs_commit()", RISC_TRISC1,
                                CAUSE_SECTION_UNANSWERED},
};

const char *queue_wait_text(enum queue_wait wait) {
    return WAITS[wait % QUEUE_WAITS].text ?: "waits for a Tensix semaphore";
}

static void describe_queue(const struct final_state *final, const struct fault_event *event,
                           struct wait_reason *reason) {
    reason->object = event->detail[0] % QUEUE_WAITS;
    g_string_assign(reason->text, queue_wait_text(reason->object));
    reason->cause = CAUSE_VALUE_SHORT;
    if (WAITS[reason->object].text)
        describe_sibling(final, event->event.agent, WAITS[reason->object].peer,
                         WAITS[reason->object].cause, reason);
}

static void describe_mail(const struct final_state *final, const struct fault_event *event,
                          struct wait_reason *reason) {
    reason->object = event->detail[0] % CRADLE_MAILBOXES;
    g_string_assign(reason->text,
                    event->detail[1] == CRADLE_CALL_MAILBOX_READ
                        ? "waits for a word in its mailbox"
                        : "waits for its earlier words to be read from the mailboxes");
    describe_sibling(final, event->event.agent, mailbox_risc(reason->object), CAUSE_MAIL_UNMATCHED,
                     reason);
}

struct wait_reason wait_reason_of(const struct final_state *final,
                                  const struct fault_event *event) {
    struct wait_reason reason = {CAUSE_SPIN, 0, NO_AGENT, g_string_new(NULL)};
    if (event->fault == FAULT_WAITS_FOR_CB) {
        reason.object = event->detail[0];
        describe_buffer(final, event, &reason);
    } else if (event->fault == FAULT_WAITS_FOR_SEMAPHORE) {
        reason.object = event->detail[0];
        describe_semaphore(final, event, &reason);
    } else if (event->fault == FAULT_QUEUE_WAITS) {
        describe_queue(final, event, &reason);
    } else if (event->fault == FAULT_WAITS_FOR_MAIL) {
        describe_mail(final, event, &reason);
    } else if (event->fault == FAULT_SPINS) {
        g_string_assign(reason.text, "spins in a loop that nothing can end");
    } else {
        reason.cause = CAUSE_BUDGET;
        g_string_assign(reason.text, "is still running when the instruction limit is reached");
    }
    return reason;
}
