#include "host/launch/storage.h"

#include <sys/mman.h>

#include "host/base/numbers.h"
#include "host/model/tensor/pages.h"

/* The engine copies fastest between addresses that agree in their low bits. */
enum { SMALL_BANK_ALIGNMENT = 64 };

static uint64_t stride_of(const struct tensor *tensor) {
    return tensor->bank_bytes < CRADLE_PAGE_BYTES
               ? round_up(tensor->bank_bytes, SMALL_BANK_ALIGNMENT)
               : guest_bank_stride(tensor->bank_bytes);
}

uint64_t storage_bytes(const struct tensor *tensor) {
    return round_up(stride_of(tensor) * tensor->distribution.banks.count, CRADLE_PAGE_BYTES);
}

static struct heap_range range_of(const struct storage *storage) {
    return (struct heap_range){storage->address, storage->address + storage_bytes(storage->tensor)};
}

struct storage *storage_of(const struct guest *guest, const struct tensor *tensor) {
    return g_hash_table_lookup(guest->storages, tensor);
}

void storage_add(struct guest *guest, const struct tensor *tensor) {
    const struct storage storage = {tensor, .blank = true};
    g_hash_table_insert(guest->storages, (void *)tensor, g_memdup2(&storage, sizeof storage));
}

static void leave_guest(struct guest *guest, struct storage *storage) {
    if (!storage->blank)
        guest_discard(guest, range_of(storage));
    heap_release(&guest->room, range_of(storage));
    storage->address = 0;
}

static void free_outside(struct storage *storage) {
    munmap(g_steal_pointer(&storage->outside), storage_bytes(storage->tensor));
}

void storage_remove(struct guest *guest, const struct tensor *tensor, bool keep_pages) {
    struct storage *storage = storage_of(guest, tensor);
    if (storage->address && !keep_pages)
        leave_guest(guest, storage);
    if (storage->outside)
        free_outside(storage);
    g_hash_table_remove(guest->storages, tensor);
}

bool storage_move_in(struct guest *guest, struct storage *storage) {
    uint64_t bytes = storage_bytes(storage->tensor), address = 0;
    if (storage->address || !heap_take(&guest->room, bytes, false, &address))
        return storage->address != 0;
    storage->address = (uint32_t)address;
    if (storage->outside) {
        memcpy(guest_at(guest, storage->address), storage->outside, bytes);
        free_outside(storage);
    }
    return true;
}

static bool allocate_outside(struct storage *storage, GError **error) {
    void *bytes = mmap(NULL, storage_bytes(storage->tensor), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED) {
        g_autofree char *tensor = tensor_describe(storage->tensor);
        return fail_errno(error, "cannot hold tensor %s", tensor);
    }
    storage->outside = bytes;
    return true;
}

bool storage_move_out(struct guest *guest, struct storage *storage, GError **error) {
    if (!storage->address)
        return true;
    if (!storage->blank) {
        if (!allocate_outside(storage, error))
            return false;
        memcpy(storage->outside, guest_at(guest, storage->address), storage_bytes(storage->tensor));
    }
    leave_guest(guest, storage);
    return true;
}

static uint64_t offset_of_node(const struct tensor *tensor, unsigned node) {
    return (unsigned)core_list_find(&tensor->distribution.banks, node) * stride_of(tensor);
}

uint32_t storage_guest_address(const struct guest *guest, const struct tensor *tensor,
                               unsigned node) {
    if (tensor->memory == MEMORY_L1)
        return guest_l1(guest->chip, node) + tensor->address;
    uint32_t address = storage_of(guest, tensor)->address;
    return address ? address + (uint32_t)offset_of_node(tensor, node) : 0;
}

/* One call is much quicker than a fault for each page. It is only a hint, so it may fail. */
static void populate(uint8_t *start, size_t bytes) {
    size_t slack = (uintptr_t)start % CRADLE_PAGE_BYTES;
    if (bytes > CRADLE_PAGE_BYTES)
        madvise(start - slack, bytes + slack, MADV_POPULATE_WRITE);
}

/* Enough to show a kernel that looks for a shard on a core that has none. */
static void poison_other_cores(const struct guest *guest, const struct tensor *tensor) {
    for (unsigned core = 0; core < guest->chip->core_count; core++) {
        if (tensor_extent(tensor, core) == 0)
            poison_fill(guest_at(guest, storage_guest_address(guest, tensor, core)),
                        MIN(tensor->bank_bytes, CRADLE_PAGE_BYTES));
    }
}

bool storage_view(struct guest *guest, const struct tensor *tensor, bool overwritten,
                  struct tensor_view *view, GError **error) {
    struct storage *storage = storage_of(guest, tensor);
    bool in_l1 = tensor->memory == MEMORY_L1;
    if (!in_l1 && storage->blank && !storage_move_in(guest, storage) &&
        !allocate_outside(storage, error))
        return false;
    *view = (struct tensor_view){0};
    for (unsigned i = 0; i < tensor->distribution.banks.count; i++) {
        unsigned node = tensor->distribution.banks.cores[i];
        view->nodes[node] = storage->outside
                                ? storage->outside + offset_of_node(tensor, node)
                                : guest_at(guest, storage_guest_address(guest, tensor, node));
        if (storage->blank)
            populate(view->nodes[node], tensor_extent(tensor, node));
    }
    if (storage->blank && in_l1)
        poison_other_cores(guest, tensor);
    if (storage->blank && !overwritten)
        poison_tensor(tensor, view);
    storage->blank = false;
    return true;
}
