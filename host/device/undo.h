/*
 * The undo log: for each tensor, the launch that last wrote it, and how that found the device.
 *
 * Keeping a launch copies nothing. Bytes that it may have read are copied only when they are about
 * to change or be freed, and only while a tensor that it wrote is still as it left it. Beyond the
 * limits below, the oldest launches are dropped.
 */
#pragma once

#include "host/device/device.h"

enum { UNDO_MOST_LAUNCHES = 64, UNDO_MOST_MIB = 128 };

/* What repeats a launch, beside its tensors. */
struct kept_launch {
    const struct launch_map *map;
    struct pattern_list waivers;
    GPtrArray *flags;     /* for `cradle run` */
    unsigned error_count; /* of its findings, and of those that it left for reads */
};

/* Between a launch that ran to its end and its commit. Copies the fields. */
void device_keep_launch(struct device *device, const struct kept_launch *launch);

/* NULL if the host wrote the tensor last, or that launch is not kept. */
const struct kept_launch *device_last_writer(const struct device *device,
                                             const struct tensor *tensor);

/*
 * A new device as that launch found this one, but unlisted tensors that it cannot have read are
 * never written. Until device_close_past(), the tensors have the names that they had then.
 */
struct device *device_open_past(struct device *device, const struct kept_launch *launch,
                                GError **error);
void device_close_past(struct device *past, const struct kept_launch *launch);
