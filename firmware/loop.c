#include "firmware/loop.h"

#include <string.h>

#include "abi/rv32_execute.h"
#include "firmware/address_space.h"

enum { MOST_STEPS = 2048, MOST_VARIABLES = 8, CACHE_LINES = 4, CACHE_LINE_BYTES = 16 };
enum { MOST_TARGETS = 128 };

/* A word of local RAM that the interpreter has changed, such as a counter of attempts. */
struct variable {
    uint32_t address;
    uint32_t value;
};

/* What one turn of a loop does to the data cache. */
struct cache_use {
    uint32_t addresses[CACHE_LINES]; /* one in each line that it loads */
    uint32_t line_count;
    bool may_miss; /* it fences, stores to L1, or needs more lines than there are */
};

struct interpreter {
    const struct thread *thread;
    uint32_t pc;
    uint32_t x[REGISTER_COUNT];
    struct variable variables[MOST_VARIABLES];
    uint32_t variable_count;
    uint32_t first_l1_load;
    uint32_t l1_loads;
    uint32_t loads_of_the_first;
    struct cache_use cache;
};

static struct variable *variable_at(struct interpreter *state, uint32_t address) {
    for (uint32_t i = 0; i < state->variable_count; i++) {
        if (state->variables[i].address == address)
            return &state->variables[i];
    }
    return NULL;
}

static void cache_line(struct cache_use *cache, uint32_t address) {
    for (uint32_t i = 0; i < cache->line_count; i++) {
        if ((cache->addresses[i] ^ address) < CACHE_LINE_BYTES)
            return;
    }
    if (cache->line_count < CACHE_LINES)
        cache->addresses[cache->line_count++] = address;
    else
        cache->may_miss = true;
}

static void count_load(struct interpreter *state, uint32_t address) {
    if (address >= CRADLE_CODE_BASE)
        return;
    cache_line(&state->cache, address);
    if (state->l1_loads++ == 0)
        state->first_l1_load = address;
    state->loads_of_the_first += address == state->first_l1_load;
}

static bool load(struct interpreter *state, uint32_t address, uint32_t word, uint32_t *value) {
    uint32_t bytes = rv32_access_bytes(word);
    const struct variable *variable = variable_at(state, address);
    const void *memory = variable ? (const void *)&variable->value
                                  : address_space_find(state->thread, address, bytes);
    if (!memory || bytes > sizeof *value)
        return false;
    count_load(state, address);
    *value = 0;
    memcpy(value, memory, bytes);
    *value = rv32_extend_loaded(word, *value);
    return true;
}

static bool store(struct interpreter *state, uint32_t address, uint32_t word, uint32_t value) {
    state->cache.may_miss |= address < CRADLE_CODE_BASE;
    uint32_t bytes = rv32_access_bytes(word);
    const uint8_t *memory = address_space_find(state->thread, address, bytes);
    struct variable *variable = variable_at(state, address);
    if (!memory || bytes > sizeof value)
        return false;
    if (!variable && memcmp(memory, &value, bytes) == 0)
        return true;
    if (!variable && address >= CRADLE_LOCAL_RAM_BASE && state->variable_count < MOST_VARIABLES)
        variable = &state->variables[state->variable_count++];
    if (variable)
        *variable = (struct variable){address, value};
    return variable != NULL;
}

/* `state->pc` has moved on already. False for anything that changes L1, or is not known. */
static bool execute(struct interpreter *state, uint32_t pc, uint32_t word) {
    uint32_t a = state->x[rv32_rs1(word)];
    uint32_t b = state->x[rv32_rs2(word)];
    uint32_t *result = &state->x[rv32_rd(word)];
    enum opcode opcode = rv32_opcode(word);
    switch (is_plain_or_polled_load(word) ? OP_LOAD : opcode) {
    case OP_LOAD:
        return load(state, a + rv32_i_immediate(word), word, result);
    case OP_STORE:
        return store(state, a + rv32_s_immediate(word), word, b);
    case OP_IMMEDIATE:
        return rv32_compute(word, a, rv32_i_immediate(word), result);
    case OP_REGISTER:
        return rv32_compute(word, a, b, result);
    case OP_LUI:
    case OP_AUIPC:
        *result = (opcode == OP_AUIPC ? pc : 0) + rv32_u_immediate(word);
        return true;
    case OP_BRANCH:
        if (rv32_branch_is_taken(word, a, b))
            state->pc = pc + rv32_b_immediate(word);
        return true;
    case OP_JAL:
    case OP_JALR:
        *result = state->pc;
        state->pc = opcode == OP_JAL ? pc + rv32_j_immediate(word) : a + rv32_i_immediate(word);
        return true;
    default:
        state->cache.may_miss = true;
        return opcode == OP_FENCE;
    }
}

/* 0, which is no instruction, if nothing is mapped there. */
static uint32_t next_instruction(const struct interpreter *state) {
    const void *word = address_space_find(state->thread, state->pc, sizeof(uint32_t));
    return word ? *(const uint32_t *)word : 0;
}

static bool step(struct interpreter *state) {
    uint32_t pc = state->pc, word = next_instruction(state);
    state->pc += sizeof word;
    state->x[0] = 0;
    return execute(state, pc, word);
}

static void start(struct interpreter *state) {
    memcpy(state->x, state->thread->context.registers, sizeof state->x);
    state->pc = state->x[REGISTER_PC];
}

/* Brent's method: the state is compared with a mark that moves at each power of two. */
RARE static enum loop interpret(struct interpreter *state) {
    start(state);
    struct interpreter mark = *state;
    for (uint32_t steps = 1; steps <= MOST_STEPS; steps++) {
        if (!step(state))
            return LOOP_WORKS;
        if (state->pc == mark.pc && state->variable_count == 0 &&
            memcmp(state->x, mark.x, sizeof state->x) == 0)
            return LOOP_STUCK;
        if ((steps & (steps - 1)) == 0) {
            state->cache = (struct cache_use){0};
            mark = *state;
        }
    }
    bool one_word_mostly =
        state->loads_of_the_first > 1 && 4 * state->loads_of_the_first > state->l1_loads;
    return one_word_mostly ? LOOP_POLLS : LOOP_WORKS;
}

RARE enum loop loop_classify(const struct thread *thread) {
    return interpret(&(struct interpreter){.thread = thread});
}

RARE bool loop_polls_cache(const struct thread *thread, uint32_t *address) {
    struct interpreter state = {.thread = thread};
    bool stuck = interpret(&state) == LOOP_STUCK;
    *address = state.cache.addresses[0];
    return stuck && state.cache.line_count > 0 && !state.cache.may_miss;
}

RARE uint32_t loop_look_ahead(const struct thread *thread, uint32_t loads[POLL_LOADS]) {
    struct interpreter state = {.thread = thread};
    uint32_t count = 0;
    start(&state);
    for (uint32_t steps = 0; steps < POLL_STEPS && count < POLL_LOADS; steps++) {
        uint32_t word = next_instruction(&state);
        if (!step(&state))
            break;
        if (is_plain_or_polled_load(word))
            loads[count++] = state.x[rv32_rd(word)];
    }
    return count;
}

/* A search of a function's code. */
struct walk {
    const struct thread *thread;
    uint32_t targets[MOST_TARGETS]; /* where it began, then where jumps and branches lead */
    uint32_t target_count;
    bool comes_round;
};

static bool add_target(struct walk *walk, uint32_t address) {
    walk->comes_round |= address == walk->targets[0];
    for (uint32_t i = 0; i < walk->target_count; i++) {
        if (walk->targets[i] == address)
            return true;
    }
    if (walk->target_count == MOST_TARGETS)
        return false;
    walk->targets[walk->target_count++] = address;
    return true;
}

/* 0, which is no instruction, outside the RISC's image. */
static uint32_t code_at(const struct thread *thread, uint32_t address) {
    const struct launch_image *image = thread->risc->image;
    uint32_t offset = address - image->code_address;
    return offset < image->code_bytes ? ((const uint32_t *)image->code)[offset / sizeof offset] : 0;
}

static bool is_jump(uint32_t word) {
    return rv32_opcode(word) == OP_JAL || rv32_opcode(word) == OP_JALR;
}

/* A call comes back or fails, since a kernel ends only by returning. False at a way out. */
static bool walk_to_next_jump(struct walk *walk, uint32_t pc) {
    for (uint32_t word; (word = code_at(walk->thread, pc)); pc += INSTRUCTION_BYTES) {
        if (is_jump(word) && rv32_rd(word) == REGISTER_ZERO)
            return rv32_opcode(word) == OP_JAL && add_target(walk, pc + rv32_j_immediate(word));
        if (rv32_opcode(word) == OP_BRANCH && !add_target(walk, pc + rv32_b_immediate(word)))
            return false;
        walk->comes_round |= pc + INSTRUCTION_BYTES == walk->targets[0];
    }
    return false;
}

/* The walk must come round: the code that ends a kernel has no way out either. */
static bool is_in_closed_loop(const struct thread *thread, uint32_t pc) {
    struct walk walk = {thread, {pc}, .target_count = 1};
    for (uint32_t i = 0; i < walk.target_count; i++) {
        if (!walk_to_next_jump(&walk, walk.targets[i]))
            return false;
    }
    return walk.comes_round;
}

/* A stale return address proves as much: nothing leaves such a loop. */
static bool returns_to_closed_loop(const struct thread *thread, uint32_t address) {
    uint32_t word = address % INSTRUCTION_BYTES ? 0 : code_at(thread, address - INSTRUCTION_BYTES);
    return is_jump(word) && rv32_rd(word) == REGISTER_RA && is_in_closed_loop(thread, address);
}

RARE bool loop_has_no_exit(const struct thread *thread) {
    const uint32_t *registers = thread->context.registers;
    const uint32_t *words = (const uint32_t *)thread->local_ram;
    uint32_t stack_end =
        (thread->risc->image->data_address - CRADLE_LOCAL_RAM_BASE) / sizeof *words;
    for (uint32_t i = (registers[REGISTER_SP] - CRADLE_LOCAL_RAM_BASE) / sizeof *words;
         i < stack_end; i++) {
        if (returns_to_closed_loop(thread, words[i]))
            return true;
    }
    return returns_to_closed_loop(thread, registers[REGISTER_RA]) ||
           is_in_closed_loop(thread, registers[REGISTER_PC]);
}
