#include "host/analysis/estimate/suggestions.h"

#include "abi/launch.h"
#include "host/analysis/estimate/changes.h"
#include "host/analysis/estimate/wording.h"

/* In per cent. A smaller gain is within the model's error, and a smaller share not worth a try. */
enum { LEAST_GAIN = 5, LEAST_SHARE = 20 };

/* The events of all further replays, so that they add little to the run. */
enum { EVENT_BUDGET = 4 * MILLION };

struct search {
    const struct replay *replay;
    const struct critical_path *path;
    struct launch_estimate *launch;
    uint64_t events_used;
    bool over_budget;
};

/* NULL if there is no room in the budget for its replay. */
static struct recording *copy_to_change(struct search *search) {
    search->over_budget |= search->events_used + search->replay->events.handled > EVENT_BUDGET;
    return search->over_budget ? NULL : recording_copy(search->replay->recording);
}

static bool gains(uint64_t cycles, uint64_t before) {
    return cycles * 100 <= before * (100 - LEAST_GAIN);
}

/* Replaces `best` if the changed recording is clearly quicker. Takes `change`. */
static bool try_change(struct search *search, const struct recording *changed, char *change,
                       struct suggestion *best) {
    g_autoptr(Replay) replay = replay_run(changed);
    search->events_used += replay->events.handled;
    bool is_better = !replay->deadlocked && gains(replay->end, best->cycles);
    g_free(is_better ? best->change : change);
    if (is_better)
        *best = (struct suggestion){change, replay->end};
    return is_better;
}

static void suggest(struct search *search, struct suggestion best) {
    if (best.change)
        list_add(&search->launch->suggestions, best);
}

static uint64_t buffers_ever_full(const struct replay *replay) {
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

/* First those of the path. With those deeper, the next in the chain may hold it up: so then all. */
static struct deeper_buffers try_deeper_buffers(struct search *search) {
    const uint64_t sets[] = {search->path->full_buffers, buffers_ever_full(search->replay)};
    struct suggestion best = {NULL, search->launch->cycles};
    uint64_t best_indices = 0;
    for (unsigned i = 0; i < (sets[0] == sets[1] ? 1U : 2U); i++) {
        g_autoptr(Recording) changed = copy_to_change(search);
        uint64_t indices = changed ? change_double_buffers(changed, sets[i]) : 0;
        g_autofree char *name = estimate_buffers_name(indices);
        if (indices &&
            try_change(search, changed, g_strconcat("double the size of ", name, NULL), &best))
            best_indices = indices;
    }
    suggest(search, best);
    return (struct deeper_buffers){best_indices, best.cycles};
}

static char *lines_of(struct barrier_site_list barriers) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (barrier, barriers) {
        g_autofree char *line = estimate_line_name(action_origin(barrier.agent, barrier.site));
        if (!g_ptr_array_find_with_equal_func(lines, line, g_str_equal, NULL))
            g_ptr_array_add(lines, g_steal_pointer(&line));
    }
    g_ptr_array_add(lines, NULL);
    return g_strjoinv(" and ", (char **)lines->pdata);
}

static void try_merging(struct search *search, struct barrier_site_list barriers,
                        struct suggestion *best) {
    g_autoptr(Recording) changed = copy_to_change(search);
    uint64_t indices = changed ? change_merge_iterations(changed, barriers) : 0;
    if (!changed || change_double_buffers(changed, indices) != indices)
        return;
    g_autofree char *lines = lines_of(barriers);
    g_autofree char *buffers = estimate_buffers_name(indices);
    try_change(search, changed,
               g_strconcat("issue twice the transfers before each barrier at ", lines,
                           indices ? ", and double the size of " : NULL, buffers, NULL),
               best);
}

static bool holds_up_path(const struct search *search, struct barrier_site barrier) {
    const struct origin origin = action_origin(barrier.agent, barrier.site);
    FOR_EACH (line, search->path->lines) {
        if (line.kind == TIME_BARRIER && line.origin.line == origin.line &&
            g_strcmp0(line.origin.file, origin.file) == 0)
            return line.cycles * 100 >= search->launch->cycles * LEAST_SHARE;
    }
    return false;
}

/* Likewise: first those of the path, and then all. */
static void try_fewer_barriers(struct search *search) {
    AUTO_LIST struct barrier_site_list all = change_mergeable_barriers(search->replay->recording);
    AUTO_LIST struct barrier_site_list of_path = {0};
    FOR_EACH (barrier, all) {
        if (holds_up_path(search, barrier))
            list_add(&of_path, barrier);
    }
    struct suggestion best = {NULL, search->launch->cycles};
    if (of_path.count > 0)
        try_merging(search, of_path, &best);
    if (of_path.count > 0 && all.count > of_path.count)
        try_merging(search, all, &best);
    suggest(search, best);
}

static void try_other_nocs(struct search *search) {
    g_autoptr(Recording) changed = copy_to_change(search);
    struct suggestion best = {NULL, search->launch->cycles};
    if (!changed)
        return;
    change_swap_nocs(changed);
    try_change(search, changed, g_strdup("give each kernel the other NOC"), &best);
    suggest(search, best);
}

static int compare_suggestions(const void *one, const void *other) {
    uint64_t first = ((const struct suggestion *)one)->cycles;
    uint64_t second = ((const struct suggestion *)other)->cycles;
    return (first > second) - (first < second);
}

struct deeper_buffers suggestions_find(const struct replay *replay,
                                       const struct critical_path *path,
                                       struct launch_estimate *launch) {
    struct search search = {replay, path, .launch = launch};
    struct deeper_buffers deeper = {0};
    if (path->full_buffers)
        deeper = try_deeper_buffers(&search);
    if (path->latency * 100 >= replay->end * LEAST_SHARE)
        try_fewer_barriers(&search);
    if (path->transfer * 100 >= replay->end * LEAST_SHARE)
        try_other_nocs(&search);
    if (search.over_budget)
        list_add(&launch->caveats,
                 g_strdup("the launch is too large for every change to be tried on it"));
    list_sort(&launch->suggestions, compare_suggestions);
    return deeper;
}
