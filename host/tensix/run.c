/* The hand-overs between the queues: source registers, sections of DST, and semaphores. */
#include "host/tensix/run.h"

#include <string.h>

#include "host/tensix/custom_sfpu.h"
#include "host/tensix/early_packs.h"

enum { SEMAPHORE_LIMIT = 15 };

static unsigned banks_held(const struct registers *registers) {
    unsigned banks = 0;
    for (unsigned i = 0; i < registers->waiting_count; i++)
        banks += registers->waiting[i].banks;
    return banks;
}

/* An unpack that needs more banks than there are can only end while its maths step empties them. */
static enum queue_wait unpack_wait(const struct tensix *tensix, const struct unpack_job *unpack) {
    const struct job *math = queue_first(&tensix->queues[CRADLE_MATH]);
    unsigned held = banks_held(&tensix->registers);
    if (held + unpack->banks <= SOURCE_BANKS || (held == 0 && math && math->kind == JOB_MATH))
        return QUEUE_EMPTY;
    return unpack->to_dst ? QUEUE_WAITS_FOR_DST : QUEUE_WAITS_FOR_FREE_SOURCES;
}

static bool semaphore_holds_up(const struct registers *registers, const uint32_t *words) {
    const struct semaphore *semaphore = &registers->semaphores[words[1]];
    return (words[0] == CRADLE_SEMAPHORE_WAIT_WHILE_ZERO && semaphore->value == 0) ||
           (words[0] == CRADLE_SEMAPHORE_WAIT_WHILE_FULL && semaphore->value >= semaphore->maximum);
}

/* QUEUE_EMPTY if the job can run. */
static enum queue_wait wait_of(const struct tensix *tensix, const struct job *job) {
    const struct registers *registers = &tensix->registers;
    unsigned committed = registers->committed_count;
    switch (job->kind) {
    case JOB_UNPACK:
        return unpack_wait(tensix, &job->unpack);
    case JOB_MATH:
        return registers->waiting_count == 0 ? QUEUE_WAITS_FOR_SOURCES : QUEUE_EMPTY;
    case JOB_START:
        return committed > 0 ? QUEUE_WAITS_FOR_RELEASE : QUEUE_EMPTY;
    case JOB_ACQUIRE:
        return committed == dst_sections(tensix) ? QUEUE_WAITS_FOR_RELEASE : QUEUE_EMPTY;
    case JOB_AWAIT_COMMIT:
        return committed == 0 ? QUEUE_WAITS_FOR_COMMIT : QUEUE_EMPTY;
    case JOB_SEMAPHORE:
        return semaphore_holds_up(registers, job->command.words) ? QUEUE_WAITS_FOR_SEMAPHORE
                                                                 : QUEUE_EMPTY;
    default:
        return QUEUE_EMPTY;
    }
}

static void signal_on(struct run *run, unsigned channel) {
    run_step(run, STEP_SIGNAL)->channel = channel;
}

static void await_on(struct run *run, unsigned channel) {
    run_step(run, STEP_AWAIT)->channel = channel;
}

/* Follows the channel's oldest signals, until `left` remain. */
static void await_until(struct run *run, unsigned channel, unsigned *signals, unsigned left) {
    for (unsigned i = 0; *signals > left && i < STEPS_PER_COMMAND / 2; i++, --*signals)
        await_on(run, channel);
}

/* The maths thread has got to the tile: it says where in DST that goes, or takes its first face. */
static void await_maths(struct run *run) {
    const struct job *job = queue_first(&run->tensix->queues[CRADLE_MATH]);
    g_assert(job);
    struct run math = {run->tensix, CRADLE_MATH, job, run->next, false};
    signal_on(&math, CHANNEL_MATHS_READY);
    run->next = math.next;
    await_on(run, CHANNEL_MATHS_READY);
}

static void unpack(struct run *run) {
    struct registers *registers = &run->tensix->registers;
    const struct unpack_job *job = &run->job->unpack;
    struct operands *operands = &registers->waiting[registers->waiting_count++];
    *operands =
        (struct operands){.operation = job->operation, .banks = job->banks, .broken = job->broken};
    for (unsigned source = 0; source < CRADLE_SOURCES; source++) {
        registers->newest_bank[source] ^= !(job->keeps >> source & 1);
        operands->sources[source] = &registers->banks[source][registers->newest_bank[source]];
        operands->formats[source] = job->formats[source];
    }
    operands->loads = job->loads | job->keeps;
    if (job->to_dst)
        await_maths(run);
    if (!job->broken)
        run_unpack(run, operands);
    if (job->follows_maths && !job->to_dst)
        await_maths(run);
    signal_on(run, CHANNEL_SOURCES);
}

static void math(struct run *run) {
    struct registers *registers = &run->tensix->registers;
    await_on(run, CHANNEL_SOURCES);
    run_math(run, &registers->waiting[0]);
    unsigned tile = 1U << run->job->math.dst;
    registers->tilized &= ~tile;
    registers->tilized |= registers->waiting[0].operation == CRADLE_TILIZE ? tile : 0;
    registers->waiting[0] = registers->waiting[1];
    registers->waiting_count--;
}

/* Sections are released in turn, so only the latest releases can be those of the other half. */
static void acquire(struct run *run, unsigned sections_wanted) {
    struct registers *registers = &run->tensix->registers;
    await_until(run, CHANNEL_RELEASED, &registers->release_signals,
                dst_sections(run->tensix) - sections_wanted - registers->committed_count);
}

static void commit(struct run *run) {
    struct registers *registers = &run->tensix->registers;
    registers->committed[registers->committed_count++] =
        (struct commit){run->job->site, run->job->serial, run->job->section};
    signal_on(run, CHANNEL_COMMITTED);
}

static void await_commit(struct run *run) {
    struct registers *registers = &run->tensix->registers;
    if (!registers->commit_awaited)
        await_on(run, CHANNEL_COMMITTED);
    registers->commit_awaited = true;
    if (registers->committed[0].section != run->job->section)
        run_fault(run, (struct tensix_fault){FAULT_DST_OTHER_HALF, {run->job->start_site}});
}

static void release(struct run *run) {
    struct tensix *tensix = run->tensix;
    struct registers *registers = &tensix->registers;
    for (unsigned i = 0, tile = run->job->section; i < tensix->section_tiles; i++, tile++) {
        if (registers->written_rows[tile])
            memset(&tensix->dst[tile], 0, sizeof tensix->dst[tile]);
        registers->written_rows[tile] = 0;
        registers->contents[tile] = (struct dst_content){0};
        registers->reduced &= ~(1U << tile);
        registers->early.packs[tile].site = 0;
    }
    registers->committed[0] = registers->committed[1];
    registers->committed_count--;
    registers->commit_awaited = false;
    registers->release_signals++;
    signal_on(run, CHANNEL_RELEASED);
}

static void move_pages(struct run *run, enum step_kind kind) {
    const uint32_t *words = run->job->command.words;
    run_step(run, kind)->pages = (struct step_pages){words[0], words[1]};
    run->must_return = true;
}

/* A wait follows the post that made the value what it needs, and every post before that. */
static void use_semaphore(struct run *run) {
    const uint32_t *words = run->job->command.words;
    struct semaphore *semaphore = &run->tensix->registers.semaphores[words[1]];
    unsigned channel = CHANNEL_FIRST_SEMAPHORE + words[1];
    run->tensix->registers.early.may_occur = true;
    if (words[0] == CRADLE_SEMAPHORE_INIT) {
        semaphore->value = words[2] & SEMAPHORE_LIMIT;
        semaphore->maximum = words[3] & SEMAPHORE_LIMIT;
    } else if (words[0] == CRADLE_SEMAPHORE_POST && semaphore->value < SEMAPHORE_LIMIT) {
        semaphore->value++;
        semaphore->signals++;
        signal_on(run, channel);
    } else if (words[0] == CRADLE_SEMAPHORE_GET && semaphore->value > 0) {
        semaphore->value--;
    } else if (words[0] == CRADLE_SEMAPHORE_WAIT_WHILE_ZERO) {
        await_until(run, channel, &semaphore->signals, semaphore->value - 1);
    }
}

static void check_tilized(struct run *run) {
    const struct pack_fault *pack = &run->job->pack_fault;
    if (!(run->tensix->registers.tilized >> pack->dst & 1))
        run_fault(run, (struct tensix_fault){FAULT_MODE_LEFT_ON,
                                             {pack->init_site, CRADLE_COPY, CRADLE_TILIZE}});
}

static void run_job(struct run *run) {
    if (run->job->kind != JOB_VECTOR)
        custom_follow_job(run);
    switch ((enum job_kind)run->job->kind) {
    case JOB_UNPACK:
        return unpack(run);
    case JOB_MATH:
        return math(run);
    case JOB_PACK:
        return run_pack(run);
    case JOB_SFPU:
        run_sfpu(run);
        return custom_check_lanes(run);
    case JOB_VECTOR:
        run->tensix->registers.has_sfpu_init = true; /* a kernel's own init is instructions */
        return run_vector(run);
    case JOB_START:
        return acquire(run, dst_sections(run->tensix));
    case JOB_ACQUIRE:
        return acquire(run, 1);
    case JOB_COMMIT:
        return commit(run);
    case JOB_AWAIT_COMMIT:
        return await_commit(run);
    case JOB_RELEASE:
        return release(run);
    case JOB_PUSH:
        return move_pages(run, STEP_PUSH);
    case JOB_POP:
        return move_pages(run, STEP_POP);
    case JOB_SEMAPHORE:
        return use_semaphore(run);
    case JOB_FAULT:
        return run_fault(run, run->job->fault);
    case JOB_FAULT_UNLESS_TILIZED:
        return check_tilized(run);
    case JOB_PRINT:
        return run_print(run);
    }
}

/* A section that is never released stays counted, and the next kernel's start-up waits for it. */
static void check_released(struct run *run) {
    struct tensix *tensix = run->tensix;
    const struct commit *commit = &tensix->registers.committed[0];
    if (tensix->registers.committed_count == 0 || tensix->pack.section.open ||
        queue_length(&tensix->queues[CRADLE_PACK]) > 0 || !is_first_advice(tensix, FAULT_DST_LEFT))
        return;
    const struct job job = {.site = commit->site, .serial = commit->serial};
    struct run math = {tensix, CRADLE_MATH, &job, run->next, false};
    run_fault(&math, (struct tensix_fault){FAULT_DST_LEFT, {0, CRADLE_COMMAND_COMMIT}});
    run->next = math.next;
}

size_t tensix_run(struct tensix *tensix, struct tensix_step *steps, size_t room) {
    struct run run = {.tensix = tensix, .next = steps};
    for (unsigned stuck = 0; stuck < CRADLE_TRISCS;) {
        if (run.must_return || room - (size_t)(run.next - steps) < STEPS_PER_COMMAND)
            return run.next - steps;
        struct queue *queue = &tensix->queues[run.trisc];
        run.job = queue_first(queue);
        if (run.job && wait_of(tensix, run.job) == QUEUE_EMPTY) {
            const struct tensix_step *first = run.next;
            run_job(&run);
            if (G_UNLIKELY(tensix->registers.early.may_occur))
                early_packs_follow(&run, first);
            queue->done++;
            stuck = 0;
        } else {
            run.trisc = run.trisc == CRADLE_PACK ? CRADLE_UNPACK : run.trisc + 1;
            stuck++;
        }
    }
    if (tensix->pack_ended)
        check_released(&run);
    return run.next - steps;
}

struct queue_state tensix_queue_state(const struct tensix *tensix, enum cradle_trisc trisc) {
    const struct queue *queue = &tensix->queues[trisc];
    const struct job *job = queue_first(queue);
    if (!job)
        return (struct queue_state){0};
    return (struct queue_state){queue_length(queue), wait_of(tensix, job), job->site, job->serial};
}
