/*
 * The instructions that move values between lanes or write several registers, and the one that
 * writes the constants. Code often moves registers whose values it does not need, so a register
 * that is only moved does not count as read.
 */
#include <string.h>

#include "host/tensix/vector/instruction.h"

enum { GROUP = 4 }; /* the work registers are two groups: values, and their indices in a sort */

static void exchange(struct instruction *in, unsigned first, unsigned second, uint32_t lanes,
                     unsigned limit) {
    const struct vector one = in->unit->registers[first], other = in->unit->registers[second];
    if (first < limit)
        write_register(in, first, &other, lanes);
    if (second < limit)
        write_register(in, second, &one, lanes);
}

void do_swap(struct instruction *in) {
    /* By mode: the lanes in which the result's register gets the lesser. Mode 0 always swaps. */
    static const uint32_t LESSER[] = {0,    ALL_LANES, 0xFFFF,   0xFF00FF,   0xFF0000FF,
                                      0xFF, 0xFF00,    0xFF0000, 0xFF000000, 0};
    const struct vector_unit *unit = in->unit;
    if (in->mode >= G_N_ELEMENTS(LESSER))
        return refuse(in);
    unsigned other = field(in, 8, 4);
    bool only_moves = in->mode == 0 && !in->is_named;
    const struct vector b = only_moves ? unit->registers[in->target] : *old_result(in);
    const struct vector c = only_moves ? unit->registers[other] : *operand(in, CRADLE_OPERAND_C);
    uint32_t lanes = vector_enabled(unit), with_indices = unit->lane_mode[SWAPS_INDICES];
    if (in->mode != 0)
        lanes &= LANES_WHERE(rank_of(c.lanes[i]) >= rank_of(b.lanes[i])) ^ LESSER[in->mode] ^
                 unit->lane_mode[SWAPS_OTHER_WAY];
    if (in->is_named) {
        write_named(in, CRADLE_OPERAND_B, &c, lanes);
        write_named(in, CRADLE_OPERAND_C, &b, lanes);
        return;
    }
    if (~with_indices)
        exchange(in, in->target, other, lanes & ~with_indices, CRADLE_WORK_REGISTERS);
    if (with_indices) {
        exchange(in, in->target, other, lanes & with_indices, GROUP);
        exchange(in, GROUP + in->target % GROUP, GROUP + other % GROUP, lanes & with_indices,
                 CRADLE_WORK_REGISTERS);
    }
}

/* In each group, row r of register n changes places with row n of register r. */
void do_transpose(struct instruction *in) {
    struct vector old[CRADLE_WORK_REGISTERS];
    memcpy(old, in->unit->registers, sizeof old);
    for (unsigned number = 0; number < CRADLE_WORK_REGISTERS; number++) {
        const struct vector *group = &old[number - number % GROUP];
        const struct vector value =
            VECTOR_OF(group[i / ROW_LANES].lanes[number % GROUP * ROW_LANES + i % ROW_LANES]);
        write_register(in, number, &value, vector_enabled(in->unit));
    }
}

/* Each row moves one lane up. */
static struct vector rotated(const struct vector *value, bool wraps) {
    return VECTOR_OF(i % ROW_LANES ? value->lanes[i - 1]
                     : wraps       ? value->lanes[i + ROW_LANES - 1]
                                   : 0);
}

static void move_group_down(struct instruction *in, struct vector last) {
    for (unsigned number = 0; number < GROUP; number++)
        write_register(in, number, number + 1 < GROUP ? &in->unit->registers[number + 1] : &last,
                       vector_enabled(in->unit));
}

/* Wormhole does not define what enters a row that is shifted. */
void do_shuffle(struct instruction *in) {
    enum { DOWN, DOWN_CHAINED, DOWN_ROTATING, ROTATES, SHIFTS_ROWS, SHIFTS_BY_C, SHIFTS };
    const struct vector *first = &in->unit->registers[0];
    if (in->mode == DOWN || in->mode == DOWN_CHAINED) {
        unsigned taken = in->mode == DOWN ? 0 : VECTOR_LANES - ROW_LANES;
        move_group_down(in, VECTOR_OF(i < taken ? first->lanes[i + ROW_LANES] : 0));
    } else if (in->mode == DOWN_ROTATING) {
        move_group_down(in, rotated(operand(in, CRADLE_OPERAND_C), true));
    } else if (in->mode == ROTATES || in->mode == SHIFTS_ROWS) {
        const struct vector value =
            rotated(operand(in, CRADLE_OPERAND_C), in->mode == ROTATES || in->unit->is_wormhole);
        put_result(in, &value);
    } else if (in->mode <= SHIFTS) {
        const uint32_t *b = operand(in, CRADLE_OPERAND_B)->lanes;
        const struct vector counts = in->mode == SHIFTS ? VECTOR_OF((uint32_t)signed_immediate(in))
                                                        : *operand(in, CRADLE_OPERAND_C);
        PUT(in, shifted(b[i], counts.lanes[i], false));
    } else {
        refuse(in);
    }
}

/* SFPCONFIG's modes and targets. */
enum { IS_VALUE = 1, BY_OR = 2, BY_AND = 4, BY_XOR = 6, IS_LANE_MASK = 8 };
enum { LAST_OF_MACROS = 8, MINUS_ONE_REGISTER = 11, LANE_MODE = 15 };

static void set_lane_mode(struct instruction *in, const struct vector *value, uint32_t lanes) {
    unsigned how = in->mode & BY_XOR, bits = in->mode & IS_VALUE ? 16 : LANE_MODE_BITS;
    for (unsigned bit = 0; bit < bits; bit++) {
        uint32_t *mode = &in->unit->lane_mode[bit], given = LANES_WHERE(value->lanes[i] >> bit & 1);
        const uint32_t results[] = {given, *mode | given, *mode & given, *mode ^ given};
        *mode = merge_bits(*mode, results[how / BY_OR], lanes);
    }
    mask_rows(in->unit);
    in->outcome.writes |= SLOT_BIT(SLOT_LANE_MODE);
}

static void set_constant(struct instruction *in, const struct vector *value, uint32_t lanes) {
    static const uint32_t DEFAULTS[] = {SIGN_BIT | FLOAT_ONE, 0x37800000, 0xBF2CC4C7, 0xBEB08FF9};
    uint32_t *constant = in->unit->registers[in->target].lanes;
    EACH_LANE (i) {
        if (lanes >> i & 1)
            constant[i] =
                in->mode & IS_VALUE ? DEFAULTS[in->target - MINUS_ONE_REGISTER] : value->lanes[i];
    }
    if (in->target >= FIRST_PROGRAMMABLE)
        in->outcome.writes |= SLOT_BIT(SLOT_FIRST_CONSTANT + in->target - FIRST_PROGRAMMABLE);
}

/* The first row of lanes decides for all four. */
void do_configure(struct instruction *in) {
    const struct lane_flags flags = in->unit->flags;
    uint32_t immediate = field(in, 8, 16), enabled = flags.set | ~flags.heeded;
    uint32_t chosen = in->mode & IS_LANE_MASK ? immediate : ALL_LANES;
    uint32_t lanes = LANES_WHERE(enabled >> i % ROW_LANES & chosen >> i % ROW_LANES * 2 & 1);
    struct vector value = VECTOR_OF(immediate);
    if (!(in->mode & IS_VALUE)) {
        const struct vector *source =
            in->is_named ? operand(in, CRADLE_OPERAND_C) : read_register(in, 0);
        value = VECTOR_OF(source->lanes[i % ROW_LANES]);
    }
    if (in->target <= LAST_OF_MACROS)
        in->outcome.writes |= SLOT_BIT(SLOT_MACROS);
    else if (in->target == LANE_MODE)
        set_lane_mode(in, &value, lanes);
    else if (in->target >= MINUS_ONE_REGISTER)
        set_constant(in, &value, lanes);
}
