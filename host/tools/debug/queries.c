#include "host/tools/debug/queries.h"

#include <stdlib.h>

#include "host/base/json.h"
#include "host/tools/debug/describe.h"
#include "host/tools/debug/memory_ref.h"
#include "host/tools/debug/symbol_files.h"

static bool take_stop_message(const struct debug_query *query, GError **error) {
    (void)error;
    g_string_assign(query->answer, query->control->stop_message->str);
    g_string_truncate(query->control->stop_message, 0);
    return true;
}

static bool set_watchers(const struct debug_query *query, GError **error) {
    (void)error;
    bool *watchers = query->control->points.watchers;
    const json_t *threads = json_object_get(query->request, "threads");
    memset(watchers, 0, sizeof query->control->points.watchers);
    for (size_t i = 0; i < json_array_size(threads); i++) {
        unsigned risc = gdb_thread_risc(query->map, json_integer_value(json_array_get(threads, i)));
        if (risc != NO_RISC)
            watchers[risc] = true;
    }
    return true;
}

static bool watch_noc(const struct debug_query *query, GError **error) {
    struct node_range_list *watches = &query->control->points.noc_watches;
    struct memory_ref ref;
    if (!memory_ref_find(query, true, &ref, error))
        return false;
    list_add(watches, ref.extent);
    g_autofree char *name = describe_location(query->map, ref.extent.node, ref.extent.address);
    g_string_printf(query->answer, "NOC watch %u: %u bytes from %s\n", watches->count,
                    ref.extent.bytes, name);
    return true;
}

static bool unwatch_noc(const struct debug_query *query, GError **error) {
    (void)error;
    query->control->points.noc_watches.count = 0;
    return true;
}

static const struct {
    const char *name;
    bool (*answer)(const struct debug_query *query, GError **error);
} VERBS[] = {
    {"cores", view_cores},         {"cbs", view_cbs},    {"semaphores", view_semaphores},
    {"transfers", view_transfers}, {"page", view_page},  {"stop_message", take_stop_message},
    {"watchers", set_watchers},    {"watch", watch_noc}, {"unwatch", unwatch_noc},
    {"queues", view_queues},       {"dst", view_dst},
};

static json_t *describe(const struct server *server) {
    const struct launch_map *map = server->control->target->map;
    const struct symbol_file *program = &server->symbol_files.items[0];
    json_t *riscs = json_array();
    for (unsigned risc = 0; risc < map->risc_count; risc++) {
        const struct agent *agent = &map->agents[risc];
        struct xy core = chip_logical(map->chip, agent->core);
        const struct segment *code = &agent->image->code;
        json_array_append_new(
            riscs, json_pack("{s:i, s:[i,i], s:s, s:[I,I]}", "thread", gdb_thread_of(risc), "core",
                             core.x, core.y, "name", risc_name(agent->kernel->risc), "code",
                             (json_int_t)code->address, (json_int_t)code->address + code->size));
    }
    return json_pack("{s:o, s:s, s:b, s:o}", "riscs", riscs, "program", program->path, "show_hal",
                     server->show_hal, "library_folders",
                     json_of_texts(image_library_folders(map->agents[0].image)));
}

static void add_callers(json_t *callers, const struct image *image, const char *function) {
    AUTO_LIST struct word_list addresses = image_inlined_calls(image, function);
    for (unsigned i = 0; i < addresses.count; i++) {
        AUTO_LIST struct frame_list frames = {0};
        image_frames_at(image, addresses.items[i], &frames);
        const struct frame *frame = frames.items;
        if (frames.count > 0)
            json_array_append_new(callers,
                                  json_pack("[o,i]", json_of_text(frame->file), frame->line));
    }
}

/* The lines of the user's that call a function which gdb is not shown. */
static json_t *find_callers(struct symbol_file_list symbol_files, const json_t *request) {
    const char *function = json_string_value(json_object_get(request, "function"));
    json_t *callers = json_array();
    for (unsigned i = 0; function && i < symbol_files.count; i++)
        add_callers(callers, symbol_files.items[i].image, function);
    return json_pack("{s:o}", "callers", callers);
}

static json_t *reply_to(const struct server *server, const json_t *request) {
    struct control *control = server->control;
    const struct launch_map *map = control->target->map;
    const char *verb = json_string_value(json_object_get(request, "verb"));
    unsigned risc = gdb_thread_risc(map, json_integer_value(json_object_get(request, "thread")));
    if (g_strcmp0(verb, "describe") == 0)
        return describe(server);
    if (g_strcmp0(verb, "callers") == 0)
        return find_callers(server->symbol_files, request);
    for (size_t i = 0; risc != NO_RISC && i < G_N_ELEMENTS(VERBS); i++) {
        if (g_strcmp0(verb, VERBS[i].name) != 0)
            continue;
        g_autoptr(GString) answer = g_string_new("");
        g_autoptr(GError) error = NULL;
        const struct debug_query query = {control, map,   risc, map->agents[risc].core,
                                          request, answer};
        if (VERBS[i].answer(&query, &error))
            return json_pack("{s:o}", "text", json_of_text(answer->str));
        return json_pack("{s:o}", "error", json_of_text(error->message));
    }
    return json_pack("{s:s}", "error", "cradle does not know this request");
}

char *queries_answer(const struct server *server, const char *request) {
    json_t *parsed = json_loads(request, 0, NULL);
    json_t *reply = reply_to(server, parsed);
    char *text = json_dumps(reply, JSON_COMPACT);
    json_decref(reply);
    json_decref(parsed);
    return text;
}
