/*
 * Walks the paths that lead on from an access, with a hash in place of each value: equal hashes are
 * equal values. Sums stay sums, so an address is recognised however it is put together.
 *
 * A path returns to the callers that led to the access, and goes back into those functions when it
 * meets a call to one. It steps over all other calls.
 */
#include "host/analysis/sanitize/polls.h"

#include <xxhash.h>

#include "abi/memory_map.h"
#include "abi/rv32.h"

enum { STACK_SLOTS = 64, MAX_WATCHES = 8, MAX_CALLS = 4, MAX_PATH_STEPS = 512 };
/* Each branch has its own budget, so that what follows a loop cannot use up the loop's. */
enum { BRANCH_SLOTS = 1024, MAX_FORKS = 64 };
#define CALLER_SAVED 0xF003FCE2U /* a bit for each of ra, t0 to t6 and a0 to a7 */

struct symbolic_value {
    uint32_t hash;
    uint8_t watches; /* a bit for each watched load that it depends on */
};

/* Watch 0 is the load in question. The others are the copies of it that the compiler made. */
struct path {
    uint32_t pc;
    unsigned steps;
    struct symbolic_value x[REGISTER_COUNT];
    struct symbolic_value stack[STACK_SLOTS];
    uint32_t returns[MAX_CALLS]; /* the innermost last */
    unsigned depth;
    uint32_t last_call;
    uint32_t watched[MAX_WATCHES];  /* addresses */
    uint32_t compared[MAX_WATCHES]; /* a digest of the comparisons that each took part in */
    unsigned watch_count;
    uint8_t tested;
    bool yielded;
    uint32_t stored;        /* a digest of the stores since the last request was begun */
    uint32_t stored_before; /* and of those from the request before up to that one */
};

enum goal { FIND_SPIN, FIND_REPEATED_READ, FIND_USES };

struct query {
    enum goal goal;
    bool may_store;
    bool must_yield;
};

struct path_search {
    const struct image *image;
    uint32_t site;
    struct query query;
    uint32_t functions[MAX_CALLS]; /* those that the access is in */
    uint8_t forks[BRANCH_SLOTS];
    bool spins;
    bool tests;
    bool escapes;
};

static uint32_t mix(uint32_t a, uint32_t b, uint32_t c) {
    uint32_t words[] = {a, b, c};
    return XXH32(words, sizeof words, 0);
}

static bool fetch(const struct segment *code, uint32_t pc, uint32_t *word) {
    uint32_t offset = pc - code->address;
    if (offset >= code->file_size || code->file_size - offset < sizeof *word)
        return false;
    memcpy(word, code->bytes + offset, sizeof *word);
    return true;
}

static bool same_line(const struct image *image, uint32_t a, uint32_t b) {
    if (a == b)
        return true;
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(image, a, &frames);
    unsigned second = frames.count;
    image_frames_at(image, b, &frames);
    const struct frame *all = frames.items;
    return second > 0 && frames.count > second && all[0].file == all[second].file &&
           all[0].line == all[second].line;
}

static struct symbolic_value *stack_slot(struct path *path, uint32_t offset) {
    return &path->stack[(path->x[REGISTER_SP].hash + offset) / sizeof(uint32_t) % STACK_SLOTS];
}

/* A spin makes the same comparison in each iteration; a loop up to a loaded bound does not. */
static bool compared_twice(const struct path *path, uint32_t address) {
    for (unsigned i = 0; i < path->watch_count; i++)
        for (unsigned k = 0; k < i; k++)
            if (path->watched[i] == address && path->watched[k] == address &&
                path->tested & 1 << i && path->compared[i] == path->compared[k])
                return true;
    return false;
}

static struct symbolic_value load(struct path_search *search, struct path *path, uint32_t address) {
    struct symbolic_value value = {.hash = mix(address, 0, 0)};
    bool finds_spin = search->query.goal == FIND_SPIN;
    if (finds_spin && compared_twice(path, address))
        search->spins = path->yielded || !search->query.must_yield;
    if (address - CRADLE_PORT_BASE < CRADLE_PAGE_BYTES || path->watch_count == MAX_WATCHES)
        return value;
    if (path->watch_count == 0 ||
        (finds_spin && path->tested && same_line(search->image, search->site, path->last_call))) {
        value.watches = (uint8_t)(1 << path->watch_count);
        path->watched[path->watch_count++] = address;
    }
    return value;
}

/* Returns whether the path goes on. */
static bool store(struct path_search *search, struct path *path, uint32_t word) {
    unsigned base = rv32_rs1(word);
    struct symbolic_value value = path->x[rv32_rs2(word)];
    if (base == REGISTER_SP) {
        *stack_slot(path, rv32_s_immediate(word)) = value;
        return true;
    }
    search->escapes |= path->x[base].watches || value.watches;
    path->stored = mix(path->stored, value.hash, 0);
    return search->query.may_store;
}

/* Another request begins at `pc`. Returns whether the path goes on. */
static bool post(struct path_search *search, struct path *path, uint32_t pc) {
    if (search->query.goal != FIND_REPEATED_READ)
        return true;
    if (!same_line(search->image, search->site, pc))
        return false;
    search->spins = path->stored == path->stored_before;
    path->stored_before = path->stored;
    path->stored = 0;
    return true;
}

static struct symbolic_value compute(const struct path *path, uint32_t word) {
    bool immediate = rv32_opcode(word) == OP_IMMEDIATE;
    struct symbolic_value a = path->x[rv32_rs1(word)];
    struct symbolic_value b =
        immediate ? (struct symbolic_value){rv32_i_immediate(word), 0} : path->x[rv32_rs2(word)];
    uint32_t function = rv32_funct3(word) | (immediate ? 0 : rv32_funct7(word) << 3);
    uint32_t hash = function == 0 ? a.hash + b.hash : mix(a.hash, b.hash, function);
    return (struct symbolic_value){hash, a.watches | b.watches};
}

static void test(struct path_search *search, struct path *path, struct symbolic_value value) {
    path->tested |= value.watches;
    search->tests |= value.watches;
    for (unsigned i = 0; i < path->watch_count; i++)
        if (value.watches & 1 << i)
            path->compared[i] = mix(path->compared[i], value.hash, 0);
}

static bool may_be_polling(enum goal goal, uint32_t call) {
    return (call == CRADLE_CALL_NOC_WAIT && goal == FIND_REPEATED_READ) ||
           call == CRADLE_CALL_YIELD || call == CRADLE_CALL_DRAIN || call == CRADLE_CALL_NOTE ||
           call == CRADLE_CALL_MISUSE || call == CRADLE_CALL_NOC_POLL ||
           call == CRADLE_CALL_CB_POLL_SPACE || call == CRADLE_CALL_CB_POLL_PAGES;
}

static bool leads_to_access(const struct path_search *search, uint32_t function) {
    for (unsigned i = 0; i < MAX_CALLS; i++)
        if (search->functions[i] == function)
            return true;
    return false;
}

/* Returns whether the path goes on. */
static bool call(const struct path_search *search, struct path *path, uint32_t pc,
                 uint32_t target) {
    if (target == CRADLE_ENGINE_ENTRY) {
        uint32_t number = path->x[REGISTER_T1].hash;
        path->yielded |= number == CRADLE_CALL_YIELD;
        return search->query.goal == FIND_USES || may_be_polling(search->query.goal, number);
    }
    if (leads_to_access(search, target) && path->depth < MAX_CALLS) {
        path->returns[path->depth++] = path->pc;
        path->pc = target;
        return true;
    }
    path->last_call = pc;
    for (unsigned i = 0; i < REGISTER_COUNT; i++)
        if (CALLER_SAVED >> i & 1)
            path->x[i] = (struct symbolic_value){.hash = mix(i, path->steps, 1)};
    return true;
}

/* Returns whether the path goes on. A value returned to an unknown caller counts as tested. */
static bool leave(struct path_search *search, struct path *path) {
    if (path->depth == 0) {
        test(search, path, path->x[REGISTER_A0]);
        return false;
    }
    path->pc = path->returns[--path->depth];
    return true;
}

static void walk(struct path_search *search, struct path path);

/* Returns whether the path goes on. */
static bool branch(struct path_search *search, struct path *path, uint32_t pc, uint32_t word) {
    struct symbolic_value a = path->x[rv32_rs1(word)], b = path->x[rv32_rs2(word)];
    test(search, path, (struct symbolic_value){a.hash + b.hash, a.watches | b.watches});
    uint8_t *forks = &search->forks[pc / sizeof word % BRANCH_SLOTS];
    if (*forks == MAX_FORKS)
        return false;
    ++*forks;
    walk(search, *path);
    path->pc = pc + rv32_b_immediate(word);
    return true;
}

/* Returns whether the path goes on. */
static bool step(struct path_search *search, struct path *path, uint32_t word) {
    uint32_t pc = path->pc;
    unsigned rd = rv32_rd(word), rs1 = rv32_rs1(word);
    uint32_t sum = path->x[rs1].hash + rv32_i_immediate(word);
    path->pc += sizeof word;
    switch (rv32_opcode(word)) {
    case OP_LOAD:
        search->escapes |= path->x[rs1].watches;
        path->x[rd] = rs1 == REGISTER_SP ? *stack_slot(path, rv32_i_immediate(word))
                                         : load(search, path, sum);
        return true;
    case OP_STORE:
        return store(search, path, word);
    case OP_IMMEDIATE:
    case OP_REGISTER:
        path->x[rd] = compute(path, word);
        return true;
    case OP_LUI:
    case OP_AUIPC:
        path->x[rd] = (struct symbolic_value){.hash = rv32_u_immediate(word)};
        return rv32_opcode(word) == OP_LUI || rv32_u_immediate(word) != 0 || post(search, path, pc);
    case OP_BRANCH:
        return branch(search, path, pc, word);
    case OP_JAL:
        if (rd != REGISTER_ZERO)
            return call(search, path, pc, pc + rv32_j_immediate(word));
        path->pc = pc + rv32_j_immediate(word);
        return true;
    case OP_JALR:
        if (rd != REGISTER_ZERO)
            return call(search, path, pc, sum);
        return rs1 == REGISTER_RA && leave(search, path);
    default:
        return true;
    }
}

static void walk(struct path_search *search, struct path path) {
    uint32_t word;
    while (!search->spins && path.steps++ < MAX_PATH_STEPS &&
           fetch(&search->image->code, path.pc, &word) && step(search, &path, word))
        path.x[REGISTER_ZERO] = (struct symbolic_value){0};
}

static struct path_search search_from(const struct image *image, const uint32_t *sites,
                                      unsigned site_count, struct query query) {
    struct path_search search = {.image = image, .site = sites[0], .query = query};
    struct path path = {.pc = sites[0] + sizeof(uint32_t), .last_call = sites[0]};
    for (unsigned i = MIN(site_count - 1, MAX_CALLS); i > 0; i--) {
        uint32_t word;
        if (fetch(&image->code, sites[i], &word) && rv32_opcode(word) == OP_JAL)
            search.functions[path.depth] = sites[i] + rv32_j_immediate(word);
        path.returns[path.depth++] = sites[i] + sizeof word;
    }
    for (unsigned i = 1; i < REGISTER_COUNT; i++)
        path.x[i].hash = mix(i, 0, 2);
    for (unsigned i = 0; i < STACK_SLOTS; i++)
        path.stack[i].hash = mix(i, 0, 3);
    walk(&search, path);
    return search;
}

enum read_use polls_classify(const struct image *image, const uint32_t *sites, unsigned site_count,
                             enum read_kind kind) {
    static const struct {
        enum read_kind kind;
        struct query query;
    } QUERIES[] = {
        {READ_PLAIN_LOAD, {FIND_SPIN, .must_yield = true}},
        {READ_VOLATILE_LOAD, {.goal = FIND_SPIN}},
        {READ_VOLATILE_LOAD, {FIND_SPIN, .may_store = true, .must_yield = true}},
        {READ_VOLATILE_LOAD, {FIND_USES, .may_store = true}},
        {READ_OVER_NOC, {FIND_REPEATED_READ, .may_store = true}},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(QUERIES); i++) {
        if (QUERIES[i].kind != kind)
            continue;
        struct path_search search = search_from(image, sites, site_count, QUERIES[i].query);
        if (search.spins)
            return USE_SPIN;
        if (search.query.goal == FIND_USES && search.tests && !search.escapes)
            return USE_TEST;
    }
    return USE_DATA;
}
