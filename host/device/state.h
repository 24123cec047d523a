/* The inside of a device. Only the files of this folder may include it. */
#pragma once

#include "host/analysis/sanitize/sanitizer.h"
#include "host/device/device.h"

struct tensor_record {
    struct written written;
    bool sanitizer_in_sync; /* or else it is updated before the next sanitized launch */
    cradle_report
        *findings; /* for when it is read, from the launch that last wrote to it; or NULL */
};

struct device {
    struct allocator allocator;
    struct guest *guest;
    GHashTable *records; /* of each tensor, to which it holds a reference */

    struct sanitizer *sanitizer; /* NULL until a launch is sanitized */
    bool l1_unsanitized;         /* a launch has used buffers without it */
    struct left_trids trids;

    /* Of a launch that is not yet committed. */
    struct left_trids next_trids;
    struct dumps *dumps;
    bool sanitized;
};

static inline struct tensor_record *device_record(const struct device *device,
                                                  const struct tensor *tensor) {
    return g_hash_table_lookup(device->records, tensor);
}

/* Takes the gaps, and drops any findings. */
void tensor_record_set_written(struct tensor_record *record, struct written written);

/* Makes a sanitizer if there is none, and tells it of all that happened without it. */
void device_update_sanitizer(struct device *device, const struct launch_map *map);

/* Outside tensors, L1 is poison and never written again: a program may count on nothing there. */
void device_forget_buffers(struct device *device);

/* After a launch that it saw only in part. */
void device_drop_sanitizer(struct device *device);
