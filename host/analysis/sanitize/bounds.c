#include "host/analysis/sanitize/bounds.h"

#include "abi/guest.h"
#include "host/base/text.h"

static const char *verb(enum effect effect) {
    return effect == EFFECT_READS ? "load" : "store";
}

/* `problem` follows "a load of 4 bytes". */
static struct finding *new_finding(enum finding_kind kind, const struct call_site *call_site,
                                   struct range range, enum effect effect, const char *problem) {
    g_autofree char *role = g_strdup_printf("the %s is here", verb(effect));
    struct finding *finding = finding_new(kind, "a %s of %u byte%s %s", verb(effect), range.size,
                                          text_plural(range.size), problem);
    call_site_add_place(call_site, finding, role);
    return finding;
}

static void submit(struct sanitizer *sanitizer, const struct call_site *call_site,
                   struct finding *finding, const char *help) {
    finding_set_help(finding, "%s", help);
    sanitizer_submit(sanitizer, finding, call_site, sanitizer->event);
}

static char *problem_at(const struct sanitizer *sanitizer, struct range range,
                        const char *problem) {
    g_autofree char *name = address_name(sanitizer->map, range.node, range.address);
    return g_strdup_printf("at %s %s", name, problem);
}

void bounds_report_misaligned(struct sanitizer *sanitizer, const struct call_site *call_site,
                              struct range range, enum effect effect) {
    if (!sanitizer_is_new_finding(sanitizer, KIND_MISALIGNED_ACCESS, call_site, call_site))
        return;
    g_autofree char *problem = problem_at(sanitizer, range, "is misaligned");
    submit(sanitizer, call_site,
           new_finding(KIND_MISALIGNED_ACCESS, call_site, range, effect, problem),
           "use narrower accesses up to the next boundary, or memcpy");
}

static bool is_buffer(const struct region *region) {
    return region->kind == REGION_CB || region->kind == REGION_TENSOR ||
           region->kind == REGION_SCRATCH || region->kind == REGION_SCRATCHPAD;
}

/* Buffers may nest. This is the one that reaches furthest from the address, or NULL. */
static const struct region *widest_buffer(const struct launch_map *map, struct range range) {
    const struct region_list regions = map->regions[range.node];
    const struct region *widest = NULL;
    for (unsigned i = 0; i < regions.count; i++) {
        const struct region *region = &regions.items[i];
        if (is_buffer(region) && region->start <= range.address && range.address < region->end &&
            (!widest || region->end > widest->end))
            widest = region;
    }
    return widest;
}

static char *describe_overrun(const struct launch_map *map, struct range range,
                              const struct region *region) {
    if (!is_buffer(region)) {
        g_autofree char *past = address_past_end(region, range.address);
        return g_strdup_printf("is %s", past);
    }
    g_autofree char *start = address_name(map, range.node, range.address);
    g_autofree char *whole = region_name(region);
    return g_strdup_printf("at %s runs past the end of %s", start, whole);
}

/* Appends how large the region's owner is, and returns the remedy. */
static const char *append_size(GString *problem, const struct region *region, unsigned node) {
    if (region->kind == REGION_CB || region->kind == REGION_PAST_CB) {
        g_string_append_printf(problem, ", which has %u bytes", region->cb->total_bytes);
        return "stay within the buffer, or give it a larger total_size";
    }
    if (region_is_of_scratchpad(region)) {
        g_string_append_printf(problem, ", which has %u bytes", region->scratchpad->bytes);
        return "stay within the scratchpad, or give it more bytes";
    }
    g_string_append_printf(problem, ", of which this core holds %u bytes",
                           region->kind == REGION_SCRATCH ? region->tensor->bank_bytes
                                                          : tensor_extent(region->tensor, node));
    return "touch only the part of the tensor that this core holds";
}

static void report_overrun(struct sanitizer *sanitizer, const struct call_site *call_site,
                           struct range range, enum effect effect, const struct region *region) {
    if (!sanitizer_is_new_finding(sanitizer, KIND_OUT_OF_BOUNDS, call_site, call_site))
        return;
    g_autofree char *how = describe_overrun(sanitizer->map, range, region);
    g_autoptr(GString) problem = g_string_new(how);
    const char *help = append_size(problem, region, range.node);
    submit(sanitizer, call_site,
           new_finding(KIND_OUT_OF_BOUNDS, call_site, range, effect, problem->str), help);
}

static bool is_past_local_ram(const struct call_site *call_site, uint32_t address) {
    return address_is_past_local_ram(
        address, agent_local_ram_bytes(call_site->map->chip, call_site_agent(call_site)));
}

void bounds_report_stray(struct sanitizer *sanitizer, const struct call_site *call_site,
                         struct range range, enum effect effect) {
    if (!sanitizer_is_new_finding(sanitizer, KIND_BAD_ACCESS, call_site, call_site))
        return;
    bool in_l1 = range.address < sanitizer->map->chip->board->l1_bytes;
    g_autofree char *problem =
        in_l1 ? problem_at(sanitizer, range, "is in the firmware's memory")
              : g_strdup_printf("at 0x%x is outside L1 and local RAM", range.address);
    struct finding *finding = new_finding(KIND_BAD_ACCESS, call_site, range, effect, problem);
    finding->fatal =
        !in_l1 && effect == EFFECT_WRITES && !is_past_local_ram(call_site, range.address);
    if (finding->fatal)
        finding_add_note(finding, "Cradle keeps its own data there, so the launch ends at once");
    submit(sanitizer, call_site, finding, "check where the pointer comes from");
}

/* It harms nothing in this launch, but on a card another program's tensor may lie there. */
static void report_unowned(struct sanitizer *sanitizer, const struct call_site *call_site,
                           struct range range) {
    if (call_site->left_bounds)
        return;
    g_autofree char *problem =
        problem_at(sanitizer, range, "is in none of the program's buffers and tensors");
    struct finding *finding =
        new_finding(KIND_OUT_OF_BOUNDS, call_site, range, EFFECT_WRITES, problem);
    finding->warning = true;
    finding_add_hint(finding, sanitizer->map, range.node, range.address);
    submit(sanitizer, call_site, finding,
           "check the index and its unit, or give the program a circular buffer for these bytes");
}

bool bounds_are_known_good(const struct sanitizer *sanitizer, struct call_site *call_site,
                           struct range range) {
    uint64_t end = (uint64_t)range.address + range.size;
    if (call_site->safe_start <= range.address && end <= call_site->safe_end)
        return true;
    const struct region *buffer = widest_buffer(sanitizer->map, range);
    if (!buffer || end > buffer->end)
        return false;
    call_site->safe_start = buffer->start;
    call_site->safe_end = buffer->end;
    return true;
}

static void check_l1(struct sanitizer *sanitizer, struct call_site *call_site, struct range range,
                     enum effect effect) {
    const struct launch_map *map = sanitizer->map;
    const struct region *buffer = widest_buffer(map, range);
    const struct region *region = buffer ?: launch_map_region_at(map, range.node, range.address);
    if (buffer || (region && region_is_guard(region)))
        report_overrun(sanitizer, call_site, range, effect, region);
    else if (effect != EFFECT_READS && range.address < map->chip->board->l1_writable_base)
        bounds_report_stray(sanitizer, call_site, range, effect);
    else if (effect != EFFECT_READS && !region)
        report_unowned(sanitizer, call_site, range);
    call_site->left_bounds |= !region || region_is_guard(region);
}

bool bounds_check(struct sanitizer *sanitizer, struct call_site *call_site, struct range range,
                  enum effect effect) {
    if (bounds_are_known_good(sanitizer, call_site, range))
        return true;
    uint32_t l1_bytes = sanitizer->map->chip->board->l1_bytes;
    if (range.address < l1_bytes)
        check_l1(sanitizer, call_site, range, effect);
    else if (is_cradles_own(range.address) || is_past_local_ram(call_site, range.address))
        bounds_report_stray(sanitizer, call_site, range, effect);
    return (uint64_t)range.address + range.size <= l1_bytes;
}
