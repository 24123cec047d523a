/* Walks a stopped RISC's stack by the image's call frame information. It trusts no value. */
#include <dwarf.h>
#include <stdlib.h>

#include "abi/memory_map.h"
#include "host/image/reader.h"

enum { MOST_CALLS = 1024 }; /* more frames than local RAM can hold */

struct unwind_state {
    uint32_t registers[REGISTER_COUNT];
    const uint8_t *local_ram;
    size_t local_ram_bytes;
};

/* 0 outside local RAM; as a return address, that ends the walk. */
static uint32_t load(const struct unwind_state *state, uint32_t address) {
    uint64_t offset = address - CRADLE_LOCAL_RAM_BASE;
    uint32_t word = 0;
    if (offset + sizeof word <= state->local_ram_bytes)
        memcpy(&word, state->local_ram + offset, sizeof word);
    return word;
}

/* GCC's rules for RISC-V are few: a register is unchanged, in another, or saved in the frame. */
static uint32_t callers_value(const struct unwind_state *state, Dwarf_Frame *rules, int number,
                              uint32_t frame_address) {
    Dwarf_Op room[3];
    Dwarf_Op *ops = NULL;
    size_t count = 0;
    if (dwarf_frame_register(rules, number, room, &ops, &count) != 0 || count == 0)
        return state->registers[number];
    if (ops[0].atom == DW_OP_regx)
        return state->registers[ops[0].number % REGISTER_COUNT];
    bool displaced = count > 1 && ops[1].atom == DW_OP_plus_uconst;
    return load(state, frame_address + (displaced ? (uint32_t)ops[1].number : 0));
}

static bool apply(struct unwind_state *state, Dwarf_Frame *rules) {
    Dwarf_Op *ops = NULL;
    size_t count = 0;
    if (dwarf_frame_cfa(rules, &ops, &count) != 0 || count != 1 || ops[0].atom != DW_OP_bregx)
        return false;
    uint32_t frame_address =
        state->registers[ops[0].number % REGISTER_COUNT] + (uint32_t)ops[0].number2;
    struct unwind_state caller = *state;
    for (int i = REGISTER_RA; i < REGISTER_COUNT; i++)
        caller.registers[i] = callers_value(state, rules, i, frame_address);
    caller.registers[REGISTER_SP] = frame_address;
    *state = caller;
    return true;
}

/* Undoes the function at `site`, which leaves its return address in ra. */
static bool leave(const struct image *image, uint32_t site, struct unwind_state *state) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&image->reader->lock);
    Dwarf_Frame *rules = NULL;
    if (!segment_holds(&image->code, site) ||
        dwarf_cfi_addrframe(dwarf_getcfi(image_reader_dwarf(image->reader)), site, &rules) != 0)
        return false;
    bool left = apply(state, rules);
    free(rules);
    return left;
}

void image_unwind(const struct image *image, uint32_t site,
                  const uint32_t registers[REGISTER_COUNT], const uint8_t *local_ram,
                  size_t local_ram_bytes, struct frame_list *frames) {
    struct unwind_state state = {.local_ram = local_ram, .local_ram_bytes = local_ram_bytes};
    memcpy(state.registers, registers, sizeof state.registers);
    for (unsigned depth = 0; depth < MOST_CALLS && !image_frames_at(image, site, frames); depth++) {
        uint32_t stack = state.registers[REGISTER_SP];
        /* Assembly with no rules, or a wild jump's target, has left ra as its caller set it. */
        bool left = leave(image, site, &state);
        if (depth > 0 && (!left || state.registers[REGISTER_SP] <= stack))
            return;
        site = state.registers[REGISTER_RA] - 1;
    }
}
