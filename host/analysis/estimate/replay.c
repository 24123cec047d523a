#include "host/analysis/estimate/replay.h"

#include "host/analysis/estimate/outstanding.h"

struct command_buffer_state {
    bool is_taken; /* by a packet that has not started to leave */
    millicycles ready_at;
};

enum blocked { NOT_BLOCKED, BY_COMMAND_BUFFER, BY_BARRIER, BY_COUNTER };

struct replay_thread {
    struct run_state *run;
    unsigned agent;
    struct action_list actions;
    unsigned next;
    uint32_t bytes_sent; /* of the transfer at `next` */
    bool is_linked;      /* its last multicast */
    enum blocked blocked;
    struct replay_thread *next_waiter;
    struct command_buffer_state buffers[CRADLE_NOCS][CRADLE_COMMAND_BUFFERS];
    struct outstanding outstanding;
    struct replay_thread *sibling; /* in dynamic NOC mode: it counts that one's packets too */
};

struct counter_state {
    int64_t total;
    struct replay_thread *waiters;
};

/* What an ACTION_ADD or a transfer's signal adds to a counter. */
struct addition {
    struct replay_thread *adder;
    uint32_t action;
    uint32_t counter;
    int64_t amount;
    uint16_t latency; /* as in struct action_time */
};

struct run_state {
    struct replay *replay;
    struct replay_thread *threads;
    struct counter_state *counters;
    struct addition *arrivals; /* for each of the recording's signals */
};

static event_handler resume;

static millicycles now_of(const struct replay_thread *thread) {
    return thread->run->replay->events.now;
}

static struct action_time *time_of(const struct replay_thread *thread) {
    return &thread->run->replay->times[thread->agent][thread->next];
}

static void resume_at(struct replay_thread *thread, millicycles time) {
    thread->blocked = NOT_BLOCKED;
    event_queue_add(&thread->run->replay->events, (struct timed_event){time, resume, thread});
}

static void add_to_counter(void *subject) {
    const struct addition *addition = subject;
    struct counter_state *counter = &addition->adder->run->counters[addition->counter];
    counter->total += addition->amount;
    for (struct replay_thread **link = &counter->waiters, *waiter; (waiter = *link);) {
        if (waiter->actions.items[waiter->next].count.amount > counter->total) {
            link = &waiter->next_waiter;
            continue;
        }
        *link = waiter->next_waiter;
        time_of(waiter)->cause_agent = (uint16_t)addition->adder->agent;
        time_of(waiter)->cause_action = addition->action;
        time_of(waiter)->latency = addition->latency;
        resume_at(waiter, now_of(waiter));
    }
}

static bool try_await(struct replay_thread *thread, const struct count_action *wait) {
    struct counter_state *counter = &thread->run->counters[wait->counter];
    if (counter->total >= wait->amount)
        return true;
    thread->blocked = BY_COUNTER;
    thread->next_waiter = counter->waiters;
    counter->waiters = thread;
    return false;
}

static bool try_barrier(struct replay_thread *thread, const struct barrier_action *barrier) {
    const struct packet_count packets = outstanding_at_barrier(&thread->outstanding, barrier);
    if (packets.count > 0) {
        thread->blocked = BY_BARRIER;
        return false;
    }
    time_of(thread)->latency = packets.latency;
    if (packets.done_at > now_of(thread))
        resume_at(thread, packets.done_at);
    return packets.done_at <= now_of(thread);
}

static void count_issued(struct replay_thread *thread, const struct send_action *send) {
    outstanding_add(&thread->outstanding, send);
    if (thread->sibling)
        outstanding_add(&thread->sibling->outstanding, send);
}

static void count_done_for(struct replay_thread *thread, const struct packet *packet,
                           enum packet_stage stage, millicycles time) {
    if (outstanding_remove(&thread->outstanding, packet, stage, time) &&
        thread->blocked == BY_BARRIER)
        resume_at(thread, now_of(thread));
}

static void count_done(const struct packet *packet, enum packet_stage stage, millicycles time) {
    struct replay_thread *thread = packet->sender;
    count_done_for(thread, packet, stage, time);
    if (thread->sibling)
        count_done_for(thread->sibling, packet, stage, time);
}

static struct command_buffer_state *buffer_of(struct replay_thread *thread, uint32_t op) {
    return &thread->buffers[op_noc(op)][op_command_buffer(op)];
}

static enum command_class class_of(uint32_t op) {
    if (op_kind(op) == CRADLE_READ)
        return COMMAND_READ;
    return op & CRADLE_STATE_TILE ? COMMAND_STATEFUL_WRITE : COMMAND_WRITE;
}

static void on_started(const struct packet *packet) {
    struct replay_thread *thread = packet->sender;
    buffer_of(thread, packet->action->send.op)->is_taken = false;
    if (thread->blocked == BY_COMMAND_BUFFER)
        resume_at(thread, now_of(thread));
}

static void on_left(const struct packet *packet, millicycles time) {
    count_done(packet, PACKET_SENT, time);
}

static void on_answered(const struct packet *packet, millicycles time) {
    count_done(packet, PACKET_ANSWERED, time);
}

static void on_delivered(const struct packet *packet, millicycles time) {
    struct replay_thread *thread = packet->sender;
    struct replay *replay = thread->run->replay;
    const struct signal_delivery *signals = replay->recording->signals.items;
    if (!packet->is_last)
        return;
    for (uint32_t i = packet->action->send.first_signal; i != NO_SIGNAL; i = signals[i].next) {
        const struct signal_delivery *signal = &signals[i];
        millicycles seen_after = replay->network->timing->noc.completion / 2;
        struct addition *arrival = &thread->run->arrivals[i];
        *arrival = (struct addition){
            thread, (uint32_t)(packet->action - thread->actions.items), signal->counter,
            signal->amount,
            (uint16_t)whole_cycles(network_latency(packet, signal->node) + seen_after)};
        millicycles seen = time + network_multicast_delay(packet, signal->node) + seen_after;
        event_queue_add(&replay->events, (struct timed_event){seen, add_to_counter, arrival});
    }
}

/* A RISC stalls in a call for its buffer's turnaround, and until the packet before has started. */
static bool take_buffer(struct replay_thread *thread, uint32_t op) {
    const struct noc_timing *timing = &thread->run->replay->network->timing->noc;
    struct command_buffer_state *buffer = buffer_of(thread, op);
    const millicycles now = now_of(thread);
    if (buffer->ready_at > now) {
        time_of(thread)->latency += (uint16_t)whole_cycles(buffer->ready_at - now);
        resume_at(thread, buffer->ready_at);
        return false;
    }
    if (buffer->is_taken) {
        thread->blocked = BY_COMMAND_BUFFER;
        return false;
    }
    *buffer = (struct command_buffer_state){true, now + timing->turnaround[class_of(op)] * CYCLE};
    return true;
}

static bool try_send(struct replay_thread *thread, const struct action *action) {
    struct network *network = thread->run->replay->network;
    const struct send_action *send = &action->send;
    if (!take_buffer(thread, send->op))
        return false;
    uint32_t bytes = MIN(send->bytes - thread->bytes_sent, network->chip->board->packet_bytes);
    bool is_last = (thread->bytes_sent += bytes) == send->bytes;
    const struct packet packet = {
        .sender = thread,
        .action = action,
        .bytes = bytes,
        .core = (uint8_t)thread->run->replay->recording->map->agents[thread->agent].core,
        .is_last = is_last,
        .keeps_tree = thread->is_linked,
    };
    if (send->op & CRADLE_MULTICAST)
        thread->is_linked = send->op & CRADLE_LINKED;
    count_issued(thread, send);
    network_send(network, &packet);
    if (is_last)
        thread->bytes_sent = 0;
    else
        resume_at(thread, now_of(thread));
    return is_last;
}

/* If it returns false, something will resume the thread, and it tries again. */
static bool try_action(struct replay_thread *thread, const struct action *action) {
    switch (action->kind) {
    case ACTION_SEND:
        return try_send(thread, action);
    case ACTION_BARRIER:
        return try_barrier(thread, &action->barrier);
    case ACTION_AWAIT:
        return try_await(thread, &action->count);
    case ACTION_ADD:
        add_to_counter(&(struct addition){thread, thread->next, action->count.counter,
                                          .amount = action->count.amount});
        return true;
    default:
        return true;
    }
}

/* Actions that involve nobody else need no event. */
static void advance(struct replay_thread *thread, uint64_t now) {
    for (uint64_t time = now; thread->next < thread->actions.count; thread->next++) {
        const struct action *action = &thread->actions.items[thread->next];
        time += action->cycles;
        if (action->kind <= ACTION_AWAIT && time > now)
            return resume_at(thread, time * CYCLE);
        if (!try_action(thread, action))
            return;
        time += action->kind == ACTION_TILES ? action->tiles.cycles : 0;
        time_of(thread)->end = time;
    }
}

static void finish_action(struct replay_thread *thread) {
    uint64_t now = time_of(thread)->end = now_of(thread) / CYCLE;
    thread->next++;
    advance(thread, now);
}

static void resume(void *subject) {
    struct replay_thread *thread = subject;
    if (try_action(thread, &thread->actions.items[thread->next]))
        finish_action(thread);
}

/* Returns false if no thread is left waiting. */
static bool break_deadlock(struct run_state *run) {
    for (unsigned i = 0; i < run->replay->recording->counters.count; i++) {
        struct replay_thread *waiter = run->counters[i].waiters;
        if (!waiter)
            continue;
        run->counters[i].waiters = waiter->next_waiter;
        run->replay->deadlocked = true;
        waiter->blocked = NOT_BLOCKED;
        finish_action(waiter);
        return true;
    }
    return false;
}

static struct replay_thread *sibling_of(const struct run_state *run, unsigned agent) {
    const struct launch_map *map = run->replay->recording->map;
    const struct kernel *kernel = map->agents[agent].kernel;
    if (!kernel || !kernel->dynamic_noc)
        return NULL;
    unsigned sibling =
        launch_map_sibling(map, agent, kernel->risc == RISC_BRISC ? RISC_NCRISC : RISC_BRISC);
    return sibling == NO_AGENT ? NULL : &run->threads[sibling];
}

static void start_thread(struct run_state *run, unsigned agent) {
    const struct action_list actions = run->replay->recording->actions[agent];
    run->threads[agent] =
        (struct replay_thread){run, agent, .actions = actions, .sibling = sibling_of(run, agent)};
    run->replay->times[agent] = g_new(struct action_time, actions.count);
    for (unsigned i = 0; i < actions.count; i++)
        run->replay->times[agent][i] = (struct action_time){.cause_agent = NO_AGENT};
}

/* A drain takes the place of a kernel, so the launch lasts until its last page is done. */
static void find_end(struct replay *replay) {
    for (unsigned agent = 0; agent < replay->recording->map->agent_count; agent++) {
        uint64_t end = replay_agent_end(replay, agent);
        replay->last_agent = end > replay->end ? agent : replay->last_agent;
        replay->end = MAX(replay->end, end);
    }
}

struct replay *replay_run(const struct recording *recording) {
    static const struct network_client RISCS = {on_started, on_left, on_delivered, on_answered};
    const unsigned count = recording->map->agent_count;
    struct replay *replay = g_new0(struct replay, 1);
    replay->recording = recording;
    replay->times = g_new(struct action_time *, count);
    replay->network = network_new(recording->map->chip, &replay->events, &RISCS);
    struct run_state run = {replay, g_new(struct replay_thread, count),
                            g_new0(struct counter_state, recording->counters.count),
                            g_new(struct addition, recording->signals.count)};
    for (unsigned agent = 0; agent < count; agent++)
        start_thread(&run, agent);
    for (unsigned agent = 0; agent < count; agent++)
        advance(&run.threads[agent], 0);
    do
        event_queue_run(&replay->events);
    while (break_deadlock(&run));
    find_end(replay);
    g_free(run.threads);
    g_free(run.counters);
    g_free(run.arrivals);
    return replay;
}

void replay_free(struct replay *replay) {
    for (unsigned agent = 0; agent < replay->recording->map->agent_count; agent++)
        g_free(replay->times[agent]);
    g_free(replay->times);
    network_free(replay->network);
    event_queue_clear(&replay->events);
    g_free(replay);
}
