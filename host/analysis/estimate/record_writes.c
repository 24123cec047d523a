/*
 * Finds the write that a wait has seen, where the word's counter does not know of it.
 *
 * Any store or transfer may prove to be a flag, and only a later wait shows which. So each node
 * remembers its last writes. A wait for a store follows its RISC's count of stores, and a transfer
 * is given a signal afterwards.
 */
#include "host/analysis/estimate/recorder_state.h"

/* A node remembers between half as many writes and so many. */
enum { REMEMBERED_WRITES = 1024, LONGEST_FETCHED_FLAG = 64, WORD_BYTES = sizeof(uint32_t) };

void writes_remember(struct recorder *recorder, unsigned node, struct past_write write) {
    struct past_write_list *writes = &recorder->writes[node];
    if (writes->count == REMEMBERED_WRITES)
        list_remove_range(writes, 0, REMEMBERED_WRITES / 2);
    write.serial = recorder->write_count++;
    list_add(writes, write);
}

void writes_remember_transfer(struct recorder *recorder, const struct agent_record *record,
                              const struct issue_event *issue) {
    unsigned position = record->actions->count - 1;
    const struct send_action *send = &record->actions->items[position].send;
    struct past_write write = {WRITE_SENT, record->agent, .address = issue->remote,
                               .size = send->bytes ?: WORD_BYTES, .count = 1};
    if (op_kind(issue->op) != CRADLE_READ) {
        write.action = position;
        write.is_counted = send->first_signal != NO_SIGNAL;
        writes_remember(recorder, issue->node, write);
    } else if (issue->size <= LONGEST_FETCHED_FLAG) {
        write.kind = WRITE_FETCHED;
        write.address = issue->local;
        write.source = (struct node_address){issue->node, issue->remote};
        writes_remember(recorder, record->agent->core, write);
    }
}

static bool covers(const struct past_write *write, uint32_t word) {
    uint32_t last_byte = word + WORD_BYTES - 1;
    if (last_byte < write->address)
        return false;
    uint32_t nearest =
        write->stride ? MIN((last_byte - write->address) / write->stride, write->count - 1) : 0;
    return write->address + nearest * write->stride + write->size > word;
}

/* The last before the wait, or an earlier one since which the word has been good enough. */
static struct past_write *write_seen(struct past_write_list writes, uint32_t word,
                                     const struct word_wait *wait) {
    struct past_write *seen = NULL;
    for (unsigned i = writes.count; i-- > 0;) {
        struct past_write *write = &writes.items[i];
        if (write->serial >= wait->write_count || !covers(write, word))
            continue;
        bool suffices =
            write->has_value && write->value >= wait->least && write->value <= wait->held;
        if (!seen || suffices)
            seen = write;
        if (!suffices)
            break;
    }
    return seen;
}

static struct count_action arrival_of(struct recorder *recorder, const struct past_write *write,
                                      struct counter_name word) {
    struct recording *recording = recorder->recording;
    struct send_action *send =
        &recording->actions[write->agent - recording->map->agents].items[write->action].send;
    list_add(&recording->counters, word);
    uint32_t counter = recording->counters.count - 1;
    recording_add_signal(recording, send,
                         (struct signal_delivery){counter, word.core, .amount = 1});
    return (struct count_action){counter, 1};
}

static void await_write(struct recorder *recorder, struct agent_record *record,
                        const struct past_write *write, struct counter_name word, uint32_t site) {
    const struct count_action wait =
        write->kind == WRITE_SENT ? arrival_of(recorder, write, word) : write->stores;
    recorder->recording->polls_by_hand |= write->kind == WRITE_STORED;
    record_in_order(recorder, record, (struct action){site, .kind = ACTION_AWAIT, .count = wait});
}

static bool only_reads_once(struct action_list actions, unsigned first) {
    unsigned sends = 0;
    for (unsigned i = first; i < actions.count; i++) {
        enum action_kind kind = actions.items[i].kind;
        if (kind != ACTION_SEND && kind != ACTION_BARRIER && kind != ACTION_SAMPLE)
            return false;
        sends += kind == ACTION_SEND;
    }
    return sends == 1;
}

/* Cradle's schedule decides how often a loop fetches the same again, so that takes no time. */
static bool drop_idle_iteration(struct agent_record *record, struct fetch_iteration iteration) {
    const struct fetch_iteration last = record->fetch_iteration;
    if (iteration.site != last.site || iteration.held != last.held ||
        iteration.source.node != last.source.node ||
        iteration.source.address != last.source.address ||
        !only_reads_once(*record->actions, last.end))
        return false;
    for (unsigned i = last.end; i < iteration.end; i++)
        record->actions->items[i] = (struct action){iteration.site, .kind = ACTION_SAMPLE};
    record->cycles = 0;
    return true;
}

/* The wait follows the last read, so it leaves out one round trip. */
static void await_source(struct recorder *recorder, struct agent_record *record,
                         const struct past_write *read, const struct word_wait *wait) {
    const struct counter_name word = {COUNTER_WORD, read->source.node,
                                      read->source.address + (wait->address - read->address)};
    const struct past_write *write = write_seen(recorder->writes[word.core], word.object, wait);
    struct fetch_iteration iteration = {wait->site, wait->held, read->source,
                                        record->actions->count};
    if (drop_idle_iteration(record, iteration)) {
        recorder->recording->polls_by_reads = true;
    } else if (write && write->kind != WRITE_FETCHED && write->agent != record->agent) {
        recorder->recording->polls_by_reads = true;
        await_write(recorder, record, write, word, wait->site);
    }
    iteration.end = record->actions->count;
    record->fetch_iteration = iteration;
}

void writes_await(struct recorder *recorder, struct agent_record *record,
                  const struct word_wait *wait) {
    const struct counter_name word = {COUNTER_WORD, record->agent->core, wait->address};
    struct past_write *write = write_seen(recorder->writes[word.core], word.object, wait);
    unsigned own_bit = 1U << record->agent->kernel->risc;
    if (!write || write->seen_by & own_bit ||
        (write->is_counted && write->address / WORD_BYTES == wait->address / WORD_BYTES))
        return;
    write->seen_by |= own_bit;
    if (write->kind == WRITE_FETCHED && write->agent == record->agent)
        await_source(recorder, record, write, wait);
    else if (write->kind == WRITE_SENT ||
             (write->kind == WRITE_STORED && write->agent != record->agent))
        await_write(recorder, record, write, word, wait->site);
}
