/* The part of a thread's state that assembly and C share. */
#pragma once

#define CONTEXT_PC 0 /* register n is at 4 * n, and the pc takes x0's place */
#define CONTEXT_ENGINE_STACK 128
#define CONTEXT_COUNTING 132
#define CONTEXT_LEFT_AT 136
#define CONTEXT_ENTERED_AT 140
#define CONTEXT_SATP 144
#define CONTEXT_SWITCHED_SP 148

#ifndef __ASSEMBLER__

#include <stddef.h>

#include "abi/events.h"

struct context {
    uint32_t registers[REGISTER_COUNT]; /* the kernel's, while the engine runs */
    void *engine_stack;
    uint32_t counting;   /* whether to keep the two below, which is slow */
    uint32_t left_at;    /* instret as the engine last returned to the kernel */
    uint32_t entered_at; /* and as it was entered again */
    uint32_t satp;       /* names its page table */
    void *switched_sp;   /* where context_switch() left its engine stack; NULL at first */
};

_Static_assert(offsetof(struct context, engine_stack) == CONTEXT_ENGINE_STACK, "entry.S");
_Static_assert(offsetof(struct context, counting) == CONTEXT_COUNTING, "entry.S");
_Static_assert(offsetof(struct context, left_at) == CONTEXT_LEFT_AT, "entry.S");
_Static_assert(offsetof(struct context, entered_at) == CONTEXT_ENTERED_AT, "entry.S");
_Static_assert(offsetof(struct context, satp) == CONTEXT_SATP, "start.S");
_Static_assert(offsetof(struct context, switched_sp) == CONTEXT_SWITCHED_SP, "context.S");

/* From entry.S: how many of its instructions fall between those two readings, on each path. */
extern const struct {
    uint32_t call_entry, call_return, trap_entry, trap_return, nested_interrupt;
} entry_costs;

/* From entry.S: instret during the last interrupt of the firmware itself. */
extern volatile uint32_t nested_interrupt_at;

/* From entry.S: loads every register of the running thread's context, and so enters its kernel. */
_Noreturn void resume_kernel(void);

/* From context.S. Returns when another thread of the hart switches back to `from`. */
void context_switch(struct context *from, struct context *to);

#endif
