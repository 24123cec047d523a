/*
 * Loads and stores, and how they address DST.
 *
 * The card keeps a float's exponent after the first seven bits of its fraction, and the raw formats
 * show that. Here a 16-bit DST has a float in a word's upper half and an integer in its lower one
 * (tile.h), so the card's 16 bits are in whichever half is not zero.
 */
#include "host/tensix/vector/instruction.h"

enum format {
    AS_DST, /* bfloat16 or float32 */
    BFLOAT16 = 2,
    FLOAT32,
    INT32,
    UINT16 = 6,
    HIGH_16,
    INT16,
    LOW_16,
    ZERO = 11,
    INT32_CONVERTED, /* on Wormhole, DST has a sign and a magnitude; on Blackhole, it is INT32 */
    LOW_16_ONLY = 14,
    HIGH_16_ONLY,
};

#define BIT(format) (1U << (format))

enum {
    WIDE_LOADS = BIT(FLOAT32) | BIT(INT32) | BIT(INT32_CONVERTED),
    WIDE_STORES = WIDE_LOADS | BIT(HIGH_16) | BIT(LOW_16),
    PLAIN_FORMATS = WIDE_LOADS | BIT(BFLOAT16) | BIT(ZERO),
    MODELLED = PLAIN_FORMATS | WIDE_STORES | BIT(UINT16) | BIT(INT16) | BIT(LOW_16_ONLY) |
               BIT(HIGH_16_ONLY),
    DST_ROWS = DST_TILES * TILE_ROWS,
    ODD_COLUMNS = 2, /* in an address */
    VECTOR_ROWS = VECTOR_LANES / ROW_LANES,
};

static uint32_t raw_of_float(uint32_t word) {
    return (word >> 16 & 0x8000) | (word >> 8 & 0x7F00) | exponent_of(word);
}

static uint32_t float_of_raw(uint32_t raw) {
    return (raw & 0x8000) << 16 | (raw & 0x7F00) << 8 | (raw & 0xFF) << FRACTION_BITS;
}

static uint32_t raw_of(uint32_t word) {
    return word >> 16 ? raw_of_float(word) : word;
}

static uint32_t float_of(uint32_t word) {
    return word >> 16 ? word & 0xFFFF0000 : float_of_raw(word);
}

void vector_settle(struct tensix_tile *tile, bool dst_32_bit, bool as_uint16) {
    for (uint32_t *word = tile->values; word < tile->values + TILE_VALUES; word++) {
        if (!dst_32_bit)
            *word = as_uint16 ? raw_of(*word) : float_of(*word);
        else if (as_uint16)
            *word = merge_bits(*word, raw_of_float(*word) << 16, 0xFFFF0000);
    }
}

static struct vector loaded(enum format format, const uint32_t *words, const uint32_t *old) {
    switch (format) {
    case BFLOAT16:
        return VECTOR_OF(float_of(words[i]));
    case INT32_CONVERTED:
        return VECTOR_OF(twos_complement(words[i]));
    case UINT16:
    case LOW_16:
        return VECTOR_OF(raw_of(words[i]));
    case HIGH_16:
        return VECTOR_OF(raw_of(words[i]) << 16);
    case INT16:
        return VECTOR_OF((raw_of(words[i]) & 0x8000) << 16 | (raw_of(words[i]) & 0x7FFF));
    case LOW_16_ONLY:
        return VECTOR_OF(merge_bits(old[i], raw_of(words[i]), 0xFFFF));
    case HIGH_16_ONLY:
        return VECTOR_OF(merge_bits(raw_of(words[i]) << 16, old[i], 0xFFFF));
    default:
        return VECTOR_OF(format == ZERO ? 0 : words[i]);
    }
}

static struct vector stored(enum format format, const uint32_t *words) {
    switch (format) {
    case BFLOAT16:
        return VECTOR_OF(flushed(words[i]) & 0xFFFF0000);
    case FLOAT32:
        return VECTOR_OF(flushed(words[i]));
    case INT32_CONVERTED:
        return VECTOR_OF(other_sign_form(words[i]));
    case UINT16:
    case LOW_16_ONLY:
        return VECTOR_OF(words[i] & 0xFFFF);
    case HIGH_16_ONLY:
        return VECTOR_OF(words[i] >> 16);
    case INT16:
        return VECTOR_OF((words[i] >> 16 & 0x8000) | (words[i] & 0x7FFF));
    case HIGH_16:
        return VECTOR_OF(float_of_raw(words[i] >> 16) | (words[i] & 0xFFFF));
    case LOW_16:
        return VECTOR_OF(float_of_raw(words[i]) | words[i] >> 16);
    default:
        return VECTOR_OF(format == ZERO ? 0 : words[i]);
    }
}

static enum format format_of(const struct instruction *in) {
    if (in->mode == AS_DST)
        return in->unit->dst_32_bit ? FLOAT32 : BFLOAT16;
    return in->mode == INT32_CONVERTED && !in->unit->is_wormhole ? INT32 : in->mode;
}

static void apply_address_mode(struct instruction *in) {
    struct addressing *at = in->addressing;
    unsigned index = field(in, 13, 3);
    if (in->unit->is_wormhole)
        index = field(in, 14, 2) + (at->base || at->bias ? ADDRESS_MODES / 2 : 0);
    if (!(at->modes_set >> index & 1) && !(index == COPY_STAY_MODE && at->follows_copy))
        in->outcome.problem = VECTOR_MODE_NOT_SET;
    if (index >= STEP_MODE)
        in->outcome.reads |= SLOT_BIT(index == STEP_MODE ? SLOT_STEP_MODE : SLOT_STAY_MODE);
    unsigned mode = at->modes[index], step = mode & CRADLE_MODE_STEP;
    if (mode & CRADLE_MODE_CLEARS)
        at->counter = at->mark = 0;
    else if (mode & CRADLE_MODE_SETS_MARK)
        at->mark = at->counter += step;
    else if (mode & CRADLE_MODE_FROM_MARK)
        at->counter = at->mark += step;
    else
        at->counter += step;
    at->bias = !(mode & CRADLE_MODE_CLEARS_BIAS) && at->bias != !!(mode & CRADLE_MODE_FLIPS_BIAS);
}

/* From the start of the section. A 32-bit DST's second half starts where a 16-bit one's does. */
static unsigned row_in_section(const struct instruction *in, unsigned address) {
    if (in->addressing->offset & CRADLE_OWN_HALF)
        return address;
    if (in->unit->dst_32_bit && address >= DST_ROWS / 2)
        address = DST_ROWS / 4 + address % (DST_ROWS / 4);
    return (address - in->section.first * TILE_ROWS) % DST_ROWS;
}

/*
 * The card's sum wraps round DST, and code relies on that to go backwards. No such use needs an
 * offset or a positive address that is itself past DST, so those keep their size, to be reported.
 */
static unsigned first_row(const struct instruction *in, unsigned address) {
    unsigned offset = in->addressing->offset % CRADLE_OWN_HALF;
    unsigned own = field(in, 0, CRADLE_ADDRESS_BITS);
    if (own > CRADLE_MAX_ADDRESS)
        own = 0;
    return MAX(offset, own) >= DST_ROWS ? offset + own : row_in_section(in, address);
}

/* Returns the four rows, or NULL. `odd` gets the lanes that take odd columns. */
static uint32_t *find_rows(struct instruction *in, unsigned wide_formats, uint32_t *odd) {
    unsigned address = (in->addressing->offset + in->addressing->counter + in->word) % DST_ROWS;
    unsigned row = first_row(in, address) / VECTOR_ROWS * VECTOR_ROWS;
    unsigned format = BIT(format_of(in));
    in->outcome.row = row;
    *odd |= address & ODD_COLUMNS ? ALL_LANES : 0;
    apply_address_mode(in);
    if (!(format & MODELLED))
        refuse(in);
    else if (!(format & wide_formats) == in->unit->dst_32_bit)
        in->outcome.problem = VECTOR_OTHER_WIDTH;
    else if (row / TILE_ROWS >= in->section.count)
        in->outcome.problem = VECTOR_PAST_SECTION;
    else
        return &in->section.tiles[row / TILE_ROWS].values[(size_t)row % TILE_ROWS * FACE_SIDE];
    return NULL;
}

void do_load(struct instruction *in) {
    enum { INDEX_REGISTERS = 4 };
    const struct vector_unit *unit = in->unit;
    uint32_t odd = unit->lane_mode[LOADS_ODD_COLUMNS];
    const uint32_t *rows = find_rows(in, WIDE_LOADS, &odd);
    if (!rows)
        return;
    in->outcome.access = VECTOR_LOADS;
    const struct vector words = VECTOR_OF(rows[2 * i + (odd >> i & 1)]);
    const struct vector value =
        loaded(format_of(in), words.lanes, unit->registers[in->target].lanes);
    if (in->is_named)
        return put_result(in, &value);
    uint32_t lanes = vector_enabled(unit) & ~unit->lane_mode[BLOCKS_LOADS];
    write_register(in, in->target, &value, lanes);
    lanes &= unit->lane_mode[SWAPS_INDICES] & unit->lane_mode[LOADS_INDICES];
    if (lanes) {
        unsigned first = in->section.first ? DST_ROWS / 2 : 0;
        const struct vector places =
            VECTOR_OF((first + in->outcome.row) * FACE_SIDE + 2 * i + (odd >> i & 1));
        write_register(in, in->target + INDEX_REGISTERS, &places, lanes);
    }
}

void do_store(struct instruction *in) {
    const struct vector_unit *unit = in->unit;
    uint32_t odd = unit->lane_mode[STORES_ODD_COLUMNS];
    uint32_t *rows = find_rows(in, WIDE_STORES, &odd);
    if (!rows)
        return;
    in->outcome.access = BIT(format_of(in)) & PLAIN_FORMATS ? VECTOR_STORES : VECTOR_STORES_RAW;
    const struct vector words = stored(format_of(in), old_result(in)->lanes);
    uint32_t lanes = vector_enabled(unit) & ~unit->lane_mode[BLOCKS_STORES];
    EACH_LANE (i) {
        if (lanes >> i & 1)
            rows[2 * i + (odd >> i & 1)] = words.lanes[i];
    }
}

/* The fields of SETRWC and INCRWC that are DST's. */
enum { SETS_DST = 1 << 2, FROM_MARK = 1 << 20, FROM_COUNTER = 1 << 21, FREES_SOURCES = 3 << 22 };

void do_set_counter(struct instruction *in) {
    struct addressing *at = in->addressing;
    uint32_t from = in->word & FROM_COUNTER ? at->counter : in->word & FROM_MARK ? at->mark : 0;
    if (in->word & FREES_SOURCES)
        refuse(in);
    else if (in->word & (SETS_DST | FROM_COUNTER))
        at->counter = at->mark = from + field(in, 14, 4);
}

void do_advance_counter(struct instruction *in) {
    struct addressing *at = in->addressing;
    uint32_t step = in->is_named ? in->command->words[CRADLE_OPERAND_C] : field(in, 14, 4);
    if (in->word & FROM_MARK)
        at->counter = at->mark += step;
    else
        at->counter += step;
}

void do_set_register(struct instruction *in) {
    unsigned address = field(in, CRADLE_REGISTER_SHIFT, 8);
    if (address == CRADLE_DST_OFFSET_REGISTER)
        in->addressing->offset = field(in, 0, 16);
    else if (address == CRADLE_MODE_BASE_REGISTER)
        in->addressing->base = field(in, 0, 1);
    else
        refuse(in);
}

void do_set_address_mode(struct instruction *in) {
    unsigned index = field(in, CRADLE_REGISTER_SHIFT, 3);
    in->addressing->modes[index] = (uint16_t)field(in, 0, 16);
    in->addressing->modes_set |= 1U << index;
    if (index >= STEP_MODE)
        in->outcome.writes |= SLOT_BIT(index == STEP_MODE ? SLOT_STEP_MODE : SLOT_STAY_MODE);
}
