#include "host/analysis/estimate/suggestions.h"

#include "abi/launch.h"

/* In per cent of the launch. A smaller gain is within the model's error. */
enum { LEAST_GAIN = 5, LEAST_SHARE = 20 };

/* The events of all further replays, so that they add little to the run. */
enum { EVENT_BUDGET = 4 * MILLION };

struct search {
    const struct replay *replay;
    struct launch_estimate *launch;
    uint64_t events_used;
    bool over_budget;
};

static bool can_afford(struct search *search) {
    search->over_budget = search->events_used + search->replay->events.handled > EVENT_BUDGET;
    return !search->over_budget;
}

/* Takes the recording and the text. Returns the cycles, or 0 if the change does not work. */
static uint64_t try_change(struct search *search, struct recording *changed, char *change) {
    struct replay *replay = replay_run(changed);
    uint64_t cycles = replay->was_stuck ? 0 : whole_cycles(replay->end);
    search->events_used += replay->events.handled;
    replay_free(replay);
    recording_free(changed);
    if (cycles > 0 && cycles * 100 <= search->launch->cycles * (100 - LEAST_GAIN))
        list_add(&search->launch->suggestions, (struct suggestion){change, cycles});
    else
        g_free(change);
    return cycles;
}

char *buffers_name(uint64_t indices) {
    GString *name = g_string_new(indices & (indices - 1) ? "CBs " : "CB ");
    for (; indices; indices &= indices - 1) {
        int left = __builtin_popcountll(indices) - 1;
        g_string_append_printf(name, "%d%s", __builtin_ctzll(indices),
                               left > 1 ? ", "
                               : left   ? " and "
                                        : "");
    }
    return g_string_free(name, FALSE);
}

/* One that is a tensor's shard has the size of that. */
static uint32_t pages_to_add(const struct recording *recording,
                             const struct counter_name *counter) {
    const struct cb *cb = program_cb(recording->map->program, counter->core, counter->object);
    return cb && !cb->tensor ? cb->total_bytes / cb->page_bytes : 0;
}

/* Returns those of the buffers that can be doubled, and that some agent reserves. */
static uint64_t double_buffers(struct recording *recording, uint64_t indices) {
    uint64_t doubled = 0;
    for (unsigned agent = 0; agent < recording->map->agent_count; agent++) {
        for (unsigned i = 0; i < recording->actions[agent].count; i++) {
            struct action *action = &recording->actions[agent].items[i];
            if (time_kind_of(recording, action) != TIME_ROOM)
                continue;
            const struct counter_name *counter = recording_counter(recording, action);
            uint32_t pages = indices >> counter->object & 1 ? pages_to_add(recording, counter) : 0;
            action->count.amount -= pages;
            doubled |= (uint64_t)(pages > 0) << counter->object;
        }
    }
    return doubled;
}

/* Where one is widened, the next in the chain would hold the path up: so all that were ever full.
 */
static uint64_t full_buffers(const struct replay *replay) {
    uint64_t indices = 0;
    for (unsigned agent = 0; agent < replay->recording->map->agent_count; agent++) {
        for (unsigned i = 0; i < replay->recording->actions[agent].count; i++) {
            const struct action *action = replay_action(replay, agent, i);
            if (time_kind_of(replay->recording, action) == TIME_ROOM &&
                replay_length(replay, agent, i) > 0)
                indices |= UINT64_C(1) << recording_counter(replay->recording, action)->object;
        }
    }
    return indices;
}

static struct deeper_buffers try_deeper_buffers(struct search *search) {
    struct recording *changed = recording_copy(search->replay->recording);
    uint64_t indices = double_buffers(changed, full_buffers(search->replay));
    g_autofree char *name = buffers_name(indices);
    uint64_t cycles = try_change(search, changed, g_strdup_printf("double the size of %s", name));
    return (struct deeper_buffers){cycles ? indices : 0, cycles};
}

static bool is_hand_over(const struct recording *recording, const struct action *action) {
    return (action->kind == ACTION_ADD || action->kind == ACTION_AWAIT) &&
           recording_counter(recording, action)->kind <= COUNTER_POPPED;
}

/*
 * The next round of a loop that only moves pages one way: the same barrier again, after nothing but
 * hand-overs of pages and such transfers as it waits for. 0 if there is none.
 */
static unsigned next_round(const struct recording *recording, struct action_list actions,
                           unsigned barrier) {
    bool reads = actions.items[barrier].barrier.awaited == CRADLE_AWAIT_READS;
    for (unsigned i = barrier + 1; i < actions.count; i++) {
        const struct action *action = &actions.items[i];
        if (action->kind == ACTION_BARRIER)
            return action->site == actions.items[barrier].site ? i : 0;
        bool moves_data = action->kind == ACTION_SEND && action->send.first_signal == NO_SIGNAL &&
                          (op_kind(action->send.op) == CRADLE_READ) == reads;
        if (!moves_data && action->kind != ACTION_SAMPLE && !is_hand_over(recording, action))
            return 0;
    }
    return 0;
}

/* The first barrier waits for nothing, and the pages that it covered change hands at the second. */
static uint64_t join_rounds(const struct recording *recording, struct action_list *actions,
                            unsigned first, unsigned second) {
    uint64_t indices = 0;
    actions->items[first].barrier.awaited = 0;
    for (unsigned i = second; i-- > first;) {
        const struct action add = actions->items[i];
        if (add.kind != ACTION_ADD)
            continue;
        memmove(&actions->items[i], &actions->items[i + 1], (second - i) * sizeof add);
        actions->items[second--] = add;
        indices |= UINT64_C(1) << recording_counter(recording, &add)->object;
    }
    return indices;
}

static bool is_barrier_of_path(const struct search *search, const struct critical_path *path,
                               struct origin origin) {
    FOR_EACH (line, path->lines) {
        if (line.kind == TIME_BARRIER && line.origin.line == origin.line &&
            g_strcmp0(line.origin.file, origin.file) == 0)
            return line.cycles * 100 >= search->launch->cycles * LEAST_SHARE;
    }
    return false;
}

/* In every such loop of every RISC: with one end of a buffer quicker, the other would hold it up.
 */
static void try_fewer_barriers(struct search *search, const struct critical_path *path) {
    g_autoptr(Recording) changed = recording_copy(search->replay->recording);
    g_autoptr(GHashTable) sites = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    uint64_t indices = 0;
    bool helps_path = false;
    for (unsigned agent = 0; agent < changed->map->risc_count; agent++) {
        struct action_list *actions = &changed->actions[agent];
        for (unsigned i = 0, next; i < actions->count; i++) {
            if (actions->items[i].kind != ACTION_BARRIER ||
                !(next = next_round(changed, *actions, i)))
                continue;
            if (g_hash_table_add(sites, GUINT_TO_POINTER(actions->items[i].site))) {
                struct origin origin =
                    action_origin(&changed->map->agents[agent], actions->items[i].site);
                g_autofree char *line = estimate_line_name(origin);
                helps_path |= is_barrier_of_path(search, path, origin);
                if (!g_ptr_array_find_with_equal_func(lines, line, g_str_equal, NULL))
                    g_ptr_array_add(lines, g_steal_pointer(&line));
            }
            indices |= join_rounds(changed, actions, i, next);
            i = next;
        }
    }
    if (!helps_path || double_buffers(changed, indices) != indices)
        return;
    g_ptr_array_add(lines, NULL);
    g_autofree char *places = g_strjoinv(" and ", (char **)lines->pdata);
    g_autofree char *buffers = buffers_name(indices);
    try_change(search, g_steal_pointer(&changed),
               g_strdup_printf("issue twice the transfers before each barrier at %s%s%s", places,
                               indices ? ", and double the size of " : "", indices ? buffers : ""));
}

static void try_other_nocs(struct search *search) {
    struct recording *changed = recording_copy(search->replay->recording);
    for (unsigned agent = 0; agent < changed->map->risc_count; agent++) {
        for (unsigned i = 0; i < changed->actions[agent].count; i++) {
            struct action *action = &changed->actions[agent].items[i];
            if (action->kind == ACTION_SEND)
                action->send.op ^= 1U << CRADLE_OP_NOC_SHIFT;
            else if (action->kind == ACTION_BARRIER)
                action->barrier.noc ^= 1;
        }
    }
    try_change(search, changed, g_strdup("give each kernel the other NOC"));
}

static int compare_suggestions(const void *one, const void *other) {
    uint64_t first = ((const struct suggestion *)one)->cycles;
    uint64_t second = ((const struct suggestion *)other)->cycles;
    return (first > second) - (first < second);
}

static bool waits_for_room(const struct critical_path *path) {
    unsigned waits = 0;
    for (unsigned index = 0; index < CRADLE_MAX_CBS; index++)
        waits += path->room_waits[index];
    return waits > 0;
}

struct deeper_buffers suggestions_find(const struct replay *replay,
                                       const struct critical_path *path,
                                       struct launch_estimate *launch) {
    struct search search = {replay, .launch = launch};
    struct deeper_buffers deeper = {0};
    bool wants_room = waits_for_room(path);
    bool has_latency = path->latency * 100 >= replay->end * LEAST_SHARE;
    bool has_traffic = path->transfer * 100 >= replay->end * LEAST_SHARE;
    if (wants_room && can_afford(&search))
        deeper = try_deeper_buffers(&search);
    if (has_latency && can_afford(&search))
        try_fewer_barriers(&search, path);
    if (has_traffic && can_afford(&search))
        try_other_nocs(&search);
    if (search.over_budget)
        list_add(&launch->caveats,
                 g_strdup("the launch is too large for every change to be tried on it"));
    list_sort(&launch->suggestions, compare_suggestions);
    return deeper;
}
