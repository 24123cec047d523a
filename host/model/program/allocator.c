#include "host/model/program/allocator.h"

#include <inttypes.h>

#include "host/base/numbers.h"
#include "host/model/tensor/shape.h"

/* The part of each bank that tensors may have. */
struct bank_limits {
    const char *name;
    struct heap_range free;
    uint32_t alignment;
};

static struct bank_limits limits_of(const struct chip *chip, unsigned heap) {
    const struct board *board = chip->board;
    if (heap == MEMORY_DRAM)
        return (struct bank_limits){
            "DRAM", {chip->dram_first_free, board->dram_bank_bytes}, board->dram_alignment};
    if (heap == MEMORY_L1)
        return (struct bank_limits){
            "L1", {chip->l1_floor, chip->l1_small_start}, board->dram_alignment};
    if (heap == HEAP_L1_SMALL)
        return (struct bank_limits){"L1_SMALL (l1_small_size)",
                                    {chip->l1_small_start, board->l1_bytes},
                                    board->dram_alignment};
    return (struct bank_limits){"host memory", {0, 4 * GIB - L1_ALIGNMENT}, L1_ALIGNMENT};
}

static unsigned heap_of(const struct tensor *tensor) {
    bool lies_there = tensor->has_address && tensor->address >= tensor->chip->l1_small_start &&
                      chip_l1_small_size(tensor->chip) > 0;
    return tensor->memory == MEMORY_L1 && (tensor->wants_l1_small || lies_there) ? HEAP_L1_SMALL
                                                                                 : tensor->memory;
}

void allocator_init(struct allocator *allocator, const struct chip *chip) {
    *allocator = (struct allocator){.chip = chip, .links = g_hash_table_new(NULL, NULL)};
    for (unsigned heap = 0; heap < HEAP_COUNT; heap++) {
        const struct heap_range free = limits_of(chip, heap).free;
        if (free.start < free.end)
            heap_release(&allocator->heaps[heap], free);
    }
}

void allocator_clear(struct allocator *allocator) {
    for (unsigned heap = 0; heap < HEAP_COUNT; heap++)
        list_clear(&allocator->heaps[heap]);
    g_queue_clear(&allocator->tensors);
    g_clear_pointer(&allocator->links, g_hash_table_unref);
}

static struct heap_range range_of(const struct tensor *tensor) {
    uint32_t alignment = limits_of(tensor->chip, heap_of(tensor)).alignment;
    return (struct heap_range){tensor->address,
                               tensor->address + round_up(tensor->bank_bytes, alignment)};
}

static const struct tensor *find_overlap(const struct allocator *allocator,
                                         const struct tensor *tensor) {
    for (const GList *link = allocator->tensors.head; link; link = link->next) {
        const struct tensor *other = link->data;
        if (other->memory == tensor->memory && range_of(tensor).end > other->address &&
            tensor->address < range_of(other).end)
            return other;
    }
    return NULL;
}

static bool take_own_address(struct allocator *allocator, const struct tensor *tensor,
                             GError **error) {
    const struct bank_limits limits = limits_of(allocator->chip, heap_of(tensor));
    if (tensor->address % limits.alignment != 0)
        return fail_at(error, tensor->origin, "address 0x%x of tensor '%s' is not aligned to %u",
                       tensor->address, tensor->name, limits.alignment);
    if (heap_take_range(&allocator->heaps[heap_of(tensor)], range_of(tensor)))
        return true;
    const struct tensor *other = find_overlap(allocator, tensor);
    if (other)
        return fail_at(error, tensor->origin,
                       "tensor '%s', %u bytes at 0x%x, overlaps '%s', %u bytes at 0x%x",
                       tensor->name, tensor->bank_bytes, tensor->address, other->name,
                       other->bank_bytes, other->address);
    return fail_at(error, tensor->origin,
                   "tensor '%s', %u bytes at 0x%x, is not within the free %s, 0x%" PRIx64
                   " to 0x%" PRIx64,
                   tensor->name, tensor->bank_bytes, tensor->address, limits.name,
                   limits.free.start, limits.free.end);
}

static const struct tensor *find_largest(const struct allocator *allocator, unsigned heap) {
    const struct tensor *largest = NULL;
    for (const GList *link = allocator->tensors.head; link; link = link->next) {
        const struct tensor *tensor = link->data;
        if (heap_of(tensor) == heap && (!largest || tensor->bank_bytes > largest->bank_bytes))
            largest = tensor;
    }
    return largest;
}

static bool refuse_room(const struct allocator *allocator, const struct tensor *tensor,
                        GError **error) {
    const struct tensor *largest = find_largest(allocator, heap_of(tensor));
    g_autofree char *other = largest ? tensor_describe(largest) : NULL;
    g_autofree char *shape = shape_text(&tensor->shape);
    return fail_at(error, tensor->origin,
                   "tensor '%s' needs %u bytes in each bank of %s, where %" PRIu64
                   " are free; its shape is %s%s%s",
                   tensor->name, tensor->bank_bytes,
                   limits_of(allocator->chip, heap_of(tensor)).name,
                   heap_largest_free(&allocator->heaps[heap_of(tensor)]), shape,
                   other ? ", and the largest tensor there is " : "", other ?: "");
}

static bool choose_address(struct allocator *allocator, struct tensor *tensor, GError **error) {
    const struct heap_range range = range_of(tensor);
    uint64_t address = 0;
    if (!heap_take(&allocator->heaps[heap_of(tensor)], range.end - range.start,
                   tensor->memory == MEMORY_L1, &address))
        return refuse_room(allocator, tensor, error);
    tensor->address = (uint32_t)address;
    tensor->has_address = true;
    return true;
}

bool allocator_take(struct allocator *allocator, struct tensor *tensor, GError **error) {
    if (!(tensor->has_address ? take_own_address(allocator, tensor, error)
                              : choose_address(allocator, tensor, error)))
        return false;
    g_queue_push_tail(&allocator->tensors, tensor);
    g_hash_table_insert(allocator->links, tensor, allocator->tensors.tail);
    return true;
}

void allocator_release(struct allocator *allocator, const struct tensor *tensor) {
    heap_release(&allocator->heaps[heap_of(tensor)], range_of(tensor));
    g_queue_delete_link(&allocator->tensors, g_hash_table_lookup(allocator->links, tensor));
    g_hash_table_remove(allocator->links, tensor);
}

struct tensor_list allocator_tensors(const struct allocator *allocator) {
    struct tensor_list tensors = {0};
    for (const GList *link = allocator->tensors.head; link; link = link->next)
        list_add(&tensors, link->data);
    return tensors;
}

uint32_t allocator_l1_limit(const struct allocator *allocator) {
    const struct heap *l1 = &allocator->heaps[MEMORY_L1];
    uint32_t floor = allocator->chip->l1_floor;
    return l1->count > 0 && l1->items[0].start == floor ? (uint32_t)l1->items[0].end : floor;
}
