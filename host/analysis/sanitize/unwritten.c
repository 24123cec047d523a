#include "host/analysis/sanitize/unwritten.h"

#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/site_uses.h"
#include "host/analysis/sanitize/wording.h"
#include "host/base/text.h"
#include "host/launch/config.h"
#include "host/report/consequences.h"

static bool is_written_by_host(const struct region *region) {
    return region->kind == REGION_SEMAPHORE || region->kind == REGION_ARGS ||
           region->kind == REGION_COMMON_ARGS || region->kind == REGION_ZEROS;
}

void unwritten_mark_host_writes(struct sanitizer *sanitizer) {
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        FOR_EACH (region, sanitizer->map->regions[node]) {
            struct range range = {node, region.start, region.end - region.start};
            if (is_written_by_host(&region))
                history_reset(sanitizer, range, CONTENT_WRITTEN);
        }
    }
}

/* The push that handed those bytes over, if they lie in a circular buffer. */
static void add_push_place(struct sanitizer *sanitizer, struct finding *finding,
                           struct range range) {
    for (unsigned i = 0; i < sanitizer->map->agent_count; i++) {
        const struct handover *push =
            handover_of_buffer(&sanitizer->threads[i], range, ACTION_CB_PUSH, 0);
        if (push) {
            call_site_add_place(push->call_site, finding,
                                "the page is pushed here with those bytes unwritten");
            return;
        }
    }
}

/* A pack is the first to move such bytes only if it adds to them. */
static const char *remedy(const struct sanitizer *sanitizer, const struct history *history) {
    if (history->content == CONTENT_PADDING)
        return "leave the padding out, or give the tensor a `padding` value in the case";
    if (history->first_copy && access_at(sanitizer, history->first_copy)->action == ACTION_PACK)
        return "the packer adds to its page: call pack_reconfig_l1_acc(0) before the first pack "
               "of each sum";
    return "fill those bytes first, or use only the ones that were written";
}

/* Says where the byte at `range` came from, and how to give it a value. */
static void explain(struct sanitizer *sanitizer, struct finding *finding, struct range range,
                    const struct history *history) {
    const struct launch_map *map = sanitizer->map;
    if (history->first_copy) {
        const struct access *first_copy = access_at(sanitizer, history->first_copy);
        finding->shows[1] = call_site_reads_early(first_copy->call_site);
        bool direct = history->first_copy == history->writer;
        range = range_after(access_source(first_copy), direct ? range.address - first_copy->to : 0);
        map = first_copy->call_site->map;
        g_autofree char *name = address_name(map, range.node, range.address);
        finding_add_note(finding,
                         direct ? "they come from %s" : "they are among the bytes copied from %s",
                         name);
        if (!direct)
            call_site_add_place(first_copy->call_site, finding, "they are first copied here");
    }
    finding_add_hint(finding, map, range.node, range.address);
    if (map == sanitizer->map)
        add_push_place(sanitizer, finding, range);
    finding_set_help(finding, "%s", remedy(sanitizer, history));
}

static const char *describe(const struct history *history) {
    return history->content == CONTENT_PADDING ? "padding that has no value"
                                               : "bytes that nothing has written";
}

static bool is_in_argument_list(const struct call_site *call_site, uint32_t address) {
    const struct agent *agent = call_site_agent(call_site);
    if (!agent->kernel)
        return false;
    struct config_arg_layout args = config_args(call_site->map->chip->board, agent);
    return address >= args.own_start && address < args.end;
}

/* A pointer can walk past a list of arguments unchecked. */
static struct finding *past_arguments(const struct call_site *call_site, uint32_t address) {
    struct config_arg_layout args =
        config_args(call_site->map->chip->board, call_site_agent(call_site));
    bool common = address >= args.common_start;
    uint32_t offset = address - (common ? args.common_start : args.own_start);
    unsigned count = (common ? args.common : args.own).count;
    struct finding *finding = finding_new(
        KIND_ARG_RANGE,
        "%sruntime argument %u is loaded through a pointer, but the list has %u argument%s",
        common ? "common " : "", offset / WORD_BYTES, count, text_plural(count));
    call_site_add_place(call_site, finding, "the load is here");
    finding_set_help(finding, "add it to %sruntime_args, or stop at the end of the list",
                     common ? "common_" : "");
    return finding;
}

static struct finding *unwritten_load(struct sanitizer *sanitizer,
                                      const struct call_site *call_site, unsigned node,
                                      struct history_gaps gaps) {
    g_autofree char *name = address_name(sanitizer->map, node, gaps.address);
    struct finding *finding =
        finding_new(KIND_UNINITIALIZED, "a load from %s gets %s", name, describe(gaps.history));
    call_site_add_place(call_site, finding, "the load is here");
    finding->brings_about[0] = condition_poisoned_value(call_site_agent(call_site));
    finding->shows[0] = call_site_reads_early(call_site);
    if (gaps.history->writer)
        call_site_add_place(access_at(sanitizer, gaps.history->writer)->call_site, finding,
                            "they are copied here");
    explain(sanitizer, finding, (struct range){node, gaps.address, 1}, gaps.history);
    return finding;
}

static void report_load(struct sanitizer *sanitizer, const struct call_site *call_site,
                        unsigned node, struct history_gaps gaps) {
    /* A waiver at one line that copies such bytes must not hide another. */
    const struct call_site *writer =
        gaps.history->writer ? access_at(sanitizer, gaps.history->writer)->call_site : call_site;
    if (!sanitizer_is_new_finding(sanitizer, KIND_UNINITIALIZED, call_site, writer))
        return;
    struct finding *finding = is_in_argument_list(call_site, gaps.address)
                                  ? past_arguments(call_site, gaps.address)
                                  : unwritten_load(sanitizer, call_site, node, gaps);
    sanitizer_submit(sanitizer, finding, call_site, sanitizer->event);
}

void unwritten_check_load(struct sanitizer *sanitizer, const struct call_site *call_site,
                          struct range range) {
    struct history_gaps gaps = history_gaps(sanitizer, range);
    if (gaps.history)
        report_load(sanitizer, call_site, range.node, gaps);
}

/* A load whose value nothing reads is there for its own sake, and so is taken to use it. */
static bool has_effect(unsigned uses) {
    return uses & (USE_IS_TESTED | USE_ESCAPES) || !(uses & USE_IS_READ);
}

bool unwritten_load_matters(struct sanitizer *sanitizer, struct call_site *call_site,
                            uint32_t address) {
    const struct load_uses *uses = call_site_load_uses(&sanitizer->call_sites, call_site);
    return (has_effect(uses->whole) && !uses->precedes_fill) ||
           is_in_argument_list(call_site, address);
}

/* Beside a tensor's elements, a value may take in some of its padding. */
static void check_value(struct sanitizer *sanitizer, const struct call_site *call_site,
                        struct range range, const struct load_uses *uses) {
    struct history_gaps gaps = history_gaps(sanitizer, range);
    if (gaps.size == range.size) {
        report_load(sanitizer, call_site, range.node, gaps);
        return;
    }
    for (unsigned i = 0; gaps.history && i < range.size; i++) {
        struct history_gaps byte =
            history_gaps(sanitizer, (struct range){range.node, range.address + i, 1});
        if (byte.history && byte.history->content != CONTENT_PADDING && has_effect(uses->bytes[i]))
            report_load(sanitizer, call_site, range.node, byte);
    }
}

void unwritten_check_values(struct sanitizer *sanitizer, struct call_site *call_site,
                            struct range range) {
    if (!history_gaps(sanitizer, range).history ||
        !unwritten_load_matters(sanitizer, call_site, range.address))
        return;
    const struct load_uses *uses = call_site_load_uses(&sanitizer->call_sites, call_site);
    for (uint32_t at = 0; at < range.size; at += uses->size) {
        const struct range value = {range.node, range.address + at,
                                    MIN(uses->size, range.size - at)};
        check_value(sanitizer, call_site, value, uses);
    }
}

void unwritten_check_block(struct sanitizer *sanitizer, const struct call_site *call_site,
                           struct range range) {
    struct history_gaps gaps = history_gaps(sanitizer, range);
    if (gaps.history && gaps.size == range.size)
        report_load(sanitizer, call_site, range.node, gaps);
}

static void report_element(struct sanitizer *sanitizer, struct range byte,
                           const struct history *history) {
    const struct access *writer = access_at(sanitizer, history->writer);
    const struct access *first_copy = access_at(sanitizer, history->first_copy);
    if (!sanitizer_is_new_finding(sanitizer, KIND_UNINITIALIZED, writer->call_site,
                                  first_copy->call_site))
        return;
    g_autofree char *name = address_name(writer->call_site->map, byte.node, byte.address);
    struct finding *finding = finding_new(KIND_UNINITIALIZED, "a %s fills %s with %s",
                                          action_noun(writer->action), name, describe(history));
    access_add_place(finding, writer);
    explain(sanitizer, finding, byte, history);
    sanitizer_submit(sanitizer, finding, writer->call_site, writer->event);
}

static void check_page(struct sanitizer *sanitizer, const struct tensor *tensor, uint32_t page) {
    const struct range whole = range_of_page(tensor, page);
    struct range rest = whole;
    for (uint32_t size, first; history_skip_written(sanitizer, &rest);
         rest = range_after(rest, size)) {
        const struct history *history;
        size = history_run(sanitizer, rest, &history);
        if (history->first_copy &&
            tensor_first_logical_byte(tensor, page, rest.address - whole.address, size, &first))
            report_element(sanitizer, range_after(whole, first), history);
    }
}

static bool has_gaps(const struct sanitizer *sanitizer, const struct tensor *tensor) {
    for (unsigned bank = 0; bank < tensor->distribution.banks.count; bank++) {
        struct range extent = range_of_bank(tensor, bank);
        if (history_skip_written(sanitizer, &extent))
            return true;
    }
    return false;
}

/* A tensor that is read again has its findings again. */
void sanitizer_check_tensor(struct sanitizer *sanitizer, const struct tensor *tensor,
                            cradle_report *report) {
    sanitizer->report = report;
    g_hash_table_remove_all(sanitizer->reported);
    if (!has_gaps(sanitizer, tensor))
        return;
    for (uint32_t page = 0; page < tensor->page_count; page++)
        check_page(sanitizer, tensor, page);
}
