#include "host/image/code/uses.h"

#include <xxhash.h>

#include "host/image/code/constants.h"

enum { MOST_STATES = 20000, SEXT_B = 4, SEXT_H = 5 };
#define ALL_BITS UINT32_MAX
#define SIGN_BIT 0x80000000U

/* Which bits of each register depend on those in question. */
struct taint {
    uint32_t pc;
    struct return_stack returns;
    uint32_t bits[REGISTER_COUNT];
    uint32_t
        may_put_back;  /* the load's base register is intact, and there has been no arithmetic */
    uint32_t variable; /* 1 + the offset in the frame of one that depends on them, or 0 */
};

struct taint_list LIST_OF(struct taint);

struct use_search {
    const struct image *image;
    uint32_t load_pc;
    uint32_t all_loaded; /* its bits, if all are in question; or else 0 */
    uint32_t load;       /* the instruction, or 0 */
    bool copies;
    bool unknown_masks_drop;
    struct taint_list to_visit;
    unsigned uses;
};

static uint32_t all_or_none(uint32_t bits) {
    return bits ? ALL_BITS : 0;
}

static uint32_t sign_extended(uint32_t bits, unsigned width) {
    return (uint32_t)((int32_t)(bits << (32 - width)) >> (32 - width));
}

/* `a` is tainted, and the other operand is not. */
static uint32_t through_mask_or_shift(const struct use_search *search, uint32_t pc, uint32_t word,
                                      uint32_t a, unsigned other) {
    uint32_t b = rv32_i_immediate(word), result = 0;
    if (rv32_opcode(word) == OP_REGISTER && !constant_before(search->image, pc, other, &b))
        return search->unknown_masks_drop ? 0 : ALL_BITS;
    rv32_compute(word, a, b, &result);
    return result;
}

static uint32_t compute(const struct use_search *search, const struct taint *taint, uint32_t word) {
    unsigned rs1 = rv32_rs1(word), rs2 = rv32_rs2(word);
    bool has_rs2 = rv32_opcode(word) == OP_REGISTER;
    uint32_t a = taint->bits[rs1], b = has_rs2 ? taint->bits[rs2] : 0, both = a | b;
    switch (both ? rv32_function(word) : RV32_OR) {
    case RV32_AND:
        return a && b ? both : through_mask_or_shift(search, taint->pc, word, both, a ? rs2 : rs1);
    case RV32_SLL:
    case RV32_SRL:
    case RV32_SRA:
    case RV32_ANDN:
        return b ? ALL_BITS : through_mask_or_shift(search, taint->pc, word, a, rs2);
    case RV32_OR:
    case RV32_XOR:
        return both;
    case RV32_ZEXT_H:
        return (uint16_t)a;
    case RV32_ADD:
    case RV32_SUB:
    case RV32_MUL: /* a carry goes upwards only */
        return !has_rs2 && rv32_i_immediate(word) == 0 ? a : both | -both;
    case RV32_UNARY:
        if (!has_rs2 && (rs2 == SEXT_B || rs2 == SEXT_H))
            return sign_extended(a, rs2 == SEXT_B ? 8 : 16);
        return ALL_BITS;
    default:
        return ALL_BITS;
    }
}

/* To set one field of a word, the code masks it out. A sum or an OR needs all of the old value. */
static bool puts_back(const struct use_search *search, const struct taint *taint, uint32_t word) {
    return taint->may_put_back && taint->bits[rv32_rs2(word)] != search->all_loaded &&
           rv32_rs1(word) == rv32_rs1(search->load) &&
           rv32_s_immediate(word) == rv32_i_immediate(search->load);
}

static bool is_copy(const struct use_search *search, uint32_t pc) {
    return search->copies &&
           code_copying_store(search->image, search->load_pc, pc - INSTRUCTION_BYTES) == pc;
}

static void store(struct use_search *search, const struct taint *taint, uint32_t word) {
    uint32_t stored = taint->bits[rv32_rs2(word)] << (32 - 8 * rv32_access_bytes(word));
    if (stored)
        search->uses |= is_copy(search, taint->pc)       ? USE_IS_COPIED
                        : puts_back(search, taint, word) ? USE_IS_PUT_BACK
                                                         : USE_ESCAPES;
}

static bool only_moves_bits(uint32_t word) {
    enum rv32_function function = rv32_function(word);
    return function == RV32_AND || function == RV32_ANDN || function == RV32_OR ||
           function == RV32_ZEXT_H || function == RV32_SLL || function == RV32_SRL;
}

/* The compiler tests one bit by shifting it into the sign. */
static void branch(struct use_search *search, struct taint taint, uint32_t word) {
    enum { BLT = 4, BGE = 5 };
    bool of_sign =
        rv32_rs2(word) == REGISTER_ZERO && (rv32_funct3(word) == BLT || rv32_funct3(word) == BGE);
    if ((taint.bits[rv32_rs1(word)] | taint.bits[rv32_rs2(word)]) & (of_sign ? SIGN_BIT : ALL_BITS))
        search->uses |= USE_IS_TESTED;
    taint.pc += rv32_b_immediate(word);
    list_add(&search->to_visit, taint);
}

static uint32_t bits_in(const struct taint *taint, unsigned first, unsigned last) {
    uint32_t bits = 0;
    for (unsigned i = first; i <= last; i++)
        bits |= taint->bits[i];
    return bits;
}

static void escape_if(struct use_search *search, uint32_t bits) {
    search->uses |= bits ? USE_ESCAPES | USE_IS_READ : 0;
}

/* After a copy, what goes out of sight is taken to be left over from it. */
static void lose_sight_of(struct use_search *search, uint32_t bits) {
    escape_if(search, search->copies ? 0 : bits);
}

/* A register may be left over from other work, so only the callee can tell an argument. */
static void call(struct use_search *search, struct taint *taint, uint32_t word) {
    struct taint callee = {.pc = code_jump_target(search->image, taint->pc)};
    memcpy(&callee.bits[REGISTER_A0], &taint->bits[REGISTER_A0],
           (REGISTER_A7 + 1 - REGISTER_A0) * sizeof *callee.bits);
    escape_if(search, callee.pc ? 0 : taint->bits[rv32_rs1(word)]);
    if (callee.pc)
        list_add(&search->to_visit, callee);
    else
        lose_sight_of(search, bits_in(taint, REGISTER_A0, REGISTER_A7));
    taint->bits[REGISTER_A0] = taint->bits[REGISTER_A1] = 0;
}

/* Returns where the path goes on, or 0. */
static uint32_t jump(struct use_search *search, struct taint *taint, uint32_t word) {
    enum cradle_call number;
    if (code_calls_engine(search->image, taint->pc, &number)) {
        if (number != CRADLE_CALL_YIELD && number != CRADLE_CALL_DRAIN &&
            number != CRADLE_CALL_EXIT)
            escape_if(search, bits_in(taint, REGISTER_A0, REGISTER_A2));
        taint->bits[REGISTER_T0] = 0;
        return number == CRADLE_CALL_EXIT ? 0 : taint->pc + INSTRUCTION_BYTES;
    }
    if (code_is_call(word)) {
        call(search, taint, word);
        return taint->pc + INSTRUCTION_BYTES;
    }
    if (rv32_opcode(word) == OP_JAL)
        return taint->pc + rv32_j_immediate(word);
    if (code_is_return(word) && taint->returns.depth > 0)
        return taint->returns.addresses[--taint->returns.depth];
    lose_sight_of(search, code_is_return(word)
                              ? taint->bits[REGISTER_A0]
                              : bits_in(taint, 0, REGISTER_COUNT - 1) | taint->variable);
    return 0;
}

static bool reads_taint(const struct taint *taint, uint32_t word) {
    enum opcode opcode = rv32_opcode(word);
    bool has_rs2 =
        opcode == OP_REGISTER || opcode == OP_STORE || opcode == OP_BRANCH || opcode == OP_ATOMIC;
    bool has_rs1 = has_rs2 || opcode == OP_IMMEDIATE || opcode == OP_LOAD;
    return (has_rs1 && taint->bits[rv32_rs1(word)]) || (has_rs2 && taint->bits[rv32_rs2(word)]);
}

/* Returns the bits that the instruction loads from the variable. */
static uint32_t follow_variable(struct use_search *search, struct taint *taint, uint32_t word) {
    uint32_t offset = taint->variable - 1;
    bool computes = rv32_opcode(word) == OP_IMMEDIATE || rv32_opcode(word) == OP_REGISTER;
    if (code_uses_stack(word, OP_LOAD))
        return all_or_none(rv32_i_immediate(word) / sizeof word == offset / sizeof word);
    bool ends_frame = computes && rv32_rd(word) == REGISTER_SP;
    if (ends_frame || (code_uses_stack(word, OP_STORE) && rv32_s_immediate(word) == offset))
        taint->variable = 0;
    else if (computes && rv32_rs1(word) == REGISTER_SP)
        escape_if(search, code_points_into_frame(search->image, taint->pc, offset));
    return 0;
}

/* Returns where the path goes on, or 0. */
static uint32_t execute(struct use_search *search, struct taint *taint) {
    uint32_t word = code_word(search->image, taint->pc), result = 0;
    enum opcode opcode = rv32_opcode(word);
    search->uses |= reads_taint(taint, word) ? USE_IS_READ : 0;
    if (code_is_jump(word))
        return jump(search, taint, word);
    if (taint->variable)
        result = follow_variable(search, taint, word);
    if (opcode == OP_LOAD || opcode == OP_STORE)
        escape_if(search, taint->bits[rv32_rs1(word)]);
    if (opcode == OP_STORE)
        store(search, taint, word);
    else if (opcode == OP_ATOMIC)
        escape_if(search, reads_taint(taint, word));
    else if (opcode == OP_BRANCH)
        branch(search, *taint, word);
    else if (opcode == OP_IMMEDIATE || opcode == OP_REGISTER)
        result = compute(search, taint, word);
    unsigned written = code_written_register(word);
    taint->may_put_back &= !result || only_moves_bits(word);
    taint->bits[written] = written == REGISTER_ZERO ? 0 : result;
    taint->may_put_back &= written == REGISTER_ZERO || written != rv32_rs1(search->load);
    return word ? taint->pc + INSTRUCTION_BYTES : 0;
}

static unsigned follow(struct use_search *search, struct taint start) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    list_add(&search->to_visit, start);
    while (search->to_visit.count > 0 && !(search->uses & USE_ESCAPES)) {
        struct taint taint = search->to_visit.items[--search->to_visit.count];
        while (taint.pc && (taint.variable || bits_in(&taint, 0, REGISTER_COUNT - 1)) &&
               g_hash_table_add(seen, GSIZE_TO_POINTER(XXH3_64bits(&taint, sizeof taint))))
            taint.pc = execute(search, &taint);
        escape_if(search, g_hash_table_size(seen) > MOST_STATES);
    }
    list_clear(&search->to_visit);
    return search->uses;
}

static unsigned follow_load(struct code_point load, uint32_t bits, bool unknown_masks_drop) {
    uint32_t word = code_word(load.image, load.pc);
    struct use_search search = {.image = load.image,
                                .load = word,
                                .load_pc = load.pc,
                                .all_loaded = bits == ALL_BITS ? rv32_extend_loaded(word, bits) : 0,
                                .copies = code_copying_store(load.image, load.pc, load.pc) != 0,
                                .unknown_masks_drop = unknown_masks_drop};
    struct taint start = {.pc = load.pc + INSTRUCTION_BYTES,
                          .returns = load.returns,
                          .may_put_back = rv32_rs1(word) != rv32_rd(word)};
    if (rv32_rd(word) != REGISTER_ZERO)
        start.bits[rv32_rd(word)] = rv32_extend_loaded(word, bits);
    return follow(&search, start);
}

unsigned uses_of_loaded(struct code_point load) {
    return follow_load(load, ALL_BITS, false);
}

unsigned uses_of_loaded_byte(struct code_point load, unsigned byte) {
    return follow_load(load, 0xFFU << 8 * byte, true);
}

unsigned uses_of_registers(struct code_point from, uint32_t registers) {
    struct taint start = {.pc = from.pc, .returns = from.returns};
    for (unsigned i = 1; i < REGISTER_COUNT; i++)
        start.bits[i] = all_or_none(registers >> i & 1);
    return follow(&(struct use_search){.image = from.image}, start);
}

unsigned uses_of_variable(struct code_point from, uint32_t offset) {
    if (code_points_into_frame(from.image, from.pc, offset))
        return USE_ESCAPES;
    return follow(&(struct use_search){.image = from.image},
                  (struct taint){.pc = from.pc, .returns = from.returns, .variable = offset + 1});
}
