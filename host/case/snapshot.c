#include "host/case/snapshot.h"

#include "abi/memory_map.h"
#include "host/base/output.h"

#define MAGIC "cradle-snapshot2"

/* Follows the extents and the gaps. Version 1 has the extents alone. */
struct snapshot_trailer {
    uint32_t kind; /* enum written_kind */
    uint32_t gap_count;
    char magic[sizeof MAGIC - 1];
};

static size_t extent_bytes(const struct tensor *tensor) {
    size_t size = 0;
    for (unsigned node = 0; node < NODE_COUNT; node++)
        size += tensor_extent(tensor, node);
    return size;
}

struct tensor_view snapshot_view(const struct snapshot *snapshot, const struct tensor *tensor) {
    uint8_t *bytes = (uint8_t *)g_mapped_file_get_contents(snapshot->file);
    struct tensor_view view = {0};
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        view.nodes[node] = bytes;
        bytes += tensor_extent(tensor, node);
    }
    return view;
}

/* Two words of poison or more. It ends at a whole word, since a value may start like poison. */
static void add_poison_gaps(struct written *written, struct page_location at, const uint8_t *page,
                            uint32_t size) {
    static const uint32_t PATTERN[] = {CRADLE_POISON, CRADLE_POISON};
    uint32_t end = 0;
    for (const uint8_t *found; (found = memmem(page + end, size - end, PATTERN, sizeof PATTERN));) {
        uint32_t start = end = (uint32_t)(found - page);
        while (end < size && memcmp(page + end, PATTERN, MIN(sizeof *PATTERN, size - end)) == 0)
            end = MIN(end + (uint32_t)sizeof *PATTERN, size);
        list_add(&written->gaps, (struct written_gap){at.node, at.address + start, end - start, 0});
    }
}

/* A slot has a page and then padding, or only padding in the unused part of an edge shard. */
static void add_slot_gaps(struct written *written, const struct tensor *tensor,
                          struct page_location at, const uint8_t *slot) {
    uint32_t used = tensor_page_at(tensor, at) < 0 ? 0 : tensor->page_bytes;
    add_poison_gaps(written, at, slot, used);
    if (used < tensor->page_stride)
        list_add(&written->gaps, (struct written_gap){at.node, at.address + used,
                                                      tensor->page_stride - used, true});
}

/* Version 1 does not say what was written, so its poison has to. */
static void migrate_version_1(struct snapshot *snapshot, const struct tensor *tensor) {
    const struct tensor_view view = snapshot_view(snapshot, tensor);
    snapshot->written.kind = WRITTEN_ALL_BUT_GAPS;
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        uint32_t extent = tensor_extent(tensor, node);
        for (uint32_t offset = 0; offset < extent; offset += tensor->page_stride)
            add_slot_gaps(&snapshot->written, tensor,
                          (struct page_location){node, tensor->address + offset},
                          view.nodes[node] + offset);
    }
}

static bool lies_in_tensor(struct written_gap gap, const struct tensor *tensor) {
    return gap.node < NODE_COUNT && gap.address >= tensor->address &&
           (uint64_t)gap.address - tensor->address + gap.size <= tensor_extent(tensor, gap.node);
}

/* `bytes` are those after the extents. */
static bool read_written(struct written *written, const struct tensor *tensor, const char *bytes,
                         size_t size) {
    struct snapshot_trailer trailer;
    if (size < sizeof trailer)
        return false;
    size -= sizeof trailer;
    memcpy(&trailer, bytes + size, sizeof trailer);
    if (memcmp(trailer.magic, MAGIC, sizeof trailer.magic) != 0 ||
        trailer.kind > WRITTEN_ALL_BUT_GAPS ||
        size != trailer.gap_count * sizeof(struct written_gap))
        return false;
    written->kind = trailer.kind;
    for (uint32_t i = 0; i < trailer.gap_count; i++) {
        struct written_gap gap;
        memcpy(&gap, bytes + i * sizeof gap, sizeof gap);
        if (!lies_in_tensor(gap, tensor))
            return false;
        list_add(&written->gaps, gap);
    }
    return true;
}

bool snapshot_open(struct snapshot *snapshot, const struct tensor *tensor, GError **error) {
    const char *path = snapshot->path;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) /* opening a pipe could block */
        snapshot->file = g_mapped_file_new(path, FALSE, NULL);
    if (!snapshot->file)
        return fail_at(error, tensor->origin, "snapshot: %s is not a file that can be read", path);
    size_t size = g_mapped_file_get_length(snapshot->file), extents = extent_bytes(tensor);
    if (size == extents) {
        migrate_version_1(snapshot, tensor);
        return true;
    }
    return (size > extents &&
            read_written(&snapshot->written, tensor,
                         g_mapped_file_get_contents(snapshot->file) + extents, size - extents)) ||
           fail_at(error, tensor->origin,
                   "snapshot: %s has %zu bytes, but tensor '%s' takes %zu: it is damaged, or "
                   "another tensor's",
                   path, size, tensor->name, extents);
}

void snapshot_clear(struct snapshot *snapshot) {
    g_free(snapshot->path);
    g_clear_pointer(&snapshot->file, g_mapped_file_unref);
    list_clear(&snapshot->written.gaps);
}

bool snapshot_save(const struct tensor *tensor, const struct tensor_view *view,
                   const struct written *written, const char *path, GError **error) {
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        if (tensor_extent(tensor, node) > 0)
            fwrite(view->nodes[node], 1, tensor_extent(tensor, node), output->stream);
    }
    FOR_EACH (gap, written->gaps)
        fwrite(&gap, sizeof gap, 1, output->stream);
    struct snapshot_trailer trailer = {written->kind, written->gaps.count, {0}};
    memcpy(trailer.magic, MAGIC, sizeof trailer.magic);
    fwrite(&trailer, sizeof trailer, 1, output->stream);
    return output_commit(output, error);
}
