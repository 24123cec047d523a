/* Answers the TRISCs' requests (struct tensix_exchange), with a model of each core's Tensix. */
#include <glib.h>

#include "host/tensix/tensix.h"
#include "qemu/plugin/dma.h"

/* Roughly the instructions that QEMU would run in the same time. */
enum { COST_OF_TILE = 500, COST_OF_MATMUL_PHASE = 2000 };

_Static_assert(PLUGIN_BATCH_STEPS >= 2 * STEPS_PER_COMMAND, "each run gets somewhere");

struct trisc {
    struct tensix *tensix;
    struct launch_tensix *shared;
    enum cradle_trisc own;
};

static struct trisc triscs[MAX_RISCS];

/* The three threads of a core are neighbours in the launch table. */
static void start_core(uint32_t first, const struct launch_risc *risc) {
    struct launch_tensix *shared = ram_at(risc->tensix);
    struct tensix *tensix = tensix_new(&shared->setup, ram_at(launch->nodes[risc->core].l1.memory),
                                       ram_at(shared->dst));
    for (enum cradle_trisc own = 0; own < CRADLE_TRISCS; own++)
        triscs[first + own] = (struct trisc){tensix, shared, own};
    tensix_dst_state(tensix, &shared->dst_state);
}

void coprocessors_start(void) {
    for (struct trisc *trisc = triscs; trisc < triscs + MAX_RISCS; trisc++) {
        if (trisc->tensix && trisc->own == 0)
            tensix_free(trisc->tensix);
        *trisc = (struct trisc){0};
    }
    const struct launch_risc *riscs = ram_at(launch->riscs);
    for (uint32_t i = 0; i < launch->risc_count; i++) {
        if (riscs[i].kind == RISC_TRISC0)
            start_core(i, &riscs[i]);
    }
}

static void post(const struct trisc *trisc, struct tensix_exchange *exchange) {
    exchange->fault_count = 0;
    while (exchange->next < exchange->end && exchange->fault_count == 0) {
        exchange->fault_count =
            tensix_post(trisc->tensix, trisc->own, ram_at(exchange->next), exchange->faults);
        exchange->next += sizeof(struct cradle_command);
    }
    trisc->shared->queues[trisc->own] = tensix_queue_state(trisc->tensix, trisc->own);
}

static void mark_packed(const struct step_memory *memory) {
    const struct launch_risc *riscs = ram_at(launch->riscs);
    dma_mark_written(launch->nodes[riscs[plugin_running_risc()].core].l1.memory + memory->address,
                     (memory->rows - 1U) * memory->stride + memory->bytes);
}

static uint32_t cost_of(const struct tensix_step *step) {
    if (step->kind == STEP_MATH && step->math.unit == MATH_MATMUL)
        return COST_OF_MATMUL_PHASE * step->math.phases;
    return step->kind <= STEP_MATH ? COST_OF_TILE : 0;
}

static void log_steps(const struct trisc *trisc, const struct tensix_step *steps, size_t count) {
    const uint32_t first_agent = (uint32_t)(trisc - triscs) - trisc->own;
    struct step_event *event = plugin_unsent_end();
    for (const struct tensix_step *step = steps; step < steps + count; step++, event++)
        *event = (struct step_event){
            {EVENT_STEP, first_agent + step->trisc, sizeof *event / sizeof(uint32_t), step->site},
            *step};
}

static void publish_queues(const struct trisc *trisc) {
    for (enum cradle_trisc each = 0; each < CRADLE_TRISCS; each++)
        trisc->shared->queues[each] = tensix_queue_state(trisc->tensix, each);
}

static void run(const struct trisc *trisc, struct tensix_exchange *exchange) {
    static struct tensix_step steps[PLUGIN_BATCH_STEPS];
    size_t count = tensix_run(trisc->tensix, steps, G_N_ELEMENTS(steps));
    exchange->step_count = (uint32_t)count;
    exchange->cost = 0;
    for (size_t i = 0; i < count; i++) {
        exchange->cost += cost_of(&steps[i]);
        if (steps[i].kind == STEP_PACK)
            mark_packed(&steps[i].memory);
    }
    if (count > 0)
        exchange->last_step = steps[count - 1];
    if (launch->flags & LAUNCH_LOG)
        log_steps(trisc, steps, count);
    if (count == 0)
        publish_queues(trisc);
}

/* It may stop the machine between any two requests. */
static void show_debugger(const struct trisc *trisc) {
    tensix_dst_state(trisc->tensix, &trisc->shared->dst_state);
    publish_queues(trisc);
}

void coprocessors_answer(void) {
    const struct trisc *trisc = &triscs[plugin_running_risc()];
    struct tensix_exchange *exchange = &launch->exchange;
    if (exchange->request == TENSIX_POST)
        post(trisc, exchange);
    else if (exchange->request == TENSIX_RUN)
        run(trisc, exchange);
    else
        exchange->fault_count = tensix_end_thread(trisc->tensix, trisc->own, exchange->faults);
    if (launch->flags & LAUNCH_PRECISE)
        show_debugger(trisc);
}
