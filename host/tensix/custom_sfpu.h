/*
 * Custom SFPU code in the model: what joins the interpreter (unit.h) to the queues, to the rules
 * about DST, and to the state that it shares with the built-in functions.
 *
 * Each instruction is a job. Those that follow one another make one STEP_MATH, which ends with
 * CRADLE_FUNCTION_DONE or with any other job of that queue.
 */
#pragma once

#include "host/tensix/post.h"
#include "host/tensix/run.h"
#include "host/tensix/sfpu/inits.h"
#include "host/tensix/vector/unit.h"

enum { REPLAY_LENGTH = 32 };

/* It changes as its thread posts. */
struct replay_buffer {
    uint32_t instructions[REPLAY_LENGTH]; /* 0 where none has been recorded */
    unsigned next;
    unsigned left; /* to record */
    bool executes; /* meanwhile */
};

/* What a thread's instructions have done since its last step. Sets of tiles are as in a step. */
struct open_step {
    uint32_t site, serial; /* of the last load or store */
    uint16_t reads, writes;
    bool has_faulted;
};

struct custom_code {
    struct vector_unit unit;
    struct replay_buffer replay[CRADLE_TRISCS];
    struct open_step steps[CRADLE_TRISCS];
    uint16_t raw_tiles;  /* see vector_settle() */
    uint32_t flags_site; /* of the instruction that disabled lanes, while any is */
    enum cradle_trisc flags_trisc;

    /* Sets of slots, as one thread sees them. */
    bool is_current;
    enum cradle_trisc viewer;
    uint32_t own;     /* custom code wrote them last */
    uint32_t unknown; /* the interpreter does not have their values */
};

struct custom_code *custom_new(const struct tensix_setup *setup);
void custom_free(struct custom_code *custom);

/* custom_sfpu_replay.c */
command_handler post_vector;

/* The slots that a REPLAY instruction records into, or plays. */
uint32_t replay_slots(uint32_t instruction);

enum { REPLAY_RECORDS = 1, REPLAY_EXECUTES = 2 };

/* In the `op` of a job that plays: some of those instructions were never recorded. */
#define REPLAY_HAS_GAPS (1U << 31)

/* custom_sfpu.c */
void run_vector(struct run *run);

/* Before every job of another kind. */
void custom_follow_job(struct run *run);

/* After a built-in function. The card would run it only in the lanes that are enabled. */
void custom_check_lanes(struct run *run);

/* custom_sfpu_state.c */

/* Gives the interpreter what the built-in functions' inits have loaded, as far as that is known. */
void shared_state_refresh(struct run *run);
void shared_state_write(struct run *run, uint32_t slots);

/* For a slot that is unknown. */
struct tensix_fault shared_state_fault(const struct run *run, enum slot slot);
