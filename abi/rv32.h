/* The fields of an rv32 instruction, for those parts that read a kernel's code. */
#pragma once

#include <stdint.h>

enum opcode {
    OP_LOAD = 0x03,
    OP_FENCE = 0x0F,
    OP_IMMEDIATE = 0x13,
    OP_AUIPC = 0x17,
    OP_STORE = 0x23,
    OP_REGISTER = 0x33,
    OP_LUI = 0x37,
    OP_BRANCH = 0x63,
    OP_JALR = 0x67,
    OP_JAL = 0x6F,
};

static inline uint32_t bits(uint32_t word, unsigned high, unsigned low) {
    return word >> low & ((2U << (high - low)) - 1);
}

/* Every immediate takes its sign from the top bit, which stands for bit `position`. */
static inline uint32_t sign_at(uint32_t word, unsigned position) {
    return -(word >> 31) << position;
}

static inline uint32_t i_immediate(uint32_t word) {
    return sign_at(word, 11) | bits(word, 30, 20);
}

static inline uint32_t s_immediate(uint32_t word) {
    return sign_at(word, 11) | bits(word, 30, 25) << 5 | bits(word, 11, 7);
}

static inline uint32_t b_immediate(uint32_t word) {
    return sign_at(word, 12) | bits(word, 7, 7) << 11 | bits(word, 30, 25) << 5 |
           bits(word, 11, 8) << 1;
}

static inline uint32_t j_immediate(uint32_t word) {
    return sign_at(word, 20) | bits(word, 19, 12) << 12 | bits(word, 20, 20) << 11 |
           bits(word, 30, 21) << 1;
}
