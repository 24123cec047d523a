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
    GArray *origins;        /* for each event, the index of the one at which to show it */
    GByteArray *types;      /* of all its events */
    GHashTable *latest; /* from an agent and site to the origin of its latest transfer or step */
    uint32_t last_of_firmware; /* the index of the latest event that is not the plugin's */
    struct trisc_history *triscs;
};

struct trisc_history {
    struct word_list left; /* for each command, the last event before it went on from that call */
    uint32_t posted;
    bool
        has_just_posted; /* so that a wait which starts now is for that command, in the same call */
};

static void *key_of(const struct event *event) {
    return GSIZE_TO_POINTER((size_t)event->agent << 32 | event->site);
}

/* Once a TRISC has gone on, only the call that posted a command shows its line and variables. */
static uint32_t origin_of_command(const struct trisc_history *trisc, uint32_t serial,
                                  uint32_t index) {
    return serial < trisc->left.count ? trisc->left.items[serial] : index;
}

static uint32_t origin_of_fault(const struct dry_run *dry_run, const struct fault_event *event,
                                uint32_t index) {
    if (event->fault == FAULT_QUEUE_WAITS)
        return origin_of_command(&dry_run->triscs[event->event.agent], event->detail[1], index);
    bool is_left_open = event->fault >= FAULT_CHAIN_OPEN && event->fault <= FAULT_OPEN_INCREMENTS;
    bool is_elsewhere = is_left_open || event->registers[REGISTER_SP] == 0;
    void *earlier = NULL;
    if (is_elsewhere &&
        g_hash_table_lookup_extended(dry_run->latest, key_of(&event->event), NULL, &earlier))
        return GPOINTER_TO_UINT(earlier);
    return index;
}

static void follow_posts(struct trisc_history *trisc, const struct event *own, uint32_t before) {
    bool has_gone_on = own->type != EVENT_BLOCK || !trisc->has_just_posted;
    while (has_gone_on && trisc->left.count < trisc->posted)
        list_add(&trisc->left, before);
    trisc->has_just_posted = own->type == EVENT_POST;
    if (own->type == EVENT_POST)
        trisc->posted += ((const struct post_event *)own)->count;
}

static uint32_t origin_of(struct dry_run *dry_run, const struct event *event, uint32_t index) {
    struct trisc_history *trisc = &dry_run->triscs[event->agent];
    if (chip_state_is_riscs_own(event))
        follow_posts(trisc, event, dry_run->last_of_firmware);
    if (event->type == EVENT_FAULT)
        return origin_of_fault(dry_run, (const struct fault_event *)event, index);
    if (event->type == EVENT_STEP)
        index = origin_of_command(trisc, ((const struct step_event *)event)->step.serial, index);
    if (event->type == EVENT_STEP || event->type == EVENT_ISSUE)
        g_hash_table_insert(dry_run->latest, key_of(event), GUINT_TO_POINTER(index));
    return index;
}

static void hear(void *context, const struct event *event, uint64_t index) {
    struct dry_run *dry_run = context;
    uint32_t origin = (uint32_t)index;
    if (event->agent < MAX_RISCS)
        origin = origin_of(dry_run, event, origin);
    if (!(EVENT_BIT(event->type) & PLUGIN_EVENTS))
        dry_run->last_of_firmware = (uint32_t)index;
    g_array_append_val(dry_run->origins, origin);
    g_byte_array_append(dry_run->types, &(uint8_t){event->type}, 1);
    if (event->type == EVENT_SUMMARY)
        dry_run->first_summary = MIN(dry_run->first_summary, index);
}

/* The program that is launched as under a debugger, and who hears its events. */
struct dry_launch {
    unsigned program;
    struct listener listener;
};

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    const struct dry_launch *dry_launch = context;
    if (map->program_index == dry_launch->program) {
        request->flags |= DEBUG_LAUNCH_FLAGS;
        launch_request_listen(request, dry_launch->listener);
    }
    return true;
}

static cradle_report *run_dry(const struct debug_plan *plan, const struct test_case *test_case,
                              const cradle_options *options, struct dry_launch dry_launch) {
    const struct observer observer = {.begin = begin, .context = &dry_launch};
    return case_execute_quietly(test_case, plan->build, options, &observer);
}

struct access_search {
    struct debug_goal *goal;
    struct access_event_list LIST_OF(struct access_event) earlier;
};

static void hear_access(void *context, const struct event *event, uint64_t index) {
    struct access_search *search = context;
    struct goal_access *wanted = &search->goal->access;
    const struct access_event *access = (const struct access_event *)event;
    if (index >= wanted->events_before && index < search->goal->event)
        list_add(&search->earlier, *access);
    if (index != search->goal->event)
        return;
    wanted->site = event->site;
    wanted->watchpoint = (struct point){access->form == FORM_LOAD ? POINT_READ : POINT_WRITE,
                                        access->address, access->count * access->size};
    FOR_EACH (other, search->earlier)
        wanted->repeats += other.event.site == event->site && other.address == access->address;
}

/* There can be too many accesses to keep them all, so this takes a run of its own. */
static void locate_access(struct debug_plan *plan, const struct test_case *test_case,
                          const cradle_options *options, const uint8_t *types) {
    uint32_t first = (uint32_t)plan->goal.event;
    while (first > 0 && EVENT_BIT(types[first - 1]) & PLUGIN_EVENTS)
        first--;
    plan->goal.access.events_before = first;
    struct access_search search = {.goal = &plan->goal};
    const struct listener listener = {EVENT_BIT(EVENT_ACCESS), hear_access, &search};
    cradle_report_free(
        run_dry(plan, test_case, options, (struct dry_launch){plan->goal.program, listener}));
    list_clear(&search.earlier);
}

/* Mismatches have no lines to go by, or only those of a last writer. */
static bool is_same(const struct finding *finding, const struct finding *wanted) {
    return wanted->kind == KIND_MISMATCH ? g_str_equal(finding->message, wanted->message)
                                         : finding_repeats(finding, wanted);
}

static bool has_line_of(const struct finding *finding, const struct place *wanted) {
    const struct frame *line = place_frame(wanted, 0);
    FOR_EACH (place, finding->places) {
        const struct frame *own = place_frame(place, 0);
        if (own->line == line->line && g_str_equal(own->file, line->file))
            return true;
    }
    return false;
}

static bool is_at_lines_of(const struct finding *finding, const struct finding *wanted) {
    FOR_EACH (place, wanted->places) {
        if (!has_line_of(finding, place))
            return false;
    }
    return true;
}

/* The one finding of its kind, or of its kind and lines whatever their callers; else NULL. */
static const struct finding *only_one_like(const cradle_report *report,
                                           const struct finding *wanted, bool by_lines) {
    const struct finding *found = NULL;
    unsigned count = 0;
    FOR_EACH (finding, report->findings) {
        if (finding->kind == wanted->kind && (!by_lines || is_at_lines_of(finding, wanted)) &&
            count++ == 0)
            found = finding;
    }
    return count == 1 ? found : NULL;
}

/* A finding, and the report of `cradle run` that has it. */
struct sought {
    const struct finding *finding;
    const cradle_report *report;
};

/*
 * A debugger's launch looks at the stack more often, so it may see an overflow at another line. And
 * of a queued command only the inlined callers are known, which differ between builds.
 */
static const struct finding *find_again(const cradle_report *report, struct sought sought,
                                        bool same_images) {
    const struct finding *wanted = sought.finding;
    FOR_EACH (finding, report->findings) {
        if (is_same(finding, wanted))
            return finding;
    }
    if (same_images)
        return only_one_like(report, wanted, false);
    bool lines_tell = wanted->places.count > 0 && only_one_like(sought.report, wanted, true);
    return lines_tell ? only_one_like(report, wanted, true) : NULL;
}

static struct debug_goal goal_at(const struct finding *finding, const struct dry_run *dry_run,
                                 const struct launch_map *map) {
    struct debug_goal goal = {dry_run->program, finding->agent, finding->event,
                              .is_fatal = finding->fatal};
    const uint32_t *origins = (const uint32_t *)dry_run->origins->data;
    if (goal.event < dry_run->origins->len && origins[goal.event] != goal.event)
        goal = (struct debug_goal){goal.program, goal.risc, .event = origins[goal.event]};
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
                           const cradle_options *options, struct sought sought) {
    const struct finding *wanted = sought.finding;
    const struct launch_map_list maps = plan->build->maps;
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) origins = g_array_new(false, false, sizeof(uint32_t));
    g_autofree struct trisc_history *triscs = g_new0(struct trisc_history, MAX_RISCS);
    unsigned program = wanted->event == NO_EVENT ? maps.count - 1 : wanted->program_index;
    g_autoptr(GByteArray) types = g_byte_array_new();
    struct dry_run dry_run = {program, NO_EVENT, origins, types, latest, 0, triscs};
    const struct dry_launch launch = {program, {EVERY_EVENT, hear, &dry_run}};
    g_autoptr(cradle_report) report = run_dry(plan, test_case, options, launch);
    for (unsigned risc = 0; risc < MAX_RISCS; risc++)
        list_clear(&triscs[risc].left);
    const struct finding *finding = find_again(report, sought, !plan->build->recipe.debug);
    if (!finding || (finding->event != NO_EVENT && finding->program_index != program))
        return false;
    plan->goal = goal_at(finding, &dry_run, maps.items[program]);
    if (plan->goal.event >= types->len)
        return false;
    if (types->data[plan->goal.event] == EVENT_ACCESS)
        locate_access(plan, test_case, options, types->data);
    return true;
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
    const struct sought sought = {finding, report};
    const char *remark = "";
    plan->build = chosen->optimized ? NULL : case_build(test_case, options, true, NULL);
    if (!plan->build || !locate_finding(plan, test_case, options, sought)) {
        if (!chosen->optimized)
            remark =
                "It does not occur in the build for debugging, so this is the optimized one.\n";
        g_clear_pointer(&plan->build, build_free);
        plan->build = g_steal_pointer(&optimized);
        if (!locate_finding(plan, test_case, options, sought))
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
