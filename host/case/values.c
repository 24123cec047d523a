/* What a tensor holds before the run, and what it should hold afterwards. */
#include <math.h>

#include "host/case/sections.h"
#include "host/model/tensor/array_file.h"

/* In the order of enum values_kind, from VALUES_FILE on. */
#define DATA_SOURCES "file", "fill", "arange", "random"
#define EXPECT_SOURCES DATA_SOURCES, "tensor"

static bool read_other_tensor(const struct reader *reader, const struct item *name,
                              struct tensor_values *values) {
    const struct case_tensor *other = NULL;
    if (!read_case_tensor_name(reader, name, &other))
        return false;
    values->other = &other->initial;
    return true;
}

static bool read_source(const struct reader *reader, const struct item *map,
                        const char *const *sources, struct tensor_values *values) {
    unsigned choice = 0;
    if (!read_choice(reader, map, sources, &choice) || !require_key(reader, map, sources[choice]))
        return false;
    const struct item *source = item_get(map, sources[choice]);
    values->kind = VALUES_FILE + choice;
    if (values->kind == VALUES_FILE)
        return read_path(reader, source, &values->path);
    if (values->kind == VALUES_TENSOR)
        return read_other_tensor(reader, source, values);
    if (values->kind == VALUES_FILL)
        return read_real(reader, source, &values->number);
    if (values->kind == VALUES_ARANGE)
        return read_real(reader, source, &values->number) &&
               (isfinite(values->number) ||
                refuse(reader, source, "arange: there is no counting up from %s", source->text));
    int64_t seed = 0;
    bool read = read_integer(reader, source, 0, INT64_C(1) << 53, &seed);
    values->number = (double)seed;
    return read;
}

static bool read_values(const struct reader *reader, const struct item *item,
                        const char *const *keys, const char *const *sources,
                        struct tensor_values *values) {
    if (!item || is_word(item, "none") || (item->type == ITEM_NULL && *item->text))
        return true;
    values->origin = item->origin;
    if (item->type == ITEM_MAP)
        return check_keys(reader, item, keys, 0) && read_source(reader, item, sources, values);
    if (item->type != ITEM_SCALAR)
        return refuse(reader, item, "%s: expected a .npy file, a map such as {fill: 0}, or none",
                      item->key);
    values->kind = VALUES_FILE;
    return read_path(reader, item, &values->path);
}

static bool read_bound(const struct reader *reader, const struct item *item, double most,
                       bool *given, double *bound) {
    *given = item != NULL;
    if (!read_real(reader, item, bound))
        return false;
    if (!item || (*bound >= 0 && *bound <= most && isfinite(*bound)))
        return true;
    return refuse(reader, item, "%s: '%s' is not a number %s", item->key, item->text,
                  isinf(most) ? "of 0 or more" : "from 0 to 1");
}

static bool read_tolerance(const struct reader *reader, const struct item *expect,
                           struct tolerance *it) {
    return read_bound(reader, item_get(expect, "atol"), INFINITY, &it->has_atol, &it->atol) &&
           read_bound(reader, item_get(expect, "rtol"), INFINITY, &it->has_rtol, &it->rtol) &&
           read_bound(reader, item_get(expect, "pcc"), 1, &it->has_pcc, &it->pcc);
}

static bool read_fill(const struct reader *reader, const struct item *item,
                      struct tensor_values *values) {
    if (!item)
        return true;
    *values = (struct tensor_values){.kind = VALUES_FILL, .origin = item->origin};
    return read_real(reader, item, &values->number);
}

/* An input is padded with zeros, as by ttnn.from_torch, unless the case says otherwise. */
static bool read_padding(const struct reader *reader, const struct item *item,
                         struct contents *initial) {
    if (is_word(item, "poison"))
        return true;
    if (initial->elements.kind != VALUES_NONE)
        initial->padding =
            (struct tensor_values){.kind = VALUES_FILL, .origin = initial->tensor->origin};
    return read_fill(reader, item, &initial->padding);
}

static bool read_snapshot(const struct reader *reader, const struct item *item,
                          struct case_tensor *given) {
    if (item && given->initial.elements.kind != VALUES_NONE)
        return refuse(reader, item, "a tensor starts from 'data' or from a 'snapshot', not both");
    return read_path(reader, item, &given->snapshot.path);
}

static bool read_expectation(const struct reader *reader, const struct item *entry,
                             struct case_tensor *given) {
    const struct item *expect = item_entry(entry, "expect");
    struct expectation *expected = &given->expected;
    if (!read_values(reader, expect, NAMES(EXPECT_SOURCES, "atol", "rtol", "pcc"),
                     NAMES(EXPECT_SOURCES), &expected->contents.elements) ||
        !read_tolerance(reader, expect, &expected->tolerance) ||
        !read_fill(reader, item_get(entry, "expect_padding"), &expected->padding))
        return false;
    expected->contents.padding =
        expected->padding.kind == VALUES_FILL ? expected->padding : given->initial.padding;
    return true;
}

bool read_tensor_values(const struct reader *reader, const struct item *entry,
                        struct case_tensor *given) {
    return read_values(reader, item_entry(entry, "data"), NAMES(DATA_SOURCES), NAMES(DATA_SOURCES),
                       &given->initial.elements) &&
           read_snapshot(reader, item_get(entry, "snapshot"), given) &&
           read_padding(reader, item_get(entry, "padding"), &given->initial) &&
           read_expectation(reader, entry, given);
}

/* Leaves the rank 0 if the values have no shape of their own. */
static bool take_shape(struct tensor *tensor, const struct tensor_values *values, GError **error) {
    if (tensor->shape.rank == 0 && values->kind == VALUES_TENSOR)
        tensor->shape = values->other->tensor->shape;
    if (tensor->shape.rank > 0 || values->kind != VALUES_FILE)
        return true;
    g_auto(ArrayFile) file = {0};
    if (!array_file_open(&file, values, tensor->dtype, error))
        return false;
    tensor->shape = file.array.shape;
    return true;
}

bool case_tensor_infer_shape(struct case_tensor *entry, GError **error) {
    struct tensor *tensor = entry->tensor;
    return take_shape(tensor, &entry->initial.elements, error) &&
           take_shape(tensor, &entry->expected.contents.elements, error) &&
           (tensor->shape.rank > 0 ||
            fail_at(error, tensor->origin, "tensor '%s' needs a shape, as no file gives it one",
                    tensor->name));
}

bool check_tensor_values(struct case_tensor *entry, GError **error) {
    return contents_check(&entry->initial, error) &&
           contents_check(&entry->expected.contents, error) &&
           (!entry->snapshot.path || snapshot_open(&entry->snapshot, entry->tensor, error));
}
