/*
 * How long a board takes, and where its tiles physically lie. docs/timing-model.md says which
 * figures are documented, fitted or assumed. Times are in cycles unless their type says otherwise.
 */
#pragma once

#include "host/model/chip/board.h"

/* Whole numbers, so that an estimate is the same on every host. */
typedef uint64_t millicycles;
#define CYCLE UINT64_C(1000)

enum { TORUS_MOST_TILES = 17 * 12 };

struct risc_timing {
    uint8_t multiply;
    uint8_t multiply_latency;
    uint8_t divide; /* of a dividend of 12 bits; it grows to 33 with 29 */
    uint8_t local_load_latency;
    uint8_t l1_load;
    uint8_t l1_load_latency;
    uint8_t l1_store;

    /* What the card's API takes beyond the instructions of Cradle's HAL. */
    uint8_t write_call;
    uint8_t hand_over;
    uint8_t matmul_call;
};

/* A stateful write sets fewer registers. */
enum command_class { COMMAND_READ, COMMAND_WRITE, COMMAND_STATEFUL_WRITE, COMMAND_CLASSES };

struct noc_timing {
    /* The least from one request of a command buffer to its next. Instructions overlap it. */
    uint8_t turnaround[COMMAND_CLASSES];
    uint32_t flit_bytes;
    uint32_t queue_flits; /* that a channel holds at the end of a link */
    millicycles hop;
    millicycles flit;
    millicycles flit_of_l1_reply;
    millicycles completion; /* from the last flit's arrival until a barrier is over */
    millicycles reservation;
    millicycles reservation_per_hop;
    millicycles back_off; /* half the first, after a reservation has failed */
    uint8_t l1_reads_at_once;
};

enum dram_access { DRAM_READ, DRAM_WRITE, DRAM_ACCESSES };

struct dram_timing {
    millicycles per_kib;
    millicycles latency;
    millicycles least; /* for which a packet occupies its bank */
    uint8_t at_once;
};

struct timing {
    uint32_t megahertz;
    struct risc_timing risc;
    struct noc_timing noc;
    struct dram_timing dram[DRAM_ACCESSES];
    uint32_t dram_turnaround; /* per cent more for a packet, while a bank both reads and writes */
    uint32_t dram_bank_peak;  /* MB a second, by the data sheet */
    uint32_t unpack_bytes;    /* a cycle */
    uint32_t pack_bytes;

    /* In NOC 0's physical coordinates. Kernels see translated ones, which hide the distances. */
    struct xy torus;
    const uint8_t *column_x;
    const uint8_t *wide_column_x; /* for a grid that `column_x` is too short for */
    uint8_t columns;
    const uint8_t *row_y;
    const struct dram_channel *dram_channels; /* NULL if the board's own are physical */
};

const struct timing *board_timing(const struct board *board);

/* The physical tile by which that NOC reaches a core, or a DRAM bank. */
struct xy chip_physical_tile(const struct chip *chip, unsigned node, unsigned noc);

static inline double timing_nanoseconds(const struct timing *timing, uint64_t cycles) {
    return (double)cycles * 1000 / timing->megahertz;
}

static inline uint64_t whole_cycles(millicycles time) {
    return (time + CYCLE / 2) / CYCLE;
}
