/* From what the user asks to debug, to the images to run and the goal to run to. */
#pragma once

#include "host/case/run.h"
#include "host/tools/debug/control.h"

#define RISC_CHOICES "brisc, ncrisc, trisc0, trisc1, trisc2 or stand_in"

/* Each is NULL or 0 if it was not given. Programs and findings count from 1. */
struct debug_options {
    char *core;
    char *risc;
    uint64_t program;
    uint64_t finding;
    bool optimized;
};

struct debug_plan {
    struct build *build;
    struct debug_goal goal;
};

bool plan_make(struct debug_plan *plan, const struct test_case *test_case,
               const cradle_options *options, const struct debug_options *chosen, GError **error);
void plan_clear(struct debug_plan *plan);

typedef struct debug_plan DebugPlan;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DebugPlan, plan_clear)

/* finding_goal.c: runs the case to learn where that finding is. Sets the build and the goal. */
bool plan_for_finding(struct debug_plan *plan, const struct test_case *test_case,
                      const cradle_options *options, const struct debug_options *chosen,
                      GError **error);
