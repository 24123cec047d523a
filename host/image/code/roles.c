#include "host/image/code/roles.h"

#include "host/image/code/spins.h"

/* So that a much-used accessor does not cost a search for each chain of its callers. */
enum { MOST_CHAINS = 64 };

struct role_table {
    const struct image *image;
    uint8_t *roles;
    struct word_list tested_loads;
    struct word_list returned_loads;
    struct word_list calls;
};

static uint8_t *role_at(const struct role_table *table, uint32_t pc) {
    return &table->roles[(pc - table->image->code.address) / INSTRUCTION_BYTES];
}

static void assign_load(struct role_table *table, uint32_t pc) {
    *role_at(table, pc) = ROLE_LOAD;
    for (uint32_t store = pc; (store = code_copying_store(table->image, pc, store));)
        *role_at(table, store) = ROLE_COPY;
    enum first_use use = spins_first_use(table->image, pc);
    if (use != FIRST_USE_OTHER)
        list_add(use == FIRST_USE_TEST ? &table->tested_loads : &table->returned_loads, pc);
}

static void assign_call(struct role_table *table, uint32_t pc) {
    *role_at(table, pc) = ROLE_CALL;
    list_add(&table->calls, pc);
}

static void assign(struct role_table *table, uint32_t pc) {
    uint32_t word = code_word(table->image, pc);
    enum opcode opcode = rv32_opcode(word);
    enum cradle_call call;
    uint8_t *role = role_at(table, pc);
    if (code_is_call(word) && !code_calls_engine(table->image, pc, &call))
        assign_call(table, pc);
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

/* The nearest address at or below `pc` that something calls. */
static uint32_t function_of(const struct role_table *table, uint32_t pc) {
    uint32_t function = 0;
    FOR_EACH (call, table->calls) {
        uint32_t target = code_jump_target(table->image, call);
        function = target <= pc ? MAX(function, target) : function;
    }
    return function;
}

/* `sites` holds a load and `count - 1` of its callers, and has room for all. */
static bool spins_in_some_caller(const struct role_table *table, uint32_t *sites, unsigned count,
                                 unsigned *chains) {
    uint32_t function = function_of(table, sites[count - 1]);
    FOR_EACH (call, table->calls) {
        if (!function || code_jump_target(table->image, call) != function ||
            ++*chains > MOST_CHAINS)
            continue;
        sites[count] = call;
        if (spins_on_load(code_point_of(table->image, sites, count + 1)) ||
            (count < MOST_CALLERS && spins_in_some_caller(table, sites, count + 1, chains)))
            return true;
    }
    return false;
}

/* The compiler puts a copy of a loop's test ahead of the loop, and so may the kernel. */
static void assign_polls(const struct role_table *table) {
    FOR_EACH (load, table->returned_loads) {
        if (spins_in_some_caller(table, (uint32_t[1 + MOST_CALLERS]){load}, 1, &(unsigned){0}))
            *role_at(table, load) = ROLE_POLL;
    }
    FOR_EACH (load, table->tested_loads) {
        if (!spins_on_load((struct code_point){.image = table->image, .pc = load}))
            continue;
        FOR_EACH (other, table->tested_loads) {
            if (spins_lead_to(table->image, other, load) ||
                code_same_line(table->image, load, other))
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
    list_clear(&table.returned_loads);
    list_clear(&table.calls);
    return table.roles;
}
