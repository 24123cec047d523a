#include "host/analysis/timeline/lane.h"

#include "host/analysis/stats/collector.h"
#include "host/analysis/timeline/labels.h"
#include "host/base/json.h"
#include "host/base/text.h"
#include "host/report/names.h"

enum { LONGEST_NAME = 200 };

/* A built-in stand-in has a clock, but no track: it runs no instructions. */
static bool is_shown(const struct lane *lane) {
    return lane->agent->kernel != NULL;
}

void lane_open(struct lane *lane, FILE *stream, const struct launch_map *map, unsigned agent,
               uint64_t start, unsigned max_records) {
    *lane = (struct lane){stream, map, &map->agents[agent], .records_left = max_records,
                          .start = start};
    if (is_shown(lane))
        lane->track = label_risc(stream, map, lane->agent);
}

void lane_open_queue(struct lane *queue, struct lane *thread) {
    thread->records_left /= 2;
    *queue = *thread;
    queue->track.number++;
    g_autofree char *name = g_strdup_printf("%s: queue", risc_name(thread->agent->kernel->risc));
    record_track_name(queue->stream, queue->track, name);
}

bool lane_reserve_record(struct lane *lane) {
    if (lane->records_left == 0)
        return false;
    if (--lane->records_left == 0 && is_shown(lane))
        record_instant(lane->stream, lane->track, lane_now(lane), TRACE_CUT_SHORT, NULL);
    return lane->records_left > 0;
}

void lane_wait(struct lane *lane, uint64_t until, uint32_t site, const char *what) {
    if (is_shown(lane) && lane_reserve_record(lane))
        record_slice(lane->stream, lane->track, lane_now(lane), until, what,
                     label_site(lane->agent, site));
    lane->waited += until - lane_now(lane);
}

void lane_work(struct lane *queue, uint32_t site, const char *what) {
    if (lane_reserve_record(queue))
        record_slice(queue->stream, queue->track, lane_now(queue), lane_now(queue) + 1, what,
                     label_site(queue->agent, site));
    queue->instructions++;
}

void lane_transfer(struct lane *lane, const struct issue_event *issue) {
    if (issue->siblings > 0 || !lane_reserve_record(lane))
        return;
    uint8_t noc = op_noc(issue->op);
    struct transfer_batch *batch = &lane->batches[noc][flow_kind_of(issue)];
    if (batch->flow.transfers == 0)
        batch->start = lane_now(lane);
    flow_add(&batch->flow, (struct flow){1, flow_bytes_of(issue)});

    g_autofree char *address = address_name(lane->map, issue->node, issue->remote);
    json_t *details = label_site(lane->agent, issue->event.site);
    label_peer(details, lane->map, issue->op, issue->node, flow_bytes_of(issue));
    json_object_set_new(details, "address", json_of_text(address));
    record_instant(lane->stream, lane->track, lane_now(lane), label_flow(flow_kind_of(issue)),
                   details);
}

/* A batch has a transfer that found room, so the records stay within twice the limit. */
static void close_batch(struct lane *lane, unsigned noc, enum flow_kind kind) {
    struct transfer_batch *batch = &lane->batches[noc][kind];
    if (batch->flow.transfers == 0)
        return;
    unsigned number = 1 + noc * FLOW_KINDS + kind;
    const struct trace_track track = {lane->track.core, lane->track.number + number};
    if (!(lane->named_batches >> number & 1)) {
        g_autofree char *name = g_strdup_printf(
            "%s: %ss open on NOC %u", risc_name(lane->agent->kernel->risc), label_flow(kind), noc);
        record_track_name(lane->stream, track, name);
        lane->named_batches |= 1U << number;
    }
    g_autofree char *name = g_strdup_printf("%" G_GUINT64_FORMAT " %s%s", batch->flow.transfers,
                                            label_flow(kind), text_plural(batch->flow.transfers));
    record_slice(lane->stream, track, batch->start, lane_now(lane), name,
                 json_pack("{s:I}", "bytes", (json_int_t)batch->flow.bytes));
    *batch = (struct transfer_batch){0};
}

void lane_noc_wait(struct lane *lane, const struct noc_wait_event *wait) {
    static const uint32_t COVERING[FLOW_KINDS] = {
        [FLOW_READ] = CRADLE_AWAIT_READS,
        [FLOW_WRITE] =
            CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_WRITES_ACKED | CRADLE_AWAIT_POSTED_SENT,
        [FLOW_INCREMENT] = CRADLE_AWAIT_ATOMICS,
    };
    for (unsigned kind = 0; kind < FLOW_KINDS; kind++) {
        if (wait->awaited & COVERING[kind])
            close_batch(lane, wait->noc, kind);
    }
    if (lane_reserve_record(lane))
        record_instant(lane->stream, lane->track, lane_now(lane), LABEL_NOC_WAIT,
                       label_site(lane->agent, wait->event.site));
}

static void begin_zone(struct lane *lane, const char *name) {
    if (lane->zone_depth < LANE_MAX_ZONES)
        lane->zones[lane->zone_depth] =
            (struct trace_zone){lane_now(lane), lane_reserve_record(lane) ? g_strdup(name) : NULL};
    lane->zone_depth++;
}

static void end_zone(struct lane *lane) {
    if (lane->zone_depth == 0 || --lane->zone_depth >= LANE_MAX_ZONES)
        return;
    struct trace_zone *zone = &lane->zones[lane->zone_depth];
    if (zone->name)
        record_slice(lane->stream, lane->track, zone->start, lane_now(lane), zone->name, NULL);
    g_free(zone->name);
}

void lane_note(struct lane *lane, const struct note_event *note) {
    g_autofree char *text = g_strndup((const char *)(note + 1), MIN(note->bytes, LONGEST_NAME));
    bool is_instant = note->note == CRADLE_NOTE_MARK || note->note == CRADLE_NOTE_WAYPOINT;
    if (note->note == CRADLE_NOTE_ZONE_BEGIN)
        begin_zone(lane, text);
    else if (note->note == CRADLE_NOTE_ZONE_END)
        end_zone(lane);
    else if (is_instant && lane_reserve_record(lane))
        record_instant(lane->stream, lane->track, lane_now(lane), text,
                       label_site(lane->agent, note->event.site));
}

void lane_close_wait(struct lane *lane, uint64_t end) {
    if (lane->blocked_at)
        lane_wait(lane, end, lane->blocked_at, "waits for ever");
}

void lane_close(struct lane *lane, uint64_t end) {
    if (!is_shown(lane))
        return;
    lane_close_wait(lane, end);
    while (lane->zone_depth > 0)
        end_zone(lane);
    for (unsigned i = 0; i < CRADLE_NOCS * FLOW_KINDS; i++)
        close_batch(lane, i / FLOW_KINDS, i % FLOW_KINDS);
    g_autofree char *name = g_path_get_basename(lane->agent->kernel->path);
    record_slice(lane->stream, lane->track, lane->start, lane_now(lane), name,
                 json_pack("{s:I, s:I}", "instructions", (json_int_t)lane->instructions, "waited",
                           (json_int_t)lane->waited));
}
