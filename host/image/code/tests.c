#include "host/image/code/tests.h"

#include "host/image/code/spins.h"
#include "host/image/code/uses.h"

enum { MOST_FORKS = 64 };

/* The paths from a load, each as far as the first thing that it does after the test. */
struct test_paths {
    uint32_t load;
    uint32_t address; /* the hash of that load's, if another look at the word counts as the same */
    unsigned forks;
    unsigned count;
    struct path first;
    uint32_t differing; /* a bit for each register in which another path differs from it */
};

static bool is_significant(struct path_step step) {
    return step.action != PATH_BRANCHES &&
           (step.action != PATH_CALLS_ENGINE || !call_is_passive(step.call));
}

/* Returns whether the path has come to where the others did. */
static bool meet(struct test_paths *paths, struct path path, struct path_step step) {
    path.at.pc = step.pc;
    if (paths->count++ == 0)
        paths->first = path;
    for (unsigned i = 0; i < REGISTER_COUNT; i++)
        paths->differing |= (uint32_t)(path.x[i].hash != paths->first.x[i].hash) << i;
    for (unsigned i = 0; i < PATH_STACK_SLOTS; i++) {
        if (path.stack[i].hash != paths->first.stack[i].hash)
            return false;
    }
    return step.action != PATH_ENDS && step.pc != paths->load &&
           code_same_line(path.at.image, step.pc, paths->first.at.pc);
}

/* A branch back over nothing but arithmetic, which is not the test itself. */
static bool only_passes_time(const struct image *image, struct path_step branch) {
    for (uint32_t pc = branch.target; pc < branch.pc; pc += INSTRUCTION_BYTES) {
        uint32_t word = code_word(image, pc);
        enum cradle_call call;
        if (rv32_opcode(word) != OP_IMMEDIATE && rv32_opcode(word) != OP_REGISTER &&
            rv32_opcode(word) != OP_LUI && rv32_opcode(word) != OP_FENCE &&
            !(code_calls_engine(image, pc, &call) && call_is_passive(call)))
            return false;
    }
    return branch.target <= branch.pc && !branch.value.marked;
}

static bool all_meet(struct test_paths *paths, struct path path, bool tested) {
    for (;;) {
        struct path_step step = path_advance(&path);
        if (step.action == PATH_LOADS && paths->address && step.value.hash == paths->address) {
            path_mark(&path, step);
            continue;
        }
        if (step.action == PATH_ENDS || (tested && is_significant(step)))
            return meet(paths, path, step);
        if (step.action != PATH_BRANCHES)
            continue;
        tested |= step.value.marked;
        struct path taken = path;
        taken.at.pc = step.target;
        if (++paths->forks > MOST_FORKS)
            return false;
        if (!only_passes_time(path.at.image, step) && !all_meet(paths, taken, tested))
            return false;
    }
}

static bool matters(unsigned uses) {
    return uses & (USE_IS_TESTED | USE_ESCAPES);
}

/* Each look at the word has the same hash, and yet may give another value. */
static bool go_on_alike(const struct test_paths *paths) {
    uint32_t differing = paths->differing;
    for (unsigned i = 1; i < REGISTER_COUNT; i++)
        differing |= (uint32_t)paths->first.x[i].marked << i;
    return paths->count > 1 && !matters(uses_of_registers(paths->first.at, differing));
}

bool test_guards_nothing(struct code_point load) {
    struct path path = path_start(load);
    const struct path_step first = path_advance(&path);
    struct test_paths paths = {.load = load.pc, .address = first.value.hash};
    path_mark(&path, first);
    return all_meet(&paths, path, false) && go_on_alike(&paths);
}

bool test_may_be_skipped(struct code_point load) {
    struct spin_limit limit;
    if (!spins_find_limit(load, NULL, &limit))
        return false;
    struct test_paths paths = {.load = load.pc, .differing = limit.varying};
    return all_meet(&paths, limit.succeeded, true) && all_meet(&paths, limit.gave_up, true) &&
           go_on_alike(&paths);
}

/* The code after a poll, run with what it did load and with the other value side by side. */
struct replay {
    const struct poll_event *poll;
    struct code_point at;
    unsigned loads;
    uint32_t actual[REGISTER_COUNT];
    uint32_t other[REGISTER_COUNT];
    bool parted;
    bool has_variable; /* in the frame, which the value has gone through */
    uint32_t offset;
    uint32_t other_variable;
};

static bool compute(uint32_t *x, uint32_t word) {
    uint32_t b = rv32_opcode(word) == OP_IMMEDIATE ? rv32_i_immediate(word) : x[rv32_rs2(word)];
    return rv32_compute(word, x[rv32_rs1(word)], b, &x[rv32_rd(word)]);
}

static bool is_taken(const uint32_t *x, uint32_t word) {
    return rv32_branch_is_taken(word, x[rv32_rs1(word)], x[rv32_rs2(word)]);
}

static bool replay_load(struct replay *replay, uint32_t word) {
    unsigned rd = rv32_rd(word), rs1 = rv32_rs1(word);
    if (replay->actual[rs1] != replay->other[rs1] ||
        replay->loads >= MIN(replay->poll->load_count, POLL_LOADS))
        return false;
    replay->actual[rd] = replay->other[rd] = replay->poll->loads[replay->loads++];
    if (replay->has_variable && code_uses_stack(word, OP_LOAD) &&
        rv32_i_immediate(word) == replay->offset)
        replay->other[rd] = rv32_extend_loaded(word, replay->other_variable);
    return true;
}

/* A store to the stack. Only one variable may differ. */
static bool replay_store(struct replay *replay, uint32_t word) {
    uint32_t actual = replay->actual[rv32_rs2(word)], other = replay->other[rv32_rs2(word)];
    if (replay->has_variable && rv32_s_immediate(word) != replay->offset)
        return actual == other;
    replay->has_variable = actual != other;
    replay->offset = rv32_s_immediate(word);
    replay->other_variable = other;
    return !replay->has_variable ||
           !code_points_into_frame(replay->at.image, replay->at.pc, replay->offset);
}

/* Returns where the code goes on, or 0 at an instruction that is not part of a test. */
static uint32_t replay_one(struct replay *replay, uint32_t pc, uint32_t word) {
    uint32_t *actual = replay->actual, *other = replay->other, next = pc + INSTRUCTION_BYTES;
    unsigned rd = rv32_rd(word);
    enum cradle_call call;
    actual[REGISTER_ZERO] = other[REGISTER_ZERO] = 0;
    switch (rv32_opcode(word)) {
    case OP_LOAD:
        return replay_load(replay, word) ? next : 0;
    case OP_STORE:
        return code_uses_stack(word, OP_STORE) && replay_store(replay, word) ? next : 0;
    case OP_IMMEDIATE:
    case OP_REGISTER:
        replay->has_variable &= rd != REGISTER_SP; /* the epilogue */
        return compute(actual, word) && compute(other, word) ? next : 0;
    case OP_LUI:
        actual[rd] = other[rd] = rv32_u_immediate(word);
        return next;
    case OP_BRANCH:
        replay->parted = is_taken(actual, word) != is_taken(other, word);
        return is_taken(actual, word) ? pc + rv32_b_immediate(word) : next;
    case OP_JAL:
        return rd == REGISTER_ZERO ? pc + rv32_j_immediate(word) : 0;
    case OP_JALR:
        if (code_calls_engine(replay->at.image, pc, &call))
            return call == CRADLE_CALL_YIELD ? next : 0;
        if (!code_is_return(word) || replay->at.returns.depth == 0)
            return 0;
        return replay->at.returns.addresses[--replay->at.returns.depth];
    default:
        return rv32_opcode(word) == OP_FENCE ? next : 0;
    }
}

static uint32_t differing_registers(const struct replay *replay) {
    uint32_t differing = 0;
    for (unsigned i = 1; i < REGISTER_COUNT; i++)
        differing |= (uint32_t)(replay->actual[i] != replay->other[i]) << i;
    return differing;
}

bool test_accepts(struct code_point load, const struct poll_event *poll, uint32_t word) {
    uint32_t loading = code_word(load.image, load.pc);
    struct replay replay = {.poll = poll, .at = load, .loads = 1};
    memcpy(replay.actual, poll->registers, sizeof replay.actual);
    memcpy(replay.other, poll->registers, sizeof replay.other);
    replay.actual[rv32_rd(loading)] = poll->loads[0];
    replay.other[rv32_rd(loading)] =
        rv32_extend_loaded(loading, word >> 8 * (poll->address % sizeof word));
    replay.at.pc += INSTRUCTION_BYTES;
    for (unsigned steps = 1; steps < POLL_STEPS && !replay.parted; steps++) {
        uint32_t pc = replay.at.pc, next = replay_one(&replay, pc, code_word(load.image, pc));
        if (!next)
            break;
        replay.at.pc = next;
    }
    return !replay.parted && !matters(uses_of_registers(replay.at, differing_registers(&replay))) &&
           !(replay.has_variable && matters(uses_of_variable(replay.at, replay.offset)));
}
