/*
 * The boards. Figures are those of tt-metal's dev_mem_map.h, noc_parameters.h and SoC descriptors
 * as of April 2026.
 */
#include "host/model/chip/board.h"

#include "host/base/numbers.h"

/* clang-format off */
#define BLACKHOLE                                                                                  \
    .arch = "BLACKHOLE",                                                                           \
    .has_atomics = true,                                                                           \
    .has_bitmanip = true,                                                                          \
    .l1_bytes = 0x180000,                                                                          \
    .local_ram_bytes = 8 * KIB,                                                                    \
    .code_limit = PER_RISC(1497 * KIB, 1497 * KIB, 1497 * KIB),                                            \
    .zeros_base = 0x32E0,                                                                          \
    .l1_writable_base = 0x8F80,                                                                    \
    .config_base = 0x9E00,                                                                         \
    .l1_first_free = 0x1B200,                                                                      \
    .cb_count = 64,                                                                                \
    .grid = {11, 10},                                                                              \
    .column_x = {1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16},                                 \
    .row_y = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11},                                                     \
    .pcie_tile = {19, 24},                                                                         \
    .dram_banks = {                                                                                \
        {{{17, 14}, {17, 13}}, 0}, {{{17, 15}, {17, 16}}, 0},                                      \
        {{{17, 18}, {17, 19}}, 0}, {{{17, 21}, {17, 22}}, 0},                                      \
        {{{18, 14}, {18, 13}}, 0}, {{{18, 17}, {18, 16}}, 0},                                      \
        {{{18, 20}, {18, 19}}, 0}, {{{18, 23}, {18, 22}}, 0},                                      \
    },                                                                                             \
    .dram_bank_bytes = 0xFF000000,                                                                 \
    .dram_first_free = 64,                                                                         \
    .dram_alignment = 64,                                                                          \
    .packet_bytes = 16 * KIB,                                                                      \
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
    .local_ram_bytes = 4 * KIB,
    .code_limit = PER_RISC(1432 * KIB, 16 * KIB, 1432 * KIB),
    .zeros_base = 0x3280,
    .l1_writable_base = 0x7720,
    .config_base = 0x8120,
    .l1_first_free = 0x19520,
    .cb_count = 32,
    .grid = {8, 8},
    .widest_grid = {8, 9},
    .column_x = {18, 19, 20, 21, 22, 23, 24, 25},
    .row_y = {18, 19, 20, 21, 22, 23, 24, 25, 26},
    .pcie_tile = {0, 3},
    .dram_bank_count = 12,
    .dram_banks = { /* a line is the two halves of one channel */
        {{{0, 11}, {9, 0}}, 0},  {{{0, 1}, {9, 10}}, GIB},
        {{{0, 5}, {9, 6}}, 0},   {{{0, 7}, {9, 4}}, GIB},
        {{{5, 1}, {4, 10}}, 0},  {{{5, 11}, {4, 0}}, GIB},
        {{{5, 2}, {4, 9}}, 0},   {{{5, 9}, {4, 2}}, GIB},
        {{{5, 8}, {4, 3}}, 0},   {{{5, 3}, {4, 8}}, GIB},
        {{{5, 5}, {4, 6}}, 0},   {{{5, 7}, {4, 4}}, GIB},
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
