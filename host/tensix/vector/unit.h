/*
 * The interpreter of the SFPU's instructions (abi/vector.h), for both chips. It knows nothing of
 * queues or rules: it says what each instruction touched, and custom_sfpu.c does the rest.
 *
 * An instruction has its whole effect before the next. No command, whatever its bits, reaches
 * outside the unit or the section that it is given.
 */
#pragma once

#include <glib.h>

#include "abi/tile.h"
#include "abi/vector.h"
#include "host/tensix/sfpu/uses.h"

enum {
    VECTOR_LANES = 32,
    ROW_LANES = 8, /* a vector is four rows of DST, by every other column */
    FIRST_PROGRAMMABLE = 12,
    ADDRESS_MODES = 8,
    COPY_STAY_MODE = 3,
    STEP_MODE = 6,
    STAY_MODE = 7,
    TILE_ROWS = TILE_VALUES / FACE_SIDE,
    FLAG_STACK = 8,
    NAMED_FLAG_STACK = 64, /* the vendor's compiler leaves out pushes that it can do without */
    LANE_MODE_BITS = 18,
};

struct vector {
    uint32_t lanes[VECTOR_LANES];
};

/* A bit for each lane. */
struct lane_flags {
    uint32_t set;
    uint32_t heeded; /* other lanes are enabled whatever their flags */
};

/* Where a thread's loads and stores go. */
struct addressing {
    uint32_t offset;
    uint32_t counter;
    uint32_t mark; /* the manual's Dst_Cr */
    uint16_t modes[ADDRESS_MODES];
    uint8_t modes_set; /* a bit for each */
    bool follows_copy; /* whose init leaves COPY_STAY_MODE without a step */
    bool base, bias;   /* on Wormhole, either selects the upper four modes */
};

struct vector_unit {
    bool is_wormhole;
    bool dst_32_bit;
    struct vector registers[CRADLE_VECTOR_REGISTERS];
    struct lane_flags flags;
    struct lane_flags stack[NAMED_FLAG_STACK];
    unsigned depth;
    uint32_t lane_mode[LANE_MODE_BITS]; /* the lanes that have each bit of LaneConfig */
    uint32_t masked_lanes;              /* by its row mask */
    struct vector random;
    struct addressing addressing[CRADLE_TRISCS];
    GHashTable *variables; /* by address, which differs between the threads */
    struct variable *recent[64];
};

/* The tiles that a thread may use. */
struct vector_section {
    struct tensix_tile *tiles;
    unsigned first; /* counted through all of DST */
    unsigned count;
};

enum vector_problem {
    VECTOR_FINE,
    VECTOR_NOT_MODELLED, /* the instruction, or that mode of it */
    VECTOR_MODE_NOT_SET, /* its address mode is as the matrix unit left it */
    VECTOR_PAST_SECTION,
    VECTOR_OTHER_WIDTH, /* its format is for the other width of DST */
    VECTOR_STACK_FULL,
    VECTOR_STACK_EMPTY,
};

enum vector_access { VECTOR_NO_ACCESS, VECTOR_LOADS, VECTOR_STORES, VECTOR_STORES_RAW };

struct vector_outcome {
    enum vector_problem problem;
    enum vector_access access;
    unsigned row;           /* the first of the four, from the start of the section */
    uint32_t reads, writes; /* a bit for each enum slot */
};

void vector_init(struct vector_unit *unit, bool is_wormhole, bool dst_32_bit);
void vector_clear(struct vector_unit *unit);

/* REPLAY is not for this: custom_sfpu_replay.c takes it. */
struct vector_outcome vector_execute(struct vector_unit *unit, enum cradle_trisc trisc,
                                     const struct cradle_command *command,
                                     struct vector_section section);

static inline uint32_t vector_enabled(const struct vector_unit *unit) {
    return (unit->flags.set | ~unit->flags.heeded) & ~unit->masked_lanes;
}

/* Of a slot that is a constant, the lane mode or an address mode. False if its lanes differ. */
bool vector_slot_value(const struct vector_unit *unit, enum cradle_trisc trisc, enum slot slot,
                       uint32_t *value);
void vector_set_slot(struct vector_unit *unit, enum cradle_trisc trisc, enum slot slot,
                     uint32_t value);

/*
 * A raw store leaves bits that are a float or a 16-bit integer, as the packer's format decides.
 * This puts a tile into the form in which the packer takes one or the other.
 */
void vector_settle(struct tensix_tile *tile, bool dst_32_bit, bool as_uint16);

/* a * b + c with that chip's bits. `result` may be an operand. */
void vector_multiply_add(bool is_wormhole, struct vector *result, const struct vector *a,
                         const struct vector *b, const struct vector *c);
