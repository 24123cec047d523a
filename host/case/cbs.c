/* The `cbs` of a program. */
#include "host/case/cores.h"
#include "host/case/sections.h"

#define FORMAT_KEYS "buffer_index", "data_format", "page_size", "tile"

static const char *const CB_KEYS[] = {
    FORMAT_KEYS, "format_descriptors", "core_ranges", "total_size",
    "tensor",    "address_offset",     NULL,
};

/* `cb` comes with all that the indices of its entry share. */
static bool read_index(const struct reader *reader, const struct item *item, struct cb cb,
                       struct program *program) {
    cb.origin = item->origin;
    return require_key(reader, item, "buffer_index") &&
           (cb.tensor ||
            (require_key(reader, item, "data_format") && require_key(reader, item, "page_size"))) &&
           read_unsigned(reader, item_get(item, "buffer_index"), 0, UINT32_MAX, &cb.index) &&
           read_format(reader, item_get(item, "data_format"), &cb.format) &&
           read_unsigned(reader, item_get(item, "page_size"), 0, UINT32_MAX, &cb.page_bytes) &&
           read_tile(reader, item_get(item, "tile"), &cb.tile) &&
           program_add_cb(program, &cb, reader->error);
}

static bool read_indices(const struct reader *reader, const struct item *entry, struct cb shared,
                         struct program *program) {
    const struct item *descriptors = item_get(entry, "format_descriptors");
    if (!descriptors)
        return read_index(reader, entry, shared, program);
    for (const char *const *key = NAMES(FORMAT_KEYS); *key; key++) {
        if (item_get(entry, *key))
            return refuse(reader, item_get(entry, *key),
                          "'%s' belongs inside each of the format_descriptors", *key);
    }
    if (!check_length(reader, descriptors, 1, CRADLE_MAX_CBS))
        return false;
    FOR_EACH_ITEM (descriptor, descriptors) {
        if (!check_keys(reader, descriptor, NAMES(FORMAT_KEYS), 0) ||
            !read_index(reader, descriptor, shared, program))
            return false;
        shared.shares_memory = true;
    }
    return true;
}

/* The tensor gives whatever the entry leaves out. */
static bool read_backed(const struct reader *reader, const struct item *entry, struct cb *cb) {
    uint32_t offset = 0, total_bytes = 0;
    return read_unsigned(reader, item_get(entry, "address_offset"), 0, UINT32_MAX, &offset) &&
           read_unsigned(reader, item_get(entry, "total_size"), 1, UINT32_MAX, &total_bytes) &&
           cb_back_with_tensor(cb, offset, reader->error) &&
           (total_bytes == 0 || cb_set_backed_size(cb, total_bytes, reader->error)) &&
           ((cb->cores.count > 0 && !item_get(entry, "core_ranges")) ||
            read_cores(reader, entry, &cb->cores));
}

static bool read_static(const struct reader *reader, const struct item *entry, struct cb *cb) {
    if (item_get(entry, "address_offset"))
        return refuse(reader, item_get(entry, "address_offset"),
                      "address_offset counts from a 'tensor', but there is none");
    cb->tile = DEFAULT_TILE;
    return require_key(reader, entry, "total_size") &&
           read_unsigned(reader, item_get(entry, "total_size"), 1, UINT32_MAX, &cb->total_bytes) &&
           read_cores(reader, entry, &cb->cores);
}

bool read_cbs(const struct reader *reader, const struct item *list, struct program *program) {
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct cb shared = {.origin = entry->origin};
        if (!check_keys(reader, entry, CB_KEYS, 0) ||
            !read_tensor_name(reader, item_get(entry, "tensor"), &shared.tensor) ||
            !(shared.tensor ? read_backed : read_static)(reader, entry, &shared) ||
            !read_indices(reader, entry, shared, program))
            return false;
    }
    return true;
}
