/* A tensor's way into memory: poison, then padding over that, then data. */
#include <string.h>

#include "host/model/tensor/pages.h"
#include "host/model/tensor/snapshot.h"
#include "host/model/tensor/source.h"

static bool load_padding(struct pages *pages, GError **error) {
    const struct tensor *tensor = pages->tensor;
    g_autoptr(Source) source = source_open(tensor, &tensor->padding, error);
    if (!source)
        return false;
    for (struct strip strip = {0}; padding_next(&tensor->paging, &strip);) {
        struct strip whole = strip;
        if (format_is_block(tensor->dtype)) { /* the rest of a block is written with its data */
            uint32_t shared = -strip.column % FACE_SIDE;
            whole.column += shared;
            whole.width -= shared;
        }
        pages_write(pages, whole, source_read(source, 0, whole.width, error));
    }
    return true;
}

static bool load_data(struct pages *pages, GError **error) {
    const struct tensor *tensor = pages->tensor;
    g_autoptr(Source) source = source_open(tensor, &tensor->data, error);
    if (!source)
        return false;
    for (struct slab slab = {0}; slab_next(&tensor->paging, &slab);) {
        const void *elements = source_read(source, slab.first, slab.count, error);
        if (!elements)
            return false;
        pages_write_slab(pages, &slab, elements);
    }
    return true;
}

static void load_snapshot(const struct tensor *tensor, const struct tensor_view *view) {
    const struct tensor_view saved = snapshot_view(tensor);
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        if (tensor_extent(tensor, node) > 0)
            memcpy(view->nodes[node], saved.nodes[node], tensor_extent(tensor, node));
    }
}

bool tensor_load(const struct tensor *tensor, const struct tensor_view *view, GError **error) {
    if (tensor->snapshot) {
        load_snapshot(tensor, view);
        return true;
    }
    for (unsigned bank = 0; bank < tensor->spread.banks.count; bank++) {
        unsigned node = tensor->spread.banks.cores[bank];
        poison_fill(view->nodes[node], tensor_extent(tensor, node));
    }
    if (tensor->data.kind == VALUES_NONE)
        return true;
    struct pages pages;
    pages_init(&pages, tensor, view);
    return (tensor->padding.kind == VALUES_NONE || load_padding(&pages, error)) &&
           load_data(&pages, error);
}
