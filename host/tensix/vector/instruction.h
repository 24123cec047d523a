/* One instruction's turn, for the interpreter's own files. */
#pragma once

#include "host/tensix/maths/lane.h"
#include "host/tensix/vector/unit.h"

#define MAGNITUDE 0x7FFFFFFFU
#define FRACTION 0x007FFFFFU
#define HIDDEN_BIT 0x00800000U
#define FLOAT_ONE 0x3F800000U
#define ALL_LANES 0xFFFFFFFFU

enum { FRACTION_BITS = 23, BIAS = 127, TOP_EXPONENT = 255 };

/* The bits of LaneConfig. */
enum {
    NO_TEMPLATE_WRITES = 1,
    SWAPS_INDICES,
    LOADS_INDICES,
    BLOCKS_STORES,
    BLOCKS_LOADS,
    LOADS_ODD_COLUMNS,
    STORES_ODD_COLUMNS,
    SWAPS_OTHER_WAY,
    FIRST_ROW_MASK = 12,
};

struct variable {
    struct vector value;
    struct vector factors[2];
    uint32_t address;
    bool is_product; /* of those */
};

struct instruction {
    struct vector_unit *unit;
    struct addressing *addressing;
    const struct cradle_command *command;
    struct vector_section section;
    struct vector_outcome outcome;
    uint32_t word;
    unsigned mode;   /* the manual's Mod0 or Mod1 */
    unsigned target; /* and its VD */
    bool is_named;
    struct vector scalars[CRADLE_COMMAND_WORDS];
};

typedef void instruction_handler(struct instruction *in);

/* arithmetic.c */
instruction_handler do_multiply_add, do_multiply_scalar, do_add_scalar, do_product, do_sum;
instruction_handler do_table, do_wide_table, do_estimate, do_multiply_integers, do_compare;
/* bits.c */
instruction_handler do_load_scalar, do_move, do_assign, do_absolute, do_add_integers, do_shift;
instruction_handler do_and, do_or, do_xor, do_not, do_leading_zeros, do_get_exponent;
instruction_handler do_get_fraction, do_set_exponent, do_set_fraction, do_set_sign, do_scale;
/* conversions.c */
instruction_handler do_round, do_cast, do_change_form;
/* flags.c */
instruction_handler do_set_flags, do_enable_flags, do_push_flags, do_pop_flags, do_invert_flags;
instruction_handler do_order;
/* across.c */
instruction_handler do_swap, do_transpose, do_shuffle, do_configure;
/* memory.c */
instruction_handler do_load, do_store, do_set_counter, do_advance_counter, do_set_register;
instruction_handler do_set_address_mode;

static inline uint32_t field(const struct instruction *in, unsigned lowest, unsigned bits) {
    return in->word >> lowest & ((1U << bits) - 1);
}

static inline int32_t signed_immediate(const struct instruction *in) {
    return (int32_t)(in->word << 8) >> 20;
}

static inline void refuse(struct instruction *in) {
    in->outcome.problem = VECTOR_NOT_MODELLED;
}

/* operands.c. Each of these notes what the instruction reads or writes. */

struct vector *read_register(struct instruction *in, unsigned number);
struct vector *operand(struct instruction *in, enum cradle_vector_word word);

/* What the result's register holds, for an instruction that reads it too. */
struct vector *old_result(struct instruction *in);

/* NULL unless that word names one. */
struct variable *variable_at(struct instruction *in, enum cradle_vector_word word);

void write_register(struct instruction *in, unsigned number, const struct vector *value,
                    uint32_t lanes);
void write_named(struct instruction *in, enum cradle_vector_word word, const struct vector *value,
                 uint32_t lanes);
void put_result(struct instruction *in, const struct vector *value);

/* Advances the enabled lanes' generators. */
struct vector draw_random(struct instruction *in);

#define EACH_LANE(i) for (unsigned i = 0; i < VECTOR_LANES; i++)

/* A vector, or a set of lanes, from an expression of the lane `i`. */
#define VECTOR_OF(expression)                                                                      \
    ({                                                                                             \
        struct vector made;                                                                        \
        EACH_LANE (i)                                                                              \
            made.lanes[i] = (expression);                                                          \
        made;                                                                                      \
    })
#define LANES_WHERE(condition)                                                                     \
    ({                                                                                             \
        uint32_t found = 0;                                                                        \
        EACH_LANE (i)                                                                              \
            found |= (uint32_t)(bool)(condition) << i;                                             \
        found;                                                                                     \
    })
#define PUT(in, expression)                                                                        \
    do {                                                                                           \
        const struct vector put = VECTOR_OF(expression);                                           \
        put_result(in, &put);                                                                      \
    } while (0)

static inline uint32_t merge_bits(uint32_t old, uint32_t new, uint32_t mask) {
    return (old & ~mask) | (new &mask);
}

static inline void set_enabled_flags(struct vector_unit *unit, uint32_t flags) {
    unit->flags.set = merge_bits(unit->flags.set, flags, vector_enabled(unit));
}

static inline uint32_t exponent_of(uint32_t word) {
    return (word & EXPONENT_MASK) >> FRACTION_BITS;
}

/* With no case for zero, denormals or infinity. */
static inline uint32_t from_half(uint32_t half) {
    return (half & 0x8000) << 16 | ((half & 0x7FFF) + ((BIAS - 15) << 10)) << 13;
}

/* After a change of the lane mode. */
static inline void mask_rows(struct vector_unit *unit) {
    unit->masked_lanes = LANES_WHERE(unit->lane_mode[FIRST_ROW_MASK + i / ROW_LANES] >> i & 1);
}
