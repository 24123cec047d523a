/*
 * The structures behind the handles of cradle.h, and conversions of its arguments to the model's.
 */
#pragma once

#include "host/api/measure.h"
#include "host/device/device.h"

struct cradle_device {
    struct chip chip;
    struct device *device;
    struct pattern_list waivers;
    struct file_memo *memo;
};

struct cradle_program {
    cradle_device *device;
    const cradle_options *options;
    struct program *program;
    GPtrArray *kernel_paths;
    GPtrArray *include_paths;
    struct launch_measures measures;
    struct file_list files; /* in memory, of sources that the cache could not take */
};

/* A tensor's handle is the tensor itself. */
static inline struct tensor *api_tensor(const cradle_tensor *handle) {
    return (struct tensor *)handle;
}

/* Returns whether `*cause` is NULL. Otherwise it is handed to the caller, as `error`. */
bool api_succeeded(GError **cause, struct cradle_error *error);

static inline struct origin api_origin(const char *label) {
    return (struct origin){g_intern_string(label), 0};
}

/* The position of `word` among `known`. */
bool api_word(const char *word, const char *const *known, const char *what, struct origin origin,
              unsigned *position, GError **error);
bool api_format(const char *word, struct origin origin, enum data_format *format, GError **error);

/* Once its source is found. `given` is NULL for a kernel that is not Metal 2.0's. */
bool api_take_spec(const struct cradle_kernel_spec *given, struct kernel *kernel, GError **error);

/* The elements of a tensor. */
bool api_array(struct cradle_array given, const struct tensor *tensor, struct npy *array,
               GError **error);

/* At least one core, all within `grid`. */
bool api_cores(struct cradle_cores given, const struct chip *chip, struct xy grid,
               struct origin origin, struct core_list *cores, GError **error);
