#include "host/image/code/path.h"

enum { MOST_STEPS = 1024, FEW_VALUES_BITS = 3 };

struct path path_start(struct code_point start) {
    struct path path = {.at = start};
    for (unsigned i = 0; i < start.returns.depth; i++)
        path.functions[i] =
            code_jump_target(start.image, start.returns.addresses[i] - INSTRUCTION_BYTES);
    for (unsigned i = 1; i < REGISTER_COUNT; i++)
        path.x[i].hash = path_mix(i, 1);
    for (unsigned i = 0; i < PATH_STACK_SLOTS; i++)
        path.stack[i].hash = path_mix(i, 2);
    return path;
}

void path_mark(struct path *path, struct path_step load) {
    uint32_t word = code_word(path->at.image, load.pc);
    path->x[rv32_rd(word)] = (struct symbolic){.hash = path_mix(0, 3), .marked = true};
}

static struct symbolic combine(struct symbolic a, struct symbolic b, uint32_t hash) {
    return (struct symbolic){hash, a.marked || b.marked, a.wraps || b.wraps,
                             a.wraps_soon || b.wraps_soon};
}

static struct symbolic compute(const struct path *path, uint32_t word) {
    enum rv32_function function = rv32_function(word);
    struct symbolic a = path->x[rv32_rs1(word)], b = path->x[rv32_rs2(word)];
    if (rv32_opcode(word) == OP_IMMEDIATE)
        b = (struct symbolic){.hash = rv32_i_immediate(word)};
    if (function == RV32_ADD)
        return combine(a, b, a.hash + b.hash);
    struct symbolic result = combine(a, b, path_mix(path_mix(a.hash, function), b.hash));
    result.wraps |= function == RV32_AND || function == RV32_REM || function == RV32_REMU;
    result.wraps_soon |= function == RV32_AND && rv32_opcode(word) == OP_IMMEDIATE &&
                         __builtin_popcount(b.hash) <= FEW_VALUES_BITS;
    return result;
}

static struct symbolic *stack_slot(struct path *path, uint32_t offset) {
    return &path->stack[(path->x[REGISTER_SP].hash + offset) / sizeof(uint32_t) % PATH_STACK_SLOTS];
}

/* The site is left out, since the compiler may have made copies of the post. */
static struct path_step post(struct path *path, uint32_t pc) {
    struct path_step step = {.action = PATH_POSTS, .pc = pc};
    for (unsigned i = 1; i <= POST_FIELDS; i++) {
        uint32_t word = code_word(path->at.image, pc + i * INSTRUCTION_BYTES);
        if (rv32_s_immediate(word) != offsetof(struct cradle_request, site))
            step.value.hash = path_mix(step.value.hash, path->x[rv32_rs2(word)].hash);
        if (rv32_s_immediate(word) == offsetof(struct cradle_request, local))
            step.local = path->x[rv32_rs2(word)].hash;
    }
    path->at.pc = pc + POST_INSTRUCTIONS * INSTRUCTION_BYTES;
    return step;
}

/* A function that is stepped over is taken to depend on its first two arguments alone. */
static void call(struct path *path, uint32_t target) {
    struct return_stack *returns = &path->at.returns;
    for (unsigned i = 0; i < MOST_CALLERS && returns->depth < MOST_CALLERS; i++) {
        if (target != 0 && path->functions[i] == target) {
            returns->addresses[returns->depth++] = path->at.pc;
            path->at.pc = target;
            return;
        }
    }
    path->yielded |= code_function_yields(path->at.image, target);
    struct symbolic a = path->x[REGISTER_A0], b = path->x[REGISTER_A1];
    path->x[REGISTER_A0] = combine(a, a, path_mix(path_mix(a.hash, b.hash), target));
    path->x[REGISTER_A1] = (struct symbolic){.hash = target};
}

/* Returns whether the path can be followed. */
static bool jump(struct path *path, uint32_t pc, uint32_t word) {
    struct return_stack *returns = &path->at.returns;
    uint32_t target = code_jump_target(path->at.image, pc);
    if (code_is_call(word))
        call(path, target);
    else if (code_is_return(word) && returns->depth > 0)
        path->at.pc = returns->addresses[--returns->depth];
    else
        path->at.pc = target;
    return path->at.pc != 0;
}

/* Returns whether the path pauses here, for what `step` then says. */
static bool execute(struct path *path, uint32_t word, struct path_step *step) {
    struct symbolic a = path->x[rv32_rs1(word)], b = path->x[rv32_rs2(word)];
    struct symbolic *result = &path->x[rv32_rd(word)];
    bool on_stack = rv32_rs1(word) == REGISTER_SP;
    switch (rv32_opcode(word)) {
    case OP_LOAD:
        step->action = PATH_LOADS;
        step->value = combine(a, a, a.hash + rv32_i_immediate(word));
        *result = on_stack ? *stack_slot(path, rv32_i_immediate(word))
                           : (struct symbolic){.hash = path_mix(step->value.hash, 4)};
        return !on_stack;
    case OP_STORE:
    case OP_ATOMIC:
        step->action = PATH_STORES;
        if (on_stack)
            *stack_slot(path, rv32_s_immediate(word)) = b;
        return !on_stack;
    case OP_IMMEDIATE:
    case OP_REGISTER:
        *result = compute(path, word);
        return false;
    case OP_LUI:
    case OP_AUIPC:
        *result = (struct symbolic){.hash = rv32_u_immediate(word)};
        return false;
    case OP_BRANCH:
        step->action = PATH_BRANCHES;
        step->value = combine(a, b, path_mix(a.hash, b.hash));
        step->difference = a.hash - b.hash;
        step->target = step->pc + rv32_b_immediate(word);
        return true;
    case OP_JAL:
    case OP_JALR:
        if (code_calls_engine(path->at.image, step->pc, &step->call))
            step->action = PATH_CALLS_ENGINE;
        return step->action == PATH_CALLS_ENGINE || !jump(path, step->pc, word);
    default:
        return word == 0;
    }
}

struct path_step path_advance(struct path *path) {
    for (; path->steps < MOST_STEPS; path->steps++) {
        struct path_step step = {.action = PATH_ENDS, .pc = path->at.pc};
        if (code_starts_post(path->at.image, step.pc))
            return post(path, step.pc);
        path->at.pc += INSTRUCTION_BYTES;
        path->x[REGISTER_ZERO] = (struct symbolic){0};
        if (execute(path, code_word(path->at.image, step.pc), &step))
            return step;
    }
    return (struct path_step){.action = PATH_ENDS};
}
