/* Single instructions of an image, and the HAL's fixed sequences of them (hal/cradle/engine.h). */
#pragma once

#include "abi/rv32_execute.h"
#include "host/image/image.h"

/* How many of an instruction's callers the analyses of this folder follow. */
enum { MOST_CALLERS = 4 };

struct return_stack {
    uint32_t addresses[MOST_CALLERS]; /* the innermost last */
    unsigned depth;
};

/* An instruction, and the calls that led there as far as they are known. */
struct code_point {
    const struct image *image;
    uint32_t pc;
    struct return_stack returns;
};

/* `sites` holds the instruction, and then the calls that led there. */
struct code_point code_point_of(const struct image *image, const uint32_t *sites, unsigned count);

/* 0, which is no instruction, outside the image's code. */
uint32_t code_word(const struct image *image, uint32_t pc);

/* The stores of a post's fields follow its first instruction. */
enum { POST_FIELDS = 6, POST_INSTRUCTIONS = 14 };
bool code_starts_post(const struct image *image, uint32_t pc);

/* Whether that is the `jalr` that ends a call into the engine, and if so of which. */
enum { ENGINE_CALL_INSTRUCTIONS = 3 };
bool code_calls_engine(const struct image *image, uint32_t pc, enum cradle_call *call);

/* Where a jump or a call goes; 0 if that is in a register. */
uint32_t code_jump_target(const struct image *image, uint32_t pc);

/* Whether a fence is the next thing after that load but arithmetic, as after an atomic one. */
bool code_is_fenced(const struct image *image, uint32_t load);

/* Whether it starts by calling invalidate_l1_cache(). */
bool code_function_yields(const struct image *image, uint32_t function);

/* Whether a load or a store can only be of the stack or of a variable. */
bool code_is_private(uint32_t word);

/* Whether the function has so far made a pointer that could reach that offset in its frame. */
bool code_points_into_frame(const struct image *image, uint32_t pc, uint32_t offset);

/* The first store past `after` that puts what the load fetched elsewhere, unchanged and soon; or
 * 0. */
uint32_t code_copying_store(const struct image *image, uint32_t load, uint32_t after);

/* Whether the next store, with no branch or jump before it, is to the address of that load. */
bool code_stores_over(const struct image *image, uint32_t load);

/* Where the instruction's function may go on, stepping over calls. Returns how many places. */
unsigned code_successors(const struct image *image, uint32_t pc, uint32_t next[2]);

/* With the same calls inlined around them. */
bool code_same_line(const struct image *image, uint32_t pc, uint32_t other);

/* Whether it is in a function such as memcpy, which has no line of the user's. */
bool code_is_of_library(const struct image *image, uint32_t pc);

static inline bool code_is_jump(uint32_t word) {
    return rv32_opcode(word) == OP_JAL || rv32_opcode(word) == OP_JALR;
}

static inline bool code_is_call(uint32_t word) {
    return code_is_jump(word) && rv32_rd(word) == REGISTER_RA;
}

static inline bool code_is_return(uint32_t word) {
    return word == RV32_I_TYPE(OP_JALR, REGISTER_ZERO, REGISTER_RA, 0);
}

static inline bool code_uses_stack(uint32_t word, enum opcode opcode) {
    return rv32_opcode(word) == opcode && rv32_rs1(word) == REGISTER_SP;
}

/* REGISTER_ZERO if it writes none. */
static inline unsigned code_written_register(uint32_t word) {
    enum opcode opcode = rv32_opcode(word);
    return opcode == OP_STORE || opcode == OP_BRANCH ? REGISTER_ZERO : rv32_rd(word);
}
