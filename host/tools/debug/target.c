#include "host/tools/debug/target.h"

#include <string.h>

#include "host/base/files.h"
#include "host/launch/storage.h"
#include "host/launch/table.h"

#define SYMBOL(name)                                                                               \
    { #name, &symbols->name }

bool target_find_symbols(struct firmware_symbols *symbols, GError **error) {
    const struct {
        const char *name;
        uint32_t *address;
    } wanted[] = {SYMBOL(threads),      SYMBOL(running),       SYMBOL(unsent_events),
                  SYMBOL(unsent_words), SYMBOL(debugger_stop), SYMBOL(debugger_see_event)};
    g_autofree char *path = path_in_share(FIRMWARE_FILE);
    g_autoptr(Image) firmware = image_open(path, error);
    for (size_t i = 0; firmware && i < G_N_ELEMENTS(wanted); i++) {
        *wanted[i].address = image_symbol(firmware, wanted[i].name);
        if (*wanted[i].address == 0)
            return fail_broken(error, "%s: the symbol %s is missing", path, wanted[i].name);
    }
    return firmware != NULL;
}

/* A kernel's stray store can reach the firmware's data, so its pointers are checked. */
static void *firmware_bytes(const struct target *target, uint32_t address, uint64_t size) {
    bool inside = address >= CRADLE_RAM_BASE && address + size <= CRADLE_NODES_BASE;
    return inside ? guest_at(target->guest, address) : NULL;
}

static uint32_t firmware_word(const struct target *target, uint32_t address) {
    const uint32_t *word = firmware_bytes(target, address, sizeof *word);
    return word ? *word : 0;
}

static uint32_t thread_structure(const struct target *target, unsigned risc) {
    return firmware_word(target, target->symbols.threads + risc * (uint32_t)sizeof(uint32_t));
}

unsigned target_running(const struct target *target) {
    uint32_t running = firmware_word(target, target->symbols.running);
    for (unsigned risc = 0; risc < target->map->risc_count; risc++) {
        if (thread_structure(target, risc) == running)
            return risc;
    }
    return 0;
}

static void saved_registers(const struct target *target, unsigned risc,
                            uint32_t registers[REGISTER_COUNT]) {
    uint32_t start = thread_structure(target, risc) + THREAD_REGISTERS_OFFSET;
    for (uint32_t i = 0; i < REGISTER_COUNT; i++)
        registers[i] = firmware_word(target, start + i * (uint32_t)sizeof(uint32_t));
}

bool target_has_started(const struct target *target, unsigned risc) {
    uint32_t registers[REGISTER_COUNT];
    saved_registers(target, risc, registers);
    return registers[REGISTER_SP] != 0;
}

static bool read_code(const struct image *image, uint32_t address, void *bytes, size_t size) {
    uint64_t offset = address - image->code.address;
    if (offset + size > image->code.file_size)
        return false;
    memcpy(bytes, image->code.bytes + offset, size);
    return true;
}

/* A function that gdb calls returns to a breakpoint on the stack. */
static bool is_kernels(const struct image *image, uint32_t pc) {
    return segment_holds(&image->code, pc) || pc >= CRADLE_LOCAL_RAM_BASE;
}

bool target_in_kernel(struct target *target, unsigned risc, uint32_t registers[REGISTER_COUNT]) {
    return risc == target_running(target) &&
           stub_get_registers(&target->stub, target_hart(target, risc), registers) &&
           is_kernels(target->map->agents[risc].image, registers[REGISTER_PC]);
}

/* After a call through a bad pointer, too, only the return address shows a line. */
static bool is_at_call(const struct image *image, const uint32_t registers[REGISTER_COUNT]) {
    uint32_t pc = registers[REGISTER_PC], before = 0;
    read_code(image, pc - INSTRUCTION_BYTES, &before, sizeof before);
    return !segment_holds(&image->code, pc) ||
           (pc == registers[REGISTER_RA] && before == RV32_CALL_THROUGH_RA);
}

void target_get_registers(struct target *target, unsigned risc,
                          uint32_t registers[REGISTER_COUNT]) {
    const struct image *image = target->map->agents[risc].image;
    if (target_in_kernel(target, risc, registers))
        return;
    saved_registers(target, risc, registers);
    if (!target_has_started(target, risc))
        registers[REGISTER_PC] = image->entry;
    else if (is_at_call(image, registers))
        registers[REGISTER_PC] = registers[REGISTER_RA] - INSTRUCTION_BYTES;
}

bool target_set_registers(struct target *target, unsigned risc,
                          const uint32_t registers[REGISTER_COUNT]) {
    uint32_t old[REGISTER_COUNT];
    return target_in_kernel(target, risc, old) &&
           stub_set_registers(&target->stub, target_hart(target, risc), registers);
}

uint32_t target_guest_address(const struct target *target, unsigned node, uint32_t address,
                              size_t size) {
    const struct chip *chip = target->map->chip;
    if (node < chip->core_count)
        return (uint64_t)address + size <= chip->board->l1_bytes ? guest_l1(chip, node) + address
                                                                 : 0;
    const struct region *region = launch_map_region_at(target->map, node, address);
    if (!region || region->kind != REGION_TENSOR || size > region->end - address)
        return 0;
    uint32_t start = storage_guest_address(target->guest, region->tensor, node);
    return start ? start + (address - region->start) : 0;
}

uint8_t *target_node_bytes(const struct target *target, unsigned node, uint32_t address,
                           size_t size) {
    uint32_t in_guest = target_guest_address(target, node, address, size);
    return in_guest ? guest_at(target->guest, in_guest) : NULL;
}

static uint8_t *bytes_within(const struct target *target, uint32_t start, uint32_t length,
                             uint32_t offset, size_t size) {
    uint8_t *memory = firmware_bytes(target, start, length);
    return memory && (uint64_t)offset + size <= length ? memory + offset : NULL;
}

static const struct launch_risc *table_entry(const struct target *target, unsigned risc) {
    const struct launch *table = guest_at(target->guest, CRADLE_ARENA_BASE);
    const uint32_t bytes = sizeof(struct launch_risc);
    return firmware_bytes(target, table->riscs + risc * bytes, bytes);
}

struct launch_tensix *target_tensix(const struct target *target, unsigned risc) {
    const struct launch_risc *entry = table_entry(target, risc);
    return entry ? firmware_bytes(target, entry->tensix, sizeof(struct launch_tensix)) : NULL;
}

const struct queue_state *target_queue(const struct target *target, unsigned risc) {
    const struct launch_tensix *tensix = target_tensix(target, risc);
    enum risc kind = target->map->agents[risc].kernel->risc;
    return tensix && risc_is_trisc(kind) ? &tensix->queues[risc_trisc(kind)] : NULL;
}

const uint32_t *target_dst_tile(const struct target *target, unsigned risc, unsigned tile) {
    const struct launch_tensix *tensix = target_tensix(target, risc);
    const uint32_t *dst = tensix ? firmware_bytes(target, tensix->dst, DST_BYTES) : NULL;
    return dst ? dst + (size_t)tile * TILE_VALUES : NULL;
}

/* Until the RISC's first turn, its local RAM holds nothing of its image. */
static uint8_t *private_bytes(const struct target *target, unsigned risc, uint32_t address,
                              size_t size) {
    const struct launch_risc *entry = table_entry(target, risc);
    if (!entry || !target_has_started(target, risc))
        return NULL;
    const struct launch_window *window = firmware_bytes(target, entry->window, sizeof *window);
    struct private_memory memory = window && window->resident == risc ? window->memory : entry->own;
    if (address >= CRADLE_PORT_BASE)
        return bytes_within(target, memory.port, CRADLE_PAGE_BYTES, address - CRADLE_PORT_BASE,
                            size);
    return bytes_within(target, memory.local_ram, entry->local_ram_bytes,
                        address - CRADLE_LOCAL_RAM_BASE, size);
}

static uint8_t *data_bytes(const struct target *target, unsigned risc, uint32_t address,
                           size_t size) {
    return target_node_bytes(target, target->map->agents[risc].core, address, size)
               ?: private_bytes(target, risc, address, size);
}

bool target_read(const struct target *target, unsigned risc, uint32_t address, void *bytes,
                 size_t size) {
    const uint8_t *data = data_bytes(target, risc, address, size);
    if (data)
        memcpy(bytes, data, size);
    return data || read_code(target->map->agents[risc].image, address, bytes, size);
}

bool target_write(const struct target *target, unsigned risc, uint32_t address, const void *bytes,
                  size_t size) {
    uint8_t *data = data_bytes(target, risc, address, size);
    if (data)
        memcpy(data, bytes, size);
    return data != NULL;
}

GBytes *target_unsent_events(const struct target *target) {
    size_t size = firmware_word(target, target->symbols.unsent_words) * sizeof(uint32_t);
    const void *events = firmware_bytes(target, target->symbols.unsent_events, size);
    return g_bytes_new_static(events, events ? size : 0);
}

void target_stop_at_event(const struct target *target, uint32_t number) {
    struct launch *table = guest_at(target->guest, CRADLE_ARENA_BASE);
    table->stop_at_event = number;
}
