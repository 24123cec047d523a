#include "host/image/code/costs.h"

#include "host/image/code/code.h"
#include "host/image/code/constants.h"
#include "host/model/chip/timing.h"

/* A post's instructions, from its first: the stores of its fields, an addition, and this one. */
enum { POST_HEAD_STORE = POST_FIELDS + 2 };

static bool reads_register(uint32_t word, unsigned number) {
    enum opcode opcode = rv32_opcode(word);
    bool has_two = opcode == OP_REGISTER || opcode == OP_BRANCH || opcode == OP_STORE;
    bool has_one = opcode != OP_LUI && opcode != OP_AUIPC && opcode != OP_JAL;
    return (has_one && rv32_rs1(word) == number) || (has_two && rv32_rs2(word) == number);
}

/*
 * How long the pipeline waits for that instruction's result. Loads overlap, so where another comes
 * before the first use, that one pays.
 */
static uint8_t stall_after(const struct image *image, uint32_t pc, uint8_t latency) {
    unsigned result = rv32_rd(code_word(image, pc));
    for (uint8_t distance = 1; distance < latency; distance++) {
        uint32_t word = code_word(image, pc + distance * INSTRUCTION_BYTES);
        if (reads_register(word, result))
            return latency - distance;
        if (code_is_jump(word) || (rv32_opcode(word) == OP_LOAD && !code_is_private(word)))
            break;
    }
    return 0;
}

static uint8_t arithmetic_cycles(const struct image *image, uint32_t pc,
                                 const struct risc_timing *timing) {
    enum rv32_function function = rv32_function(code_word(image, pc));
    uint32_t divisor;
    /* By a constant, the card's compiler and its API multiply and shift instead. */
    if (function >= RV32_DIV && function <= RV32_REMU)
        return constant_before(image, pc, rv32_rs2(code_word(image, pc)), &divisor)
                   ? timing->multiply + 1
                   : timing->divide;
    if (function >= RV32_MUL && function <= RV32_MULHU)
        return MAX(timing->multiply, 1 + stall_after(image, pc, timing->multiply_latency));
    return 1;
}

static struct instruction_cost cost_of(const struct image *image, uint32_t pc,
                                       const struct risc_timing *timing) {
    uint32_t word = code_word(image, pc);
    uint8_t local = 1, in_l1 = 1;
    switch (rv32_opcode(word)) {
    case OP_REGISTER:
        return (struct instruction_cost){.cycles = arithmetic_cycles(image, pc, timing)};
    case OP_LOAD:
    case OP_ATOMIC:
        local += stall_after(image, pc, timing->local_load_latency);
        in_l1 = MAX(timing->l1_load, 1 + stall_after(image, pc, timing->l1_load_latency));
        break;
    case OP_STORE:
        in_l1 = timing->l1_store;
        break;
    default:
        break;
    }
    return (struct instruction_cost){local, code_is_private(word) ? 0 : in_l1 - local, false};
}

/* It stands for the card's stores to its registers. The call for a full ring stands for nothing. */
static void assign_post(struct instruction_cost *first) {
    first->cycles = POST_INSTRUCTIONS - ENGINE_CALL_INSTRUCTIONS;
    first[POST_HEAD_STORE].posts = true;
}

struct instruction_cost *costs_assign(const struct image *image, const struct board *board) {
    uint32_t count = image->code.size / INSTRUCTION_BYTES;
    struct instruction_cost *costs = g_new0(struct instruction_cost, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t pc = image->code.address + i * INSTRUCTION_BYTES;
        if (code_starts_post(image, pc)) {
            assign_post(&costs[i]);
            i += POST_INSTRUCTIONS - 1;
        } else {
            costs[i] = cost_of(image, pc, &board_timing(board)->risc);
        }
    }
    return costs;
}
