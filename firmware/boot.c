/* Builds the chip from the launch table, and starts each RISC when its first turn comes. */
#include <semihost.h>
#include <string.h>

#include "firmware/address_space.h"
#include "firmware/areas.h"
#include "firmware/events.h"
#include "firmware/machine.h"
#include "firmware/random.h"
#include "firmware/restart.h"
#include "firmware/ring.h"
#include "firmware/scheduler.h"
#include "firmware/stand_in.h"
#include "firmware/tensix.h"
#include "firmware/watchdog.h"

enum { ENGINE_STACK_BYTES = 4096, STACK_ALIGNMENT = 16 };

/* Pages: four tables, and two lost to alignment. */
_Static_assert(sizeof(struct thread) + sizeof(struct core) +
                       sizeof(struct coprocessor) / CRADLE_TRISCS + ENGINE_STACK_BYTES +
                       RING_REQUESTS * sizeof(struct cradle_request) +
                       2 * QUEUE_TRANSFERS * sizeof(struct transfer) + 6 * CRADLE_PAGE_BYTES <=
                   HEAP_BYTES_PER_RISC,
               "the host sets aside too little");

struct thread *threads[MAX_RISCS];
struct core *cores[CRADLE_MAX_CORES];
ENTRY_POINT struct thread *volatile running;

void boot(void);

void *heap_alloc(uint32_t bytes, uint32_t alignment) {
    static uint32_t used;
    uint32_t start = (used + alignment - 1) & -alignment;
    used = start + bytes;
    return launch->heap + start;
}

static struct core *core_in_use(uint32_t node) {
    if (cores[node])
        return cores[node];
    struct core *core = heap_alloc(sizeof *core, sizeof(uint32_t));
    core->node = node;
    area_reach(area_of_l1(node));
    core->l1 = launch->nodes[node].l1.memory;
    for (unsigned i = 0; i < CRADLE_MAX_CBS; i++)
        core->cbs[i].producer = core->cbs[i].consumer = NO_AGENT;
    cores[node] = core;
    return core;
}

static struct thread *thread_new(uint32_t agent) {
    /* The stack grows down from the structure, so the busy parts of both share a page. */
    uint8_t *stack = heap_alloc(ENGINE_STACK_BYTES, STACK_ALIGNMENT);
    struct thread *thread = heap_alloc(sizeof *thread, STACK_ALIGNMENT);
    thread->context.engine_stack = stack + ENGINE_STACK_BYTES;
    thread->context.counting = launch->flags & LAUNCH_COUNT;
    thread->agent = agent;
    thread->risc = &launch->riscs[agent];
    thread->hart = thread->risc->hart;
    thread->port = thread->risc->own.port;
    thread->local_ram = thread->risc->own.local_ram;
    thread->core = core_in_use(thread->risc->core);
    thread->core->threads[thread->core->thread_count++] = thread;
    ring_init(thread);
    noc_init(thread);
    tensix_init(thread);
    address_space_init(thread);
    return thread;
}

/* Without it no byte would move, and the kernels would get the blame. */
static void start_plugin(void) {
    ring_doorbell(DOORBELL_START);
    if (mailbox->started)
        return;
    sys_semihost_write0("the plugin does not answer\n");
    sys_semihost_exit_extended(1);
}

ENTRY_POINT void boot(void) {
    restart_set_clock();
    events_open();
    start_plugin();
    random_init();
    for (uint32_t i = 0; i < launch->risc_count; i++)
        threads[i] = thread_new(i);
    for (uint32_t i = 0; i < launch->stand_in_count; i++)
        stand_in_add(core_in_use(launch->stand_ins[i].core), i);
    watchdog_start();
    scheduler_start();
}

/* Poison under the data shows later how deep the stack went. */
static void load_local_ram(const struct thread *thread) {
    const struct launch_image *image = thread->risc->image;
    for (uint32_t at = CRADLE_LOCAL_RAM_BASE; at < image->data_address; at += sizeof(uint32_t))
        *(uint32_t *)at = CRADLE_POISON;
    memcpy((void *)image->data_address, image->data, local_ram_end(thread) - image->data_address);
}

ENTRY_POINT _Noreturn void thread_start(struct thread *thread) {
    const struct launch_image *image = thread->risc->image;
    load_local_ram(thread);
    thread->context.registers[REGISTER_PC] = image->entry;
    thread->context.registers[REGISTER_SP] = thread->lowest_sp = image->data_address;
    thread->return_cost = entry_costs.trap_return;
    stand_ins_advance(thread->core);
    resume_kernel();
}
