/*
 * The sanitizer against a naive model, in which each agent simply lists what it knows to be over.
 * Each run makes random moves that the model calls safe, and ends with one that it calls a race.
 */
#include "tests/unit/log_bench.h"

enum { RUNS = 400, MOVES = 300, MAX_TOUCHES = 2 * MOVES + 2, SPAN = 400, CORES = 2 };

struct touch {
    unsigned agent;
    struct range range;
    bool writes;
    uint32_t awaited; /* the waits that end it; 0 for a core's own */
    int path;         /* the far node of a write, or -1 */
};

struct knowledge {
    bool over[MAX_TOUCHES];
};

struct channel {
    struct knowledge sent[MOVES + 1];
    unsigned count;
};

struct model {
    LogBench *bench;
    GRand *random;
    bool may_race;
    bool raced;
    struct touch touches[MAX_TOUCHES];
    unsigned count;
    struct knowledge agents[LOG_AGENTS];
    struct channel signals[LOG_AGENTS][CORES];
    struct channel pushes[CORES];
    struct channel pops[CORES];
};

static uint32_t below(struct model *model, uint32_t limit) {
    return g_rand_int(model->random) % limit;
}

static bool overlap(struct range a, struct range b) {
    return a.node == b.node && a.address < b.address + b.size && b.address < a.address + a.size;
}

static bool races(const struct model *model, const struct touch *touch, bool far) {
    for (unsigned i = 0; i < model->count; i++) {
        const struct touch *old = &model->touches[i];
        bool same_path = far && old->agent == touch->agent && old->writes && old->path >= 0;
        if (overlap(old->range, touch->range) && (old->writes || touch->writes) &&
            !model->agents[touch->agent].over[i] && !same_path)
            return true;
    }
    return false;
}

static bool allow(struct model *model, bool race) {
    model->raced = race && model->may_race;
    return !race || model->raced;
}

static void record(struct model *model, struct touch touch) {
    model->agents[touch.agent].over[model->count] = !touch.awaited;
    model->touches[model->count++] = touch;
}

static void access_memory(struct model *model, unsigned agent) {
    struct range range = {log_core(agent), LOG_DATA + below(model, SPAN), 1 + below(model, 12)};
    struct touch touch = {agent, range, below(model, 2), 0, -1};
    if (!allow(model, races(model, &touch, false)))
        return;
    log_access(model->bench, agent, touch.writes ? ACCESS_STORE : ACCESS_LOAD, range.address,
               range.size);
    record(model, touch);
}

static void transfer(struct model *model, unsigned agent) {
    bool read = below(model, 2);
    uint32_t size = 1 + below(model, 70);
    unsigned node = below(model, 2) ? NODE_FIRST_DRAM : 1 - log_core(agent);
    struct touch near = {agent,
                         {log_core(agent), LOG_DATA + below(model, SPAN), size},
                         read,
                         CRADLE_AWAIT_READS,
                         -1};
    struct touch far = {
        agent, {node, LOG_DATA + below(model, SPAN), size}, !read, CRADLE_AWAIT_READS, -1};
    if (!read) {
        near.awaited = CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_WRITES_ACKED;
        far.awaited = CRADLE_AWAIT_WRITES_ACKED;
        near.path = far.path = (int)node;
    }
    if (!allow(model, races(model, &near, false) || races(model, &far, true)))
        return;
    log_issue(model->bench, agent, read ? CRADLE_READ : CRADLE_WRITE, near.range.address,
              far.range);
    record(model, near);
    record(model, far);
}

static void wait_for_noc(struct model *model, unsigned agent) {
    uint32_t awaited = 1U << below(model, 3);
    log_noc_wait(model->bench, agent, agent % CRADLE_NOCS, awaited);
    for (unsigned i = 0; i < model->count; i++)
        if (model->touches[i].agent == agent && model->touches[i].awaited & awaited)
            model->agents[agent].over[i] = true;
}

static struct knowledge *release(struct model *model, unsigned agent, struct channel *channel) {
    channel->sent[++channel->count] = model->agents[agent];
    return &channel->sent[channel->count];
}

static void acquire(struct model *model, unsigned agent, const struct knowledge *knowledge) {
    for (unsigned i = 0; i < model->count; i++)
        model->agents[agent].over[i] |= knowledge->over[i];
}

static void signal_peer(struct model *model, unsigned agent) {
    unsigned core = 1 - log_core(agent);
    struct channel *channel = &model->signals[agent][core];
    struct knowledge *flag = release(model, agent, channel);
    for (unsigned i = 0; i < model->count; i++)
        flag->over[i] |= model->touches[i].agent == agent && model->touches[i].path == (int)core;
    log_signal(model->bench, agent, core, channel->count);
}

static void await_peer(struct model *model, unsigned agent) {
    unsigned sender = below(model, LOG_AGENTS);
    const struct channel *channel = &model->signals[sender][log_core(agent)];
    unsigned value = channel->count - below(model, MIN(channel->count, 2) + 1);
    log_wait_min(model->bench, agent, sender, value);
    acquire(model, agent, &channel->sent[value]);
}

/* A core's first agent produces, and its second consumes. */
static void use_buffer(struct model *model, unsigned agent) {
    bool producer = agent % CRADLE_NOCS == 0;
    struct channel *own = &(producer ? model->pushes : model->pops)[log_core(agent)];
    const struct channel *other = &(producer ? model->pops : model->pushes)[log_core(agent)];
    int needed = (int)own->count + 1 - (producer ? LOG_CB_PAGES : 0);
    if (needed > (int)other->count)
        return;
    log_cb(model->bench, agent, producer ? CRADLE_CALL_CB_RESERVE : CRADLE_CALL_CB_WAIT, 1);
    acquire(model, agent, &other->sent[MAX(needed, 0)]);
    if (below(model, 2)) {
        log_cb(model->bench, agent, producer ? CRADLE_CALL_CB_PUSH : CRADLE_CALL_CB_POP, 1);
        release(model, agent, own);
    }
}

static bool run(uint32_t seed) {
    static void (*const MOVE[])(struct model *, unsigned) = {
        access_memory, transfer, wait_for_noc, signal_peer, await_peer, use_buffer};
    g_autoptr(LogBench) bench = log_bench_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree struct model *model = g_new0(struct model, 1);
    model->bench = bench;
    model->random = random;
    unsigned safe_moves = below(model, MOVES - 20);
    for (unsigned move = 0; move < MOVES && !model->raced; move++) {
        model->may_race = move >= safe_moves;
        if (below(model, 40) == 0)
            bench->sanitizer->collect_at = 0;
        MOVE[below(model, G_N_ELEMENTS(MOVE))](model, below(model, LOG_AGENTS));
        if ((log_findings(bench) > 0) != model->raced)
            fail_msg("seed %u, move %u: %s", seed, move, model->raced ? "missed" : "false alarm");
    }
    return model->raced;
}

static void verdicts_agree_with_the_model(void **state G_GNUC_UNUSED) {
    unsigned races_found = 0;
    for (uint32_t seed = 0; seed < RUNS; seed++)
        races_found += run(seed);
    assert_true(races_found > RUNS * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(verdicts_agree_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
