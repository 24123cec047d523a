/*
 * Breakpoints and watchpoints, and whose they are.
 *
 * QEMU's points hold on every hart, by virtual address. But each core has its own L1 at the same
 * addresses, and the engine reaches all of them by others. So a watchpoint on L1 gets an alias at
 * the engine's address for each core that is watching, and every hit is checked against the
 * watchers.
 */
#pragma once

#include "host/base/list.h"
#include "host/tools/debug/chip_state.h"
#include "host/tools/debug/target.h"

struct point_list LIST_OF(struct point);
struct node_range_list LIST_OF(struct node_range);

struct points {
    struct target *target;
    struct point_list wanted; /* gdb's */
    struct node_range_list noc_watches;
    bool watchers[MAX_RISCS]; /* the RISCs that gdb's watchpoints are for */
    struct point_list placed; /* what QEMU has */
};

/* What a watchpoint's hit means to gdb. */
struct watch_hit {
    unsigned risc; /* the watcher */
    struct point point;
};

void points_init(struct points *points, struct target *target);
void points_clear(struct points *points);
void points_want(struct points *points, struct point point, bool wanted);
bool points_break_at(const struct points *points, uint32_t address);

/* Gives QEMU the debugger's `own` breakpoints, gdb's, and if `watching` all watchpoints. */
void points_place(struct points *points, const uint32_t *own, size_t own_count, bool watching);

/* Whether gdb watches for an access by that RISC to the point that QEMU named. */
bool points_find_watcher(const struct points *points, unsigned risc, uint32_t address,
                         struct watch_hit *hit);

/* Whether anything watches that core's L1. QEMU's points do not see its coprocessor. */
bool points_watch_core(const struct points *points, unsigned core);

/* Whether gdb watches for that access, which is a POINT_READ or a POINT_WRITE of a core's L1. */
bool points_find_l1_watcher(const struct points *points, struct node_range extent,
                            enum point_kind kind, struct watch_hit *hit);

/* The number of the first NOC watch that those bytes touch, or 0. */
unsigned points_find_noc_watch(const struct points *points, struct node_range extent);
