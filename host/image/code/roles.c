#include "host/image/code/roles.h"

#include "abi/events.h"
#include "host/image/code/spins.h"

struct load_list LIST_OF(uint32_t);

struct role_table {
    const struct image *image;
    uint8_t *roles;
    struct load_list tested_loads;
};

static uint8_t *role_at(const struct role_table *table, uint32_t pc) {
    return &table->roles[(pc - table->image->code.address) / INSTRUCTION_BYTES];
}

/* Spares nearly every load the search for a spin loop. */
static bool is_tested_soon(const struct image *image, uint32_t pc) {
    uint32_t derived = 1U << rv32_rd(code_word(image, pc)), next[2];
    for (unsigned i = 0; i < POLL_STEPS && code_successors(image, pc, next) > 0; i++) {
        uint32_t word = code_word(image, pc = next[0]);
        enum opcode opcode = rv32_opcode(word);
        uint32_t operands = opcode == OP_IMMEDIATE ? 1U << rv32_rs1(word)
                            : opcode == OP_REGISTER || opcode == OP_BRANCH
                                ? 1U << rv32_rs1(word) | 1U << rv32_rs2(word)
                                : 0;
        uint32_t depends = (derived & operands & ~1U) != 0, written = code_written_register(word);
        if (depends && opcode == OP_BRANCH)
            return true;
        derived = (derived & ~(1U << written)) | depends << written;
    }
    return false;
}

static void assign_load(struct role_table *table, uint32_t pc) {
    uint32_t store = code_copying_store(table->image, pc);
    *role_at(table, pc) = ROLE_LOAD;
    if (store)
        *role_at(table, store) = ROLE_COPY;
    if (is_tested_soon(table->image, pc))
        list_add(&table->tested_loads, pc);
}

static void assign(struct role_table *table, uint32_t pc) {
    uint32_t word = code_word(table->image, pc);
    enum opcode opcode = rv32_opcode(word);
    enum cradle_call call;
    uint8_t *role = role_at(table, pc);
    if (code_is_call(word) && !code_calls_engine(table->image, pc, &call))
        *role = ROLE_CALL;
    else if (code_is_return(word))
        *role = ROLE_RETURN;
    else if (code_is_private(word))
        return;
    else if (opcode == OP_LOAD)
        assign_load(table, pc);
    else if (opcode == OP_STORE && *role != ROLE_COPY)
        *role = ROLE_STORE;
    else if (opcode == OP_ATOMIC)
        *role = ROLE_ATOMIC;
}

/* The compiler puts a copy of a loop's test ahead of the loop, on the same line. */
static void assign_polls(const struct role_table *table) {
    FOR_EACH (load, table->tested_loads) {
        if (!spins_on_load((struct code_point){.image = table->image, .pc = load}))
            continue;
        FOR_EACH (other, table->tested_loads) {
            if (code_same_line(table->image, load, other))
                *role_at(table, other) = ROLE_POLL;
        }
    }
}

uint8_t *roles_assign(const struct image *image) {
    struct role_table table = {.image = image,
                               .roles = g_malloc0(image->code.size / INSTRUCTION_BYTES + 1)};
    AUTO_LIST struct segment_list parts = image_instructions(image);
    FOR_EACH (part, parts) {
        for (uint32_t pc = part.address; segment_holds(&part, pc + INSTRUCTION_BYTES - 1);) {
            bool posts = code_starts_post(image, pc);
            if (!posts)
                assign(&table, pc);
            pc += (posts ? POST_INSTRUCTIONS : 1) * INSTRUCTION_BYTES;
        }
    }
    assign_polls(&table);
    list_clear(&table.tested_loads);
    return table.roles;
}
