/*
 * Follows one path through an image, with a hash in place of each value: equal hashes are equal
 * values. Sums stay sums, so an address is recognised however it is put together.
 *
 * A path returns to the callers that led to its start, and goes back into those functions when it
 * meets a call to one. It steps over all other calls. Copy the structure to fork it.
 */
#pragma once

#include "host/image/code/code.h"

struct symbolic {
    uint32_t hash;
    bool marked;     /* it depends on a value that path_mark() gave */
    bool wraps;      /* it depends on a remainder or a mask, and so comes round again */
    bool wraps_soon; /* that mask leaves few values, unlike a hash table's */
};

enum { PATH_STACK_SLOTS = 64 };

struct path {
    struct code_point at;
    uint32_t functions[MOST_CALLERS]; /* that the callers called */
    unsigned steps;
    bool yielded; /* it has stepped over a function that calls invalidate_l1_cache() */
    struct symbolic x[REGISTER_COUNT];
    struct symbolic stack[PATH_STACK_SLOTS];
};

/* The instructions at which a path pauses. It deals with the stack by itself. */
enum path_action {
    PATH_LOADS, /* `value` is the address */
    PATH_STORES,
    PATH_BRANCHES, /* `value` is of both operands. The path is at the next instruction */
    PATH_POSTS,    /* `value` is of the request's fields */
    PATH_CALLS_ENGINE,
    PATH_ENDS, /* it is too long, or goes where it cannot be followed */
};

struct path_step {
    enum path_action action;
    uint32_t pc;
    struct symbolic value;
    uint32_t target;     /* of a branch */
    uint32_t difference; /* between its operands' hashes */
    uint32_t local;      /* the hash of a post's address in L1 */
    enum cradle_call call;
};

struct path path_start(struct code_point start);
struct path_step path_advance(struct path *path);

/* Gives the load of that step one and the same marked value, each time. */
void path_mark(struct path *path, struct path_step load);

static inline uint32_t path_mix(uint32_t a, uint32_t b) {
    return (((a << 13 | a >> 19) * 0x85EBCA6BU) ^ b) * 0x9E3779B1U + 1;
}

/* Whether the call neither waits for another agent nor hands anything to one. */
static inline bool call_is_passive(enum cradle_call call) {
    return call == CRADLE_CALL_YIELD || call == CRADLE_CALL_NOTE || call == CRADLE_CALL_MISUSE ||
           call == CRADLE_CALL_NOC_WAIT || call == CRADLE_CALL_NOC_POLL ||
           call == CRADLE_CALL_CB_POLL_SPACE || call == CRADLE_CALL_CB_POLL_PAGES ||
           call == CRADLE_CALL_TENSOR_EXTENT || call == CRADLE_CALL_NOC_CLEAR_TRIDS;
}
