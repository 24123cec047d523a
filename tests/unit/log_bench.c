#include "tests/unit/log_bench.h"

#include "host/analysis/sanitize/history.h"

enum { PAGE_BYTES = 16, CB_ADDRESS = 0x1C000 };

static uint32_t semaphore_of(unsigned sender) {
    return LOG_SEMAPHORES + sender * CRADLE_SEMAPHORE_STRIDE;
}

static struct program *build_program(const struct chip *chip) {
    struct program *program = program_new(chip);
    const struct cb cb = {.cores = {2, {0, 1}},
                          .address = CB_ADDRESS,
                          .total_bytes = LOG_CB_PAGES * PAGE_BYTES,
                          .page_bytes = PAGE_BYTES};
    list_add(&program->cbs, g_memdup2(&cb, sizeof cb));
    return program;
}

static const struct image NO_CODE;

/* By hand, since its kernels have no code and its semaphores no ids. */
static struct launch_map *build_map(LogBench *bench) {
    struct launch_map *map = g_atomic_rc_box_new(struct launch_map);
    *map = (struct launch_map){.chip = &bench->chip,
                               .program = build_program(&bench->chip),
                               .program_count = 1,
                               .risc_count = LOG_AGENTS,
                               .agent_count = LOG_AGENTS,
                               .agents = g_new(struct agent, LOG_AGENTS)};
    for (unsigned agent = 0; agent < LOG_AGENTS; agent++) {
        map->agents[agent] = (struct agent){.core = log_core(agent),
                                            .kernel = &bench->kernels[agent % CRADLE_NOCS],
                                            .image = &NO_CODE};
        struct region region = {REGION_SEMAPHORE, semaphore_of(agent),
                                semaphore_of(agent) + WORD_BYTES, .semaphore = &bench->semaphore};
        list_add(&map->regions[0], region);
        list_add(&map->regions[1], region);
    }
    for (unsigned core = 0; core < LOG_AGENTS / CRADLE_NOCS; core++)
        list_add(&map->regions[core],
                 (struct region){REGION_ZEROS, LOG_DATA, LOG_DATA + LOG_DATA_BYTES, {NULL}});
    return map;
}

static void begin_launch(LogBench *bench) {
    g_autoptr(LaunchMap) map = build_map(bench);
    struct observer observer = sanitizer_observer(bench->sanitizer, false, bench->report);
    assert_true(observer.begin(observer.context, map, &bench->request, NULL));
    assert_int_equal(bench->request.listeners.count, 1);
    bench->listener = bench->request.listeners.items[0];
}

LogBench *log_bench_new(void) {
    LogBench *bench = g_new0(LogBench, 1);
    chip_init(&bench->chip, board_find("p150"), (struct xy){2, 1});
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++)
        bench->kernels[noc] = (struct kernel){.path = "kernel.cpp", .risc = noc, .noc = noc};
    bench->report = report_new("case.yaml");
    bench->guest = guest_new(&bench->chip, NULL);
    bench->sanitizer = sanitizer_new(bench->guest);
    begin_launch(bench);
    const unsigned nodes[] = {0, 1, NODE_FIRST_DRAM};
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++)
        history_reset(bench->sanitizer, (struct range){nodes[i], LOG_DATA, LOG_DATA_BYTES},
                      CONTENT_WRITTEN);
    return bench;
}

void log_bench_free(LogBench *bench) {
    sanitizer_free(bench->sanitizer);
    guest_free(bench->guest);
    launch_request_clear(&bench->request);
    cradle_report_free(bench->report);
    g_free(bench);
}

/* Each kind of thing that an agent does has one site, as in a loop. */
static void tell(LogBench *bench, struct event *event, enum event_type type, unsigned agent,
                 unsigned variant) {
    *event = (struct event){.type = type, .agent = agent, .site = (type << 4 | variant) << 2};
    assert_true(bench->listener.types & EVENT_BIT(type));
    bench->listener.on_event(bench->listener.context, event, bench->events++);
}

void log_access(LogBench *bench, unsigned agent, enum access_kind kind, uint32_t address,
                uint32_t size) {
    struct access_event event = {.address = address,
                                 .count = size,
                                 .stride = 1,
                                 .size = 1,
                                 .form = kind == ACCESS_LOAD ? FORM_LOAD : FORM_STORE};
    tell(bench, &event.event, EVENT_ACCESS, agent, kind);
}

uint32_t log_issue(LogBench *bench, unsigned agent, uint32_t op, uint32_t local, struct range far) {
    struct issue_event event = {.serial = bench->serials[agent]++,
                                .op = op | agent % CRADLE_NOCS << CRADLE_OP_NOC_SHIFT,
                                .local = local,
                                .remote = far.address,
                                .size = far.size,
                                .node = (uint8_t)far.node};
    tell(bench, &event.event, EVENT_ISSUE, agent, op & CRADLE_OP_KIND_MASK);
    return event.serial;
}

void log_land(LogBench *bench, unsigned agent, uint32_t serial, uint32_t value) {
    struct land_event event = {.serial = serial, .value = value};
    tell(bench, &event.event, EVENT_LAND, agent, 0);
}

void log_noc_wait(LogBench *bench, unsigned agent, unsigned noc, uint32_t awaited) {
    struct noc_wait_event event = {.noc = noc, .awaited = awaited, .trid = CRADLE_ANY_TRID};
    tell(bench, &event.event, EVENT_NOC_WAIT, agent, 0);
}

void log_cb(LogBench *bench, unsigned agent, enum cradle_call call, uint32_t pages) {
    struct cb_event event = {.call = call, .pages = pages, .capacity = LOG_CB_PAGES};
    tell(bench, &event.event, EVENT_CB, agent, call);
}

void log_signal(LogBench *bench, unsigned sender, unsigned core, uint32_t value) {
    struct range word = {core, semaphore_of(sender), WORD_BYTES};
    log_land(bench, sender, log_issue(bench, sender, CRADLE_INCREMENT, 1, word), value);
}

void log_wait_min(LogBench *bench, unsigned agent, unsigned sender, uint32_t value) {
    struct semaphore_event event = {
        .call = CRADLE_CALL_SEMAPHORE_WAIT_MIN, .address = semaphore_of(sender), .value = value};
    tell(bench, &event.event, EVENT_SEMAPHORE, agent, 0);
}
