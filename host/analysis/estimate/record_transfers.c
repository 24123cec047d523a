/* Records NOC transfers. A multicast has an event for each receiver, and becomes one action. */
#include "host/analysis/estimate/recorder_state.h"

enum { SHORT_DRAM_WRITE = 64 };

static uint32_t clock_of_issue(struct recorder *recorder, struct agent_record *record,
                               uint32_t site) {
    for (const struct cycle_stamp *post; (post = record_next_post(recorder, record));) {
        record->next_stamp++;
        if (post->site == site)
            return post->cycles;
    }
    return record->call_clock;
}

static void start_send(struct recorder *recorder, struct agent_record *record,
                       const struct issue_event *issue) {
    record_poll_end(recorder, record);
    uint32_t cycles = record_advance(record, clock_of_issue(recorder, record, issue->event.site)) +
                      (op_kind(issue->op) == CRADLE_READ ? 0 : recorder->timing->risc.write_call);
    const struct send_action send = {issue->op,   op_carries_value(issue->op) ? 0 : issue->size,
                                     NO_SIGNAL,   issue->node,
                                     issue->node, .trid = issue->trid};
    record_action(recorder, record,
                  (struct action){issue->event.site, cycles, ACTION_SEND, .send = send});
}

static void add_receiver(struct send_action *send, const struct chip *chip, unsigned core) {
    struct xy at = chip_logical(chip, core), low = chip_logical(chip, send->node),
              high = chip_logical(chip, send->high_corner);
    send->node = (uint8_t)(MIN(at.y, low.y) * chip->width + MIN(at.x, low.x));
    send->high_corner = (uint8_t)(MAX(at.y, high.y) * chip->width + MAX(at.x, high.x));
}

static void note_dram_write(struct recorder *recorder, struct agent_record *record,
                            const struct issue_event *issue) {
    uint32_t place = issue->remote + issue->node;
    recorder->recording->repeated_dram_writes +=
        place == record->last_dram_write && issue->size <= SHORT_DRAM_WRITE;
    record->last_dram_write = place;
}

void record_issue(struct recorder *recorder, struct agent_record *record,
                  const struct issue_event *issue) {
    if (!record->in_multicast)
        start_send(recorder, record, issue);
    struct send_action *send = &record->actions->items[record->actions->count - 1].send;
    record->in_multicast = issue->siblings > 0;
    if (issue->op & CRADLE_MULTICAST)
        add_receiver(send, recorder->recording->map->chip, issue->node);
    if (op_kind(issue->op) != CRADLE_READ && node_is_core(issue->node))
        record_signal_issue(recorder, send, issue);
    else if (op_kind(issue->op) != CRADLE_READ)
        note_dram_write(recorder, record, issue);
    send->receivers++;
    writes_remember_transfer(recorder, record, issue);
}
