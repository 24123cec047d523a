#include "host/tools/debug/plan.h"

#include <inttypes.h>

#include "host/base/text.h"
#include "host/model/chip/core_flag.h"

enum { ANY = -1 };

static bool read_risc(const char *text, int *risc, GError **error) {
    for (*risc = 0; *risc < RISCS_PER_CORE; ++*risc) {
        if (g_ascii_strcasecmp(text, risc_name((enum risc)(*risc))) == 0)
            return true;
    }
    return fail_input(error, "--risc needs " RISC_CHOICES ", but has '%s'", text);
}

static bool refuse_choice(const struct program *program, const struct chip *chip, GError **error) {
    g_autoptr(GString) choices = g_string_new("");
    for (unsigned i = 0; i < program->kernels.count; i++) {
        const struct kernel *kernel = program->kernels.items[i];
        g_autofree char *cores = cores_name(&kernel->cores, chip->width);
        g_string_append_printf(choices, "\n  %s of %s: %s", risc_name(kernel->risc), cores,
                               kernel->path);
    }
    return fail_input(error, "no kernel runs there; the program has these:%s", choices->str);
}

static bool is_chosen(const struct kernel *kernel, int risc) {
    if (risc == ANY)
        return !risc_is_trisc(kernel->risc) || kernel->risc == RISC_TRISC1;
    return risc == (int)kernel->risc;
}

/* The defaults are the case's first kernel, its first core, and a compute kernel's maths thread. */
static unsigned find_risc(const struct launch_map *map, int core, int risc) {
    for (unsigned i = 0; i < map->program->kernels.count; i++) {
        const struct kernel *kernel = map->program->kernels.items[i];
        for (unsigned k = 0; is_chosen(kernel, risc) && k < map->risc_count; k++) {
            const struct agent *agent = &map->agents[k];
            if (agent->kernel == kernel &&
                (core == ANY ? agent->position == 0 : core == (int)agent->core))
                return k;
        }
    }
    return NO_RISC;
}

static bool plan_for_risc(struct debug_plan *plan, const struct test_case *test_case,
                          const cradle_options *options, const struct debug_options *chosen,
                          GError **error) {
    int core = ANY, risc = ANY;
    unsigned count = test_case->programs.count;
    if (chosen->program > count)
        return fail_input(error, "there is no program %" PRIu64 ": the case has %u",
                          chosen->program, count);
    if ((chosen->core && !core_flag_read(chosen->core, &test_case->chip, &core, error)) ||
        (chosen->risc && !read_risc(chosen->risc, &risc, error)))
        return false;
    plan->build = case_build(test_case, options, !chosen->optimized, error);
    if (!plan->build)
        return false;
    unsigned program = chosen->program ? (unsigned)chosen->program - 1 : 0;
    const struct launch_map *map = plan->build->maps.items[program];
    plan->goal = (struct debug_goal){program, find_risc(map, core, risc), .event = NO_EVENT};
    return plan->goal.risc != NO_RISC || refuse_choice(map->program, map->chip, error);
}

bool plan_make(struct debug_plan *plan, const struct test_case *test_case,
               const cradle_options *options, const struct debug_options *chosen, GError **error) {
    if (chosen->finding && (chosen->core || chosen->risc || chosen->program))
        return fail_input(error, "--finding chooses the program, the core and the RISC itself");
    if (!(chosen->finding ? plan_for_finding : plan_for_risc)(plan, test_case, options, chosen,
                                                              error))
        return false;
    return build_isolate_risc(plan->build, plan->goal.program, plan->goal.risc, error);
}

void plan_clear(struct debug_plan *plan) {
    g_clear_pointer(&plan->build, build_free);
    g_free(plan->goal.stop_message);
}
