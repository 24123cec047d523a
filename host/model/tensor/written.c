/* Converts between gaps and elements, by way of a mask with a byte for each of the tensor's. */
#include "host/model/tensor/written.h"

#include <string.h>

#include "host/model/tensor/pages.h"

struct written written_copy(const struct written *written) {
    struct written copy = {.kind = written->kind};
    list_extend(&copy.gaps, written->gaps.items, written->gaps.count);
    return copy;
}

static struct tensor_view mask_new(const struct tensor *tensor) {
    struct tensor_view mask;
    for (unsigned node = 0; node < NODE_COUNT; node++)
        mask.nodes[node] = g_malloc0(tensor_extent(tensor, node));
    return mask;
}

static void mask_free(struct tensor_view *mask) {
    for (unsigned node = 0; node < NODE_COUNT; node++)
        g_free(mask->nodes[node]);
}

static size_t element_bytes(const struct pages *pages) {
    return MAX(pages->bits / 8, 1);
}

bool written_flag_gaps(const struct written *written, const struct tensor *tensor, bool *flags) {
    if (written->kind != WRITTEN_NOTHING && written->gaps.count == 0)
        return false;
    struct tensor_view mask = mask_new(tensor);
    FOR_EACH (gap, written->gaps)
        memset(mask.nodes[gap.node] + (gap.address - tensor->address), true, gap.size);
    struct pages pages;
    pages_init(&pages, tensor, &mask);
    uint8_t *starts[SLAB_ELEMENTS];
    bool any = false;
    for (struct slab slab = {0}; slab_next(&tensor->paging, &slab);) {
        pages_locate_slab(&pages, &slab, starts);
        for (size_t i = 0; i < slab.count; i++) {
            if (written->kind == WRITTEN_NOTHING || memchr(starts[i], true, element_bytes(&pages)))
                any = flags[slab.first + i] = true;
        }
    }
    mask_free(&mask);
    return any;
}

static void add_runs(struct written_gap_list *gaps, const struct tensor *tensor, unsigned node,
                     const uint8_t *mask) {
    const uint32_t extent = tensor_extent(tensor, node);
    for (uint32_t start = 0, size; start < extent; start += size) {
        const uint8_t *next = memchr(mask + start, !mask[start], extent - start);
        size = (next ? (uint32_t)(next - mask) : extent) - start;
        if (mask[start])
            list_add(gaps, (struct written_gap){node, tensor->address + start, size, false});
    }
}

void written_add_gaps(struct written *written, const struct tensor *tensor, const bool *flags) {
    struct tensor_view mask = mask_new(tensor);
    struct pages pages;
    pages_init(&pages, tensor, &mask);
    uint8_t *starts[SLAB_ELEMENTS];
    for (struct slab slab = {0}; slab_next(&tensor->paging, &slab);) {
        pages_locate_slab(&pages, &slab, starts);
        for (size_t i = 0; i < slab.count; i++) {
            if (flags[slab.first + i])
                memset(starts[i], true, element_bytes(&pages));
        }
    }
    for (unsigned node = 0; node < NODE_COUNT; node++)
        add_runs(&written->gaps, tensor, node, mask.nodes[node]);
    mask_free(&mask);
}
