#include "host/launch/table.h"

#include <string.h>

#include "host/base/files.h"
#include "host/base/numbers.h"
#include "host/launch/budget.h"
#include "host/launch/code.h"
#include "host/launch/harts.h"
#include "host/launch/port.h"
#include "host/launch/spans.h"
#include "host/launch/storage.h"
#include "qemu/qemu.h"

/* Hands out the guest's memory between the launch table and the images. */
struct table_writer {
    struct guest *guest;
    const struct launch_map *map;
    struct launch *table;
    uint64_t next;
    GHashTable *areas;  /* the guest's address of each tensor's struct launch_area */
    GHashTable *images; /* and of each image's struct launch_image */
};

static bool has_room(const struct table_writer *writer) {
    return round_up(writer->next, CRADLE_MEGAPAGE_BYTES) <= writer->guest->code_start;
}

/* `bytes` may be NULL, for zeros. Once room has run out, nothing more is written. */
static uint32_t put(struct table_writer *writer, const void *bytes, size_t size, size_t alignment) {
    uint64_t start = round_up(writer->next, alignment);
    writer->next = start + size;
    if (bytes && has_room(writer))
        memcpy(guest_at(writer->guest, (uint32_t)start), bytes, size);
    return (uint32_t)start;
}

static bool place_images(const struct table_writer *writer, uint32_t flags) {
    for (unsigned i = 0; i < writer->map->risc_count; i++) {
        const struct image *image = writer->map->agents[i].image;
        if (g_hash_table_contains(writer->images, image))
            continue;
        uint32_t address = code_place(writer->guest, image, flags);
        if (!address)
            return false;
        g_hash_table_insert(writer->images, (void *)image, GUINT_TO_POINTER(address));
    }
    return true;
}

static void inherit_trids(struct launch_risc *risc, const struct left_trids *trids) {
    for (unsigned noc = 0; trids && noc < CRADLE_NOCS; noc++) {
        for (unsigned buffer = 0; buffer < CRADLE_COMMAND_BUFFERS; buffer++)
            risc->trids[noc][buffer] = trids->at[risc->core][noc][buffer].id;
    }
}

static uint32_t put_pages(struct table_writer *writer, size_t bytes) {
    return put(writer, NULL, round_up(bytes, CRADLE_PAGE_BYTES), CRADLE_PAGE_BYTES);
}

/* For the first RISC of a hart. 0 if it is the only one. */
static uint32_t put_window(struct table_writer *writer, unsigned first) {
    const struct launch_map *map = writer->map;
    struct launch_window window = {.resident = NO_AGENT};
    unsigned end = first;
    for (; end < map->risc_count && map->agents[end].hart == map->agents[first].hart; end++)
        window.local_ram_bytes =
            MAX(window.local_ram_bytes, agent_local_ram_bytes(map->chip, &map->agents[end]));
    if (end == first + 1)
        return 0;
    window.memory.port = put_pages(writer, sizeof(struct cradle_port));
    window.memory.local_ram = put_pages(writer, window.local_ram_bytes);
    return put(writer, &window, sizeof window, sizeof(uint32_t));
}

static uint32_t put_tensix(struct table_writer *writer, const struct agent *trisc) {
    struct launch_tensix tensix = {.dst = put_pages(writer, DST_BYTES)};
    port_describe_tensix(&tensix.setup, writer->map, trisc);
    return put(writer, &tensix, sizeof tensix, sizeof(uint32_t));
}

static uint32_t put_port(struct table_writer *writer, const struct agent *agent) {
    struct cradle_port port = {0};
    port_fill(&port, writer->map, agent);
    uint32_t start = put(writer, &port, sizeof port, CRADLE_PAGE_BYTES);
    put_pages(writer, 0);
    return start;
}

static struct launch_risc put_risc(struct table_writer *writer, const struct agent *agent) {
    const struct kernel *kernel = agent->kernel;
    struct launch_risc risc = {
        .hart = agent->hart,
        .core = agent->core,
        .kind = kernel->risc,
        .noc = risc_has_noc(kernel->risc) ? kernel->noc : CRADLE_NOCS,
        .dynamic_noc = kernel->dynamic_noc,
        .own.port = put_port(writer, agent),
        .local_ram_bytes = agent_local_ram_bytes(writer->map->chip, agent),
    };
    risc.own.local_ram = put_pages(writer, risc.local_ram_bytes);
    if (kernel->risc == RISC_TRISC0)
        risc.tensix = put_tensix(writer, agent);
    return risc;
}

static void put_riscs(struct table_writer *writer, const struct left_trids *trids) {
    const struct launch_map *map = writer->map;
    g_autofree struct launch_risc *riscs = g_new(struct launch_risc, map->risc_count);
    for (unsigned i = 0; i < map->risc_count; i++) {
        const struct agent *agent = &map->agents[i];
        riscs[i] = put_risc(writer, agent);
        riscs[i].image = GPOINTER_TO_UINT(g_hash_table_lookup(writer->images, agent->image));
        bool joins = i > 0 && riscs[i - 1].hart == agent->hart;
        riscs[i].window = joins ? riscs[i - 1].window : put_window(writer, i);
        if (kernel_is_later_thread(agent->kernel))
            riscs[i].tensix = riscs[i - 1].tensix;
        if (!risc_is_trisc(agent->kernel->risc))
            inherit_trids(&riscs[i], trids);
    }
    writer->table->hart_count = map->hart_count;
    writer->table->risc_count = map->risc_count;
    writer->table->riscs = put(writer, riscs, map->risc_count * sizeof *riscs, sizeof(uint32_t));
}

static uint32_t area_of(const struct table_writer *writer, const struct tensor *tensor) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(writer->areas, tensor));
}

struct launch_stand_in_list LIST_OF(struct launch_stand_in);

static void put_stand_ins(struct table_writer *writer) {
    const struct launch_map *map = writer->map;
    AUTO_LIST struct launch_stand_in_list plans = {0};
    for (unsigned i = map->risc_count; i < map->agent_count; i++) {
        struct launch_stand_in plan = port_describe_stand_in(map, &map->agents[i]);
        plan.host_area = area_of(writer, map->agents[i].stand_in->tensor);
        list_add(&plans, plan);
    }
    writer->table->stand_in_count = plans.count;
    writer->table->stand_ins =
        put(writer, plans.items, plans.count * sizeof *plans.items, sizeof(uint32_t));
}

static struct launch_tensor describe_tensor(const struct storage *storage) {
    const struct tensor *tensor = storage->tensor;
    return (struct launch_tensor){
        .area = {.memory = storage->address,
                 .bytes = storage->address ? (uint32_t)storage_bytes(tensor) : 0,
                 .blank = storage->blank},
        .is_dram = tensor->memory == MEMORY_DRAM,
        .start = tensor->address,
        .length = tensor->memory == MEMORY_HOST ? 0 : tensor->bank_bytes,
    };
}

/* Also finds where the memory in use ends. */
static void put_tensors(struct table_writer *writer) {
    struct launch *table = writer->table;
    table->tensor_count = writer->map->tensors.count;
    table->tensors = put(writer, NULL, 0, sizeof(uint32_t));
    table->arena_end = (uint32_t)guest_tensor_room(writer->map->chip).start;
    FOR_EACH (tensor, writer->map->tensors) {
        const struct launch_tensor entry = describe_tensor(storage_of(writer->guest, tensor));
        uint32_t address = put(writer, &entry, sizeof entry, sizeof(uint32_t));
        g_hash_table_insert(writer->areas, (void *)tensor,
                            GUINT_TO_POINTER(address + offsetof(struct launch_tensor, area)));
        table->arena_end = MAX(table->arena_end, entry.area.memory + entry.area.bytes);
    }
}

/* A core's spans are all in its L1. In DRAM each is a tensor's part of the bank. */
static struct span span_of(const struct table_writer *writer, unsigned node, uint32_t origin,
                           struct span_bounds bounds) {
    struct span span = {origin + bounds.start, bounds.end - bounds.start, origin + bounds.limit,
                        .declared = bounds.region != NULL};
    if (node_is_core(node)) {
        span.memory = guest_l1(writer->map->chip, node) + bounds.start;
        span.area = CRADLE_ARENA_BASE + offsetof(struct launch, nodes[node].l1);
    } else {
        span.memory = storage_guest_address(writer->guest, bounds.region->tensor, node);
        span.area = area_of(writer, bounds.region->tensor);
    }
    return span;
}

static void put_node(struct table_writer *writer, unsigned node) {
    const struct chip *chip = writer->map->chip;
    struct launch_node *entry = &writer->table->nodes[node];
    if (node < chip->core_count)
        entry->l1 = (struct launch_area){guest_l1(chip, node), .bytes = chip->board->l1_bytes};
    entry->origin = node_is_core(node) ? 0 : chip->board->dram_banks[node - NODE_FIRST_DRAM].offset;
    entry->twin = node_is_core(node)
                      ? node
                      : NODE_FIRST_DRAM + board_dram_twin(chip->board, node - NODE_FIRST_DRAM);
    entry->read_alignment = node_is_core(node) ? L1_ALIGNMENT : chip->board->dram_alignment;
    struct span_bounds_list spans = spans_from_regions(writer->map->regions[node], entry->l1.bytes);
    entry->spans = put(writer, NULL, 0, sizeof(uint32_t));
    entry->span_count = spans.count;
    FOR_EACH (bounds, spans) {
        const struct span span = span_of(writer, node, entry->origin, bounds);
        put(writer, &span, sizeof span, sizeof(uint32_t));
    }
    list_clear(&spans);
}

static uint32_t in_millions(uint64_t instructions) {
    return (uint32_t)MIN(instructions / MILLION + (instructions % MILLION != 0), UINT32_MAX);
}

static void fill_settings(struct launch *table, const struct launch_map *map,
                          const struct launch_request *request) {
    const struct board *board = map->chip->board;
    const struct budget budget = budget_of(map, request);
    table->flags = request->flags;
    table->qemu_stays = !request->is_only_one;
    table->machine_harts = harts_of_machine(map, request->is_only_one);
    table->mailbox.magic = PLUGIN_MAGIC;
    table->seed = request->seed == 0 ? 0 : (uint32_t)((request->seed - 1) % UINT32_MAX + 1);
    table->waived = request->waived;
    table->risc_budget = in_millions(budget.risc);
    table->chip_budget = in_millions(budget.chip);
    table->l1_writable_base = board->l1_writable_base;
    table->packet_bytes = board->packet_bytes;
    table->write_alignment = L1_ALIGNMENT;
    table->increments_always_acknowledged = board->increments_always_acknowledged;
    table->inline_writes_hang = board->inline_writes_hang;
    g_strlcpy(table->event_path, QEMU_EVENT_PATH, sizeof table->event_path);
    g_strlcpy(table->dump_path, QEMU_DUMP_PATH, sizeof table->dump_path);
}

static bool load_firmware(struct guest *guest, GError **error) {
    g_autofree char *path = path_in_share(FIRMWARE_FILE);
    const struct image *firmware = guest->firmware = guest->firmware ?: image_open(path, error);
    if (!firmware)
        return false;
    const struct segment *segments[] = {&firmware->code, &firmware->data};
    for (size_t i = 0; i < G_N_ELEMENTS(segments); i++) {
        const struct segment *segment = segments[i];
        if (segment->address < CRADLE_RAM_BASE ||
            (uint64_t)segment->address + segment->size > CRADLE_ARENA_BASE)
            return fail_broken(error, "%s: this is not Cradle's firmware", path);
        memcpy(guest_at(guest, segment->address), segment->bytes, segment->file_size);
    }
    return true;
}

bool table_write(struct guest *guest, const struct launch_map *map,
                 const struct launch_request *request, GError **error) {
    struct launch *table = guest_at(guest, CRADLE_ARENA_BASE);
    g_autoptr(GHashTable) areas = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    struct table_writer writer = {guest, map,   table, CRADLE_ARENA_BASE + sizeof *table,
                                  areas, images};
    bool images_fit = place_images(&writer, request->flags);
    fill_settings(table, map, request);
    port_fill_tile_nodes(table->routes, map->chip);
    put_tensors(&writer);
    for (unsigned node = 0; node < NODE_HOST; node++)
        put_node(&writer, node);
    put_stand_ins(&writer);
    put_riscs(&writer, request->trids);
    table->page_tables = put(&writer, NULL, NODE_TABLE_BYTES, CRADLE_PAGE_BYTES);
    table->heap = put(&writer, NULL,
                      (size_t)HEAP_BYTES_PER_RISC * (table->risc_count + 1) +
                          (size_t)HEAP_BYTES_PER_STAND_IN * table->stand_in_count,
                      CRADLE_PAGE_BYTES);
    table->tables_end = (uint32_t)writer.next;
    if (!images_fit || !has_room(&writer))
        return fail_at(error, map->program->kernels.items[0]->origin,
                       "a program's images and tables are too large: the limit is %u MiB",
                       (unsigned)((CRADLE_NODES_BASE - CRADLE_ARENA_BASE) / MIB));
    return load_firmware(guest, error);
}
