#include "host/analysis/timeline/finding_marks.h"

#include "host/base/json.h"

struct event_time {
    uint64_t event;
    double time;
};

struct event_time_list LIST_OF(struct event_time);

struct risc_clock {
    struct trace_track track;
    struct event_time_list times;
};

struct finding_marks {
    GHashTable *clocks; /* a program and an agent -> struct risc_clock */
};

static void *clock_key(unsigned program_index, unsigned agent) {
    return GSIZE_TO_POINTER((gsize)program_index * (NO_AGENT + 1) + agent);
}

static void risc_clock_free(void *clock) {
    list_clear(&((struct risc_clock *)clock)->times);
    g_free(clock);
}

struct finding_marks *finding_marks_new(void) {
    struct finding_marks *marks = g_new(struct finding_marks, 1);
    marks->clocks = g_hash_table_new_full(NULL, NULL, NULL, risc_clock_free);
    return marks;
}

void finding_marks_free(struct finding_marks *marks) {
    g_hash_table_unref(marks->clocks);
    g_free(marks);
}

struct risc_clock *finding_marks_add_risc(struct finding_marks *marks, unsigned program_index,
                                          unsigned agent, struct trace_track track, double start) {
    struct risc_clock *clock = g_new(struct risc_clock, 1);
    *clock = (struct risc_clock){.track = track};
    list_add(&clock->times, (struct event_time){0, start});
    g_hash_table_insert(marks->clocks, clock_key(program_index, agent), clock);
    return clock;
}

void risc_clock_note(struct risc_clock *clock, uint64_t event, double time) {
    if (time > clock->times.items[clock->times.count - 1].time)
        list_add(&clock->times, (struct event_time){event, time});
}

static double time_of(const struct risc_clock *clock, uint64_t event) {
    unsigned low = 1, high = clock->times.count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (clock->times.items[middle].event <= event)
            low = middle + 1;
        else
            high = middle;
    }
    return clock->times.items[low - 1].time;
}

void finding_marks_write(const struct finding_marks *marks, FILE *stream,
                         const cradle_report *report, enum timed_findings timed) {
    for (unsigned i = 0; i < report->findings.count; i++) {
        const struct finding *finding = report->findings.items[i];
        const struct risc_clock *clock =
            g_hash_table_lookup(marks->clocks, clock_key(finding->program_index, finding->agent));
        if (!clock || finding->event == NO_EVENT || finding->places.count == 0)
            continue;
        const struct frame *frame = place_frame(finding->places.items[0], 0);
        g_autofree char *file = g_path_get_basename(frame->file);
        g_autofree char *line = g_strdup_printf("%s:%u", file, frame->line);
        bool is_timed = timed == TIMED_ALL || (timed != TIMED_NONE && !finding->of_transfer);
        g_autofree char *name =
            g_strdup_printf("finding %u: %s%s", i + 1, KIND_NAMES[finding->kind],
                            is_timed ? "" : " (time unknown)");
        record_instant(stream, clock->track,
                       is_timed ? time_of(clock, finding->event) : clock->times.items[0].time, name,
                       json_pack("{s:o, s:o}", "line", json_of_text(line), "message",
                                 json_of_text(finding->message)));
    }
}
