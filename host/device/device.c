/* Opens and closes a device, and allocates, writes and reads its tensors. */
#include "host/device/state.h"
#include "host/launch/storage.h"

static void record_free(void *record) {
    tensor_record_set_written(record, (struct written){0});
    g_free(record);
}

void tensor_record_set_written(struct tensor_record *record, struct written written) {
    list_clear(&record->written.gaps);
    g_clear_pointer(&record->findings, cradle_report_free);
    *record = (struct tensor_record){.written = written};
}

struct device *device_open(const struct chip *chip, GError **error) {
    struct guest *guest = guest_new(chip, error);
    if (!guest)
        return NULL;
    struct device *device = g_new0(struct device, 1);
    device->guest = guest;
    device->records = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)tensor_unref, record_free);
    allocator_init(&device->allocator, chip);
    return device;
}

/* It leaves the guest's file as it is, since a forked process may have that too. */
void device_close(struct device *device) {
    for (const GList *link = device->allocator.tensors.head; link; link = link->next)
        storage_remove(device->guest, link->data, true);
    g_clear_pointer(&device->dumps, dumps_free);
    g_clear_pointer(&device->uses, tensor_uses_free);
    undo_log_clear(&device->undo);
    sanitizer_free(device->sanitizer);
    allocator_clear(&device->allocator);
    g_hash_table_unref(device->records);
    guest_free(device->guest);
    g_free(device);
}

void device_end_qemus(struct device *device) {
    qemu_pool_empty(device->guest->qemus);
}

bool device_unshare(struct device *device, GError **error) {
    return guest_unshare(device->guest, error);
}

const struct allocator *device_allocator(const struct device *device) {
    return &device->allocator;
}

bool device_allocate(struct device *device, struct tensor *tensor, GError **error) {
    if (!allocator_take(&device->allocator, tensor, error))
        return false;
    storage_add(device->guest, tensor);
    g_hash_table_insert(device->records, (void *)tensor_ref(tensor),
                        g_new0(struct tensor_record, 1));
    return true;
}

void device_free(struct device *device, const struct tensor *tensor) {
    undo_before_replacing(device, tensor);
    if (device->sanitizer)
        sanitizer_set_written(device->sanitizer, tensor, &(struct written){WRITTEN_NOTHING, {0}});
    storage_remove(device->guest, tensor, false);
    allocator_release(&device->allocator, tensor);
    g_hash_table_remove(device->records, tensor);
}

bool device_write(struct device *device, const struct contents *contents, GError **error) {
    undo_before_replacing(device, contents->tensor);
    struct tensor_view view;
    if (!storage_view(device->guest, contents->tensor, true, &view, error))
        return false;
    bool stored = contents_store(contents, &view, error);
    enum written_kind kind =
        contents->padding.kind == VALUES_FILL ? WRITTEN_PAGES : WRITTEN_ELEMENTS;
    tensor_record_set_written(device_record(device, contents->tensor),
                              (struct written){.kind = stored ? kind : WRITTEN_NOTHING});
    guest_unmap_pages(device->guest);
    return stored;
}

bool device_restore(struct device *device, const struct tensor *tensor,
                    const struct tensor_view *bytes, const struct written *written,
                    GError **error) {
    undo_before_replacing(device, tensor);
    struct tensor_view view;
    if (!storage_view(device->guest, tensor, true, &view, error))
        return false;
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        if (tensor_extent(tensor, node) > 0)
            memcpy(view.nodes[node], bytes->nodes[node], tensor_extent(tensor, node));
    }
    tensor_record_set_written(device_record(device, tensor), written_copy(written));
    return true;
}

bool device_read(struct device *device, const struct tensor *tensor, struct tensor_view *view,
                 GError **error) {
    return storage_view(device->guest, tensor, false, view, error);
}

const struct written *device_written(const struct device *device, const struct tensor *tensor) {
    return &device_record(device, tensor)->written;
}

bool device_flag_unwritten(const struct device *device, const struct tensor *tensor, bool *flags) {
    const struct tensor_record *record = device_record(device, tensor);
    bool is_waived = record->findings && record->findings->waived_count > 0;
    return !is_waived && written_flag_gaps(&record->written, tensor, flags);
}

void device_set_unwritten(struct device *device, const struct tensor *tensor, const bool *flags) {
    undo_before_replacing(device, tensor);
    struct written written = written_copy(device_written(device, tensor));
    written_add_gaps(&written, tensor, flags);
    tensor_record_set_written(device_record(device, tensor), written);
}

void device_check_tensor(struct device *device, const struct tensor *tensor,
                         cradle_report *report) {
    const struct tensor_record *record = device_record(device, tensor);
    if (!record->findings)
        return;
    FOR_EACH (finding, record->findings->findings)
        report_add(report, finding_copy(finding));
    report->waived_count += record->findings->waived_count;
}

bool device_is_by_launch(const struct device *device, const struct tensor *tensor) {
    return device_record(device, tensor)->by_launch;
}

/* The host's writes and unsanitized launches reach the sanitizer only at its next launch. */
const struct launch_map *device_blame(struct device *device, const struct tensor *tensor,
                                      const struct tensor_difference *difference,
                                      struct finding *finding) {
    const struct tensor_record *record = device_record(device, tensor);
    if (record->sanitizer_in_sync)
        return sanitizer_blame(device->sanitizer, difference, finding);
    if (record->by_launch || device->l1_unsanitized)
        finding_set_help(finding, "without --no-sanitize, Cradle looks for missing barriers and "
                                  "names the line that wrote the first wrong element");
    else if (tensor->memory != MEMORY_HOST)
        finding_add_note(finding, "no kernel wrote the first wrong element");
    return NULL;
}
