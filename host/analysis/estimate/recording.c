#include "host/analysis/estimate/recording.h"

struct recording *recording_new(const struct launch_map *map) {
    struct recording *recording = g_new0(struct recording, 1);
    recording->map = map;
    recording->actions = g_new0(struct action_list, map->agent_count);
    return recording;
}

struct recording *recording_copy(const struct recording *recording) {
    struct recording *copy = recording_new(recording->map);
    for (unsigned i = 0; i < recording->map->agent_count; i++)
        list_extend(&copy->actions[i], recording->actions[i].items, recording->actions[i].count);
    list_extend(&copy->signals, recording->signals.items, recording->signals.count);
    list_extend(&copy->counters, recording->counters.items, recording->counters.count);
    return copy;
}

void recording_free(struct recording *recording) {
    for (unsigned i = 0; i < recording->map->agent_count; i++)
        list_clear(&recording->actions[i]);
    g_free(recording->actions);
    list_clear(&recording->signals);
    list_clear(&recording->counters);
    g_free(recording);
}

void recording_add_signal(struct recording *recording, struct send_action *send,
                          struct signal_delivery signal) {
    signal.next = send->first_signal;
    send->first_signal = recording->signals.count;
    list_add(&recording->signals, signal);
}
