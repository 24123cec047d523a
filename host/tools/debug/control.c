#include "host/tools/debug/control.h"

#include "host/image/code/code.h"
#include "host/model/program/spec.h"
#include "host/tools/debug/stop_policy.h"

enum { NO_EVENTS = 0, NEXT_EVENT = 1 };

static void place_points(struct control *control, bool watching) {
    const struct firmware_symbols *symbols = &control->target->symbols;
    const uint32_t own[] = {symbols->debugger_stop, symbols->debugger_see_event,
                            control->returns[0], control->returns[1]};
    points_place(&control->points, own, control->returns[0] ? 4 : 2, watching);
}

static void watch_coprocessors(struct control *control) {
    const struct launch_map *map = control->target->map;
    for (unsigned risc = 0; risc < map->risc_count; risc++) {
        const struct agent *agent = &map->agents[risc];
        struct launch_tensix *tensix = target_tensix(control->target, risc);
        if (tensix && agent->kernel->risc == RISC_TRISC0)
            tensix->is_watched = !control->goal && points_watch_core(&control->points, agent->core);
    }
}

static bool resume(struct control *control) {
    if (control->interrupted || control->mid_access)
        target_stop_at_event(control->target, NEXT_EVENT);
    place_points(control, !control->mid_access);
    watch_coprocessors(control);
    control->running = true;
    stub_continue(&control->target->stub);
    return false;
}

static void catch_up(struct control *control) {
    g_autoptr(GBytes) unsent = target_unsent_events(control->target);
    chip_state_catch_up(control->state, unsent);
}

static bool report_stop(struct control *control, struct debug_stop stop) {
    if (control->request.only != NO_RISC)
        stop.risc = control->request.only;
    if (control->goal && control->goal->stop_message)
        g_string_append(control->stop_message, control->goal->stop_message);
    if (control->goal && control->awaits_access)
        points_want(&control->points, control->goal->access.watchpoint, false);
    control->stop = stop;
    control->goal = NULL;
    control->awaits_access = false;
    control->interrupted = control->mid_access = false;
    control->hit = (struct watch_hit){0};
    target_stop_at_event(control->target, NO_EVENTS);
    catch_up(control);
    control->state->memory_steps.count = 0;
    return true;
}

/* gdb expects to find a watched access still to be done, and steps over it. */
static bool report_done_access(struct control *control, struct watch_hit hit) {
    control->step_already_done = true;
    return report_stop(control, (struct debug_stop){hit.risc, STOP_TRAP, hit.point});
}

static void pass_instruction(struct control *control, unsigned hart) {
    if (stub_step(&control->target->stub, hart).reason != STUB_WATCHED)
        return;
    place_points(control, false);
    stub_step(&control->target->stub, hart);
}

/* The access's own event still stops the machine, should the watchpoint miss it. */
static bool await_access(struct control *control) {
    control->awaits_access = true;
    points_want(&control->points, control->goal->access.watchpoint, true);
    target_stop_at_event(control->target, (uint32_t)control->goal->event + 1);
    return resume(control);
}

/* The watchpoint also stops at other sites, and at accesses that only overlap it. */
static bool is_at_goals_access(const struct control *control, const uint32_t *registers) {
    const struct goal_access *access = &control->goal->access;
    const struct image *image = control->target->map->agents[control->goal->risc].image;
    uint32_t word = code_word(image, access->site), base = rv32_rs1(word);
    uint32_t address =
        (base ? registers[base] : 0) + (rv32_opcode(word) == OP_LOAD    ? rv32_i_immediate(word)
                                        : rv32_opcode(word) == OP_STORE ? rv32_s_immediate(word)
                                                                        : 0);
    return registers[REGISTER_PC] == access->site &&
           address - access->watchpoint.address <=
               access->watchpoint.bytes - rv32_access_bytes(word);
}

static bool on_goals_watchpoint(struct control *control, unsigned risc) {
    const struct debug_goal *goal = control->goal;
    uint32_t registers[REGISTER_COUNT];
    if (risc == goal->risc && target_in_kernel(control->target, risc, registers) &&
        is_at_goals_access(control, registers) && control->repeats_passed++ == goal->access.repeats)
        return report_stop(control, (struct debug_stop){.risc = risc});
    pass_instruction(control, target_hart(control->target, risc));
    return resume(control);
}

static bool on_watchpoint(struct control *control, unsigned risc, uint32_t address) {
    if (control->awaits_access)
        return on_goals_watchpoint(control, risc);
    uint32_t registers[REGISTER_COUNT];
    struct watch_hit hit = {0};
    bool watched = points_find_watcher(&control->points, risc, address, &hit);
    bool in_kernel = target_in_kernel(control->target, risc, registers);
    if (watched && in_kernel && hit.risc == risc)
        return report_stop(control, (struct debug_stop){risc, STOP_TRAP, hit.point});
    if (address >= CRADLE_NODES_BASE && address < CRADLE_ARENA_END) {
        control->mid_access = true;
        control->hit = hit;
        return resume(control);
    }
    pass_instruction(control, target_hart(control->target, risc));
    if (watched && in_kernel) {
        stop_policy_on_neighbour(control, risc, registers[REGISTER_PC]);
        return report_done_access(control, hit);
    }
    if (in_kernel && risc == control->request.stepper)
        return report_stop(control, (struct debug_stop){.risc = risc, .signal = STOP_TRAP});
    return resume(control);
}

/* The engine has read a spin loop's word for the kernel, and maybe those of the loads after it. */
static bool on_watched_poll(struct control *control, struct watch_hit hit) {
    struct node_range polled = control->state->polled;
    if (polled.address >= hit.point.address + hit.point.bytes ||
        hit.point.address >= polled.address + polled.bytes)
        return resume(control);
    unsigned risc = target_running(control->target);
    if (hit.risc == risc)
        return report_stop(control, (struct debug_stop){risc, STOP_TRAP, hit.point});
    uint32_t registers[REGISTER_COUNT];
    target_get_registers(control->target, risc, registers);
    stop_policy_on_neighbour(control, risc, registers[REGISTER_PC]);
    return report_done_access(control, hit);
}

static bool on_firmware_event(struct control *control) {
    const struct debug_goal *goal = control->goal;
    struct watch_hit hit = control->hit;
    bool was_watched = control->mid_access;
    control->mid_access = false;
    control->hit = (struct watch_hit){0};
    target_stop_at_event(control->target, NO_EVENTS);
    catch_up(control);

    if (hit.point.bytes > 0 && control->state->polled.bytes > 0)
        return on_watched_poll(control, hit);
    unsigned issuer = was_watched ? stop_policy_on_landing(control) : NO_RISC;
    if (hit.point.bytes == 0 && issuer == NO_RISC && !goal) {
        issuer = stop_policy_on_steps(control, &hit);
        issuer = hit.point.bytes > 0 ? NO_RISC : issuer;
    }
    if (hit.point.bytes > 0 && issuer == NO_RISC)
        return report_done_access(control, hit);
    if (issuer != NO_RISC)
        return report_stop(control, (struct debug_stop){.risc = issuer});
    if (goal && goal->access.watchpoint.bytes > 0 && !control->awaits_access)
        return await_access(control);
    if (goal)
        return report_stop(control, (struct debug_stop){.risc = goal->risc});
    if (control->interrupted)
        return report_stop(
            control, (struct debug_stop){target_running(control->target), STOP_INTERRUPT, {0}});
    return resume(control);
}

static bool on_fault(struct control *control, unsigned named) {
    unsigned risc = stop_policy_on_fault(control, named);
    control->failed = true;
    return risc == NO_RISC ? resume(control)
                           : report_stop(control, (struct debug_stop){.risc = risc});
}

static bool is_awaited(const struct control *control, unsigned risc, uint32_t pc) {
    if (risc == control->request.stepper &&
        (pc == control->returns[0] || pc == control->returns[1]))
        return true;
    unsigned only = control->request.only;
    return points_break_at(&control->points, pc) && (only == NO_RISC || only == risc);
}

static bool on_trap(struct control *control, unsigned risc) {
    const struct firmware_symbols *symbols = &control->target->symbols;
    uint32_t registers[REGISTER_COUNT] = {0};
    stub_get_registers(&control->target->stub, target_hart(control->target, risc), registers);
    uint32_t pc = registers[REGISTER_PC];
    if (is_awaited(control, risc, pc))
        return report_stop(control, (struct debug_stop){.risc = risc, .signal = STOP_TRAP});
    struct stub_stop passed = stub_step(&control->target->stub, target_hart(control->target, risc));
    if (passed.reason == STUB_WATCHED)
        return on_watchpoint(control, risc, passed.watched);
    if (pc == symbols->debugger_see_event)
        return on_firmware_event(control);
    if (pc == symbols->debugger_stop)
        return on_fault(control, registers[REGISTER_A0]);
    return resume(control);
}

static bool on_interrupt(struct control *control) {
    uint32_t registers[REGISTER_COUNT];
    unsigned risc = target_running(control->target);
    if (target_in_kernel(control->target, risc, registers))
        return report_stop(control, (struct debug_stop){.risc = risc, .signal = STOP_INTERRUPT});
    return resume(control);
}

bool control_on_stub_readable(struct control *control) {
    struct stub_stop stop;
    if (!stub_take_stop(&control->target->stub, &stop))
        return false;
    control->running = false;
    if (stop.reason == STUB_INTERRUPTED)
        return on_interrupt(control);
    unsigned risc = target_running(control->target);
    if (stop.hart !=
        target_hart(control->target, risc)) { /* the watchdog, or on its way to sleep */
        pass_instruction(control, stop.hart);
        return resume(control);
    }
    return stop.reason == STUB_WATCHED ? on_watchpoint(control, risc, stop.watched)
                                       : on_trap(control, risc);
}

/* A call returns to the next instruction, and a trap to that or to the same one. */
static bool step(struct control *control, unsigned risc) {
    uint32_t before[REGISTER_COUNT], after[REGISTER_COUNT];
    if (target_in_kernel(control->target, risc, before)) {
        place_points(control, true);
        struct stub_stop stop =
            stub_step(&control->target->stub, target_hart(control->target, risc));
        if (stop.reason == STUB_WATCHED)
            return on_watchpoint(control, risc, stop.watched);
        if (target_in_kernel(control->target, risc, after))
            return report_stop(control, (struct debug_stop){.risc = risc, .signal = STOP_TRAP});
    } else {
        target_get_registers(control->target, risc, before);
    }
    control->returns[0] = before[REGISTER_PC];
    control->returns[1] = before[REGISTER_PC] + INSTRUCTION_BYTES;
    return resume(control);
}

bool control_resume(struct control *control, struct resume_request request) {
    bool step_already_done = control->step_already_done && request.stepper == control->stop.risc;
    control->request = request;
    control->returns[0] = control->returns[1] = 0;
    control->step_already_done = false;
    if (control->interrupted)
        return report_stop(
            control, (struct debug_stop){.risc = control->stop.risc, .signal = STOP_INTERRUPT});
    if (step_already_done)
        return report_stop(control,
                           (struct debug_stop){.risc = request.stepper, .signal = STOP_TRAP});
    return request.stepper == NO_RISC ? resume(control) : step(control, request.stepper);
}

void control_interrupt(struct control *control) {
    control->interrupted = true;
    if (control->running)
        stub_interrupt(&control->target->stub);
}

void control_release(struct control *control) {
    control->points.wanted.count = 0;
    points_place(&control->points, NULL, 0, false);
    control->running = true;
    stub_continue(&control->target->stub);
}

/* Of a TT_KERNEL function, the second instruction: at the first, gdb would show its caller. */
static uint32_t first_stop(const struct agent *risc) {
    const struct kernel_spec *spec = risc->kernel->spec;
    AUTO_LIST struct word_list starts = spec && spec->entry
                                            ? image_inlined_calls(risc->image, spec->entry->name)
                                            : (struct word_list){0};
    return starts.count > 0 ? starts.items[0] + INSTRUCTION_BYTES
                            : image_symbol(risc->image, "_Z11kernel_mainv");
}

void control_start(struct control *control, struct target *target, struct chip_state *state,
                   const struct debug_goal *goal) {
    *control = (struct control){
        .target = target,
        .state = state,
        .goal = goal,
        .failed = goal->fails,
        .request = {NO_RISC, NO_RISC},
        .stop_message = g_string_new(""),
    };
    points_init(&control->points, target);
    control->points.watchers[goal->risc] = true;
    if (goal->event == NO_EVENT) {
        control->request.stepper = goal->risc;
        control->returns[0] = control->returns[1] = first_stop(&target->map->agents[goal->risc]);
    } else if (goal->access.events_before > 0) {
        target_stop_at_event(target, goal->access.events_before);
    } else if (goal->access.watchpoint.bytes > 0) {
        await_access(control);
        return;
    } else if (!goal->is_fatal) {
        target_stop_at_event(target, (uint32_t)goal->event + 1);
    }
    resume(control);
}

void control_clear(struct control *control) {
    points_clear(&control->points);
    g_string_free(control->stop_message, true);
    list_clear_with(&control->faults_seen, finding_free);
}
