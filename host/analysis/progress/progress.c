#include "host/analysis/progress/progress.h"

#include "host/base/text.h"
#include "host/report/place.h"

struct line_count {
    struct origin line;
    unsigned riscs;
};

struct line_count_list LIST_OF(struct line_count);

static void count_at(struct line_count_list *counts, struct origin line) {
    for (struct line_count *count = counts->items; count != counts->items + counts->count;
         count++) {
        if (count->line.file == line.file && count->line.line == line.line) {
            count->riscs++;
            return;
        }
    }
    list_add(counts, (struct line_count){line, 1});
}

static int commonest_first(const void *left, const void *right) {
    const struct line_count *a = left, *b = right;
    return (int)b->riscs - (int)a->riscs;
}

static void append_line(GString *text, struct line_count count) {
    g_autofree char *name = g_path_get_basename(count.line.file);
    g_string_append_printf(text, ", %u at ", count.riscs);
    text_append_printable(text, name, strlen(name));
    if (count.line.line > 0)
        g_string_append_printf(text, ":%u", count.line.line);
}

static char *status_text(const struct launch_map *map, const struct progress_event *progress) {
    const uint32_t *sites = (const uint32_t *)(progress + 1);
    AUTO_LIST struct line_count_list counts = {0};
    unsigned not_started = 0;
    for (unsigned agent = 0; agent < map->risc_count; agent++) {
        not_started += sites[agent] == SITE_NOT_STARTED;
        if (sites[agent] == SITE_NOT_STARTED || sites[agent] == SITE_ENDED)
            continue;
        g_autoptr(Place) place = place_at_sites(map, agent, &sites[agent], 1, NULL);
        count_at(&counts, frame_origin(place_frame(place, 0)));
    }
    list_sort(&counts, commonest_first);

    GString *text = g_string_new(NULL);
    g_string_printf(text, "%uM instructions", progress->millions);
    FOR_EACH (count, counts)
        append_line(text, count);
    if (not_started > 0)
        g_string_append_printf(text, ", %u not started", not_started);
    if (progress->riscs_done > 0)
        g_string_append_printf(text, ", %u done", progress->riscs_done);
    return g_string_free(text, false);
}

static void on_heartbeat(void *context, const struct event *event, uint64_t index) {
    (void)index;
    const struct progress_analysis *analysis = context;
    const cradle_options *options = analysis->options;
    const struct progress_event *progress = (const struct progress_event *)event;
    if (options->on_progress)
        options->on_progress(progress->riscs_done, analysis->map->risc_count, progress->millions,
                             options->progress_context);
    if (options->on_status && progress->has_sites) {
        g_autofree char *status = status_text(analysis->map, progress);
        options->on_status(status, options->status_context);
    }
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    struct progress_analysis *analysis = context;
    analysis->map = map;
    launch_request_listen(request,
                          (struct listener){EVENT_BIT(EVENT_PROGRESS), on_heartbeat, analysis});
    return true;
}

struct observer progress_observer(struct progress_analysis *analysis) {
    return (struct observer){begin, NULL, analysis};
}
