/* Builds findings, and joins those that tell of the same fault. */
#include "host/report/finding.h"

#include <string.h>

#define FORMAT_INTO(text, format)                                                                  \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *formatted = g_strdup_vprintf(format, arguments);                                     \
        va_end(arguments);                                                                         \
        g_free(text);                                                                              \
        (text) = formatted;                                                                        \
    } while (0)

struct finding *finding_new(enum finding_kind kind, const char *format, ...) {
    struct finding *finding = g_new0(struct finding, 1);
    finding->kind = kind;
    finding->places = g_ptr_array_new_with_free_func((GDestroyNotify)place_free);
    finding->notes = g_ptr_array_new_with_free_func(g_free);
    finding->agent = NO_AGENT;
    finding->event = NO_EVENT;
    FORMAT_INTO(finding->message, format);
    return finding;
}

void finding_free(struct finding *finding) {
    g_ptr_array_unref(finding->places);
    g_ptr_array_unref(finding->notes);
    g_free(finding->message);
    g_free(finding->help);
    g_free(finding);
}

void finding_set_message(struct finding *finding, const char *format, ...) {
    FORMAT_INTO(finding->message, format);
}

void finding_set_help(struct finding *finding, const char *format, ...) {
    FORMAT_INTO(finding->help, format);
}

void finding_add_note(struct finding *finding, const char *format, ...) {
    char *note = NULL;
    FORMAT_INTO(note, format);
    g_ptr_array_add(finding->notes, note);
}

void finding_add_hint(struct finding *finding, const struct launch_map *map, unsigned node,
                      uint32_t address) {
    char *hint = address_hint(map, node, address);
    if (hint)
        g_ptr_array_add(finding->notes, hint);
}

void finding_take_place(struct finding *finding, const struct launch_map *map, unsigned agent,
                        struct place *place) {
    if (finding->agent == NO_AGENT) {
        finding->program_index = map->program_index;
        finding->agent = agent;
    }
    g_ptr_array_add(finding->places, place);
}

void finding_add_place(struct finding *finding, const struct launch_map *map, unsigned agent,
                       const uint32_t *sites, size_t site_count, const char *role) {
    finding_take_place(finding, map, agent, place_at_sites(map, agent, sites, site_count, role));
}

static gboolean same_lines(const void *place, const void *other) {
    return place_same_lines(place, other);
}

static bool has_every_line_of(const struct finding *finding, const struct finding *other) {
    for (unsigned i = 0; i < other->places->len; i++) {
        if (!g_ptr_array_find_with_equal_func(finding->places, other->places->pdata[i], same_lines,
                                              NULL))
            return false;
    }
    return true;
}

bool finding_repeats(const struct finding *finding, const struct finding *other) {
    return finding->kind == other->kind && finding->warning == other->warning &&
           finding->places->len > 0 && has_every_line_of(finding, other) &&
           has_every_line_of(other, finding);
}

/* A line may race with itself on another core, so each place is paired off only once. */
static struct place *take_counterpart(GPtrArray *candidates, const struct place *place) {
    for (unsigned i = 0; i < candidates->len; i++) {
        const struct place *candidate = candidates->pdata[i];
        if (candidate->risc == place->risc && place_same_lines(candidate, place))
            return g_ptr_array_steal_index(candidates, i);
    }
    return NULL;
}

void finding_absorb(struct finding *finding, struct finding *other) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_ptr_array_extend(candidates, finding->places, NULL, NULL);
    while (other->places->len > 0) {
        g_autoptr(Place) place = g_ptr_array_steal_index(other->places, 0);
        struct place *counterpart = take_counterpart(candidates, place);
        if (counterpart)
            place_add_cores(counterpart, place);
        else
            g_ptr_array_add(finding->places, g_steal_pointer(&place));
    }
    finding->varies |= other->varies || strcmp(finding->message, other->message) != 0;
    finding->fatal |= other->fatal;
    finding_free(other);
}
