#include "host/model/tensor/shape.h"

uint64_t shape_volume(const struct shape *shape) {
    uint64_t volume = 1;
    for (unsigned i = 0; i < shape->rank; i++)
        if (!g_uint64_checked_mul(&volume, volume, shape->dims[i]))
            volume = UINT64_MAX;
    return volume;
}

bool shapes_agree(const struct shape *one, const struct shape *other) {
    for (unsigned back = 0; back < MAX_RANK; back++)
        if (shape_from_end(one, back) != shape_from_end(other, back))
            return false;
    return true;
}

struct shape shape_position(const struct shape *shape, uint64_t index) {
    struct shape position = {.rank = shape->rank};
    for (unsigned i = shape->rank; i-- > 0; index /= shape->dims[i])
        position.dims[i] = (uint32_t)(index % shape->dims[i]);
    return position;
}

char *shape_text(const struct shape *shape) {
    GString *text = g_string_new("[");
    for (unsigned i = 0; i < shape->rank; i++)
        g_string_append_printf(text, "%s%u", i ? ", " : "", shape->dims[i]);
    return g_string_free(g_string_append_c(text, ']'), false);
}
