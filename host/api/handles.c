#include "host/api/handles.h"

#include "host/model/chip/cores.h"

bool api_succeeded(GError **cause, struct cradle_error *error) {
    if (!*cause)
        return true;
    *error = (struct cradle_error){error_status(*cause), g_strdup((*cause)->message)};
    g_clear_error(cause);
    return false;
}

bool api_word(const char *word, const char *const *known, const char *what, struct origin origin,
              unsigned *position, GError **error) {
    for (*position = 0; word && known[*position]; ++*position) {
        if (g_ascii_strcasecmp(word, known[*position]) == 0)
            return true;
    }
    return fail_unknown_word(error, origin, what, word ?: "", known);
}

bool api_format(const char *word, struct origin origin, enum data_format *format, GError **error) {
    return (word && format_find(word, format)) ||
           fail_unknown_word(error, origin, "data format", word ?: "", format_names());
}

bool api_cores(struct cradle_cores given, const struct chip *chip, struct xy grid,
               struct origin origin, struct core_list *cores, GError **error) {
    const struct range_source source = {origin, "core_ranges", chip->board, NULL};
    cores->count = 0;
    for (uint32_t i = 0; i < given.count; i++) {
        if (!core_list_add_range(cores, given.ranges[i], grid, given.col_major, source, error))
            return false;
    }
    return cores->count > 0 || fail_at(error, origin, "core_ranges: the list is empty");
}
