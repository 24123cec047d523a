#include "host/image/stack_bound.h"

#include <string.h>

#include "abi/memory_map.h"
#include "abi/rv32.h"

/*
 * By how much the instruction lowers the stack pointer. A large frame's size is first put in a
 * register, so `constants` follows those; a size that is worked out at run time has no bound.
 */
static int64_t growth(uint32_t word, int64_t constants[REGISTER_COUNT]) {
    unsigned to = rv32_rd(word), from = rv32_rs1(word);
    int32_t immediate = (int32_t)rv32_i_immediate(word);
    bool adds = rv32_funct3(word) == FUNCT3_ADD;
    bool is_addi = adds && rv32_opcode(word) == OP_IMMEDIATE;
    bool moves_stack = to == REGISTER_SP && from == REGISTER_SP;
    if (is_addi && moves_stack)
        return -immediate;
    if (adds && rv32_opcode(word) == OP_REGISTER && moves_stack)
        return rv32_funct7(word) ? INT32_MAX : -constants[rv32_rs2(word)];
    if (rv32_opcode(word) == OP_LUI)
        constants[to] = (int32_t)rv32_u_immediate(word);
    else if (is_addi && to != REGISTER_ZERO)
        constants[to] = constants[from] + immediate;
    return 0;
}

bool image_stack_bound_fits(const struct image *image) {
    AUTO_LIST struct segment_list parts = image_instructions(image);
    int64_t constants[REGISTER_COUNT] = {0}, total = 0;
    FOR_EACH (part, parts) {
        for (uint32_t at = 0, word; at + sizeof word <= part.size; at += sizeof word) {
            memcpy(&word, part.bytes + at, sizeof word);
            int64_t bytes = growth(word, constants);
            total += MAX(bytes, 0);
        }
    }
    return total <= image->data.address - CRADLE_LOCAL_RAM_BASE;
}
