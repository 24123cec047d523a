#include "host/launch/table.h"

#include <string.h>

#include "host/base/files.h"
#include "host/base/numbers.h"
#include "host/launch/port.h"
#include "host/launch/spans.h"
#include "qemu/qemu.h"

/* Hands out the guest's memory between the launch table and the nodes. */
struct writer {
    struct guest *guest;
    const struct launch_map *map;
    struct launch *table;
    uint64_t next;
};

static bool has_room(const struct writer *writer) {
    return writer->next <= GUEST_NODES_BASE;
}

/* `bytes` may be NULL, for zeros. Once room has run out, nothing more is written. */
static uint32_t put(struct writer *writer, const void *bytes, size_t size, size_t alignment) {
    uint64_t start = round_up(writer->next, alignment);
    writer->next = start + size;
    if (bytes && has_room(writer))
        memcpy(guest_at(writer->guest, (uint32_t)start), bytes, size);
    return (uint32_t)start;
}

static uint32_t put_array(struct writer *writer, GArray *array) {
    return put(writer, array->data, (size_t)array->len * g_array_get_element_size(array),
               sizeof(uint32_t));
}

static uint32_t put_segment(struct writer *writer, const struct segment *segment) {
    uint32_t start = put(writer, segment->bytes, segment->file_size, CRADLE_PAGE_BYTES);
    put(writer, NULL, round_up(segment->size, CRADLE_PAGE_BYTES) - segment->file_size, 1);
    return start;
}

static uint32_t put_image(struct writer *writer, const struct image *image) {
    struct launch_image entry = {
        .entry = image->entry,
        .code_address = image->code.address,
        .code_bytes = image->code.size,
        .data_address = image->data.address,
    };
    entry.code = put_segment(writer, &image->code);
    entry.data = put_segment(writer, &image->data);
    return put(writer, &entry, sizeof entry, sizeof(uint32_t));
}

static void put_riscs(struct writer *writer) {
    const struct launch_map *map = writer->map;
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) riscs = g_array_new(FALSE, FALSE, sizeof(struct launch_risc));
    for (unsigned i = 0; i < map->risc_count; i++) {
        const struct agent *agent = &map->agents[i];
        struct cradle_port port = {0};
        port_fill(&port, map, agent);
        if (!g_hash_table_contains(images, agent->image))
            g_hash_table_insert(images, (void *)agent->image,
                                GUINT_TO_POINTER(put_image(writer, agent->image)));
        const struct segment page = {
            .size = sizeof port, .file_size = sizeof port, .bytes = (const uint8_t *)&port};
        struct launch_risc risc = {
            .hart = agent->hart,
            .core = agent->core,
            .dynamic_noc = agent->kernel->dynamic_noc,
            .image = GPOINTER_TO_UINT(g_hash_table_lookup(images, agent->image)),
            .port = put_segment(writer, &page),
        };
        risc.local_ram = put(writer, NULL, map->chip->board->local_ram_bytes, CRADLE_PAGE_BYTES);
        g_array_append_val(riscs, risc);
    }
    writer->table->hart_count = map->hart_count;
    writer->table->risc_count = riscs->len;
    writer->table->riscs = put_array(writer, riscs);
}

static void put_stand_ins(struct writer *writer) {
    const struct launch_map *map = writer->map;
    g_autoptr(GArray) plans = g_array_new(FALSE, FALSE, sizeof(struct launch_stand_in));
    for (unsigned i = map->risc_count; i < map->agent_count; i++) {
        struct launch_stand_in plan = port_plan_stand_in(map, &map->agents[i]);
        g_array_append_val(plans, plan);
    }
    writer->table->stand_in_count = plans->len;
    writer->table->stand_ins = put_array(writer, plans);
}

static void put_tensors(struct writer *writer) {
    const GPtrArray *tensors = writer->map->test_case->tensors;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct launch_tensor));
    for (unsigned i = 0; i < tensors->len; i++) {
        const struct tensor *tensor = tensors->pdata[i];
        struct launch_tensor entry = {tensor->memory == MEMORY_DRAM, tensor->address,
                                      tensor->memory == MEMORY_HOST ? 0 : tensor->bank_bytes};
        g_array_append_val(entries, entry);
    }
    writer->table->tensor_count = entries->len;
    writer->table->tensors = put_array(writer, entries);
}

static void put_node(struct writer *writer, unsigned node) {
    const struct board *board = writer->map->chip->board;
    const struct guest_node *memory = &writer->guest->nodes[node];
    bool is_dram = !node_is_core(node) && node != NODE_HOST;
    uint32_t origin = is_dram ? board->dram_banks[node - NODE_FIRST_DRAM].offset : 0;
    g_autoptr(GArray) spans =
        spans_from_regions(writer->map->regions[node], is_dram ? 0 : memory->bytes);
    for (unsigned i = 0; i < spans->len; i++) {
        g_array_index(spans, struct span, i).start += origin;
        g_array_index(spans, struct span, i).limit += origin;
    }
    writer->table->nodes[node] = (struct launch_node){
        .memory = memory->address,
        .origin = origin,
        .bytes = memory->bytes,
        .read_alignment = is_dram ? board->dram_alignment : L1_ALIGNMENT,
        .spans = put_array(writer, spans),
        .span_count = spans->len,
    };
}

static uint32_t in_millions(uint64_t instructions) {
    return (uint32_t)MIN(instructions / MILLION + (instructions % MILLION != 0), UINT32_MAX);
}

static void fill_settings(struct launch *table, const struct board *board,
                          const struct launch_request *request) {
    table->flags = request->flags;
    table->seed = request->seed == 0 ? 0 : (uint32_t)((request->seed - 1) % UINT32_MAX + 1);
    table->waived[0] = (uint32_t)request->waived;
    table->waived[1] = (uint32_t)(request->waived >> 32);
    table->risc_budget = in_millions(request->risc_budget);
    table->chip_budget = in_millions(request->chip_budget);
    table->local_ram_bytes = board->local_ram_bytes;
    table->l1_writable_base = board->l1_writable_base;
    table->packet_bytes = board->packet_bytes;
    table->write_alignment = L1_ALIGNMENT;
    table->increments_always_acknowledged = board->increments_always_acknowledged;
    g_strlcpy(table->event_path, QEMU_EVENT_PATH, sizeof table->event_path);
    g_strlcpy(table->dump_path, QEMU_DUMP_PATH, sizeof table->dump_path);
}

static bool load_firmware(const struct guest *guest, GError **error) {
    g_autofree char *path = share_path(FIRMWARE_FILE);
    g_autoptr(Image) firmware = image_open(path, error);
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
                 const struct launch_request *request, const struct dumps *dumps, GError **error) {
    struct launch *table = guest_at(guest, CRADLE_ARENA_BASE);
    struct writer writer = {guest, map, table, CRADLE_ARENA_BASE + sizeof *table};
    g_autoptr(GArray) ranges = dumps_ranges(dumps, guest);
    fill_settings(table, map->chip->board, request);
    port_fill_routes(table->routes, map->chip);
    for (unsigned node = 0; node < NODE_COUNT; node++)
        put_node(&writer, node);
    put_tensors(&writer);
    put_stand_ins(&writer);
    put_riscs(&writer);
    table->dump_count = ranges->len;
    table->dumps = put_array(&writer, ranges);
    table->arena_end = guest->end;
    table->heap = put(&writer, NULL,
                      (size_t)HEAP_BYTES_PER_RISC * (table->risc_count + 1) +
                          (size_t)HEAP_BYTES_PER_STAND_IN * table->stand_in_count,
                      CRADLE_PAGE_BYTES);
    if (!has_room(&writer))
        return fail_at(error, (struct origin){map->test_case->path, 0},
                       "a program's images and tables are too large: the limit is %u MiB",
                       (unsigned)((GUEST_NODES_BASE - CRADLE_ARENA_BASE) / MIB));
    return load_firmware(guest, error);
}
