#include "host/base/json.h"

#include "host/base/files.h"

json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *texts_json(const GPtrArray *texts) {
    json_t *list = json_array();
    for (unsigned i = 0; i < texts->len; i++)
        json_array_append_new(list, text_json(texts->pdata[i]));
    return list;
}

bool json_write(const char *path, json_t *root, GError **error) {
    g_autoptr(Output) output = output_open(path, error);
    if (output) {
        json_dumpf(root, output->stream, JSON_INDENT(1));
        fputc('\n', output->stream);
    }
    json_decref(root);
    return output && output_commit(output, error);
}
