#include "host/image/code/constants.h"

/* Of the instructions that make one constant: lui, addi and perhaps a shift or a move. */
enum { LONGEST_CHAIN = 4 };

struct edge {
    uint32_t from;
    uint32_t to;
};

struct edge_list LIST_OF(struct edge);

struct flow_graph {
    const struct image *image;
    struct edge_list jumps; /* every edge but those to the next instruction */
};

static struct edge_list find_jumps(const struct image *image) {
    struct edge_list jumps = {0};
    for (uint32_t pc = image->code.address; segment_holds(&image->code, pc);
         pc += INSTRUCTION_BYTES) {
        uint32_t next[2];
        for (unsigned i = code_successors(image, pc, next); i-- > 0;) {
            if (next[i] != pc + INSTRUCTION_BYTES)
                list_add(&jumps, (struct edge){pc, next[i]});
        }
    }
    return jumps;
}

/* Returns false at the start of a function. */
static bool add_predecessors(const struct flow_graph *graph, uint32_t pc, struct word_list *list) {
    unsigned before = list->count;
    uint32_t next[2];
    if (code_successors(graph->image, pc - INSTRUCTION_BYTES, next) > 0 && next[0] == pc)
        list_add(list, pc - INSTRUCTION_BYTES);
    FOR_EACH (jump, graph->jumps) {
        if (jump.to == pc)
            list_add(list, jump.from);
    }
    return list->count > before;
}

static bool find(const struct flow_graph *graph, uint32_t pc, unsigned number, unsigned depth,
                 uint32_t *value);

static bool result_of(const struct flow_graph *graph, uint32_t pc, unsigned depth,
                      uint32_t *value) {
    uint32_t word = code_word(graph->image, pc), operand = 0;
    *value = rv32_u_immediate(word);
    return rv32_opcode(word) == OP_LUI ||
           (rv32_opcode(word) == OP_IMMEDIATE && depth < LONGEST_CHAIN &&
            find(graph, pc, rv32_rs1(word), depth + 1, &operand) &&
            rv32_compute(word, operand, rv32_i_immediate(word), value));
}

static bool writes(uint32_t word, unsigned number) {
    return code_written_register(word) == number ||
           (code_is_call(word) && (number == REGISTER_A0 || number == REGISTER_A1));
}

/* Goes backwards to each instruction that may have written the register last. */
static bool find(const struct flow_graph *graph, uint32_t pc, unsigned number, unsigned depth,
                 uint32_t *value) {
    *value = 0;
    if (number == REGISTER_ZERO)
        return true;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    AUTO_LIST struct word_list to_visit = {0};
    bool found = false, agree = add_predecessors(graph, pc, &to_visit);
    while (agree && to_visit.count > 0) {
        uint32_t at = to_visit.items[--to_visit.count], earlier = *value;
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(at)))
            continue;
        if (!writes(code_word(graph->image, at), number)) {
            agree = add_predecessors(graph, at, &to_visit);
            continue;
        }
        agree = result_of(graph, at, depth, value) && (!found || *value == earlier);
        found = true;
    }
    return found && agree;
}

bool constant_before(const struct image *image, uint32_t pc, unsigned number, uint32_t *value) {
    AUTO_LIST struct edge_list jumps = find_jumps(image);
    return find(&(struct flow_graph){image, jumps}, pc, number, 0, value);
}
