#include "host/tensix/custom_sfpu.h"

#include "host/tensix/sfpu/fields.h"
#include "host/tensix/sfpu/sfpu.h"

struct custom_code *custom_new(const struct tensix_setup *setup) {
    struct custom_code *custom = g_new0(struct custom_code, 1);
    vector_init(&custom->unit, setup->is_wormhole, setup->dst_32_bit);
    return custom;
}

void custom_free(struct custom_code *custom) {
    vector_clear(&custom->unit);
    g_free(custom);
}

static struct open_step *open_step(const struct run *run) {
    return &run->tensix->custom->steps[run->trisc];
}

static void end_step(struct run *run) {
    struct registers *registers = &run->tensix->registers;
    struct open_step *open = open_step(run);
    if (open->reads | open->writes) {
        registers->reduced = registers->reduced & open->reads ? registers->reduced | open->writes
                                                              : registers->reduced & ~open->writes;
        struct tensix_step *step = run_step(run, STEP_MATH);
        step->site = open->site;
        step->serial = open->serial;
        step->math = (struct step_math){
            .reads = open->reads, .writes = open->writes, .unit = MATH_SFPU, .phases = 1};
    }
    *open = (struct open_step){0};
}

/* A loop would repeat it for each vector. */
static void report(struct run *run, struct tensix_fault fault) {
    if (!open_step(run)->has_faulted)
        run_fault(run, fault);
    open_step(run)->has_faulted = true;
}

static struct tensix_fault fault_of(const struct run *run, const struct vector_outcome *outcome) {
    const struct tensix *tensix = run->tensix;
    switch (outcome->problem) {
    case VECTOR_PAST_SECTION:
        return (struct tensix_fault){
            FAULT_DST_INDEX,
            {0, outcome->row / TILE_ROWS, tensix->section_tiles, tensix->mode.dst_32_bit}};
    case VECTOR_OTHER_WIDTH:
        return (struct tensix_fault){FAULT_SFPU_WIDTH, {0, tensix->mode.dst_32_bit}};
    case VECTOR_STACK_FULL:
        return (struct tensix_fault){FAULT_SFPU_FLAGS, {0, FLAGS_STACK_FULL}};
    case VECTOR_STACK_EMPTY:
        return (struct tensix_fault){FAULT_SFPU_FLAGS, {0, FLAGS_STACK_EMPTY}};
    case VECTOR_MODE_NOT_SET:
        return (struct tensix_fault){FAULT_TENSIX_NOT_MODELLED, {0, PROBLEM_ADDRESS_MODE}};
    default:
        return (struct tensix_fault){
            FAULT_TENSIX_NOT_MODELLED,
            {0, PROBLEM_INSTRUCTION, run->job->command.words[CRADLE_INSTRUCTION]}};
    }
}

/* Its own stores are no input of the step. */
static void follow_access(struct run *run, const struct vector_outcome *outcome) {
    struct open_step *open = open_step(run);
    unsigned index = outcome->row / TILE_ROWS;
    uint16_t tile = 1U << (run->job->section + index);
    uint64_t *written = &run->tensix->registers.written_rows[run->job->section + index];
    open->site = run->job->site;
    open->serial = run->job->serial;
    if (outcome->access != VECTOR_LOADS) {
        open->writes |= tile;
        *written |= 0xFULL << outcome->row % TILE_ROWS;
    } else if (*written) {
        open->reads |= tile & ~open->writes;
    } else if (!(open->reads & tile)) {
        open->reads |= tile;
        if (!run->must_return)
            run_fault(run, (struct tensix_fault){FAULT_DST_NOT_LOADED, {0, index}});
    }
    if (outcome->access == VECTOR_STORES_RAW)
        run->tensix->custom->raw_tiles |= tile;
}

static struct vector_outcome execute(struct run *run) {
    struct tensix *tensix = run->tensix;
    const struct job *job = run->job;
    uint32_t instruction = job->command.words[CRADLE_INSTRUCTION];
    if (instruction >> CRADLE_OPCODE_SHIFT != CRADLE_REPLAY)
        return vector_execute(&tensix->custom->unit, run->trisc, &job->command,
                              (struct vector_section){&tensix->dst[job->section], job->section,
                                                      tensix->section_tiles});
    if (instruction & REPLAY_RECORDS)
        return (struct vector_outcome){.writes = replay_slots(instruction)};
    return (struct vector_outcome){.reads = replay_slots(instruction)};
}

void run_vector(struct run *run) {
    struct custom_code *custom = run->tensix->custom;
    if (run->job->command.words[CRADLE_INSTRUCTION] >> CRADLE_OPCODE_SHIFT == CRADLE_FUNCTION_DONE)
        return end_step(run);
    if (!custom->is_current || custom->viewer != run->trisc)
        shared_state_refresh(run);
    const struct vector_outcome outcome = execute(run);
    uint32_t lacking =
        outcome.reads & (run->job->command.op & REPLAY_HAS_GAPS ? UINT32_MAX : custom->unknown);
    if (lacking)
        report(run, shared_state_fault(run, (enum slot)__builtin_ctz(lacking)));
    else if (outcome.problem)
        report(run, fault_of(run, &outcome));
    if (outcome.access)
        follow_access(run, &outcome);
    if (outcome.writes)
        shared_state_write(run, outcome.writes);
    if (!~(custom->unit.flags.set | ~custom->unit.flags.heeded)) {
        custom->flags_site = 0;
    } else if (!custom->flags_site) {
        custom->flags_site = run->job->site;
        custom->flags_trisc = run->trisc;
    }
}

/* The calls of the API leave DST's offset at their tile, and the row counter at 0. */
static void follow_addressing(struct run *run, unsigned index) {
    struct addressing *at = &run->tensix->custom->unit.addressing[run->trisc];
    at->offset = CRADLE_OWN_HALF + index * TILE_ROWS;
    at->counter = at->mark = 0;
}

static void follow_built_in(struct run *run) {
    struct custom_code *custom = run->tensix->custom;
    custom->is_current = false;
    if (op_is_init(run->job->command.op))
        return;
    const struct sfpu_tiles tiles = sfpu_tiles(&run->job->command);
    bool has_one_tile = __builtin_popcount(tiles.reads | tiles.writes) == 1;
    follow_addressing(run, has_one_tile ? tiles.highest : 0);
    custom->raw_tiles &= ~(tiles.writes << run->job->section);
}

void custom_check_lanes(struct run *run) {
    struct custom_code *custom = run->tensix->custom;
    if (!custom->flags_site || op_is_init(run->job->command.op) || run->must_return)
        return;
    uint32_t site = custom->flags_trisc == run->trisc ? custom->flags_site : 0;
    run_fault(run, (struct tensix_fault){FAULT_SFPU_FLAGS, {site, FLAGS_LEFT}});
}

static void follow_pack(struct run *run) {
    struct tensix *tensix = run->tensix;
    const struct pack_job *job = &run->job->pack;
    if (!(tensix->custom->raw_tiles >> job->dst & 1))
        return;
    vector_settle(&tensix->dst[job->dst], tensix->mode.dst_32_bit,
                  maths_kind(job->tile.format) == MATHS_UINT16);
    tensix->custom->raw_tiles &= ~(1U << job->dst);
}

void custom_follow_job(struct run *run) {
    struct custom_code *custom = run->tensix->custom;
    const struct job *job = run->job;
    end_step(run);
    if (job->kind == JOB_MATH && job->math.dst < DST_TILES) {
        follow_addressing(run, job->math.dst - job->section);
        custom->unit.addressing[run->trisc].follows_copy = job->math.operation == CRADLE_COPY;
        custom->raw_tiles &= ~(1U << job->math.dst);
    } else if (job->kind == JOB_SFPU) {
        follow_built_in(run);
    } else if (job->kind == JOB_PACK) {
        follow_pack(run);
    } else if (job->kind == JOB_RELEASE) {
        custom->raw_tiles &= ~(((1U << run->tensix->section_tiles) - 1) << job->section);
    }
}
