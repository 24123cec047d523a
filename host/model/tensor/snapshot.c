#include "host/model/tensor/snapshot.h"

#include <string.h>

#include "abi/memory_map.h"
#include "host/base/output.h"

static size_t snapshot_bytes(const struct tensor *tensor) {
    size_t size = 0;
    for (unsigned node = 0; node < NODE_COUNT; node++)
        size += tensor_extent(tensor, node);
    return size;
}

static struct tensor_view view_of(const struct tensor *tensor, uint8_t *bytes) {
    struct tensor_view view = {0};
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        view.nodes[node] = bytes;
        bytes += tensor_extent(tensor, node);
    }
    return view;
}

bool snapshot_open(struct tensor *tensor, GError **error) {
    const char *path = tensor->snapshot_path;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) /* opening a pipe could block */
        tensor->snapshot = g_mapped_file_new(path, FALSE, NULL);
    if (!tensor->snapshot)
        return fail_at(error, tensor->origin, "snapshot: %s is not a file that can be read", path);
    size_t size = g_mapped_file_get_length(tensor->snapshot);
    return size == snapshot_bytes(tensor) ||
           fail_at(error, tensor->origin, "snapshot: %s has %zu bytes, but tensor '%s' takes %zu",
                   path, size, tensor->name, snapshot_bytes(tensor));
}

struct tensor_view snapshot_view(const struct tensor *tensor) {
    return view_of(tensor, (uint8_t *)g_mapped_file_get_contents(tensor->snapshot));
}

bool snapshot_save(const struct tensor *tensor, const struct tensor_view *view, const char *path,
                   GError **error) {
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        if (tensor_extent(tensor, node) > 0)
            fwrite(view->nodes[node], 1, tensor_extent(tensor, node), output->stream);
    }
    return output_commit(output, error);
}

void snapshot_visit_written(const uint8_t *page, uint32_t size, byte_run_visitor *visit,
                            void *context) {
    static const uint32_t STRETCH[] = {CRADLE_POISON, CRADLE_POISON};
    const uint8_t *pattern = (const uint8_t *)STRETCH;
    for (uint32_t start = 0; start < size;) {
        const uint8_t *poison = memmem(page + start, size - start, STRETCH, sizeof STRETCH);
        uint32_t end = poison ? (uint32_t)(poison - page) : size;
        if (end > start)
            visit(context, start, end - start);
        /* A whole word at a time, since a value's first bytes may well look like poison. */
        for (start = end; start < size; start += sizeof *STRETCH) {
            if (memcmp(page + start, pattern, MIN(sizeof *STRETCH, size - start)) != 0)
                break;
        }
    }
}

uint8_t *snapshot_allocate(const struct tensor *tensor, struct tensor_view *view, GError **error) {
    uint8_t *bytes = g_try_malloc(snapshot_bytes(tensor));
    if (bytes)
        *view = view_of(tensor, bytes);
    else
        fail_broken(error, "there is not enough memory for tensor '%s'", tensor->name);
    return bytes;
}
