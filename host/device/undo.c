#include "host/device/undo.h"

#include "host/base/numbers.h"
#include "host/device/state.h"
#include "host/launch/storage.h"
#include "host/model/program/listed.h"

enum { CHUNK_BYTES = 64 * 1024 };

/* Part of a tensor's extent in one node. */
struct chunk_place {
    unsigned node;
    uint32_t offset;
    uint32_t size;
};

struct chunk_place_list LIST_OF(struct chunk_place);

/* Its earlier bytes. Reference-counted, since several launches may have found the same. */
struct chunk {
    struct undo_log *log;
    uint32_t size;
    uint8_t bytes[];
};

struct past_tensor {
    char *name;
    bool is_input;  /* the launch listed or may have read it, and it had values */
    bool is_output; /* the launch is its last writer */

    /* Once it has changed: */
    GHashTable *chunks;
    struct written written;
};

struct undo_entry {
    struct kept_launch launch; /* first, so that one pointer serves for both */
    GHashTable *tensors;       /* from each of the map's to its struct past_tensor */
    unsigned output_count;
};

static void *key_of(struct chunk_place place) {
    return GSIZE_TO_POINTER((size_t)place.node << 32 | place.offset);
}

static struct chunk_place_list chunks_of(const struct tensor *tensor) {
    struct chunk_place_list places = {0};
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        uint32_t extent = tensor_extent(tensor, node);
        for (uint64_t at = 0; at < extent; at += CHUNK_BYTES)
            list_add(&places, (struct chunk_place){node, (uint32_t)at,
                                                   (uint32_t)MIN(CHUNK_BYTES, extent - at)});
    }
    return places;
}

static void chunk_clear(void *data) {
    const struct chunk *chunk = data;
    chunk->log->bytes -= chunk->size;
}

static void chunk_unref(void *chunk) {
    g_rc_box_release_full(chunk, chunk_clear);
}

static void past_tensor_free(void *data) {
    struct past_tensor *past = data;
    g_free(past->name);
    g_clear_pointer(&past->chunks, g_hash_table_unref);
    list_clear(&past->written.gaps);
    g_free(past);
}

static struct past_tensor *past_of(const struct undo_entry *entry, const struct tensor *tensor) {
    return g_hash_table_lookup(entry->tensors, tensor);
}

static void drop(struct undo_log *log, unsigned index) {
    struct undo_entry *entry = log->entries.items[index];
    list_remove(&log->entries, index);
    g_hash_table_unref(entry->tensors);
    launch_map_unref(entry->launch.map);
    list_clear(&entry->launch.waivers);
    g_ptr_array_unref(entry->launch.flags);
    g_free(entry);
}

void undo_log_clear(struct undo_log *log) {
    while (log->entries.count > 0)
        drop(log, log->entries.count - 1);
    list_clear(&log->entries);
}

static void forget_writer(struct undo_log *log, const struct tensor *tensor,
                          const struct undo_entry *except) {
    for (unsigned i = log->entries.count; i-- > 0;) {
        struct undo_entry *entry = log->entries.items[i];
        struct past_tensor *past = past_of(entry, tensor);
        if (entry == except || !past || !past->is_output)
            continue;
        past->is_output = false;
        if (--entry->output_count == 0)
            drop(log, i);
    }
}

/* The entry's record of the tensor, if it needs the bytes that the device now has at that place. */
static struct past_tensor *needing(const struct undo_entry *entry, const struct tensor *tensor,
                                   const struct chunk_place *place) {
    struct past_tensor *past = past_of(entry, tensor);
    bool has_them =
        past && past->chunks && place && g_hash_table_contains(past->chunks, key_of(*place));
    return past && past->is_input && !has_them ? past : NULL;
}

static bool is_needed(const struct undo_log *log, const struct tensor *tensor,
                      const struct chunk_place *place) {
    FOR_EACH (entry, log->entries) {
        if (needing(entry, tensor, place))
            return true;
    }
    return false;
}

static void make_room(struct undo_log *log, const struct tensor *tensor, uint64_t bytes) {
    for (unsigned i = log->entries.count; bytes > UNDO_MOST_MIB * MIB && i-- > 0;) {
        if (needing(log->entries.items[i], tensor, NULL))
            drop(log, i);
    }
    while (log->bytes + bytes > UNDO_MOST_MIB * MIB && is_needed(log, tensor, NULL))
        drop(log, 0);
}

static void copy_chunk(struct undo_log *log, const struct tensor *tensor,
                       const struct tensor_view *view, struct chunk_place place) {
    struct chunk *chunk = g_rc_box_alloc(sizeof *chunk + place.size);
    *chunk = (struct chunk){log, place.size};
    memcpy(chunk->bytes, view->nodes[place.node] + place.offset, place.size);
    log->bytes += place.size;
    FOR_EACH (entry, log->entries) {
        const struct past_tensor *past = needing(entry, tensor, &place);
        if (past)
            g_hash_table_insert(past->chunks, key_of(place), g_rc_box_acquire(chunk));
    }
    chunk_unref(chunk);
}

static void copy_written(const struct device *device, const struct tensor *tensor) {
    const struct written *written = device_written(device, tensor);
    FOR_EACH (entry, device->undo.entries) {
        struct past_tensor *past = needing(entry, tensor, NULL);
        if (!past || past->chunks)
            continue;
        past->chunks = g_hash_table_new_full(NULL, NULL, NULL, chunk_unref);
        past->written = written_copy(written);
    }
}

static bool is_altered(const struct device *device, const struct tensor *tensor,
                       struct chunk_place place) {
    uint32_t start = storage_guest_address(device->guest, tensor, place.node);
    return dumps_alter(device->dumps, device->guest, start + place.offset, place.size);
}

/* Of all the tensor, or of what the launch that is being committed changes. */
static void preserve(struct device *device, const struct tensor *tensor, bool whole) {
    struct undo_log *log = &device->undo;
    if (!is_needed(log, tensor, NULL))
        return;
    AUTO_LIST struct chunk_place_list places = chunks_of(tensor);
    AUTO_LIST struct chunk_place_list changing = {0};
    uint64_t bytes = 0;
    FOR_EACH (place, places) {
        if (is_needed(log, tensor, &place) && (whole || is_altered(device, tensor, place))) {
            list_add(&changing, place);
            bytes += place.size;
        }
    }
    make_room(log, tensor, bytes);
    copy_written(device, tensor);
    struct tensor_view view;
    device_read(device, tensor, &view, NULL); /* only a blank tensor can fail, and it is no input */
    FOR_EACH (place, changing) {
        if (is_needed(log, tensor, &place))
            copy_chunk(log, tensor, &view, place);
    }
}

void undo_before_replacing(struct device *device, const struct tensor *tensor) {
    forget_writer(&device->undo, tensor, NULL);
    preserve(device, tensor, true);
}

void undo_before_commit(struct device *device) {
    struct undo_log *log = &device->undo;
    const GList *tensors = log->entries.count > 0 ? device->allocator.tensors.head : NULL;
    for (const GList *link = tensors; link; link = link->next) {
        if (device_launch_wrote(device, link->data))
            forget_writer(log, link->data, log->uncommitted);
    }
    log->uncommitted = NULL;
    for (const GList *link = tensors; link; link = link->next) {
        if (device_launch_may_change(device, link->data))
            preserve(device, link->data, false);
    }
}

/* A kernel that fails to write its output is to blame too, unless an earlier launch wrote that. */
static bool is_output(const struct device *device, const struct program *program,
                      const struct tensor *tensor) {
    if (device_launch_wrote(device, tensor))
        return true;
    bool is_read = device->uses && tensor_uses_of(device->uses, tensor) & USE_READ;
    return !is_read && program_lists_tensor(program, tensor) &&
           !device_is_by_launch(device, tensor);
}

/*
 * Only transfers reach DRAM, and each is an event. A listed tensor counts even if it was left
 * alone: it may be the one that is compared, or one that the kernel reads once it is corrected.
 */
static bool is_input(const struct device *device, const struct program *program,
                     const struct tensor *tensor) {
    return device_written(device, tensor)->kind != WRITTEN_NOTHING &&
           (tensor->memory != MEMORY_DRAM || !device->uses ||
            tensor_uses_of(device->uses, tensor) || program_lists_tensor(program, tensor));
}

void device_keep_launch(struct device *device, const struct kept_launch *launch) {
    struct undo_log *log = &device->undo;
    struct undo_entry *entry = g_new0(struct undo_entry, 1);
    entry->launch =
        (struct kept_launch){launch_map_ref(launch->map), .flags = g_ptr_array_ref(launch->flags),
                             .error_count = launch->error_count};
    list_extend(&entry->launch.waivers, launch->waivers.items, launch->waivers.count);
    entry->tensors = g_hash_table_new_full(NULL, NULL, NULL, past_tensor_free);
    FOR_EACH (tensor, launch->map->tensors) {
        const struct program *program = launch->map->program;
        const struct past_tensor past = {g_strdup(tensor->name), is_input(device, program, tensor),
                                         .is_output = is_output(device, program, tensor)};
        g_hash_table_insert(entry->tensors, (void *)tensor, g_memdup2(&past, sizeof past));
        entry->output_count += past.is_output;
        if (past.is_output)
            forget_writer(log, tensor, NULL);
    }
    list_add(&log->entries, entry);
    log->uncommitted = entry->output_count > 0 ? entry : NULL;
    if (entry->output_count == 0)
        drop(log, log->entries.count - 1);
    if (log->entries.count > UNDO_MOST_LAUNCHES)
        drop(log, 0);
}

const struct kept_launch *device_last_writer(const struct device *device,
                                             const struct tensor *tensor) {
    FOR_EACH (entry, device->undo.entries) {
        const struct past_tensor *past = past_of(entry, tensor);
        if (past && past->is_output)
            return &entry->launch;
    }
    return NULL;
}

/* A tensor that has been freed has all its chunks in the log. */
static bool restore(struct device *device, struct device *past_device, const struct tensor *tensor,
                    const struct past_tensor *past, GError **error) {
    struct tensor_view now, then;
    if ((device_record(device, tensor) && !device_read(device, tensor, &now, error)) ||
        !storage_view(past_device->guest, tensor, true, &then, error))
        return false;
    AUTO_LIST struct chunk_place_list places = chunks_of(tensor);
    FOR_EACH (place, places) {
        const struct chunk *chunk =
            past->chunks ? g_hash_table_lookup(past->chunks, key_of(place)) : NULL;
        memcpy(then.nodes[place.node] + place.offset,
               chunk ? chunk->bytes : now.nodes[place.node] + place.offset, place.size);
    }
    const struct written *written = past->chunks ? &past->written : device_written(device, tensor);
    tensor_record_set_written(device_record(past_device, tensor), written_copy(written));
    return true;
}

static void swap_names(const struct undo_entry *entry) {
    FOR_EACH (tensor, entry->launch.map->tensors) {
        struct past_tensor *past = past_of(entry, tensor);
        char *name = tensor->name;
        ((struct tensor *)tensor)->name = past->name;
        past->name = name;
    }
}

struct device *device_open_past(struct device *device, const struct kept_launch *launch,
                                GError **error) {
    const struct undo_entry *entry = (const struct undo_entry *)launch;
    g_autoptr(Device) past_device = device_open(launch->map->chip, error);
    if (!past_device)
        return NULL;
    FOR_EACH (tensor, launch->map->tensors) {
        const struct past_tensor *past = past_of(entry, tensor);
        if (!device_allocate(past_device, (struct tensor *)tensor, error) ||
            (past->is_input && !restore(device, past_device, tensor, past, error)))
            return NULL;
    }
    swap_names(entry);
    return g_steal_pointer(&past_device);
}

void device_close_past(struct device *past, const struct kept_launch *launch) {
    device_close(past);
    swap_names((const struct undo_entry *)launch);
}
