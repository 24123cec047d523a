/* The boards, each one table of data, and the chip that a case makes of one. */
#pragma once

#include "abi/nodes.h"
#include "host/base/error.h"

enum { ZEROS_BYTES = 512, MAX_RUNTIME_ARGS = 4096, L1_ALIGNMENT = 16 };

/* The kernel-config buffer: a core's semaphores, arguments, and the code and data of its kernels.
 */
enum { CONFIG_BYTES = 69 * 1024 };

struct xy {
    uint8_t x;
    uint8_t y;
};

enum { DRAM_ENDPOINTS = 3 };

/* Each of its tiles reaches all of its banks. */
struct dram_channel {
    struct xy endpoints[DRAM_ENDPOINTS]; /* on NOC 0 */
};

struct dram_bank {
    uint8_t channel;
    uint8_t endpoint[CRADLE_NOCS]; /* the one in the kernels' bank tables */
    uint32_t offset;               /* that the NOC address of its first byte has */
};

struct board {
    const char *name;
    const char *arch;  /* as in the macro ARCH_... */
    bool has_atomics;  /* Zaamo */
    bool has_bitmanip; /* Zba and Zbb */

    uint32_t l1_bytes;
    uint32_t local_ram_bytes[RISCS_PER_CORE];
    uint32_t ncrisc_code_bytes; /* if it has an instruction RAM; the others run from L1 */
    uint32_t zeros_base;
    uint32_t l1_writable_base; /* NOC writes below it would hit the card's firmware */
    uint32_t config_base;      /* semaphores and runtime arguments go here */
    uint32_t l1_first_free;
    uint32_t l1_floor; /* the first free byte of April 2026: a stored case may reach down to it */
    unsigned cb_count;

    struct xy grid;
    struct xy widest_grid;
    uint8_t column_x[16]; /* NOC coordinates of logical columns and rows, on both NOCs */
    uint8_t row_y[16];
    struct xy pcie_tile; /* not modelled */

    unsigned dram_bank_count;
    struct dram_channel dram_channels[CRADLE_MAX_DRAM_BANKS];
    struct xy dram_mirror; /* if not (0,0), a channel's tiles on NOC 1 count down from here */
    struct dram_bank dram_banks[CRADLE_MAX_DRAM_BANKS];
    uint32_t dram_bank_bytes;
    uint32_t dram_first_free;
    uint32_t dram_alignment;
    uint32_t packet_bytes;
    bool increments_always_acknowledged;
    bool inline_writes_hang; /* if aimed at L1 */
};

struct chip {
    const struct board *board;
    unsigned width;
    unsigned height;
    unsigned core_count;
    uint32_t worker_l1_size; /* as ttnn's open_device() takes it, or 0 for the board's own */
    uint32_t config_bytes;   /* that this leaves for the kernel-config buffer */
    uint32_t l1_first_free;  /* never below the board's, where the launch's arguments lie */
    uint32_t l1_floor;
    uint32_t dram_first_free;
    uint32_t l1_small_start;                 /* from here up is ttnn's L1_SMALL */
    uint8_t l1_bank_cores[CRADLE_MAX_CORES]; /* the core that holds each L1 bank */
    uint8_t core_l1_banks[CRADLE_MAX_CORES]; /* and the reverse */
};

/* Cores by index, in the order in which they are counted. */
struct core_list {
    unsigned count;
    uint8_t cores[CRADLE_MAX_CORES];
};

/* NULL if there is none of that name. */
const struct board *board_find(const char *name);
const char *const *board_names(void);

struct xy board_dram_tile(const struct board *board, unsigned bank, unsigned endpoint,
                          unsigned noc);

static inline bool board_is_wormhole(const struct board *board) {
    return g_str_equal(board->arch, "WORMHOLE");
}

static inline bool board_has_code_ram(const struct board *board, enum risc risc) {
    return risc == RISC_NCRISC && board->ncrisc_code_bytes;
}

static inline uint32_t board_code_limit(const struct board *board, enum risc risc) {
    return board_has_code_ram(board, risc) ? board->ncrisc_code_bytes : CONFIG_BYTES;
}

/* The other bank of its channel, or the bank itself. */
unsigned board_dram_twin(const struct board *board, unsigned bank);

/* `grid` lies within the board's widest. */
void chip_init(struct chip *chip, const struct board *board, struct xy grid);

/* Before anything is allocated, and in this order. 0 leaves L1 as it is. */
bool chip_set_worker_l1_size(struct chip *chip, uint32_t bytes, struct origin origin,
                             GError **error);
bool chip_set_l1_small_size(struct chip *chip, uint32_t bytes, struct origin origin,
                            GError **error);

/*
 * Since June 2026, tt-metal keeps a ring for device prints below the first tensor. A case does
 * without it, so that the addresses which it gives and records stay as they are.
 */
static inline void chip_keep_print_ring(struct chip *chip) {
    enum { RING_BYTES = 1 << 20 };
    chip->dram_first_free = chip->board->dram_first_free + chip->board->dram_alignment + RING_BYTES;
}

static inline uint32_t chip_l1_small_size(const struct chip *chip) {
    return chip->board->l1_bytes - chip->l1_small_start;
}

/* About how much of a RISC's local RAM the card's firmware takes. */
uint32_t chip_firmware_local_bytes(const struct chip *chip, enum risc risc);

static inline struct xy chip_grid(const struct chip *chip) {
    return (struct xy){(uint8_t)chip->width, (uint8_t)chip->height};
}

static inline struct xy chip_logical(const struct chip *chip, unsigned core) {
    return (struct xy){(uint8_t)(core % chip->width), (uint8_t)(core / chip->width)};
}

static inline struct xy chip_tile(const struct chip *chip, unsigned core) {
    struct xy logical = chip_logical(chip, core);
    return (struct xy){chip->board->column_x[logical.x], chip->board->row_y[logical.y]};
}

/* The position of `core` in the list, or -1. */
int core_list_find(const struct core_list *list, unsigned core);

/* The first core of `one` that `other` has too, or -1. */
int core_list_first_shared(const struct core_list *one, const struct core_list *other);

/* Such as "brisc", "trisc0" or "stand_in". */
const char *risc_name(enum risc risc);
