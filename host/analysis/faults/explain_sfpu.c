/* The message for an SFPU function whose state is missing or overwritten. */
#include "host/analysis/faults/explain.h"
#include "host/tensix/sfpu/fields.h"
#include "host/tensix/sfpu/uses.h"

static const char *call_name(unsigned function) {
#define CALL_NAME(name, call, shape) #call,
    static const char *const NAMES[] = {CRADLE_SFPU_FUNCTIONS(CALL_NAME)};
    return function < CRADLE_SFPU_COUNT ? NAMES[function] : "an_unknown_function";
}

static const char *slot_noun(unsigned slot) {
    if (slot < SLOT_FIRST_CONSTANT)
        return "values in the SFPU's registers";
    if (slot < SLOT_MACROS)
        return "programmable constants";
    switch (slot) {
    case SLOT_MACROS:
        return "load macros";
    case SLOT_LANE_MODE:
        return "a lane mode";
    case SLOT_REPLAY:
    case SLOT_REPLAY_END:
        return "instructions in the replay buffer";
    default:
        return "an address mode";
    }
}

void explain_sfpu_state(const struct fault_context *context, struct finding *finding) {
    const char *call = call_name((uint8_t)context->detail[0]);
    const char *state = slot_noun(context->detail[0] >> SFPU_FAULT_SLOT_SHIFT);
    uint32_t op = context->detail[1], site = context->detail[2];
    if (!op) {
        finding_set_message(finding, "%s() relies on %s that no init has loaded", call, state);
        finding_set_help(finding, "call its init first, with the same template arguments");
        return;
    }
    finding_set_message(finding, "%s() relies on %s that %s%s() has overwritten", call, state,
                        op_is_init(op) ? "the init of " : "", call_name(op_function(op)));
    unsigned agent = context->event->event.agent + context->detail[3];
    if (agent < context->map->agent_count)
        finding_add_place(finding, context->map, agent, &site, 1, "the state is overwritten here");
}
