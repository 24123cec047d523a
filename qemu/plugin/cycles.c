/*
 * Adds up what each RISC's instructions would take on the card, and stamps its posts with the sum.
 *
 * A block is charged whole as it starts. That is exact wherever the sum is read, since a call ends
 * its block, and the host moves the cost of a post's last instructions ahead of its stamp.
 */
#include <string.h>

#include "qemu/plugin/plugin.h"

static uint32_t cycles[MAX_RISCS];

/* All are the running RISC's: it sends them whenever it enters the engine. */
static struct post_stamp stamps[RING_REQUESTS];
static uint32_t stamp_count;

static const struct launch_risc *running(void) {
    const struct launch_risc *riscs = ram_at(launch->riscs);
    return &riscs[plugin_running_risc() % launch->risc_count];
}

static void on_block(unsigned hart, void *cost) {
    (void)hart;
    cycles[plugin_running_risc()] += (uint32_t)(uintptr_t)cost;
}

static void on_access(unsigned hart, uint32_t description, uint64_t address, void *cost) {
    (void)description;
    if ((uint32_t)address < CRADLE_CODE_BASE)
        on_block(hart, cost);
}

static void on_post(unsigned hart, void *context) {
    (void)hart, (void)context;
    const struct cradle_port *port = ram_at(plugin_mapped_memory(running()).port);
    if (stamp_count == RING_REQUESTS || port->head < CRADLE_ARENA_BASE ||
        port->head >= CRADLE_NODES_BASE)
        return; /* a stray store has hit the port */
    const struct cradle_request *request = ram_at(port->head);
    stamps[stamp_count++] =
        (struct post_stamp){request->op, request->site, cycles[plugin_running_risc()]};
}

static void on_doorbell(unsigned hart, void *context) {
    (void)hart, (void)context;
    struct cycles_event *event = plugin_unsent_end();
    uint32_t risc = plugin_running_risc(), bytes = stamp_count * sizeof *stamps;
    *event = (struct cycles_event){
        {EVENT_CYCLES, risc, (sizeof *event + bytes) / sizeof(uint32_t), 0},
        cycles[risc],
        stamp_count,
    };
    memcpy(event + 1, stamps, bytes);
    stamp_count = 0;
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

static uint32_t pc_at(const struct qemu_plugin_tb *block, size_t index) {
    return (uint32_t)qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(block, index));
}

static void instrument(struct qemu_plugin_insn *instruction, uint32_t pc) {
    const struct instruction_cost cost = cost_at(pc);
    if (cost.posts || pc == launch->cycles_doorbell)
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, cost.posts ? on_post : on_doorbell,
                                               READS_NO_REGISTERS, NULL);
    if (cost.more_in_l1)
        qemu_plugin_register_vcpu_mem_cb(instruction, on_access, READS_NO_REGISTERS,
                                         ON_LOADS_AND_STORES, (void *)(uintptr_t)cost.more_in_l1);
}

void cycles_instrument(struct qemu_plugin_tb *block) {
    size_t count = qemu_plugin_tb_n_insns(block);
    uintptr_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += cost_at(pc_at(block, i)).cycles;
    if (sum > 0)
        qemu_plugin_register_vcpu_insn_exec_cb(qemu_plugin_tb_get_insn(block, 0), on_block,
                                               READS_NO_REGISTERS, (void *)sum);
    for (size_t i = 0; i < count; i++)
        instrument(qemu_plugin_tb_get_insn(block, i), pc_at(block, i));
}
