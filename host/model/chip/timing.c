#include "host/model/chip/timing.h"

/* Which columns and rows are fused off differs from card to card. These are of measured ones. */
static const uint8_t BLACKHOLE_COLUMNS[] = {1, 2, 3, 4, 5, 6, 11, 12, 13, 14, 15, 16};
static const uint8_t BLACKHOLE_ALL_COLUMNS[] = {1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16};
static const uint8_t BLACKHOLE_ROWS[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
static const uint8_t WORMHOLE_COLUMNS[] = {1, 2, 3, 4, 6, 7, 8, 9};
static const uint8_t WORMHOLE_ROWS[] = {1, 2, 3, 4, 7, 8, 9, 10, 11};

/* clang-format off */
static const struct dram_channel BLACKHOLE_DRAM[] = {
    {{{0, 0}, {0, 1}, {0, 11}}}, {{{0, 2}, {0, 10}, {0, 3}}},
    {{{0, 9}, {0, 4}, {0, 8}}},  {{{0, 5}, {0, 7}, {0, 6}}},
    {{{9, 0}, {9, 1}, {9, 11}}}, {{{9, 2}, {9, 10}, {9, 3}}},
    {{{9, 9}, {9, 4}, {9, 8}}},  {{{9, 5}, {9, 7}, {9, 6}}},
};

#define BOTH_RISCS                                                                                 \
    .multiply_latency = 2, .divide = 14, .local_load_latency = 2,                                  \
    .l1_load = 2, .l1_load_latency = 8, .l1_store = 5,                                             \
    .write_call = 4, .hand_over = 10

#define BOTH_NOCS                                                                                  \
    .queue_flits = 16, .hop = 9 * CYCLE, .flit = 1025,                                             \
    .reservation = 6 * CYCLE, .reservation_per_hop = 16 * CYCLE,                                   \
    .back_off = 16 * CYCLE, .l1_reads_at_once = 2

static const struct timing BLACKHOLE = {
    .megahertz = 1350,
    .risc = {BOTH_RISCS, .multiply = 1},
    .noc = {BOTH_NOCS, .flit_bytes = 64, .flit_of_l1_reply = 1035, .completion = 37 * CYCLE,
            .turnaround = {[COMMAND_READ] = 28, [COMMAND_WRITE] = 25, [COMMAND_STATEFUL_WRITE] = 20}},
    .dram = {
        [DRAM_READ]  = {.per_kib = 21790, .latency = 110 * CYCLE, .least = 16 * CYCLE, .at_once = 12},
        [DRAM_WRITE] = {.per_kib = 21790, .latency = 25 * CYCLE,  .least = 5 * CYCLE,  .at_once = 2},
    },
    .dram_turnaround = 22,
    .dram_bank_peak = 64000,
    .unpack_bytes = 128,
    .pack_bytes = 128,
    .torus = {17, 12},
    .column_x = BLACKHOLE_COLUMNS,
    .wide_column_x = BLACKHOLE_ALL_COLUMNS,
    .columns = sizeof BLACKHOLE_COLUMNS,
    .row_y = BLACKHOLE_ROWS,
    .dram_channels = BLACKHOLE_DRAM,
};

static const struct timing WORMHOLE = {
    .megahertz = 1000,
    .risc = {BOTH_RISCS, .multiply = 2, .matmul_call = 48},
    .noc = {BOTH_NOCS, .flit_bytes = 32, .flit_of_l1_reply = 1115, .completion = 35 * CYCLE,
            .turnaround = {[COMMAND_READ] = 20, [COMMAND_WRITE] = 22, [COMMAND_STATEFUL_WRITE] = 20}},
    .dram = {
        [DRAM_READ]  = {.per_kib = 46130, .latency = 100 * CYCLE, .least = 8 * CYCLE, .at_once = 12},
        [DRAM_WRITE] = {.per_kib = 46130, .latency = 115 * CYCLE, .least = 5 * CYCLE, .at_once = 2},
    },
    .dram_turnaround = 22,
    .dram_bank_peak = 24000,
    .unpack_bytes = 80,
    .pack_bytes = 32,
    .torus = {10, 12},
    .column_x = WORMHOLE_COLUMNS,
    .wide_column_x = WORMHOLE_COLUMNS,
    .columns = sizeof WORMHOLE_COLUMNS,
    .row_y = WORMHOLE_ROWS,
};
/* clang-format on */

const struct timing *board_timing(const struct board *board) {
    return board_is_wormhole(board) ? &WORMHOLE : &BLACKHOLE;
}

struct xy chip_physical_tile(const struct chip *chip, unsigned node, unsigned noc) {
    const struct timing *timing = board_timing(chip->board);
    if (!node_is_core(node)) {
        const struct dram_bank *bank = &chip->board->dram_banks[node - NODE_FIRST_DRAM];
        const struct dram_channel *channels = timing->dram_channels ?: chip->board->dram_channels;
        return channels[bank->channel].endpoints[bank->endpoint[noc]];
    }
    const uint8_t *columns =
        chip->width > timing->columns ? timing->wide_column_x : timing->column_x;
    struct xy logical = chip_logical(chip, node);
    return (struct xy){columns[logical.x], timing->row_y[logical.y]};
}
