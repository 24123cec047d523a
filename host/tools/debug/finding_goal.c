/*
 * Finds the event at which to show a finding.
 *
 * Its number is from a run as `cradle run` makes it. A debugger's launch has other events, and
 * maybe other images, so the finding is looked for again in a dry run of that launch.
 */
#include <inttypes.h>

#include "host/base/text.h"
#include "host/case/run.h"
#include "host/tools/debug/plan.h"

struct dry_run {
    unsigned program;       /* the one that is launched as under a debugger */
    uint64_t first_summary; /* in its events: by then every RISC has ended */
    GHashTable *issues;     /* from an agent and site to the index of its latest transfer */
    GHashTable *left_open;  /* from a fault's index to that of the transfer which it is about */
};

static void *key_of(const struct event *event) {
    return GSIZE_TO_POINTER((size_t)event->agent << 32 | event->site);
}

static bool is_left_open(const struct fault_event *event) {
    return event->fault >= FAULT_CHAIN_OPEN && event->fault <= FAULT_OPEN_INCREMENTS;
}

static void hear(void *context, const struct event *event, uint64_t index) {
    struct dry_run *dry_run = context;
    void *issue = NULL;
    if (event->type == EVENT_SUMMARY)
        dry_run->first_summary = MIN(dry_run->first_summary, index);
    else if (event->type == EVENT_ISSUE)
        g_hash_table_insert(dry_run->issues, key_of(event), GSIZE_TO_POINTER(index));
    else if (is_left_open((const struct fault_event *)event) &&
             g_hash_table_lookup_extended(dry_run->issues, key_of(event), NULL, &issue))
        g_hash_table_insert(dry_run->left_open, GSIZE_TO_POINTER(index), issue);
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    uint32_t types = EVENT_BIT(EVENT_SUMMARY) | EVENT_BIT(EVENT_ISSUE) | EVENT_BIT(EVENT_FAULT);
    if (map->program_index == ((struct dry_run *)context)->program) {
        request->flags |= DEBUG_LAUNCH_FLAGS;
        launch_request_listen(request, (struct listener){types, hear, context});
    }
    return true;
}

/* Mismatches have no lines to go by, or only those of a last writer. */
static bool is_same(const struct finding *finding, const struct finding *wanted) {
    return wanted->kind == KIND_MISMATCH ? g_str_equal(finding->message, wanted->message)
                                         : finding_repeats(finding, wanted);
}

/* A debugger's launch looks at the stack more often, so it may see an overflow at another line. */
static const struct finding *find_again(const cradle_report *report, const struct finding *wanted,
                                        bool same_images) {
    const struct finding *of_kind = NULL;
    unsigned kind_count = 0;
    FOR_EACH (finding, report->findings) {
        if (is_same(finding, wanted))
            return finding;
        if (finding->kind == wanted->kind && kind_count++ == 0)
            of_kind = finding;
    }
    return same_images && kind_count == 1 ? of_kind : NULL;
}

static struct debug_goal goal_at(const struct finding *finding, const struct dry_run *dry_run,
                                 const struct launch_map *map) {
    struct debug_goal goal = {dry_run->program, finding->agent, finding->event,
                              .is_fatal = finding->fatal};
    void *issue = NULL;
    if (g_hash_table_lookup_extended(dry_run->left_open, GSIZE_TO_POINTER(goal.event), NULL,
                                     &issue))
        goal = (struct debug_goal){goal.program, goal.risc, .event = GPOINTER_TO_SIZE(issue)};
    if (goal.event == NO_EVENT)
        goal.event = dry_run->first_summary;
    if (goal.risc < map->risc_count)
        return goal;
    /* The finding has no agent, or a built-in stand-in: show a RISC of its core. */
    unsigned core = goal.risc < map->agent_count ? map->agents[goal.risc].core : 0;
    for (goal.risc = map->risc_count - 1; goal.risc > 0; goal.risc--) {
        if (map->agents[goal.risc].core == core)
            break;
    }
    return goal;
}

static bool locate_finding(struct debug_plan *plan, const struct test_case *test_case,
                           const cradle_options *options, const struct finding *wanted) {
    const struct launch_map_list maps = plan->build->maps;
    g_autoptr(GHashTable) issues = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) left_open = g_hash_table_new(NULL, NULL);
    unsigned program = wanted->event == NO_EVENT ? maps.count - 1 : wanted->program_index;
    struct dry_run dry_run = {program, NO_EVENT, issues, left_open};
    const struct observer observer = {.begin = begin, .context = &dry_run};
    g_autoptr(cradle_report) report =
        case_execute_quietly(test_case, plan->build, options, &observer);
    const struct finding *finding = find_again(report, wanted, !plan->build->recipe.debug);
    if (!finding || (finding->event != NO_EVENT && finding->program_index != program))
        return false;
    plan->goal = goal_at(finding, &dry_run, maps.items[program]);
    return plan->goal.event < UINT32_MAX;
}

static const struct finding *numbered(const cradle_report *report, uint64_t number,
                                      GError **error) {
    unsigned count = report->findings.count;
    const struct finding *finding = number <= count ? report->findings.items[number - 1] : NULL;
    if (!finding && report->error)
        g_propagate_error(error, g_error_copy(report->error));
    else if (!finding)
        fail_input(error, "there is no finding %" PRIu64 ": with these flags the run has %u",
                   number, count);
    else if (finding->event == NO_EVENT && finding->kind != KIND_MISMATCH)
        fail_input(error,
                   "finding %" PRIu64 " (%s) is made before anything runs, so there is "
                   "nowhere to stop",
                   number, KIND_NAMES[finding->kind]);
    else
        return finding;
    return NULL;
}

bool plan_for_finding(struct debug_plan *plan, const struct test_case *test_case,
                      const cradle_options *options, const struct debug_options *chosen,
                      GError **error) {
    g_autoptr(Build) optimized = case_build(test_case, options, false, error);
    g_autoptr(cradle_report) report =
        optimized ? case_execute_quietly(test_case, optimized, options, NULL) : NULL;
    const struct finding *finding = report ? numbered(report, chosen->finding, error) : NULL;
    if (!finding)
        return false;
    const char *remark = "";
    plan->build = chosen->optimized ? NULL : case_build(test_case, options, true, NULL);
    if (!plan->build || !locate_finding(plan, test_case, options, finding)) {
        if (!chosen->optimized)
            remark =
                "It does not occur in the build for debugging, so this is the optimized one.\n";
        g_clear_pointer(&plan->build, build_free);
        plan->build = g_steal_pointer(&optimized);
        if (!locate_finding(plan, test_case, options, finding))
            return fail_broken(error, "finding %" PRIu64 " does not recur under the debugger",
                               chosen->finding);
    }
    g_autofree char *text = report_finding_text(report, finding, (unsigned)chosen->finding);
    const char *when = finding->event == NO_EVENT
                           ? "Every kernel has ended; 'cradle page' shows the tensors.\n"
                           : "";
    plan->goal.fails = finding_fails(finding);
    plan->goal.stop_message = g_strconcat(text, remark, when, NULL);
    return true;
}
