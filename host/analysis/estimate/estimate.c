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
    return estimate && !report->error && !estimate->missing && estimate->launches.count > 0
               ? estimate
               : NULL;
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

double estimate_link_peak(const struct estimate *estimate) {
    return estimate_bandwidth(estimate, board_timing(estimate->chip.board)->noc.flit_bytes, 1);
}

static bool lies_at(const struct chip *chip, unsigned node, unsigned noc, struct xy tile) {
    struct xy own = chip_physical_tile(chip, node, noc);
    return own.x == tile.x && own.y == tile.y;
}

char *estimate_tile_name(const struct chip *chip, unsigned noc, struct xy tile) {
    for (unsigned core = 0; core < chip->core_count; core++) {
        if (lies_at(chip, core, noc, tile))
            return g_strdup_printf("core (%u,%u)", core % chip->width, core / chip->width);
    }
    for (unsigned bank = 0; bank < chip->board->dram_bank_count; bank++) {
        if (lies_at(chip, NODE_FIRST_DRAM + bank, noc, tile))
            return g_strdup_printf("DRAM bank %u", bank);
    }
    return g_strdup_printf("tile (%u,%u)", tile.x, tile.y);
}

char *estimate_link_name(const struct chip *chip, struct link_place place) {
    g_autofree char *own = estimate_tile_name(chip, place.noc, place.tile);
    if (place.kind == LINK_INTO_TILE || place.kind == LINK_OUT_OF_TILE)
        return g_strdup_printf("NOC %u's link %s %s", place.noc,
                               place.kind == LINK_INTO_TILE ? "into" : "out of", own);
    g_autofree char *next = estimate_tile_name(
        chip, place.noc, torus_next_tile(board_timing(chip->board)->torus, place));
    return g_strdup_printf("NOC %u's link from %s to %s", place.noc, own, next);
}

char *estimate_line_name(struct origin origin) {
    g_autofree char *file = g_path_get_basename(origin.file ?: "");
    return origin.line ? g_strdup_printf("%s:%u", file, origin.line) : g_steal_pointer(&file);
}

char *estimate_duration(const struct estimate *estimate, uint64_t cycles) {
    double time = timing_nanoseconds(board_timing(estimate->chip.board), cycles) / 1000;
    bool is_long = time >= 1000;
    time /= is_long ? 1000 : 1;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, time < 10 ? "%.2f" : time < 100 ? "%.1f" : "%.0f", time);
    return g_strconcat(digits, is_long ? " ms" : " us", NULL);
}

static void launch_estimate_free(struct launch_estimate *launch) {
    FOR_EACH (risc, launch->riscs)
        list_clear(&risc.zones);
    FOR_EACH (suggestion, launch->suggestions)
        g_free(suggestion.change);
    list_clear(&launch->riscs);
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
