/*
 * Walks the paths that lead on from a load, with a hash in place of each value: equal hashes are
 * equal values. Sums stay sums, so an address is recognised however it is put together.
 */
#include "host/sanitize/polls.h"

#include <xxhash.h>

#include "abi/memory_map.h"
#include "abi/rv32.h"

enum { X_ZERO = 0, X_T1 = 6, X_A0 = 10 };
enum { STACK_SLOTS = 64, MAX_WATCHES = 8, MAX_PATH_STEPS = 128, MAX_STEPS = 20000 };
#define CALLER_SAVED 0xF003FCE2U /* a bit for each of ra, t0 to t6 and a0 to a7 */

struct value {
    uint32_t hash;
    uint8_t watches; /* a bit for each watched load that it depends on */
};

/* Watch 0 is the load in question. The others are the copies of it that the compiler made. */
struct path {
    uint32_t pc;
    unsigned steps;
    struct value x[REGISTER_COUNT];
    struct value stack[STACK_SLOTS];
    uint32_t last_call;
    uint32_t watched[MAX_WATCHES]; /* addresses */
    unsigned watch_count;
    uint8_t tested;
    bool yielded;
};

enum goal { FIND_BARE_SPIN, FIND_YIELDING_SPIN, FIND_USES };

struct search {
    const struct image *image;
    uint32_t site;
    enum goal goal;
    unsigned steps;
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
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(struct frame));
    image_frames_at(image, a, frames);
    unsigned second = frames->len;
    image_frames_at(image, b, frames);
    const struct frame *all = (const struct frame *)frames->data;
    return second > 0 && frames->len > second && all[0].file == all[second].file &&
           all[0].line == all[second].line;
}

static struct value *stack_slot(struct path *path, uint32_t offset) {
    return &path->stack[offset / sizeof(uint32_t) % STACK_SLOTS];
}

static struct value load(struct search *search, struct path *path, uint32_t address) {
    struct value value = {.hash = mix(address, 0, 0)};
    for (unsigned i = 0; i < path->watch_count; i++)
        if (path->watched[i] == address && path->tested & 1 << i)
            search->spins = search->goal == FIND_BARE_SPIN ||
                            (search->goal == FIND_YIELDING_SPIN && path->yielded);
    if (address - CRADLE_PORT_BASE < CRADLE_PAGE_BYTES || path->watch_count == MAX_WATCHES)
        return value;
    if (path->watch_count == 0 || (search->goal != FIND_USES && path->tested &&
                                   same_line(search->image, search->site, path->last_call))) {
        value.watches = (uint8_t)(1 << path->watch_count);
        path->watched[path->watch_count++] = address;
    }
    return value;
}

/* Returns whether the path goes on. */
static bool store(struct search *search, struct path *path, uint32_t word) {
    unsigned base = bits(word, 19, 15);
    struct value value = path->x[bits(word, 24, 20)];
    if (base == REGISTER_SP) {
        *stack_slot(path, s_immediate(word)) = value;
        return true;
    }
    search->escapes |= path->x[base].watches || value.watches;
    return search->goal != FIND_BARE_SPIN;
}

static struct value compute(const struct path *path, uint32_t word) {
    bool immediate = bits(word, 6, 0) == OP_IMMEDIATE;
    struct value a = path->x[bits(word, 19, 15)];
    struct value b = immediate ? (struct value){i_immediate(word), 0} : path->x[bits(word, 24, 20)];
    uint32_t function = bits(word, 14, 12) | (immediate ? 0 : bits(word, 31, 25) << 3);
    uint32_t hash = function == 0 ? a.hash + b.hash : mix(a.hash, b.hash, function);
    return (struct value){hash, a.watches | b.watches};
}

static void test(struct search *search, struct path *path, struct value value) {
    path->tested |= value.watches;
    search->tests |= value.watches;
}

static bool may_be_polling(uint32_t call) {
    return call == CRADLE_CALL_YIELD || call == CRADLE_CALL_DRAIN || call == CRADLE_CALL_NOTE ||
           call == CRADLE_CALL_MISUSE || call == CRADLE_CALL_NOC_POLL ||
           call == CRADLE_CALL_CB_POLL_SPACE || call == CRADLE_CALL_CB_POLL_PAGES;
}

/* Returns whether the path goes on. */
static bool call(const struct search *search, struct path *path, uint32_t pc, uint32_t target) {
    if (target == CRADLE_ENGINE_ENTRY) {
        uint32_t number = path->x[X_T1].hash;
        path->yielded |= number == CRADLE_CALL_YIELD;
        return search->goal == FIND_USES || may_be_polling(number);
    }
    path->last_call = pc;
    for (unsigned i = 0; i < REGISTER_COUNT; i++)
        if (CALLER_SAVED >> i & 1)
            path->x[i] = (struct value){.hash = mix(i, path->steps, 1)};
    return true;
}

static void walk(struct search *search, struct path path);

/* Returns whether the path goes on. */
static bool step(struct search *search, struct path *path, uint32_t word) {
    uint32_t pc = path->pc;
    unsigned rd = bits(word, 11, 7), rs1 = bits(word, 19, 15), rs2 = bits(word, 24, 20);
    uint32_t sum = path->x[rs1].hash + i_immediate(word);
    path->pc += sizeof word;
    switch (bits(word, 6, 0)) {
    case OP_LOAD:
        search->escapes |= path->x[rs1].watches;
        path->x[rd] =
            rs1 == REGISTER_SP ? *stack_slot(path, i_immediate(word)) : load(search, path, sum);
        return true;
    case OP_STORE:
        return store(search, path, word);
    case OP_IMMEDIATE:
    case OP_REGISTER:
        path->x[rd] = compute(path, word);
        return true;
    case OP_LUI:
    case OP_AUIPC:
        path->x[rd] = (struct value){.hash = bits(word, 31, 12) << 12};
        return true;
    case OP_BRANCH:
        test(search, path, path->x[rs1]);
        test(search, path, path->x[rs2]);
        walk(search, *path);
        path->pc = pc + b_immediate(word);
        return true;
    case OP_JAL:
        if (rd != X_ZERO)
            return call(search, path, pc, pc + j_immediate(word));
        path->pc = pc + j_immediate(word);
        return true;
    case OP_JALR:
        if (rd != X_ZERO)
            return call(search, path, pc, sum);
        test(search, path, path->x[X_A0]);
        return false;
    default:
        return true;
    }
}

static void walk(struct search *search, struct path path) {
    uint32_t word;
    while (!search->spins && search->steps++ < MAX_STEPS && path.steps++ < MAX_PATH_STEPS &&
           fetch(&search->image->code, path.pc, &word) && step(search, &path, word))
        path.x[X_ZERO] = (struct value){0};
}

static struct search search_from(const struct image *image, uint32_t site, enum goal goal) {
    struct search search = {.image = image, .site = site, .goal = goal};
    struct path path = {.pc = site + sizeof(uint32_t), .last_call = site};
    for (unsigned i = 1; i < REGISTER_COUNT; i++)
        path.x[i].hash = mix(i, 0, 2);
    for (unsigned i = 0; i < STACK_SLOTS; i++)
        path.stack[i].hash = mix(i, 0, 3);
    walk(&search, path);
    return search;
}

enum load_use load_use_at(const struct image *image, uint32_t site) {
    if (search_from(image, site, FIND_BARE_SPIN).spins ||
        search_from(image, site, FIND_YIELDING_SPIN).spins)
        return USE_SPIN;
    struct search search = search_from(image, site, FIND_USES);
    return search.tests && !search.escapes ? USE_TEST : USE_DATA;
}
