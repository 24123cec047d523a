#include "host/analysis/estimate/card_trace.h"

#include "host/analysis/estimate/estimate.h"
#include "host/analysis/stats/collector.h"
#include "host/analysis/timeline/finding_marks.h"
#include "host/analysis/timeline/labels.h"
#include "host/base/output.h"

#define TIME_IS "times are the estimate's, for a card"

/* Of a launch's records, one in this many goes to the buffers' levels. */
enum { BUFFERS_PART = 5 };

/* From that event on, its RISC had made so many actions. */
struct event_position {
    uint64_t event;
    unsigned actions;
};

struct event_position_list LIST_OF(struct event_position);

struct card_trace {
    struct output *output;
    struct finding_marks *marks;
    enum timed_findings timed;
    uint64_t start; /* of the next launch, in cycles */
    uint32_t megahertz;

    /* Of the last launch to begin. */
    const struct recording *recording;
    struct risc_position_list LIST_OF(struct event_position_list) positions;
};

/* One RISC's track. */
struct card_track {
    const struct card_trace *trace;
    const struct replay *replay;
    unsigned agent;
    struct trace_track track;
    unsigned records_left;
};

/* A transfer's fault may come from a second run, which finds its callers. */
struct card_trace *card_trace_open(const char *path, uint64_t seed, GError **error) {
    struct output *output = output_open(path, error);
    if (!output)
        return NULL;
    records_begin(output->stream, TIME_IS);
    struct card_trace *trace = g_new(struct card_trace, 1);
    *trace = (struct card_trace){output, finding_marks_new(),
                                 .timed = seed ? TIMED_NONE : TIMED_BUT_FOR_TRANSFERS};
    return trace;
}

/* In whole nanoseconds, which Perfetto would round to, so that slices stay nested. */
static double microseconds(const struct card_trace *trace, uint64_t time) {
    uint64_t nanoseconds = (trace->start + time) * 1000 / MAX(trace->megahertz, 1);
    return (double)nanoseconds / 1000;
}

bool card_trace_commit(struct card_trace *trace, const cradle_report *report, GError **error) {
    const struct estimate *estimate = report_section(report, &ESTIMATE_SECTION);
    if (estimate->missing) {
        g_autofree char *text = g_strdup_printf(
            "a launch is left out, since %s; --trace alone shows it", estimate->missing);
        record_remark(trace->output->stream, microseconds(trace, 0), text);
    }
    finding_marks_write(trace->marks, trace->output->stream, report, trace->timed);
    records_end(trace->output->stream);
    return output_commit(trace->output, error);
}

static void clear_positions(struct card_trace *trace) {
    FOR_EACH (of_risc, trace->positions)
        list_clear(&of_risc);
    list_clear(&trace->positions);
}

void card_trace_free(struct card_trace *trace) {
    output_free(trace->output);
    finding_marks_free(trace->marks);
    clear_positions(trace);
    g_free(trace);
}

static void note_position(void *context, const struct event *event, uint64_t index) {
    struct card_trace *trace = context;
    if (event->agent >= trace->positions.count)
        return;
    struct event_position_list *positions = &trace->positions.items[event->agent];
    unsigned actions = trace->recording->actions[event->agent].count;
    if (actions > (positions->count ? positions->items[positions->count - 1].actions : 0))
        list_add(positions, (struct event_position){index, actions});
}

void card_trace_listen(struct card_trace *trace, const struct recording *recording,
                       struct launch_request *request) {
    clear_positions(trace);
    trace->recording = recording;
    for (unsigned agent = 0; agent < recording->map->risc_count; agent++)
        list_add(&trace->positions, (struct event_position_list){0});
    uint32_t recorders = request->listeners.items[request->listeners.count - 1].types;
    launch_request_listen(request, (struct listener){recorders, note_position, trace});
}

static void note_event_times(const struct card_track *track) {
    const struct card_trace *trace = track->trace;
    const struct action_time *times = track->replay->times[track->agent];
    struct risc_clock *clock =
        finding_marks_add_risc(trace->marks, track->replay->recording->map->program_index,
                               track->agent, track->track, microseconds(trace, 0));
    FOR_EACH (position, trace->positions.items[track->agent])
        risc_clock_note(clock, position.event,
                        microseconds(trace, times[position.actions - 1].end));
}

static json_t *details_of(const struct card_track *track, const struct action *action) {
    const struct launch_map *map = track->replay->recording->map;
    json_t *details = label_site(&map->agents[track->agent], action->site);
    if (action->kind == ACTION_SEND)
        label_peer(details, map, action->send.op, action->send.node, action->send.bytes);
    return details;
}

static char *wait_name(const struct launch_map *map, const struct counter_name *counter) {
    switch (counter->kind) {
    case COUNTER_PUSHED:
    case COUNTER_POPPED:
        return label_buffer_wait(counter->kind == COUNTER_POPPED, counter->object);
    case COUNTER_WORD:
        return label_word_wait(map, counter->core, counter->object);
    case COUNTER_STORES:
        return g_strdup_printf("waits for a store by %s", risc_name(counter->object));
    case COUNTER_CHANNEL:
        return g_strdup(label_channel_wait(counter->object));
    default:
        return g_strdup(counter->kind == COUNTER_MAIL ? LABEL_MAIL_WAIT : LABEL_BANK_WAIT);
    }
}

static char *name_of(const struct recording *recording, const struct action *action) {
    switch (action->kind) {
    case ACTION_SEND:
        return g_strdup(label_flow(flow_kind_of(&(struct issue_event){.op = action->send.op})));
    case ACTION_BARRIER:
        return g_strdup(LABEL_NOC_WAIT);
    case ACTION_AWAIT:
        return wait_name(recording->map, recording_counter(recording, action));
    case ACTION_TILES:
        return g_strdup(action->tiles.name);
    default:
        return g_strdup(action->name);
    }
}

/* An instant if it takes no time. Takes the details. */
static void show(struct card_track *track, uint64_t start, uint64_t end, const char *name,
                 json_t *details) {
    FILE *stream = track->trace->output->stream;
    double from = microseconds(track->trace, start);
    if (end > start)
        record_slice(stream, track->track, from, microseconds(track->trace, end), name, details);
    else
        record_instant(stream, track->track, from, name, details);
}

static bool reserve_record(struct card_track *track, uint64_t now) {
    if (track->records_left > 0 && --track->records_left == 0)
        show(track, now, now, TRACE_CUT_SHORT, NULL);
    return track->records_left > 0;
}

static bool is_shown(const struct action *action, uint64_t length) {
    return length > 0 || action->kind == ACTION_SEND || action->kind == ACTION_MARK;
}

static void show_actions(struct card_track *track) {
    const struct replay *replay = track->replay;
    const struct action_time *times = replay->times[track->agent];
    AUTO_LIST struct word_list zones = {0};
    for (unsigned i = 0; i < replay->recording->actions[track->agent].count; i++) {
        const struct action *action = replay_action(replay, track->agent, i);
        uint64_t start = replay_start(replay, track->agent, i);
        if (action->kind == ACTION_ZONE_BEGIN) {
            list_add(&zones, reserve_record(track, start) ? i : UINT32_MAX);
        } else if (action->kind == ACTION_ZONE_END && zones.count > 0) {
            unsigned begin = zones.items[--zones.count];
            if (begin != UINT32_MAX)
                show(track, times[begin].end, start,
                     replay_action(replay, track->agent, begin)->name, NULL);
        } else if (is_shown(action, times[i].end - start) && reserve_record(track, start)) {
            g_autofree char *name = name_of(replay->recording, action);
            show(track, start, times[i].end, name, details_of(track, action));
        }
    }
}

static void show_risc(const struct card_trace *trace, const struct replay *replay, unsigned agent,
                      unsigned share) {
    const struct launch_map *map = replay->recording->map;
    const struct agent *risc = &map->agents[agent];
    struct card_track track = {trace, replay, agent, label_risc(trace->output->stream, map, risc),
                               share};
    g_autofree char *kernel = g_path_get_basename(risc->kernel->path);
    uint64_t end = replay_agent_end(replay, agent);
    show(&track, 0, end, kernel, json_pack("{s:I}", "cycles", (json_int_t)end));
    show_actions(&track);
    note_event_times(&track);
}

struct page_move {
    double time;
    unsigned buffer; /* numbered over all cores */
    int64_t pages;   /* less than 0 for a pop */
};

struct page_move_list LIST_OF(struct page_move);

static int compare_moves(const void *one, const void *other) {
    const struct page_move *first = one, *second = other;
    if (first->time != second->time)
        return first->time > second->time ? 1 : -1;
    return (int)first->buffer - (int)second->buffer;
}

static void add_moves(const struct card_trace *trace, const struct replay *replay, unsigned agent,
                      struct page_move_list *moves) {
    for (unsigned i = 0; i < replay->recording->actions[agent].count; i++) {
        const struct action *action = replay_action(replay, agent, i);
        if (action->kind != ACTION_ADD)
            continue;
        const struct counter_name *counter = recording_counter(replay->recording, action);
        int64_t pages =
            counter->kind == COUNTER_POPPED ? -action->count.amount : action->count.amount;
        if (counter->kind <= COUNTER_POPPED)
            list_add(moves,
                     (struct page_move){microseconds(trace, replay->times[agent][i].end),
                                        counter->core * CRADLE_MAX_CBS + counter->object, pages});
    }
}

/* Moves at one time make one record, since their order is not known. */
static void show_buffers(const struct card_trace *trace, const struct replay *replay,
                         unsigned records_left) {
    AUTO_LIST struct page_move_list moves = {0};
    g_autofree int64_t *held = g_new0(int64_t, (size_t)CRADLE_MAX_CORES * CRADLE_MAX_CBS);
    for (unsigned agent = 0; agent < replay->recording->map->agent_count; agent++)
        add_moves(trace, replay, agent, &moves);
    list_sort(&moves, compare_moves);
    for (unsigned i = 0; i < moves.count; i++) {
        const struct page_move *move = &moves.items[i];
        held[move->buffer] += move->pages;
        if (i + 1 < moves.count && compare_moves(move, move + 1) == 0)
            continue;
        if (records_left-- == 0)
            return record_remark(trace->output->stream, move->time, "buffers: " TRACE_CUT_SHORT);
        record_occupancy(trace->output->stream, move->buffer / CRADLE_MAX_CBS,
                         move->buffer % CRADLE_MAX_CBS, move->time, held[move->buffer]);
    }
}

void card_trace_add(struct card_trace *trace, const struct replay *replay) {
    const struct launch_map *map = replay->recording->map;
    unsigned records = TRACE_RECORDS / map->program_count, of_buffers = records / BUFFERS_PART;
    trace->megahertz = replay->network->timing->megahertz;
    for (unsigned agent = 0; agent < map->risc_count; agent++)
        show_risc(trace, replay, agent, (records - of_buffers) / map->risc_count);
    show_buffers(trace, replay, of_buffers);
    trace->start += replay->end;
}
