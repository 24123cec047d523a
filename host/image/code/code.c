#include "host/image/code/code.h"

#include <string.h>

#include "abi/memory_map.h"

/* A copy may load many registers, and wait for room, before it stores the first. */
enum { COPY_REACH = 64, SHORT_FUNCTION = 8 };
/* No shift leaves even its lowest byte as it is. */
#define PROBE_PATTERN 0x04030201U

struct code_point code_point_of(const struct image *image, const uint32_t *sites, unsigned count) {
    struct code_point point = {.image = image, .pc = sites[0]};
    for (unsigned i = MIN(count - 1, MOST_CALLERS); i > 0; i--)
        point.returns.addresses[point.returns.depth++] = sites[i] + INSTRUCTION_BYTES;
    return point;
}

uint32_t code_word(const struct image *image, uint32_t pc) {
    uint32_t word = 0;
    uint64_t offset = pc - image->code.address;
    if (offset + sizeof word <= image->code.file_size)
        memcpy(&word, image->code.bytes + offset, sizeof word);
    return word;
}

bool code_starts_post(const struct image *image, uint32_t pc) {
    uint32_t first = code_word(image, pc);
    enum cradle_call call;
    return rv32_opcode(first) == OP_LOAD && rv32_rd(first) == REGISTER_T0 &&
           code_calls_engine(image, pc + (POST_INSTRUCTIONS - 1) * INSTRUCTION_BYTES, &call) &&
           call == CRADLE_CALL_DRAIN;
}

bool code_calls_engine(const struct image *image, uint32_t pc, enum cradle_call *call) {
    if (code_word(image, pc) != RV32_CALL_THROUGH_RA ||
        code_word(image, pc - INSTRUCTION_BYTES) != RV32_LUI(REGISTER_RA, CRADLE_ENGINE_ENTRY))
        return false;
    *call = rv32_i_immediate(code_word(image, pc - 2 * INSTRUCTION_BYTES));
    return true;
}

uint32_t code_jump_target(const struct image *image, uint32_t pc) {
    uint32_t word = code_word(image, pc), before = code_word(image, pc - INSTRUCTION_BYTES);
    if (rv32_opcode(word) == OP_JAL)
        return pc + rv32_j_immediate(word);
    bool is_far = rv32_opcode(word) == OP_JALR && rv32_opcode(before) == OP_AUIPC &&
                  rv32_rd(before) == rv32_rs1(word);
    return is_far ? pc - INSTRUCTION_BYTES + rv32_u_immediate(before) + rv32_i_immediate(word) : 0;
}

bool code_is_fenced(const struct image *image, uint32_t load) {
    enum opcode opcode;
    do
        opcode = rv32_opcode(code_word(image, load += INSTRUCTION_BYTES));
    while (opcode == OP_IMMEDIATE || opcode == OP_REGISTER || opcode == OP_LUI);
    return opcode == OP_FENCE;
}

bool code_function_yields(const struct image *image, uint32_t function) {
    enum cradle_call call;
    for (uint32_t pc = function; pc - function < SHORT_FUNCTION * INSTRUCTION_BYTES;
         pc += INSTRUCTION_BYTES) {
        if (code_is_jump(code_word(image, pc)))
            return code_calls_engine(image, pc, &call) && call == CRADLE_CALL_YIELD;
    }
    return false;
}

bool code_is_private(uint32_t word) {
    uint32_t base = rv32_rs1(word);
    return base == REGISTER_SP || base == REGISTER_GP || base == REGISTER_TP;
}

bool code_points_into_frame(const struct image *image, uint32_t pc, uint32_t offset) {
    for (uint32_t word; (word = code_word(image, pc)); pc -= INSTRUCTION_BYTES) {
        if (code_uses_stack(word, OP_REGISTER) ||
            (rv32_opcode(word) == OP_REGISTER && rv32_rs2(word) == REGISTER_SP))
            return true;
        if (!code_uses_stack(word, OP_IMMEDIATE))
            continue;
        if (rv32_rd(word) != REGISTER_SP && rv32_i_immediate(word) <= offset)
            return true;
        if (rv32_rd(word) == REGISTER_SP && (int32_t)rv32_i_immediate(word) < 0)
            return false; /* the prologue */
    }
    return true;
}

/* As the compiler widens a volatile halfword or byte: by a mask, or by two shifts. */
static bool reshapes_in_place(uint32_t word) {
    enum rv32_function function = rv32_function(word);
    bool masks_or_shifts = function == RV32_AND || function == RV32_SLL || function == RV32_SRL ||
                           function == RV32_SRA;
    return rv32_rs1(word) == rv32_rd(word) &&
           (rv32_opcode(word) == OP_IMMEDIATE
                ? masks_or_shifts
                : rv32_opcode(word) == OP_REGISTER && function == RV32_ZEXT_H);
}

uint32_t code_copying_store(const struct image *image, uint32_t load, uint32_t after) {
    uint32_t loading = code_word(image, load), value = rv32_rd(loading);
    enum cradle_call call;
    uint32_t ones = UINT32_MAX, pattern = PROBE_PATTERN; /* what those would have become */
    for (unsigned i = 1; i <= COPY_REACH && value != REGISTER_ZERO; i++) {
        uint32_t pc = load + i * INSTRUCTION_BYTES, word = code_word(image, pc);
        if (code_starts_post(image, pc))
            break;
        if (pc > after && rv32_opcode(word) == OP_STORE && rv32_rs2(word) == value) {
            uint32_t bytes = rv32_access_bytes(word), changed = ~ones | (pattern ^ PROBE_PATTERN);
            return bytes <= MIN(rv32_access_bytes(loading), sizeof ones) &&
                           changed << (32 - 8 * bytes) == 0
                       ? pc
                       : 0;
        }
        if (code_written_register(word) == value && reshapes_in_place(word)) {
            rv32_compute(word, ones, rv32_i_immediate(word), &ones);
            rv32_compute(word, pattern, rv32_i_immediate(word), &pattern);
        } else if (code_written_register(word) == value ||
                   (code_is_jump(word) && !code_calls_engine(image, pc, &call))) {
            break;
        }
    }
    return 0;
}

bool code_stores_over(const struct image *image, uint32_t load) {
    uint32_t word = code_word(image, load);
    /* For each of `bases`, what it takes to reach that address. */
    uint32_t bases = 1U << rv32_rs1(word), offsets[REGISTER_COUNT] = {0};
    offsets[rv32_rs1(word)] = rv32_i_immediate(word);
    for (unsigned i = 1; i <= COPY_REACH && !code_is_jump(word) && rv32_opcode(word) != OP_BRANCH;
         i++) {
        unsigned from = rv32_rs1(word), to = code_written_register(word);
        bool has_base = bases >> from & 1;
        if (rv32_opcode(word) == OP_STORE)
            return has_base && rv32_s_immediate(word) == offsets[from];
        bases &= ~(1U << to);
        if (has_base && rv32_opcode(word) == OP_IMMEDIATE && rv32_function(word) == RV32_ADD) {
            bases |= 1U << to;
            offsets[to] = offsets[from] - rv32_i_immediate(word);
        }
        word = code_word(image, load + i * INSTRUCTION_BYTES);
    }
    return false;
}

unsigned code_successors(const struct image *image, uint32_t pc, uint32_t next[2]) {
    uint32_t word = code_word(image, pc);
    next[0] = pc + INSTRUCTION_BYTES;
    next[1] = pc + rv32_b_immediate(word);
    if (!code_is_jump(word) || code_is_call(word))
        return word == 0 ? 0 : rv32_opcode(word) == OP_BRANCH ? 2 : 1;
    next[0] = pc + rv32_j_immediate(word);
    return rv32_opcode(word) == OP_JAL;
}

bool code_same_line(const struct image *image, uint32_t pc, uint32_t other) {
    if (pc == other)
        return true;
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(image, pc, &frames);
    unsigned second = frames.count;
    image_frames_at(image, other, &frames);
    bool same = second > 0 && frames.count == 2 * second;
    for (unsigned i = 0; same && i < second; i++)
        same = frames.items[i].file == frames.items[second + i].file &&
               frames.items[i].line == frames.items[second + i].line;
    return same;
}

bool code_is_of_library(const struct image *image, uint32_t pc) {
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(image, pc, &frames);
    return frames.count == 0;
}
