/* The unit's state at the start of a kernel, and the way of each instruction to its handler. */
#include "host/tensix/vector/instruction.h"

static void do_nothing(struct instruction *in) {
    (void)in;
}

enum traits {
    NO_TARGET = 1,   /* it has no VD */
    HIGH_FIELDS = 2, /* its VD and its mode are in the upper half */
    BLACKHOLE_ONLY = 4,
    NAMED_ONLY = 8,
};

static const struct opcode {
    instruction_handler *handle;
    unsigned traits;
} OPCODES[CRADLE_OPCODES] = {
    [CRADLE_NOP] = {do_nothing, NO_TARGET},
    [CRADLE_SETRWC] = {do_set_counter, NO_TARGET},
    [CRADLE_INCRWC] = {do_advance_counter, NO_TARGET},
    [CRADLE_SFPLOAD] = {do_load, HIGH_FIELDS},
    [CRADLE_SFPLOADI] = {do_load_scalar, HIGH_FIELDS},
    [CRADLE_SFPSTORE] = {do_store, HIGH_FIELDS},
    [CRADLE_SFPLUT] = {do_table, HIGH_FIELDS},
    [CRADLE_SFPMULI] = {do_multiply_scalar, 0},
    [CRADLE_SFPADDI] = {do_add_scalar, 0},
    [CRADLE_SFPDIVP2] = {do_scale, 0},
    [CRADLE_SFPEXEXP] = {do_get_exponent, 0},
    [CRADLE_SFPEXMAN] = {do_get_fraction, 0},
    [CRADLE_SFPIADD] = {do_add_integers, 0},
    [CRADLE_SFPSHFT] = {do_shift, 0},
    [CRADLE_SFPSETCC] = {do_set_flags, 0},
    [CRADLE_SFPMOV] = {do_move, 0},
    [CRADLE_SFPABS] = {do_absolute, 0},
    [CRADLE_SFPAND] = {do_and, 0},
    [CRADLE_SFPOR] = {do_or, 0},
    [CRADLE_SFPNOT] = {do_not, 0},
    [CRADLE_SFPLZ] = {do_leading_zeros, 0},
    [CRADLE_SFPSETEXP] = {do_set_exponent, 0},
    [CRADLE_SFPSETMAN] = {do_set_fraction, 0},
    [CRADLE_SFPMAD] = {do_multiply_add, 0},
    [CRADLE_SFPADD] = {do_multiply_add, 0},
    [CRADLE_SFPMUL] = {do_multiply_add, 0},
    [CRADLE_SFPPUSHC] = {do_push_flags, 0},
    [CRADLE_SFPPOPC] = {do_pop_flags, 0},
    [CRADLE_SFPSETSGN] = {do_set_sign, 0},
    [CRADLE_SFPENCC] = {do_enable_flags, 0},
    [CRADLE_SFPCOMPC] = {do_invert_flags, 0},
    [CRADLE_SFPTRANSP] = {do_transpose, 0},
    [CRADLE_SFPXOR] = {do_xor, 0},
    [CRADLE_SFP_STOCH_RND] = {do_round, 0},
    [CRADLE_SFPNOP] = {do_nothing, NO_TARGET},
    [CRADLE_SFPCAST] = {do_cast, 0},
    [CRADLE_SFPCONFIG] = {do_configure, NO_TARGET},
    [CRADLE_SFPSWAP] = {do_swap, 0},
    [CRADLE_SFPSHFT2] = {do_shuffle, 0},
    [CRADLE_SFPLUTFP32] = {do_wide_table, 0},
    [CRADLE_SFPLE] = {do_order, BLACKHOLE_ONLY},
    [CRADLE_SFPGT] = {do_order, BLACKHOLE_ONLY},
    [CRADLE_SFPMUL24] = {do_multiply_integers, BLACKHOLE_ONLY},
    [CRADLE_SFPARECIP] = {do_estimate, BLACKHOLE_ONLY},
    [CRADLE_STALLWAIT] = {do_nothing, NO_TARGET},
    [CRADLE_SETC16] = {do_set_register, NO_TARGET},
    [CRADLE_SET_ADDRESS_MODE] = {do_set_address_mode, NO_TARGET},
    [CRADLE_FUNCTION_DONE] = {do_nothing, NO_TARGET},
    [CRADLE_ASSIGN] = {do_assign, NAMED_ONLY},
    [CRADLE_PRODUCT] = {do_product, NAMED_ONLY},
    [CRADLE_SUM_OF_TWO] = {do_sum, NAMED_ONLY},
    [CRADLE_COMPARE] = {do_compare, NAMED_ONLY},
    [CRADLE_FROM_MAGNITUDE] = {do_change_form, NAMED_ONLY},
};

/* As the card's firmware leaves it: every lane heeds its flag, and that is set. */
void vector_init(struct vector_unit *unit, bool is_wormhole, bool dst_32_bit) {
    *unit = (struct vector_unit){
        .is_wormhole = is_wormhole, .dst_32_bit = dst_32_bit, .flags = {ALL_LANES, ALL_LANES}};
    unit->registers[8] = VECTOR_OF(0x3F56594B); /* 0.8373 */
    unit->registers[10] = VECTOR_OF(FLOAT_ONE);
    unit->registers[11] = VECTOR_OF(SIGN_BIT | FLOAT_ONE);
    unit->registers[15] = VECTOR_OF(2 * i);
    unit->random = VECTOR_OF((i + 1) * 0x9E3779B9U);
    for (unsigned trisc = 0; trisc < CRADLE_TRISCS; trisc++)
        unit->addressing[trisc] = (struct addressing){.offset = CRADLE_OWN_HALF,
                                                      .modes_set = 1 << STEP_MODE | 1 << STAY_MODE};
}

void vector_clear(struct vector_unit *unit) {
    g_clear_pointer(&unit->variables, g_hash_table_unref);
}

/* With such a VD, an instruction is only kept for SFPLOADMACRO. */
static bool is_template(const struct instruction *in, const struct opcode *opcode) {
    return !in->is_named && !(opcode->traits & NO_TARGET) && in->target >= FIRST_PROGRAMMABLE &&
           !in->unit->lane_mode[NO_TEMPLATE_WRITES];
}

struct vector_outcome vector_execute(struct vector_unit *unit, enum cradle_trisc trisc,
                                     const struct cradle_command *command,
                                     struct vector_section section) {
    struct instruction in; /* its scalars are too large to clear each time */
    in.unit = unit;
    in.addressing = &unit->addressing[trisc];
    in.command = command;
    in.section = section;
    in.outcome = (struct vector_outcome){0};
    in.word = command->words[CRADLE_INSTRUCTION];
    in.is_named = command->op & CRADLE_VECTOR_NAMED;
    const struct opcode *opcode = &OPCODES[in.word >> CRADLE_OPCODE_SHIFT];
    in.mode = field(&in, opcode->traits & HIGH_FIELDS ? 16 : 0, 4);
    in.target = field(&in, opcode->traits & HIGH_FIELDS ? 20 : 4, 4);
    if (!opcode->handle || (opcode->traits & BLACKHOLE_ONLY && unit->is_wormhole) ||
        (opcode->traits & NAMED_ONLY && !in.is_named))
        refuse(&in);
    else if (is_template(&in, opcode))
        in.outcome.writes = SLOT_BIT(SLOT_MACROS);
    else
        opcode->handle(&in);
    return in.outcome;
}

static unsigned mode_of_slot(enum slot slot) {
    return slot == SLOT_STEP_MODE ? STEP_MODE : STAY_MODE;
}

bool vector_slot_value(const struct vector_unit *unit, enum cradle_trisc trisc, enum slot slot,
                       uint32_t *value) {
    if (slot == SLOT_STEP_MODE || slot == SLOT_STAY_MODE) {
        *value = unit->addressing[trisc].modes[mode_of_slot(slot)];
        return true;
    }
    if (slot == SLOT_LANE_MODE) {
        bool is_even = true;
        *value = 0;
        for (unsigned bit = 0; bit < LANE_MODE_BITS; bit++) {
            *value |= (unit->lane_mode[bit] & 1) << bit;
            is_even &= unit->lane_mode[bit] == 0 || unit->lane_mode[bit] == ALL_LANES;
        }
        return is_even;
    }
    const uint32_t *lanes = unit->registers[FIRST_PROGRAMMABLE + slot - SLOT_FIRST_CONSTANT].lanes;
    *value = lanes[0];
    return LANES_WHERE(lanes[i] != *value) == 0;
}

void vector_set_slot(struct vector_unit *unit, enum cradle_trisc trisc, enum slot slot,
                     uint32_t value) {
    if (slot == SLOT_STEP_MODE || slot == SLOT_STAY_MODE) {
        unit->addressing[trisc].modes[mode_of_slot(slot)] = (uint16_t)value;
    } else if (slot == SLOT_LANE_MODE) {
        for (unsigned bit = 0; bit < LANE_MODE_BITS; bit++)
            unit->lane_mode[bit] = value >> bit & 1 ? ALL_LANES : 0;
        mask_rows(unit);
    } else {
        unit->registers[FIRST_PROGRAMMABLE + slot - SLOT_FIRST_CONSTANT] = VECTOR_OF(value);
    }
}
