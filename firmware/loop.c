#include "firmware/loop.h"

#include <stddef.h>
#include <string.h>

#include "abi/rv32.h"
#include "firmware/address_space.h"

enum { MOST_STEPS = 2048, MOST_VARIABLES = 8, CACHE_LINES = 4, CACHE_LINE_BYTES = 16 };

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
    bool drops_requests; /* so that the loads which --sanitize posts do not hide a loop */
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

static bool is_head_or_limit(uint32_t address) {
    return address - CRADLE_PORT_BASE <= offsetof(struct cradle_port, limit);
}

static bool is_in_ring(const struct thread *thread, uint32_t address) {
    return address - (uint32_t)thread->ring < RING_REQUESTS * sizeof *thread->ring;
}

static void count_load(struct interpreter *state, uint32_t address) {
    if (address >= CRADLE_CODE_BASE)
        return;
    cache_line(&state->cache, address);
    if (state->l1_loads++ == 0)
        state->first_l1_load = address;
    state->loads_of_the_first += address == state->first_l1_load;
}

/* `width` is a load's or a store's funct3. */
static bool load(struct interpreter *state, uint32_t address, uint32_t width, uint32_t *value) {
    if (state->drops_requests && is_head_or_limit(address)) { /* an empty ring that never fills */
        *value = address == CRADLE_PORT_BASE ? (uint32_t)state->thread->ring : UINT32_MAX;
        return true;
    }
    uint32_t bytes = 1U << rv32_bits(width, 1, 0);
    const struct variable *variable = variable_at(state, address);
    const void *memory = variable ? (const void *)&variable->value
                                  : address_space_find(state->thread, address, bytes);
    if (!memory || bytes > sizeof *value)
        return false;
    count_load(state, address);
    *value = 0;
    memcpy(value, memory, bytes);
    uint32_t sign = rv32_bits(width, 2, 2) ? 0 : 1U << (8 * bytes - 1);
    *value = (*value ^ sign) - sign;
    return true;
}

static bool store(struct interpreter *state, uint32_t address, uint32_t width, uint32_t value) {
    if (state->drops_requests &&
        (address == CRADLE_PORT_BASE || is_in_ring(state->thread, address)))
        return true;
    state->cache.may_miss |= address < CRADLE_CODE_BASE;
    uint32_t bytes = 1U << rv32_bits(width, 1, 0);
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

/* What waiting loops are made of. */
static bool compute(uint32_t funct7, uint32_t funct3, uint32_t a, uint32_t b, uint32_t *result) {
    /* clang-format off */
    switch (funct7 << 4 | funct3) {
    case 0x000: *result = a + b; break;
    case 0x001: *result = a << b % 32; break;
    case 0x002: *result = (int32_t)a < (int32_t)b; break;
    case 0x003: *result = a < b; break;
    case 0x004: *result = a ^ b; break;
    case 0x005: *result = a >> b % 32; break;
    case 0x006: *result = a | b; break;
    case 0x007: *result = a & b; break;
    case 0x010: *result = a * b; break;
    case 0x044: *result = (uint16_t)a; break; /* zext.h */
    case 0x055: *result = a < b ? a : b; break; /* minu */
    case 0x057: *result = a < b ? b : a; break; /* maxu */
    case 0x102: case 0x104: case 0x106: *result = (a << funct3 / 2) + b; break; /* sh1add ... */
    case 0x200: *result = a - b; break;
    case 0x205: *result = (uint32_t)((int32_t)a >> b % 32); break;
    case 0x207: *result = a & ~b; break;
    default: return false;
    }
    /* clang-format on */
    return true;
}

static bool branch_is_taken(uint32_t funct3, uint32_t a, uint32_t b) {
    bool less = rv32_bits(funct3, 1, 1) ? a < b : (int32_t)a < (int32_t)b;
    return (rv32_bits(funct3, 2, 2) ? less : a == b) != rv32_bits(funct3, 0, 0);
}

/* `state->pc` has moved on already. False for anything that changes L1, or is not known. */
static bool execute(struct interpreter *state, uint32_t pc, uint32_t word) {
    uint32_t funct3 = rv32_funct3(word);
    uint32_t funct7 = rv32_funct7(word);
    uint32_t a = state->x[rv32_rs1(word)];
    uint32_t b = state->x[rv32_rs2(word)];
    uint32_t *result = &state->x[rv32_rd(word)];
    enum opcode opcode = rv32_opcode(word);
    switch (opcode) {
    case OP_LOAD:
        return load(state, a + rv32_i_immediate(word), funct3, result);
    case OP_STORE:
        return store(state, a + rv32_s_immediate(word), funct3, b);
    case OP_IMMEDIATE: /* only shifts have a funct7 */
        return compute(rv32_bits(funct3, 1, 0) == 1 ? funct7 : 0, funct3, a, rv32_i_immediate(word),
                       result);
    case OP_REGISTER:
        return compute(funct7, funct3, a, b, result);
    case OP_LUI:
    case OP_AUIPC:
        *result = (opcode == OP_AUIPC ? pc : 0) + rv32_u_immediate(word);
        return true;
    case OP_BRANCH:
        if (branch_is_taken(funct3, a, b))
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

static bool step(struct interpreter *state) {
    uint32_t pc = state->pc;
    const uint32_t *word = (const uint32_t *)address_space_find(state->thread, pc, sizeof *word);
    state->pc += sizeof *word;
    state->x[0] = 0;
    return word && execute(state, pc, *word);
}

/* Brent's method: the state is compared with a mark that moves at each power of two. */
RARE static enum loop interpret(struct interpreter *state) {
    memcpy(state->x, state->thread->context.registers, sizeof state->x);
    state->pc = state->x[REGISTER_PC];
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
    struct interpreter state = {.thread = thread, .drops_requests = true};
    bool stuck = interpret(&state) == LOOP_STUCK;
    *address = state.cache.addresses[0];
    return stuck && state.cache.line_count > 0 && !state.cache.may_miss;
}
