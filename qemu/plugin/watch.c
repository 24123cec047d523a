/* Sorts a kernel's accesses by where they go, and follows its calls. log.h keeps them. */
#include <glib.h>

#include "abi/rv32_execute.h"
#include "qemu/plugin/runs.h"

/* Local RAM has room for fewer frames. */
enum { MOST_CALLS = 1024 };
#define CHAIN_FACTOR 0x9E3779B1U

struct thread {
    struct watched_risc risc;
    const struct launch_image *image;
    const uint8_t *local_ram;
    uint32_t local_ram_bytes;
    uint32_t loaded_from[REGISTER_COUNT]; /* the address of each one's last load, or all ones */
    unsigned depth;
    uint32_t outer_chains[MOST_CALLS];
};

static struct thread threads[MAX_RISCS];
static GHashTable *sites; /* of each struct launch_image, one for each instruction */
static uint32_t l1_bytes;
static uint32_t last_risc;

/* A real one, even just after a stray store. */
static inline struct thread *running(void) {
    return &threads[MIN(launch->mailbox.running, last_risc)];
}

/* The HAL stores a multicast's count in the ring ahead of the rest of its request. */
static bool may_store(const struct thread *thread, uint32_t address) {
    if (address - CRADLE_PORT_BASE < CRADLE_PAGE_BYTES)
        return address - CRADLE_PORT_BASE >= offsetof(struct cradle_port, cbs) &&
               address - CRADLE_PORT_BASE < sizeof(struct cradle_port);
    return address >= CRADLE_ARENA_END ||
           address == *thread->risc.head + offsetof(struct cradle_request, destinations);
}

/* Outside L1 only mistakes are of interest. The plugin hears of a store too late to prevent it. */
static void check_elsewhere(const struct thread *thread, const struct site *site,
                            enum access_form form, uint32_t address) {
    bool is_stray = form == FORM_LOAD ? is_cradles_own(address) : !may_store(thread, address);
    if (is_stray || address_is_past_local_ram(address, thread->local_ram_bytes) ||
        address % site->size != 0)
        runs_add_single(&thread->risc, site, is_stray && form != FORM_LOAD ? FORM_STRAY : form,
                        address, 0);
    if (is_stray && form != FORM_LOAD)
        log_end_launch(address);
}

static void on_load(unsigned hart, uint32_t description, uint64_t wide_address, void *context) {
    (void)hart, (void)description;
    struct thread *thread = running();
    struct site *site = context;
    uint32_t address = thread->loaded_from[site->data_register] = (uint32_t)wide_address;
    if (address < l1_bytes)
        runs_add_load(&thread->risc, site, address);
    else
        check_elsewhere(thread, site, FORM_LOAD, address);
}

static void on_store(unsigned hart, uint32_t description, uint64_t wide_address, void *context) {
    (void)hart, (void)description;
    const struct thread *thread = running();
    struct site *site = context;
    uint32_t address = (uint32_t)wide_address;
    if (address < l1_bytes)
        runs_add_store(&thread->risc, site, address);
    else
        check_elsewhere(thread, site, FORM_STORE, address);
}

static inline bool is_copy_of(const struct thread *thread, uint32_t from, const uint8_t *stored,
                              size_t size) {
    if (from >= l1_bytes)
        return false;
    const uint8_t *source = thread->risc.l1 + from;
    return size == 4   ? memcmp(source, stored, 4) == 0 /* with a constant size, no call */
           : size == 2 ? memcmp(source, stored, 2) == 0
                       : *source == *stored;
}

/* If a jump led past the load, or the source has changed since, this is a store like any other. */
static void on_copy(unsigned hart, uint32_t description, uint64_t wide_address, void *context) {
    const struct thread *thread = running();
    struct site *site = context;
    uint32_t address = (uint32_t)wide_address, from = thread->loaded_from[site->data_register];
    if (address < l1_bytes && is_copy_of(thread, from, thread->risc.l1 + address, site->size)) {
        runs_add_copy(&thread->risc, site, address, from);
        return;
    }
    on_store(hart, description, address, site);
    uint32_t offset = address - CRADLE_LOCAL_RAM_BASE;
    if (offset < thread->local_ram_bytes &&
        is_copy_of(thread, from, thread->local_ram + offset, site->size))
        runs_add_copy_out(&thread->risc, site, address, from);
}

static void on_atomic(unsigned hart, uint32_t description, uint64_t wide_address, void *context) {
    (void)hart, (void)description;
    uint32_t address = (uint32_t)wide_address;
    if (address < l1_bytes)
        runs_add_atomic(&running()->risc, context, address);
    else
        check_elsewhere(running(), context, FORM_ATOMIC, address);
}

static void on_call(unsigned hart, void *context) {
    (void)hart;
    struct thread *thread = running();
    const struct site *site = context;
    thread->outer_chains[thread->depth++ % MOST_CALLS] = thread->risc.call_chain;
    thread->risc.call_chain = (thread->risc.call_chain + site->pc) * CHAIN_FACTOR;
    log_enter(&thread->risc, site->pc);
}

static void on_return(unsigned hart, void *context) {
    (void)hart;
    struct thread *thread = running();
    thread->risc.call_chain = thread->outer_chains[--thread->depth % MOST_CALLS];
    log_leave(&thread->risc, ((const struct site *)context)->pc);
}

/* Translated code points to them, so they stay. */
static void reset_sites(const struct launch_image *image) {
    uint32_t count = image->code_bytes / INSTRUCTION_BYTES;
    struct site *all = g_hash_table_lookup(sites, image);
    if (!all)
        g_hash_table_insert(sites, (void *)image, all = g_new(struct site, count));
    for (uint32_t index = 0; index < count; index++) {
        uint32_t word = ((const uint32_t *)ram_at(image->code))[index];
        all[index] = (struct site){
            .pc = image->code_address + index * INSTRUCTION_BYTES,
            .size = (uint8_t)rv32_access_bytes(word),
            .data_register =
                (uint8_t)(rv32_opcode(word) == OP_LOAD ? rv32_rd(word) : rv32_rs2(word)),
        };
    }
}

void watch_start(void) {
    const struct launch_risc *riscs = ram_at(launch->riscs);
    l1_bytes = launch->nodes[riscs[0].core].l1.bytes;
    last_risc = launch->risc_count - 1;
    log_open();
    runs_open();
    sites = sites ?: g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < launch->risc_count; i++) {
        const struct private_memory mapped = plugin_mapped_memory(&riscs[i]);
        const struct cradle_port *port = ram_at(mapped.port), *own = ram_at(riscs[i].own.port);
        const uint8_t *l1 = ram_at(launch->nodes[riscs[i].core].l1.memory);
        threads[i] = (struct thread){.risc = {i, &port->head, l1, own->semaphores, 0}};
        threads[i].image = ram_at(riscs[i].image);
        threads[i].local_ram = ram_at(mapped.local_ram);
        threads[i].local_ram_bytes = riscs[i].local_ram_bytes;
        memset(threads[i].loaded_from, 0xFF, sizeof threads[i].loaded_from);
        if (g_hash_table_add(images, (void *)threads[i].image))
            reset_sites(threads[i].image);
    }
}

static struct site *site_for(const struct launch_image *image, uint32_t index) {
    return (struct site *)g_hash_table_lookup(sites, image) + index;
}

static void instrument_kernel(struct qemu_plugin_insn *instruction, uint32_t pc) {
    static access_callback *const ON_ACCESS[] = {[ROLE_LOAD] = on_load,
                                                 [ROLE_STORE] = on_store,
                                                 [ROLE_COPY] = on_copy,
                                                 [ROLE_ATOMIC] = on_atomic};
    const struct launch_image *image = running()->image;
    uint32_t index = (pc - image->code_address) / INSTRUCTION_BYTES;
    if (index >= image->code_bytes / INSTRUCTION_BYTES || pc % INSTRUCTION_BYTES != 0)
        return;
    enum instruction_role role = ((const uint8_t *)ram_at(image->roles))[index];
    if (role == ROLE_CALL || role == ROLE_RETURN)
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, role == ROLE_CALL ? on_call : on_return,
                                               READS_NO_REGISTERS, site_for(image, index));
    else if (role < G_N_ELEMENTS(ON_ACCESS) && ON_ACCESS[role])
        qemu_plugin_register_vcpu_mem_cb(instruction, ON_ACCESS[role], READS_NO_REGISTERS,
                                         ON_LOADS_AND_STORES, site_for(image, index));
}

/* A kernel's code is translated in the turn of a RISC that runs it. */
void watch_instrument(struct qemu_plugin_insn *instruction, uint32_t pc) {
    if (pc < CRADLE_DEVICE_BASE)
        instrument_kernel(instruction, pc);
}
