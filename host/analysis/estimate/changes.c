#include "host/analysis/estimate/changes.h"

#include "host/analysis/estimate/summary.h"

/* One that is a tensor's shard has the size of that. */
static uint32_t pages_to_add(const struct recording *recording,
                             const struct counter_name *counter) {
    const struct cb *cb = program_cb(recording->map->program, counter->core, counter->object);
    return cb && !cb->tensor ? cb->total_bytes / cb->page_bytes : 0;
}

uint64_t change_double_buffers(struct recording *recording, uint64_t indices) {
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

static bool is_hand_over(const struct recording *recording, const struct action *action) {
    return (action->kind == ACTION_ADD || action->kind == ACTION_AWAIT) &&
           recording_counter(recording, action)->kind <= COUNTER_POPPED;
}

static bool is_own_work(const struct recording *recording, const struct action *action) {
    return action->kind == ACTION_SAMPLE || action->kind == ACTION_ZONE_BEGIN ||
           action->kind == ACTION_ZONE_END || action->kind == ACTION_MARK ||
           (action->kind == ACTION_ADD &&
            recording_counter(recording, action)->kind == COUNTER_STORES);
}

/*
 * The same barrier again, after nothing but hand-overs of pages and such transfers as it waits for.
 * 0 if there is none, or the action is no barrier.
 */
static unsigned next_iteration(const struct recording *recording, struct action_list actions,
                               unsigned first) {
    const struct action *barrier = &actions.items[first];
    for (unsigned i = first + 1; barrier->kind == ACTION_BARRIER && i < actions.count; i++) {
        const struct action *action = &actions.items[i];
        if (action->kind == ACTION_BARRIER)
            return action->site == barrier->site ? i : 0;
        bool moves_data = action->kind == ACTION_SEND && action->send.first_signal == NO_SIGNAL &&
                          (op_kind(action->send.op) == CRADLE_READ) ==
                              (barrier->barrier.awaited == CRADLE_AWAIT_READS);
        if (!moves_data && !is_own_work(recording, action) && !is_hand_over(recording, action))
            return 0;
    }
    return 0;
}

/* Each image has addresses of its own. */
static bool has_site(struct barrier_site_list barriers, uint32_t site) {
    FOR_EACH (barrier, barriers) {
        if (barrier.site == site)
            return true;
    }
    return false;
}

struct barrier_site_list change_mergeable_barriers(const struct recording *recording) {
    struct barrier_site_list barriers = {0};
    for (unsigned agent = 0; agent < recording->map->risc_count; agent++) {
        const struct action_list actions = recording->actions[agent];
        for (unsigned i = 0; i < actions.count; i++) {
            uint32_t site = actions.items[i].site;
            if (next_iteration(recording, actions, i) && !has_site(barriers, site))
                list_add(&barriers, (struct barrier_site){&recording->map->agents[agent], site});
        }
    }
    return barriers;
}

/* The first barrier waits for nothing, and the pages that it covered change hands at the second. */
static uint64_t merge(const struct recording *recording, struct action *actions, unsigned first,
                      unsigned second) {
    uint64_t indices = 0;
    actions[first].barrier.awaited = 0;
    for (unsigned i = second; i-- > first;) {
        const struct action add = actions[i];
        if (add.kind != ACTION_ADD || !is_hand_over(recording, &add))
            continue;
        memmove(&actions[i], &actions[i + 1], (second - i) * sizeof add);
        actions[second--] = add;
        indices |= UINT64_C(1) << recording_counter(recording, &add)->object;
    }
    return indices;
}

uint64_t change_merge_iterations(struct recording *recording, struct barrier_site_list barriers) {
    uint64_t indices = 0;
    for (unsigned agent = 0; agent < recording->map->risc_count; agent++) {
        const struct action_list actions = recording->actions[agent];
        for (unsigned i = 0; i < actions.count; i++) {
            unsigned next = next_iteration(recording, actions, i);
            if (next && has_site(barriers, actions.items[i].site)) {
                indices |= merge(recording, actions.items, i, next);
                i = next;
            }
        }
    }
    return indices;
}

void change_swap_nocs(struct recording *recording) {
    for (unsigned agent = 0; agent < recording->map->risc_count; agent++) {
        for (unsigned i = 0; i < recording->actions[agent].count; i++) {
            struct action *action = &recording->actions[agent].items[i];
            if (action->kind == ACTION_SEND)
                action->send.op ^= 1U << CRADLE_OP_NOC_SHIFT;
            else if (action->kind == ACTION_BARRIER)
                action->barrier.noc ^= 1;
        }
    }
}
