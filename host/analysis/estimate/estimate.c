#include "host/analysis/estimate/estimate.h"

const struct time_name TIME_NAMES[TIME_KINDS] = {
    [TIME_INSTRUCTIONS] = {"instructions", "instructions"},
    [TIME_TILES] = {"tiles", "tile work"},
    [TIME_ISSUE] = {"issue", "stalled issue"},
    [TIME_BARRIER] = {"barriers", "barrier"},
    [TIME_PAGES] = {"pages", "wait for pages"},
    [TIME_ROOM] = {"room", "wait for room"},
    [TIME_SIGNAL] = {"signals", "signal"},
    [TIME_THREADS] = {"threads", "wait for another thread"},
};

const char *const BOUND_NAMES[BOUND_KINDS] = {
    [BOUND_BANK] = "dram-bank",      [BOUND_LINK] = "link",
    [BOUND_ISSUE] = "issue",         [BOUND_INSTRUCTIONS] = "instructions",
    [BOUND_LATENCY] = "latency",     [BOUND_BUFFER] = "buffer",
    [BOUND_COMPUTE] = "compute",     [BOUND_STAND_IN] = "stand-in",
    [BOUND_TRANSFERS] = "transfers",
};

const struct estimate *report_estimate(const cradle_report *report) {
    const struct estimate *estimate = report_section(report, &ESTIMATE_SECTION);
    return estimate && !report->error && estimate_is_whole(estimate) ? estimate : NULL;
}

uint64_t estimate_cycles(const struct estimate *estimate) {
    uint64_t cycles = 0;
    FOR_EACH (launch, estimate->launches)
        cycles += launch->cycles;
    return cycles;
}

const struct launch_estimate *estimate_longest(const struct estimate *estimate) {
    const struct launch_estimate *longest = estimate->launches.items[0];
    FOR_EACH (launch, estimate->launches)
        longest = launch->cycles > longest->cycles ? launch : longest;
    return longest;
}

double estimate_bandwidth(const struct estimate *estimate, uint64_t bytes, uint64_t cycles) {
    return (double)bytes / timing_nanoseconds(board_timing(estimate->chip.board), MAX(cycles, 1));
}

double estimate_dram_peak(const struct estimate *estimate) {
    const struct board *board = estimate->chip.board;
    return board->dram_bank_count * (board_timing(board)->dram_bank_peak / 1000.0);
}

static void launch_estimate_free(struct launch_estimate *launch) {
    FOR_EACH (risc, launch->riscs)
        list_clear(&risc.zones);
    FOR_EACH (group, launch->groups) {
        list_clear(&group.members);
        list_clear(&group.zones);
    }
    FOR_EACH (suggestion, launch->suggestions)
        g_free(suggestion.change);
    list_clear(&launch->riscs);
    list_clear(&launch->groups);
    list_clear(&launch->suggestions);
    list_clear(&launch->links);
    list_clear(&launch->path);
    list_clear_with(&launch->caveats, g_free);
    g_free(launch->bound.text);
    g_free(launch);
}

static void free_section(void *estimate) {
    list_clear_with(&((struct estimate *)estimate)->launches, launch_estimate_free);
    g_free(estimate);
}

static void write_text(struct text_buffer *out, const void *estimate) {
    estimate_write(out, estimate);
}

static void add_json(json_t *report, const void *estimate) {
    estimate_add_json(report, estimate);
}

const struct section_class ESTIMATE_SECTION = {write_text, add_json, free_section};
