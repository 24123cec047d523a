/* Applies what a launch wrote, and updates the tensors' records and the sanitizer to match. */
#include "host/device/state.h"
#include "host/launch/storage.h"

void device_update_sanitizer(struct device *device, const struct launch_map *map) {
    if (!device->sanitizer)
        device->sanitizer = sanitizer_new(device->guest);
    uint32_t l1_limit = allocator_l1_limit(&device->allocator);
    for (unsigned core = 0; device->l1_unsanitized && core < map->chip->core_count; core++)
        sanitizer_assume_written(device->sanitizer, core,
                                 MIN(device->guest->poisoned_to[core], l1_limit));
    device->l1_unsanitized = false;
    FOR_EACH (tensor, map->tensors) {
        struct tensor_record *record = device_record(device, tensor);
        if (!record->sanitizer_in_sync)
            sanitizer_set_written(device->sanitizer, tensor, &record->written);
        record->sanitizer_in_sync = true;
    }
}

void device_forget_buffers(struct device *device) {
    memset(device->guest->poisoned_to, 0, sizeof device->guest->poisoned_to);
    uint32_t l1_limit = allocator_l1_limit(&device->allocator);
    for (unsigned core = 0; device->sanitizer && core < device->guest->chip->core_count; core++)
        sanitizer_assume_unwritten(device->sanitizer, core, l1_limit);
}

void device_drop_sanitizer(struct device *device) {
    g_clear_pointer(&device->sanitizer, sanitizer_free);
    g_clear_pointer(&device->uses, tensor_uses_free);
    device->l1_unsanitized = true;
    for (const GList *link = device->allocator.tensors.head; link; link = link->next) {
        struct tensor_record *record = device_record(device, link->data);
        record->sanitizer_in_sync = false;
    }
}

/*
 * Tensors in L1 share pages. The sanitizer knows exactly what became of each, so for it a page is
 * enough; with no sanitizer only a new value shows that a tensor was written.
 */
bool device_launch_may_change(const struct device *device, const struct tensor *tensor) {
    const struct storage *storage = storage_of(device->guest, tensor);
    if (tensor->memory != MEMORY_L1)
        return storage->address &&
               dumps_cover(device->dumps, storage->address, storage_bytes(tensor));
    for (unsigned i = 0; i < tensor->distribution.banks.count; i++) {
        unsigned core = tensor->distribution.banks.cores[i];
        uint32_t start = storage_guest_address(device->guest, tensor, core);
        uint32_t size = tensor_extent(tensor, core);
        if (device->sanitized ? dumps_cover(device->dumps, start, size)
                              : dumps_alter(device->dumps, device->guest, start, size))
            return true;
    }
    return false;
}

bool device_launch_wrote(const struct device *device, const struct tensor *tensor) {
    return device->uses ? tensor_uses_of(device->uses, tensor) & USE_WRITE
                        : device_launch_may_change(device, tensor);
}

static void update_sanitized(struct device *device, const struct tensor *tensor,
                             struct pattern_list waivers) {
    struct tensor_record *record = device_record(device, tensor);
    tensor_record_set_written(record, sanitizer_get_written(device->sanitizer, tensor));
    record->sanitizer_in_sync = true;
    if (record->written.gaps.count == 0)
        return;
    record->findings = report_new("");
    sanitizer_check_tensor(device->sanitizer, tensor, record->findings);
    report_apply_patterns(record->findings, (struct pattern_list){0}, waivers);
}

/*
 * What an unsanitized launch wrote to counts as fully written, to avoid false alarms later. A blank
 * tensor that it only read has changed too, since the firmware has poisoned it.
 */
static void update_record(struct device *device, const struct tensor *tensor,
                          struct pattern_list waivers) {
    struct storage *storage = storage_of(device->guest, tensor);
    bool by_launch = device_is_by_launch(device, tensor) || device_launch_wrote(device, tensor);
    if (device->sanitized)
        update_sanitized(device, tensor, waivers);
    else if (!storage->blank ||
             !dumps_are_poison(device->dumps, storage->address, storage_bytes(tensor)))
        tensor_record_set_written(device_record(device, tensor),
                                  (struct written){.kind = WRITTEN_ALL_BUT_GAPS});
    device_record(device, tensor)->by_launch = by_launch;
    storage->blank = false;
}

void device_check_uncommitted(struct device *device, cradle_report *report) {
    for (const GList *link = device->allocator.tensors.head; link; link = link->next) {
        if (device->dumps && device->sanitized && device_launch_may_change(device, link->data))
            sanitizer_check_tensor(device->sanitizer, link->data, report);
    }
}

bool device_commit(struct device *device, struct pattern_list waivers, GError **error) {
    if (!device->dumps)
        return true;
    undo_before_commit(device);
    for (const GList *link = device->allocator.tensors.head; link; link = link->next) {
        if (device_launch_may_change(device, link->data))
            update_record(device, link->data, waivers);
    }
    device->l1_unsanitized |= !device->sanitized;
    device->trids = device->next_trids;
    g_autoptr(Dumps) dumps = g_steal_pointer(&device->dumps);
    return dumps_apply(dumps, device->guest, error);
}
