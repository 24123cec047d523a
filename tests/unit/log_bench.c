#include "tests/unit/log_bench.h"

#include "host/analysis/sanitize/history.h"

enum { PAGE_BYTES = 16, CB_ADDRESS = 0x1C000 };

static uint32_t semaphore_of(unsigned sender) {
    return LOG_SEMAPHORES + sender * CRADLE_SEMAPHORE_STRIDE;
}

static void build_case(LogBench *bench) {
    chip_init(&bench->test_case.chip, board_find("p150"), (struct xy){2, 1});
    bench->test_case.tensors = g_ptr_array_new();
    bench->test_case.programs = g_ptr_array_new();
    g_ptr_array_add(bench->test_case.programs, &bench->program);
    bench->cb = (struct cb){.cores = {2, {0, 1}},
                            .address = CB_ADDRESS,
                            .total_bytes = LOG_CB_PAGES * PAGE_BYTES,
                            .page_bytes = PAGE_BYTES};
    bench->program.cbs = g_ptr_array_new();
    g_ptr_array_add(bench->program.cbs, &bench->cb);
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++)
        bench->kernels[noc] = (struct kernel){.path = "kernel.cpp", .risc = noc, .noc = noc};
}

static void build_map(LogBench *bench) {
    struct launch_map *map = &bench->map;
    *map = (struct launch_map){.test_case = &bench->test_case,
                               .chip = &bench->test_case.chip,
                               .program = &bench->program,
                               .risc_count = LOG_AGENTS,
                               .agent_count = LOG_AGENTS,
                               .agents = bench->agents};
    for (unsigned node = 0; node < NODE_COUNT; node++)
        map->regions[node] = g_array_new(false, false, sizeof(struct region));
    for (unsigned agent = 0; agent < LOG_AGENTS; agent++) {
        bench->agents[agent] =
            (struct agent){.core = log_core(agent), .kernel = &bench->kernels[agent % CRADLE_NOCS]};
        struct region region = {REGION_SEMAPHORE, semaphore_of(agent),
                                semaphore_of(agent) + WORD_BYTES, .semaphore = &bench->semaphore};
        g_array_append_val(map->regions[0], region);
        g_array_append_val(map->regions[1], region);
    }
}

LogBench *log_bench_new(void) {
    LogBench *bench = g_new0(LogBench, 1);
    build_case(bench);
    build_map(bench);
    bench->report = report_new("case.yaml");
    bench->sanitizer = sanitizer_new(&bench->test_case, false, bench->report);
    bench->listener = sanitizer_begin(bench->sanitizer, &bench->map);
    const unsigned nodes[] = {0, 1, NODE_FIRST_DRAM};
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++)
        history_reset(bench->sanitizer, (struct range){nodes[i], LOG_DATA, LOG_DATA_BYTES},
                      CONTENT_WRITTEN);
    return bench;
}

void log_bench_free(LogBench *bench) {
    sanitizer_end(bench->sanitizer);
    sanitizer_free(bench->sanitizer);
    cradle_report_free(bench->report);
    for (unsigned node = 0; node < NODE_COUNT; node++)
        g_array_unref(bench->map.regions[node]);
    g_ptr_array_unref(bench->program.cbs);
    g_ptr_array_unref(bench->test_case.programs);
    g_ptr_array_unref(bench->test_case.tensors);
    g_free(bench);
}

/* Each kind of thing that an agent does has one site, as in a loop. */
static void tell(LogBench *bench, struct event *event, enum event_type type, unsigned agent,
                 unsigned variant) {
    *event = (struct event){.type = type, .agent = agent, .site = (type << 4 | variant) << 2};
    assert_true(bench->listener.types & EVENT_BIT(type));
    bench->listener.hear(bench->listener.context, event, bench->events++);
}

void log_access(LogBench *bench, unsigned agent, enum access_kind kind, uint32_t address,
                uint32_t size) {
    struct access_event event = {
        .address = address, .size = size, .kind = kind, .flags = CRADLE_ACCESS_RANGE};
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
    struct cb_event event = {.call = call, .pages = pages};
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
