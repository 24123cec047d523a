#include "host/model/tensor/convert.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Inlined where the types are constants, these fold into loops that are several times as fast. */
#define FOLDED static inline __attribute__((always_inline))

static const struct number_type BFLOAT16 = {NUMBER_BFLOAT, 2, false};
static const struct number_type FLOAT16 = {NUMBER_FLOAT, 2, false};
static const struct number_type FLOAT32 = {NUMBER_FLOAT, 4, false};
static const struct number_type FLOAT64 = {NUMBER_FLOAT, 8, false};
static const struct number_type INT32 = {NUMBER_SIGNED, 4, false};
static const struct number_type INT64 = {NUMBER_SIGNED, 8, false};
static const struct number_type UINT32 = {NUMBER_UNSIGNED, 4, false};

union float32 {
    float value;
    uint32_t bits;
};

union float64 {
    double value;
    uint64_t bits;
};

FOLDED uint16_t bfloat16_from_bits(uint32_t bits) {
    enum { MAGNITUDE = 0x7FFFFFFF, INFINITE = 0x7F800000, FRACTION = 0x7F, QUIET = 0x40 };
    uint16_t upper = (uint16_t)(bits >> 16);
    /* A NaN keeps its payload, so that a dump loads back as the bits that it came from. */
    if ((bits & MAGNITUDE) > INFINITE)
        return upper & FRACTION ? upper : upper | QUIET;
    return (uint16_t)((bits + 0x7FFF + (upper & 1)) >> 16);
}

uint16_t bfloat16_from_float(float value) {
    return bfloat16_from_bits((union float32){value}.bits);
}

/* Rounds to odd as a float first, which avoids double rounding. */
FOLDED uint16_t bfloat16_from_double(double value) {
    union float32 near = {(float)value};
    if (near.value != value && !isnan(value) && near.bits % 2 == 0)
        near.bits += fabs(value) > fabsf(near.value) ? 1 : -1;
    return bfloat16_from_bits(near.bits);
}

FOLDED double float16_value(unsigned bits) {
    enum { DOUBLE_BIAS = 1023, DOUBLE_FRACTION_BITS = 52 };
    uint64_t exponent = bits >> 10 & 0x1F;
    unsigned fraction = bits & 0x3FF;
    union float64 last_place = {.bits = (exponent + DOUBLE_BIAS - 25) << DOUBLE_FRACTION_BITS};
    double magnitude = exponent == 0x1F ? (fraction ? NAN : INFINITY)
                       : exponent == 0  ? fraction * 0x1p-24
                                        : (fraction | 0x400) * last_place.value;
    return copysign(magnitude, 1 - 2 * (int)(bits >> 15));
}

/* Each copy has a constant size, and so is one move rather than a call. */
FOLDED void copy_number(void *to, const void *from, unsigned bytes) {
    if (bytes == 8)
        memcpy(to, from, 8);
    else if (bytes == 4)
        memcpy(to, from, 4);
    else if (bytes == 2)
        memcpy(to, from, 2);
    else
        memcpy(to, from, 1);
}

/* Signed integers are extended. */
FOLDED uint64_t read_bits(struct number_type type, const void *number) {
    unsigned spare = 64 - 8 * type.bytes;
    uint64_t bits = 0;
    copy_number(&bits, number, type.bytes);
    bits = type.big_endian ? GUINT64_SWAP_LE_BE(bits) : bits << spare;
    return type.kind == NUMBER_SIGNED ? (uint64_t)((int64_t)bits >> spare) : bits >> spare;
}

FOLDED void write_bits(struct number_type type, void *element, uint64_t bits) {
    copy_number(element, &bits, type.bytes);
}

FOLDED double read_value(struct number_type type, const void *number) {
    uint64_t bits = read_bits(type, number);
    switch (type.kind) {
    case NUMBER_BOOL:
        return bits != 0;
    case NUMBER_SIGNED:
        return (double)(int64_t)bits;
    case NUMBER_UNSIGNED:
        return (double)bits;
    case NUMBER_BFLOAT:
        return (union float32){.bits = (uint32_t)bits << 16}.value;
    default:
        return type.bytes == 2   ? float16_value((unsigned)bits)
               : type.bytes == 4 ? (union float32){.bits = (uint32_t)bits}.value
                                 : (union float64){.bits = bits}.value;
    }
}

FOLDED bool write_value(struct number_type type, void *element, double value) {
    uint64_t bits;
    if (number_is_float(type)) {
        union float32 near = {(float)value};
        if (isinf(near.value) && !isinf(value))
            return false;
        bits = type.kind == NUMBER_BFLOAT ? bfloat16_from_double(value) : near.bits;
    } else {
        double span = (double)(INT64_C(1) << 8 * type.bytes);
        double least = type.kind == NUMBER_SIGNED ? -span / 2 : 0;
        if (!(value >= least && value < least + span) || value != (double)(int64_t)value)
            return false;
        bits = (uint64_t)(int64_t)value;
    }
    write_bits(type, element, bits);
    return true;
}

double number_read(struct number_type type, const void *number) {
    return read_value(type, number);
}

FOLDED void read_all(struct number_type type, double *values, const uint8_t *numbers,
                     size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = read_value(type, numbers + i * type.bytes);
}

void numbers_read(struct number_type type, double *values, const void *numbers, size_t count) {
    if (number_types_equal(type, BFLOAT16))
        read_all(BFLOAT16, values, numbers, count);
    else if (number_types_equal(type, FLOAT32))
        read_all(FLOAT32, values, numbers, count);
    else
        read_all(type, values, numbers, count);
}

bool number_write(struct number_type type, void *element, double value) {
    return write_value(type, element, value);
}

/* With the fewest digits that read back as `value` in a float of that many bytes. */
static char *float_text(double value, unsigned bytes) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (isnan(value))
        return g_strdup("nan");
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        char format[sizeof "%.17g"];
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double back = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL);
        if ((bytes == sizeof(double) ? back : (float)back) == value)
            break;
    }
    return g_strdup(text);
}

char *double_text(double value) {
    return float_text(value, sizeof value);
}

char *number_text(struct number_type type, const void *number) {
    if (number_is_float(type))
        return float_text(number_read(type, number), type.bytes);
    if (type.kind == NUMBER_SIGNED)
        return g_strdup_printf("%" PRId64, (int64_t)read_bits(type, number));
    return g_strdup_printf("%" PRIu64, read_bits(type, number));
}

bool number_types_equal(struct number_type one, struct number_type other) {
    return one.kind == other.kind && one.bytes == other.bytes && one.big_endian == other.big_endian;
}

/* Whether every number goes by its bits alone, which keeps the payloads of NaNs. */
FOLDED bool converts_by_bits(struct number_type to, struct number_type from) {
    return number_is_float(to) &&
           (from.kind == NUMBER_BFLOAT || (from.kind == NUMBER_FLOAT && from.bytes == 4));
}

FOLDED bool convert_one(struct number_type to, void *element, struct number_type from,
                        const void *number) {
    if (converts_by_bits(to, from)) {
        uint32_t bits = (uint32_t)read_bits(from, number) << (from.kind == NUMBER_BFLOAT ? 16 : 0);
        write_bits(to, element, to.kind == NUMBER_BFLOAT ? bfloat16_from_bits(bits) : bits);
        return true;
    }
    double value = read_value(from, number);
    bool may_lose_digits = number_is_float(to) && !number_is_float(from);
    return write_value(to, element, value) &&
           (!may_lose_digits || (fabs(value) < 0x1p53 && read_value(to, element) == value));
}

FOLDED size_t convert_all(struct number_type to, uint8_t *elements, struct number_type from,
                          const uint8_t *numbers, size_t count) {
    size_t i = 0;
    while (i < count && convert_one(to, elements + i * to.bytes, from, numbers + i * from.bytes))
        i++;
    return i;
}

size_t numbers_convert(struct number_type to, void *elements, struct number_type from,
                       const void *numbers, size_t count) {
#define COMMON_PAIR(known_to, known_from)                                                          \
    if (number_types_equal(to, known_to) && number_types_equal(from, known_from))                  \
    return convert_all(known_to, elements, known_from, numbers, count)
    COMMON_PAIR(FLOAT32, BFLOAT16);
    COMMON_PAIR(BFLOAT16, FLOAT16);
    COMMON_PAIR(BFLOAT16, FLOAT32);
    COMMON_PAIR(BFLOAT16, FLOAT64);
    COMMON_PAIR(FLOAT32, FLOAT64);
    COMMON_PAIR(INT32, INT64);
    COMMON_PAIR(UINT32, INT64);
    return convert_all(to, elements, from, numbers, count);
}
