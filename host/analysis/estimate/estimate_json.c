/* The estimate as the report's `estimate`, and as more keys of its `riscs`. */
#include <math.h>

#include "host/analysis/estimate/estimate.h"
#include "host/base/json.h"

static json_t *zones_json(struct zone_estimate_list zones) {
    json_t *list = json_array();
    FOR_EACH (zone, zones)
        json_array_append_new(list,
                              json_pack("{s:o, s:I, s:I}", "name", json_of_text(zone.name), "count",
                                        (json_int_t)zone.count, "cycles", (json_int_t)zone.cycles));
    return list;
}

static json_t *risc_json(const struct estimate *estimate, const struct launch_estimate *launch,
                         const struct risc_estimate *risc) {
    struct xy core = chip_logical(&estimate->chip, risc->core);
    json_t *spent = json_object();
    for (unsigned kind = 0; kind < TIME_KINDS; kind++)
        json_object_set_new(spent, TIME_NAMES[kind].key,
                            json_integer((json_int_t)risc->spent[kind]));
    return json_pack("{s:[i,i], s:s, s:o, s:i, s:I, s:o, s:o}", "core", core.x, core.y, "risc",
                     risc_name(risc->risc), "kernel", json_of_text(risc->kernel_name), "program",
                     (int)launch->program, "cycles", (json_int_t)risc->cycles, "spent", spent,
                     "zones", zones_json(risc->zones));
}

static json_t *path_json(struct path_line_list path) {
    json_t *list = json_array();
    FOR_EACH (line, path)
        json_array_append_new(
            list, json_pack("{s:o, s:i, s:s, s:s, s:I}", "file", json_of_text(line.origin.file),
                            "line", (int)line.origin.line, "risc", risc_name(line.risc), "spent_on",
                            TIME_NAMES[line.kind].key, "cycles", (json_int_t)line.cycles));
    return list;
}

static json_t *suggestions_json(struct suggestion_list suggestions) {
    json_t *list = json_array();
    FOR_EACH (suggestion, suggestions)
        json_array_append_new(list,
                              json_pack("{s:o, s:I}", "change", json_of_text(suggestion.change),
                                        "cycles", (json_int_t)suggestion.cycles));
    return list;
}

static json_t *caveats_json(struct caveat_list caveats) {
    json_t *list = json_array();
    FOR_EACH (caveat, caveats)
        json_array_append_new(list, json_of_text(caveat));
    return list;
}

static json_t *time_json(const struct estimate *estimate, uint64_t cycles, struct bound bound) {
    double nanoseconds = timing_nanoseconds(board_timing(estimate->chip.board), cycles);
    return json_pack("{s:I, s:I, s:s, s:s, s:o}", "cycles", (json_int_t)cycles, "nanoseconds",
                     (json_int_t)llround(nanoseconds), "bound", bound.text, "bound_kind",
                     BOUND_NAMES[bound.kind], "bound_share", json_real(bound.share));
}

static json_t *launch_json(const struct estimate *estimate, const struct launch_estimate *launch) {
    json_t *entry = time_json(estimate, launch->cycles, launch->bound);
    double dram = estimate_bandwidth(estimate, launch->dram_bytes, launch->cycles);
    double l1 = estimate_bandwidth(estimate, launch->l1_bytes, launch->cycles);
    json_object_update_new(
        entry,
        json_pack("{s:i, s:o, s:o, s:o, s:o, s:o, s:o}", "program", (int)launch->program,
                  "dram_gb_per_second", json_real(dram), "dram_peak_gb_per_second",
                  json_real(estimate_dram_peak(estimate)), "l1_gb_per_second", json_real(l1),
                  "critical_path", path_json(launch->path), "suggestions",
                  suggestions_json(launch->suggestions), "caveats", caveats_json(launch->caveats)));
    return entry;
}

static char *key_of(const json_t *entry) {
    const json_t *core = json_object_get(entry, "core");
    return g_strdup_printf("%d %d %d %s",
                           (int)json_integer_value(json_object_get(entry, "program")),
                           (int)json_integer_value(json_array_get(core, 0)),
                           (int)json_integer_value(json_array_get(core, 1)),
                           json_string_value(json_object_get(entry, "risc")));
}

/* --stats may have made an entry for each already. */
static void add_riscs(json_t *list, const struct estimate *estimate) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < json_array_size(list); i++)
        g_hash_table_insert(known, key_of(json_array_get(list, i)), json_array_get(list, i));
    FOR_EACH (launch, estimate->launches) {
        FOR_EACH (risc, launch->riscs) {
            json_t *entry = risc_json(estimate, launch, &risc);
            g_autofree char *key = key_of(entry);
            json_t *of_stats = g_hash_table_lookup(known, key);
            of_stats ? json_object_update_new(of_stats, entry) : json_array_append_new(list, entry);
        }
    }
}

void estimate_add_json(json_t *report, const struct estimate *estimate) {
    if (!estimate_is_whole(estimate))
        return;
    json_t *whole =
        time_json(estimate, estimate_cycles(estimate), estimate_longest(estimate)->bound);
    json_t *programs = json_array();
    FOR_EACH (launch, estimate->launches)
        json_array_append_new(programs, launch_json(estimate, launch));
    json_object_set_new(whole, "programs", programs);
    json_object_set_new(report, "estimate", whole);
    add_riscs(json_object_get(report, "riscs"), estimate);
}
