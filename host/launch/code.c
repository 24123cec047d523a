#include "host/launch/code.h"

#include <string.h>

#include "abi/launch.h"
#include "host/base/numbers.h"
#include "host/image/cache.h"
#include "host/image/code/code.h"
#include "host/image/code/costs.h"
#include "host/image/code/roles.h"

/* Over a thousand images. It bounds what QEMU and the plugin keep of them, too. */
#define CROWDED_BYTES (16 * MIB)

/* The plugin instruments a kernel's code as it is translated, according to these. */
enum { INSTRUMENTING_FLAGS = LAUNCH_WATCH | LAUNCH_CYCLES };

/* Lays the image out from `start`, which begins a page. Returns where its entry goes. */
static uint32_t lay_out(struct launch_image *entry, const struct image *image, uint32_t flags,
                        uint32_t start) {
    uint32_t count = image->code.size / INSTRUCTION_BYTES;
    *entry = (struct launch_image){
        .entry = image->entry,
        .code_address = image->code.address,
        .code_bytes = image->code.size,
        .code = start,
        .data_address = image->data.address,
        .data = start + (uint32_t)round_up(image->code.size, CRADLE_PAGE_BYTES),
    };
    uint32_t next = entry->data + image->data.size;
    if (flags & LAUNCH_WATCH) {
        entry->roles = next;
        next += count;
    }
    if (flags & LAUNCH_CYCLES) {
        entry->costs = next;
        next += count * (uint32_t)sizeof(struct instruction_cost);
    }
    return (uint32_t)round_up(next, sizeof(uint32_t));
}

static void write_segment(const struct guest *guest, uint32_t address,
                          const struct segment *segment) {
    if (segment->file_size > 0)
        memcpy(guest_at(guest, address), segment->bytes, segment->file_size);
}

static void trap_counter_reads(uint32_t *code, const struct image *image) {
    AUTO_LIST struct segment_list runs = image_instructions(image);
    FOR_EACH (run, runs) {
        uint32_t *words = code + (run.address - image->code.address) / INSTRUCTION_BYTES;
        for (uint32_t i = 0; i < run.size / INSTRUCTION_BYTES; i++)
            words[i] -= reads_counter(words[i], OP_SYSTEM) ? OP_SYSTEM - OP_COUNTER : 0;
    }
}

static void write_image(const struct guest *guest, const struct launch_image *entry,
                        const struct image *image) {
    uint32_t count = image->code.size / INSTRUCTION_BYTES, *code = guest_at(guest, entry->code);
    write_segment(guest, entry->code, &image->code);
    write_segment(guest, entry->data, &image->data);
    trap_counter_reads(code, image);
    if (entry->roles) {
        g_autofree uint8_t *roles = roles_assign(image);
        memcpy(guest_at(guest, entry->roles), roles, count);
        for (uint32_t i = 0; i < count; i++)
            code[i] += roles[i] == ROLE_POLL ? OP_POLL - OP_LOAD : 0;
    }
    if (entry->costs) {
        g_autofree struct instruction_cost *costs = costs_assign(image, guest->chip->board);
        memcpy(guest_at(guest, entry->costs), costs, count * sizeof *costs);
    }
}

static bool sets_noc_counters(const struct image *image) {
    for (uint32_t pc = image->code.address; segment_holds(&image->code, pc);
         pc += INSTRUCTION_BYTES) {
        enum cradle_call call;
        if (code_calls_engine(image, pc, &call) &&
            (call == CRADLE_CALL_NOC_COUNT || call == CRADLE_CALL_NOC_CLEAR_TRIDS))
            return true;
    }
    return false;
}

static uint32_t add_image(struct guest *guest, const struct image *image, uint32_t flags) {
    struct launch_image entry;
    uint64_t bytes = round_up(lay_out(&entry, image, flags, 0) + sizeof entry, CRADLE_PAGE_BYTES);
    if (CRADLE_RAM_BASE + CRADLE_MEGAPAGE_BYTES + bytes > guest->code_start)
        return 0;
    guest->code_start -= (uint32_t)bytes;
    uint32_t address = lay_out(&entry, image, flags, guest->code_start);
    entry.sets_noc_counters = sets_noc_counters(image);
    write_image(guest, &entry, image);
    memcpy(guest_at(guest, address), &entry, sizeof entry);
    return address;
}

uint32_t code_place(struct guest *guest, const struct image *image, uint32_t flags) {
    const struct digest digest =
        digest_of(g_bytes_get_data(image->elf, NULL), g_bytes_get_size(image->elf));
    g_autofree char *key = g_strdup_printf("%s %u", digest.hex, flags & INSTRUMENTING_FLAGS);
    uint32_t address = GPOINTER_TO_UINT(g_hash_table_lookup(guest->images, key));
    if (!address && (address = add_image(guest, image, flags)))
        g_hash_table_insert(guest->images, g_steal_pointer(&key), GUINT_TO_POINTER(address));
    return address;
}

bool code_is_crowded(const struct guest *guest) {
    return CRADLE_NODES_BASE - guest->code_start > CROWDED_BYTES;
}

void code_forget(struct guest *guest) {
    qemu_pool_empty(guest->qemus);
    g_hash_table_remove_all(guest->images);
    guest->code_start = CRADLE_NODES_BASE;
}
