#include "host/model/tensor/source.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "host/base/numbers.h"
#include "host/model/tensor/array_file.h"
#include "host/model/tensor/block_float.h"
#include "host/model/tensor/convert.h"
#include "host/model/tensor/shape.h"

/* Each tensor of a chain of `tensor:` may widen a read to whole blocks, at both ends. */
enum { MAX_CHAIN = 8, CAPACITY = SLAB_ELEMENTS + (MAX_CHAIN + 1) * 2 * FACE_SIDE };

struct value_source {
    const struct tensor *tensor;
    const struct tensor_values *values;
    const struct tensor_values *padding;
    struct number_type type;
    struct array_file file;
    struct value_source *other; /* for VALUES_TENSOR */
    size_t filled;              /* for VALUES_FILL: how many elements are ready */
    uint32_t elements[CAPACITY];
    uint32_t rounded[CAPACITY];
    uint64_t gathered[CAPACITY];
};

uint32_t source_fill_element(const struct tensor *tensor, const struct tensor_values *fill) {
    uint32_t element = 0;
    if (fill->kind == VALUES_FILL)
        number_write(format_plain_type(tensor->dtype), &element, fill->number);
    return element;
}

static bool check_number(const struct value_source *source, GError **error) {
    const struct tensor_values *values = source->values;
    g_autofree char *text = double_text(values->number);
    uint32_t element;
    if (values->kind == VALUES_RANDOM)
        return (fabs(values->number) <= 0x1p53 && values->number == floor(values->number)) ||
               fail_at(error, values->origin, "a seed is an integer of up to 53 bits, not %s",
                       text);
    return number_write(source->type, &element, values->number) ||
           fail_at(error, values->origin, "%s does not fit tensor '%s', which is %s", text,
                   source->tensor->name, format_name(source->tensor->dtype));
}

static bool open_file(struct value_source *source, GError **error) {
    const struct tensor *tensor = source->tensor;
    if (!array_file_open(&source->file, source->values, tensor->dtype, error))
        return false;
    if (shapes_agree(&source->file.array.shape, &tensor->shape))
        return true;
    g_autofree char *found = shape_text(&source->file.array.shape);
    g_autofree char *wanted = shape_text(&tensor->shape);
    return fail_at(error, source->values->origin, "%s has shape %s, but tensor '%s' has shape %s",
                   source->values->path, found, tensor->name, wanted);
}

static bool chain_ends(const struct tensor_values *values) {
    for (unsigned length = 0; length <= MAX_CHAIN; length++, values = &values->other->elements)
        if (values->kind != VALUES_TENSOR)
            return true;
    return false;
}

static bool open_other(struct value_source *source, GError **error) {
    const struct contents *contents = source->values->other;
    const struct tensor *other = contents->tensor;
    struct origin origin = source->values->origin;
    uint64_t given = shape_volume(&other->shape), wanted = shape_volume(&source->tensor->shape);
    if (contents->elements.kind == VALUES_NONE)
        return fail_at(error, origin, "tensor '%s' has no initial data", other->name);
    if (!chain_ends(source->values))
        return fail_at(error, origin,
                       "tensors take their data from each other in a circle, or more than %d deep",
                       MAX_CHAIN);
    if (given != wanted)
        return fail_at(error, origin, "tensor '%s' has %" PRIu64 " elements, but '%s' has %" PRIu64,
                       other->name, given, source->tensor->name, wanted);
    source->other = source_open(contents, &contents->elements, error);
    return source->other != NULL;
}

struct value_source *source_open(const struct contents *contents,
                                 const struct tensor_values *values, GError **error) {
    g_autoptr(Source) source = g_new(struct value_source, 1);
    memset(source, 0, offsetof(struct value_source, elements));
    source->tensor = contents->tensor;
    source->padding = &contents->padding;
    source->values = values;
    source->type = format_plain_type(source->tensor->dtype);
    if (values->kind == VALUES_ARRAY)
        source->file.array = *values->array;
    bool opened = values->kind == VALUES_FILE     ? open_file(source, error)
                  : values->kind == VALUES_TENSOR ? open_other(source, error)
                                                  : check_number(source, error);
    return opened ? g_steal_pointer(&source) : NULL;
}

void source_free(struct value_source *source) {
    array_file_close(&source->file);
    g_clear_pointer(&source->other, source_free);
    g_free(source);
}

/* SplitMix64's mixing function. Of a counter, it gives any element without those before it. */
static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* Integers take any value of their type; floats are uniform from -1 to 1. */
static uint32_t random_word(uint64_t seed, uint64_t index, bool is_float) {
    uint32_t word = (uint32_t)(mix(seed + (index + 1) * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
    float value = (float)((int32_t)word >> 8) * 0x1p-23F;
    if (is_float)
        memcpy(&word, &value, sizeof word);
    return word;
}

/* Integers are cut down to their type, so a range wraps round. */
static void store_words(struct value_source *source, size_t count) {
    uint8_t *element = (uint8_t *)source->elements;
    if (source->type.kind == NUMBER_BFLOAT)
        numbers_convert(source->type, element, format_plain_type(FORMAT_FLOAT32), element, count);
    else if (source->type.bytes < sizeof(uint32_t))
        for (size_t i = 0; i < count; i++, element += source->type.bytes)
            memcpy(element, &(uint32_t){source->elements[i]}, sizeof(uint16_t));
}

static const void *make_random(struct value_source *source, uint64_t first, size_t count) {
    uint64_t seed = (uint64_t)(int64_t)source->values->number;
    bool is_float = number_is_float(source->type);
    for (size_t i = 0; i < count; i++)
        source->elements[i] = random_word(seed, first + i, is_float);
    store_words(source, count);
    return source->elements;
}

static const void *make_range(struct value_source *source, uint64_t first, size_t count) {
    double start = source->values->number;
    if (number_is_float(source->type)) {
        for (size_t i = 0; i < count; i++)
            number_write(source->type, (uint8_t *)source->elements + i * source->type.bytes,
                         start + (double)(first + i));
        return source->elements;
    }
    for (size_t i = 0; i < count; i++)
        source->elements[i] = (uint32_t)((uint64_t)(int64_t)start + first + i);
    store_words(source, count);
    return source->elements;
}

static const void *make_fill(struct value_source *source, size_t count) {
    uint8_t *elements = (uint8_t *)source->elements;
    for (; source->filled < count; source->filled++)
        number_write(source->type, elements + source->filled * source->type.bytes,
                     source->values->number);
    return elements;
}

static void refuse_number(const struct value_source *source, struct number_type type,
                          const void *number, uint64_t index, GError **error) {
    const struct tensor_values *values = source->values;
    const struct tensor *other = source->other ? source->other->tensor : NULL;
    struct shape position =
        shape_position(other ? &other->shape : &source->file.array.shape, index);
    g_autofree char *where = shape_text(&position);
    g_autofree char *text = number_text(type, number);
    fail_at(error, values->origin, "%s has %s at %s, which does not fit tensor '%s', which is %s",
            other ? other->name : values->path ?: "the data", text, where, source->tensor->name,
            format_name(source->tensor->dtype));
}

static const void *convert(struct value_source *source, struct number_type type,
                           const uint8_t *numbers, uint64_t first, size_t count, GError **error) {
    bool is_aligned = (uintptr_t)numbers % type.bytes == 0;
    if (!numbers || (number_types_equal(type, source->type) && is_aligned))
        return numbers;
    size_t done = numbers_convert(source->type, source->elements, type, numbers, count);
    if (done == count)
        return source->elements;
    refuse_number(source, type, numbers + done * type.bytes, first + done, error);
    return NULL;
}

const void *source_read(struct value_source *source, uint64_t first, size_t count, GError **error) {
    switch (source->values->kind) {
    case VALUES_FILE:
    case VALUES_ARRAY:
        return convert(source, source->file.array.type,
                       array_file_read(&source->file, first, count, source->gathered), first, count,
                       error);
    case VALUES_TENSOR:
        return convert(source, source->other->type,
                       source_read_stored(source->other, first, count, error), first, count, error);
    case VALUES_ARANGE:
        return make_range(source, first, count);
    case VALUES_RANDOM:
        return make_random(source, first, count);
    default:
        return make_fill(source, count);
    }
}

/* Rounds a piece of one row of transposed tiles, where a block is 16 rows of one column. */
static bool round_by_columns(struct value_source *source, uint64_t first, size_t count,
                             uint32_t *rounded, GError **error) {
    const struct paging *paging = &source->tensor->paging;
    uint32_t row = (uint32_t)(first / paging->width % paging->height), own = row % FACE_SIDE;
    uint32_t rows = MIN(FACE_SIDE, paging->height - (row - own));
    uint32_t padding = source_fill_element(source->tensor, source->padding);
    uint8_t exponents[CAPACITY];
    memset(exponents, rows < FACE_SIDE ? block_exponent(&padding, 1) : 0, count);
    for (uint32_t y = 0; y < rows; y++) {
        uint64_t start = first - (uint64_t)own * paging->width + (uint64_t)y * paging->width;
        const uint32_t *values = source_read(source, start, count, error);
        if (!values)
            return false;
        for (size_t i = 0; i < count; i++)
            exponents[i] = MAX(exponents[i], block_exponent(&values[i], 1));
        if (y == own)
            memcpy(rounded, values, count * sizeof *values);
    }
    unsigned bits = format_bits(source->tensor->dtype);
    for (size_t i = 0; i < count; i++)
        rounded[i] = block_decode(block_encode(rounded[i], exponents[i], bits), exponents[i], bits);
    return true;
}

static const void *read_transposed_blocks(struct value_source *source, uint64_t first, size_t count,
                                          GError **error) {
    uint32_t width = source->tensor->paging.width;
    for (size_t done = 0, length; done < count; done += length) {
        length = MIN(count - done, width - (first + done) % width);
        if (!round_by_columns(source, first + done, length, source->rounded + done, error))
            return NULL;
    }
    return source->rounded;
}

const void *source_read_stored(struct value_source *source, uint64_t first, size_t count,
                               GError **error) {
    if (!format_is_block(source->tensor->dtype))
        return source_read(source, first, count, error);
    if (tensor_is_transposed(source->tensor))
        return read_transposed_blocks(source, first, count, error);
    uint32_t width = source->tensor->paging.width;
    uint64_t last = first + count - 1;
    uint64_t start = first - first % width % FACE_SIDE;
    uint64_t end = last - last % width + MIN(round_up(last % width + 1, FACE_SIDE), width);
    const void *elements = source_read(source, start, end - start, error);
    if (!elements)
        return NULL;
    memcpy(source->rounded, elements, (end - start) * sizeof(uint32_t));
    uint32_t padding =
        source_fill_element(source->tensor, source->padding); /* it shares the last block */
    unsigned bits = format_bits(source->tensor->dtype);
    for (uint64_t index = start, length; index < end; index += length) {
        length = MIN(FACE_SIDE, width - index % width);
        block_round(source->rounded + (index - start), (unsigned)length, padding, bits);
    }
    return source->rounded + (first - start);
}
