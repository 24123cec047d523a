/* The data formats' names and plain types, as one table. */
#include "host/model/tensor/format.h"

struct format {
    const char *name;
    const char *metal_name; /* if tt-metal's differs from ttnn's */
    enum data_format value;
    struct number_type plain; /* of dtypes only */
};

static const struct format formats[] = {
    {"float32", NULL, FORMAT_FLOAT32, {NUMBER_FLOAT, 4, false}},
    {"bfloat16", "float16_b", FORMAT_BFLOAT16, {NUMBER_BFLOAT, 2, false}},
    {"bfloat8_b", "bfp8_b", FORMAT_BFLOAT8_B, {NUMBER_FLOAT, 4, false}},
    {"bfloat4_b", "bfp4_b", FORMAT_BFLOAT4_B, {NUMBER_FLOAT, 4, false}},
    {"int32", NULL, FORMAT_INT32, {NUMBER_SIGNED, 4, false}},
    {"uint32", NULL, FORMAT_UINT32, {NUMBER_UNSIGNED, 4, false}},
    {"uint16", NULL, FORMAT_UINT16, {NUMBER_UNSIGNED, 2, false}},
    {"uint8", NULL, FORMAT_UINT8, {NUMBER_UNSIGNED, 1, false}},
    {"float16", NULL, FORMAT_FLOAT16, {0}},
    {"bfp8", NULL, FORMAT_BFP8, {0}},
    {"bfp4", NULL, FORMAT_BFP4, {0}},
    {"tf32", NULL, FORMAT_TF32, {0}},
    {"lf8", NULL, FORMAT_LF8, {0}},
    {"bfp2", NULL, FORMAT_BFP2, {0}},
    {"int16", NULL, FORMAT_INT16, {0}},
    {"int8", NULL, FORMAT_INT8, {0}},
    {"bfp2_b", NULL, FORMAT_BFP2_B, {0}},
    {"fp8_e4m3", NULL, FORMAT_FP8_E4M3, {0}},
    {"rawuint8", NULL, FORMAT_RAW_UINT8, {0}},
    {"rawuint16", NULL, FORMAT_RAW_UINT16, {0}},
    {"rawuint32", NULL, FORMAT_RAW_UINT32, {0}},
};

static const struct format *entry(enum data_format format) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].value == format)
            return &formats[i];
    g_assert_not_reached();
}

bool format_find(const char *name, enum data_format *format) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const struct format *known = &formats[i];
        if (g_ascii_strcasecmp(name, known->name) == 0 ||
            (known->metal_name && g_ascii_strcasecmp(name, known->metal_name) == 0)) {
            *format = known->value;
            return true;
        }
    }
    return false;
}

const char *format_name(enum data_format format) {
    return entry(format)->name;
}

const char *const *format_names(void) {
    static const char *names[G_N_ELEMENTS(formats) + 1];
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
            names[i] = formats[i].name;
        g_once_init_leave(&ready, 1);
    }
    return names;
}

bool format_is_dtype(enum data_format format) {
    return entry(format)->plain.bytes != 0;
}

struct number_type format_plain_type(enum data_format dtype) {
    return entry(dtype)->plain;
}

bool tile_check(struct tile tile, struct origin origin, GError **error) {
    if (tile_shape_exists(tile) && __builtin_popcount(tile.height) == 1)
        return true;
    return fail_at(error, origin,
                   "there is no tile of %u x %u: a tile is 1, 2, 4, 8, 16 or 32 high, and 16 or "
                   "32 wide",
                   tile.height, tile.width);
}
