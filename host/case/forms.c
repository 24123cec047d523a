#include "host/case/forms.h"

#include <math.h>
#include <string.h>

#include "host/base/numbers.h"
#include "host/case/cores.h"
#include "host/case/sections.h"

/* One use of a form. `value` is what stands after the form's name. */
struct form_use {
    const struct reader *reader;
    const struct item *map;
    const struct item *value;
    struct argument_list *list;
};

static bool add_word(const struct form_use *use, uint32_t word) {
    list_add(use->list->words, word);
    return true;
}

static bool add_checked_word(const struct form_use *use, int64_t value) {
    if (value < 0 || value > UINT32_MAX)
        return refuse(use->reader, use->map, "%s: the result does not fit in 32 bits",
                      use->value->key);
    return add_word(use, (uint32_t)value);
}

static bool read_offset(const struct form_use *use, int64_t *offset) {
    return read_integer(use->reader, item_get(use->map, "offset"), INT32_MIN, UINT32_MAX, offset);
}

static bool read_device_tensor(const struct form_use *use, const struct tensor **tensor) {
    return read_tensor_name(use->reader, use->value, tensor) &&
           ((*tensor)->memory != MEMORY_HOST ||
            refuse(use->reader, use->value, "'%s' is in host memory, which only stand-ins reach",
                   (*tensor)->name));
}

static bool address(const struct form_use *use) {
    const struct tensor *tensor;
    int64_t offset = 0;
    return read_device_tensor(use, &tensor) && read_offset(use, &offset) &&
           add_checked_word(use, tensor->address + offset);
}

static bool page_size(const struct form_use *use) {
    const struct tensor *tensor;
    return read_tensor_name(use->reader, use->value, &tensor) && add_word(use, tensor->page_bytes);
}

static bool aligned_page_size(const struct form_use *use) {
    const struct tensor *tensor;
    return read_tensor_name(use->reader, use->value, &tensor) && add_word(use, tensor->page_stride);
}

static bool num_pages(const struct form_use *use) {
    const struct tensor *tensor;
    return read_tensor_name(use->reader, use->value, &tensor) && add_word(use, tensor->page_count);
}

static bool read_tile_of_core(const struct form_use *use, struct xy *tile) {
    unsigned core = 0;
    if (!read_core(use->reader, use->value, &core))
        return false;
    *tile = chip_tile(&use->reader->test_case->chip, core);
    return true;
}

static bool noc_x(const struct form_use *use) {
    struct xy tile;
    return read_tile_of_core(use, &tile) && add_word(use, tile.x);
}

static bool noc_y(const struct form_use *use) {
    struct xy tile;
    return read_tile_of_core(use, &tile) && add_word(use, tile.y);
}

static bool noc_xy(const struct form_use *use) {
    return noc_x(use) && noc_y(use);
}

/* L1 banks are shuffled among the cores, so nobody could work this out by hand. */
static bool l1_bank(const struct form_use *use) {
    unsigned core = 0;
    return read_core(use->reader, use->value, &core) &&
           add_word(use, use->reader->test_case->chip.core_l1_banks[core]);
}

static bool refuse_too_large(const struct reader *reader, const struct item *item) {
    return refuse(reader, item, "%s: %s is too large for the format", item->key, item->text);
}

static bool read_float(const struct reader *reader, const struct item *item, float *value) {
    double real = 0;
    if (!read_real(reader, item, &real))
        return false;
    *value = (float)real;
    return isfinite(*value) || !isfinite(real) || refuse_too_large(reader, item);
}

static bool float32(const struct form_use *use) {
    union {
        float value;
        uint32_t bits;
    } number;
    return read_float(use->reader, use->value, &number.value) && add_word(use, number.bits);
}

static bool read_bfloat16(const struct reader *reader, const struct item *item, uint32_t *bits) {
    float value = 0;
    if (!read_float(reader, item, &value))
        return false;
    *bits = bfloat16_from_float(value);
    return isinf(value) || *bits != bfloat16_from_float(copysignf(INFINITY, value)) ||
           refuse_too_large(reader, item);
}

/* The first goes in the low half. A single number fills both. */
static bool bfloat16(const struct form_use *use) {
    bool pair = use->value->type == ITEM_LIST;
    uint32_t low = 0, high = 0;
    return (!pair || check_length(use->reader, use->value, 2, 2)) &&
           read_bfloat16(use->reader, pair ? &use->value->children[0] : use->value, &low) &&
           read_bfloat16(use->reader, pair ? &use->value->children[1] : use->value, &high) &&
           add_word(use, high << 16 | low);
}

static bool check_on_core(const struct form_use *use) {
    return use->reader->scope.on_core ||
           refuse(use->reader, use->value,
                  "'%s' differs from core to core, so it belongs in runtime_args", use->value->key);
}

static bool per_core(const struct form_use *use) {
    const struct expression_scope *scope = &use->reader->scope;
    return check_on_core(use) &&
           check_length(use->reader, use->value, (unsigned)scope->n, (unsigned)scope->n) &&
           argument_list_add(use->reader, &use->value->children[scope->i], use->list);
}

static bool split(const struct form_use *use) {
    const struct expression_scope *scope = &use->reader->scope;
    if (!check_on_core(use))
        return false;
    int64_t total = 0, times = 1, offset = 0;
    if (!read_integer(use->reader, use->value, 0, UINT32_MAX, &total) ||
        !read_integer(use->reader, item_get(use->map, "times"), 0, INT32_MAX, &times) ||
        !read_offset(use, &offset))
        return false;
    /* The end is the sum of the other two. */
    int64_t share = 0;
    if (strcmp(use->value->key, "split_count") != 0)
        share += split_start(total, scope->i, scope->n);
    if (strcmp(use->value->key, "split_start") != 0)
        share += split_count(total, scope->i, scope->n);
    return add_checked_word(use, share * times + offset);
}

static bool read_runtime_fields(const struct reader *reader, const struct item *names,
                                uint32_t *fields) {
    /* In the order of enum accessor_config. */
    static const char *const FIELDS[] = {
        "rank", "num_banks", "tensor_shape", "shard_shape", "bank_coords", NULL,
    };
    if (!check_type(reader, names, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (name, names) {
        unsigned position = 0;
        if (!read_word(reader, name, FIELDS, &position))
            return false;
        *fields |= (uint32_t)ACCESSOR_RUNTIME_RANK << position;
    }
    return true;
}

static bool append_accessor(const struct reader *reader, const struct split_accessor *accessor,
                            bool runtime_part, struct word_list *words) {
    AUTO_LIST struct word_list unwanted = {0};
    g_autoptr(GError) cause = NULL;
    return tensor_accessor_args(accessor->tensor, accessor->runtime_fields,
                                runtime_part ? &unwanted : words, runtime_part ? words : &unwanted,
                                &cause) ||
           refuse(reader, accessor, "accessor: %s", cause->message);
}

static void mark_runtime_placed(struct split_accessor_list *split_accessors,
                                const struct split_accessor *accessor) {
    for (unsigned i = 0; i < split_accessors->count; i++) {
        struct split_accessor *entry = &split_accessors->items[i];
        entry->runtime_placed |= entry->tensor == accessor->tensor;
    }
}

/* No configuration, and no page size. */
static bool add_absent_buffer(const struct form_use *use) {
    add_word(use, 0);
    return add_word(use, 0);
}

static bool accessor(const struct form_use *use) {
    const struct item *runtime = item_get(use->map, "runtime");
    bool runtime_part = runtime && !use->list->at_compile_time;
    struct split_accessor wanted = {.origin = use->map->origin};
    if (!read_runtime_fields(use->reader, runtime, &wanted.runtime_fields))
        return false;
    if (use->value->type == ITEM_NULL)
        return runtime_part || add_absent_buffer(use);
    if (!read_device_tensor(use, &wanted.tensor))
        return false;
    if (runtime_part)
        mark_runtime_placed(use->list->split_accessors, &wanted);
    else if (runtime)
        list_add(use->list->split_accessors, wanted);
    return append_accessor(use->reader, &wanted, runtime_part, use->list->words);
}

bool argument_list_finish_accessors(const struct reader *reader, struct argument_list *list) {
    for (unsigned i = 0; i < list->split_accessors->count; i++) {
        const struct split_accessor *entry = &list->split_accessors->items[i];
        if (!entry->runtime_placed && !append_accessor(reader, entry, true, list->words))
            return false;
    }
    return true;
}

static bool repeat(const struct form_use *use) {
    struct reader inner = *use->reader;
    if (inner.scope.in_repeat)
        return refuse(&inner, use->map, "a repeat cannot hold another");
    int64_t count = 0;
    if (!require_key(&inner, use->map, "of") ||
        !check_length(&inner, item_get(use->map, "of"), 1, MAX_LIST_WORDS) ||
        !read_integer(&inner, use->value, 0, MAX_LIST_WORDS, &count))
        return false;
    inner.scope.in_repeat = true;
    for (inner.scope.k = 0; inner.scope.k < count; inner.scope.k++) {
        if (!argument_list_add_all(&inner, item_get(use->map, "of"), use->list))
            return false;
    }
    return true;
}

static const struct form {
    const char *keys[4]; /* its name, then the keys that may go with it */
    bool (*append)(const struct form_use *use);
} FORMS[] = {
    {{"address", "offset"}, address},
    {{"accessor", "runtime"}, accessor},
    {{"page_size"}, page_size},
    {{"aligned_page_size"}, aligned_page_size},
    {{"num_pages"}, num_pages},
    {{"noc_x"}, noc_x},
    {{"noc_y"}, noc_y},
    {{"noc_xy"}, noc_xy},
    {{"l1_bank"}, l1_bank},
    {{"float"}, float32},
    {{"bfloat16"}, bfloat16},
    {{"split_start", "times", "offset"}, split},
    {{"split_count", "times", "offset"}, split},
    {{"split_end", "times", "offset"}, split},
    {{"per_core"}, per_core},
    {{"repeat", "of"}, repeat},
};

static bool append_form(const struct reader *reader, const struct item *map,
                        struct argument_list *list) {
    const char *names[G_N_ELEMENTS(FORMS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        names[i] = FORMS[i].keys[0];
        struct form_use use = {reader, map, item_entry(map, names[i]), list};
        if (use.value)
            return check_keys(reader, map, FORMS[i].keys, 0) && FORMS[i].append(&use);
    }
    return refuse_unknown(reader, map, "form of argument", map->count ? map->children->key : "",
                          names);
}

bool argument_list_add(const struct reader *reader, const struct item *item,
                       struct argument_list *list) {
    if (list->words->count >= MAX_LIST_WORDS)
        return refuse(reader, item, "%s: the list is over the limit of %d words", item->key,
                      MAX_LIST_WORDS);
    if (!take_steps(reader, item, 1))
        return false;
    if (item->type == ITEM_MAP)
        return append_form(reader, item, list);
    uint32_t word = 0;
    if (!read_bits(reader, item, &word))
        return false;
    list_add(list->words, word);
    return true;
}

bool argument_list_add_all(const struct reader *reader, const struct item *items,
                           struct argument_list *list) {
    if (!check_type(reader, items, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (item, items) {
        if (!argument_list_add(reader, item, list))
            return false;
    }
    return true;
}
