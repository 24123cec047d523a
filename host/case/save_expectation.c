#include "host/case/save_expectation.h"

#include "host/base/output.h"
#include "host/model/tensor/convert.h"
#include "host/model/tensor/shape.h"

/* As text, since JSON has no infinity and no NaN. */
static void set_number(json_t *object, const char *key, bool is_given, double number) {
    g_autofree char *text = double_text(number);
    if (is_given)
        json_object_set_new(object, key, json_string(text));
}

static bool save_array(const struct npy *array, const char *path, GError **error) {
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    g_autoptr(GString) header = npy_header(array->type, &array->shape);
    fwrite(header->str, 1, header->len, output->stream);
    fwrite(array->data, array->type.bytes, shape_volume(&array->shape), output->stream);
    return output_commit(output, error);
}

bool expectation_save(const struct expectation *expected, const char *folder, json_t *tensors,
                      GError **error) {
    const struct tolerance *tolerance = &expected->tolerance;
    g_autofree char *name = g_strdup_printf("./%s.expected.npy", expected->contents.tensor->name);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    json_t *entry = json_object_get(tensors, expected->contents.tensor->name);
    json_t *expect = json_pack("{ss}", "file", name);
    set_number(expect, "atol", tolerance->has_atol, tolerance->atol);
    set_number(expect, "rtol", tolerance->has_rtol, tolerance->rtol);
    set_number(expect, "pcc", tolerance->has_pcc, tolerance->pcc);
    json_object_set_new(entry, "expect", expect);
    set_number(entry, "expect_padding", expected->padding.kind == VALUES_FILL,
               expected->padding.number);
    return save_array(expected->contents.elements.array, path, error);
}
