/* The lanes' flags, which enable them, and the stack of those. */
#include "host/tensix/vector/instruction.h"

/* The modes of a push and a pop. Those between the first two combine two sets of flags. */
enum { MOVES, INVERTS = 13, SETS, CLEARS };

static struct lane_flags top_or(const struct vector_unit *unit, uint32_t lanes) {
    return unit->depth ? unit->stack[unit->depth - 1] : (struct lane_flags){lanes, lanes};
}

static uint32_t passing_lanes(struct instruction *in) {
    enum { IMMEDIATE = 1, TESTS_ZERO = 2, OPPOSITE = 4, NEVER = 8 };
    if (in->mode & (NEVER | IMMEDIATE))
        return !(in->mode & NEVER) && field(in, 12, 1) ? ALL_LANES : 0;
    const uint32_t *c = operand(in, CRADLE_OPERAND_C)->lanes;
    uint32_t tested = in->mode & TESTS_ZERO ? ALL_LANES : SIGN_BIT,
             lanes = LANES_WHERE(c[i] & tested);
    return in->mode & OPPOSITE ? ~lanes : lanes;
}

void do_set_flags(struct instruction *in) {
    set_enabled_flags(in->unit, passing_lanes(in) & in->unit->flags.heeded);
}

void do_enable_flags(struct instruction *in) {
    enum { TOGGLES_HEED = 1, GIVES_HEED = 2, GIVES_FLAGS = 8 };
    struct lane_flags *flags = &in->unit->flags;
    if (in->mode & GIVES_HEED)
        flags->heeded = field(in, 12, 1) ? ALL_LANES : 0;
    else if (in->mode & TOGGLES_HEED)
        flags->heeded = ~flags->heeded;
    flags->set = !(in->mode & GIVES_FLAGS) || field(in, 13, 1) ? ALL_LANES : 0;
}

/* An `else`. */
void do_invert_flags(struct instruction *in) {
    struct lane_flags *flags = &in->unit->flags, top = top_or(in->unit, ALL_LANES);
    flags->set = top.heeded & flags->heeded & top.set & ~flags->set;
}

static struct lane_flags combined(unsigned mode, struct lane_flags own, struct lane_flags other) {
    uint32_t a = own.set, b = other.set;
    const uint32_t results[] = {0,      b,      ~b,      a & b,   a | b, a & ~b,  a | ~b,
                                ~a & b, ~a | b, ~a & ~b, ~a | ~b, a ^ b, ~(a ^ b)};
    if (mode < INVERTS)
        return (struct lane_flags){results[mode], other.heeded};
    return (struct lane_flags){mode == SETS ? ALL_LANES : 0, ALL_LANES};
}

/* Blackhole's other modes change the top instead. */
void do_push_flags(struct instruction *in) {
    struct vector_unit *unit = in->unit;
    if (in->mode == MOVES && unit->depth >= (in->is_named ? NAMED_FLAG_STACK : FLAG_STACK)) {
        in->outcome.problem = VECTOR_STACK_FULL;
    } else if (in->mode == MOVES) {
        unit->stack[unit->depth++] = unit->flags;
    } else if (unit->is_wormhole) {
        refuse(in);
    } else if (unit->depth == 0) {
        in->outcome.problem = VECTOR_STACK_EMPTY;
    } else if (in->mode == INVERTS) {
        unit->flags.set = ~unit->flags.set;
        unit->stack[unit->depth - 1] = unit->flags;
    } else {
        unit->stack[unit->depth - 1] = combined(in->mode, top_or(unit, 0), unit->flags);
    }
}

/* The other modes only look at the top. */
void do_pop_flags(struct instruction *in) {
    struct vector_unit *unit = in->unit;
    if (in->mode == MOVES && unit->depth == 0)
        in->outcome.problem = VECTOR_STACK_EMPTY;
    else if (in->mode == MOVES)
        unit->flags = unit->stack[--unit->depth];
    else if (in->mode == INVERTS)
        unit->flags.set = ~unit->flags.set;
    else
        unit->flags = combined(in->mode, unit->flags, top_or(unit, 0));
}

/* SFPGT and SFPLE. */
void do_order(struct instruction *in) {
    enum { TO_FLAGS = 1, TO_STACK = 2, BY_OR = 4, TO_RESULT = 8 };
    struct vector_unit *unit = in->unit;
    const uint32_t *b = old_result(in)->lanes, *c = operand(in, CRADLE_OPERAND_C)->lanes;
    uint32_t lanes = LANES_WHERE(rank_of(b[i]) > rank_of(c[i]));
    if (in->word >> CRADLE_OPCODE_SHIFT == CRADLE_SFPLE)
        lanes = ~lanes;
    if (in->mode & TO_RESULT)
        PUT(in, lanes >> i & 1 ? ALL_LANES : 0);
    if (in->mode & TO_FLAGS)
        set_enabled_flags(unit, lanes);
    if (in->mode & TO_STACK && unit->depth > 0) {
        uint32_t *top = &unit->stack[unit->depth - 1].set;
        *top = in->mode & BY_OR ? *top | lanes : *top & lanes;
    }
}
