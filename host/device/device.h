/*
 * A device: one simulated card, which owns the guest's RAM, the allocator and the sanitizer's
 * memory.
 *
 * Open it, allocate tensors, write them, launch, and read. A launch changes nothing until it is
 * committed, so it can be repeated, or saved as it found the device. No other call may change the
 * device between a launch and its commit. One thread at a time may use a device.
 */
#pragma once

#include "host/base/options.h"
#include "host/launch/observer.h"
#include "host/model/program/allocator.h"
#include "host/model/tensor/contents.h"
#include "host/model/tensor/written.h"
#include "host/report/report.h"

/* The chip must outlive it. */
struct device *device_open(const struct chip *chip, GError **error);
void device_close(struct device *device);

typedef struct device Device;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_close)

/* The next launch starts another. */
void device_end_qemus(struct device *device);

/* After a fork, each process that goes on using the device must call this first. */
bool device_unshare(struct device *device, GError **error);

const struct allocator *device_allocator(const struct device *device);

/* For a tensor that is laid out. Nothing has written it yet. */
bool device_allocate(struct device *device, struct tensor *tensor, GError **error);
void device_free(struct device *device, const struct tensor *tensor);

bool device_write(struct device *device, const struct contents *contents, GError **error);

/* Puts back what device_read() and device_written() once gave. */
bool device_restore(struct device *device, const struct tensor *tensor,
                    const struct tensor_view *bytes, const struct written *written, GError **error);

/* Its bytes, until the device next changes. */
bool device_read(struct device *device, const struct tensor *tensor, struct tensor_view *view,
                 GError **error);
const struct written *device_written(const struct device *device, const struct tensor *tensor);

/* The same by elements, as in written.h. None is flagged if their `uninitialized` was waived. */
bool device_flag_unwritten(const struct device *device, const struct tensor *tensor, bool *flags);
void device_set_unwritten(struct device *device, const struct tensor *tensor, const bool *flags);

/* For a tensor that is read: reports elements that sanitized launches filled with no value. */
void device_check_tensor(struct device *device, const struct tensor *tensor, cradle_report *report);

/* Whether a launch has written it since the host last did. */
bool device_is_by_launch(const struct device *device, const struct tensor *tensor);

/*
 * Adds to a mismatch the line that last wrote that byte, or why there is none. Returns the map of
 * that line's launch, or NULL.
 */
const struct launch_map *device_blame(struct device *device, const struct tensor *tensor,
                                      const struct tensor_difference *difference,
                                      struct finding *finding);

struct launch_settings {
    const cradle_options *options;
    bool sanitize;
    uint64_t instruction_limit;
    struct pattern_list waivers;
    struct observer_list observers; /* beside those of faults, prints and the sanitizer */
    /* These must see the plain schedule. With a seed, they get a launch of their own. */
    struct observer_list unseeded;
    bool is_only_one; /* as in struct launch_request */
};

/* As launch_prestart(), for a launch that no debugger or profiler will observe. */
void device_prestart(struct device *device, const struct launch_map *map,
                     const struct launch_settings *settings);

/* The map has the device's tensors. Returns whether every kernel ran to its end. */
bool device_launch(struct device *device, const struct launch_map *map,
                   const struct launch_settings *settings, cradle_report *report);

/* As device_check_tensor() will after the commit, for each tensor that the launch wrote. */
void device_check_uncommitted(struct device *device, cradle_report *report);

/* Keeps what the last launch wrote. One that could not be run to its end wrote nothing. `waivers`
 * apply to what device_check_tensor() will find of it. */
bool device_commit(struct device *device, struct pattern_list waivers, GError **error);
