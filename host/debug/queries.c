#include "host/debug/queries.h"

#include <stdlib.h>

#include "host/base/json.h"
#include "host/debug/phrases.h"
#include "host/debug/subject.h"

static bool take_news(const struct query *query, GError **error) {
    (void)error;
    g_string_assign(query->answer, query->control->news->str);
    g_string_truncate(query->control->news, 0);
    return true;
}

static bool set_watchers(const struct query *query, GError **error) {
    (void)error;
    bool *watchers = query->control->points.watchers;
    const json_t *threads = json_object_get(query->request, "threads");
    memset(watchers, 0, sizeof query->control->points.watchers);
    for (size_t i = 0; i < json_array_size(threads); i++) {
        json_int_t thread = json_integer_value(json_array_get(threads, i));
        if (thread >= 1 && thread <= query->scene->risc_count)
            watchers[thread - 1] = true;
    }
    return true;
}

static bool watch_noc(const struct query *query, GError **error) {
    GArray *watches = query->control->points.noc_watches;
    struct subject subject;
    if (!subject_find(query, true, &subject, error))
        return false;
    g_array_append_val(watches, subject.extent);
    g_autofree char *name =
        location_phrase(query->scene, subject.extent.node, subject.extent.address);
    g_string_printf(query->answer, "NOC watch %u: %u bytes from %s\n", watches->len,
                    subject.extent.bytes, name);
    return true;
}

static bool unwatch_noc(const struct query *query, GError **error) {
    (void)error;
    g_array_set_size(query->control->points.noc_watches, 0);
    return true;
}

static const struct {
    const char *name;
    bool (*answer)(const struct query *query, GError **error);
} VERBS[] = {
    {"cores", view_cores},         {"cbs", view_cbs},    {"semaphores", view_semaphores},
    {"transfers", view_transfers}, {"page", view_page},  {"news", take_news},
    {"watchers", set_watchers},    {"watch", watch_noc}, {"unwatch", unwatch_noc},
};

static json_t *describe(const struct scene *scene, bool show_hal) {
    json_t *riscs = json_array();
    for (unsigned risc = 0; risc < scene->risc_count; risc++) {
        const struct agent *agent = &scene->agents[risc];
        struct xy core = chip_logical(scene->chip, agent->core);
        const struct segment *code = &agent->image->code;
        json_array_append_new(
            riscs, json_pack("{s:i, s:[i,i], s:s, s:[I,I]}", "thread", risc + 1, "core", core.x,
                             core.y, "name", risc_name(agent->kernel->risc), "code",
                             (json_int_t)code->address, (json_int_t)code->address + code->size));
    }
    return json_pack("{s:o, s:b, s:o}", "riscs", riscs, "show_hal", show_hal, "library_folders",
                     texts_json(image_library_folders(scene->agents[0].image)));
}

static json_t *reply_to(struct control *control, bool show_hal, const json_t *request) {
    const struct scene *scene = control->target->scene;
    const char *verb = json_string_value(json_object_get(request, "verb"));
    json_int_t thread = json_integer_value(json_object_get(request, "thread"));
    if (g_strcmp0(verb, "describe") == 0)
        return describe(scene, show_hal);
    for (size_t i = 0; thread >= 1 && thread <= scene->risc_count && i < G_N_ELEMENTS(VERBS); i++) {
        if (g_strcmp0(verb, VERBS[i].name) != 0)
            continue;
        unsigned risc = (unsigned)thread - 1;
        g_autoptr(GString) answer = g_string_new("");
        g_autoptr(GError) error = NULL;
        const struct query query = {control, scene, risc, scene->agents[risc].core,
                                    request, answer};
        if (VERBS[i].answer(&query, &error))
            return json_pack("{s:o}", "text", text_json(answer->str));
        return json_pack("{s:o}", "error", text_json(error->message));
    }
    return json_pack("{s:s}", "error", "cradle does not know this request");
}

char *queries_answer(struct control *control, bool show_hal, const char *request) {
    json_t *parsed = json_loads(request, 0, NULL);
    json_t *reply = reply_to(control, show_hal, parsed);
    char *text = json_dumps(reply, JSON_COMPACT);
    json_decref(reply);
    json_decref(parsed);
    return text;
}
