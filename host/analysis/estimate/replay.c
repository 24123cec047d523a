#include "host/analysis/estimate/replay.h"

/* A RISC counts its open packets for each bit of CRADLE_AWAIT_*: by transaction id, and in all. */
enum { AWAIT_KINDS = 5, ALL_IDS = CRADLE_TRANSACTION_IDS };
_Static_assert(CRADLE_AWAIT_ATOMICS == 1 << (AWAIT_KINDS - 1), "the last");

struct open_packets {
    uint32_t count;
    uint16_t latency; /* of the last to close */
    millicycles closed_at;
};

struct command_buffer_state {
    bool is_taken; /* by a packet that has not started to leave */
    millicycles ready_at;
};

enum blocked { NOT_BLOCKED, BY_COMMAND_BUFFER, BY_BARRIER, BY_COUNTER };

struct runner {
    struct run_state *run;
    unsigned agent;
    struct action_list actions;
    unsigned next;
    uint32_t bytes_sent; /* of the transfer at `next` */
    bool is_linked;      /* its last multicast */
    enum blocked blocked;
    struct runner *next_waiter;
    struct command_buffer_state buffers[CRADLE_NOCS][CRADLE_COMMAND_BUFFERS];
    struct open_packets open[CRADLE_NOCS][AWAIT_KINDS][ALL_IDS + 1];
    struct runner *sibling; /* in dynamic NOC mode, the RISC whose packets it counts too; or NULL */
};

struct counter_state {
    int64_t total;
    struct runner *waiters;
};

/* What an ACTION_ADD or a transfer's signal adds to a counter. */
struct addition {
    struct runner *adder;
    uint32_t action;
    uint32_t counter;
    int64_t amount;
    uint16_t latency; /* as in struct action_time */
};

struct run_state {
    struct replay *replay;
    struct runner *runners;
    struct counter_state *counters;
    struct addition *arrivals; /* for each of the recording's signals */
};

static event_handler resume;

static millicycles now_of(const struct runner *runner) {
    return runner->run->replay->events.now;
}

static struct action_time *time_of(const struct runner *runner) {
    return &runner->run->replay->times[runner->agent][runner->next];
}

static void resume_at(struct runner *runner, millicycles time) {
    runner->blocked = NOT_BLOCKED;
    event_queue_add(&runner->run->replay->events, (struct timed_event){time, resume, runner});
}

static void add_to_counter(void *subject) {
    const struct addition *addition = subject;
    struct counter_state *counter = &addition->adder->run->counters[addition->counter];
    counter->total += addition->amount;
    for (struct runner **link = &counter->waiters, *waiter; (waiter = *link);) {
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

static bool pass_counter(struct runner *runner, const struct count_action *wait) {
    struct counter_state *counter = &runner->run->counters[wait->counter];
    if (counter->total >= wait->amount)
        return true;
    runner->blocked = BY_COUNTER;
    runner->next_waiter = counter->waiters;
    counter->waiters = runner;
    return false;
}

static bool pass_barrier(struct runner *runner, const struct barrier_action *barrier) {
    unsigned id = MIN(barrier->trid, ALL_IDS);
    millicycles over = 0;
    for (unsigned kind = 0; kind < AWAIT_KINDS; kind++) {
        const struct open_packets *open = &runner->open[barrier->noc][kind][id];
        if (!(barrier->awaited >> kind & 1))
            continue;
        if (open->count > 0) {
            runner->blocked = BY_BARRIER;
            return false;
        }
        if (open->closed_at > over)
            time_of(runner)->latency = open->latency;
        over = MAX(over, open->closed_at);
    }
    if (over > now_of(runner))
        resume_at(runner, over);
    return over <= now_of(runner);
}

/* These give the CRADLE_AWAIT_* that a packet holds up until then, or 0. */
static uint32_t until_left(uint32_t op) {
    if (op_kind(op) == CRADLE_READ || op_kind(op) == CRADLE_INCREMENT)
        return 0;
    return op & CRADLE_POSTED ? CRADLE_AWAIT_POSTED_SENT : CRADLE_AWAIT_WRITES_SENT;
}

static uint32_t until_answered(uint32_t op) {
    if (op_kind(op) == CRADLE_READ)
        return CRADLE_AWAIT_READS;
    if (op & CRADLE_POSTED)
        return 0;
    return op_kind(op) == CRADLE_INCREMENT ? CRADLE_AWAIT_ATOMICS : CRADLE_AWAIT_WRITES_ACKED;
}

static void count_packet(struct runner *runner, const struct send_action *send, uint32_t awaited) {
    struct open_packets *open = runner->open[op_noc(send->op)][__builtin_ctz(awaited)];
    open[send->trid].count++;
    open[ALL_IDS].count++;
}

static void open_packet(struct runner *runner, const struct send_action *send, uint32_t awaited) {
    if (awaited)
        count_packet(runner, send, awaited);
    if (awaited && runner->sibling)
        count_packet(runner->sibling, send, awaited);
}

static void close_one(struct open_packets *open, const struct packet *packet, millicycles time) {
    open->count--;
    if (time > open->closed_at)
        *open = (struct open_packets){open->count, (uint16_t)whole_cycles(packet->latency), time};
}

static void uncount_packet(struct runner *runner, const struct packet *packet, uint32_t awaited,
                           millicycles time) {
    const struct send_action *send = &packet->action->send;
    struct open_packets *open = runner->open[op_noc(send->op)][__builtin_ctz(awaited)];
    close_one(&open[send->trid], packet, time);
    close_one(&open[ALL_IDS], packet, time);
    if (runner->blocked == BY_BARRIER && open[send->trid].count == 0)
        resume_at(runner, now_of(runner));
}

static void close_packet(const struct packet *packet, uint32_t awaited, millicycles time) {
    struct runner *runner = packet->sender;
    if (awaited)
        uncount_packet(runner, packet, awaited, time);
    if (awaited && runner->sibling)
        uncount_packet(runner->sibling, packet, awaited, time);
}

static struct command_buffer_state *buffer_of(struct runner *runner, uint32_t op) {
    return &runner->buffers[op_noc(op)][op_command_buffer(op)];
}

static enum command_class class_of(uint32_t op) {
    if (op_kind(op) == CRADLE_READ)
        return COMMAND_READ;
    return op & CRADLE_STATE_TILE ? COMMAND_STATEFUL_WRITE : COMMAND_WRITE;
}

static void on_started(const struct packet *packet) {
    struct runner *runner = packet->sender;
    buffer_of(runner, packet->action->send.op)->is_taken = false;
    if (runner->blocked == BY_COMMAND_BUFFER)
        resume_at(runner, now_of(runner));
}

static void on_left(const struct packet *packet, millicycles time) {
    close_packet(packet, until_left(packet->action->send.op), time);
}

static void on_answered(const struct packet *packet, millicycles time) {
    close_packet(packet, until_answered(packet->action->send.op), time);
}

static void on_delivered(const struct packet *packet, millicycles time) {
    struct runner *runner = packet->sender;
    struct replay *replay = runner->run->replay;
    const struct signal_delivery *signals = replay->recording->signals.items;
    if (!packet->is_last)
        return;
    for (uint32_t i = packet->action->send.first_signal; i != NO_SIGNAL; i = signals[i].next) {
        const struct signal_delivery *signal = &signals[i];
        millicycles seen_after = replay->network->timing->noc.ends / 2;
        struct addition *arrival = &runner->run->arrivals[i];
        *arrival = (struct addition){
            runner, (uint32_t)(packet->action - runner->actions.items), signal->counter,
            signal->amount,
            (uint16_t)whole_cycles(network_latency(packet, signal->node) + seen_after)};
        millicycles seen = time + network_lag(packet, signal->node) + seen_after;
        event_queue_add(&replay->events, (struct timed_event){seen, add_to_counter, arrival});
    }
}

/* A RISC stalls in a call for its buffer's turnaround, and until the packet before has started. */
static bool take_buffer(struct runner *runner, uint32_t op) {
    const struct noc_timing *timing = &runner->run->replay->network->timing->noc;
    struct command_buffer_state *buffer = buffer_of(runner, op);
    const millicycles now = now_of(runner);
    if (buffer->ready_at > now) {
        time_of(runner)->latency += (uint16_t)whole_cycles(buffer->ready_at - now);
        resume_at(runner, buffer->ready_at);
        return false;
    }
    if (buffer->is_taken) {
        runner->blocked = BY_COMMAND_BUFFER;
        return false;
    }
    *buffer = (struct command_buffer_state){true, now + timing->turnaround[class_of(op)] * CYCLE};
    return true;
}

static bool pass_send(struct runner *runner, const struct action *action) {
    struct network *network = runner->run->replay->network;
    const struct send_action *send = &action->send;
    if (!take_buffer(runner, send->op))
        return false;
    uint32_t bytes = MIN(send->bytes - runner->bytes_sent, network->chip->board->packet_bytes);
    bool is_last = (runner->bytes_sent += bytes) == send->bytes;
    const struct packet packet = {
        .sender = runner,
        .action = action,
        .bytes = bytes,
        .core = (uint8_t)runner->run->replay->recording->map->agents[runner->agent].core,
        .is_last = is_last,
        .keeps_tree = runner->is_linked,
    };
    if (send->op & CRADLE_MULTICAST)
        runner->is_linked = send->op & CRADLE_LINKED;
    open_packet(runner, send, until_left(send->op));
    open_packet(runner, send, until_answered(send->op));
    network_send(network, &packet);
    if (is_last)
        runner->bytes_sent = 0;
    else
        resume_at(runner, now_of(runner));
    return is_last;
}

/* If it returns false, something will resume the runner, and it tries again. */
static bool pass(struct runner *runner, const struct action *action) {
    switch (action->kind) {
    case ACTION_SEND:
        return pass_send(runner, action);
    case ACTION_BARRIER:
        return pass_barrier(runner, &action->barrier);
    case ACTION_AWAIT:
        return pass_counter(runner, &action->count);
    case ACTION_ADD:
        add_to_counter(&(struct addition){runner, runner->next, action->count.counter,
                                          .amount = action->count.amount});
        return true;
    default:
        return true;
    }
}

/* Actions that involve nobody else need no event. */
static void go_on(struct runner *runner, uint64_t now) {
    for (uint64_t time = now; runner->next < runner->actions.count; runner->next++) {
        const struct action *action = &runner->actions.items[runner->next];
        time += action->cycles;
        if (action->kind <= ACTION_AWAIT && time > now)
            return resume_at(runner, time * CYCLE);
        if (!pass(runner, action))
            return;
        time += action->kind == ACTION_TILES ? action->tiles.cycles : 0;
        time_of(runner)->end = time;
    }
}

static void finish_action(struct runner *runner) {
    uint64_t now = time_of(runner)->end = now_of(runner) / CYCLE;
    runner->next++;
    go_on(runner, now);
}

static void resume(void *subject) {
    struct runner *runner = subject;
    if (pass(runner, &runner->actions.items[runner->next]))
        finish_action(runner);
}

/* Returns false if no runner is left waiting. */
static bool cut_a_wait_short(struct run_state *run) {
    for (unsigned i = 0; i < run->replay->recording->counters.count; i++) {
        struct runner *waiter = run->counters[i].waiters;
        if (!waiter)
            continue;
        run->counters[i].waiters = waiter->next_waiter;
        run->replay->was_stuck = true;
        waiter->blocked = NOT_BLOCKED;
        finish_action(waiter);
        return true;
    }
    return false;
}

static struct runner *sibling_of(const struct run_state *run, unsigned agent) {
    const struct launch_map *map = run->replay->recording->map;
    const struct kernel *kernel = map->agents[agent].kernel;
    if (!kernel || !kernel->dynamic_noc)
        return NULL;
    unsigned sibling =
        launch_map_sibling(map, agent, kernel->risc == RISC_BRISC ? RISC_NCRISC : RISC_BRISC);
    return sibling == NO_AGENT ? NULL : &run->runners[sibling];
}

static void start_runner(struct run_state *run, unsigned agent) {
    const struct action_list actions = run->replay->recording->actions[agent];
    run->runners[agent] =
        (struct runner){run, agent, .actions = actions, .sibling = sibling_of(run, agent)};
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
    struct run_state run = {replay, g_new(struct runner, count),
                            g_new0(struct counter_state, recording->counters.count),
                            g_new(struct addition, recording->signals.count)};
    for (unsigned agent = 0; agent < count; agent++)
        start_runner(&run, agent);
    for (unsigned agent = 0; agent < count; agent++)
        go_on(&run.runners[agent], 0);
    do
        event_queue_run(&replay->events);
    while (cut_a_wait_short(&run));
    find_end(replay);
    g_free(run.runners);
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
