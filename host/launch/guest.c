#include "host/launch/guest.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host/base/files.h"
#include "host/base/output.h"
#include "host/base/process.h"
#include "host/launch/config.h"
#include "qemu/qemu.h"

enum {
    BELOW_GAP = CRADLE_GAP_BASE - CRADLE_RAM_BASE,
    WINDOW_BYTES = CRADLE_ARENA_END - CRADLE_RAM_BASE,
};

static uint64_t node_bytes(const struct test_case *test_case, unsigned node) {
    const struct chip *chip = &test_case->chip;
    if (node_is_core(node))
        return node < chip->core_count ? chip->board->l1_bytes : 0;
    if (node == NODE_HOST)
        return test_case->allocator.host_end;
    return node - NODE_FIRST_DRAM < chip->board->dram_bank_count ? test_case->allocator.dram_end
                                                                 : 0;
}

/* An odd number of pages each, or the same address in every bank would share a slot of QEMU's TLB.
 */
static bool place_nodes(struct guest *guest, const struct test_case *test_case, GError **error) {
    uint64_t next = GUEST_NODES_BASE;
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        uint64_t bytes = node_bytes(test_case, node);
        guest->nodes[node] = (struct guest_node){(uint32_t)next, (uint32_t)bytes};
        next += (divide_up(bytes, CRADLE_PAGE_BYTES) | 1) * CRADLE_PAGE_BYTES;
    }
    guest->end = (uint32_t)next + CRADLE_PAGE_BYTES;
    if (next < CRADLE_ARENA_END)
        return true;
    return fail_at(error, (struct origin){test_case->path, 0},
                   "the tensors' addresses span too much: the limit is %u MiB over all banks",
                   (unsigned)(MAX_TENSOR_BYTES / MIB));
}

/* In two pieces, so that the window has no gap where the file has one. */
static bool map_window(struct guest *guest, GError **error) {
    const int rights = PROT_READ | PROT_WRITE;
    guest->file = memory_file_new(NULL, error);
    if (guest->file < 0)
        return false;
    if (ftruncate(guest->file, QEMU_RAM_BYTES) != 0)
        return fail_errno(error, "cannot make the guest's memory");
    void *window = mmap(NULL, WINDOW_BYTES, rights, MAP_SHARED, guest->file, 0);
    guest->window = window == MAP_FAILED ? NULL : window;
    if (!guest->window ||
        mmap(guest->window + BELOW_GAP, WINDOW_BYTES - BELOW_GAP, rights, MAP_SHARED | MAP_FIXED,
             guest->file, BELOW_GAP + CRADLE_GAP_BYTES) == MAP_FAILED)
        return fail_errno(error, "cannot map the guest's memory");
    return true;
}

/* One call is much quicker than a fault for each page. It is only a hint, so it may fail. */
static void touch(uint8_t *start, size_t bytes) {
    size_t slack = (uintptr_t)start % CRADLE_PAGE_BYTES;
    madvise(start - slack, bytes + slack, MADV_POPULATE_WRITE);
}

static void poison(const struct guest *guest, unsigned node, uint32_t start, uint32_t end) {
    uint32_t *words = (uint32_t *)guest_node_at(guest, node, 0);
    for (uint32_t i = start / sizeof *words; i < divide_up(end, sizeof *words); i++)
        words[i] = CRADLE_POISON;
}

static bool load_tensor(struct guest *guest, const struct tensor *tensor, GError **error) {
    struct tensor_view view = {0};
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        uint32_t extent = tensor_extent(tensor, node);
        if (extent > 0) {
            view.nodes[node] = guest_node_at(guest, node, tensor->address);
            touch(view.nodes[node], extent);
        } else if (tensor->memory == MEMORY_L1 && node < tensor->chip->core_count) {
            /* Enough to show a kernel that looks for a shard on a core that has none. */
            poison(guest, node, tensor->address,
                   tensor->address + MIN(tensor->bank_bytes, CRADLE_PAGE_BYTES));
        }
    }
    bool loaded = tensor_load(tensor, &view, error);
    guest_step_back(guest);
    return loaded;
}

struct guest *guest_new(const struct test_case *test_case, GError **error) {
    g_autoptr(Guest) guest = g_new0(struct guest, 1);
    guest->file = -1;
    if (!place_nodes(guest, test_case, error) || !map_window(guest, error))
        return NULL;
    for (unsigned i = 0; i < test_case->tensors->len; i++) {
        if (!load_tensor(guest, test_case->tensors->pdata[i], error))
            return NULL;
    }
    return g_steal_pointer(&guest);
}

void guest_free(struct guest *guest) {
    if (guest->window)
        munmap(guest->window, WINDOW_BYTES);
    if (guest->file >= 0)
        close(guest->file);
    g_free(guest);
}

void guest_step_back(struct guest *guest) {
    madvise(guest->window, WINDOW_BYTES, MADV_DONTNEED);
}

static void write_args(const struct guest *guest, const struct launch_map *map,
                       const struct agent *risc) {
    struct arg_layout args = config_args(map->chip->board, risc);
    poison(guest, risc->core, args.own_start, args.common_start + CONFIG_ARG_LIST_BYTES);
    if (args.own->len > 0)
        memcpy(guest_node_at(guest, risc->core, args.own_start), args.own->data,
               args.own_end - args.own_start);
    if (args.common->len > 0)
        memcpy(guest_node_at(guest, risc->core, args.common_start), args.common->data,
               args.common_end - args.common_start);
}

/* Poisoning all of L1 would take more memory than everything else together. */
static void prepare_core(struct guest *guest, const GArray *regions, unsigned core) {
    uint32_t fresh_from = guest->poisoned_to[core];
    for (unsigned i = 0; i < regions->len; i++) {
        const struct region *region = &g_array_index(regions, struct region, i);
        if (region->kind == REGION_SEMAPHORE)
            *(uint32_t *)guest_node_at(guest, core, region->start) =
                region->semaphore->initial_value;
        if ((region->kind == REGION_CB || region->kind == REGION_PAST_CB) && !region->cb->tensor) {
            poison(guest, core, MAX(region->start, fresh_from), region->end);
            guest->poisoned_to[core] = MAX(guest->poisoned_to[core], region->end);
        }
    }
}

bool guest_prepare(struct guest *guest, const struct launch_map *map, GError **error) {
    if (fallocate(guest->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0,
                  GUEST_NODES_BASE - CRADLE_RAM_BASE) != 0)
        return fail_errno(error, "cannot clear the guest's memory");
    for (unsigned core = 0; core < map->chip->core_count; core++)
        prepare_core(guest, map->regions[core], core);
    for (unsigned i = 0; i < map->risc_count; i++)
        write_args(guest, map, &map->agents[i]);
    return true;
}

bool guest_save(const struct guest *guest, const char *path, GError **error) {
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    if (!copy_sparse(guest->file, fileno(output->stream)))
        return fail_errno(error, "%s: cannot write it", path);
    return output_commit(output, error);
}
