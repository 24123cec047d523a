/* cradle.h's tensors. */
#include "host/api/handles.h"
#include "host/base/numbers.h"
#include "host/model/tensor/format.h"

static bool take_shape(struct cradle_words given, struct origin origin, struct shape *shape,
                       GError **error) {
    if (!program_check_range(origin, "the rank of a shape", given.count, 1, MAX_RANK, error))
        return false;
    for (; shape->rank < given.count; shape->rank++) {
        shape->dims[shape->rank] = given.words[shape->rank];
        if (!program_check_range(origin, "shape", given.words[shape->rank], 1, UINT32_MAX, error))
            return false;
    }
    return true;
}

static bool take_shard(const struct cradle_tensor_spec *spec, const struct chip *chip,
                       struct tensor *tensor, GError **error) {
    struct shard *shard = &tensor->shard;
    unsigned strategy = 0;
    if (!api_word(spec->shard_strategy, SHARD_NAMES, "strategy", tensor->origin, &strategy, error))
        return false;
    shard->strategy = SHARD_HEIGHT + strategy;
    shard->col_major = spec->shard_cores.col_major;
    return take_shape(spec->shard_shape, tensor->origin, &shard->shape, error) &&
           api_cores(spec->shard_cores, chip, tensor_shard_grid(tensor, chip), tensor->origin,
                     &shard->cores, error);
}

static bool describe(const struct cradle_tensor_spec *spec, const struct chip *chip,
                     struct tensor *tensor, GError **error) {
    unsigned layout = 0, memory = MEMORY_L1;
    tensor->wants_l1_small = g_strcmp0(spec->memory, "l1_small") == 0;
    tensor->is_semaphore = spec->is_semaphore;
    if (tensor->wants_l1_small && !spec->shard_strategy)
        return fail_at(error, tensor->origin, "a tensor in L1_SMALL must be sharded");
    if (!tensor_check_name(spec->name, tensor->origin, error) ||
        !api_word(spec->layout, LAYOUT_NAMES, "layout", tensor->origin, &layout, error) ||
        (!tensor->wants_l1_small &&
         !api_word(spec->memory, MEMORY_NAMES, "memory", tensor->origin, &memory, error)))
        return false;
    tensor->layout = layout;
    tensor->memory = memory;
    tensor->tile = (struct tile){spec->tile_height, spec->tile_width};
    tensor->transpose_tile = spec->transpose_tile;
    return api_format(spec->dtype, tensor->origin, &tensor->dtype, error) &&
           tile_check(tensor->tile, tensor->origin, error) &&
           take_shape(spec->shape, tensor->origin, &tensor->shape, error) &&
           (!spec->shard_strategy || take_shard(spec, chip, tensor, error));
}

/* The handle borrows the device's reference. */
cradle_tensor *cradle_tensor_allocate(cradle_device *device, const struct cradle_tensor_spec *spec,
                                      struct cradle_error *error) {
    const struct origin origin = {g_intern_string(spec->file ?: spec->name), spec->line};
    g_autoptr(Tensor) tensor = tensor_new(spec->name, origin);
    GError *cause = NULL;
    if (describe(spec, &device->chip, tensor, &cause) &&
        tensor_lay_out(tensor, &device->chip, &cause))
        device_allocate(device->device, tensor, &cause);
    return api_succeeded(&cause, error) ? (cradle_tensor *)tensor : NULL;
}

void cradle_tensor_free(cradle_device *device, cradle_tensor *tensor) {
    device_free(device->device, api_tensor(tensor));
}

bool cradle_tensor_set_name(cradle_tensor *tensor, const char *name, struct cradle_error *error) {
    GError *cause = NULL;
    if (tensor_check_name(name, api_tensor(tensor)->origin, &cause)) {
        g_free(api_tensor(tensor)->name);
        api_tensor(tensor)->name = g_strdup(name);
    }
    return api_succeeded(&cause, error);
}

struct cradle_tensor_layout cradle_tensor_layout(const cradle_tensor *tensor) {
    const struct tensor *placed = api_tensor(tensor);
    return (struct cradle_tensor_layout){
        .address = placed->address,
        .page_size = placed->page_bytes,
        .aligned_page_size = placed->page_stride,
        .num_pages = placed->page_count,
        .bank_bytes = placed->bank_bytes,
    };
}

struct cradle_words cradle_tensor_accessor_args(const cradle_tensor *tensor) {
    struct word_list words = {0};
    tensor_accessor_args(api_tensor(tensor), 0, &words, &words, NULL);
    return (struct cradle_words){words.items, words.count};
}

static bool is_number_type(struct number_type type) {
    bool is_integer = type.kind == NUMBER_SIGNED || type.kind == NUMBER_UNSIGNED;
    if (type.bytes == 1)
        return is_integer || type.kind == NUMBER_BOOL;
    return (type.bytes == 2 && type.kind == NUMBER_BFLOAT) ||
           ((is_integer || type.kind == NUMBER_FLOAT) &&
            (type.bytes == 2 || type.bytes == 4 || type.bytes == 8));
}

bool api_array(struct cradle_array given, const struct tensor *tensor, struct npy *array,
               GError **error) {
    *array = (struct npy){{(enum number_kind)given.kind, given.element_bytes, false},
                          tensor->shape,
                          .data = given.elements};
    return is_number_type(array->type) ||
           fail_at(error, tensor->origin, "an array of '%c%u' cannot become a tensor", given.kind,
                   given.element_bytes);
}

bool cradle_tensor_write(cradle_device *device, cradle_tensor *tensor, struct cradle_array array,
                         double padding, struct cradle_error *error) {
    const struct tensor *target = api_tensor(tensor);
    struct npy data;
    const struct contents contents = {
        target,
        {.kind = VALUES_ARRAY, .array = &data, .origin = target->origin},
        {.kind = VALUES_FILL, .number = padding, .origin = target->origin},
    };
    GError *cause = NULL;
    if (api_array(array, target, &data, &cause))
        device_write(device->device, &contents, &cause);
    return api_succeeded(&cause, error);
}

bool cradle_tensor_is_written(const cradle_device *device, const cradle_tensor *tensor) {
    return device_written(device->device, api_tensor(tensor))->kind != WRITTEN_NOTHING;
}

bool cradle_tensor_flag_unwritten(const cradle_device *device, const cradle_tensor *tensor,
                                  bool *flags) {
    return device_flag_unwritten(device->device, api_tensor(tensor), flags);
}

void cradle_tensor_set_unwritten(cradle_device *device, cradle_tensor *tensor, const bool *flags) {
    device_set_unwritten(device->device, api_tensor(tensor), flags);
}

cradle_report *cradle_tensor_read(cradle_device *device, const cradle_tensor *tensor,
                                  void *elements) {
    cradle_report *report = report_new("");
    report->is_of_read = true;
    struct tensor_view view;
    if (device_read(device->device, api_tensor(tensor), &view, &report->error))
        tensor_export(api_tensor(tensor), &view, elements);
    device_check_tensor(device->device, api_tensor(tensor), report);
    return report;
}

unsigned cradle_tile_bytes(const char *format_name, unsigned height, unsigned width) {
    enum data_format format;
    struct tile tile = {height, width};
    bool exists =
        format_find(format_name, &format) && tile_check(tile, (struct origin){"", 0}, NULL);
    return exists ? format_tile_bytes(format, tile) : 0;
}

unsigned cradle_split_count(unsigned total, unsigned part, unsigned parts) {
    return part < parts ? (unsigned)split_count(total, part, parts) : 0;
}
