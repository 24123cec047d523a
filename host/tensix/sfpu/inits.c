/* Applies the table of uses.c, and what holds for all inits and all functions. */
#include "host/tensix/sfpu/inits.h"

#include "abi/events.h"
#include "host/tensix/sfpu/fields.h"

/* One command's turn. */
struct turn {
    struct init_state *state;
    const struct cradle_command *command;
    enum cradle_trisc trisc;
    unsigned conditions;
    const struct use *uses;
};

struct slot_state *inits_slot(struct init_state *state, enum cradle_trisc trisc, enum slot slot) {
    return slot < SHARED_SLOTS ? &state->shared[slot] : &state->own[trisc][slot - SHARED_SLOTS];
}

void inits_write(struct init_state *state, enum slot slot, enum slot_contents contents,
                 struct overwriter writer) {
    struct slot_state *written = inits_slot(state, writer.trisc, slot);
    written->overwriters[written->contents] = written->writer = writer;
    written->contents = (uint8_t)contents;
}

static bool applies(const struct turn *turn, const struct use *use, enum role role) {
    return use->roles & role && !(use->conditions & ~turn->conditions);
}

static void write_slots(const struct turn *turn, unsigned slots, enum slot_contents contents) {
    const struct overwriter writer = {turn->command->op, turn->command->site, turn->trisc};
    for (; slots; slots &= slots - 1)
        inits_write(turn->state, (enum slot)__builtin_ctz(slots), contents, writer);
}

static unsigned slots_in_role(const struct turn *turn, enum role role) {
    unsigned slots = 0;
    for (const struct use *use = turn->uses; use->roles; use++)
        if (applies(turn, use, role))
            slots |= use->slots;
    return slots;
}

static void write_in_role(const struct turn *turn, enum role role) {
    for (const struct use *use = turn->uses; use->roles; use++)
        if (applies(turn, use, role))
            write_slots(turn, use->slots, use->contents);
}

static bool lacks(const struct turn *turn, unsigned slots, enum slot_contents contents,
                  struct tensix_fault *fault) {
    for (; slots; slots &= slots - 1) {
        unsigned number = (unsigned)__builtin_ctz(slots);
        const struct slot_state *slot = inits_slot(turn->state, turn->trisc, number);
        if (slot->contents == contents)
            continue;
        const struct overwriter *by = &slot->overwriters[contents];
        *fault =
            (struct tensix_fault){FAULT_SFPU_STATE,
                                  {op_function(turn->command->op) | number << SFPU_FAULT_SLOT_SHIFT,
                                   by->op, by->site, by->trisc - turn->trisc}};
        return true;
    }
    return false;
}

static bool lacks_any(const struct turn *turn, struct tensix_fault *fault) {
    for (const struct use *use = turn->uses; use->roles; use++)
        if (applies(turn, use, CALL_READS) && lacks(turn, use->slots, use->contents, fault))
            return true;
    /* Every function addresses DST with this mode, unless it sets the mode for itself. */
    return lacks(turn, SLOT_BIT(SLOT_STAY_MODE) & ~slots_in_role(turn, CALL_WRITES), HOLDS_DEFAULT,
                 fault);
}

static void follow_init(const struct turn *turn) {
    write_slots(turn, RESET_SLOTS & ~slots_in_role(turn, INIT_KEEPS), HOLDS_DEFAULT);
    /* Constants and macros are loaded through the first register. */
    if (slots_in_role(turn, INIT_WRITES) & (FIRST_CONSTANTS(3) | SLOT_BIT(SLOT_MACROS)))
        write_slots(turn, FIRST_REGISTERS(1), HOLDS_SCRATCH);
    write_in_role(turn, INIT_WRITES);
}

static void follow_call(const struct turn *turn) {
    /* Every function works in the first register, unless its table lies there. */
    write_slots(turn, FIRST_REGISTERS(1) & ~slots_in_role(turn, CALL_READS), HOLDS_SCRATCH);
    write_in_role(turn, CALL_WRITES);
}

bool inits_follow(struct init_state *state, unsigned machine, enum cradle_trisc trisc,
                  const struct cradle_command *command, struct tensix_fault *fault) {
    static const struct use NO_USES = {0};
    const struct use *uses = SFPU_USES[op_function(command->op)];
    unsigned conditions = machine | (command->op & CRADLE_SFPU_APPROXIMATE ? APPROXIMATE : EXACT) |
                          (command->op & CRADLE_SFPU_VARIANT ? VARIANT : PLAIN);
    struct turn turn = {state, command, trisc, conditions, uses ? uses : &NO_USES};
    if (op_is_init(command->op)) {
        follow_init(&turn);
        return false;
    }
    bool lacking = lacks_any(&turn, fault);
    follow_call(&turn);
    return lacking;
}
