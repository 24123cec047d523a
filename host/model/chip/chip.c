/*
 * A chip: a board with a grid of cores, each of which holds one L1 bank.
 *
 * tt-metal numbers the banks by std::shuffle with std::default_random_engine(0). The standard
 * leaves both open, so this file takes the steps that libstdc++ takes.
 */
#include "host/base/numbers.h"
#include "host/model/chip/board.h"

/* The engine is Park and Miller's minimal standard, which turns a seed of 0 into 1. */
enum { ENGINE_MULTIPLIER = 16807, ENGINE_MODULUS = 0x7FFFFFFF, ENGINE_START = 1 };

static unsigned draw_below(uint64_t *engine, unsigned limit) {
    uint64_t bucket = (ENGINE_MODULUS - 2) / limit;
    do
        *engine = *engine * ENGINE_MULTIPLIER % ENGINE_MODULUS;
    while (*engine - 1 >= limit * bucket);
    return (unsigned)((*engine - 1) / bucket);
}

static void swap(uint8_t *items, unsigned one, unsigned other) {
    uint8_t kept = items[one];
    items[one] = items[other];
    items[other] = kept;
}

/* Fisher and Yates's shuffle, with one draw for every two items. */
static void shuffle(uint8_t *items, unsigned count) {
    uint64_t engine = ENGINE_START;
    unsigned next = 1;
    if (count % 2 == 0)
        swap(items, next++, draw_below(&engine, 2));
    for (; next < count; next += 2) {
        unsigned both = draw_below(&engine, (next + 1) * (next + 2));
        swap(items, next, both / (next + 2));
        swap(items, next + 1, both % (next + 2));
    }
}

void chip_init(struct chip *chip, const struct board *board, struct xy grid) {
    *chip = (struct chip){.board = board,
                          .width = grid.x,
                          .height = grid.y,
                          .core_count = grid.x * grid.y,
                          .config_bytes = CONFIG_BYTES,
                          .l1_first_free = board->l1_first_free,
                          .l1_floor = board->l1_floor,
                          .dram_first_free = board->dram_first_free,
                          .l1_small_start = board->l1_bytes};
    uint8_t bank_of_core[CRADLE_MAX_CORES];
    for (unsigned core = 0; core < CRADLE_MAX_CORES; core++)
        bank_of_core[core] = (uint8_t)core;
    shuffle(bank_of_core, chip->core_count);
    for (unsigned core = 0; core < chip->core_count; core++) {
        chip->l1_bank_cores[bank_of_core[core]] = (uint8_t)core;
        chip->core_l1_banks[core] = bank_of_core[core];
    }
}

bool chip_set_worker_l1_size(struct chip *chip, uint32_t bytes, struct origin origin,
                             GError **error) {
    const struct board *board = chip->board;
    uint32_t most = board->l1_bytes - board->config_base;
    if (bytes == 0)
        return true;
    if (bytes < board->dram_alignment || bytes > most)
        return fail_at(error, origin, "worker_l1_size: %u is outside the range %u to %u on the %s",
                       bytes, board->dram_alignment, most, board->name);
    chip->worker_l1_size = bytes;
    uint32_t first_free = (uint32_t)round_up(board->l1_bytes - bytes, board->dram_alignment);
    chip->config_bytes = first_free - board->config_base;
    if (first_free > board->l1_first_free)
        chip->l1_first_free = chip->l1_floor = first_free;
    return true;
}

bool chip_set_l1_small_size(struct chip *chip, uint32_t bytes, struct origin origin,
                            GError **error) {
    const struct board *board = chip->board;
    uint64_t aligned = round_up(bytes, board->dram_alignment);
    uint32_t room = board->l1_bytes - chip->l1_first_free;
    if (aligned >= room)
        return fail_at(error, origin, "l1_small_size: %u leaves nothing of the %u free bytes of L1",
                       bytes, room);
    chip->l1_small_start = board->l1_bytes - (uint32_t)aligned;
    return true;
}

/* It has a record for each buffer, a tile on each NOC and an offset for each bank, and counters. */
uint32_t chip_firmware_local_bytes(const struct chip *chip, enum risc risc) {
    enum { BYTES_PER_CB = 32, BYTES_PER_BANK = 8, OTHER_BYTES = 112 };
    const struct board *board = chip->board;
    uint32_t buffers = risc == RISC_TRISC1 ? 0 : board->cb_count;
    uint32_t banks = risc_is_trisc(risc) ? 0 : chip->core_count + board->dram_bank_count;
    return buffers * BYTES_PER_CB + banks * BYTES_PER_BANK + OTHER_BYTES;
}

int core_list_find(const struct core_list *list, unsigned core) {
    for (unsigned i = 0; i < list->count; i++)
        if (list->cores[i] == core)
            return (int)i;
    return -1;
}

int core_list_first_shared(const struct core_list *one, const struct core_list *other) {
    for (unsigned i = 0; i < one->count; i++) {
        if (core_list_find(other, one->cores[i]) >= 0)
            return one->cores[i];
    }
    return -1;
}

const char *risc_name(enum risc risc) {
    static const char *const names[RISCS_PER_CORE] =
        PER_RISC("brisc", "ncrisc", "trisc0", "trisc1", "trisc2", "stand_in");
    return names[risc];
}
