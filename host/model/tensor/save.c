/* A tensor's ways out of memory: its logical elements as a .npy file, or as a hash. */
#define XXH_STATIC_LINKING_ONLY /* for a state on the stack */
#include <xxhash.h>

#include "host/base/output.h"
#include "host/model/tensor/convert.h"
#include "host/model/tensor/npy.h"
#include "host/model/tensor/pages.h"

static void write_elements(struct pages *pages, struct number_type saved, FILE *stream) {
    struct number_type plain = format_plain_type(pages->tensor->dtype);
    bool widens = !number_types_equal(plain, saved);
    uint32_t elements[SLAB_ELEMENTS], widened[SLAB_ELEMENTS];
    for (struct slab slab = {0}; slab_next(&pages->tensor->paging, &slab) && !ferror(stream);) {
        pages_read_slab(pages, &slab, elements);
        if (widens)
            numbers_convert(saved, widened, plain, elements, slab.count);
        fwrite(widens ? widened : elements, saved.bytes, slab.count, stream);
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
    struct number_type saved =
        format_plain_type(tensor->dtype == FORMAT_BFLOAT16 ? FORMAT_FLOAT32 : tensor->dtype);
    g_autoptr(GString) header = npy_header(saved, &tensor->shape);
    fwrite(header->str, 1, header->len, output->stream);
    struct pages pages;
    pages_init(&pages, tensor, view);
    write_elements(&pages, saved, output->stream);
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
