/*
 * The registers, constants and modes that custom code shares with the built-in functions. Those
 * know a slot's contents only by name (sfpu/uses.h), and the interpreter only by value.
 */
#include "host/tensix/custom_sfpu.h"
#include "host/tensix/sfpu/sfpu.h"

#define CONSTANT(number) (SLOT_FIRST_CONSTANT + (number))

/* What upstream's inits load, for the functions that custom code is known to build on. */
static const struct known {
    enum slot slot;
    enum slot_contents contents;
    enum condition chip;
    union {
        uint32_t bits;
        float number;
    };
} KNOWN[] = {
    {SLOT_LANE_MODE, HOLDS_DEFAULT, ALWAYS, .bits = 0},
    {SLOT_LANE_MODE, HOLDS_TOPK, ALWAYS, .bits = 4},
    {SLOT_STAY_MODE, HOLDS_DEFAULT, ALWAYS, .bits = 0},
    {SLOT_STEP_MODE, HOLDS_ONE_VECTOR, ALWAYS, .bits = 2},
    {SLOT_STEP_MODE, HOLDS_TOPK, ALWAYS, .bits = 32},
    {CONSTANT(0), HOLDS_RECIPROCAL, ON_BLACKHOLE, .number = 2},
    {CONSTANT(0), HOLDS_RECIPROCAL, ON_WORMHOLE, .number = 0.3232325F},
    {CONSTANT(1), HOLDS_RECIPROCAL, ON_WORMHOLE, .number = 1.45454597F},
    {CONSTANT(2), HOLDS_RECIPROCAL, ON_WORMHOLE, .number = 2.12121248F},
    {CONSTANT(0), HOLDS_LOG2_E, ALWAYS, .bits = 0x3FB8AA3B},
    {CONSTANT(1), HOLDS_EXP, ALWAYS, .bits = 0x27ACA418},
    {CONSTANT(0), HOLDS_LN_2, ALWAYS, .number = 0x1.62E43p-24F},
    {CONSTANT(1), HOLDS_LOG_16, ALWAYS, .number = 0x1.744p-2F},
    {CONSTANT(2), HOLDS_LOG_16, ALWAYS, .number = -0x1.008p-1F},
    {CONSTANT(1), HOLDS_LOG_32, ALWAYS, .number = -0x1.00001Ap-2F},
    {CONSTANT(2), HOLDS_LOG_32, ALWAYS, .number = 0x1.555572p-2F},
    {CONSTANT(0), HOLDS_SQRT, ALWAYS, .bits = 0x5F1110A0},
    {CONSTANT(1), HOLDS_SQRT, ALWAYS, .number = 2.2825186F},
    {CONSTANT(2), HOLDS_SQRT, ALWAYS, .number = 2.2533049F},
    {CONSTANT(0), HOLDS_SQRT_APPROXIMATE, ALWAYS, .bits = 0x5F0B3892},
    {CONSTANT(1), HOLDS_SQRT_APPROXIMATE, ALWAYS, .number = 1.8909901F},
};

enum { VALUED_SLOTS = FIRST_CONSTANTS(3) | RESET_SLOTS | SLOT_BIT(SLOT_STEP_MODE) };

#define EACH_KNOWN(known, run, wanted)                                                             \
    for (const struct known *known = KNOWN; known < KNOWN + G_N_ELEMENTS(KNOWN); known++)          \
        if (known->slot == (wanted) &&                                                             \
            known->chip != ((run)->tensix->mode.is_wormhole ? ON_BLACKHOLE : ON_WORMHOLE))

static const struct slot_state *state_of(const struct run *run, enum slot slot) {
    return inits_slot(sfpu_inits(run->tensix->sfpu), run->trisc, slot);
}

/* Until something writes them, the work registers hold zeros here. */
static bool take_value(struct run *run, enum slot slot, const struct slot_state *state) {
    EACH_KNOWN (known, run, slot) {
        if (known->contents == state->contents) {
            vector_set_slot(&run->tensix->custom->unit, run->trisc, slot, known->bits);
            return true;
        }
    }
    return slot < SLOT_FIRST_CONSTANT && !state->writer.op;
}

void shared_state_refresh(struct run *run) {
    struct custom_code *custom = run->tensix->custom;
    custom->is_current = true;
    custom->viewer = run->trisc;
    custom->own = custom->unknown = 0;
    for (enum slot slot = 0; slot < SLOTS; slot++) {
        const struct slot_state *state = state_of(run, slot);
        if (state->writer.op == CRADLE_COMMAND_VECTOR)
            custom->own |= SLOT_BIT(slot);
        else if (!take_value(run, slot, state))
            custom->unknown |= SLOT_BIT(slot);
    }
}

/* Custom code may load just what a built-in function needs. */
static enum slot_contents contents_of(const struct run *run, enum slot slot) {
    uint32_t value;
    if (!(SLOT_BIT(slot) & VALUED_SLOTS) ||
        !vector_slot_value(&run->tensix->custom->unit, run->trisc, slot, &value))
        return HOLDS_CUSTOM;
    EACH_KNOWN (known, run, slot) {
        if (known->bits == value)
            return known->contents;
    }
    return HOLDS_CUSTOM;
}

void shared_state_write(struct run *run, uint32_t slots) {
    struct custom_code *custom = run->tensix->custom;
    const struct overwriter writer = {CRADLE_COMMAND_VECTOR, run->job->site, run->trisc};
    for (uint32_t left = slots & (VALUED_SLOTS | ~custom->own); left; left &= left - 1) {
        enum slot slot = (enum slot)__builtin_ctz(left);
        inits_write(sfpu_inits(run->tensix->sfpu), slot, contents_of(run, slot), writer);
    }
    custom->own |= slots;
    custom->unknown &= ~slots;
}

/* Unless custom code had loaded the slot, it may be meant to use what a built-in init loads. */
struct tensix_fault shared_state_fault(const struct run *run, enum slot slot) {
    const struct slot_state *state = state_of(run, slot);
    struct overwriter by = state->overwriters[HOLDS_CUSTOM];
    if (state->writer.op == CRADLE_COMMAND_VECTOR)
        by = (struct overwriter){0};
    else if (!by.op && state->contents == HOLDS_SCRATCH)
        by = state->writer;
    else if (!by.op && state->writer.op)
        return (struct tensix_fault){FAULT_TENSIX_NOT_MODELLED,
                                     {0, PROBLEM_BUILT_IN_STATE, state->writer.op}};
    return (struct tensix_fault){
        FAULT_SFPU_STATE,
        {SFPU_FAULT_CUSTOM | slot << SFPU_FAULT_SLOT_SHIFT, by.op, by.site, by.trisc - run->trisc}};
}
