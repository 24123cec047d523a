/*
 * Adds up what each RISC's instructions would take on the card, and stamps its posts with the sum.
 *
 * A block is charged whole as it starts. That is exact wherever the sum is read, since a call ends
 * its block, and the host moves the cost of a post's last instructions ahead of its stamp.
 *
 * Between two posts or calls there may be a long loop. Samples, ever further apart, say in which
 * lines its time goes.
 */
#include <glib.h>
#include <string.h>

#include "qemu/plugin/plugin.h"

/* The cycles until the first sample. Each later one comes when the run has grown by that share. */
enum { FIRST_SAMPLE = 128, SAMPLE_GROWTH = 16 };

/* Instructions that follow one another, or the extra cost of one's access to L1. */
struct charge {
    uint32_t pc;
    uint32_t cycles;
    uint32_t instructions;
};

static uint32_t cycles[MAX_RISCS];

/* These are the running RISC's: it sends them whenever it enters the engine. */
static struct cycle_stamp stamps[RING_REQUESTS + PLUGIN_BATCH_SAMPLES];
static uint32_t stamp_count, sample_count;
static uint32_t run_length; /* since its last post or call */
static uint32_t next_sample;

static const struct launch_risc *running(void) {
    const struct launch_risc *riscs = ram_at(launch->riscs);
    return &riscs[plugin_running_risc() % launch->risc_count];
}

/* A kernel's code is translated in the turn of a RISC that runs it. */
static struct instruction_cost cost_at(uint32_t pc) {
    if (pc >= CRADLE_DEVICE_BASE)
        return (struct instruction_cost){0};
    const struct launch_image *image = ram_at(running()->image);
    const struct instruction_cost *costs = ram_at(image->costs);
    uint32_t index = (pc - image->code_address) / INSTRUCTION_BYTES;
    return index < image->code_bytes / INSTRUCTION_BYTES ? costs[index]
                                                         : (struct instruction_cost){0};
}

static void stamp(uint32_t op, uint32_t site, uint32_t cycles_ago) {
    if (stamp_count < G_N_ELEMENTS(stamps))
        stamps[stamp_count++] =
            (struct cycle_stamp){op, site, cycles[plugin_running_risc()] - cycles_ago};
}

static void start_run(void) {
    run_length = 0;
    next_sample = FIRST_SAMPLE;
}

void cycles_start(void) {
    memset(cycles, 0, sizeof cycles);
    stamp_count = sample_count = 0;
    start_run();
}

/* At the instruction in whose time the sample falls. */
static void take_sample(const struct charge *charge) {
    uint32_t past = MIN(run_length - next_sample, charge->cycles);
    uint32_t pc = charge->pc, reached = cost_at(pc).cycles;
    for (uint32_t i = 1; i < charge->instructions && reached + past < charge->cycles; i++)
        reached += cost_at(pc += INSTRUCTION_BYTES).cycles;
    if (sample_count++ < PLUGIN_BATCH_SAMPLES)
        stamp(STAMP_SAMPLE, pc, past);
    next_sample = run_length + FIRST_SAMPLE + run_length / SAMPLE_GROWTH;
}

static void on_block(unsigned hart, void *context) {
    (void)hart;
    const struct charge *charge = context;
    cycles[plugin_running_risc()] += charge->cycles;
    run_length += charge->cycles;
    if (G_UNLIKELY(run_length >= next_sample))
        take_sample(charge);
}

static void on_access(unsigned hart, uint32_t description, uint64_t address, void *charge) {
    (void)description;
    if ((uint32_t)address < CRADLE_CODE_BASE)
        on_block(hart, charge);
}

static void on_post(unsigned hart, void *context) {
    (void)hart, (void)context;
    const struct cradle_port *port = ram_at(plugin_mapped_memory(running()).port);
    if (port->head < CRADLE_ARENA_BASE || port->head >= CRADLE_NODES_BASE)
        return; /* a stray store has hit the port */
    const struct cradle_request *request = ram_at(port->head);
    stamp(request->op, request->site, 0);
    start_run();
}

void cycles_report(void) {
    struct cycles_event *event = plugin_unsent_end();
    uint32_t risc = plugin_running_risc(), bytes = stamp_count * sizeof *stamps;
    *event = (struct cycles_event){
        {EVENT_CYCLES, risc, (sizeof *event + bytes) / sizeof(uint32_t), 0},
        cycles[risc],
        stamp_count,
    };
    memcpy(event + 1, stamps, bytes);
    stamp_count = sample_count = 0;
    start_run();
}

static uint32_t pc_at(const struct qemu_plugin_tb *block, size_t index) {
    return (uint32_t)qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(block, index));
}

/* QEMU keeps it for as long as it runs. */
static struct charge *keep(struct charge charge) {
    return g_memdup2(&charge, sizeof charge);
}

static void instrument(struct qemu_plugin_insn *instruction, uint32_t pc) {
    const struct instruction_cost cost = cost_at(pc);
    if (cost.posts)
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_post, READS_NO_REGISTERS, NULL);
    if (cost.more_in_l1)
        qemu_plugin_register_vcpu_mem_cb(instruction, on_access, READS_NO_REGISTERS,
                                         ON_LOADS_AND_STORES,
                                         keep((struct charge){pc, cost.more_in_l1, 1}));
}

void cycles_instrument(struct qemu_plugin_tb *block) {
    struct charge whole = {pc_at(block, 0), 0, (uint32_t)qemu_plugin_tb_n_insns(block)};
    for (uint32_t i = 0; i < whole.instructions; i++)
        whole.cycles += cost_at(pc_at(block, i)).cycles;
    if (whole.cycles > 0)
        qemu_plugin_register_vcpu_insn_exec_cb(qemu_plugin_tb_get_insn(block, 0), on_block,
                                               READS_NO_REGISTERS, keep(whole));
    for (uint32_t i = 0; i < whole.instructions; i++)
        instrument(qemu_plugin_tb_get_insn(block, i), pc_at(block, i));
}
