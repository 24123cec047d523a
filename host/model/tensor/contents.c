/* Stores a tensor's contents in memory: poison first, then data, then padding. */
#include "host/model/tensor/contents.h"

#include "host/model/tensor/pages.h"
#include "host/model/tensor/source.h"

static bool load_padding(struct pages *pages, const struct contents *contents, GError **error) {
    const struct tensor *tensor = pages->tensor;
    g_autoptr(Source) source = source_open(contents, &contents->padding, error);
    if (!source)
        return false;
    for (struct strip strip = {0}; padding_next(&tensor->paging, &strip);) {
        struct strip whole = strip;
        if (pages->exponent_bytes && pages->step == 1) { /* a block is written with its data */
            uint32_t shared = -strip.column % FACE_SIDE;
            whole.column += shared;
            whole.width -= shared;
        }
        pages_write(pages, whole, source_read(source, 0, whole.width, error));
    }
    return true;
}

static bool load_data(struct pages *pages, const struct contents *contents, GError **error) {
    const struct tensor *tensor = pages->tensor;
    g_autoptr(Source) source = source_open(contents, &contents->elements, error);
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

static bool load(struct pages *pages, const struct contents *contents, GError **error) {
    return load_data(pages, contents, error) &&
           (!pages->has_padding || load_padding(pages, contents, error));
}

static bool check_values(const struct contents *contents, const struct tensor_values *values,
                         GError **error) {
    g_autoptr(Source) source =
        values->kind == VALUES_NONE ? NULL : source_open(contents, values, error);
    return source || values->kind == VALUES_NONE;
}

bool contents_check(const struct contents *contents, GError **error) {
    return check_values(contents, &contents->elements, error) &&
           check_values(contents, &contents->padding, error);
}

bool contents_store(const struct contents *contents, const struct tensor_view *view,
                    GError **error) {
    const struct tensor *tensor = contents->tensor;
    poison_tensor(tensor, view);
    if (contents->elements.kind == VALUES_NONE)
        return true;
    struct pages pages;
    pages_init(&pages, tensor, view);
    pages.has_padding = contents->padding.kind == VALUES_FILL;
    pages.padding = source_fill_element(tensor, &contents->padding);
    pages.sets_exponents = pages.exponent_bytes && pages.step > 1;
    if (pages.sets_exponents && !load(&pages, contents, error))
        return false;
    pages.sets_exponents = false;
    return load(&pages, contents, error);
}
