/* Finds each simple cycle through the load, and then goes round it three times to see what changes.
 */
#include "host/image/code/spins.h"

#include <string.h>

enum { MOST_BRANCHES = 16, MOST_FORKS = 256, MOST_READS = 3, MOST_FETCHED_BYTES = 64 };

struct cycle {
    uint32_t branches[MOST_BRANCHES];
    bool taken[MOST_BRANCHES];
    unsigned count;
    bool posts;
};

/* What one turn of a cycle does. The hashes are of the operands of its branches. */
struct turn {
    struct symbolic address;
    uint32_t test; /* those that depend on the load */
    uint32_t others;
    struct cycle other_branches;
    uint32_t differences[MOST_BRANCHES]; /* between the operands of each of those */
    struct path_step post;
    uint32_t way_out; /* where the last test would go otherwise; 0 if there is no test */
    bool yields;
    bool stores;
};

struct spin_search {
    struct code_point load;
    unsigned forks;
    bool may_restart;
    bool may_post;
    bool met_post;
    struct cycle found;
};

static uint32_t operands_of(uint32_t word) {
    enum opcode opcode = rv32_opcode(word);
    if (opcode == OP_REGISTER || opcode == OP_BRANCH)
        return 1U << rv32_rs1(word) | 1U << rv32_rs2(word);
    return opcode == OP_IMMEDIATE ? 1U << rv32_rs1(word) : 0;
}

enum first_use spins_first_use(const struct image *image, uint32_t load) {
    uint32_t derived = 1U << rv32_rd(code_word(image, load)), next[2] = {load};
    uint32_t variable = UINT32_MAX; /* the offset in the frame at which it has been stored */
    for (unsigned i = 0; i < POLL_STEPS && code_successors(image, next[0], next) > 0; i++) {
        uint32_t word = code_word(image, next[0]), written = code_written_register(word);
        uint32_t depends = (derived & operands_of(word) & ~1U) != 0;
        if (code_uses_stack(word, OP_STORE) && (derived & ~1U) >> rv32_rs2(word) & 1)
            variable = rv32_s_immediate(word);
        depends |= code_uses_stack(word, OP_LOAD) && rv32_i_immediate(word) == variable;
        if (depends && rv32_opcode(word) == OP_BRANCH)
            return FIRST_USE_TEST;
        if (code_is_return(word) && derived & 1U << REGISTER_A0)
            return FIRST_USE_RETURN;
        derived = (derived & ~(1U << written)) | depends << written;
    }
    return FIRST_USE_OTHER;
}

static bool has_branch(const struct cycle *cycle, uint32_t pc) {
    for (unsigned i = 0; i < cycle->count; i++) {
        if (cycle->branches[i] == pc)
            return true;
    }
    return false;
}

static void note_branch(struct turn *turn, struct path *path, struct path_step step, bool taken) {
    if (step.value.marked) {
        turn->test = path_mix(turn->test, step.value.hash);
        turn->way_out = taken ? path->at.pc : step.target;
    } else {
        turn->others = path_mix(turn->others, step.value.hash);
        turn->differences[turn->other_branches.count] = step.difference;
        turn->other_branches.branches[turn->other_branches.count++] = step.pc;
    }
    if (taken)
        path->at.pc = step.target;
}

/* From just after the load to just after the load. */
static struct turn go_round(struct path *path, const struct cycle *cycle, uint32_t load) {
    struct turn turn = {0};
    path->steps = 0;
    path->yielded = false;
    for (unsigned branches = 0;;) {
        struct path_step step = path_advance(path);
        turn.yields |=
            path->yielded || (step.action == PATH_CALLS_ENGINE && step.call == CRADLE_CALL_YIELD);
        turn.stores |= step.action == PATH_STORES;
        if (step.action == PATH_POSTS)
            turn.post = step;
        if (step.action == PATH_BRANCHES)
            note_branch(&turn, path, step, cycle->taken[branches++]);
        if (step.pc == load) {
            path_mark(path, step);
            turn.address = step.value;
            return turn;
        }
    }
}

/* Whether `pc` leads to one of those branches other than by way of the load. */
static bool leads_to_branch(struct code_point load, uint32_t pc, const struct cycle *branches,
                            GHashTable *seen) {
    uint32_t next[2];
    if (pc == load.pc || g_hash_table_size(seen) > MOST_FORKS ||
        !g_hash_table_add(seen, GUINT_TO_POINTER(pc)))
        return false;
    if (has_branch(branches, pc))
        return true;
    for (unsigned i = code_successors(load.image, pc, next); i-- > 0;) {
        if (leads_to_branch(load, next[i], branches, seen))
            return true;
    }
    return false;
}

/* A count of attempts stops once the test succeeds. A loop over data counts on either way. */
static bool counts_either_way(struct code_point load, const struct turn *turn) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return leads_to_branch(load, turn->way_out, &turn->other_branches, seen);
}

static bool is_spin(struct code_point load, const struct cycle *cycle) {
    struct path path = path_start(load);
    path_mark(&path, path_advance(&path));
    go_round(&path, cycle, load.pc); /* what the loop sets anew has settled after this */
    const struct turn turn = go_round(&path, cycle, load.pc);
    const struct turn next = go_round(&path, cycle, load.pc);
    if (cycle->posts && (turn.post.value.hash != next.post.value.hash ||
                         turn.address.hash - turn.post.local >= MOST_FETCHED_BYTES))
        return false;
    if (turn.way_out && turn.address.marked) /* as in `done += flags[done] != 0` */
        return turn.yields && !turn.stores;
    if (!turn.way_out || turn.test != next.test)
        return false;
    bool same_word = turn.address.hash == next.address.hash;
    if (turn.yields || turn.stores)
        return turn.yields && (same_word || turn.address.wraps);
    if (!same_word)
        return turn.address.wraps_soon && turn.others == next.others;
    return turn.others == next.others || !counts_either_way(load, &turn);
}

static bool search_from(struct spin_search *search);

/* A function that holds the load may be called once ahead of the loop, and again within it. */
static bool back_at_load(struct spin_search *search, struct code_point now,
                         const struct cycle *cycle) {
    const struct return_stack *first = &search->load.returns;
    if (now.returns.depth == first->depth &&
        memcmp(now.returns.addresses, first->addresses, first->depth * sizeof(uint32_t)) == 0) {
        search->found = *cycle;
        return is_spin(search->load, cycle);
    }
    now.pc = search->load.pc;
    search->found.count = 0;
    return search->may_restart &&
           search_from(&(struct spin_search){.load = now, .may_post = search->may_post});
}

static bool ends_wait(struct path_step step) {
    return step.action == PATH_ENDS || step.action == PATH_POSTS ||
           (step.action == PATH_CALLS_ENGINE && !call_is_passive(step.call));
}

static bool ends_cycle(struct spin_search *search, struct cycle *cycle, struct path_step step) {
    if (step.action != PATH_POSTS || cycle->posts)
        return ends_wait(step);
    cycle->posts = search->met_post = true;
    return !search->may_post;
}

static bool find_spin(struct spin_search *search, struct path path, struct cycle cycle) {
    for (struct path_step step; !ends_cycle(search, &cycle, step = path_advance(&path));) {
        if (step.pc == search->load.pc)
            return back_at_load(search, path.at, &cycle);
        if (step.action != PATH_BRANCHES)
            continue;
        if (cycle.count == MOST_BRANCHES || has_branch(&cycle, step.pc) ||
            ++search->forks > MOST_FORKS)
            return false;
        cycle.branches[cycle.count++] = step.pc;
        struct path other = path;
        struct cycle taken = cycle;
        other.at.pc = step.target;
        taken.taken[cycle.count - 1] = true;
        bool backwards = step.target <= step.pc; /* the likelier way round goes first */
        if (find_spin(search, backwards ? other : path, backwards ? taken : cycle))
            return true;
        path = backwards ? path : other;
        cycle = backwards ? cycle : taken;
    }
    return false;
}

static bool search_from(struct spin_search *search) {
    struct path path = path_start(search->load);
    search->forks = 0;
    return path_advance(&path).pc == search->load.pc && find_spin(search, path, (struct cycle){0});
}

/* The cycles with a transfer come second, so that they cannot use up the forks. */
static bool search_both_ways(struct spin_search *search) {
    search->may_restart = true;
    search->may_post = false;
    if (search_from(search))
        return true;
    search->may_post = true;
    return search->met_post && search_from(search);
}

bool spins_on_load(struct code_point load) {
    return search_both_ways(&(struct spin_search){.load = load});
}

/* `first` is a load. If `later` is 0, any load of that word will do. */
struct load_search {
    struct path_step first;
    uint32_t later;
    unsigned forks;
};

static bool reaches_load(struct load_search *search, struct path *path, struct path_step *step) {
    while (!ends_wait(*step = path_advance(path))) {
        bool same_word = step->value.hash == search->first.value.hash;
        if (step->pc == search->later)
            return same_word;
        if (!search->later && step->action == PATH_LOADS && same_word)
            return true;
        if (step->action != PATH_BRANCHES)
            continue;
        struct path taken = *path;
        taken.at.pc = step->target;
        if (++search->forks > MOST_BRANCHES || reaches_load(search, &taken, step)) {
            *path = taken;
            return search->forks <= MOST_BRANCHES;
        }
    }
    return false;
}

bool spins_lead_to(const struct image *image, uint32_t load, uint32_t later) {
    struct path path = path_start((struct code_point){.image = image, .pc = load});
    struct path_step step = path_advance(&path);
    return reaches_load(&(struct load_search){step, later, 0}, &path, &step);
}

/* Takes the path through the load, and on through the load of the loop if that is another. */
static bool enter_loop(struct spin_search *search, struct path *path) {
    struct path_step step = path_advance(path);
    path_mark(path, step);
    if (search_both_ways(search))
        return true;
    if (!reaches_load(&(struct load_search){.first = step}, path, &step))
        return false;
    path_mark(path, step);
    search->load = path->at;
    search->load.pc = step.pc;
    return search_both_ways(search);
}

/* One more turn, to note where the test and that other branch would leave it. */
static void find_ways_out(struct path path, const struct spin_search *search, uint32_t counting,
                          struct spin_limit *limit) {
    const struct path start = path;
    path.steps = 0;
    unsigned branches = 0;
    for (struct path_step step; (step = path_advance(&path)).pc != search->load.pc;) {
        if (step.action != PATH_BRANCHES)
            continue;
        struct path other = path;
        *(search->found.taken[branches++] ? &path.at.pc : &other.at.pc) = step.target;
        if (step.value.marked || step.pc == counting)
            *(step.value.marked ? &limit->succeeded : &limit->gave_up) = other;
    }
    limit->varying = 0;
    for (unsigned i = 1; i < REGISTER_COUNT; i++)
        limit->varying |=
            (uint32_t)(start.x[i].marked || path.x[i].marked || limit->succeeded.x[i].marked ||
                       path.x[i].hash != start.x[i].hash)
            << i;
}

/* Sums stay sums, so with the registers for hashes a count of attempts has its real value. */
bool spins_find_limit(struct code_point load, const uint32_t *registers, struct spin_limit *limit) {
    struct spin_search search = {.load = load};
    struct path path = path_start(load);
    for (unsigned i = 1; registers && i < REGISTER_COUNT; i++)
        path.x[i].hash = registers[i];
    if (!enter_loop(&search, &path) || search.found.count == 0)
        return false;
    const struct turn turn = go_round(&path, &search.found, search.load.pc);
    const struct turn next = go_round(&path, &search.found, search.load.pc);
    for (unsigned i = 0; i < turn.other_branches.count; i++) {
        uint32_t step = next.differences[i] - turn.differences[i];
        if (step != 1 && step != UINT32_MAX)
            continue;
        limit->attempts_left = -step * turn.differences[i];
        find_ways_out(path, &search, turn.other_branches.branches[i], limit);
        return true;
    }
    return false;
}

/* The first read may be a copy that the compiler has put ahead of the loop. */
static bool repeats_read(struct spin_search *search, struct path path, unsigned reads,
                         uint32_t last_fields) {
    for (;;) {
        struct path_step step = path_advance(&path);
        if (step.action == PATH_POSTS) {
            if (!code_same_line(path.at.image, search->load.pc, step.pc))
                return false;
            if (reads > 0 && step.value.hash == last_fields)
                return true;
            if (++reads == MOST_READS)
                return false;
            last_fields = step.value.hash;
        } else if (step.action == PATH_BRANCHES && ++search->forks <= MOST_FORKS) {
            struct path other = path;
            other.at.pc = step.target;
            bool backwards = step.target <= step.pc;
            if (repeats_read(search, backwards ? other : path, reads, last_fields))
                return true;
            path = backwards ? path : other;
        } else if (step.action == PATH_BRANCHES || ends_wait(step)) {
            return false;
        }
    }
}

bool spins_on_noc_read(struct code_point read) {
    return repeats_read(&(struct spin_search){.load = read}, path_start(read), 0, 0);
}
