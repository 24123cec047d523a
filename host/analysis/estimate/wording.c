#include "host/analysis/estimate/wording.h"

#include "host/base/text_table.h"
#include "host/model/chip/cores.h"

static bool lies_at(const struct chip *chip, unsigned node, unsigned noc, struct xy tile) {
    struct xy own = chip_physical_tile(chip, node, noc);
    return own.x == tile.x && own.y == tile.y;
}

/* "core (1,2)", "DRAM bank 3", or for a tile that is neither on that NOC, "tile (8,0)". */
static char *tile_name(const struct chip *chip, unsigned noc, struct xy tile) {
    for (unsigned core = 0; core < chip->core_count; core++) {
        if (lies_at(chip, core, noc, tile))
            return g_strdup_printf("core (%u,%u)", CORE_XY(chip, core));
    }
    for (unsigned bank = 0; bank < chip->board->dram_bank_count; bank++) {
        if (lies_at(chip, NODE_FIRST_DRAM + bank, noc, tile))
            return g_strdup_printf("DRAM bank %u", bank);
    }
    return g_strdup_printf("tile (%u,%u)", tile.x, tile.y);
}

char *estimate_link_name(const struct chip *chip, struct link_place place) {
    g_autofree char *own = tile_name(chip, place.noc, place.tile);
    if (link_is_port(place))
        return g_strdup_printf("NOC %u's link %s %s", place.noc,
                               place.kind == LINK_INTO_TILE ? "into" : "out of", own);
    g_autofree char *next =
        tile_name(chip, place.noc, torus_next_tile(board_timing(chip->board)->torus, place));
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

char *estimate_buffers_name(uint64_t indices) {
    GString *name = g_string_new(indices & (indices - 1) ? "CBs " : "CB ");
    for (; indices; indices &= indices - 1) {
        int left = __builtin_popcountll(indices) - 1;
        const char *separator = left == 1 ? " and " : ", ";
        g_string_append_printf(name, "%d%s", __builtin_ctzll(indices), left ? separator : "");
    }
    return g_string_free(name, FALSE);
}

char *estimate_line_source(struct text_buffer *sources, struct origin origin) {
    if (origin.line == 0)
        return g_strdup("(its end)");
    char *source = text_source_line(sources, origin);
    return g_strstrip(g_strdelimit(source, "\t", ' '));
}

char *estimate_suggestion_text(const struct launch_estimate *launch, struct suggestion suggestion) {
    double saved = (double)(launch->cycles - suggestion.cycles);
    return g_strdup_printf("%s: %s cycles in the model, %s fewer", suggestion.change,
                           digits_grouped(suggestion.cycles).text,
                           digits_percentage(saved, (double)launch->cycles).text);
}

char *estimate_absence_text(const struct estimate *estimate) {
    if (estimate_is_whole(estimate))
        return NULL;
    return g_strdup_printf("There is no estimate: %s.",
                           estimate->missing ?: "nothing ran but stand-ins");
}

static struct bandwidth_text bandwidth_text(const char *label, double reached, const char *whose,
                                            double peak) {
    struct bandwidth_text text = {.label = label};
    g_ascii_formatd(text.reached, sizeof text.reached, "%.1f", reached);
    g_strlcat(text.reached, " GB/s", sizeof text.reached);
    g_snprintf(text.peak, sizeof text.peak, "%s peak is %.0f", whose, peak);
    return text;
}

struct bandwidth_text_list estimate_bandwidth_texts(const struct estimate *estimate,
                                                    const struct launch_estimate *launch) {
    struct bandwidth_text_list texts = {0};
    double dram = estimate_bandwidth(estimate, launch->dram_bytes, launch->cycles);
    double l1 = estimate_bandwidth(estimate, launch->l1_bytes, launch->cycles);
    double link =
        estimate_bandwidth(estimate, board_timing(estimate->chip.board)->noc.flit_bytes, 1);
    if (launch->dram_bytes > 0)
        list_add(&texts, bandwidth_text("DRAM", dram, "the board's", estimate_dram_peak(estimate)));
    if (launch->l1_bytes > 0)
        list_add(&texts, bandwidth_text("L1 to L1, over all cores", l1, "one link's", link));
    return texts;
}
