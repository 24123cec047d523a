/* The inside of a device. Only the files of this folder may include it. */
#pragma once

#include "host/analysis/sanitize/sanitizer.h"
#include "host/analysis/uses/tensor_uses.h"
#include "host/device/device.h"

struct tensor_record {
    struct written written;
    bool by_launch;         /* a launch has written it since the host did */
    bool sanitizer_in_sync; /* or else it is updated before the next sanitized launch */
    /* For when it is read, from the launch that last wrote to it; or NULL. */
    cradle_report *findings;
};

struct undo_entry_list LIST_OF(struct undo_entry *);

/* See undo.h. */
struct undo_log {
    struct undo_entry_list entries; /* the oldest first */
    const struct undo_entry *uncommitted;
    uint64_t bytes; /* that it has copied */
};

struct device {
    struct allocator allocator;
    struct guest *guest;
    GHashTable *records; /* of each tensor, to which it holds a reference */

    struct sanitizer *sanitizer; /* NULL until a launch is sanitized */
    bool l1_unsanitized;         /* a launch has used buffers without it */
    struct left_trids trids;
    struct undo_log undo;

    /* Of a launch that is not yet committed. */
    struct left_trids next_trids;
    struct dumps *dumps;
    bool sanitized;
    struct tensor_uses *uses; /* NULL unless it is sanitized and lists tensors */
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

/* Of the launch that is not yet committed: whether the tensor's bytes or record may change; and, as
 * exactly as is known, whether a kernel wrote to it. */
bool device_launch_may_change(const struct device *device, const struct tensor *tensor);
bool device_launch_wrote(const struct device *device, const struct tensor *tensor);

/* undo.c */

/* Before the host writes or frees a tensor. */
void undo_before_replacing(struct device *device, const struct tensor *tensor);
void undo_before_commit(struct device *device);
void undo_log_clear(struct undo_log *log);
