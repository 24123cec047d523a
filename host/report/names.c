/* Names addresses by the tensor or buffer that holds them, and sets of cores as rectangles. */
#include "host/report/names.h"

#include <inttypes.h>

#include "abi/memory_map.h"
#include "host/base/text.h"

enum { MOST_RECTANGLES = 6 };

char *region_name(const struct region *region) {
    switch (region->kind) {
    case REGION_TENSOR:
    case REGION_PAST_TENSOR:
        return g_strdup(region->tensor->name);
    case REGION_SCRATCH:
        return g_strdup_printf("the L1 set aside for %s", region->tensor->name);
    case REGION_CB:
    case REGION_PAST_CB:
        return g_strdup_printf("CB %u", region->cb->index);
    case REGION_SCRATCHPAD:
    case REGION_PAST_SCRATCHPAD:
        return g_strconcat("scratch::", region->scratchpad->name, NULL);
    case REGION_SEMAPHORE:
        return g_strdup_printf("semaphore %u", region->semaphore->id);
    case REGION_ARGS:
        return g_strdup("the runtime arguments");
    case REGION_COMMON_ARGS:
        return g_strdup("the common runtime arguments");
    case REGION_ZEROS:
        break;
    }
    return g_strdup("the zeros region");
}

static char *plain_address(unsigned node, uint32_t address) {
    if (node_is_core(node) && address >= CRADLE_LOCAL_RAM_BASE)
        return g_strdup_printf("address 0x%x", address);
    const char *memory = node_is_core(node) ? "L1" : node == NODE_HOST ? "host" : "DRAM";
    return g_strdup_printf("%s address 0x%x", memory, address);
}

/* Appends the page's number, and returns the offset in that page. */
static uint32_t append_page(GString *name, const struct region *region, struct page_location at) {
    if (region->kind == REGION_CB) {
        uint32_t offset = at.address - region->cb->address;
        g_string_append_printf(name, " page %u", offset / region->cb->page_bytes);
        return offset % region->cb->page_bytes;
    }
    int64_t page = tensor_page_at(region->tensor, at);
    if (page < 0)
        g_string_prepend(name, "an unused page in a shard of ");
    else
        g_string_append_printf(name, " page %" PRId64, page);
    return (at.address - region->tensor->address) % region->tensor->page_stride;
}

char *address_past_end(const struct region *guard, uint32_t address) {
    g_autofree char *whole = region_name(guard);
    uint32_t offset = address - guard->start;
    if (offset == 0)
        return g_strdup_printf("just past the end of %s", whole);
    return g_strdup_printf("%u byte%s past the end of %s", offset, text_plural(offset), whole);
}

char *address_name(const struct launch_map *map, unsigned node, uint32_t address) {
    const struct region *region = launch_map_region_at(map, node, address);
    if (!region)
        return plain_address(node, address);
    if (region_is_guard(region)) {
        g_autofree char *past = address_past_end(region, address);
        return g_strconcat("the address ", past, NULL);
    }
    g_autofree char *whole = region_name(region);
    GString *name = g_string_new(whole);
    uint32_t offset = address - region->start;
    if (region->kind == REGION_CB ||
        (region->kind == REGION_TENSOR && !region_is_semaphore(region)))
        offset = append_page(name, region, (struct page_location){node, address});
    if (offset > 0)
        g_string_append_printf(name, ", +%u", offset);
    return g_string_free(name, false);
}

/* The first L1 tensor ends with L1 itself, so it can have no guard. */
static char *hint_of_tensor(const struct tensor *tensor, unsigned core, uint32_t address) {
    uint32_t extent = tensor_extent(tensor, core), offset = address - tensor->address;
    if (extent == 0 && offset < tensor->bank_bytes)
        return g_strdup_printf("%s has that address on other cores, but nothing on this one",
                               tensor->name);
    if (address >= tensor->chip->board->l1_bytes && offset - extent < extent)
        return g_strdup_printf("that is past the end of %s, of which the core holds %u bytes",
                               tensor->name, extent);
    return NULL;
}

char *address_hint(const struct launch_map *map, unsigned node, uint32_t address) {
    char *hint = NULL;
    FOR_EACH (tensor, map->tensors) {
        if (!hint && node < map->chip->core_count && tensor->memory == MEMORY_L1)
            hint = hint_of_tensor(tensor, node, address);
    }
    return hint;
}

static bool is_buffer(const struct region *region) {
    return region->kind == REGION_CB || region->kind == REGION_TENSOR;
}

char *address_sharers(const struct launch_map *map, unsigned node, uint32_t address) {
    const struct region *named = launch_map_region_at(map, node, address);
    if (!named || !is_buffer(named))
        return NULL;
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < map->regions[node].count; i++) {
        const struct region *region = &map->regions[node].items[i];
        if (region != named && is_buffer(region) &&
            address - region->start < region->end - region->start)
            g_ptr_array_add(others, region_name(region));
    }
    if (others->len == 0)
        return NULL;
    g_ptr_array_add(others, NULL);
    g_autofree char *name = region_name(named);
    g_autofree char *list = g_strjoinv(" and ", (char **)others->pdata);
    return g_strdup_printf("%s shares that memory with %s", name, list);
}

char *node_name(const struct launch_map *map, unsigned node) {
    if (node_is_core(node))
        return cores_name(&(struct core_list){1, {(uint8_t)node}}, map->chip->width);
    if (node < NODE_HOST)
        return g_strdup_printf("DRAM bank %u", node - NODE_FIRST_DRAM);
    return g_strdup("the host");
}

/* The cores that no rectangle covers yet. */
struct core_set {
    unsigned width;
    unsigned count;
    bool has[CRADLE_MAX_CORES];
};

static bool has_run(const struct core_set *set, unsigned first, unsigned length) {
    for (unsigned core = first; core < first + length; core++) {
        if (core >= CRADLE_MAX_CORES || !set->has[core])
            return false;
    }
    return true;
}

/* Removes the widest, then tallest, rectangle whose first corner is `first`; returns its last. */
static unsigned take_rectangle(struct core_set *set, unsigned first) {
    unsigned columns = 1, last = first;
    while ((first + columns) % set->width != 0 && has_run(set, first + columns, 1))
        columns++;
    for (unsigned row = first; has_run(set, row, columns); row += set->width) {
        for (unsigned column = 0; column < columns; column++)
            set->has[row + column] = false;
        set->count -= columns;
        last = row + columns - 1;
    }
    return last;
}

char *cores_name(const struct core_list *cores, unsigned grid_width) {
    struct core_set set = {.width = grid_width, .count = cores->count};
    for (unsigned i = 0; i < cores->count; i++)
        set.has[cores->cores[i]] = true;

    GString *name = g_string_new(NULL);
    if (cores->count != 1)
        g_string_printf(name, "%u ", cores->count);
    g_string_append_printf(name, "core%s", text_plural(cores->count));
    unsigned rectangles = 0;
    for (unsigned first = 0; first < CRADLE_MAX_CORES && rectangles < MOST_RECTANGLES; first++) {
        if (!set.has[first])
            continue;
        unsigned last = take_rectangle(&set, first);
        g_string_append_printf(name, "%s (%u,%u)", rectangles++ ? "," : "", first % grid_width,
                               first / grid_width);
        if (last != first)
            g_string_append_printf(name, "-(%u,%u)", last % grid_width, last / grid_width);
    }
    if (set.count > 0)
        g_string_append_printf(name, " and %u more", set.count);
    return g_string_free(name, false);
}

const char *stand_in_verb_past(enum stand_in_verb verb) {
    return verb == STAND_IN_FEED ? "fed" : verb == STAND_IN_DRAIN ? "drained" : "forwarded";
}
