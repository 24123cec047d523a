#include "host/launch/guest.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host/base/files.h"
#include "host/base/output.h"
#include "host/base/process.h"
#include "host/launch/config.h"

enum {
    BELOW_GAP = CRADLE_GAP_BASE - CRADLE_RAM_BASE,
    WINDOW_BYTES = CRADLE_ARENA_END - CRADLE_RAM_BASE,
};

uint64_t guest_bank_stride(uint32_t bytes) {
    return (divide_up(bytes, CRADLE_PAGE_BYTES) | 1) * CRADLE_PAGE_BYTES;
}

struct heap_range guest_tensor_room(const struct chip *chip) {
    return (struct heap_range){guest_l1(chip, chip->core_count), CRADLE_ARENA_END};
}

/* In two pieces, so that the window has no gap where the file has one. It never moves. */
static bool map_window(struct guest *guest, GError **error) {
    const int rights = PROT_READ | PROT_WRITE;
    void *window = mmap(guest->window, WINDOW_BYTES, rights,
                        MAP_SHARED | (guest->window ? MAP_FIXED : 0), guest->file, 0);
    guest->window = window == MAP_FAILED ? guest->window : window;
    if (window == MAP_FAILED ||
        mmap(guest->window + BELOW_GAP, WINDOW_BYTES - BELOW_GAP, rights, MAP_SHARED | MAP_FIXED,
             guest->file, guest_ram_offset(CRADLE_GAP_BASE)) == MAP_FAILED)
        return fail_errno(error, "cannot map the guest's memory");
    return true;
}

struct guest *guest_new(const struct chip *chip, GError **error) {
    g_autoptr(Guest) guest = g_new0(struct guest, 1);
    guest->chip = chip;
    guest->qemus = qemu_pool_new();
    guest->code_start = CRADLE_NODES_BASE;
    guest->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guest->storages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    heap_release(&guest->room, guest_tensor_room(chip));
    guest->file = memory_file_new(NULL, error);
    if (guest->file < 0)
        return NULL;
    bool made = ftruncate(guest->file, QEMU_RAM_BYTES) == 0 ||
                fail_errno(error, "cannot make the guest's memory");
    return made && map_window(guest, error) ? g_steal_pointer(&guest) : NULL;
}

void guest_free(struct guest *guest) {
    qemu_pool_free(guest->qemus);
    g_clear_pointer(&guest->firmware, image_free);
    g_hash_table_unref(guest->images);
    if (guest->window)
        munmap(guest->window, WINDOW_BYTES);
    if (guest->file >= 0)
        close(guest->file);
    list_clear(&guest->room);
    g_hash_table_unref(guest->storages);
    g_free(guest);
}

/* The file's position is shared with the other process too, so it is opened anew. */
bool guest_unshare(struct guest *guest, GError **error) {
    qemu_pool_empty(guest->qemus);
    int copy = memory_file_new(NULL, error);
    if (copy < 0)
        return false;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", guest->file);
    int shared = open(path, O_RDONLY | O_CLOEXEC);
    bool copied = (shared >= 0 && file_copy_sparse(shared, copy) &&
                   dup3(copy, guest->file, O_CLOEXEC) >= 0) ||
                  fail_errno(error, "cannot copy the guest's memory");
    close(copy);
    if (shared >= 0)
        close(shared);
    return copied && map_window(guest, error);
}

bool guest_discard(const struct guest *guest, struct heap_range range) {
    off_t start = guest_ram_offset((uint32_t)range.start);
    return fallocate(guest->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, start,
                     (off_t)guest_ram_offset((uint32_t)range.end) - start) == 0;
}

void guest_unmap_pages(const struct guest *guest) {
    madvise(guest->window, WINDOW_BYTES, MADV_DONTNEED);
}

static void *in_l1(const struct guest *guest, unsigned core, uint32_t address) {
    return guest_at(guest, guest_l1(guest->chip, core) + address);
}

static void poison(const struct guest *guest, unsigned core, uint32_t start, uint32_t end) {
    uint32_t *words = in_l1(guest, core, 0);
    for (uint32_t i = start / sizeof *words; i < divide_up(end, sizeof *words); i++)
        words[i] = CRADLE_POISON;
}

static void write_args(const struct guest *guest, const struct agent *risc) {
    struct config_arg_layout args = config_args(guest->chip->board, risc);
    poison(guest, risc->core, args.own_start, args.end);
    if (args.own.count > 0)
        memcpy(in_l1(guest, risc->core, args.own_start), args.own.items,
               args.own_end - args.own_start);
    if (args.common.count > 0)
        memcpy(in_l1(guest, risc->core, args.common_start), args.common.items,
               args.common_end - args.common_start);
}

/* Poisoning all of L1 would take more memory than everything else together. */
static void prepare_core(struct guest *guest, struct region_list regions, unsigned core) {
    uint32_t fresh_from = guest->poisoned_to[core];
    FOR_EACH (region, regions) {
        if (region.kind == REGION_SEMAPHORE)
            *(uint32_t *)in_l1(guest, core, region.start) = region.semaphore->initial_value;
        bool is_cb = region.kind == REGION_CB || region.kind == REGION_PAST_CB;
        if ((is_cb && !region.cb->tensor) || region_is_of_scratchpad(&region)) {
            poison(guest, core, MAX(region.start, fresh_from), region.end);
            guest->poisoned_to[core] = MAX(guest->poisoned_to[core], region.end);
        }
    }
}

bool guest_prepare(struct guest *guest, const struct launch_map *map, GError **error) {
    if (!guest_discard(guest, (struct heap_range){CRADLE_RAM_BASE, guest->code_start}))
        return fail_errno(error, "cannot clear the guest's memory");
    for (unsigned core = 0; core < map->chip->core_count; core++)
        prepare_core(guest, map->regions[core], core);
    for (unsigned i = 0; i < map->risc_count; i++)
        write_args(guest, &map->agents[i]);
    return true;
}

bool guest_save(const struct guest *guest, const char *path, GError **error) {
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    if (!file_copy_sparse(guest->file, fileno(output->stream)))
        return fail_errno(error, "%s: cannot write it", path);
    return output_commit(output, error);
}
