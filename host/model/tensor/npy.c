/*
 * A file is a magic string, a version, the header's length, the header and the data. The header is
 * a Python dictionary: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
 */
#include "host/model/tensor/npy.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/numbers.h"
#include "host/model/tensor/shape.h"

static const char magic[] = "\x93NUMPY";

enum {
    MAGIC_BYTES = sizeof magic - 1,
    LENGTH_OFFSET = MAGIC_BYTES + 2,
    NEWEST_VERSION = 3,
    MAX_HEADER_BYTES = 65535,
    DATA_ALIGNMENT = 64,
};

struct npy_parser {
    const char *next; /* in a copy of the header that ends with a NUL */
    struct npy *array;
    struct origin origin;
    GError **error;
};

static bool malformed(struct npy_parser *parser) {
    return fail_at(parser->error, parser->origin, "its .npy header is malformed");
}

static void skip_space(struct npy_parser *parser) {
    while (g_ascii_isspace(*parser->next))
        parser->next++;
}

static bool take(struct npy_parser *parser, const char *word) {
    skip_space(parser);
    if (!g_str_has_prefix(parser->next, word))
        return false;
    parser->next += strlen(word);
    return true;
}

static char *take_string(struct npy_parser *parser) {
    if (!take(parser, "'") && !take(parser, "\""))
        return NULL;
    const char *start = parser->next;
    const char *end = strchr(start, start[-1]);
    if (!end)
        return NULL;
    parser->next = end + 1;
    return g_strndup(start, (size_t)(end - start));
}

/* V2 is how NumPy saves the bfloat16 of ml_dtypes and JAX. */
static bool find_type(const char *descr, struct number_type *type) {
    static const char *const known[] = {"b1", "i1", "i2", "i4", "i8", "u1", "u2",
                                        "u4", "u8", "f2", "f4", "f8", "V2", NULL};
    if (!*descr || !strchr("<>|=", descr[0]) || !g_strv_contains(known, descr + 1))
        return false;
    *type = (struct number_type){(enum number_kind)descr[1], (unsigned)(descr[2] - '0'),
                                 descr[0] == '>'};
    return true;
}

static bool parse_descr(struct npy_parser *parser) {
    if (take(parser, "["))
        return fail_at(parser->error, parser->origin, "it holds records, not numbers");
    g_autofree char *descr = take_string(parser);
    if (!descr)
        return malformed(parser);
    if (find_type(descr, &parser->array->type))
        return true;
    g_autofree char *shown = g_strescape(descr, NULL);
    return fail_at(parser->error, parser->origin,
                   "it holds %s ('%.20s'), not bools, integers or floats of up to 64 bits",
                   strchr(descr, 'O') ? "Python objects" : "another type", shown);
}

static bool parse_order(struct npy_parser *parser) {
    parser->array->fortran_order = take(parser, "True");
    return parser->array->fortran_order || take(parser, "False") || malformed(parser);
}

static bool parse_dimension(struct npy_parser *parser, struct shape *shape) {
    skip_space(parser);
    if (!g_ascii_isdigit(*parser->next))
        return malformed(parser);
    char *end;
    uint64_t size = g_ascii_strtoull(parser->next, &end, 10);
    parser->next = end;
    take(parser, "L"); /* from Python 2 */
    if (shape->rank == MAX_RANK)
        return fail_at(parser->error, parser->origin, "it has more than %d dimensions", MAX_RANK);
    if (size > UINT32_MAX)
        return fail_at(parser->error, parser->origin, "it has a dimension of more than 32 bits");
    shape->dims[shape->rank++] = (uint32_t)size;
    return true;
}

static bool parse_shape(struct npy_parser *parser) {
    struct shape *shape = &parser->array->shape;
    if (!take(parser, "("))
        return malformed(parser);
    for (bool more = true; !take(parser, ")"); more = take(parser, ","))
        if (!(more ? parse_dimension(parser, shape) : malformed(parser)))
            return false;
    if (shape->rank == 0)
        *shape = (struct shape){1, {1}};
    return true;
}

static const struct {
    const char *key;
    bool (*parse)(struct npy_parser *parser);
} fields[] = {{"descr", parse_descr}, {"fortran_order", parse_order}, {"shape", parse_shape}};

/* `missing` has a bit for each field that has not come yet. */
static bool parse_field(struct npy_parser *parser, unsigned *missing) {
    g_autofree char *key = take_string(parser);
    for (unsigned i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (*missing & 1U << i && g_strcmp0(key, fields[i].key) == 0 && take(parser, ":")) {
            *missing &= ~(1U << i);
            return fields[i].parse(parser);
        }
    }
    return malformed(parser);
}

static bool parse_header(struct npy_parser *parser, const char *end) {
    unsigned missing = (1U << G_N_ELEMENTS(fields)) - 1;
    if (!take(parser, "{"))
        return malformed(parser);
    for (bool more = true; !take(parser, "}"); more = take(parser, ","))
        if (!(more ? parse_field(parser, &missing) : malformed(parser)))
            return false;
    skip_space(parser);
    return (missing == 0 && parser->next == end) || malformed(parser);
}

static bool find_header(const uint8_t *bytes, size_t size, size_t *start, uint32_t *length,
                        struct origin origin, GError **error) {
    if (size >= 2 && memcmp(bytes, "PK", 2) == 0)
        return fail_at(error, origin, "it is an archive, such as .npz or .pt, not a .npy file");
    if (size < LENGTH_OFFSET || memcmp(bytes, magic, MAGIC_BYTES) != 0)
        return fail_at(error, origin, "it is not a .npy file");
    unsigned major = bytes[MAGIC_BYTES], minor = bytes[MAGIC_BYTES + 1];
    if (major < 1 || major > NEWEST_VERSION || minor != 0)
        return fail_at(error, origin, "there is no version %u.%u of .npy", major, minor);
    *start = LENGTH_OFFSET + (major == 1 ? 2 : 4);
    if (size >= *start)
        memcpy(length, bytes + LENGTH_OFFSET, *start - LENGTH_OFFSET);
    if (*length > MAX_HEADER_BYTES)
        return fail_at(error, origin, "its header is over the limit of %d bytes", MAX_HEADER_BYTES);
    return size >= *start + *length || fail_at(error, origin, "it is truncated within its header");
}

static bool check_data_size(const struct npy *array, size_t size, struct origin origin,
                            GError **error) {
    g_autofree char *shape = shape_text(&array->shape);
    uint64_t wanted;
    if (!g_uint64_checked_mul(&wanted, shape_volume(&array->shape), array->type.bytes))
        return fail_at(error, origin, "no file can hold its shape, %s", shape);
    if (size == wanted)
        return true;
    return fail_at(error, origin, "it %s: shape %s takes %" PRIu64 " bytes, and it has %zu",
                   size < wanted ? "is truncated" : "goes on after its array", shape, wanted, size);
}

bool npy_parse(struct npy *array, const uint8_t *bytes, size_t size, const char *name,
               GError **error) {
    struct origin origin = {name, 0};
    size_t start = 0;
    uint32_t length = 0;
    if (!find_header(bytes, size, &start, &length, origin, error))
        return false;
    *array = (struct npy){.data = bytes + start + length};
    g_autofree char *header = g_strndup((const char *)bytes + start, length);
    struct npy_parser parser = {header, array, origin, error};
    return parse_header(&parser, header + length) &&
           check_data_size(array, size - start - length, origin, error);
}

const uint8_t *npy_element(const struct npy *array, uint64_t index) {
    if (array->fortran_order) {
        struct shape position = shape_position(&array->shape, index);
        index = 0;
        for (unsigned i = position.rank; i-- > 0;)
            index = index * array->shape.dims[i] + position.dims[i];
    }
    return array->data + index * array->type.bytes;
}

GString *npy_header(struct number_type type, const struct shape *shape) {
    static const char version_and_length[] = {1, 0, 0, 0};
    GString *header = g_string_new(magic);
    g_string_append_len(header, version_and_length, sizeof version_and_length);
    size_t start = header->len;
    g_string_append_printf(header, "{'descr': '%c%c%u', 'fortran_order': False, 'shape': (",
                           type.bytes == 1 ? '|' : '<', type.kind, type.bytes);
    for (unsigned i = 0; i < shape->rank; i++)
        g_string_append_printf(header, "%u, ", shape->dims[i]);
    g_string_append(header, "), }");
    int spaces = (int)(round_up(header->len + 1, DATA_ALIGNMENT) - header->len - 1);
    g_string_append_printf(header, "%*s\n", spaces, "");
    uint16_t length = (uint16_t)(header->len - start);
    memcpy(header->str + LENGTH_OFFSET, &length, sizeof length);
    return header;
}
