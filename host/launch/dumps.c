#include "host/launch/dumps.h"

#include <sys/mman.h>
#include <unistd.h>

#include "abi/launch.h"
#include "host/base/numbers.h"
#include "host/base/process.h"

/* Each piece is padded, so that the next is as well aligned as it was in the guest. */
static uint32_t piece_bytes(const struct tensor *tensor, unsigned node) {
    return (uint32_t)round_up(tensor_extent(tensor, node), L1_ALIGNMENT);
}

static size_t offset_of(const struct dumps *dumps, unsigned index) {
    size_t offset = 0;
    for (unsigned i = 0; i < index; i++) {
        for (unsigned node = 0; node < NODE_COUNT; node++)
            offset += piece_bytes(dumps->tensors->pdata[i], node);
    }
    return offset;
}

struct dumps *dumps_new(GPtrArray *tensors, GError **error) {
    g_autoptr(Dumps) dumps = g_new0(struct dumps, 1);
    dumps->tensors = tensors;
    dumps->size = offset_of(dumps, tensors->len);
    dumps->file = memory_file_new(NULL, error);
    return dumps->file < 0 ? NULL : g_steal_pointer(&dumps);
}

void dumps_free(struct dumps *dumps) {
    if (dumps->bytes)
        munmap(dumps->bytes, dumps->size);
    if (dumps->file >= 0)
        close(dumps->file);
    g_ptr_array_unref(dumps->tensors);
    g_free(dumps);
}

GArray *dumps_ranges(const struct dumps *dumps, const struct guest *guest) {
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(struct launch_dump));
    for (unsigned i = 0; i < dumps->tensors->len; i++) {
        const struct tensor *tensor = dumps->tensors->pdata[i];
        for (unsigned node = 0; node < NODE_COUNT; node++) {
            struct launch_dump range = {guest->nodes[node].address + tensor->address,
                                        piece_bytes(tensor, node)};
            if (range.bytes > 0)
                g_array_append_val(ranges, range);
        }
    }
    return ranges;
}

bool dumps_open(struct dumps *dumps, GError **error) {
    if (lseek(dumps->file, 0, SEEK_END) != (off_t)dumps->size)
        return fail_broken(error, "the firmware's dumps are incomplete");
    if (dumps->size == 0)
        return true;
    void *bytes = mmap(NULL, dumps->size, PROT_READ, MAP_SHARED, dumps->file, 0);
    if (bytes == MAP_FAILED)
        return fail_errno(error, "cannot map the firmware's dumps");
    dumps->bytes = bytes;
    return true;
}

struct tensor_view dumps_view(const struct dumps *dumps, unsigned index) {
    struct tensor_view view = {0};
    size_t offset = offset_of(dumps, index);
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        uint32_t bytes = piece_bytes(dumps->tensors->pdata[index], node);
        view.nodes[node] = bytes > 0 ? dumps->bytes + offset : NULL;
        offset += bytes;
    }
    return view;
}
