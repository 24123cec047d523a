#include "host/analysis/timeline/trace.h"

#include "host/analysis/timeline/buffer_times.h"
#include "host/analysis/timeline/compute_times.h"
#include "host/analysis/timeline/finding_marks.h"
#include "host/analysis/timeline/labels.h"
#include "host/analysis/timeline/signal_times.h"
#include "host/base/numbers.h"
#include "host/base/output.h"

#define TIME_IS "1 us here is 1 instruction, not a cycle; transfers take no time"

struct trace {
    struct output *output;
    uint64_t start; /* of the next launch */
    struct finding_marks *marks;

    /* Of the launch under way. */
    const struct launch_map *map;
    struct lane *lanes;
    struct signal_times *signals;
    struct buffer_times *buffers[CRADLE_MAX_CORES][CRADLE_MAX_CBS];
    struct compute_times *compute[CRADLE_MAX_CORES]; /* for each core that has an agent */
};

struct trace *trace_open(const char *path, GError **error) {
    struct output *output = output_open(path, error);
    if (!output)
        return NULL;
    records_begin(output->stream, TIME_IS);
    struct trace *trace = g_new0(struct trace, 1);
    trace->output = output;
    trace->marks = finding_marks_new();
    return trace;
}

bool trace_commit(struct trace *trace, const cradle_report *report, GError **error) {
    finding_marks_write(trace->marks, trace->output->stream, report, TIMED_ALL);
    records_end(trace->output->stream);
    return output_commit(trace->output, error);
}

void trace_free(struct trace *trace) {
    output_free(trace->output);
    finding_marks_free(trace->marks);
    g_free(trace);
}

static struct buffer_times *times_of(struct trace *trace, unsigned core, unsigned index) {
    struct buffer_times **times = &trace->buffers[core][index];
    if (!*times) {
        const struct cb *cb = program_cb(trace->map->program, core, index);
        *times = buffer_times_new(cb ? cb->total_bytes / cb->page_bytes : 0);
    }
    return *times;
}

static bool has_queue(const struct lane *lane) {
    return lane->agent->kernel && risc_is_trisc(lane->agent->kernel->risc);
}

static struct compute_times *compute_of(const struct trace *trace, const struct lane *lane) {
    return trace->compute[lane->agent->core];
}

static void show_occupancy(struct trace *trace, struct lane *lane, unsigned index) {
    unsigned core = lane->agent->core;
    struct buffer_times *times = times_of(trace, core, index);
    for (struct occupancy change; buffer_times_next(times, false, &change);) {
        if (lane_reserve_record(lane))
            record_occupancy(lane->stream, core, index, change.time, change.pages);
    }
}

static void on_cb(struct trace *trace, struct lane *lane, const struct cb_event *call) {
    struct buffer_times *times = times_of(trace, lane->agent->core, call->index);
    uint64_t over = buffer_times_note(times, call, has_queue(lane), lane_now(lane));
    if (over > lane_now(lane)) {
        g_autofree char *what = label_buffer_wait(buffer_call_produces(call->call), call->index);
        lane_wait(lane, over, call->event.site, what);
    }
    show_occupancy(trace, lane, call->index);
    lane->blocked_at = 0;
}

static void on_step(struct trace *trace, struct lane *thread, const struct tensix_step *step) {
    compute_times_step(compute_of(trace, thread), thread, step);
    if (step->kind != STEP_PUSH && step->kind != STEP_POP)
        return;
    struct lane *queue = compute_times_queue(compute_of(trace, thread), thread);
    unsigned index = step->pages.cb % CRADLE_MAX_CBS;
    lane_idle(queue,
              buffer_times_move(times_of(trace, thread->agent->core, index),
                                step->kind == STEP_PUSH, step->pages.count, lane_now(queue)));
    show_occupancy(trace, thread, index);
}

static void on_sync(struct trace *trace, struct lane *thread, uint32_t site) {
    uint64_t empty = lane_now(compute_times_queue(compute_of(trace, thread), thread));
    if (empty > lane_now(thread))
        lane_wait(thread, empty, site, "waits for its queue");
    thread->blocked_at = 0;
}

static void hear_fault(void *context, const struct event *event, uint64_t index) {
    (void)index;
    const struct trace *trace = context;
    if (((const struct fault_event *)event)->fault != FAULT_QUEUE_WAITS)
        return;
    const struct lane *thread = &trace->lanes[event->agent];
    compute_times_queue(compute_of(trace, thread), thread)->blocked_at = event->site;
}

static void on_semaphore(struct trace *trace, struct lane *lane,
                         const struct semaphore_event *call) {
    uint64_t over = signal_times_note(trace->signals, lane->agent->core, call, lane_now(lane));
    if (over > lane_now(lane)) {
        g_autofree char *what = label_word_wait(trace->map, lane->agent->core, call->address);
        lane_wait(lane, over, call->event.site, what);
    }
    lane->blocked_at = 0;
}

static void hear(void *context, const struct event *event, uint64_t index) {
    struct trace *trace = context;
    struct lane *lane = &trace->lanes[event->agent];
    const void *whole = event;
    const struct clock_event *clock = whole;
    switch (event->type) {
    case EVENT_CLOCK:
        lane->instructions =
            MAX(lane->instructions, join_words(clock->instructions_high, clock->instructions_low));
        break;
    case EVENT_ISSUE:
        signal_times_send(trace->signals, whole, lane_now(lane));
        lane_transfer(lane, whole);
        break;
    case EVENT_LAND:
        signal_times_land(trace->signals, whole);
        break;
    case EVENT_NOC_WAIT:
        lane_noc_wait(lane, whole);
        break;
    case EVENT_CB:
        on_cb(trace, lane, whole);
        break;
    case EVENT_SEMAPHORE:
        on_semaphore(trace, lane, whole);
        break;
    case EVENT_POST:
        compute_times_post(compute_of(trace, lane), lane, whole);
        lane->blocked_at = 0; /* it may have waited for room in its queue */
        break;
    case EVENT_STEP:
        on_step(trace, lane, &((const struct step_event *)whole)->step);
        break;
    case EVENT_SYNC:
        on_sync(trace, lane, event->site);
        break;
    case EVENT_MAIL:
        compute_times_mail(compute_of(trace, lane), lane, whole);
        lane->blocked_at = 0;
        break;
    case EVENT_BLOCK:
        lane->blocked_at = event->site;
        break;
    default:
        lane_note(lane, whole);
    }
    if (lane->clock && lane->records_left > 0)
        risc_clock_note(lane->clock, index, (double)lane_now(lane));
}

static void open_lane(struct trace *trace, unsigned agent, unsigned share) {
    struct lane *lane = &trace->lanes[agent];
    lane_open(lane, trace->output->stream, trace->map, agent, trace->start, share);
    if (lane->agent->kernel)
        lane->clock = finding_marks_add_risc(trace->marks, trace->map->program_index, agent,
                                             lane->track, (double)trace->start);
    if (!compute_of(trace, lane))
        trace->compute[lane->agent->core] = compute_times_new();
    if (has_queue(lane))
        compute_times_open_queue(compute_of(trace, lane), lane);
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    const uint32_t types = EVENT_BIT(EVENT_CLOCK) | EVENT_BIT(EVENT_ISSUE) | EVENT_BIT(EVENT_LAND) |
                           EVENT_BIT(EVENT_NOC_WAIT) | EVENT_BIT(EVENT_CB) |
                           EVENT_BIT(EVENT_SEMAPHORE) | EVENT_BIT(EVENT_BLOCK) |
                           EVENT_BIT(EVENT_NOTE) | EVENT_BIT(EVENT_POST) | EVENT_BIT(EVENT_STEP) |
                           EVENT_BIT(EVENT_SYNC) | EVENT_BIT(EVENT_MAIL);
    struct trace *trace = context;
    unsigned share = TRACE_RECORDS / map->program_count / map->agent_count;
    trace->map = map;
    trace->signals = signal_times_new();
    trace->lanes = g_new(struct lane, map->agent_count);
    for (unsigned i = 0; i < map->agent_count; i++)
        open_lane(trace, i, share);
    request->flags |= LAUNCH_LOG | LAUNCH_COUNT | LAUNCH_CLOCK | LAUNCH_PRECISE;
    launch_request_listen(request, (struct listener){types, hear, trace});
    launch_request_listen(request, (struct listener){EVENT_BIT(EVENT_FAULT), hear_fault, trace});
    return true;
}

/* The last records of a core's buffers count against the limit of its first lane. */
static void close_buffers(struct trace *trace, struct lane *lane) {
    unsigned core = lane->agent->core;
    for (unsigned index = 0; index < CRADLE_MAX_CBS; index++) {
        struct buffer_times *times = g_steal_pointer(&trace->buffers[core][index]);
        if (!times)
            continue;
        struct occupancy change;
        while (buffer_times_next(times, true, &change) && lane_reserve_record(lane))
            record_occupancy(lane->stream, core, index, change.time, change.pages);
        buffer_times_free(times);
    }
}

static uint64_t last_time(const struct trace *trace, const struct lane *lane) {
    const struct lane *queue =
        has_queue(lane) ? compute_times_queue(compute_of(trace, lane), lane) : lane;
    return MAX(lane_now(lane), lane_now(queue));
}

static void end(void *context) {
    struct trace *trace = context;
    const unsigned count = trace->map->agent_count;
    for (unsigned i = 0; i < count; i++)
        trace->start = MAX(trace->start, last_time(trace, &trace->lanes[i]) + 1);
    for (unsigned i = 0; i < count; i++) {
        close_buffers(trace, &trace->lanes[i]);
        lane_close(&trace->lanes[i], trace->start);
    }
    for (unsigned core = 0; core < CRADLE_MAX_CORES; core++) {
        if (trace->compute[core])
            compute_times_free(g_steal_pointer(&trace->compute[core]), trace->start);
    }
    g_clear_pointer(&trace->lanes, g_free);
    g_clear_pointer(&trace->signals, signal_times_free);
}

struct observer trace_observer(struct trace *trace) {
    return (struct observer){.begin = begin, .end = end, .context = trace};
}
