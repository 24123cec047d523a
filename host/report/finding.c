/* Builds findings, and merges those that report the same fault. */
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
    finding->notes = g_ptr_array_new_with_free_func(g_free);
    finding->agent = NO_AGENT;
    finding->event = NO_EVENT;
    FORMAT_INTO(finding->message, format);
    return finding;
}

struct finding *finding_copy(const struct finding *finding) {
    struct finding *copy = g_memdup2(finding, sizeof *finding);
    copy->message = g_strdup(finding->message);
    copy->help = g_strdup(finding->help);
    copy->notes = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < finding->notes->len; i++)
        g_ptr_array_add(copy->notes, g_strdup(finding->notes->pdata[i]));
    copy->places = (struct place_list){0};
    FOR_EACH (place, finding->places)
        list_add(&copy->places, place_copy(place));
    return copy;
}

void finding_free(struct finding *finding) {
    list_clear_with(&finding->places, place_free);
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
    char *hints[] = {address_hint(map, node, address), address_sharers(map, node, address)};
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
        if (hints[i])
            g_ptr_array_add(finding->notes, hints[i]);
    }
}

void finding_take_place(struct finding *finding, const struct launch_map *map, unsigned agent,
                        struct place *place) {
    if (finding->agent == NO_AGENT) {
        finding->program_index = map->program_index;
        finding->agent = agent;
    }
    list_add(&finding->places, place);
}

void finding_add_place(struct finding *finding, const struct launch_map *map, unsigned agent,
                       const uint32_t *sites, size_t site_count, const char *role) {
    finding_take_place(finding, map, agent, place_at_sites(map, agent, sites, site_count, role));
}

static bool has_lines_of(const struct finding *finding, const struct place *wanted) {
    FOR_EACH (place, finding->places) {
        if (place_same_lines(place, wanted))
            return true;
    }
    return false;
}

static bool has_every_line_of(const struct finding *finding, const struct finding *other) {
    FOR_EACH (place, other->places) {
        if (!has_lines_of(finding, place))
            return false;
    }
    return true;
}

bool finding_repeats(const struct finding *finding, const struct finding *other) {
    return finding->kind == other->kind && finding->warning == other->warning &&
           finding->places.count > 0 && has_every_line_of(finding, other) &&
           has_every_line_of(other, finding);
}

guint finding_hash(const struct finding *finding) {
    guint least = G_MAXUINT, greatest = 0;
    FOR_EACH (place, finding->places) {
        least = MIN(least, place_hash_lines(place));
        greatest = MAX(greatest, place_hash_lines(place));
    }
    return (least * 31 + greatest) * 31 + finding->kind;
}

/* A line may race with itself on another core, so each place is paired off only once. */
static struct place *take_counterpart(struct place_list *candidates, const struct place *place) {
    for (unsigned i = 0; i < candidates->count; i++) {
        struct place *candidate = candidates->items[i];
        if (candidate->risc == place->risc && place_same_lines(candidate, place)) {
            list_remove(candidates, i);
            return candidate;
        }
    }
    return NULL;
}

void finding_merge(struct finding *finding, struct finding *other) {
    AUTO_LIST struct place_list candidates = {0};
    FOR_EACH (place, finding->places)
        list_add(&candidates, place);
    FOR_EACH (place, other->places) {
        struct place *counterpart = take_counterpart(&candidates, place);
        if (counterpart) {
            place_add_cores(counterpart, place);
            place_free(place);
        } else {
            list_add(&finding->places, place);
        }
    }
    list_clear(&other->places);
    finding->varies |= other->varies || strcmp(finding->message, other->message) != 0;
    finding->fatal |= other->fatal;
    finding_free(other);
}
