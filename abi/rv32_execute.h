/* What rv32's commonest instructions compute, for all that interprets a kernel's code. */
#pragma once

#include <stdbool.h>

#include "abi/rv32.h"

/* An OP_IMMEDIATE or OP_REGISTER instruction: its funct7, if it has one, and then its funct3. */
enum rv32_function {
    RV32_ADD = 0x000,
    RV32_SLL = 0x001,
    RV32_SLT = 0x002,
    RV32_SLTU = 0x003,
    RV32_XOR = 0x004,
    RV32_SRL = 0x005,
    RV32_OR = 0x006,
    RV32_AND = 0x007,
    RV32_MUL = 0x010,
    RV32_MULHU = 0x013,
    RV32_DIV = 0x014,
    RV32_REM = 0x016,
    RV32_REMU = 0x017,
    RV32_ZEXT_H = 0x044,
    RV32_MINU = 0x055,
    RV32_MAXU = 0x057,
    RV32_SH1ADD = 0x102,
    RV32_SH2ADD = 0x104,
    RV32_SH3ADD = 0x106,
    RV32_SUB = 0x200,
    RV32_SRA = 0x205,
    RV32_ANDN = 0x207,
    RV32_UNARY = 0x301, /* with OP_IMMEDIATE, the field of rs2 says which: sext.b, clz and so on */
};

static inline enum rv32_function rv32_function(uint32_t word) {
    bool is_shift = rv32_bits(rv32_funct3(word), 1, 0) == 1;
    bool has_funct7 = rv32_opcode(word) == OP_REGISTER || is_shift;
    return (enum rv32_function)((has_funct7 ? rv32_funct7(word) << 4 : 0) | rv32_funct3(word));
}

/* `b` is rs2 or the immediate. Returns false for an instruction that it does not know. */
static inline bool rv32_compute(uint32_t word, uint32_t a, uint32_t b, uint32_t *result) {
    /* clang-format off */
    switch (rv32_function(word)) {
    case RV32_ADD: *result = a + b; break;
    case RV32_SLL: *result = a << b % 32; break;
    case RV32_SLT: *result = (int32_t)a < (int32_t)b; break;
    case RV32_SLTU: *result = a < b; break;
    case RV32_XOR: *result = a ^ b; break;
    case RV32_SRL: *result = a >> b % 32; break;
    case RV32_OR: *result = a | b; break;
    case RV32_AND: *result = a & b; break;
    case RV32_MUL: *result = a * b; break;
    case RV32_REMU: *result = b ? a % b : a; break;
    case RV32_ZEXT_H: *result = (uint16_t)a; break;
    case RV32_MINU: *result = a < b ? a : b; break;
    case RV32_MAXU: *result = a < b ? b : a; break;
    case RV32_SH1ADD: case RV32_SH2ADD: case RV32_SH3ADD:
        *result = (a << rv32_funct3(word) / 2) + b; break;
    case RV32_SUB: *result = a - b; break;
    case RV32_SRA: *result = (uint32_t)((int32_t)a >> b % 32); break;
    case RV32_ANDN: *result = a & ~b; break;
    default: return false;
    }
    /* clang-format on */
    return true;
}

static inline bool rv32_branch_is_taken(uint32_t word, uint32_t a, uint32_t b) {
    uint32_t funct3 = rv32_funct3(word);
    bool less = rv32_bits(funct3, 1, 1) ? a < b : (int32_t)a < (int32_t)b;
    return (rv32_bits(funct3, 2, 2) ? less : a == b) != rv32_bits(funct3, 0, 0);
}

/* Of a load, a store or an atomic. */
static inline uint32_t rv32_access_bytes(uint32_t word) {
    return 1U << rv32_bits(rv32_funct3(word), 1, 0);
}

/* What a load leaves in its register, given its bytes in the low end of `bits`. */
static inline uint32_t rv32_extend_loaded(uint32_t word, uint32_t bits) {
    uint32_t unused = 32 - 8 * rv32_access_bytes(word);
    bits <<= unused;
    return rv32_bits(rv32_funct3(word), 2, 2) ? bits >> unused
                                              : (uint32_t)((int32_t)bits >> unused);
}
