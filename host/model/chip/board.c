/*
 * The boards. Figures are those of tt-metal's dev_mem_map.h, noc_parameters.h and SoC descriptors
 * as of June 2026.
 */
#include "host/model/chip/board.h"

#include "host/base/numbers.h"

/* clang-format off */
#define BLACKHOLE                                                                                  \
    .arch = "BLACKHOLE",                                                                           \
    .has_atomics = true,                                                                           \
    .has_bitmanip = true,                                                                          \
    .l1_bytes = 0x180000,                                                                          \
    .local_ram_bytes = PER_RISC(8 * KIB, 8 * KIB, 4 * KIB, 4 * KIB, 4 * KIB, 8 * KIB),             \
    .zeros_base = 0x33E0,                                                                          \
    .l1_writable_base = 0x9080,                                                                    \
    .config_base = 0x9F00,                                                                         \
    .l1_first_free = 0x1B300,                                                                      \
    .l1_floor = 0x1B200,                                                                           \
    .cb_count = 64,                                                                                \
    .grid = {11, 10},                                                                              \
    .column_x = {1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16},                                 \
    .row_y = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11},                                                     \
    .pcie_tile = {19, 24},                                                                         \
    .dram_channels = {                                                                             \
        {{{17, 12}, {17, 13}, {17, 14}}}, {{{17, 15}, {17, 16}, {17, 17}}},                        \
        {{{17, 18}, {17, 19}, {17, 20}}}, {{{17, 21}, {17, 22}, {17, 23}}},                        \
        {{{18, 12}, {18, 13}, {18, 14}}}, {{{18, 15}, {18, 16}, {18, 17}}},                        \
        {{{18, 18}, {18, 19}, {18, 20}}}, {{{18, 21}, {18, 22}, {18, 23}}},                        \
    },                                                                                             \
    .dram_banks = {                                                                                \
        {0, {2, 1}, 0}, {1, {0, 1}, 0}, {2, {0, 1}, 0}, {3, {0, 1}, 0},                            \
        {4, {2, 1}, 0}, {5, {2, 1}, 0}, {6, {2, 1}, 0}, {7, {2, 1}, 0},                            \
    },                                                                                             \
    .dram_bank_bytes = 0xFF000000,                                                                 \
    .dram_first_free = 64,                                                                         \
    .dram_alignment = 64,                                                                          \
    .packet_bytes = 16 * KIB,                                                                      \
    .inline_writes_hang = true,                                                                    \
    .increments_always_acknowledged = true

static const struct board p150 = {
    .name = "p150",
    BLACKHOLE,
    .widest_grid = {14, 10},
    .dram_bank_count = 8,
};

/* Any one DRAM bank of a p100 may be fused off. Here it is the last. */
static const struct board p100 = {
    .name = "p100",
    BLACKHOLE,
    .widest_grid = {12, 10},
    .dram_bank_count = 7,
};

static const struct board n150 = {
    .name = "n150",
    .arch = "WORMHOLE",
    .l1_bytes = 0x16E000,
    .local_ram_bytes = PER_RISC(4 * KIB, 4 * KIB, 2 * KIB, 2 * KIB, 2 * KIB, 4 * KIB),
    .ncrisc_code_bytes = 16 * KIB,
    .zeros_base = 0x3380,
    .l1_writable_base = 0x7920,
    .config_base = 0x8320,
    .l1_first_free = 0x19720,
    .l1_floor = 0x19520,
    .cb_count = 32,
    .grid = {8, 8},
    .widest_grid = {8, 9},
    .column_x = {18, 19, 20, 21, 22, 23, 24, 25},
    .row_y = {18, 19, 20, 21, 22, 23, 24, 25, 26},
    .pcie_tile = {0, 3},
    .dram_bank_count = 12,
    .dram_channels = {
        {{{0, 0}, {0, 1}, {0, 11}}}, {{{0, 5}, {0, 6}, {0, 7}}},
        {{{5, 0}, {5, 1}, {5, 11}}}, {{{5, 2}, {5, 9}, {5, 10}}},
        {{{5, 3}, {5, 4}, {5, 8}}},  {{{5, 5}, {5, 6}, {5, 7}}},
    },
    .dram_mirror = {9, 11},
    .dram_banks = {
        {0, {2, 2}, 0}, {0, {1, 1}, GIB}, {1, {0, 0}, 0}, {1, {2, 2}, GIB},
        {2, {1, 1}, 0}, {2, {2, 2}, GIB}, {3, {0, 0}, 0}, {3, {1, 1}, GIB},
        {4, {2, 2}, 0}, {4, {0, 0}, GIB}, {5, {0, 0}, 0}, {5, {2, 2}, GIB},
    },
    .dram_bank_bytes = GIB,
    .dram_first_free = 32,
    .dram_alignment = 32,
    .packet_bytes = 8 * KIB,
};
/* clang-format on */

static const struct board *const boards[] = {&p150, &p100, &n150};

const struct board *board_find(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(boards); i++)
        if (g_ascii_strcasecmp(name, boards[i]->name) == 0)
            return boards[i];
    return NULL;
}

const char *const *board_names(void) {
    static const char *names[G_N_ELEMENTS(boards) + 1];
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (size_t i = 0; i < G_N_ELEMENTS(boards); i++)
            names[i] = boards[i]->name;
        g_once_init_leave(&ready, 1);
    }
    return names;
}

struct xy board_dram_tile(const struct board *board, unsigned bank, unsigned endpoint,
                          unsigned noc) {
    struct xy tile = board->dram_channels[board->dram_banks[bank].channel].endpoints[endpoint];
    struct xy mirror = board->dram_mirror;
    if (noc == 0 || mirror.x == 0)
        return tile;
    return (struct xy){(uint8_t)(mirror.x - tile.x), (uint8_t)(mirror.y - tile.y)};
}

unsigned board_dram_twin(const struct board *board, unsigned bank) {
    for (unsigned other = 0; other < board->dram_bank_count; other++) {
        if (other != bank && board->dram_banks[other].channel == board->dram_banks[bank].channel)
            return other;
    }
    return bank;
}
