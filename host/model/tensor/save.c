/* Exports a tensor's logical elements: as an array, a .npy file or a hash. */
#define XXH_STATIC_LINKING_ONLY /* for a state on the stack */
#include <xxhash.h>

#include "host/base/output.h"
#include "host/model/tensor/convert.h"
#include "host/model/tensor/npy.h"
#include "host/model/tensor/pages.h"

static struct number_type exported_type(const struct tensor *tensor) {
    return format_plain_type(tensor->dtype == FORMAT_BFLOAT16 ? FORMAT_FLOAT32 : tensor->dtype);
}

static void export_slab(struct pages *pages, const struct slab *slab, void *exported) {
    struct number_type plain = format_plain_type(pages->tensor->dtype);
    struct number_type type = exported_type(pages->tensor);
    uint32_t elements[SLAB_ELEMENTS];
    bool widens = !number_types_equal(plain, type);
    pages_read_slab(pages, slab, widens ? elements : exported);
    if (widens)
        numbers_convert(type, exported, plain, elements, slab->count);
}

void tensor_export(const struct tensor *tensor, const struct tensor_view *view, void *elements) {
    struct pages pages;
    pages_init(&pages, tensor, view);
    for (struct slab slab = {0}; slab_next(&tensor->paging, &slab);)
        export_slab(&pages, &slab, (uint8_t *)elements + slab.first * exported_type(tensor).bytes);
}

static void write_elements(struct pages *pages, FILE *stream) {
    uint32_t elements[SLAB_ELEMENTS];
    for (struct slab slab = {0}; slab_next(&pages->tensor->paging, &slab) && !ferror(stream);) {
        export_slab(pages, &slab, elements);
        fwrite(elements, exported_type(pages->tensor).bytes, slab.count, stream);
    }
}

bool tensor_save_npy(const struct tensor *tensor, const struct tensor_view *view, const char *path,
                     GError **error) {
    enum { BUFFER_BYTES = 256 * 1024 };
    g_autofree char *buffer = g_malloc(BUFFER_BYTES);
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    setvbuf(output->stream, buffer, _IOFBF, BUFFER_BYTES);
    g_autoptr(GString) header = npy_header(exported_type(tensor), &tensor->shape);
    fwrite(header->str, 1, header->len, output->stream);
    struct pages pages;
    pages_init(&pages, tensor, view);
    write_elements(&pages, output->stream);
    return output_commit(output, error);
}

uint64_t tensor_hash(const struct tensor *tensor, const struct tensor_view *view) {
    struct pages pages;
    pages_init(&pages, tensor, view);
    XXH3_state_t state = {0};
    XXH3_64bits_reset(&state);
    uint32_t elements[SLAB_ELEMENTS];
    for (struct slab slab = {0}; slab_next(&tensor->paging, &slab);) {
        pages_read_slab(&pages, &slab, elements);
        XXH3_64bits_update(&state, elements, slab.count * pages.plain_bytes);
    }
    return XXH3_64bits_digest(&state);
}
