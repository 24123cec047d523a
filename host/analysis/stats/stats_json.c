/* The figures as the report's `riscs`. docs/measuring.md has the format. */
#include "host/analysis/stats/stats.h"
#include "host/base/json.h"

static json_t *core_json(const struct chip *chip, unsigned core) {
    struct xy logical = chip_logical(chip, core);
    return json_pack("[i,i]", logical.x, logical.y);
}

static void set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void set_flow(json_t *object, enum flow_kind kind, struct flow flow) {
    set_count(object, FLOW_NAMES[kind].transfers, flow.transfers);
    if (FLOW_NAMES[kind].bytes)
        set_count(object, FLOW_NAMES[kind].bytes, flow.bytes);
}

static json_t *traffic_json(const struct chip *chip, struct node_traffic_list traffic) {
    json_t *list = json_array();
    FOR_EACH (peer, traffic) {
        json_t *entry = json_pack("{s:i}", "noc", (int)peer.noc);
        if (node_is_core(peer.node))
            json_object_set_new(entry, "l1", core_json(chip, peer.node));
        else
            set_count(entry, "dram_bank", peer.node - NODE_FIRST_DRAM);
        for (unsigned kind = 0; kind < FLOW_KINDS; kind++)
            set_flow(entry, kind, peer.flows[kind]);
        json_array_append_new(list, entry);
    }
    return list;
}

static json_t *tiles_json(const uint64_t tiles[WORK_KINDS]) {
    json_t *counts = json_object();
    for (unsigned i = 0; i < WORK_KINDS; i++)
        set_count(counts, work_name(WORK_ORDER[i]), tiles[WORK_ORDER[i]]);
    return counts;
}

static json_t *risc_json(const struct chip *chip, const struct kernel_stats *kernel,
                         const struct risc_stats *risc) {
    json_t *entry = json_pack("{s:o, s:s, s:o, s:i, s:b}", "core", core_json(chip, risc->core),
                              "risc", risc_name(kernel->risc), "kernel", json_of_text(kernel->name),
                              "program", (int)kernel->program, "finished", risc->finished);
    set_count(entry, "instructions", risc->instructions);
    set_count(entry, "stack_bytes", risc->stack_bytes);
    set_count(entry, "code_bytes", kernel->code_bytes);
    for (unsigned kind = 0; kind < FLOW_KINDS; kind++)
        set_flow(entry, kind, flow_on_all_nocs(risc->flows, kind));
    json_object_set_new(entry, "traffic", traffic_json(chip, risc->traffic));
    if (risc_is_trisc(kernel->risc))
        json_object_set_new(entry, "tiles", tiles_json(risc->tiles));
    return entry;
}

json_t *stats_json(const struct stats *stats) {
    json_t *list = json_array();
    FOR_EACH (kernel, stats->kernels) {
        FOR_EACH (risc, kernel->riscs)
            json_array_append_new(list, risc_json(&stats->chip, kernel, &risc));
    }
    return list;
}
