/* cradle_tensor_compare(): a case's comparison, and saving the launch behind a mismatch. */
#include <math.h>

#include "host/api/handles.h"
#include "host/base/text.h"
#include "host/case/outputs.h"
#include "host/case/save.h"
#include "host/device/undo.h"

static bool take_bound(const char *key, const double *given, double most, struct origin origin,
                       bool *is_given, double *bound, GError **error) {
    *is_given = given != NULL;
    *bound = given ? *given : 0;
    return (*bound >= 0 && *bound <= most && isfinite(*bound)) ||
           fail_at(error, origin, "%s: %g is not a number %s", key, *bound,
                   isinf(most) ? "of 0 or more" : "from 0 to 1");
}

static bool take_expectation(const struct cradle_expectation *given, const struct tensor *tensor,
                             struct npy *array, struct expectation *expected, GError **error) {
    const struct origin origin =
        given->file ? (struct origin){g_intern_string(given->file), given->line} : tensor->origin;
    const struct tensor_values padding = {.kind = given->padding ? VALUES_FILL : VALUES_NONE,
                                          .number = given->padding ? *given->padding : 0,
                                          .origin = origin};
    *expected = (struct expectation){
        {tensor, {.kind = VALUES_ARRAY, .array = array, .origin = origin}, padding},
        .padding = padding};
    struct tolerance *it = &expected->tolerance;
    return api_array(given->array, tensor, array, error) &&
           take_bound("atol", given->atol, INFINITY, origin, &it->has_atol, &it->atol, error) &&
           take_bound("rtol", given->rtol, INFINITY, origin, &it->has_rtol, &it->rtol, error) &&
           take_bound("pcc", given->pcc, 1, origin, &it->has_pcc, &it->pcc, error) &&
           contents_check(&expected->contents, error);
}

static char *save(struct device *device, const struct kept_launch *launch,
                  const struct expectation *expected, const char *folder, GError **error) {
    struct device *past = device_open_past(device, launch, error);
    if (!past)
        return NULL;
    char *path = case_save(past, launch->map->program, launch->waivers, expected, folder, error);
    device_close_past(past, launch);
    return path;
}

/* A case reports mismatches after all other errors. */
static void add_commands(struct finding *mismatch, const struct kept_launch *launch,
                         const char *path, bool has_write) {
    g_autoptr(GString) words = g_string_new(NULL);
    text_append_shell_word(words, path);
    for (unsigned i = 0; i < launch->flags->len; i++)
        text_append_shell_word(words, launch->flags->pdata[i]);
    finding_add_note(mismatch, "to repeat it: cradle run %s", words->str);
    if (has_write)
        finding_add_note(mismatch, "to stop at the write: cradle debug %s --finding %u", words->str,
                         launch->error_count + 1);
    else if (mismatch->places.count > 0)
        finding_add_note(mismatch, "that is the last launch to write the tensor, and an earlier "
                                   "one wrote the first wrong element");
}

/* A failure to save must not hide the mismatch, so it is only a note. */
static void save_writer(struct device *device, const struct expectation *expected,
                        const struct compared *compared, const char *folder,
                        cradle_report *report) {
    const struct tensor *tensor = expected->contents.tensor;
    const struct kept_launch *launch = device_last_writer(device, tensor);
    g_autoptr(GError) error = NULL;
    if (!launch && device_is_by_launch(device, tensor))
        finding_add_note(compared->mismatch,
                         "its launch is not saved: a device keeps the last %d launches that have a "
                         "folder to be saved in and run to their end, and %d MiB of what has "
                         "changed since",
                         UNDO_MOST_LAUNCHES, UNDO_MOST_MIB);
    if (!launch)
        return;
    report->saved_path = save(device, launch, expected, folder, &error);
    if (report->saved_path)
        add_commands(compared->mismatch, launch, report->saved_path,
                     compared->writer == launch->map);
    else
        finding_add_note(compared->mismatch, "its launch is not saved: %s", error->message);
}

cradle_report *cradle_tensor_compare(cradle_device *device, const cradle_tensor *tensor,
                                     const struct cradle_expectation *expectation,
                                     const char *save_folder) {
    cradle_report *report = report_new("");
    report->is_of_read = true;
    struct npy array;
    struct expectation expected;
    struct compared compared;
    device_check_tensor(device->device, api_tensor(tensor), report);
    if (take_expectation(expectation, api_tensor(tensor), &array, &expected, &report->error) &&
        outputs_compare(device->device, &expected, report, &compared, &report->error) &&
        compared.mismatch && save_folder)
        save_writer(device->device, &expected, &compared, save_folder, report);
    return report;
}
