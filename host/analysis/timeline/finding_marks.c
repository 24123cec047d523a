#include "host/analysis/timeline/finding_marks.h"

#include "host/base/json.h"

struct event_time {
    uint64_t event;
    uint64_t time;
};

struct event_time_list LIST_OF(struct event_time);

struct lane_times {
    struct trace_track track;
    struct event_time_list times;
};

struct finding_marks {
    GHashTable *lanes; /* a program and an agent -> struct lane_times */
};

static void *lane_key(unsigned program_index, unsigned agent) {
    return GSIZE_TO_POINTER((gsize)program_index * (NO_AGENT + 1) + agent);
}

static void lane_times_free(void *lane) {
    list_clear(&((struct lane_times *)lane)->times);
    g_free(lane);
}

struct finding_marks *finding_marks_new(void) {
    struct finding_marks *marks = g_new(struct finding_marks, 1);
    marks->lanes = g_hash_table_new_full(NULL, NULL, NULL, lane_times_free);
    return marks;
}

void finding_marks_free(struct finding_marks *marks) {
    g_hash_table_unref(marks->lanes);
    g_free(marks);
}

void finding_marks_note_time(struct finding_marks *marks, const struct lane *lane, uint64_t event) {
    if (!lane->agent->kernel)
        return;
    void *key = lane_key(lane->map->program_index, (unsigned)(lane->agent - lane->map->agents));
    struct lane_times *known = g_hash_table_lookup(marks->lanes, key);
    if (!known) {
        known = g_new(struct lane_times, 1);
        *known = (struct lane_times){.track = lane->track};
        g_hash_table_insert(marks->lanes, key, known);
    }
    struct event_time_list *times = &known->times;
    if (times->count == 0 ||
        (lane->records_left > 0 && times->items[times->count - 1].time != lane_now(lane)))
        list_add(times, (struct event_time){event, lane_now(lane)});
}

static uint64_t time_of(const struct lane_times *lane, uint64_t event) {
    unsigned low = 1, high = lane->times.count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (lane->times.items[middle].event <= event)
            low = middle + 1;
        else
            high = middle;
    }
    return lane->times.items[low - 1].time;
}

void finding_marks_write(const struct finding_marks *marks, FILE *stream,
                         const cradle_report *report) {
    for (unsigned i = 0; i < report->findings.count; i++) {
        const struct finding *finding = report->findings.items[i];
        const struct lane_times *lane =
            g_hash_table_lookup(marks->lanes, lane_key(finding->program_index, finding->agent));
        if (!lane || finding->event == NO_EVENT || finding->places.count == 0)
            continue;
        const struct frame *frame = place_frame(finding->places.items[0], 0);
        g_autofree char *file = g_path_get_basename(frame->file);
        g_autofree char *line = g_strdup_printf("%s:%u", file, frame->line);
        g_autofree char *name = g_strdup_printf("finding %u: %s", i + 1, KIND_NAMES[finding->kind]);
        record_instant(stream, lane->track, time_of(lane, finding->event), name,
                       json_pack("{s:o, s:o}", "line", json_of_text(line), "message",
                                 json_of_text(finding->message)));
    }
}
