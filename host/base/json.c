#include "host/base/json.h"

#include "host/base/output.h"

json_t *json_of_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *json_of_texts(const GPtrArray *texts) {
    json_t *list = json_array();
    for (unsigned i = 0; i < texts->len; i++)
        json_array_append_new(list, json_of_text(texts->pdata[i]));
    return list;
}

char *json_text(json_t *root) {
    g_autofree char *text = json_dumps(root, JSON_INDENT(1)); /* GLib frees with free() */
    json_decref(root);
    return g_strconcat(text, "\n", NULL);
}

bool json_write(const char *path, json_t *root, GError **error) {
    g_autofree char *text = json_text(root);
    return output_write(path, text, strlen(text), error);
}
