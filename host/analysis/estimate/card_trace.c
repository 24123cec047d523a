#include "host/analysis/estimate/card_trace.h"

#include "host/analysis/estimate/summary.h"
#include "host/analysis/timeline/records.h"
#include "host/base/json.h"
#include "host/base/output.h"
#include "host/report/names.h"

#define TIME_IS "times are the estimate's, for a card"

struct card_trace {
    struct output *output;
    millicycles start; /* of the next launch */
};

/* One RISC's track. */
struct card_track {
    const struct card_trace *trace;
    const struct replay *replay;
    unsigned agent;
    struct trace_track track;
    unsigned records_left;
    GHashTable *lines; /* the name of each site */
};

struct card_trace *card_trace_open(const char *path, GError **error) {
    struct output *output = output_open(path, error);
    if (!output)
        return NULL;
    records_begin(output->stream, TIME_IS);
    return g_memdup2(&(struct card_trace){output, 0}, sizeof(struct card_trace));
}

bool card_trace_commit(struct card_trace *trace, GError **error) {
    records_end(trace->output->stream);
    return output_commit(trace->output, error);
}

void card_trace_free(struct card_trace *trace) {
    output_free(trace->output);
    g_free(trace);
}

/* In whole nanoseconds, which Perfetto would round to, so that slices stay nested. */
static double microseconds(const struct card_trace *trace, const struct replay *replay,
                           millicycles time) {
    uint64_t nanoseconds = (trace->start + time) / replay->network->timing->megahertz;
    return (double)nanoseconds / 1000;
}

static json_t *details_of(struct card_track *track, const struct action *action) {
    const struct launch_map *map = track->replay->recording->map;
    char *line = g_hash_table_lookup(track->lines, GUINT_TO_POINTER(action->site));
    if (!line) {
        line = estimate_line_name(action_origin(&map->agents[track->agent], action->site));
        g_hash_table_insert(track->lines, GUINT_TO_POINTER(action->site), line);
    }
    json_t *details = json_pack("{s:o}", "line", json_of_text(line));
    if (action->kind == ACTION_SEND) {
        g_autofree char *node = node_name(map, action->send.node);
        json_object_update_new(
            details, json_pack("{s:I, s:s}", "bytes", (json_int_t)action->send.bytes, "peer",
                               action->send.op & CRADLE_MULTICAST ? "multicast" : node));
    }
    return details;
}

static char *wait_name(const struct recording *recording, const struct action *action) {
    const struct counter_name *counter = recording_counter(recording, action);
    if (counter->kind <= COUNTER_POPPED)
        return g_strdup_printf("waits for %s CB %u",
                               counter->kind == COUNTER_POPPED ? "room in" : "pages of",
                               counter->object);
    if (counter->kind != COUNTER_WORD)
        return g_strdup("waits for another thread");
    g_autofree char *word = address_name(recording->map, counter->core, counter->object);
    return g_strconcat("waits for ", word, NULL);
}

static char *name_of(const struct recording *recording, const struct action *action) {
    switch (action->kind) {
    case ACTION_SEND:
        return g_strdup(op_kind(action->send.op) == CRADLE_READ        ? "read"
                        : op_kind(action->send.op) == CRADLE_INCREMENT ? "increment"
                                                                       : "write");
    case ACTION_BARRIER:
        return g_strdup("NOC wait");
    case ACTION_AWAIT:
        return wait_name(recording, action);
    case ACTION_TILES:
        return g_strdup(action->tiles.name);
    default:
        return g_strdup(action->name);
    }
}

/* An instant if it takes no time. Takes the details. */
static void show(struct card_track *track, millicycles start, millicycles end, const char *name,
                 json_t *details) {
    FILE *stream = track->trace->output->stream;
    double from = microseconds(track->trace, track->replay, start);
    if (end > start)
        record_slice(stream, track->track, from, microseconds(track->trace, track->replay, end),
                     name, details);
    else
        record_instant(stream, track->track, from, name, details);
}

static bool reserve_record(struct card_track *track, millicycles now) {
    if (track->records_left > 0 && --track->records_left == 0)
        show(track, now, now, TRACE_CUT_SHORT, NULL);
    return track->records_left > 0;
}

static bool is_shown(const struct action *action, millicycles length) {
    return length > 0 || action->kind == ACTION_SEND || action->kind == ACTION_MARK;
}

static void show_actions(struct card_track *track) {
    const struct replay *replay = track->replay;
    const struct action_time *times = replay->times[track->agent];
    AUTO_LIST struct word_list zones = {0};
    for (unsigned i = 0; i < replay->recording->actions[track->agent].count; i++) {
        const struct action *action = replay_action(replay, track->agent, i);
        millicycles start = replay_start(replay, track->agent, i);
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
    g_autoptr(GHashTable) lines = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct card_track track = {trace, replay, agent, {risc->core, risc->kernel->risc},
                               share, lines};
    g_autofree char *core = node_name(map, risc->core);
    g_autofree char *kernel = g_path_get_basename(risc->kernel->path);
    millicycles end = replay->times[agent][replay->recording->actions[agent].count - 1].end;
    record_core_name(trace->output->stream, risc->core, core);
    record_track_name(trace->output->stream, track.track, risc_name(risc->kernel->risc));
    show(&track, 0, end, kernel, json_pack("{s:I}", "cycles", (json_int_t)whole_cycles(end)));
    show_actions(&track);
}

struct page_move {
    millicycles time;
    const struct counter_name *counter;
    int64_t pages; /* less than 0 for a pop */
};

struct page_move_list LIST_OF(struct page_move);

/* At one time, pushes first. */
static int compare_moves(const void *one, const void *other) {
    const struct page_move *first = one, *second = other;
    if (first->time != second->time)
        return first->time > second->time ? 1 : -1;
    return (first->pages < second->pages) - (first->pages > second->pages);
}

static void add_moves(const struct replay *replay, unsigned agent, struct page_move_list *moves) {
    for (unsigned i = 0; i < replay->recording->actions[agent].count; i++) {
        const struct action *action = replay_action(replay, agent, i);
        if (action->kind != ACTION_ADD)
            continue;
        const struct counter_name *counter = recording_counter(replay->recording, action);
        int64_t pages =
            counter->kind == COUNTER_POPPED ? -action->count.amount : action->count.amount;
        if (counter->kind <= COUNTER_POPPED)
            list_add(moves, (struct page_move){replay->times[agent][i].end, counter, pages});
    }
}

static void show_buffers(const struct card_trace *trace, const struct replay *replay,
                         unsigned most) {
    AUTO_LIST struct page_move_list moves = {0};
    g_autofree int64_t *held = g_new0(int64_t, (size_t)CRADLE_MAX_CORES * CRADLE_MAX_CBS);
    for (unsigned agent = 0; agent < replay->recording->map->agent_count; agent++)
        add_moves(replay, agent, &moves);
    list_sort(&moves, compare_moves);
    moves.count = MIN(moves.count, most);
    FOR_EACH (move, moves) {
        int64_t *pages = &held[move.counter->core * CRADLE_MAX_CBS + move.counter->object];
        record_occupancy(trace->output->stream, move.counter->core, move.counter->object,
                         microseconds(trace, replay, move.time), *pages += move.pages);
    }
}

void card_trace_add(struct card_trace *trace, const struct replay *replay) {
    const struct launch_map *map = replay->recording->map;
    unsigned of_buffers = TRACE_RECORDS / map->program_count / 5;
    for (unsigned agent = 0; agent < map->risc_count; agent++)
        show_risc(trace, replay, agent, 4 * of_buffers / map->risc_count);
    show_buffers(trace, replay, of_buffers);
    trace->start += replay->end;
}
