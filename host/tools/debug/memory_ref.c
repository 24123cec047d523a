#include "host/tools/debug/memory_ref.h"

#include <inttypes.h>

#include "host/base/text.h"
#include "host/launch/config.h"

enum { ABSENT = -1 };

static bool is_below(int64_t number, int64_t limit) {
    return number >= 0 && number < limit;
}

static struct memory_ref cb_page(const struct debug_query *query, const struct cb *cb,
                                 uint32_t address) {
    bool is_tile = cb->page_bytes == format_tile_bytes(cb->format, cb->tile);
    return (struct memory_ref){
        {query->core, address, cb->page_bytes}, cb->format, is_tile ? cb->tile : (struct tile){0}};
}

static struct memory_ref tensor_page(const struct tensor *tensor, struct page_location at) {
    return (struct memory_ref){{at.node, at.address, tensor->page_bytes},
                               tensor->dtype,
                               tensor->layout == LAYOUT_TILE ? tensor->tile : (struct tile){0}};
}

static bool find_cb(const struct debug_query *query, bool whole, struct memory_ref *ref,
                    GError **error) {
    int64_t index = query_number(query, "cb", 0), page = query_number(query, "page", 0);
    const struct cb *cb = is_below(index, CRADLE_MAX_CBS)
                              ? program_cb(query->map->program, query->core, (unsigned)index)
                              : NULL;
    if (!cb)
        return fail_input(error, "this core has no CB %" PRId64, index);
    uint32_t pages = cb->total_bytes / cb->page_bytes;
    if (!is_below(page, pages))
        return fail_input(error, "CB %u has %u page%s", cb->index, pages, text_plural(pages));
    *ref = cb_page(query, cb, cb->address + (uint32_t)page * cb->page_bytes);
    if (json_object_get(query->request, "page"))
        return true;
    const struct cb_state *buffer = &query->control->state->cbs[query->core][cb->index];
    bool packs = query->map->agents[query->risc].kernel->risc == RISC_TRISC2;
    if (whole)
        ref->extent.bytes = cb->total_bytes;
    else
        ref->extent.address += packs ? buffer->back : buffer->front;
    return true;
}

static bool find_semaphore(const struct debug_query *query, struct memory_ref *ref,
                           GError **error) {
    int64_t id = query_number(query, "semaphore", 0);
    uint32_t address = config_semaphore(query->map->chip->board, (unsigned)id);
    const struct region *region = launch_map_region_at(query->map, query->core, address);
    if (!is_below(id, CRADLE_SEMAPHORES) || !region || region->kind != REGION_SEMAPHORE)
        return fail_input(error, "this core has no semaphore %" PRId64, id);
    *ref = (struct memory_ref){{query->core, address, sizeof(uint32_t)}, FORMAT_UINT32, {0}};
    return true;
}

static bool find_tensor_page(const struct debug_query *query, const char *name,
                             struct memory_ref *ref, GError **error) {
    const struct tensor_list tensors = query->map->tensors;
    g_autofree const char **names = g_new0(const char *, tensors.count + 1);
    int64_t page = query_number(query, "page", 0);
    for (unsigned i = 0; i < tensors.count; i++) {
        const struct tensor *tensor = tensors.items[i];
        names[i] = tensor->name;
        if (!g_str_equal(tensor->name, name))
            continue;
        if (!is_below(page, tensor->page_count))
            return fail_input(error, "%s has %u page%s", name, tensor->page_count,
                              text_plural(tensor->page_count));
        *ref = tensor_page(tensor, tensor_locate(tensor, (uint32_t)page));
        return true;
    }
    g_autofree char *hint = text_did_you_mean(name, names);
    return fail_input(error, "there is no tensor '%s'%s", name, hint);
}

/* It has the format of whatever lies there, and unless told otherwise the size of one page. */
static bool find_address(const struct debug_query *query, struct memory_ref *ref, GError **error) {
    int64_t number = query_number(query, "address", ABSENT);
    int64_t l1_bytes = query->map->chip->board->l1_bytes;
    uint32_t address = (uint32_t)number;
    const struct region *region = launch_map_region_at(query->map, query->core, address);
    *ref = (struct memory_ref){{query->core, address, sizeof(uint32_t)}, FORMAT_UINT32, {0}};
    if (region && region->kind == REGION_CB)
        *ref = cb_page(query, region->cb, address);
    else if (region && region->kind == REGION_TENSOR)
        *ref = tensor_page(region->tensor, (struct page_location){query->core, address});
    int64_t bytes = query_number(query, "bytes", ref->extent.bytes);
    if (!is_below(number, l1_bytes) || bytes <= 0 || bytes > l1_bytes - number)
        return fail_input(error, "L1 has no %" PRId64 " bytes at 0x%" PRIx64, bytes, number);
    if (bytes != ref->extent.bytes)
        ref->tile = (struct tile){0};
    ref->extent.bytes = (uint32_t)bytes;
    return true;
}

bool memory_ref_find(const struct debug_query *query, bool whole, struct memory_ref *ref,
                     GError **error) {
    const char *tensor = json_string_value(json_object_get(query->request, "tensor"));
    if (tensor)
        return find_tensor_page(query, tensor, ref, error);
    if (json_object_get(query->request, "cb"))
        return find_cb(query, whole, ref, error);
    if (json_object_get(query->request, "semaphore"))
        return find_semaphore(query, ref, error);
    return find_address(query, ref, error);
}
