/* Follows the first wrong byte of a mismatch back through the copies that brought it there. */
#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/wording.h"
#include "host/analysis/sanitize/wrong_value.h"

static void add_origin(struct finding *finding, const struct access *origin, uint32_t address,
                       bool is_placed) {
    const struct launch_map *map = origin->call_site->map;
    bool fetches = origin->action == ACTION_READ || origin->action == ACTION_WRITE ||
                   origin->action == ACTION_COPY;
    if (!is_placed) {
        g_autofree char *role = g_strdup_printf("this %s %s", action_noun(origin->action),
                                                fetches ? "fetched it" : "put it into L1");
        call_site_add_place(origin->call_site, finding, role);
    }
    if (!fetches)
        return;
    address = origin->from + (address - origin->from) % origin->size; /* it may stand for a loop */
    g_autofree char *name = address_name(map, origin->from_node, address);
    g_autofree char *node = node_name(map, origin->from_node);
    finding_add_note(finding, "the first wrong element comes from %s, in %s", name, node);
}

const struct launch_map *sanitizer_blame(struct sanitizer *sanitizer,
                                         const struct tensor_difference *difference,
                                         struct finding *finding) {
    const struct page_location byte = difference->first;
    const struct history *history;
    history_run(sanitizer, (struct range){byte.node, byte.address, 1}, &history);
    if (!history->writer) {
        finding_add_note(finding, "no kernel wrote the first wrong element");
        return NULL;
    }
    const struct access *writer =
        access_at(sanitizer, history->kernel_writer ? history->kernel_writer : history->writer);
    g_autofree char *role =
        g_strdup_printf("this %s last wrote the first wrong element", action_noun(writer->action));
    call_site_add_place(writer->call_site, finding, role);
    struct byte_origin origin = history_origin(sanitizer, history);
    const struct access *first = access_at(sanitizer, origin.access);
    add_origin(finding, first, byte.address + origin.shift, first == writer);
    if (lineage_of(sanitizer, first))
        wrong_value_explain(finding, lineage_of(sanitizer, first), difference->relative_error);
    finding->partly_placed = true;
    finding->program_index = writer->call_site->map->program_index;
    finding->agent = writer->call_site->agent;
    finding->event = writer->event;
    return writer->call_site->map;
}
