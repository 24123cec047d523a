/*
 * Custom code for the SFPU: the fields of CRADLE_COMMAND_VECTOR. Its first word is an instruction,
 * encoded as on the card.
 *
 * sfpi's operations are instructions too, with CRADLE_VECTOR_NAMED. Their registers come from the
 * other words and not from the instruction, so there can be any number of them: a variable is named
 * by its address, which is never read or written. Kernels see these names, hence the prefixes.
 */
#pragma once

#include "abi/commands.h"

enum cradle_opcode {
    CRADLE_NOP = 0x02,
    CRADLE_REPLAY = 0x04,
    CRADLE_SETRWC = 0x37,
    CRADLE_INCRWC,
    CRADLE_SFPLOAD = 0x70,
    CRADLE_SFPLOADI,
    CRADLE_SFPSTORE,
    CRADLE_SFPLUT,
    CRADLE_SFPMULI,
    CRADLE_SFPADDI,
    CRADLE_SFPDIVP2,
    CRADLE_SFPEXEXP,
    CRADLE_SFPEXMAN,
    CRADLE_SFPIADD,
    CRADLE_SFPSHFT,
    CRADLE_SFPSETCC,
    CRADLE_SFPMOV,
    CRADLE_SFPABS,
    CRADLE_SFPAND,
    CRADLE_SFPOR,
    CRADLE_SFPNOT,
    CRADLE_SFPLZ,
    CRADLE_SFPSETEXP,
    CRADLE_SFPSETMAN,
    CRADLE_SFPMAD,
    CRADLE_SFPADD,
    CRADLE_SFPMUL,
    CRADLE_SFPPUSHC,
    CRADLE_SFPPOPC,
    CRADLE_SFPSETSGN,
    CRADLE_SFPENCC,
    CRADLE_SFPCOMPC,
    CRADLE_SFPTRANSP,
    CRADLE_SFPXOR,
    CRADLE_SFP_STOCH_RND,
    CRADLE_SFPNOP,
    CRADLE_SFPCAST,
    CRADLE_SFPCONFIG,
    CRADLE_SFPSWAP,
    CRADLE_SFPSHFT2 = 0x94,
    CRADLE_SFPLUTFP32,
    /* These four are Blackhole's. */
    CRADLE_SFPLE,
    CRADLE_SFPGT,
    CRADLE_SFPMUL24,
    CRADLE_SFPARECIP,
    CRADLE_STALLWAIT = 0xA2,
    CRADLE_SETC16 = 0xB2,

    /* The card has none of the rest. */
    CRADLE_SET_ADDRESS_MODE = 0xF0, /* its index is where SETC16's address is */
    CRADLE_FUNCTION_DONE,           /* ends a step */
    CRADLE_ASSIGN,                  /* C, in the enabled lanes. Other named results fill all */
    CRADLE_PRODUCT,                 /* B * C */
    CRADLE_SUM_OF_TWO,              /* B + C, or B - C in mode 1; fused with a temporary product */
    CRADLE_COMPARE,                 /* all ones where B stands in that relation to C */
    CRADLE_FROM_MAGNITUDE,          /* C in two's complement, or back in mode 1 */
    CRADLE_OPCODES = 0x100,
};

enum { CRADLE_OPCODE_SHIFT = 24, CRADLE_REGISTER_SHIFT = 16 };

/* Of a named instruction. One that would read its result's register reads B. */
enum cradle_vector_word {
    CRADLE_INSTRUCTION,
    CRADLE_RESULT,
    CRADLE_OPERAND_C,
    CRADLE_OPERAND_B,
    CRADLE_OPERAND_A,
};

#define CRADLE_VECTOR_NAMED (1U << 8)
#define CRADLE_VECTOR_SCALAR(word) (1U << (8 + (word)))     /* it is every lane's value */
#define CRADLE_VECTOR_TEMPORARY(word) (1U << (16 + (word))) /* nothing else will read it */

/* A word that is no scalar is one of the card's registers, or else a variable's address. */
enum { CRADLE_WORK_REGISTERS = 8, CRADLE_ZERO_REGISTER = 9, CRADLE_VECTOR_REGISTERS = 16 };

/* CRADLE_COMPARE's mode. The vendor's compiler subtracts, and looks at the difference's bits. */
enum {
    CRADLE_IF_LESS = 1,
    CRADLE_IF_EQUAL = 2,
    CRADLE_IF_GREATER = 4,
    CRADLE_AS_FLOATS = 8,
};

/* The registers that SETC16 may write. */
enum { CRADLE_DST_OFFSET_REGISTER = 1, CRADLE_MODE_BASE_REGISTER = 2 };

/* In DST's offset, it stands for the first row of the half that the thread is in. */
#define CRADLE_OWN_HALF 0x8000U

/* The address of a load or a store, in rows. Those above the greatest are negative. */
enum { CRADLE_ADDRESS_BITS = 13, CRADLE_MAX_ADDRESS = (1 << (CRADLE_ADDRESS_BITS - 1)) - 1 };

/* An address mode: how a load or a store moves the row counter. */
enum {
    CRADLE_MODE_STEP = 0x3FF,
    CRADLE_MODE_FROM_MARK = 1 << 10,
    CRADLE_MODE_CLEARS = 1 << 11,
    CRADLE_MODE_SETS_MARK = 1 << 12,
    CRADLE_MODE_FLIPS_BIAS = 1 << 13,
    CRADLE_MODE_CLEARS_BIAS = 1 << 14,
};
