/* The data formats, as one table, and the sizes of their tiles. */
#include "host/model/tensor/format.h"

#include "host/base/numbers.h"

struct format {
    const char *name;
    const char *metal_name; /* if tt-metal's differs from ttnn's */
    unsigned value;
    unsigned bits;
    bool is_block;
    struct number_type plain; /* of dtypes only */
};

static const struct format formats[] = {
    {"float32", NULL, FORMAT_FLOAT32, 32, false, {NUMBER_FLOAT, 4, false}},
    {"bfloat16", "float16_b", FORMAT_BFLOAT16, 16, false, {NUMBER_BFLOAT, 2, false}},
    {"bfloat8_b", "bfp8_b", FORMAT_BFLOAT8_B, 8, true, {NUMBER_FLOAT, 4, false}},
    {"bfloat4_b", "bfp4_b", FORMAT_BFLOAT4_B, 4, true, {NUMBER_FLOAT, 4, false}},
    {"int32", NULL, FORMAT_INT32, 32, false, {NUMBER_SIGNED, 4, false}},
    {"uint32", NULL, FORMAT_UINT32, 32, false, {NUMBER_UNSIGNED, 4, false}},
    {"uint16", NULL, FORMAT_UINT16, 16, false, {NUMBER_UNSIGNED, 2, false}},
    {"uint8", NULL, FORMAT_UINT8, 8, false, {NUMBER_UNSIGNED, 1, false}},
    {"float16", NULL, 1, 16, false, {0}},
    {"bfp8", NULL, 2, 8, true, {0}},
    {"bfp4", NULL, 3, 4, true, {0}},
    {"tf32", NULL, 4, 32, false, {0}},
    {"lf8", NULL, 10, 8, false, {0}},
    {"bfp2", NULL, 11, 2, true, {0}},
    {"int16", NULL, 13, 16, false, {0}},
    {"int8", NULL, 14, 8, false, {0}},
    {"bfp2_b", NULL, 15, 2, true, {0}},
    {"fp8_e4m3", NULL, 26, 8, false, {0}},
    {"rawuint8", NULL, 240, 8, false, {0}},
    {"rawuint16", NULL, 241, 16, false, {0}},
    {"rawuint32", NULL, 242, 32, false, {0}},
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
            *format = (enum data_format)known->value;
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

bool format_is_block(enum data_format format) {
    return entry(format)->is_block;
}

unsigned format_bits(enum data_format format) {
    return entry(format)->bits;
}

struct number_type format_plain_type(enum data_format dtype) {
    return entry(dtype)->plain;
}

uint32_t format_exponent_bytes(enum data_format format, struct tile tile) {
    if (!format_is_block(format))
        return 0;
    return (uint32_t)round_up(tile.height * tile.width / FACE_SIDE, L1_ALIGNMENT);
}

uint32_t format_tile_bytes(enum data_format format, struct tile tile) {
    return format_exponent_bytes(format, tile) + tile.height * tile.width * format_bits(format) / 8;
}

bool tile_check(struct tile tile, struct origin origin, GError **error) {
    bool height_exists = __builtin_popcount(tile.height) == 1 && tile.height <= 2 * FACE_SIDE;
    if (height_exists && (tile.width == FACE_SIDE || tile.width == 2 * FACE_SIDE))
        return true;
    return fail_at(error, origin,
                   "there is no tile of %u x %u: a tile is 1, 2, 4, 8, 16 or 32 high, and 16 or "
                   "32 wide",
                   tile.height, tile.width);
}
