#include "firmware/address_space.h"

#include "firmware/machine.h"

enum {
    PTE_VALID = 1 << 0,
    PTE_READ = 1 << 1,
    PTE_WRITE = 1 << 2,
    PTE_EXECUTE = 1 << 3,
    PTE_ACCESSED = 1 << 6,
    PTE_FRAME_SHIFT = 10,

    LINK = PTE_VALID,
    DATA = PTE_VALID | PTE_READ | PTE_WRITE | PTE_ACCESSED | PTE_DIRTY,
    CLEAN_DATA = DATA & ~PTE_DIRTY, /* the MMU sets the bit at the first store */
    CONSTANTS = PTE_VALID | PTE_READ | PTE_ACCESSED,
    CODE = PTE_VALID | PTE_READ | PTE_EXECUTE | PTE_ACCESSED,
};

extern const uint8_t firmware_data_start[];

static uint32_t entry_for(uint32_t frame, uint32_t rights) {
    return frame / CRADLE_PAGE_BYTES << PTE_FRAME_SHIFT | rights;
}

static uint32_t frame_of(uint32_t arena_address) {
    return arena_address < CRADLE_GAP_BASE ? arena_address : arena_address + CRADLE_GAP_BYTES;
}

static uint32_t *table_new(void) {
    return heap_alloc(CRADLE_PAGE_BYTES, CRADLE_PAGE_BYTES);
}

static void map_pages(uint32_t *table, uint32_t address, const void *memory, uint32_t bytes,
                      uint32_t rights) {
    uint32_t *entry = &table[address % CRADLE_MEGAPAGE_BYTES / CRADLE_PAGE_BYTES];
    for (uint32_t done = 0; done < bytes; done += CRADLE_PAGE_BYTES)
        *entry++ = entry_for(frame_of((uint32_t)memory + done), rights);
}

static void link_table(uint32_t *root, uint32_t address, const uint32_t *table) {
    root[address / CRADLE_MEGAPAGE_BYTES] = entry_for(frame_of((uint32_t)table), LINK);
}

/* The first megapage is mapped page by page, so that no stray store can change the code. */
static const uint32_t *firmware_table(void) {
    static uint32_t *table;
    if (table)
        return table;
    uint32_t data = (uint32_t)firmware_data_start;
    uint32_t end = CRADLE_RAM_BASE + CRADLE_MEGAPAGE_BYTES;
    table = table_new();
    map_pages(table, CRADLE_ENGINE_ENTRY, (const void *)CRADLE_ENGINE_ENTRY,
              data - CRADLE_ENGINE_ENTRY, CODE);
    map_pages(table, data, firmware_data_start, end - data, DATA);
    return table;
}

static uint32_t *node_entry(uint32_t address) {
    return &launch->page_tables[(address - CRADLE_NODES_BASE) / CRADLE_PAGE_BYTES];
}

/* QEMU caches no entry that is not valid, so there is nothing to flush. */
void address_space_map_area(const struct launch_area *area) {
    uint32_t start = (uint32_t)area->memory;
    for (uint32_t at = start; at < start + area->bytes; at += CRADLE_PAGE_BYTES)
        *node_entry(at) = entry_for(frame_of(at), CLEAN_DATA);
}

bool address_space_is_dirty(const struct launch_area *area, const struct core *core,
                            uint32_t offset) {
    uint32_t entries = *node_entry((uint32_t)area->memory + offset);
    if (core && core->l1_table)
        entries |= core->l1_table[offset / CRADLE_PAGE_BYTES];
    return entries & PTE_DIRTY;
}

/* The images lie above the tables. A store to one would outlast the launch, in translated code. */
static void map_firmware(uint32_t *root) {
    link_table(root, CRADLE_RAM_BASE, firmware_table());
    for (uint32_t at = CRADLE_RAM_BASE + CRADLE_MEGAPAGE_BYTES; at < CRADLE_NODES_BASE;
         at += CRADLE_MEGAPAGE_BYTES)
        root[at / CRADLE_MEGAPAGE_BYTES] =
            entry_for(at, at < launch->tables_end ? DATA : CONSTANTS);
    for (uint32_t at = CRADLE_NODES_BASE; at < launch->arena_end; at += CRADLE_MEGAPAGE_BYTES)
        link_table(root, at, node_entry(at));
    for (uint32_t at = 0; at < ACLINT_BYTES; at += CRADLE_MEGAPAGE_BYTES)
        root[(CRADLE_DEVICE_BASE + at) / CRADLE_MEGAPAGE_BYTES] = entry_for(ACLINT_BASE + at, DATA);
}

static void map_l1(uint32_t *root, struct core *core) {
    if (!core->l1_table) {
        core->l1_table = table_new();
        map_pages(core->l1_table, 0, core->l1, launch->nodes[core->node].l1.bytes, CLEAN_DATA);
    }
    link_table(root, 0, core->l1_table);
}

static void map_code(uint32_t *root, const struct launch_image *image) {
    uint32_t *table = table_new();
    map_pages(table, image->code_address, image->code, image->code_bytes, CODE);
    link_table(root, image->code_address, table);
}

static void map_local_ram_and_port(uint32_t *root, const struct launch_risc *risc) {
    _Static_assert(CRADLE_LOCAL_RAM_BASE / CRADLE_MEGAPAGE_BYTES ==
                       CRADLE_PORT_BASE / CRADLE_MEGAPAGE_BYTES,
                   "one table holds both");
    _Static_assert(sizeof(struct cradle_port) <= CRADLE_PAGE_BYTES, "the port is one page");
    const struct private_memory *memory = risc->window ? &risc->window->memory : &risc->own;
    uint32_t bytes = risc->window ? risc->window->local_ram_bytes : risc->local_ram_bytes;
    uint32_t *table = table_new();
    map_pages(table, CRADLE_LOCAL_RAM_BASE, memory->local_ram, bytes, DATA);
    map_pages(table, CRADLE_PORT_BASE, memory->port, CRADLE_PAGE_BYTES, DATA);
    link_table(root, CRADLE_LOCAL_RAM_BASE, table);
}

/* The threads of a hart come one after another. */
void address_space_init(struct thread *thread) {
    static uint32_t *root;
    static uint32_t hart;
    if (!root || thread->hart != hart) {
        hart = thread->hart;
        root = table_new();
        map_firmware(root);
        map_l1(root, thread->core);
        map_local_ram_and_port(root, thread->risc);
    }
    map_code(root, thread->risc->image);
    thread->context.satp = SATP_SV32 | frame_of((uint32_t)root) / CRADLE_PAGE_BYTES;
}

const uint8_t *address_space_find(const struct thread *thread, uint32_t address, uint32_t bytes) {
    const struct launch_image *image = thread->risc->image;
    const struct {
        uint32_t start;
        uint32_t length;
        const void *memory;
    } parts[] = {
        {image->code_address, image->code_bytes, image->code},
        {0, launch->nodes[thread->core->node].l1.bytes, thread->core->l1},
        {CRADLE_LOCAL_RAM_BASE, thread->risc->local_ram_bytes, thread->local_ram},
        {CRADLE_PORT_BASE, sizeof *thread->port, thread->port},
    };
    for (uint32_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        uint32_t offset = address - parts[i].start;
        if (offset < parts[i].length && bytes <= parts[i].length - offset)
            return (const uint8_t *)parts[i].memory + offset;
    }
    return NULL;
}

static uint32_t l1_pages(const struct core *core) {
    return launch->nodes[core->node].l1.bytes / CRADLE_PAGE_BYTES;
}

bool address_space_has_accesses(const struct core *core) {
    uint32_t entries = 0;
    for (uint32_t page = 0; page < l1_pages(core); page++)
        entries |= core->l1_table[page];
    return entries & PTE_ACCESSED;
}

void address_space_forget_accesses(const struct core *core) {
    for (uint32_t page = 0; page < l1_pages(core); page++)
        core->l1_table[page] &= ~PTE_ACCESSED;
}
