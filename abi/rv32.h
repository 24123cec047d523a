/* rv32's registers and the fields of its instructions, for all that reads a kernel's code or state.
 */
#pragma once

#include <stdint.h>

enum { INSTRUCTION_BYTES = 4 };

enum {
    REGISTER_ZERO = 0,
    REGISTER_PC = 0, /* in a saved set of registers, the pc takes x0's place */
    REGISTER_RA = 1,
    REGISTER_SP = 2,
    REGISTER_GP = 3,
    REGISTER_TP = 4,
    REGISTER_T0 = 5,
    REGISTER_T1 = 6,
    REGISTER_T2 = 7,
    REGISTER_A0 = 10,
    REGISTER_A1 = 11,
    REGISTER_A2 = 12,
    REGISTER_A7 = 17,
    REGISTER_COUNT = 32,
};

enum opcode {
    OP_LOAD = 0x03,
    OP_FENCE = 0x0F,
    OP_IMMEDIATE = 0x13,
    OP_AUIPC = 0x17,
    OP_STORE = 0x23,
    OP_ATOMIC = 0x2F,
    OP_REGISTER = 0x33,
    OP_LUI = 0x37,
    OP_FLOAT = 0x53,
    OP_BRANCH = 0x63,
    OP_JALR = 0x67,
    OP_JAL = 0x6F,
    OP_SYSTEM = 0x73,
};

enum { FUNCT3_ADD = 0, FUNCT3_WORD = 2 };

/* Encodes an instruction whose funct3 is 0, such as addi or jalr; and lui. */
#define RV32_I_TYPE(opcode, rd, rs1, immediate)                                                    \
    ((uint32_t)(immediate) << 20 | (rs1) << 15 | (rd) << 7 | (opcode))
#define RV32_LUI(rd, value) ((uint32_t)(value) >> 12 << 12 | (rd) << 7 | OP_LUI)

/* `jalr ra`, with which every call into the engine ends (abi/port.h). */
#define RV32_CALL_THROUGH_RA RV32_I_TYPE(OP_JALR, REGISTER_RA, REGISTER_RA, 0)

static inline uint32_t rv32_bits(uint32_t word, unsigned high, unsigned low) {
    return word >> low & ((2U << (high - low)) - 1);
}

static inline enum opcode rv32_opcode(uint32_t word) {
    return (enum opcode)rv32_bits(word, 6, 0);
}

static inline uint32_t rv32_rd(uint32_t word) {
    return rv32_bits(word, 11, 7);
}

static inline uint32_t rv32_funct3(uint32_t word) {
    return rv32_bits(word, 14, 12);
}

static inline uint32_t rv32_rs1(uint32_t word) {
    return rv32_bits(word, 19, 15);
}

static inline uint32_t rv32_rs2(uint32_t word) {
    return rv32_bits(word, 24, 20);
}

static inline uint32_t rv32_funct7(uint32_t word) {
    return rv32_bits(word, 31, 25);
}

static inline uint32_t rv32_u_immediate(uint32_t word) {
    return rv32_bits(word, 31, 12) << 12;
}

/* Every other immediate takes its sign from the top bit, which stands for bit `position`. */
static inline uint32_t rv32_sign_at(uint32_t word, unsigned position) {
    return -(word >> 31) << position;
}

static inline uint32_t rv32_i_immediate(uint32_t word) {
    return rv32_sign_at(word, 11) | rv32_bits(word, 30, 20);
}

static inline uint32_t rv32_s_immediate(uint32_t word) {
    return rv32_sign_at(word, 11) | rv32_bits(word, 30, 25) << 5 | rv32_bits(word, 11, 7);
}

static inline uint32_t rv32_b_immediate(uint32_t word) {
    return rv32_sign_at(word, 12) | rv32_bits(word, 7, 7) << 11 | rv32_bits(word, 30, 25) << 5 |
           rv32_bits(word, 11, 8) << 1;
}

static inline uint32_t rv32_j_immediate(uint32_t word) {
    return rv32_sign_at(word, 20) | rv32_bits(word, 19, 12) << 12 | rv32_bits(word, 20, 20) << 11 |
           rv32_bits(word, 30, 21) << 1;
}
