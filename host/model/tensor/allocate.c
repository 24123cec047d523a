#include "host/model/tensor/allocate.h"

#include <inttypes.h>

#include "host/base/numbers.h"

/* The part of each bank that tensors may have. */
struct heap {
    const char *name;
    int64_t start;
    int64_t end;
    uint32_t alignment; /* of a tensor's address */
    uint32_t page_alignment;
};

static struct heap heap_of(const struct board *board, enum memory memory) {
    if (memory == MEMORY_DRAM)
        return (struct heap){"DRAM", board->dram_first_free, board->dram_bank_bytes,
                             board->dram_alignment, board->dram_alignment};
    if (memory == MEMORY_L1)
        return (struct heap){"L1", board->l1_first_free, board->l1_bytes, board->dram_alignment,
                             L1_ALIGNMENT};
    return (struct heap){"host memory", 0, UINT32_MAX, L1_ALIGNMENT, L1_ALIGNMENT};
}

void allocator_init(struct allocator *allocator, const struct chip *chip) {
    const struct board *board = chip->board;
    *allocator = (struct allocator){
        .chip = chip,
        .dram_end = board->dram_first_free,
        .l1_start = board->l1_bytes,
        .next = {[MEMORY_DRAM] = board->dram_first_free, [MEMORY_L1] = board->l1_bytes},
    };
}

bool refuse_size(const struct tensor *tensor, GError **error) {
    return fail_at(error, tensor->origin,
                   "with '%s', the tensors go past the limit of %" PRIu64
                   " MiB in all, as allocated in every bank%s",
                   tensor->name, MAX_TENSOR_BYTES / MIB,
                   tensor->has_address ? "; all DRAM below an address counts too" : "");
}

static const struct tensor *find_overlap(const struct allocator *allocator,
                                         const struct tensor *tensor, int64_t address) {
    for (const struct tensor *other = allocator->last_placed; other; other = other->placed_before)
        if (other->memory == tensor->memory && address + tensor->bank_bytes > other->address &&
            address < (int64_t)other->address + other->bank_bytes)
            return other;
    return NULL;
}

static bool check_address(const struct allocator *allocator, const struct tensor *tensor,
                          const struct heap *heap, GError **error) {
    int64_t address = tensor->address;
    if (address % heap->alignment != 0)
        return fail_at(error, tensor->origin, "address 0x%x of tensor '%s' is not aligned to %u",
                       tensor->address, tensor->name, heap->alignment);
    if (address < heap->start || address + tensor->bank_bytes > heap->end)
        return fail_at(
            error, tensor->origin,
            "tensor '%s', %u bytes at 0x%x, is not within the free %s, 0x%" PRIx64 " to 0x%" PRIx64,
            tensor->name, tensor->bank_bytes, tensor->address, heap->name, heap->start, heap->end);
    const struct tensor *other = find_overlap(allocator, tensor, address);
    return !other || fail_at(error, tensor->origin,
                             "tensor '%s', %u bytes at 0x%x, overlaps '%s', %u bytes at 0x%x",
                             tensor->name, tensor->bank_bytes, tensor->address, other->name,
                             other->bank_bytes, other->address);
}

/* Steps over the tensors that chose their own addresses. */
static bool choose_address(struct allocator *allocator, struct tensor *tensor,
                           const struct heap *heap, GError **error) {
    bool downwards = tensor->memory == MEMORY_L1;
    int64_t size = (int64_t)round_up(tensor->bank_bytes, heap->alignment);
    int64_t edge = allocator->next[tensor->memory];
    for (const struct tensor *other;
         (other = find_overlap(allocator, tensor, downwards ? edge - size : edge));)
        edge = other->address +
               (downwards ? 0 : (int64_t)round_up(other->bank_bytes, heap->alignment));
    int64_t room = downwards ? edge - heap->start : heap->end - edge;
    if (size > room)
        return fail_at(error, tensor->origin,
                       "tensor '%s' needs %u bytes in each bank of %s, where %" PRId64 " are free",
                       tensor->name, tensor->bank_bytes, heap->name, room);
    tensor->address = (uint32_t)(downwards ? edge - size : edge);
    allocator->next[tensor->memory] = (uint32_t)(downwards ? edge - size : edge + size);
    return true;
}

/* The guest holds each bank of DRAM from its start, so a gap counts as much as a tensor. */
static void record(struct allocator *allocator, struct tensor *tensor) {
    uint32_t end = tensor->address + tensor->bank_bytes;
    if (tensor->memory == MEMORY_L1) {
        allocator->l1_start = MIN(allocator->l1_start, tensor->address);
        allocator->total_bytes += (uint64_t)tensor->bank_bytes * tensor->spread.banks.count;
    } else {
        bool is_dram = tensor->memory == MEMORY_DRAM;
        uint32_t *used = is_dram ? &allocator->dram_end : &allocator->host_end;
        uint64_t banks = is_dram ? allocator->chip->board->dram_bank_count : 1;
        allocator->total_bytes += (MAX(*used, end) - *used) * banks;
        *used = MAX(*used, end);
    }
    tensor->placed_before = allocator->last_placed;
    allocator->last_placed = tensor;
}

bool allocate(struct allocator *allocator, struct tensor *tensor, GError **error) {
    const struct spread *spread = &tensor->spread;
    struct heap heap = heap_of(allocator->chip->board, tensor->memory);
    tensor->page_stride = (uint32_t)round_up(tensor->page_bytes, heap.page_alignment);
    uint64_t pages = divide_up(spread->shard_count, spread->banks.count) * spread->shard_pages;
    if (pages > MAX_TENSOR_BYTES / tensor->page_stride)
        return refuse_size(tensor, error);
    tensor->bank_bytes = (uint32_t)pages * tensor->page_stride;
    if (!(tensor->has_address ? check_address(allocator, tensor, &heap, error)
                              : choose_address(allocator, tensor, &heap, error)))
        return false;
    record(allocator, tensor);
    return allocator->total_bytes <= MAX_TENSOR_BYTES || refuse_size(tensor, error);
}
