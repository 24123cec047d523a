/* Any bytes give an array whose elements all lie in them, or an error that blames the input. */
#include "host/model/tensor/npy.h"
#include "host/model/tensor/shape.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    struct npy array;
    if (!npy_parse(&array, bytes, size, "fuzz.npy", &error)) {
        g_assert_error(error, CRADLE_ERROR, CRADLE_BAD_INPUT);
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    uint64_t count = shape_volume(&array.shape);
    g_assert_true(array.data + count * array.type.bytes == bytes + size);
    for (uint64_t i = 0; i < count; i++) {
        const uint8_t *element = npy_element(&array, i);
        g_assert_true(element >= array.data && element + array.type.bytes <= bytes + size);
    }
    return 0;
}
