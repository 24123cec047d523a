/* What a tensor holds before the run, and what it should hold afterwards. */
#include <math.h>

#include "host/case/sections.h"

/* In the order of enum values_kind, from VALUES_FILE on. */
#define DATA_SOURCES "file", "fill", "arange", "random"
#define EXPECT_SOURCES DATA_SOURCES, "tensor"

static bool read_source(const struct reader *reader, const struct item *map,
                        const char *const *sources, struct values *values) {
    unsigned choice = 0;
    if (!read_choice(reader, map, sources, &choice) || !require_key(reader, map, sources[choice]))
        return false;
    const struct item *source = item_get(map, sources[choice]);
    values->kind = VALUES_FILE + choice;
    if (values->kind == VALUES_FILE)
        return read_path(reader, source, &values->path);
    if (values->kind == VALUES_TENSOR)
        return read_tensor_name(reader, source, &values->tensor);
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
                        struct values *values) {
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

static bool read_fill(const struct reader *reader, const struct item *item, struct values *values) {
    if (!item)
        return true;
    *values = (struct values){.kind = VALUES_FILL, .origin = item->origin};
    return read_real(reader, item, &values->number);
}

/* An input is padded with zeros, as by ttnn.from_torch, unless the case says otherwise. */
static bool read_padding(const struct reader *reader, const struct item *item,
                         struct tensor *tensor) {
    if (is_word(item, "poison"))
        return true;
    if (tensor->data.kind != VALUES_NONE)
        tensor->padding = (struct values){.kind = VALUES_FILL, .origin = tensor->origin};
    return read_fill(reader, item, &tensor->padding);
}

static bool read_snapshot(const struct reader *reader, const struct item *item,
                          struct tensor *tensor) {
    if (!item)
        return true;
    if (tensor->data.kind != VALUES_NONE)
        return refuse(reader, item, "a tensor starts from 'data' or from a 'snapshot', not both");
    return read_path(reader, item, &tensor->snapshot_path);
}

bool read_tensor_values(const struct reader *reader, const struct item *entry,
                        struct tensor *tensor) {
    const struct item *expect = item_entry(entry, "expect");
    return read_values(reader, item_entry(entry, "data"), NAMES(DATA_SOURCES), NAMES(DATA_SOURCES),
                       &tensor->data) &&
           read_snapshot(reader, item_get(entry, "snapshot"), tensor) &&
           read_padding(reader, item_get(entry, "padding"), tensor) &&
           read_values(reader, expect, NAMES(EXPECT_SOURCES, "atol", "rtol", "pcc"),
                       NAMES(EXPECT_SOURCES), &tensor->expect) &&
           read_tolerance(reader, expect, &tensor->tolerance) &&
           read_fill(reader, item_get(entry, "expect_padding"), &tensor->expect_padding);
}
