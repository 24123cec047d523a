#include "host/image/stack_bound.h"

#include <string.h>

#include "abi/memory_map.h"

enum {
    OPCODE_MASK = 0x7F,
    LUI = 0x37,
    I_TYPE_MASK = 0x707F,
    ADDI = 0x13,
    ADD = 0x33,
    RD_SHIFT = 7,
    RS1_SHIFT = 15,
    RS2_SHIFT = 20,
    IMMEDIATE_SHIFT = 20,
    UPPER_SHIFT = 12,
    FUNCT7_SHIFT = 25,
};

/*
 * By how much the instruction lowers the stack pointer. A large frame's size is first put in a
 * register, so `constants` follows those; a size that is worked out at run time has no bound.
 */
static int64_t growth(uint32_t word, int64_t constants[REGISTER_COUNT]) {
    unsigned to = (word >> RD_SHIFT) % REGISTER_COUNT, from = (word >> RS1_SHIFT) % REGISTER_COUNT;
    int32_t immediate = (int32_t)word >> IMMEDIATE_SHIFT;
    bool moves_stack = to == REGISTER_SP && from == REGISTER_SP;
    if ((word & I_TYPE_MASK) == ADDI && moves_stack)
        return -immediate;
    if ((word & I_TYPE_MASK) == ADD && moves_stack)
        return word >> FUNCT7_SHIFT ? INT32_MAX : -constants[(word >> RS2_SHIFT) % REGISTER_COUNT];
    if ((word & OPCODE_MASK) == LUI)
        constants[to] = (int32_t)(word >> UPPER_SHIFT << UPPER_SHIFT);
    else if ((word & I_TYPE_MASK) == ADDI && to != 0)
        constants[to] = constants[from] + immediate;
    return 0;
}

bool image_stack_surely_fits(const struct image *image) {
    g_autoptr(GArray) parts = image_instructions(image);
    int64_t constants[REGISTER_COUNT] = {0}, total = 0;
    for (unsigned i = 0; i < parts->len; i++) {
        const struct segment *part = &g_array_index(parts, struct segment, i);
        for (uint32_t at = 0, word; at + sizeof word <= part->size; at += sizeof word) {
            memcpy(&word, part->bytes + at, sizeof word);
            int64_t bytes = growth(word, constants);
            total += MAX(bytes, 0);
        }
    }
    return total <= image->data.address - CRADLE_LOCAL_RAM_BASE;
}
