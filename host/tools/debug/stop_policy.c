#include "host/tools/debug/stop_policy.h"

#include "host/tools/debug/describe.h"

static bool was_seen(const struct control *control, const struct finding *finding) {
    FOR_EACH (seen, control->faults_seen) {
        if (finding_repeats(seen, finding))
            return true;
    }
    return false;
}

static void add_message(struct control *control, const cradle_report *report,
                        const struct finding *finding) {
    g_autofree char *text = report_finding_text(report, finding, 0);
    g_string_append(control->stop_message, text);
}

/* The same fault on a hundred cores stops gdb once, and again only on the RISC that it follows. */
static bool add_message_if_new(struct control *control, cradle_report *report, unsigned risc) {
    if (report->error)
        g_string_append_printf(control->stop_message, "%s\n", report->error->message);
    if (report->error || report->findings.count == 0)
        return true;
    struct finding *finding = report_remove(report, report->findings.count - 1);
    bool is_followed =
        risc == control->request.stepper || (!control->goal && risc == control->stop.risc);
    if (!is_followed && was_seen(control, finding)) {
        finding_free(finding);
        return false;
    }
    add_message(control, report, finding);
    list_add(&control->faults_seen, finding);
    return true;
}

static bool is_hang(const struct finding *finding) {
    return finding && (finding->kind == KIND_DEADLOCK || finding->kind == KIND_INSTRUCTION_LIMIT);
}

static bool is_involved(const struct finding *finding, const struct agent *risc) {
    FOR_EACH (place, finding->places) {
        if (place->risc == risc->kernel->risc && core_list_find(&place->cores, risc->core) >= 0)
            return true;
    }
    return false;
}

/* Of those that are blocked: the RISC that the user follows, else its neighbour, else the first. */
static unsigned hang_risc(const struct control *control, const struct finding *finding) {
    const struct launch_map *map = control->target->map;
    unsigned followed = control->goal ? control->goal->risc : control->stop.risc;
    if (is_involved(finding, &map->agents[followed]))
        return followed;
    for (unsigned risc = 0; risc < map->risc_count; risc++) {
        const struct agent *agent = &map->agents[risc];
        if (agent->core == map->agents[followed].core && is_involved(finding, agent))
            return risc;
    }
    return finding->agent;
}

unsigned stop_policy_on_fault(struct control *control, unsigned named) {
    const struct debug_goal *goal = control->goal;
    g_autoptr(cradle_report) report = chip_state_take_faults(control->state);
    struct finding_list findings = report->findings;
    const struct finding *latest = findings.count ? findings.items[findings.count - 1] : NULL;
    bool is_last = is_hang(latest);
    unsigned risc = is_last ? hang_risc(control, latest) : named;
    if (risc >= control->target->map->risc_count)
        return NO_RISC;
    if (!is_last)
        control->state->activities[risc] = ACTIVITY_FAULTED;
    if (goal && goal->event != NO_EVENT)
        return control->state->applied > goal->event ? goal->risc : NO_RISC;
    bool is_new = add_message_if_new(control, report, risc);
    if (goal && !is_last && risc != goal->risc)
        return NO_RISC; /* it is reported at kernel_main */
    return is_new || is_last ? risc : NO_RISC;
}

unsigned stop_policy_on_landing(struct control *control) {
    const struct launch_map *map = control->target->map;
    const struct issue_event_list landed = control->state->landed;
    for (unsigned i = 0; i < landed.count; i++) {
        const struct issue_event *transfer = &landed.items[i];
        unsigned watch =
            points_find_noc_watch(&control->points, chip_state_destination(map, transfer));
        if (watch == 0)
            continue;
        g_autofree char *text = describe_transfer(map, transfer);
        g_string_append_printf(control->stop_message, "NOC watch %u: landed: %s\n", watch, text);
        return transfer->event.agent;
    }
    return NO_RISC;
}

/* Sets `hit` if it is for one of gdb's watchpoints. */
static bool is_watched_step(struct control *control, const struct step_event *event,
                            struct watch_hit *hit) {
    const struct launch_map *map = control->target->map;
    const struct step_memory *memory = &event->step.memory;
    bool writes = event->step.kind == STEP_PACK, reads = !writes || memory->accumulates;
    for (uint32_t row = 0; row < memory->rows; row++) {
        const struct node_range run = {map->agents[event->event.agent].core,
                                       memory->address + row * memory->stride, memory->bytes};
        unsigned watch = writes ? points_find_noc_watch(&control->points, run) : 0;
        if ((writes && points_find_l1_watcher(&control->points, run, POINT_WRITE, hit)) ||
            (reads && points_find_l1_watcher(&control->points, run, POINT_READ, hit)) || watch) {
            g_autofree char *text = describe_memory_step(map, event);
            if (watch)
                g_string_append_printf(control->stop_message, "NOC watch %u: ", watch);
            g_string_append_printf(control->stop_message, "%s\n", text);
            return true;
        }
    }
    return false;
}

unsigned stop_policy_on_steps(struct control *control, struct watch_hit *hit) {
    const struct step_event_list steps = control->state->memory_steps;
    unsigned risc = NO_RISC;
    for (unsigned i = 0; i < steps.count; i++) {
        if (is_watched_step(control, &steps.items[i], hit))
            risc = steps.items[i].event.agent;
    }
    control->state->memory_steps.count = 0;
    return risc;
}

void stop_policy_on_neighbour(struct control *control, unsigned risc, uint32_t pc) {
    const struct launch_map *map = control->target->map;
    g_autofree char *name = describe_risc(map, risc);
    g_autofree char *line = describe_line(map, risc, pc);
    g_string_append_printf(control->stop_message, "The access was by %s at %s.\n", name, line);
}
